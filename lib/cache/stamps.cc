#include "lib/cache/stamps.h"

#include <ctime>

namespace gpucc {
namespace {

constexpr int64_t kSecond = 1'000'000'000;

}  // namespace

int64_t FileClockNow() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return now.tv_sec * kSecond + now.tv_nsec;
}

// A file system that keeps whole seconds may round down by two.
bool ChangedSince(const FileStamp& stamp, int64_t time) {
  return stamp.changed_ns + (stamp.changed_ns % kSecond == 0 ? 2 * kSecond : 0) >= time;
}

Status ChangedMeanwhile(const std::string& path) {
  return Error(Concat(path, " changed during the compile"));
}

std::string StampText(const std::string& path) {
  return StampOf(path).value_or(FileStamp{}).ToString();
}

}  // namespace gpucc
