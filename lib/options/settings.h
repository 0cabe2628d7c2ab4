// Settings: values that can come from a flag, the environment or a file.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "lib/options/remote_settings.h"
#include "lib/support/status.h"

namespace gpucc {

// The state of an optimisation such as `prune` or `derive`. kVerify does the work both with and
// without it, and compares the results.
enum class Shortcut { kOff, kOn, kVerify };
const char* NameOf(Shortcut shortcut);

struct Settings {
  Words host_compiler;  // Empty: gcc or g++ on PATH.
  std::string cuda_compiler = "nvcc";
  std::string cuda_path;
  std::string hip_compiler;
  std::string rocm_path;
  std::string sycl_compiler;
  std::string trisycl_path;
  std::string archs;
  unsigned jobs = 0;  // Zero: as many as the jobserver or the machine allows.
  bool cache = true;
  bool cache_host = true;
  std::string cache_dir;  // Empty if there is neither a setting nor a home folder.
  uint64_t cache_size = 5'000'000'000;
  std::string base_dir;
  RemoteCacheSettings remote;
  ExecutorSettings executor;
  Shortcut prune = Shortcut::kOff;
  Shortcut derive = Shortcut::kOn;
  Shortcut warm = Shortcut::kOn;
  uint64_t warm_memory = 0;  // Zero: a quarter of what the machine or the cgroup allows.
  unsigned warm_idle = 600;  // Seconds.
  bool strict = false;
  std::string trace;
  bool explain = false;

  // Where each value that is not a default came from, by the setting's name.
  std::map<std::string, std::string> origins;
};

struct SettingSpec {
  const char* name;
  const char* values;
  const char* help;
  bool is_path;      // In a file, a relative path counts from that file's folder.
  bool needs_trust;  // Decides which programs run or which files are written.
  Status (*assign)(Settings&, StringRef value);
};
ArrayRef<SettingSpec> SettingTable();
// Null if there is no such setting.
const SettingSpec* FindSetting(StringRef name);

// A setting as one flag, variable or line of a file gives it. `origin` names that place in errors.
struct SettingValue {
  std::string name;
  std::string value;
  std::string origin;
};

// The flags win over the environment, and that over the files.
StatusOr<Settings> LoadSettings(const std::vector<SettingValue>& flags);

}  // namespace gpucc
