// Target options and the archs setting. Each line is an option, whose first byte gives its kind.

#include "lib/options/amd_targets.h"
#include "lib/options/targets.h"
#include "lib/support/shell_words.h"
#include "tests/fuzz/target.h"

namespace gpucc::fuzz {
namespace {

StatusOr<std::vector<Arch>> Query(StringRef name) {
  return name == "all" ? std::vector<Arch>{{75}, {80}, {86}, {90}, {100}} : std::vector<Arch>{{86}};
}

void CheckOptions(const std::vector<TargetOption>& options) {
  for (const bool lto : {false, true}) {
    for (const std::string& flag : NvccTargetFlags(options, lto, Query).value_or(Words{})) {
      Require(IsPlainWord(ReplaceAll(flag, ",", "")), "nvcc's shell gets only plain words");
    }
  }
  const StatusOr<std::vector<gpucc::Target>> targets = CudaTargets(options, Query);
  if (!targets.ok()) return;
  Require(!targets->empty(), "there is a target");
  std::vector<TargetOption> spelled;
  for (const gpucc::Target& target : *targets) {
    const std::string flag = target.ToGencode();
    spelled.push_back({TargetOption::kNvccGencode, StringRef(flag).split('=').second.str()});
  }
  Require(CudaTargets(spelled, Query) == targets, "-gencode names the same targets");
}

void Check(StringRef input) {
  std::vector<TargetOption> options;
  for (const std::string& line : LinesOf(input)) {
    if (line.empty()) continue;
    const int kind = (line[0] & 15) % (TargetOption::kNvccGencode + 1);
    options.push_back({static_cast<TargetOption::Kind>(kind), line.substr(1)});
  }
  CheckOptions(WithoutAmdTargets(options));
  if (const auto from_setting = ParseArchsSetting(input); from_setting.ok()) {
    CheckOptions(WithoutAmdTargets(*from_setting));
  }
  const StatusOr<Words> amd = AmdTargets(options, input, [] { return Words{}; });
  Require(!amd.ok() || (!amd->empty() && llvm::all_of(*amd, IsAmdTarget)),
          "HIP gets AMD's targets");
}

}  // namespace

Target GpuTargets() {
  return {
      "targets",
      Check,
      {"0sm_80,sm_90a\n2all\n3sm_80\n1compute_90a", "4compute_80\n5sm_80,sm_86,compute_80",
       "6arch=compute_100f,code=[sm_100f,lto_100f]\n4all-major", "0native\n0gfx90a:xnack+\n1gfx906",
       "0sm_00", "80-real;90-virtual;100", "8.0 9.0+PTX,gfx1030"}};
}

}  // namespace gpucc::fuzz
