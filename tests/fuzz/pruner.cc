// The pruner. The input is a vetted header, and after a form feed the user's own code.

#include "lib/prune/prune.h"
#include "tests/fuzz/target.h"

namespace gpucc::fuzz {
namespace {

void Check(StringRef input) {
  const auto [header, own] = input.split('\f');
  const std::string text =
      Concat("# 1 \"a.cu\"\n# 1 \"h.h\" 1 3\n", header, "\n# 2 \"a.cu\" 2\n", own, "\n");
  const auto is_vetted = [](StringRef file, bool) { return file != "a.cu"; };
  const std::string other = ReplaceAll(text, "1;", "2;");
  prune::Pruner pruner({text, text, other}, is_vetted);
  Require(pruner.Prune(0) == pruner.Prune(1), "equal passes stay equal");
  Require(pruner.Compare(0, 2).has_value() == pruner.Compare(2, 0).has_value(),
          "two passes differ alike in either order");

  const std::string untouched =
      prune::Pruner({text}, [](StringRef, bool) { return false; }).Prune(0);
  // Line markers are written anew, and comments are dropped.
  if (!input.contains('#') && !input.contains('/')) {
    const auto code = [](StringRef whole) {
      Words lines = Split(whole, "\n");
      std::erase_if(lines, [](StringRef line) { return line.starts_with("#"); });
      return llvm::join(Split(llvm::join(lines, ""), " \t\r\v\f"), "");
    };
    Require(code(untouched) == code(text), "code that is not vetted stays whole");
  }
}

}  // namespace

Target Pruner() {
  return {
      "pruner",
      Check,
      {"namespace n { inline int used(int a = 1'0) { return a; } inline void unused() {} }\n"
       "template <class T, int N = (1 > 2)> struct S : B<T> { T t; }; template struct S<int>;\n"
       "extern \"C\" { typedef struct { int a; } P, *Q; int f(P) __attribute__((pure)); }\n"
       "struct O { struct I { __attribute__((device)) int used() { return 1; } }; };\n"
       "\fint main() { return n::used(); }",
       "#pragma pack(push, 1)\nenum class E : int { a, b }; using U = E; constexpr E e = E::a;\n"
       "#pragma nv_exec_check_disable\ntemplate <class T> requires C<T> auto g(T) -> T;\n"
       "# 7 \"i.h\" 3\nstatic_assert(sizeof(R\"x(})x\") > 1, \"'\"); bool operator==(E, int);\n"
       "[[nodiscard]] __attribute__((device)) static int v = '{'; /* } */ using namespace n;\n"
       "\f__attribute__((global)) void k(U u) { g<<<1, 1>>>(u); }"}};
}

}  // namespace gpucc::fuzz
