#include <set>

#include "lib/options/base_dir.h"
#include "lib/options/nvcc_dialect.h"
#include "lib/options/option_table.h"
#include "lib/options/parser.h"
#include "lib/options/response_files.h"
#include "lib/options/settings_files.h"
#include "lib/support/shell_words.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

using Options = InTempDir;

Invocation Parse(StringRef line) { return Must(ParseArguments(SplitResponseText(line))); }

std::string HostLine(const Invocation& invocation) {
  Words words;
  for (const Argument& argument : invocation.arguments) Append(words, argument.words);
  return llvm::join(words, " ");
}

TEST(OptionTable, NoSpellingIsListedTwice) {
  std::set<std::string> seen;
  for (const OptionSpec& spec : OptionTable()) {
    for (const std::string& spelling : Split(spec.spellings, " ")) {
      EXPECT_TRUE(seen.insert(spelling).second) << spelling;
    }
  }
}

TEST(Parser, HostWordsKeepTheirOrderAndGpuOnesLeave) {
  EXPECT_EQ(
      HostLine(Parse("-O2 --cuda-gpu-arch sm_80 a.o -Wl,--whole-archive -lx -Xptxas -v --new-one "
                     "--param n=1 -lineinfo -z now --gpucc-cache=0 b.a")),
      "-O2 a.o -Wl,--whole-archive -lx --new-one --param n=1 -z now b.a");
}

TEST(Parser, HostSourcesGetWhatConcernsThem) {
  EXPECT_EQ(HostLine(Parse(
                "--default-stream per-thread --sanitize=address --sanitize=memcheck -I '' -c")),
            "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1 -fsanitize=address -I  -c");
}

TEST(Parser, AValueIsNeverReadAsAnOption) {
  const Invocation invocation =
      Parse("-Xlinker -G -Xlinker -t0 -D '-x cuda' -o -Werror=all-warnings a.o");
  EXPECT_EQ(HostLine(invocation),
            "-Xlinker -G -Xlinker -t0 -D -x cuda -o -Werror=all-warnings a.o");
  EXPECT_THAT(invocation.cuda.nvcc, IsEmpty());
}

TEST(Parser, TellsCudaSourcesFromTheRest) {
  const auto cuda = [](StringRef line) { return Parse(line).WordsOf({Argument::kGpuSource}); };
  EXPECT_THAT(cuda("a.cu b.cc -x cuda c.cc d.o e.so.1 -x none f.cc"), ElementsAre("a.cu", "c.cc"));
  EXPECT_THAT(cuda("a.cc b.c -arch=sm_80 -x c++ c.cc d.cu"), ElementsAre("a.cc"));
  EXPECT_THAT(cuda("a.cc --cuda-gpu-arch=sm_80"), IsEmpty());
  EXPECT_THAT(cuda("'-x cuda' - --x=cu a.c"), ElementsAre("-", "a.c"));
}

TEST(Parser, WerrorBelongsToWhoeverKnowsItsKind) {
  const Invocation invocation = Parse("-Werror all-warnings -Werror=reorder -Werror a.cu");
  EXPECT_EQ(HostLine(invocation), "-Werror=reorder -Werror a.cu");
  ASSERT_EQ(invocation.cuda.nvcc.size(), 1);
  EXPECT_EQ(invocation.cuda.nvcc[0].value, "all-warnings");
}

TEST(Parser, FindsADepfileInsideWp) {
  const Invocation invocation = Parse("-Wp,-MMD,x.d,-DA -c a.cu");
  EXPECT_EQ(invocation.depfile.path, "x.d");
  EXPECT_TRUE(invocation.depfile.user_headers_only);
  EXPECT_THAT(invocation.WordsOf({Argument::kMacro}), ElementsAre("-Wp,-DA"));
}

TEST(Parser, NvccListsSplitAtBareCommas) {
  EXPECT_THAT(SplitNvccList(R"(-a,-b -c,-d\,e,"f, g")"),
              ElementsAre("-a", "-b", "-c", "-d,e", "f, g"));
}

std::string Targets(ArrayRef<TargetOption> options, bool lto = false) {
  const StatusOr<Words> flags = NvccTargetFlags(options, lto, [](StringRef name) {
    return name == "native" ? std::vector<Arch>{{86}} : std::vector<Arch>{{75}, {80}, {86}, {90}};
  });
  if (!flags.ok()) return ErrorOf(flags);
  return ReplaceAll(ReplaceAll(llvm::join(*flags, " "), "--generate-code=arch=compute_", ""),
                    ",code=", ":");
}

std::string Targets(StringRef line) {
  const Invocation invocation = Parse(line);
  return Targets(invocation.cuda.targets, invocation.cuda.lto);
}

