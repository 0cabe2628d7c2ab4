#include "lib/options/settings.h"

#include <algorithm>

#include "lib/options/remote_settings.h"
#include "lib/options/settings_files.h"
#include "lib/support/environment.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/shell_words.h"
#include "lib/support/spelling.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace gpucc {
namespace {

Status AssignText(std::string& text, StringRef value) {
  text = value.str();
  return OkStatus();
}

Status AssignTrimmed(std::string& text, StringRef value) { return AssignText(text, value.trim()); }

Status AssignSwitch(bool& on, StringRef value) {
  on = IsOneOf(value.lower(), {"1", "on", "true", "yes"});
  if (on || IsOneOf(value.lower(), {"0", "off", "false", "no"})) return OkStatus();
  return Error("use 0 or 1");
}

Status AssignShortcut(Shortcut& shortcut, StringRef value) {
  if (value.equals_insensitive("verify")) {
    shortcut = Shortcut::kVerify;
  } else if (bool on = false; AssignSwitch(on, value).ok()) {
    shortcut = on ? Shortcut::kOn : Shortcut::kOff;
  } else {
    return Error("use 0, 1 or verify");
  }
  return OkStatus();
}

Status AssignCommand(Words& words, StringRef value) {
  // A path with a space in it needs no quotes.
  words = IsExecutable(value.str()) ? Words{value.str()} : SplitResponseText(value);
  return OkStatus();
}

Status AssignNumber(unsigned& number, StringRef value) {
  return llvm::to_integer(value, number, 10) ? OkStatus() : Error("use a whole number");
}

Status AssignSize(uint64_t& bytes, StringRef value) {
  const StringRef digits = value.take_while([](char c) { return llvm::isDigit(c) || c == '.'; });
  const std::string suffix = value.drop_front(digits.size()).trim().upper();
  StringRef unit = suffix;
  unit.consume_back("B");
  const double base = unit.size() == 2 && unit.consume_back("I") ? 1024 : 1000;
  const size_t power = unit.empty() ? 0 : StringRef("_KMGT").find(unit);
  double size = 0;
  if (unit.size() > 1 || power == StringRef::npos || !llvm::to_float(digits, size) || size <= 0) {
    return Error("use a size such as 500M, 5G or 2GiB");
  }
  for (size_t i = 0; i < power; ++i) size *= base;
  bytes = static_cast<uint64_t>(std::clamp(size, 1.0, 1e18));
  return OkStatus();
}

// These three read a field of the settings, or of a group of them, with the function `kAssign`.
template <auto kField, auto kAssign>
Status Of(Settings& settings, StringRef value) {
  return kAssign(settings.*kField, value);
}

template <auto kField, auto kAssign>
Status OfRemoteCache(Settings& settings, StringRef value) {
  return kAssign(settings.remote.*kField, value);
}

template <auto kField, auto kAssign>
Status OfExecutor(Settings& settings, StringRef value) {
  return kAssign(settings.executor.*kField, value);
}

constexpr SettingSpec kSettings[] = {
    {"host-compiler", "COMMAND", "the host compiler (default: gcc or g++ on PATH)", true, true,
     Of<&Settings::host_compiler, AssignCommand>},
    {"cuda-compiler", "nvcc|clang|PATH", "the CUDA compiler (default: nvcc)", true, true,
     Of<&Settings::cuda_compiler, AssignText>},
    {"cuda-path", "DIR", "the CUDA toolkit (default: that of nvcc on PATH)", true, true,
     Of<&Settings::cuda_path, AssignText>},
    {"hip-compiler", "PATH", "the clang or hipcc that compiles HIP (default: ROCm's)", true, true,
     Of<&Settings::hip_compiler, AssignText>},
    {"rocm-path", "DIR", "the ROCm installation (default: that of hipcc on PATH)", true, true,
     Of<&Settings::rocm_path, AssignText>},
    {"sycl-compiler", "PATH", "the DPC++ compiler (default: icpx on PATH)", true, true,
     Of<&Settings::sycl_compiler, AssignText>},
    {"trisycl-path", "DIR", "triSYCL's include directory, to compile SYCL with the host compiler",
     true, true, Of<&Settings::trisycl_path, AssignText>},
    {"archs", "LIST", "GPU targets when the line names none", false, false,
     Of<&Settings::archs, AssignText>},
    {"jobs", "N", "steps at once (default: the jobserver, else the usable cores)", false, false,
     Of<&Settings::jobs, AssignNumber>},
    {"cache", "0|1", "reuse earlier compiles (default: 1)", false, false,
     Of<&Settings::cache, AssignSwitch>},
    {"cache-host", "0|1", "cache C and C++ compiles too (default: 1)", false, false,
     Of<&Settings::cache_host, AssignSwitch>},
    {"cache-dir", "DIR", "where the cache lives (default: ~/.cache/gpucc)", true, true,
     Of<&Settings::cache_dir, AssignText>},
    {"cache-size", "SIZE", "the cache's bound (default: 5G)", false, false,
     Of<&Settings::cache_size, AssignSize>},
    {"base-dir", "DIR", "paths below it count as relative, so other checkouts hit", true, false,
     Of<&Settings::base_dir, AssignText>},
    {"remote-cache", "URL", "share results through an http[s]://, s3:// or file:// cache", false,
     true, Of<&Settings::remote, AssignRemoteUrl>},
    {"remote-cache-token", "TOKEN", "a bearer token for it", false, true,
     OfRemoteCache<&RemoteCacheSettings::token, AssignToken>},
    {"remote-cache-ca", "FILE", "the certificates that vouch for it (default: the system's)", true,
     true, OfRemoteCache<&RemoteCacheSettings::ca, AssignText>},
    {"remote-cache-cert", "FILE", "a client certificate to show it", true, true,
     OfRemoteCache<&RemoteCacheSettings::certificate, AssignText>},
    {"remote-cache-key", "FILE", "that certificate's private key (default: in the same file)", true,
     true, OfRemoteCache<&RemoteCacheSettings::key, AssignText>},
    {"remote-cache-read-only", "0|1", "fetch from it, and upload nothing (default: 0)", false, true,
     OfRemoteCache<&RemoteCacheSettings::read_only, AssignSwitch>},
    {"remote-cache-timeout", "SECONDS", "how long it may stay silent (default: 5)", false, true,
     OfRemoteCache<&RemoteCacheSettings::timeout_seconds, AssignSeconds>},
    {"remote-cache-wait", "SECONDS", "how long to wait for it before compiling (default: 0.25)",
     false, true, OfRemoteCache<&RemoteCacheSettings::wait_seconds, AssignSeconds>},
    {"remote-executor", "URL", "run CUDA compiles on the cluster at this grpc[s]:// address", false,
     true, Of<&Settings::executor, AssignExecutorUrl>},
    {"remote-instance", "NAME", "the cluster's instance name", false, true,
     OfExecutor<&ExecutorSettings::instance, AssignTrimmed>},
    {"remote-platform", "NAME=VALUE,...", "the platform properties that choose its workers", false,
     true, OfExecutor<&ExecutorSettings::platform, AssignNamedValues>},
    {"remote-executor-token", "TOKEN", "a bearer token for it", false, true,
     OfExecutor<&ExecutorSettings::token, AssignToken>},
    {"remote-executor-header", "NAME=VALUE,...", "other headers to send it, such as an API key",
     false, true, OfExecutor<&ExecutorSettings::headers, AssignHeaders>},
    {"remote-executor-ca", "FILE", "the certificates that vouch for it (default: the system's)",
     true, true, OfExecutor<&ExecutorSettings::ca, AssignText>},
    {"remote-executor-cert", "FILE", "a client certificate to show it", true, true,
     OfExecutor<&ExecutorSettings::certificate, AssignText>},
    {"remote-executor-key", "FILE", "that certificate's private key (default: in the same file)",
     true, true, OfExecutor<&ExecutorSettings::key, AssignText>},
    {"remote-executor-timeout", "SECONDS", "how long it may stay silent (default: 10)", false, true,
     OfExecutor<&ExecutorSettings::timeout_seconds, AssignSeconds>},
    {"remote-executor-wait", "SECONDS",
     "how long a step waits for a worker before a free core takes it (default: 5)", false, true,
     OfExecutor<&ExecutorSettings::wait_seconds, AssignSeconds>},
    {"prune", "0|1|verify", "skip unused header code in nvcc compiles (default: 0)", false, false,
     Of<&Settings::prune, AssignShortcut>},
    {"derive", "0|1|verify", "spare gcc most of nvcc's preprocessing passes (default: 1)", false,
     false, Of<&Settings::derive, AssignShortcut>},
    {"warm", "0|1|verify", "reuse the compilers' work on unchanged headers and code (default: 1)",
     false, false, Of<&Settings::warm, AssignShortcut>},
    {"warm-memory", "SIZE", "for paused front ends (default: a quarter of the memory)", false,
     false, Of<&Settings::warm_memory, AssignSize>},
    {"warm-idle", "SECONDS", "how long an unused one stays, or the cluster's proxy (default: 600)",
     false, false, Of<&Settings::warm_idle, AssignNumber>},
    {"strict", "0|1", "fail rather than hand a CUDA compile to nvcc whole (default: 0)", false,
     false, Of<&Settings::strict, AssignSwitch>},
    {"trace", "FILE|DIR", "write a Chrome trace of the steps", true, true,
     Of<&Settings::trace, AssignText>},
    {"explain", "0|1", "say what ran, what was reused, and why", false, false,
     Of<&Settings::explain, AssignSwitch>},
};

// Whether a setting's value must be kept out of error messages. The test is loose, so that a token
// also stays hidden under a misspelt name or under another of the remote cache's settings.
bool MayBeSecret(StringRef name) { return name.starts_with_insensitive("remote"); }

Status Assign(Settings& settings, const SettingValue& given) {
  const bool secret = MayBeSecret(given.name);
  // The origin of a value from the command line quotes the whole flag, secret included.
  const std::string origin = secret && given.origin.starts_with('\'')
                                 ? Concat("'--gpucc-", given.name, "=...'")
                                 : given.origin;
  const SettingSpec* spec = FindSetting(given.name);
  if (spec == nullptr) {
    const auto names = llvm::map_to_vector(kSettings, [](auto& s) { return StringRef(s.name); });
    const std::string meant = ClosestSpelling(given.name, names);
    return Error(Concat("unknown setting '", given.name, "' in ", origin),
                 meant.empty()
                     ? Advice{.note = Concat("the settings are ", llvm::join(names, ", "))}
                     : Advice{.hint = Concat("did you mean '", meant, "'?")});
  }
  if (const Status status = spec->assign(settings, given.value); !status.ok()) {
    const std::string value = secret ? "" : Concat("'", given.value, "' ");
    return Error(Concat("invalid value ", value, "for ", given.name, " in ", origin),
                 {.hint = Message(status).str()});
  }
  settings.origins[given.name] = origin;
  return OkStatus();
}

}  // namespace

