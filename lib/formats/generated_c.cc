#include "lib/formats/generated_c.h"

#include "lib/formats/code_lines.h"
#include "lib/support/find_word.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/StringMap.h"

namespace gpucc {
namespace {

constexpr size_t kNone = StringRef::npos;
constexpr StringRef kLocalVariable = "__cuda_local_var_";
constexpr StringRef kTemporary = "__T";
constexpr StringRef kInlineFunction = "\n___device__(static  __no_sc__) __inline__ ";
constexpr StringRef kAlignment = "\n__asm__(\".align 2\");";  // Comes before a member function.

// Calls `visit` with each name outside the literals, and the text before and after it.
void ForEachName(StringRef text, llvm::function_ref<void(StringRef, StringRef, StringRef)> visit) {
  for (size_t at = 0, end = 0; at < text.size(); at = end) {
    end = text[at] == '"' || text[at] == '\'' ? SkipLiteral(text, at) : at + 1;
    if (end == kNone) end = at + 1;
    if (!IsNameCharacter(text[at])) continue;
    while (end < text.size() && IsNameCharacter(text[end])) ++end;
    visit(text.take_front(at), text.slice(at, end), text.substr(end));
  }
}

// The numbers in a generated name, or empty for any other.
StringRef NumbersIn(StringRef name) {
  if (name.consume_front(kTemporary)) return llvm::all_of(name, llvm::isDigit) ? name : "";
  if (!name.consume_front(kLocalVariable) && !name.consume_front("__")) return "";
  const StringRef numbers = name.take_while([](char c) { return llvm::isDigit(c) || c == '_'; });
  return numbers.trim('_').contains('_') ? numbers : "";
}

std::string WithoutMarkers(StringRef text) {
  std::string code;
  for (const StringRef line : llvm::split(text, '\n')) {
    if (!line.empty() && !line.starts_with("# ")) (code += line) += '\n';
  }
  return code;
}

// The declaration or definition that starts the text. Empty if it has a literal or a static
// variable, since those are numbered across functions.
StringRef FunctionAt(StringRef text) {
  int depth = 0;
  for (size_t at = 0; (at = text.find_first_of("{};\"'", at)) != kNone; ++at) {
    if (text[at] == '"' || text[at] == '\'') break;
    depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
    if (depth != 0) continue;
    const StringRef function = text.take_front(at + 1);
    return function.drop_front(kInlineFunction.size()).contains("static") ? "" : function;
  }
  return "";
}

struct Function {
  StringRef text;
  unsigned number;  // The same for its declaration and its definition.
};

}  // namespace

bool ShowsPositions(StringRef ptx) {
  for (size_t at = 0; (at = FindWord(ptx, "__", at)) != kNone; at += 2) {
    // Mangled names are full of such spellings, as in _ZN4cuda3std3__45__cpo.
    if (at > 0 && IsNameCharacter(ptx[at - 1]) && !ptx.substr(at).starts_with(kLocalVariable))
      continue;
    if (!NumbersIn(ptx.substr(at).take_while(IsNameCharacter)).empty()) return true;
  }
  return false;
}

std::string WithoutPositions(StringRef generated) {
  const std::string text = WithoutMarkers(generated);
  std::string code;
  llvm::StringMap<size_t> order;
  const char* copied = text.data();
  ForEachName(text, [&](StringRef, StringRef name, StringRef) {
    const StringRef numbers = NumbersIn(name);
    if (numbers.empty()) return;
    code.append(copied, numbers.begin());
    code += std::to_string(order.try_emplace(numbers, order.size()).first->second);
    copied = numbers.end();
  });
  return code.append(copied, text.data() + text.size());
}

std::string WithoutIsolatedFunctions(StringRef generated) {
  const std::string code = WithoutMarkers(generated);
  const StringRef text = code;
  // Number zero stands for all the code that is no such function.
  llvm::StringMap<unsigned> numbers;
  std::vector<Function> functions;
  for (size_t at = 0; (at = FindWord(text, kInlineFunction, at)) != kNone; ++at) {
    const StringRef function = FunctionAt(text.substr(at));
    const StringRef head = function.substr(kInlineFunction.size()).split('(').first;
    const StringRef name = head.substr(head.rfind("_Z"));
    if (name.empty() || !llvm::all_of(name, IsNameCharacter)) continue;
    functions.push_back({function, numbers.try_emplace(name, numbers.size() + 1).first->second});
  }

  llvm::IntEqClasses groups(numbers.size() + 1);
  auto next = functions.begin();
  ForEachName(text, [&](StringRef before, StringRef name, StringRef after) {
    while (next != functions.end() && next->text.end() <= name.begin()) ++next;
    const bool is_inside = next != functions.end() && next->text.begin() <= name.begin();
    const bool is_type = before.ends_with("struct ") || before.ends_with("union ");
    const bool is_call = after.starts_with("(") && !IsOneOf(name, {"___device__", "sizeof"});
    if (!is_type && (is_call || name.starts_with("_Z")))
      groups.join(is_inside ? next->number : 0, numbers.lookup(name));
  });

  std::string kept;
  const char* copied = text.begin();
  for (const auto& [function, number] : functions) {
    if (groups.findLeader(number) == 0) continue;
    StringRef before(copied, function.begin() - copied);
    before.consume_back(kAlignment);
    kept += before;
    copied = function.end();
  }
  return kept.append(copied, text.end());
}

}  // namespace gpucc
