#include "lib/preprocess/macro_table.h"

namespace gpucc::preprocess {

MacroTable::~MacroTable() {
  for (Symbol* name : touched_) name->macro = nullptr;
}

void MacroTable::Set(Symbol* name, const Macro* macro) {
  if (name->macro == macro) return;
  if (name->macro == nullptr) {
    touched_.push_back(name);
  } else if (name->macro->special != Special::kNo) {
    refusal_.Because(Concat(name->text, " is redefined"));
  }
  name->macro = macro;
}

void MacroTable::Define(const Macro& macro, bool quietly) {
  if (const Macro* old = macro.name->macro; old != nullptr && !quietly && !AreAlike(*old, macro)) {
    refusal_.Because(Concat(macro.name->text, " is redefined"));
  }
  Set(macro.name, &macro);
}

void MacroTable::Push(Symbol* name) { pushed_[name].push_back(name->macro); }

bool MacroTable::Pop(Symbol* name) {
  std::vector<const Macro*>& stack = pushed_[name];
  if (stack.empty()) return false;
  Set(name, stack.back());
  stack.pop_back();
  return true;
}

}  // namespace gpucc::preprocess
