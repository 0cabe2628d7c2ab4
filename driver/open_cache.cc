#include "driver/open_cache.h"

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/temp_dir.h"
#include "lib/toolkit/host_compiler.h"

namespace gpucc {
namespace {

// nvcc is left out: its choices are in its profile, which is one of a compile's tools.
std::vector<HostCompiler> CompilersAmong(const std::vector<Fact>& facts) {
  std::vector<HostCompiler> compilers(1);
  for (const auto& [label, value] : facts) {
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

StatusOr<Origins> ProbeCompilers(const Words& options, const std::vector<Fact>& facts) {
  GPUCC_ASSIGN(const TempDir scratch, TempDir::Create());
  Origins chosen;
  for (const HostCompiler& compiler : CompilersAmong(facts)) {
    GPUCC_ASSIGN(const HostDetails details, ProbeHostCompiler(compiler, options, scratch.path()));
    Append(chosen.tools, details.programs);
    Append(chosen.search_dirs, details.search_dirs);
  }
  return chosen;
}

RemoteOptions RemoteOptionsFor(const Invocation& invocation, const RemoteCacheSettings& remote) {
  return {remote.url,
          {remote.credentials, remote.token, remote.ca, remote.timeout_seconds},
          remote.read_only,
          std::bind_front(ProbeCompilers, invocation.WordsOf({Argument::kGeneral}))};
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