const char* NameOf(Shortcut shortcut) {
  if (shortcut == Shortcut::kVerify) return "verify";
  return shortcut == Shortcut::kOn ? "1" : "0";
}

ArrayRef<SettingSpec> SettingTable() { return kSettings; }

const SettingSpec* FindSetting(StringRef name) {
  const auto* spec = llvm::find_if(kSettings, [&](auto& s) { return name == s.name; });
  return spec == std::end(kSettings) ? nullptr : spec;
}

StatusOr<Settings> LoadSettings(const std::vector<SettingValue>& flags) {
  // Later values override earlier ones. Variables such as CUDA_HOME are often set machine-wide and
  // not meant for gpucc in particular, so they come first and a settings file wins over them.
  std::vector<SettingValue> values;
  const auto add_variable = [&](const char* name, const std::string& variable) {
    if (std::string value = GetEnv(variable); !value.empty()) {
      values.push_back({name, std::move(value), variable});
    }
  };
  add_variable("host-compiler", "NVCC_WRAPPER_DEFAULT_COMPILER");
  add_variable("cuda-path", "CUDA_ROOT");
  add_variable("cuda-path", "CUDA_HOME");
  add_variable("cuda-path", "CUDA_PATH");
  add_variable("rocm-path", "ROCM_PATH");
  add_variable("trisycl-path", "TRISYCL_INCLUDE_DIR");
  GPUCC_ASSIGN(const std::vector<SettingValue> from_files, ReadSettingsFiles());
  llvm::append_range(values, from_files);
  for (const SettingSpec& spec : kSettings) {
    add_variable(spec.name, "GPUCC_" + ReplaceAll(StringRef(spec.name).upper(), "-", "_"));
  }
  llvm::append_range(values, flags);

  Settings settings;
  for (const SettingValue& value : values) GPUCC_TRY(Assign(settings, value));
  if (const std::string caches = UserDirectory("XDG_CACHE_HOME", ".cache");
      settings.cache_dir.empty() && !caches.empty()) {
    settings.cache_dir = JoinPath(caches, "gpucc");
  }
  settings.executor.idle_seconds = settings.warm_idle;
  if (!settings.executor.url.empty() && !settings.origins.contains("remote-cache")) {
    settings.remote.url = settings.executor.url;
    settings.remote.cluster = settings.executor;
    settings.remote.cache_dir = settings.cache_dir;
  }
  if (std::string& base = settings.base_dir; !base.empty()) {
    base = StringRef(base).contains("..") ? RealPath(base) : AbsolutePath(base);
    if (base == "/") {
      return Error(Concat("base-dir in ", settings.origins["base-dir"], " is the root folder"),
                   {.hint = "name the top folder of the source tree"});
    }
  }
  return settings;
}

}  // namespace gpucc
