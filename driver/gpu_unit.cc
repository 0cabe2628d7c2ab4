#include "driver/gpu_unit.h"

#include <fcntl.h>

#include "driver/compiler_details.h"
#include "driver/fallbacks.h"
#include "driver/statistics.h"
#include "lib/action/builtin.h"
#include "lib/backends/clang/planner.h"
#include "lib/backends/nvcc/planner.h"
#include "lib/cache/fingerprint.h"
#include "lib/job/gpu_properties.h"
#include "lib/job/macro_use.h"
#include "lib/run/caching_runner.h"
#include "lib/run/local_runner.h"
#include "lib/run/scheduler.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// Does for DEPENDENCIES_OUTPUT what gcc does.
Status AppendDepfile(const DepfileOptions& depfile) {
  if (depfile.append_to.empty()) return OkStatus();
  GPUCC_ASSIGN(const std::string rule, ReadFile(depfile.path));
  const Descriptor file(
      open(depfile.append_to.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (file && WriteAll(file.get(), rule)) return OkStatus();
  return FileError("write", depfile.append_to, LastError());
}

// Whether no pass over the source, for the host or for a target, meets one of the macros.
bool AreUnused(GpuJob job, const Words& macros, CompilerFamily family) {
  Settings settings = *job.settings;
  settings.derive = Shortcut::kOff;
  job.settings = &settings;
  job.scratch = JoinPath(job.scratch, "macro-use");
  job.mode = Mode::kPreprocess;
  job.output = JoinPath(job.scratch, "text");
  job.depfile = {};
  job.traits.needs_real_output = false;
  if (macros.empty() || !CreateDirectories(job.scratch).ok()) return false;
  const StatusOr<Plan> plan = (job.clang ? PlanClangCompile : PlanNvccCompile)(job, false);
  if (!plan.ok() || plan->fallback) return false;
  Plan passes{.source = job.source};
  for (const Step& step : plan->steps) {
    if (Builtin::For(step.action.command.argv) != nullptr) continue;
    passes.steps.push_back({step.name, step.target, {step.action.command}, step.hints});
    if (!PoisonMacros(passes.steps.back().action.command, macros, family, job.scratch))
      return false;
  }
  LocalRunner runner;
  return !passes.steps.empty() &&
         RunPlans({&passes}, {*OpenSlotPool(settings.jobs), runner}).status.ok();
}

}  // namespace

GpuUnit::GpuUnit(GpuJob job, Cache* cache, StepLog& step_log)
    : job_(std::move(job)), cache_(cache), step_log_(step_log) {
  if (cache_ == nullptr) return;
  if (const Status refusal = job_.CheckCacheable(); !refusal.ok()) {
    step_log_.ExplainUncached(job_.source, Message(refusal));
    CountUncached(*cache_, CompileKind::kGpu, Message(refusal));
    cache_ = nullptr;
  }
}

StatusOr<Query> GpuUnit::MakeQuery() {
  std::vector<Property> properties = PropertiesOf(job_);
  Words tools;
  const HostCompiler compiler = job_.clang ? HostCompiler{{job_.clang->path}} : job_.host;
  const Words options = SortOptions(*job_.invocation).for_probe;
  GPUCC_ASSIGN(const HostDetails details,
               CompilerDetails(*cache_, {compiler, options, "c++", job_.host_wrapper}));
  family_ = details.family;
  AddToKey(details, job_.traits, properties, tools);
  GPUCC_ASSIGN(Key key, cache_->CompileKey(properties, tools));
  const std::string& output = job_.output;
  return Query{std::move(key),
               job_.Identity(),
               output.starts_with("/") ? FileName(output) : output,
               {job_.id_parts.output, job_.id_parts.local_output}};
}

bool GpuUnit::RestoreFromCache() {
  if (cache_ == nullptr) return false;
  if (StatusOr<Query> query = MakeQuery(); query.ok()) {
    query_ = *std::move(query);
    lookup_ = cache_->FindCompile(*query_);
  } else {
    lookup_.miss = {"it has no key", Message(query.status()).str()};
  }
  const bool is_found = lookup_.result.has_value();
  if (Deliver({std::exchange(lookup_.result, std::nullopt), lookup_.is_remote})) return true;
  if (query_ && lookup_.near && AreUnused(job_, lookup_.near->macros, family_) &&
      Deliver(cache_->AdoptWithUnusedMacros(*query_, *lookup_.near)))
    return true;
  if (is_found) lookup_.miss = {"an output cannot be written", "an output cannot be written"};
  step_log_.ExplainMiss(job_.source, lookup_.miss);
  return false;
}

bool GpuUnit::RestoreLateHit() {
  const Lookup* hit = lookup_.late ? lookup_.late->Hit() : nullptr;
  return hit != nullptr && Deliver(*hit);
}

bool GpuUnit::Deliver(Lookup lookup) {
  if (!lookup.result || lookup.result->files.empty()) return false;
  // The outputs are followed by kSharedIdFile.
  CachedResult& result = *lookup.result;
  const std::optional<std::string> shared_id = std::move(result.files.back());
  if (std::optional<std::string>& object = result.files[0]; object && shared_id)
    object = WithOwnSymbols(*std::move(object), *shared_id, job_.id_parts);
  result.files.pop_back();
  if (!Restore(result, job_.Outputs()).ok() || !AppendDepfile(job_.depfile).ok()) return false;
  CountHit(*cache_, CompileKind::kGpu, lookup);
  step_log_.Explain(job_.source, "full hit");
  step_log_.Add({"full hit", "", job_.source, start_, std::chrono::system_clock::now(),
                 result.cpu_seconds, true});
  PrintOutput({.err = result.messages});
  return true;
}

StatusOr<const Plan*> GpuUnit::MakePlan() {
  // Printing a plan opens no cache, but the JSON shows the steps as they are with one.
  const bool for_cache =
      cache_ != nullptr || (job_.invocation->plan_as_json && job_.settings->cache &&
                            job_.mode < Mode::kSyntaxOnly && job_.CheckCacheable().ok());
  GPUCC_ASSIGN(plan_, (job_.clang ? PlanClangCompile : PlanNvccCompile)(job_, for_cache));
  for (const std::string& remark : plan_.remarks) step_log_.Explain(job_.source, remark);
  if (plan_.fallback) {
    GPUCC_TRY(
        NoteFallback(*plan_.fallback, job_.source, *job_.settings, job_.invocation->print_plan));
  }
  started_ = FileClockAfter(job_.source);
  if (cache_ != nullptr && !plan_.read_sets.empty())
    plan_.steps.push_back(FingerprintStep(plan_.read_sets, FingerprintPath(), started_));
  return &plan_;
}

Status GpuUnit::KeepIntermediates() const {
  const std::string& folder = job_.invocation->cuda.keep_dir;
  for (const std::string& name : ListDirectory(job_.scratch)) {
    if (IsOneOf(Extension(name),
                {".ii", ".ptx", ".cubin", ".ltoir", ".gpu", ".c", ".cpp", ".bc", ".out"}) ||
        name == "fatbin") {
      GPUCC_TRY(CopyFile(JoinPath(job_.scratch, name),
                         JoinPath(folder, Concat(Stem(job_.source), ".", name))));
    }
  }
  return OkStatus();
}

Status GpuUnit::Finish(bool succeeded, const ProcessResult& printed) {
  if (cache_ != nullptr) CountMiss(*cache_, CompileKind::kGpu, lookup_.miss);
  if (job_.invocation->cuda.keep) GPUCC_TRY(KeepIntermediates());
  if (!succeeded) {
    for (const std::string& path : plan_.written_in_place) RemoveRegularFile(path);
    return OkStatus();
  }
  StatusOr<Words> fingerprint = plan_.read_sets.empty() ? Error("it depends on more than files")
                                                        : LoadFingerprint(FingerprintPath());
  for (const Step& step : plan_.steps) {
    if (const std::string path = UndeclaredOutput(plan_, step, started_); !path.empty())
      fingerprint = Error(Concat(step.Title(), " wrote ", path));
    // nvcc may have turned on debug information by an option that gpucc does not know.
    for (const Property& property : step.action.properties) {
      if (query_ && property.label == kMappedFolderLabel &&
          query_->key.Values(property.label).empty())
        fingerprint = Error(Concat(step.Title(), " names the working folder"));
    }
  }
  // The cache gets this compile's own copies, which no other build can have touched.
  Words results = job_.Outputs();
  const StatusOr<std::string> shared_id =
      ReadFile(results.emplace_back(JoinPath(job_.scratch, kSharedIdFile)));
  for (const Delivery& delivery : plan_.deliveries) {
    if (job_.invocation->cuda.Has("--fdevice-syntax-only") && !Exists(delivery.from)) continue;
    if (shared_id.ok() && delivery.to == job_.output) {
      GPUCC_ASSIGN(const std::string object, ReadFile(delivery.from));
      GPUCC_TRY(
          WriteFileAtomically(delivery.to, WithOwnSymbols(object, *shared_id, job_.id_parts)));
    } else {
      GPUCC_TRY(CopyFile(delivery.from, delivery.to));
    }
    std::ranges::replace(results, delivery.to, delivery.from);
  }
  GPUCC_TRY(AppendDepfile(job_.depfile));
  if (!query_) return OkStatus();
  if (!fingerprint.ok()) {
    step_log_.Explain(job_.source,
                      Concat("a full hit will not be possible: ", Message(fingerprint.status())));
    step_log_.RecordMiss(job_.source,
                         {"no full hit is possible", Message(fingerprint.status()).str()});
  } else if (printed.out.empty() && llvm::all_of(plan_.written_in_place, IsRegularFile)) {
    if (const auto spelling = ReadFile(JoinPath(job_.scratch, kOutputIsInIdFile)); spelling.ok())
      TieToOutput(*fingerprint, *spelling);
    cache_->SaveCompile(*query_, *std::move(fingerprint), {results, printed, started_});
  }
  return OkStatus();
}

}  // namespace gpucc