TEST(Targets, FromOptions) {
  EXPECT_EQ(Targets("--cuda-gpu-arch=sm_80 --offload-arch=native,sm_80"), "80:sm_80 86:sm_86");
  EXPECT_EQ(Targets("--cuda-gpu-arch=all-major"), "75:sm_75 80:sm_80 90:sm_90 90:compute_90");
  EXPECT_EQ(
      Targets("--cuda-include-ptx=all --cuda-gpu-arch=sm_80,sm_90a --no-cuda-include-ptx=sm_80"),
      "80:sm_80 90a:sm_90a 90a:compute_90a");
  EXPECT_EQ(Targets("-arch=sm_80 -arch=sm_90"), "--gpu-architecture=sm_90");
  EXPECT_EQ(Targets("-arch=sm_80 --no-cuda-include-ptx=all"), "80:sm_80");
  EXPECT_EQ(Targets("-gencode arch=compute_80,code=[sm_86,compute_80]"), "80:sm_86 80:compute_80");
  EXPECT_EQ(Targets("--cuda-gpu-arch=sm_80 -dlto"), "80:lto_80");
  EXPECT_THAT(Targets("--cuda-gpu-arch=sm_8x"), HasSubstr("'sm_8x' is not a CUDA target"));
  EXPECT_THAT(Targets("--cuda-gpu-arch=sm_80 --no-cuda-gpu-arch=sm_80"), HasSubstr("no target"));
}

TEST(Targets, FromTheSetting) {
  EXPECT_EQ(Targets(Must(ParseArchsSetting("80-real;86-virtual;90"))),
            "80:sm_80 86:compute_86 90:sm_90 90:compute_90");
  EXPECT_EQ(Targets(Must(ParseArchsSetting("8.0 9.0a+PTX"))),
            "80:sm_80 90a:sm_90a 90a:compute_90a");
  EXPECT_THAT(ErrorOf(ParseArchsSetting("Ampere")), HasSubstr("'Ampere'"));
}

TEST(NvccDialect, TranslatesWhatIsCertainAndNothingElse) {
  const auto translate = [](StringRef line) {
    return llvm::join(TranslateNvccArguments(SplitResponseText(line)).value_or(Words{"?"}), " ");
  };
  EXPECT_EQ(translate("-O3 a.cc -DA,B=1 -isystem=/i -x cu -c"),
            "-x cuda a.cc -DA -DB=1 -isystem /i -c -O3");
  EXPECT_EQ(translate("-forward-unknown-to-host-compiler -fPIC"), "-Xarch_host -fPIC");
  EXPECT_EQ(translate("-Ia -Xcompiler \"'-Ib'\""), "-Xcompiler '-Ib' -Ia");
  EXPECT_EQ(translate("-fPIC"), "-Xarch_host -fPIC");
  for (const char* line :
       {"--no-such-option", "-odir out", "-DA=$HOME", "--run", "-lib", "-x c++"}) {
    EXPECT_EQ(translate(line), "?") << line;
  }
}

TEST(SettingsText, AsPeopleWriteIt) {
  const auto values =
      Must(ParseSettingsText("# note\n\n CUDA_Path = \"my cuda\"  # here\nJobs=3\n", "/p/f"));
  ASSERT_EQ(values.size(), 2);
  EXPECT_EQ(values[0].name, "cuda-path");
  EXPECT_EQ(values[0].value, "/p/my cuda");
  EXPECT_EQ(values[1].origin, "/p/f:4");
  EXPECT_THAT(ErrorOf(ParseSettingsText("jobs: 3", "f")), HasSubstr("f:1: cannot understand"));
}

TEST(Settings, Sizes) {
  const auto size = [](const char* text) { return LoadSettings({{"cache-size", text, "a test"}}); };
  EXPECT_EQ(Must(size("1.5 GB")).cache_size, 1'500'000'000);
  EXPECT_EQ(Must(size("2MiB")).cache_size, 2 << 20);
  for (const char* bad : {"", "G", "5X", "-1", "1,5G"}) EXPECT_FALSE(size(bad).ok()) << bad;
}

TEST_F(Options, ResponseFilesThatMultiplyAreRefused) {
  for (int i = 0; i < 40; ++i) Put(std::to_string(i), Concat("@", i + 1, " @", i + 1));
  EXPECT_THAT(ErrorOf(ExpandResponseFiles({"@0"})), HasSubstr("exceed"));
}

TEST_F(Options, PathsBelowTheBaseBecomeRelative) {
  Put("build/x/f", "");
  ASSERT_EQ(chdir("build/x"), 0);
  EXPECT_EQ(RelativeToBase(folder() + "/src/a.cu", folder()), "../../src/a.cu");
  EXPECT_EQ(RelativeToBase(folder() + "/build/x", folder()), ".");
  EXPECT_EQ(RelativeToBase(folder() + "/build/x/-a.cu", folder()), "./-a.cu");
  EXPECT_EQ(RelativeToBase("/usr/include", folder()), "/usr/include");
}

}  // namespace
}  // namespace gpucc
