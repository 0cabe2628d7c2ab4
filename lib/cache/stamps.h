// When a file's stamp can stand for its contents.
#pragma once

#include <cstdint>
#include <string>

#include "lib/support/files.h"

namespace gpucc {

// The time as the kernel stamps files.
int64_t FileClockNow();

// Whether the file may have been written at `time` or later. If not, any further write will change
// its stamp.
bool ChangedSince(const FileStamp& stamp, int64_t time);
Status ChangedMeanwhile(const std::string& path);

// A missing file has a stamp too, which no file has.
std::string StampText(const std::string& path);

}  // namespace gpucc
