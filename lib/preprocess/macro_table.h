// The macros that are defined in one pass. They are kept in the symbols, so passes run in turn.
#pragma once

#include "lib/preprocess/macro.h"
#include "llvm/ADT/DenseMap.h"

namespace gpucc::preprocess {

class MacroTable {
 public:
  explicit MacroTable(Refusal& refusal) : refusal_(refusal) {}
  MacroTable(const MacroTable&) = delete;
  MacroTable& operator=(const MacroTable&) = delete;
  ~MacroTable();

  // `macro` must outlive this. `quietly` is for places where gcc allows any redefinition.
  void Define(const Macro& macro, bool quietly);
  void Set(Symbol* name, const Macro* macro);  // Null undefines it.
  // #pragma push_macro and pop_macro.
  void Push(Symbol* name);
  bool Pop(Symbol* name);  // False if nothing was pushed.

 private:
  Refusal& refusal_;
  std::vector<Symbol*> touched_;
  llvm::DenseMap<Symbol*, std::vector<const Macro*>> pushed_;
};

}  // namespace gpucc::preprocess
