#include "driver/cut_off_runner.h"

#include "lib/cache/fingerprint.h"
#include "lib/formats/generated_c.h"
#include "lib/job/module_id.h"
#include "lib/run/caching_runner.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// The last two may be missing.
Words StoredFiles(const Plan& plan) {
  Words files = plan.cut_off.value().outputs;
  Append(files, {JoinPath(plan.scratch, kSharedIdFile), JoinPath(plan.scratch, kOutputIsInIdFile)});
  return files;
}

bool HasUnknownEffects(const Plan& plan, const Step& step, int64_t started) {
  return !UndeclaredOutput(plan, step, started).empty() ||
         llvm::any_of(step.action.outputs, [](const std::string& path) {
           return path.ends_with(".ptx") && ShowsPositions(ReadFile(path).value_or(""));
         });
}

}  // namespace

void CutOffRunner::Add(const Plan& plan, const Query& query) {
  if (!plan.cut_off) return;
  Key key = query.key.Without(
      [](const Property& property) { return StringRef(property.label).starts_with(kSourceLabel); });
  states_.emplace(&plan, State{{.key = std::move(key),
                                .identity = query.identity + " code",
                                .output_spellings = query.output_spellings,
                                .is_local = true}});
}

void CutOffRunner::LookUp(const Plan& plan, State& state) {
  const std::string digest = ReadFile(plan.cut_off.value().gate).value_or("");
  state.has_digest = !digest.empty();
  state.query.key.Add({"code", digest});
  if (state.has_digest) state.hit = cache_->FindCompile(state.query).result;
  if (!state.hit || verifies_) return;
  if (Restore(*state.hit, StoredFiles(plan)).ok()) {
    cache_->Count(kMillisecondsSavedCounter, std::llround(state.hit->cpu_seconds * 1000));
  } else {
    state.hit.reset();
  }
}

StepOutcome CutOffRunner::Run(const Plan& plan, const Step& step, const std::atomic<bool>& cancel) {
  if (const auto found = states_.find(&plan); found != states_.end() && step.hints.can_be_cut_off) {
    const std::scoped_lock lock(mutex_);
    State& state = found->second;
    if (!std::exchange(state.is_looked_up, true)) LookUp(plan, state);
    if (state.hit && !verifies_) {
      if (step.hints.cacheable) cache_->Count("steps reused");
      return {.process = {.cpu_seconds = std::exchange(state.hit->cpu_seconds, 0)}, .reused = true};
    }
  }
  return next_.Run(plan, step, cancel);
}

Status CutOffRunner::Finish(const Plan& plan, const ProcessResult& printed) {
  const auto found = states_.find(&plan);
  if (found == states_.end() || !found->second.has_digest) return OkStatus();
  const State& state = found->second;
  const Words files = StoredFiles(plan);
  if (state.hit) {
    if (!verifies_ || state.hit->files.at(0) == ReadFile(files[0]).value_or("")) return OkStatus();
    return Error(Concat("the object for '", plan.source, "' depends on its line numbers"),
                 {.hint = "this is a bug in gpucc; compile with --gpucc-warm=0"});
  }
  if (!printed.out.empty() || !printed.err.empty() ||
      llvm::any_of(plan.steps, [&](auto& s) { return HasUnknownEffects(plan, s, state.started); }))
    return OkStatus();
  const StatusOr<ReadSet> read = LoadReadSets(plan.cut_off.value().read_sets);
  StatusOr<Words> fingerprint = read.ok() ? TakeFingerprint(*read, state.started) : read.status();
  if (!fingerprint.ok()) return OkStatus();
  if (const auto spelling = ReadFile(files.back()); spelling.ok())
    TieToOutput(*fingerprint, *spelling);
  cache_->SaveCompile(state.query, *std::move(fingerprint), {files, printed, state.started});
  return OkStatus();
}

}  // namespace gpucc
