#include "lib/run/caching_runner.h"

#include "lib/cache/fingerprint.h"
#include "lib/support/option_paths.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

bool AnyFileContains(const Words& paths, StringRef word) {
  return llvm::any_of(paths, [&](const std::string& path) {
    const StatusOr<std::string> text = ReadFile(path);
    return !text.ok() || StringRef(*text).contains(word);
  });
}

// The step's key without the definition of Hints::rare_macro, for sources that never name that
// macro. Fails unless the command defines the macro once and mentions it nowhere else.
StatusOr<Key> KeyWithoutRareMacro(const Cache& cache, const Plan& plan, const Step& step) {
  const std::string& macro = step.hints.rare_macro;
  Action without = step.action;
  Words& argv = without.command.argv;
  const auto defines = [&](StringRef word) { return word.starts_with("-D" + macro + "="); };
  if (macro.empty() || std::erase_if(argv, defines) != 1 ||
      llvm::any_of(argv, [&](StringRef word) { return word.contains(macro); })) {
    return Error("the macro counts");
  }
  without.properties.push_back({"unused macro", macro});
  return cache.ActionKey(without, plan.scratch);
}

}  // namespace

StepOutcome CachingRunner::Run(const Plan& plan, const Step& step,
                               const std::atomic<bool>& cancel) {
  if (cache_ != nullptr && !step.hints.counter.empty()) cache_->Count(step.hints.counter);
  if (cache_ == nullptr || !step.hints.cacheable) return next_.Run(plan, step, cancel);

  const Action& action = step.action;
  const std::string identity = plan.identity + step.Title();
  const int64_t started = FileClockNow();
  const StatusOr<Key> key = cache_->ActionKey(action, plan.scratch);
  const StatusOr<Key> loose_key = KeyWithoutRareMacro(*cache_, plan, step);
  const auto find = [&](const StatusOr<Key>& under) -> Lookup {
    if (!under.ok()) return {.why_not = Message(under.status()).str()};
    return action.read_set.empty() ? cache_->FindStep(*under, identity)
                                   : cache_->FindCompile(*under, identity);
  };
  Lookup lookup = find(loose_key.ok() ? loose_key : key);
  if (!lookup.result && loose_key.ok()) lookup.result = find(key).result;
  const bool reused = lookup.result && Restore(*lookup.result, action.outputs).ok();
  cache_->Count(reused ? "steps reused" : "steps run");
  if (reused) {
    return {.process = {.err = lookup.result->messages, .cpu_seconds = lookup.result->cpu_seconds},
            .reused = true};
  }

  StepOutcome outcome = next_.Run(plan, step, cancel);
  if (outcome.remark.empty()) outcome.remark = lookup.why_not;
  if (!key.ok() || !outcome.status.ok()) return outcome;
  if (!outcome.may_be_stored || !outcome.process.out.empty() ||
      !UndeclaredOutput(plan, step, started).empty()) {
    cache_->Remember(*key, identity);
  } else if (action.read_set.empty()) {
    cache_->SaveStep(*key, identity, action.outputs, outcome.process);
  } else if (const StatusOr<ReadSet> read = LoadReadSets(action.read_set); read.ok()) {
    const bool loose = loose_key.ok() && !AnyFileContains(read->sources, step.hints.rare_macro);
    // The fingerprint comes after the search for the macro, so that it notices a file that was
    // edited during that search.
    if (const StatusOr<Words> fingerprint = TakeFingerprint(*read, started); fingerprint.ok()) {
      cache_->SaveCompile(loose ? *loose_key : *key, identity, *fingerprint, action.outputs,
                          outcome.process);
    }
  }
  return outcome;
}

std::string UndeclaredOutput(const Plan& plan, const Step& step, int64_t started) {
  for (const std::string& word : step.action.command.argv) {
    if (!word.starts_with('-') || word.starts_with("-D")) continue;
    for (const std::string& path : PathsInOption(word)) {
      if (IsWithin(path, plan.scratch) || llvm::is_contained(step.action.outputs, path)) continue;
      const std::optional<FileStamp> stamp = StampOf(path);
      if (stamp && stamp->is_regular() && ChangedSince(*stamp, started)) return path;
    }
  }
  return "";
}

}  // namespace gpucc
