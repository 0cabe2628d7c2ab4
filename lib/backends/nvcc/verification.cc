#include "lib/backends/nvcc/verification.h"

#include <memory>
#include <mutex>
#include <set>

#include "lib/backends/code_parts.h"
#include "lib/backends/elf.h"
#include "lib/plan/colour.h"
#include "lib/prune/vetted.h"
#include "lib/support/files.h"

namespace gpucc {
namespace {

struct Pair {
  std::string subject;
  std::string whole;
  std::string pruned;
  CodeParts (*parts_of)(StringRef);
  std::vector<Step> host_compiles;  // The two that made them, if they are host objects.
};

// Empty if there is none.
std::string FirstDifference(const CodeParts& expected, const CodeParts& actual) {
  const std::vector<PartMismatch> mismatches = Mismatches(expected, actual);
  return mismatches.empty() ? "" : mismatches[0].what;
}

// The first lines of one side's warnings.
class Warnings {
 public:
  void Add(StringRef messages) {
    const std::scoped_lock lock(mutex_);
    for (const std::string& line : Split(WithoutColour(messages), "\n")) {
      if (StringRef(line).contains(": warning")) lines_.insert(line);
    }
  }
  const std::set<std::string>& lines() const { return lines_; }

 private:
  std::mutex mutex_;
  std::set<std::string> lines_;
};

void Listen(Step& step, const std::shared_ptr<Warnings>& warnings, bool silence) {
  step.cacheable = false;
  step.interpret = [=, earlier = step.interpret](ProcessResult& result) -> Status {
    if (earlier) GPUCC_TRY(earlier(result));
    if (!result.ok()) return OkStatus();
    warnings->Add(result.err);
    if (silence) result.out = result.err = "";
    return OkStatus();
  };
}

// Warnings about unused code in vetted headers go with it.
std::string CompareWarnings(const Warnings& whole, const Warnings& pruned,
                            const prune::VettedHeaders& vetted) {
  for (const std::string& line : whole.lines()) {
    const StringRef file = StringRef(line).take_until([](char c) { return c == '(' || c == ':'; });
    if (!pruned.lines().contains(line) && !vetted(file, true)) return "this is missing: " + line;
  }
  for (const std::string& line : pruned.lines()) {
    if (!whole.lines().contains(line)) return "this is new: " + line;
  }
  return "";
}

// Which functions are inlined can depend on the order in which templates were instantiated. And
// -O0 emits unused static functions, with all that they call.
bool AgreeWithoutInlining(const std::vector<Step>& host_compiles) {
  Words objects;
  for (const Step& step : host_compiles) {
    const std::string object = step.inputs[0] + ".o";
    Command command = step.command;
    std::ranges::replace(command.argv, step.outputs[0], object);
    Append(command.argv, {"-Og", "-fno-inline", "-w"});
    const StatusOr<ProcessResult> result = RunProcess(command);
    if (!result.ok() || !result->ok()) return false;
    objects.push_back(ReadFile(object).value_or(""));
  }
  return objects.size() == 2 && OpenElf(objects[0]) &&
         FirstDifference(PartsOfHostObject(objects[0]), PartsOfHostObject(objects[1])).empty();
}

std::vector<Pair> FilesToCompare(const std::vector<Step>& whole, const std::vector<Step>& pruned) {
  std::set<std::string> assembled;
  for (const Step& step : whole) {
    if (step.name == "ptxas" && !step.outputs.empty()) assembled.insert(step.inputs[0]);
  }
  std::vector<Pair> pairs;
  for (const auto& [ours, theirs] : llvm::zip_equal(whole, pruned)) {
    if (ours.outputs.empty()) continue;
    const auto add = [&](const std::string& subject, auto parts_of) {
      pairs.push_back({subject, ours.outputs[0], theirs.outputs[0], parts_of});
    };
    if (ours.name == "ptxas") add(ours.target, PartsOfCubin);
    if (ours.name == "cicc" && !assembled.contains(ours.outputs[0])) add(ours.target, PartsOfPtx);
    if (ours.name == "host compile") {
      add("the host", PartsOfHostObject);
      pairs.back().host_compiles = {ours, theirs};
    }
  }
  // A kernel's name says more than a symbol of its stub.
  std::ranges::stable_partition(pairs, [](const Pair& pair) { return pair.subject != "the host"; });
  return pairs;
}

}  // namespace

Step VerifyStep(const NvccContext& context, std::vector<Step>& whole, std::vector<Step>& pruned) {
  const std::vector<Pair> pairs = FilesToCompare(whole, pruned);
  const auto said_whole = std::make_shared<Warnings>();
  const auto said_pruned = std::make_shared<Warnings>();
  Words inputs;
  for (const auto& [ours, theirs] : llvm::zip_equal(whole, pruned)) {
    Listen(ours, said_whole, false);
    Listen(theirs, said_pruned, true);
    theirs.name = "pruned " + theirs.name;
    Append(inputs, ours.outputs);
    Append(inputs, theirs.outputs);
  }
  const std::string text_path = context.listing.Find(ListedCommand::kPreprocess)->outputs[0];
  return InternalStep("verify pruning", inputs, {}, [=, source = context.job.source]() -> Status {
    const auto failure = [&](const std::string& note) {
      return Error(Concat("pruning changes the result of compiling '", source, "'"),
                   {note, "compile this source with --gpucc-prune=0"});
    };
    for (const Pair& pair : pairs) {
      if (!Exists(pair.whole)) continue;  // As under --fdevice-syntax-only.
      GPUCC_ASSIGN(const std::string expected, ReadFile(pair.whole));
      GPUCC_ASSIGN(const std::string actual, ReadFile(pair.pruned));
      const std::string difference =
          FirstDifference(pair.parts_of(expected), pair.parts_of(actual));
      if (!difference.empty() && !AgreeWithoutInlining(pair.host_compiles)) {
        return failure(Concat("for ", pair.subject, ", ", difference));
      }
    }
    GPUCC_ASSIGN(const auto text, MapFile(text_path));
    const std::string difference =
        CompareWarnings(*said_whole, *said_pruned, prune::VettedHeaders(text->getBuffer()));
    return difference.empty() ? OkStatus() : failure(difference);
  });
}

}  // namespace gpucc
