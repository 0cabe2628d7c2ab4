#include "driver/cache_command.h"

#include <unistd.h>

#include "driver/statistics.h"
#include "lib/cache/remote_store.h"
#include "lib/options/parser.h"
#include "lib/proxy/client.h"
#include "lib/support/files.h"
#include "lib/warm/history.h"
#include "lib/warm/paused.h"

namespace gpucc {

Status RunCacheCommand(ArrayRef<std::string> words) {
  Status usage =
      Error("'gpucc cache' takes one of stats, zero, clear, trim, flush and stop",
            {.hint = "settings may follow, as in 'gpucc cache trim --gpucc-cache-size=1G'"});
  if (words.empty() || !IsOneOf(words[0], {"stats", "zero", "clear", "trim", "flush", "stop"}))
    return usage;
  const std::string& verb = words[0];
  Words flags = words.drop_front().vec();
  const bool as_json = verb == "stats" && std::erase(flags, "--json") > 0;
  GPUCC_ASSIGN(const Invocation rest, ParseArguments(flags));
  if (!rest.arguments.empty()) return usage;
  GPUCC_ASSIGN(const Settings settings, LoadSettings(rest.setting_flags));
  const std::string& folder = settings.cache_dir;
  if (folder.empty())
    return Error("the cache has no folder", {.hint = "set HOME or GPUCC_CACHE_DIR"});

  Store store(folder, settings.cache_size);
  if (verb == "stats") {
    return WriteFileAtomically(
        "-", (as_json ? FormatStatisticsAsJson : FormatStatistics)(store.ReadCounters(), settings));
  }
  if (Exists(folder) && access(folder.c_str(), W_OK) != 0)
    return FileError("change", folder, LastError());
  if (verb == "zero") store.ZeroStatistics();
  if (verb == "stop" || verb == "clear") {
    warm::PausedProcesses(folder).StopAll();
    proxy::StopAll(folder);
  }
  if (verb == "clear") {
    warm::ForgetFamilies(folder);
    store.Clear();
  }
  if (verb == "trim") store.Trim();
  if (verb == "flush") WaitForUploads(folder);
  return OkStatus();
}

}  // namespace gpucc
