#include "lib/run/caching_runner.h"

#include <cmath>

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
StatusOr<Key> KeyWithoutRareMacro(Cache& cache, const Plan& plan, const Step& step) {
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
  const int64_t started = FileClockNow();
  const StatusOr<Key> key = cache_->ActionKey(action, plan.scratch);
  const StatusOr<Key> loose_key = KeyWithoutRareMacro(*cache_, plan, step);
  const auto query = [&](const Key& under) { return Query{under, plan.identity + step.Title()}; };
  const auto find = [&](const StatusOr<Key>& under) -> Lookup {
    if (!under.ok()) return {.miss = {.detail = Message(under.status()).str()}};
    return action.read_set.empty() ? cache_->FindStep(query(*under))
                                   : cache_->FindCompile(query(*under));
  };
  Lookup lookup = find(loose_key.ok() ? loose_key : key);
  if (!lookup.result && loose_key.ok()) {
    if (Lookup exact = find(key); exact.result) lookup = std::move(exact);
  }

  StepOutcome outcome;
  const auto reuse = [&](const Lookup& found) { return Reuse(found, action, outcome); };
  const auto run = [&](const std::atomic<bool>& stop) {
    outcome = next_.Run(plan, step, stop);
    return !absl::IsCancelled(outcome.status);
  };
  if (reuse(lookup) || lookup.RunOrUseLateHit(run, cancel, reuse)) return outcome;
  if (absl::IsCancelled(outcome.status)) return outcome;
  cache_->Count(outcome.reused ? "steps reused" : "steps run");
  if (outcome.remark.empty()) outcome.remark = lookup.miss.detail;
  if (!key.ok() || !outcome.status.ok()) return outcome;
  const FinishedRun finished{action.outputs, outcome.process, started};
  if (!outcome.may_be_stored || !outcome.process.out.empty() ||
      !UndeclaredOutput(plan, step, started).empty()) {
    cache_->Remember(query(*key));
  } else if (action.read_set.empty()) {
    cache_->SaveStep(query(*key), finished);
  } else if (const StatusOr<ReadSet> read = LoadReadSets(action.read_set); read.ok()) {
    const bool loose = loose_key.ok() && !AnyFileContains(read->sources, step.hints.rare_macro);
    // The fingerprint comes after the search for the macro, so that it notices a file that was
    // edited during that search.
    if (StatusOr<Words> fingerprint = TakeFingerprint(*read, started); fingerprint.ok())
      cache_->SaveCompile(query(loose ? *loose_key : *key), *std::move(fingerprint), finished);
  }
  return outcome;
}

bool CachingRunner::Reuse(const Lookup& lookup, const Action& action, StepOutcome& outcome) {
  if (!lookup.result || !Restore(*lookup.result, action.outputs).ok()) return false;
  const CachedResult& result = *lookup.result;
  cache_->Count("steps reused");
  if (lookup.is_remote) cache_->Count("remote steps reused");
  cache_->Count(kMillisecondsSavedCounter, std::llround(result.cpu_seconds * 1000));
  outcome = {.process = {.err = result.messages, .cpu_seconds = result.cpu_seconds},
             .reused = true};
  return true;
}

StepOutcome RacingRunner::Run(const Plan& plan, const Step& step, const std::atomic<bool>& cancel) {
  const auto rival = rivals_.find(&plan);
  if (rival == rivals_.end()) return next_.Run(plan, step, cancel);
  StepOutcome outcome{absl::CancelledError("the remote cache has the result")};
  if (rival->second->Hit() == nullptr) {
    rival->second->RaceWith(
        [&](const std::atomic<bool>& stop) { outcome = next_.Run(plan, step, stop); }, cancel);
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
