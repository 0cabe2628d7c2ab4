#include "lib/backends/nvcc/sharing.h"

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/record.h"

// The two tools here have one candidate: the cicc step that they may spare. Their arguments are the
// targets of the *leaders*, the earlier cicc steps whose output might serve.
namespace gpucc {
namespace {

Status ChooseLeader(BuiltinCall& call);
Status ShareOutput(BuiltinCall& call);
const Builtin kChoose("compare texts", ChooseLeader);
const Builtin kShare("share cicc", ShareOutput);

// The leader's counterpart of one of `own`'s files.
std::string FileOf(StringRef leader, const Step& own, StringRef path) {
  return JoinPath(ParentPath(path), ReplaceAll(FileName(path), own.target, leader));
}

// A step of either tool reads `own`'s text, then any file of DifferingFunctions, then `more`.
Step StepFor(const Builtin& tool, const Step& own, const std::string& differences,
             ArrayRef<std::string> leaders, ArrayRef<std::string> more = {}) {
  const std::string& text = own.action.inputs[0];
  Words arguments = Named("leader", leaders);
  Words inputs = {text};
  if (!differences.empty()) arguments.push_back("differences=" + inputs.emplace_back(differences));
  for (const std::string& leader : leaders) inputs.push_back(FileOf(leader, own, text));
  Append(inputs, more);
  Step step = tool.MakeStep(inputs, own.action.outputs, arguments);
  step.target = own.target;
  // Once a leader is chosen, sharing rarely fails. Counting cicc's cost twice would start the
  // leader ahead of the host's longer chain.
  if (&tool == &kChoose) step.hints.cost = own.hints.cost;
  step.candidates = {own};
  return step;
}

// If pruning found that the leader's text and this step's differ only inside some device functions:
// the lines of those functions.
std::optional<std::vector<prune::Lines>> KnownDifferences(const BuiltinCall& call,
                                                          StringRef leader) {
  const std::string path = call.Value("differences");
  const std::string bytes = path.empty() ? "" : ReadFile(path).value_or("");
  for (const std::string& packed : UnpackRecord(bytes).value_or(Words{})) {
    const Words fields = UnpackRecord(packed).value_or(Words(2));
    if (std::minmax<StringRef>(fields[0], fields[1]) !=
        std::minmax<StringRef>(leader, call.step.target))
      continue;
    std::vector<prune::Lines> lines;
    for (size_t i = 2; i + 2 < fields.size(); i += 3)
      lines.push_back({fields[i], std::stoull(fields[i + 1]), std::stoull(fields[i + 2])});
    return lines;
  }
  return std::nullopt;
}

// Runs as soon as the texts are there, so that a cicc which cannot be spared waits for no other.
Status ChooseLeader(BuiltinCall& call) {
  const Step& own = call.step.candidates[0];
  call.expansion = {own};
  GPUCC_ASSIGN(const auto text, MapFile(call.inputs[0]));
  for (Words leaders = call.Values("leader"); !leaders.empty(); leaders.erase(leaders.begin())) {
    GPUCC_ASSIGN(const auto other, MapFile(FileOf(leaders[0], own, call.inputs[0])));
    if (text->getBuffer() != other->getBuffer() && !KnownDifferences(call, leaders[0])) continue;
    if (ContainsAny(text->getBuffer(), {"__nvvm_reflect", "((launch_bounds", "((maxnreg"})) break;
    Words outputs;
    for (const std::string& path : call.outputs) outputs.push_back(FileOf(leaders[0], own, path));
    call.expansion = {StepFor(kShare, own, call.Value("differences"), leaders, outputs)};
    break;
  }
  return OkStatus();
}

StatusOr<bool> DependsOnTarget(const BuiltinCall& call, const std::string& leader) {
  const auto output = [&](StringRef suffix) {
    const auto path = llvm::find_if(call.outputs, [&](StringRef p) { return p.ends_with(suffix); });
    return MapFile(FileOf(leader, call.step, *path));
  };
  // Launch bounds and register limits show in the PTX, even in a spelling that ChooseLeader's
  // search of the source missed.
  GPUCC_ASSIGN(const auto ptx, output(".ptx"));
  if (ContainsAny(ptx->getBuffer(), {".maxntid", ".reqntid", ".minnctapersm", ".maxnreg"}))
    return true;
  // cicc's .gpu file holds the device code that is really used.
  GPUCC_ASSIGN(const auto used, output(".gpu"));
  const auto differing = KnownDifferences(call, leader);
  if (differing && !differing->empty() && prune::HoldsAnyOf(used->getBuffer(), *differing))
    return true;
  return leader == "compute_80" && ContainsAny(used->getBuffer(), {"sinpi", "cospi", "tgamma"});
}

std::string TargetLine(StringRef target) {
  return Concat("\n.target sm_", target.split('_').second);
}

// Copies the first leader's outputs, or else goes on to the other leaders.
Status ShareOutput(BuiltinCall& call) {
  const Step& own = call.step.candidates[0];
  const Words leaders = call.Values("leader");
  GPUCC_ASSIGN(const bool differs, DependsOnTarget(call, leaders[0]));
  if (differs) {
    call.expansion = {
        StepFor(kChoose, own, call.Value("differences"), ArrayRef(leaders).drop_front())};
    return OkStatus();
  }
  for (const std::string& path : call.outputs) {
    GPUCC_ASSIGN(std::string text, ReadFile(FileOf(leaders[0], own, path)));
    if (path.ends_with(".ptx")) {
      const size_t at = text.find(TargetLine(leaders[0]));
      if (at == std::string::npos) {
        call.expansion = {own};
        break;
      }
      text.replace(at, TargetLine(leaders[0]).size(), TargetLine(own.target));
    }
    GPUCC_TRY(WriteFile(path, text));
  }
  return OkStatus();
}

bool HaveSameOptions(const Step& a, const Step& b) {
  return std::ranges::equal(
      a.action.command.argv, b.action.command.argv,
      [&](StringRef x, StringRef y) { return ReplaceAll(x, a.target, b.target) == y; });
}

}  // namespace

std::string DifferingFunctions(StringRef target, StringRef other, ArrayRef<prune::Lines> lines) {
  Words fields = {target.str(), other.str()};
  for (const auto& [file, first, last] : lines)
    Append(fields, {file, std::to_string(first), std::to_string(last)});
  return PackRecord(PackRecord(fields));
}

bool MayShare(const FrontEnd& front_end) {
  const Action& action = front_end.step.action;
  const auto has_output = [&](StringRef suffix) { return AnyEndsWith(action.outputs, suffix); };
  // LTO code names its target in a form that cannot be edited.
  return IsOneOf(front_end.step.target,
                 {"compute_80", "compute_86", "compute_87", "compute_88", "compute_89"}) &&
         !has_output(".ltoir") && has_output(".ptx") && has_output(".gpu") &&
         !llvm::is_contained(action.command.argv, "-maxreg");
}

void ShareFrontEnds(const NvccContext& context, Pipeline& pipeline,
                    const std::string& differences) {
  // The user's own options for cicc could make it treat the targets differently.
  if (!IsOneOf(context.listing.version, {"12.9", "13.0"}) ||
      context.job.invocation->cuda.Has("-Xcicc"))
    return;
  std::vector<Step*> group;
  for (FrontEnd& front_end : pipeline.front_ends) {
    if (MayShare(front_end)) group.push_back(&front_end.step);
  }
  std::ranges::sort(group, {}, &Step::target);
  Words leaders;
  for (Step* step : group) {
    if (!HaveSameOptions(*group.front(), *step)) continue;
    if (!leaders.empty()) *step = StepFor(kChoose, *step, differences, leaders);
    leaders.push_back(step->target);
  }
}

}  // namespace gpucc
