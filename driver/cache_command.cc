#include "driver/cache_command.h"

#include <unistd.h>

#include "driver/fallbacks.h"
#include "lib/cache/store.h"
#include "lib/options/parser.h"
#include "lib/support/files.h"
#include "llvm/Support/Format.h"

namespace gpucc {
namespace {

std::string Megabytes(double bytes) { return Concat(llvm::format("%.1f MB", bytes / 1e6)); }

Status PrintStatistics(const Store& store, const Settings& settings) {
  Counters counters = store.ReadCounters();
  std::string text;
  const auto row = [&](StringRef label, const std::string& value) {
    text += Concat(llvm::left_justify(label, 22), value, "\n");
  };
  row("folder", settings.cache_dir);
  row("size", Concat(Megabytes(static_cast<double>(counters[kSizeCounter])), " of ",
                     Megabytes(static_cast<double>(settings.cache_size))));
  for (const char* name :
       {"full hits", "misses", "uncacheable", "steps reused", "steps run", "unpruned reruns"}) {
    row(name, std::to_string(counters[name]));
  }
  row(kFallbacksCounter, std::to_string(counters[kFallbacksCounter]));
  for (const auto& [name, count] : counters) {
    if (StringRef cause = name; cause.consume_front(kFallbackCausePrefix))
      text += Concat("  ", count, " for ", cause, "\n");
  }
  if (!settings.remote.url.empty()) {
    row("remote cache", settings.remote.url + (settings.remote.read_only ? " (read-only)" : ""));
    for (const char* name :
         {"remote full hits", "remote steps reused", "remote uploads", "remote errors"}) {
      row(name, std::to_string(counters[name]));
    }
  }
  return WriteFileAtomically("-", text);
}

}  // namespace

Status RunCacheCommand(ArrayRef<std::string> words) {
  Status usage =
      Error("'gpucc cache' takes one of stats, clear and trim",
            {.hint = "settings may follow, as in 'gpucc cache trim --gpucc-cache-size=1G'"});
  if (words.empty() || !IsOneOf(words[0], {"stats", "clear", "trim"})) return usage;
  GPUCC_ASSIGN(const Invocation rest, ParseArguments(words.drop_front()));
  if (!rest.arguments.empty()) return usage;
  GPUCC_ASSIGN(const Settings settings, LoadSettings(rest.setting_flags));
  const std::string& folder = settings.cache_dir;
  if (folder.empty())
    return Error("the cache has no folder", {.hint = "set HOME or GPUCC_CACHE_DIR"});

  Store store(folder, settings.cache_size);
  if (words[0] == "stats") return PrintStatistics(store, settings);
  if (Exists(folder) && access(folder.c_str(), W_OK) != 0)
    return FileError("change", folder, LastError());
  if (words[0] == "clear") {
    store.Clear();
  } else {
    store.Trim();
  }
  return OkStatus();
}

}  // namespace gpucc
