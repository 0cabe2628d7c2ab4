// When a file's stamp can stand for its contents.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "lib/support/files.h"

namespace gpucc {

// The time as the kernel stamps files.
int64_t FileClockNow();

// Whether the file may have been written at `time` or later. If not, any further write will change
// its stamp.
bool ChangedSince(const FileStamp& stamp, int64_t time);
// Its code is kUnavailable.
Status ChangedMeanwhile(const std::string& path);

// FileClockNow(), after waiting a few milliseconds if `path` was written within the clock's current
// tick. A source that a build has just generated then counts as older than its compile.
int64_t FileClockAfter(const std::string& path);

// Tells whether a path may lead to another file than it did at some time, though that file's own
// stamp is old: a link on the way was retargeted, or a folder was moved into place.
class PathWatch {
 public:
  explicit PathWatch(int64_t since) : since_(since) {}

  bool Changed(const std::string& path);

 private:
  int64_t since_;
  std::map<std::string, bool> known_;
};

// The file's stamp as text. A missing file gives a text that no existing file can have.
std::string StampText(const std::string& path);

}  // namespace gpucc
