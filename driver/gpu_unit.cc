#include "driver/gpu_unit.h"

#include <fcntl.h>

#include "driver/fallbacks.h"
#include "lib/backends/clang/planner.h"
#include "lib/backends/nvcc/planner.h"
#include "lib/cache/fingerprint.h"
#include "lib/run/caching_runner.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

Status CopyFile(const std::string& from, const std::string& to) {
  GPUCC_ASSIGN(const auto file, MapFile(from));
  return WriteFileAtomically(to, file->getBuffer());
}

// Does for DEPENDENCIES_OUTPUT what gcc does.
Status AppendDepfile(const DepfileOptions& depfile) {
  if (depfile.append_to.empty()) return OkStatus();
  GPUCC_ASSIGN(const std::string rule, ReadFile(depfile.path));
  const Descriptor file(
      open(depfile.append_to.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (file && WriteAll(file.get(), rule)) return OkStatus();
  return FileError("write", depfile.append_to, LastError());
}

}  // namespace

GpuUnit::GpuUnit(GpuJob job, Cache* cache, StepLog& step_log)
    : job_(std::move(job)), cache_(cache), step_log_(step_log) {
  if (cache_ == nullptr) return;
  if (const std::string why = job_.WhyUncacheable(); !why.empty()) {
    step_log_.Explain(job_.source, "not cached: " + why);
    cache_->Count("uncacheable");
    cache_ = nullptr;
  }
}

bool GpuUnit::RestoreFromCache() {
  if (cache_ == nullptr) return false;
  const auto start = std::chrono::system_clock::now();
  key_ = cache_->CompileKey(job_.Properties());
  const Lookup lookup = cache_->FindCompile(*key_, job_.Identity());
  const bool hit = lookup.result && Restore(*lookup.result, job_.Outputs()).ok() &&
                   AppendDepfile(job_.depfile).ok();
  cache_->Count(hit ? "full hits" : "misses");
  step_log_.Explain(job_.source, hit ? "full hit" : "no full hit: " + lookup.why_not);
  if (hit) {
    step_log_.Add({"full hit", "", job_.source, start, std::chrono::system_clock::now(),
                   lookup.result->cpu_seconds, true});
    PrintOutput({.err = lookup.result->messages});
  }
  return hit;
}

StatusOr<const Plan*> GpuUnit::MakePlan() {
  // Printing a plan opens no cache, but the JSON shows the steps as they are with one.
  const bool for_cache =
      cache_ != nullptr || (job_.invocation->plan_as_json && job_.settings->cache &&
                            job_.mode < Mode::kSyntaxOnly && job_.WhyUncacheable().empty());
  GPUCC_ASSIGN(plan_, (job_.clang ? PlanClangCompile : PlanNvccCompile)(job_, for_cache));
  for (const std::string& remark : plan_.remarks) step_log_.Explain(job_.source, remark);
  if (plan_.fallback) {
    GPUCC_TRY(
        NoteFallback(*plan_.fallback, job_.source, *job_.settings, job_.invocation->print_plan));
  }
  started_ = FileClockNow();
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
  }
  // The cache gets this compile's own copies, which no other build can have touched.
  Words results = job_.Outputs();
  for (const Delivery& delivery : plan_.deliveries) {
    if (job_.invocation->cuda.Has("--fdevice-syntax-only") && !Exists(delivery.from)) continue;
    GPUCC_TRY(CopyFile(delivery.from, delivery.to));
    std::ranges::replace(results, delivery.to, delivery.from);
  }
  GPUCC_TRY(AppendDepfile(job_.depfile));
  if (cache_ == nullptr) return OkStatus();
  if (!fingerprint.ok()) {
    step_log_.Explain(job_.source,
                      Concat("a full hit will not be possible: ", Message(fingerprint.status())));
  } else if (printed.out.empty() && llvm::all_of(plan_.written_in_place, IsRegularFile)) {
    cache_->SaveCompile(*key_, plan_.identity, *fingerprint, results, printed);
  }
  return OkStatus();
}

}  // namespace gpucc
