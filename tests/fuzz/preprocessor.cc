// gpucc's preprocessor. The input is a source, and after a form feed the header h.h.

#include "lib/preprocess/pass.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/temp_dir.h"
#include "tests/fuzz/target.h"

namespace gpucc::fuzz {
namespace {

using preprocess::Shared;

std::string Result(Shared& shared, const std::string& source, const char* macro) {
  const auto output = RunPass(shared, {.source = source, .macros = {macro}}, true);
  return output.ok() ? output->text + llvm::join(output->headers, "\n") : "refused";
}

void Check(StringRef input) {
  const StatusOr<TempDir> folder = TempDir::Create();
  const std::string source = JoinPath(folder->path(), "a.cu");
  Require(WriteFile(source, input.split('\f').first).ok() &&
              WriteFile(JoinPath(folder->path(), "h.h"), input.split('\f').second).ok(),
          "the input can be written");
  preprocess::Dialect dialect{.version = input.size() % 2 == 0 ? 12 : 13,
                              .folders = {{folder->path(), preprocess::System::kYes}}};
  for (const auto& [name, special] : preprocess::kSpecialMacros) {
    dialect.special_macros.push_back(name.str());
  }
  Shared used(dialect);
  for (const char* macro : {"ARCH=1", "ARCH=2", "HOST"}) {
    Shared fresh(dialect);
    Require(Result(used, source, macro) == Result(fresh, source, macro),
            "earlier passes leave no trace in a later one");
  }
}

}  // namespace

Target Preprocessor() {
  return {
      "preprocessor",
      Check,
      {"#include <h.h>\n#include \"h.h\"\n#if ARCH > 1 && defined(F) || (1 ? 2 : 3u) << 4 == 0\n"
       "int a = F(ARCH, b);\n#elif __has_include(<h.h>)\nS(F(1,\n#ifdef HOST\n2\n#endif\n))\n"
       "#else\n#undef F\n#endif\nF(__LINE__, __FILE__) __COUNTER__ R\"x(\n)x\" 1'0 a\\\nb\n"
       "\f#ifndef H\n#define H\n#define F(x, ...) x ## 1 G(x, ## __VA_ARGS__)\n"
       "#define G(...) ARCH F(__VA_ARGS__)\n#define S(x) #x\n#endif\n",
       "#define P(x) _Pragma(#x)\nP(unroll 4) a P(GCC diagnostic push) b\n#include \"h.h\"\n"
       "#pragma push_macro(\"ARCH\")\n#undef ARCH\nARCH\n#pragma pop_macro(\"ARCH\")\nARCH\n"
       "#if __has_builtin(__builtin_expect) /* c */\n#define I <h.h>\n#endif // c\n"
       "\f#pragma once\n#pragma GCC system_header\n#define E\n-E- ARCH<E:E.E.\n"}};
}

}  // namespace gpucc::fuzz
