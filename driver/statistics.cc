#include "driver/statistics.h"

#include "driver/fallbacks.h"
#include "lib/cluster/cluster_runner.h"
#include "lib/run/caching_runner.h"
#include "lib/support/json_text.h"
#include "lib/warm/host_compile.h"
#include "lib/warm/warm_runner.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

namespace gpucc {
namespace {

namespace json = llvm::json;

// The names of one kind of compile's counters. A reason is counted as "NAME: REASON".
struct Names {
  const char* title;
  const char* hits;
  const char* misses;
  const char* uncached;
};
constexpr Names kHostNames = {"host", "host hits", "host misses", "host uncacheable"};
constexpr Names kGpuNames = {"GPU", "full hits", "misses", "uncacheable"};
constexpr const char* kStepCounters[] = {"steps reused",     "steps run",
                                         "unpruned reruns",  kWarmStartsCounter,
                                         kColdStartsCounter, warm::kHeadersMadeCounter};
constexpr const char* kRemoteCounters[] = {"remote full hits", "remote steps reused",
                                           "remote uploads", "remote uploads dropped",
                                           "remote errors"};

const Names& NamesOf(CompileKind kind) {
  return kind == CompileKind::kHost ? kHostNames : kGpuNames;
}

// The most frequent first.
std::vector<std::pair<std::string, int64_t>> Reasons(const Counters& counters, StringRef prefix) {
  std::vector<std::pair<std::string, int64_t>> reasons;
  for (const auto& [name, count] : counters) {
    if (StringRef reason = name; reason.consume_front(prefix)) reasons.emplace_back(reason, count);
  }
  std::ranges::stable_sort(reasons, std::greater(), [](auto& reason) { return reason.second; });
  return reasons;
}

// Of the compiles that could have been hits. Nothing if there were none.
std::optional<double> HitRate(Counters& counters, const Names& names) {
  const int64_t total = counters[names.hits] + counters[names.misses];
  if (total == 0) return std::nullopt;
  return static_cast<double>(counters[names.hits]) / static_cast<double>(total);
}

double SecondsSaved(Counters& counters) {
  return static_cast<double>(counters[kMillisecondsSavedCounter]) / 1000;
}

std::string Megabytes(double bytes) { return Concat(llvm::format("%.1f MB", bytes / 1e6)); }

}  // namespace

void CountHit(Cache& cache, CompileKind kind, const Lookup& hit) {
  cache.Count(NamesOf(kind).hits);
  cache.Count(kMillisecondsSavedCounter, std::llround(hit.result.value().cpu_seconds * 1000));
  if (hit.is_remote) cache.Count("remote full hits");
}

void CountMiss(Cache& cache, CompileKind kind, const Miss& miss) {
  cache.Count(NamesOf(kind).misses);
  cache.Count(Concat(NamesOf(kind).misses, ": ", miss.cause));
}

void CountUncached(Cache& cache, CompileKind kind, StringRef reason) {
  cache.Count(NamesOf(kind).uncached);
  cache.Count(Concat(NamesOf(kind).uncached, ": ", reason.split('\n').first));
}

std::string FormatStatistics(Counters counters, const Settings& settings) {
  std::string text;
  const auto row = [&](StringRef label, const std::string& value) {
    text += Concat(llvm::left_justify(label, 24), value, "\n");
  };
  const auto count = [&](const char* name) {
    row(name, std::to_string(counters[name]));
    for (const auto& [reason, times] : Reasons(counters, Concat(name, ": ")))
      text += Concat("  ", times, " because ", reason, "\n");
  };
  row("folder", settings.cache_dir);
  row("size", Concat(Megabytes(static_cast<double>(counters[kSizeCounter])), " of ",
                     Megabytes(static_cast<double>(settings.cache_size))));
  row("CPU time saved", Concat(llvm::format("%.1f s", SecondsSaved(counters))));
  for (const Names& names : {kHostNames, kGpuNames}) {
    const std::optional<double> rate = HitRate(counters, names);
    text += '\n';
    row(Concat(names.title, " hit rate"), rate ? Concat(llvm::format("%.1f%%", *rate * 100)) : "-");
    for (const char* name : {names.hits, names.misses, names.uncached}) count(name);
  }
  llvm::for_each(kStepCounters, count);
  row(kFallbacksCounter, std::to_string(counters[kFallbacksCounter]));
  for (const auto& [cause, times] : Reasons(counters, kFallbackCausePrefix))
    text += Concat("  ", times, " for ", cause, "\n");
  if (!settings.remote.url.empty()) {
    text += '\n';
    row("remote cache", settings.remote.url + (settings.remote.read_only ? " (read-only)" : ""));
    llvm::for_each(kRemoteCounters, count);
  }
  if (!settings.executor.url.empty()) {
    text += '\n';
    row("cluster", settings.executor.url);
    for (const char* name : {kClusterStepsCounter, kClusterHitsCounter, kKeptStepsCounter})
      count(name);
  }
  return text;
}

std::string FormatStatisticsAsJson(Counters counters, const Settings& settings) {
  const auto reasons = [&](StringRef prefix) {
    json::Object object;
    for (const auto& [reason, times] : Reasons(counters, prefix))
      object[json::fixUTF8(reason)] = times;
    return object;
  };
  const auto kind = [&](const Names& names) {
    return json::Object{{"hits", counters[names.hits]},
                        {"misses", counters[names.misses]},
                        {"uncacheable", counters[names.uncached]},
                        {"hit_rate", HitRate(counters, names)},
                        {"miss_reasons", reasons(Concat(names.misses, ": "))},
                        {"uncacheable_reasons", reasons(Concat(names.uncached, ": "))}};
  };
  json::Object gpu = kind(kGpuNames);
  for (const char* name : kStepCounters) gpu[ReplaceAll(name, " ", "_")] = counters[name];
  gpu["cold_start_reasons"] = reasons(Concat(kColdStartsCounter, ": "));
  gpu["fallbacks"] = counters[kFallbacksCounter];
  gpu["fallback_reasons"] = reasons(kFallbackCausePrefix);
  json::Object remote;
  for (const StringRef name : kRemoteCounters)
    remote[ReplaceAll(name.split(' ').second, " ", "_")] = counters[name.str()];
  json::Object cluster{{"steps_run", counters[kClusterStepsCounter]},
                       {"steps_reused", counters[kClusterHitsCounter]},
                       {"steps_kept_here", counters[kKeptStepsCounter]},
                       {"kept_here_reasons", reasons(Concat(kKeptStepsCounter, ": "))}};
  const json::Value all = json::Object{{"folder", JsonText(settings.cache_dir)},
                                       {"bytes", counters[kSizeCounter]},
                                       {"max_bytes", settings.cache_size},
                                       {"cpu_seconds_saved", SecondsSaved(counters)},
                                       {"host", kind(kHostNames)},
                                       {"gpu", std::move(gpu)},
                                       {"remote", std::move(remote)},
                                       {"cluster", std::move(cluster)}};
  return llvm::formatv("{0:2}\n", all).str();
}

}  // namespace gpucc
