#include "lib/backends/nvcc/sharing.h"

#include "lib/support/files.h"

namespace gpucc {
namespace {

using Decision = StatusOr<std::optional<Step>>;

bool HaveSameOptions(const Step& a, const Step& b) {
  return std::ranges::equal(a.command.argv, b.command.argv, [&](StringRef x, StringRef y) {
    return ReplaceAll(x, a.target, b.target) == y;
  });
}

std::string TargetLine(const Step& step) {
  return Concat("\n.target sm_", StringRef(step.target).split('_').second);
}

auto MapOutput(const Step& step, StringRef suffix) {
  return MapFile(*llvm::find_if(step.outputs, [&](StringRef p) { return p.ends_with(suffix); }));
}

StatusOr<bool> DependsOnTarget(const Step& leader, ArrayRef<prune::Lines> differing) {
  // Bounds in any spelling that the search of the source missed.
  GPUCC_ASSIGN(const auto ptx, MapOutput(leader, ".ptx"));
  if (ContainsAny(ptx->getBuffer(), {".maxntid", ".reqntid", ".minnctapersm", ".maxnreg"})) {
    return true;
  }
  // cicc's .gpu file holds the device code that is really used.
  GPUCC_ASSIGN(const auto used, MapOutput(leader, ".gpu"));
  if (!differing.empty() && prune::HoldsAnyOf(used->getBuffer(), differing)) return true;
  return leader.target == "compute_80" &&
         ContainsAny(used->getBuffer(), {"sinpi", "cospi", "tgamma"});
}

// The steps whose output might serve.
struct Candidates {
  std::vector<Step> steps;
  std::shared_ptr<const Likenesses> likenesses;

  const std::vector<prune::Lines>* LikenessOf(const Step& a, const Step& b) const {
    if (!likenesses) return nullptr;
    const auto found = likenesses->find(std::minmax(a.inputs[0], b.inputs[0]));
    return found == likenesses->end() ? nullptr : &found->second;
  }
};

Decision Choose(const Step& own, Candidates candidates);

// `others` are the candidates after `leader`.
Step ReuseStep(const Step& own, const Step& leader, const std::vector<prune::Lines>& differing,
               const Candidates& others) {
  Step step{"share cicc", own.target};
  step.inputs = leader.outputs;
  step.outputs = own.outputs;
  step.action = [=]() -> Decision {
    GPUCC_ASSIGN(const bool differs, DependsOnTarget(leader, differing));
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

Decision Choose(const Step& own, Candidates candidates) {
  GPUCC_ASSIGN(const auto text, MapFile(own.inputs[0]));
  while (!candidates.steps.empty()) {
    const Step leader = std::move(candidates.steps.front());
    candidates.steps.erase(candidates.steps.begin());
    GPUCC_ASSIGN(const auto other, MapFile(leader.inputs[0]));
    std::vector<prune::Lines> differing;
    if (text->getBuffer() != other->getBuffer()) {
      const auto* likeness = candidates.LikenessOf(own, leader);
      if (likeness == nullptr) continue;
      differing = *likeness;
    }
    if (ContainsAny(text->getBuffer(), {"__nvvm_reflect", "((launch_bounds", "((maxnreg"})) break;
    return ReuseStep(own, leader, differing, candidates);
  }
  return own;
}

}  // namespace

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

void ShareFrontEnds(std::vector<Step>& steps, StringRef cuda_version,
                    const std::shared_ptr<const Likenesses>& likenesses) {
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
      step->action = [=] { return Choose(own, {earlier, likenesses}); };
    }
    earlier.push_back(own);
  }
}

}  // namespace gpucc
