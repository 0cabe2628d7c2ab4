// Command lines in gcc's and nvcc's dialects, and the quoting of response files and shells.

#include "lib/options/nvcc_dialect.h"
#include "lib/options/nvcc_line.h"
#include "lib/options/parser.h"
#include "lib/support/shell_words.h"
#include "tests/fuzz/target.h"

namespace gpucc::fuzz {
namespace {

void CheckLine(const Words& words) {
  const StatusOr<Invocation> parsed = ParseArguments(words, /*cxx_driver=*/words.size() % 2 == 0);
  if (!parsed.ok()) return Require(!Message(parsed.status()).empty(), "an error has a message");
  for (const Argument& argument : parsed->arguments) {
    Require(!argument.words.empty(), "an argument has a word");
    if (argument.is_source() || argument.kind == Argument::kLinkFile) {
      Require(llvm::is_contained(words, argument.words[0]), "an input is a word of the line");
    }
  }
  Words longer = {"-DFIRST=a b"};
  Append(longer, words);
  const StatusOr<Invocation> again = ParseArguments(longer, parsed->cxx_driver);
  Require(again.ok() && again->arguments.size() == parsed->arguments.size() + 1 &&
              again->arguments[0].words[0] == longer[0],
          "one more option is kept, and changes no other");
}

void Check(StringRef input) {
  const Words words = LinesOf(input);
  Require(SplitResponseText(ResponseText(words)) == words, "a response file gives its words back");
  Require(SplitShellLine(ShellLine(words)) == words, "a printed command gives its words back");
  const Words split = SplitResponseText(input);
  Require(SplitResponseText(ResponseText(split)) == split,
          "any response file can be written again");

  CheckLine(words);
  if (const auto translated = TranslateNvccArguments(words)) CheckLine(*translated);
  CheckLine(ApproximateNvccArguments(ReadNvccArguments(words)));
  const NvccRequest request = ParseNvccLine(words);
  Require(!request.invocation || !request.fallback, "a line is planned or falls back, not both");
}

}  // namespace

Target Arguments() {
  Words samples = {
      "-x cuda --cuda-gpu-arch=sm_80 -std=c++17 -c a.cc -o a.o -MD -MF a.d -MQ a$.o -isystem inc",
      "-arch=sm_90 -Xcompiler -fPIC,\"-DA=a,b\" -Xptxas -v -rdc=true -t 4 -Werror reorder k.cu",
      "-gencode arch=compute_80,code=[sm_80,lto_80] -ccbin g++ -I a,b -DX=1 --keep-dir k -dc k.cu",
      "a.o -Wl,--start-group -la -Wl,--end-group -Xlinker -z --cudart=shared -shared -o a.so",
      "-nvcc_options=ftz=true -Wp,-MD,a.d,-MP --gpucc-jobs=2 --default-stream per-thread",
      "-x hip --offload-arch=gfx90a -fgpu-rdc a.hip -x none -fsycl b.cpp -Xarch_device -O1 -E"};
  for (std::string& sample : samples) std::ranges::replace(sample, ' ', '\n');
  return {"arguments", Check, samples};
}

}  // namespace gpucc::fuzz
