#include "lib/support/resources.h"

#include <sched.h>
#include <sys/utsname.h>

#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

Words FieldsOf(const std::string& path) { return Split(ReadFile(path).value_or(""), " \t\n"); }

std::optional<uint64_t> NumberAt(const Words& fields, size_t index) {
  uint64_t number = 0;
  if (index >= fields.size() || !llvm::to_integer(fields[index], number, 10)) return std::nullopt;
  return number;
}

std::optional<uint64_t> NumberIn(const std::string& path) { return NumberAt(FieldsOf(path), 0); }

std::optional<uint64_t> NumberAfter(const std::string& path, StringRef label) {
  const Words fields = FieldsOf(path);
  return NumberAt(fields, llvm::find(fields, label) - fields.begin() + 1);
}

// The folders of this process's cgroup and its ancestors, under version 2 and under version 1's
// `controller`. A limit on any of them applies.
Words CgroupFolders(const std::string& root, StringRef controller) {
  Words folders;
  for (const std::string& line : Split(ReadFile(root + "/proc/self/cgroup").value_or(""), "\n")) {
    const auto [controllers, group] = StringRef(line).split(':').second.split(':');
    if (!controllers.empty() && !llvm::is_contained(llvm::split(controllers, ','), controller)) {
      continue;
    }
    const std::string mount = Concat(root, "/sys/fs/cgroup/", controllers);
    for (std::string path = group.str(); !path.empty(); path = ParentPath(path)) {
      folders.push_back(Concat(mount, path, "/"));
    }
  }
  return folders;
}

std::optional<uint64_t> CpuQuota(const std::string& folder) {
  const Words both = FieldsOf(folder + "cpu.max");
  const auto quota = both.empty() ? NumberIn(folder + "cpu.cfs_quota_us") : NumberAt(both, 0);
  const auto period = both.empty() ? NumberIn(folder + "cpu.cfs_period_us") : NumberAt(both, 1);
  if (!quota || period.value_or(0) == 0) return std::nullopt;
  return std::max<uint64_t>(1, (*quota + *period - 1) / *period);
}

std::optional<uint64_t> GroupLimit(const std::string& folder) {
  auto limit = NumberIn(folder + "memory.max");
  if (!limit) limit = NumberIn(folder + "memory.limit_in_bytes");
  // Above memory.high nothing is killed, but everything is slowed to a crawl.
  if (const auto high = NumberIn(folder + "memory.high"))
    limit = std::min(limit.value_or(*high), *high);
  return limit;
}

std::optional<uint64_t> MemoryLeft(const std::string& folder) {
  const bool version2 = Exists(folder + "memory.max");
  const auto limit = GroupLimit(folder);
  const auto used = NumberIn(folder + (version2 ? "memory.current" : "memory.usage_in_bytes"));
  if (!limit || !used) return std::nullopt;
  uint64_t room = *limit;
  for (const char* page_cache : {"inactive_file", "active_file"}) {
    room += NumberAfter(folder + "memory.stat", Concat(version2 ? "" : "total_", page_cache))
                .value_or(0);
  }
  return room - std::min(room, *used);
}

}  // namespace

std::string MachineName() {
  utsname names{};
  uname(&names);
  return names.machine;
}

std::vector<int> UsableCpus(const std::string& root) {
  std::vector<int> cpus;
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) == 0) {
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
      if (CPU_ISSET(cpu, &mask)) cpus.push_back(cpu);
    }
  }
  if (cpus.empty()) return {0};
  for (const std::string& folder : CgroupFolders(root, "cpu")) {
    if (const auto quota = CpuQuota(folder); quota && *quota < cpus.size()) cpus.resize(*quota);
  }
  return cpus;
}

std::optional<uint64_t> AvailableMemory(const std::string& root) {
  std::optional<uint64_t> available = NumberAfter(root + "/proc/meminfo", "MemAvailable:");
  if (available) *available *= 1024;
  for (const std::string& folder : CgroupFolders(root, "memory")) {
    if (const auto left = MemoryLeft(folder))
      available = std::min(available.value_or(*left), *left);
  }
  return available;
}

uint64_t MemoryLimit(const std::string& root) {
  uint64_t limit = NumberAfter(root + "/proc/meminfo", "MemTotal:").value_or(0) * 1024;
  for (const std::string& folder : CgroupFolders(root, "memory"))
    limit = std::min(limit, GroupLimit(folder).value_or(limit));
  return limit;
}

double CpuSeconds(const rusage& usage) {
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

uint64_t ResidentMemory(int pid) {
  return NumberAfter(Concat("/proc/", pid, "/status"), "VmRSS:").value_or(0) * 1024;
}

uint64_t ProportionalMemory(int pid) {
  const auto share = NumberAfter(Concat("/proc/", pid, "/smaps_rollup"), "Pss:");
  return share ? *share * 1024 : ResidentMemory(pid);
}

}  // namespace gpucc
