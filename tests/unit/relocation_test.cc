// Runs real nvcc's programs.
#include "lib/action/builtin.h"
#include "lib/backends/nvcc/planner.h"
#include "lib/options/parser.h"
#include "lib/run/local_runner.h"
#include "lib/run/scheduler.h"
#include "llvm/Support/FormatVariadic.h"
#include "tests/unit/test_util.h"

namespace gpucc {
namespace {

using Relocation = InTempDir;

TEST_F(Relocation, AnActionGivesTheSameBytesInAFolderThatHoldsOnlyItsInputs) {
  Put("user/k.cu", "__global__ void k(int* p) { *p = 1; }\nvoid run() { k<<<1, 1>>>(0); }\n");
  ASSERT_EQ(chdir("user"), 0);
  const Settings settings;
  const Toolchain toolchain{Must(FindHostCompiler(settings, true)), FindCudaToolkit(settings)};
  if (!toolchain.cuda.ok()) GTEST_SKIP() << "there is no nvcc";
  Invocation invocation = Must(ParseArguments({"-c", "k.cu"}));
  // On nvcc's own line, nvcc needs no gpucc to stand for its host compiler.
  invocation.nvcc_line = NvccLine{.words = {"-arch=sm_80", "-c"}, .host_compiler = "g++"};
  invocation.nvcc_line->words.emplace_back("-ccbin=g++");
  const std::string scratch = folder() + "/scratch";
  const GpuJob job =
      Must(MakeGpuJob(invocation, invocation.arguments.back(), settings, toolchain, scratch));
  const Plan plan = Must(PlanNvccCompile(job, /*for_cache=*/true));
  LocalRunner runner;
  ASSERT_TRUE(RunPlans({&plan}, {*LimitSlots(2), runner}).status.ok());
  RemoveRegularFile("k.cu");

  Words moved;
  for (const Step& step : plan.steps) {
    // These find the user's headers and the machine's compiler, so they are tied to this machine.
    if (step.action.inputs.empty()) continue;
    const std::string written = llvm::formatv("{0}", toJSON(RelativeTo(step.action, scratch)));
    const Action action = llvm::cantFail(llvm::json::parse<Action>(written));
    const std::string elsewhere = Concat(folder(), "/elsewhere", moved.size());
    for (const std::string& input : action.inputs)
      Put(JoinPath(elsewhere, input), Must(ReadFile(JoinPath(scratch, input))));
    ASSERT_EQ(chdir(elsewhere.c_str()), 0);
    const StepOutcome outcome = runner.Run({}, {.action = action}, false);
    ASSERT_TRUE(outcome.status.ok()) << step.Title() << outcome.process.err;
    for (const std::string& output : action.outputs)
      EXPECT_TRUE(Must(ReadFile(output)) == Must(ReadFile(JoinPath(scratch, output)))) << output;
    moved.push_back(step.name);
  }
  EXPECT_THAT(moved, testing::IsSupersetOf({"cudafe++", "cicc", "ptxas", "fatbinary", "preprocess",
                                            "host compile", "insert fatbin"}));
}

}  // namespace
}  // namespace gpucc
