#include "lib/backends/nvcc/sharing.h"

#include "lib/support/files.h"

namespace gpucc {
namespace {

using Decision = StatusOr<std::optional<Step>>;

bool MayShare(const Step& step) {
  const auto has_output = [&](StringRef suffix) {
    return llvm::any_of(step.outputs, [&](StringRef path) { return path.ends_with(suffix); });
  };
  // LTO code names its target in a form that cannot be edited.
  return step.name.ends_with("cicc") &&
         IsOneOf(step.target,
                 {"compute_80", "compute_86", "compute_87", "compute_88", "compute_89"}) &&
         !has_output(".ltoir") && has_output(".ptx") && has_output(".gpu") &&
         !llvm::is_contained(step.command.argv, "-maxreg");
}

bool HaveSameOptions(const Step& a, const Step& b) {
  return std::ranges::equal(a.command.argv, b.command.argv, [&](StringRef x, StringRef y) {
    return ReplaceAll(x, a.target, b.target) == y;
  });
}

std::string TargetLine(const Step& step) {
  return Concat("\n.target sm_", StringRef(step.target).split('_').second);
}

StatusOr<bool> OutputHolds(const Step& step, StringRef suffix,
                           std::initializer_list<StringRef> parts) {
  const auto path = llvm::find_if(step.outputs, [&](StringRef p) { return p.ends_with(suffix); });
  GPUCC_ASSIGN(const auto text, MapFile(*path));
  return ContainsAny(text->getBuffer(), parts);
}

StatusOr<bool> DependsOnTarget(const Step& leader) {
  // Bounds in any spelling that the search of the source missed.
  GPUCC_ASSIGN(const bool bounded,
               OutputHolds(leader, ".ptx", {".maxntid", ".reqntid", ".minnctapersm", ".maxnreg"}));
  if (bounded || leader.target != "compute_80") return bounded;
  // cicc's .gpu file holds the device code that is really used.
  return OutputHolds(leader, ".gpu", {"sinpi", "cospi", "tgamma"});
}

Decision Choose(const Step& own, std::vector<Step> earlier);

// `others` are the candidates after `leader`.
Step ReuseStep(const Step& own, const Step& leader, const std::vector<Step>& others) {
  Step step{"share cicc", own.target};
  step.inputs = leader.outputs;
  step.outputs = own.outputs;
  step.action = [=]() -> Decision {
    GPUCC_ASSIGN(const bool differs, DependsOnTarget(leader));
    if (differs) return Choose(own, others);
    for (const auto& [from, to] : llvm::zip_equal(leader.outputs, own.outputs)) {
      GPUCC_ASSIGN(std::string text, ReadFile(from));
      if (to.ends_with(".ptx")) {
        const size_t at = text.find(TargetLine(leader));
        if (at == std::string::npos) return own;
        text.replace(at, TargetLine(leader).size(), TargetLine(own));
      }
      GPUCC_TRY(WriteFile(to, text));
    }
    return std::nullopt;
  };
  return step;
}

Decision Choose(const Step& own, std::vector<Step> earlier) {
  GPUCC_ASSIGN(const auto text, MapFile(own.inputs[0]));
  while (!earlier.empty()) {
    const Step leader = std::move(earlier.front());
    earlier.erase(earlier.begin());
    GPUCC_ASSIGN(const auto other, MapFile(leader.inputs[0]));
    if (text->getBuffer() != other->getBuffer()) continue;
    if (ContainsAny(text->getBuffer(), {"__nvvm_reflect", "((launch_bounds", "((maxnreg"})) break;
    return ReuseStep(own, leader, earlier);
  }
  return own;
}

}  // namespace

void ShareFrontEnds(std::vector<Step>& steps, StringRef cuda_version) {
  if (!IsOneOf(cuda_version, {"12.9", "13.0"})) return;
  std::vector<Step*> group;
  for (Step& step : steps) {
    if (MayShare(step)) group.push_back(&step);
  }
  llvm::sort(group, [](const Step* a, const Step* b) { return a->target < b->target; });
  std::vector<Step> earlier;
  for (Step* step : group) {
    if (!earlier.empty() && !HaveSameOptions(earlier.front(), *step)) continue;
    const Step own = *step;
    if (!earlier.empty()) {
      for (const Step& other : earlier) step->inputs.push_back(other.inputs[0]);
      step->action = [own, earlier] { return Choose(own, earlier); };
    }
    earlier.push_back(own);
  }
}

}  // namespace gpucc
