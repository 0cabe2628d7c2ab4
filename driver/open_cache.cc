#include "driver/open_cache.h"

#include <map>
#include <mutex>

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/temp_dir.h"
#include "lib/toolkit/host_compiler.h"

namespace gpucc {
namespace {

// nvcc is left out: its choices are in its profile, which is one of a compile's tools.
std::vector<HostCompiler> CompilersAmong(const std::vector<Property>& properties) {
  std::vector<HostCompiler> compilers(1);
  for (const auto& [label, value] : properties) {
    if (label == "host compiler") {
      compilers[0].words.push_back(value);
    } else if (label.ends_with(" compiler") && IsExecutable(value) &&
               !StringRef(FileName(value)).contains("nvcc")) {
      compilers.push_back({{value}});
    }
  }
  std::erase_if(compilers, [](const HostCompiler& compiler) { return compiler.words.empty(); });
  return compilers;
}

// Probes each compiler once, for any number of sources, steps and threads.
class Prober {
 public:
  explicit Prober(Words options) : options_(std::move(options)) {}

  StatusOr<ReadSet> Probe(const std::vector<Property>& properties) {
    const std::scoped_lock lock(mutex_);
    ReadSet chosen;
    for (const HostCompiler& compiler : CompilersAmong(properties)) {
      const auto [entry, is_new] = known_.try_emplace(compiler.words);
      if (is_new) {
        GPUCC_ASSIGN(const TempDir scratch, TempDir::Create());
        entry->second = ProbeHostCompiler(compiler, options_, scratch.path());
      }
      GPUCC_ASSIGN(const HostDetails details, entry->second);
      Append(chosen.tools, details.programs);
      Append(chosen.search_dirs, details.search_dirs);
    }
    return chosen;
  }

 private:
  Words options_;
  std::mutex mutex_;
  std::map<Words, StatusOr<HostDetails>> known_;
};

RemoteOptions RemoteOptionsFor(const Invocation& invocation, const RemoteCacheSettings& remote) {
  const auto prober = std::make_shared<Prober>(invocation.WordsOf({Argument::kGeneral}));
  return {remote.url,
          {remote.credentials, remote.token, remote.ca, remote.timeout_seconds},
          remote.read_only,
          std::bind_front(&Prober::Probe, prober)};
}

}  // namespace

std::unique_ptr<Cache> OpenCache(const Invocation& invocation, const Settings& settings,
                                 bool coloured) {
  if (!settings.cache || invocation.print_plan || invocation.mode >= Mode::kSyntaxOnly) {
    return nullptr;
  }
  auto cache = std::make_unique<Cache>(
      Cache::Options{settings.cache_dir, settings.cache_size, settings.base_dir, coloured,
                     RemoteOptionsFor(invocation, settings.remote)});
  if (!settings.cache_dir.empty() && cache->Prepare()) return cache;
  if (!settings.remote.url.empty()) {
    Say("warning", "not using the remote cache: it needs a cache-dir that can be written");
  }
  return nullptr;
}

}  // namespace gpucc
