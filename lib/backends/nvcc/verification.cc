#include "lib/backends/nvcc/verification.h"

#include <set>

#include "lib/formats/code_parts.h"
#include "lib/formats/colour.h"
#include "lib/job/pass_steps.h"
#include "lib/prune/vetted.h"
#include "lib/support/files.h"

namespace gpucc {
namespace {

constexpr StringRef kHost = "the host";

// The first lines of the warnings in those files.
std::set<std::string> WarningsIn(const Words& paths) {
  std::set<std::string> warnings;
  for (const std::string& path : paths) {
    for (const std::string& line : Split(WithoutColour(ReadFile(path).value_or("")), "\n")) {
      if (StringRef(line).contains(": warning")) warnings.insert(line);
    }
  }
  return warnings;
}

// Describes a warning that only one of the two compiles gave, or gives "". A warning in a vetted
// header may be missing, since the code that it is about may have been pruned.
StatusOr<std::string> CompareWarnings(const BuiltinCall& call) {
  const std::set<std::string> whole = WarningsIn(call.Values("whole-messages"));
  const std::set<std::string> pruned = WarningsIn(call.Values("pruned-messages"));
  GPUCC_ASSIGN(const auto text, MapFile(call.inputs[0]));
  const prune::VettedHeaders vetted(text->getBuffer());
  for (const std::string& line : whole) {
    const StringRef file = StringRef(line).take_until([](char c) { return c == '(' || c == ':'; });
    if (!pruned.contains(line) && !vetted(file, true)) return "this is missing: " + line;
  }
  for (const std::string& line : pruned) {
    if (!whole.contains(line)) return "this is new: " + line;
  }
  return "";
}

// Reads a preprocessed text, and then the files that its arguments name.
Status VerifyPruning(BuiltinCall& call) {
  const auto failure = [&](const std::string& note) {
    return Error(Concat("pruning changes the result of compiling '", call.Value("source"), "'"),
                 {note, "compile this source with --gpucc-prune=0"});
  };
  for (const auto& [subject, whole, pruned] :
       llvm::zip_equal(call.Values("subject"), call.Values("whole"), call.Values("pruned"))) {
    if (!Exists(whole)) continue;  // As under --fdevice-syntax-only.
    const auto parts_of = subject == kHost             ? PartsOfHostObject
                          : subject.starts_with("sm_") ? PartsOfCubin
                                                       : PartsOfPtx;
    GPUCC_ASSIGN(const std::string expected, ReadFile(whole));
    GPUCC_ASSIGN(const std::string actual, ReadFile(pruned));
    const CodeParts ours = parts_of(expected);
    const CodeParts theirs = parts_of(actual);
    const std::vector<PartMismatch> mismatches = Mismatches(ours, theirs);
    if (mismatches.empty()) continue;
    if (subject != kHost || call.step.candidates.empty())
      return failure(Concat("for ", subject, ", ", mismatches[0].what));
    call.expansion = call.step.candidates;
  }
  GPUCC_ASSIGN(const std::string difference, CompareWarnings(call));
  return difference.empty() ? OkStatus() : failure(difference);
}
const Builtin kVerify("verify pruning", VerifyPruning);

void AddPair(StringRef subject, const Step& whole, const Step& pruned, Step& verify) {
  if (whole.action.outputs.empty()) return;
  Append(verify.action.inputs, {whole.action.outputs[0], pruned.action.outputs[0]});
  Append(verify.action.command.argv,
         {Concat("subject=", subject), "whole=" + whole.action.outputs[0],
          "pruned=" + pruned.action.outputs[0]});
}

// Which functions are inlined can depend on the order in which templates were instantiated, and
// -O0 emits unused static functions with all that they call. So host objects that differ get a
// second look, compiled like this.
Step WithoutInlining(Step compile) {
  Action& action = compile.action;
  const std::string object = action.inputs[0] + ".o";
  std::ranges::replace(action.command.argv, action.outputs[0], object);
  Append(action.command.argv, {"-Og", "-fno-inline", "-w"});
  action.outputs = {object};
  compile.name += " without inlining";
  return compile;
}

}  // namespace

Step VerifyStep(const NvccContext& context, Pipeline& whole, Pipeline& pruned) {
  const Step blank = kVerify.MakeStep(context.listing.Find(ListedCommand::kPreprocess)->outputs, {},
                                      "source=" + context.job.source);
  for (Step* step : whole.Steps()) step->hints.cacheable = false;
  for (Step* step : pruned.Steps()) step->name.insert(0, "pruned ");
  Step verify = blank;
  // Device code comes first: a kernel's name says more than a symbol of its stub.
  for (const auto& [ours, theirs] : llvm::zip_equal(whole.front_ends, pruned.front_ends)) {
    bool is_assembled = false;
    for (const auto& [a, b] : llvm::zip_equal(ours.assemblers, theirs.assemblers)) {
      AddPair(a.target, a, b, verify);
      is_assembled |= !a.action.outputs.empty();
    }
    if (!ours.is_for_host && !is_assembled)
      AddPair(ours.step.target, ours.step, theirs.step, verify);
  }
  if (whole.host && !whole.host->compile.action.outputs.empty()) {
    AddPair(kHost, whole.host->compile, pruned.host->compile, verify);
    Step again = blank;
    verify.candidates = {WithoutInlining(whole.host->compile),
                         WithoutInlining(pruned.host->compile)};
    AddPair(kHost, verify.candidates[0], verify.candidates[1], again);
    verify.candidates.push_back(std::move(again));
  }
  for (const auto& [side, pipeline] : {std::pair("whole", &whole), std::pair("pruned", &pruned)}) {
    for (Step* step : pipeline->Steps()) {
      if (IsBuiltin(*step) || !step->candidates.empty()) continue;
      const bool is_pruned = pipeline == &pruned;
      const std::string path = SaveMessages(
          *step, is_pruned ? context.Path("pruned") : context.job.scratch, /*silence=*/is_pruned);
      verify.action.inputs.push_back(path);
      verify.action.command.argv.push_back(Concat(side, "-messages=", path));
    }
  }
  return verify;
}

}  // namespace gpucc
