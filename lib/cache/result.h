// The result of a step or a compile, and its form as a record.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/support/status.h"

namespace gpucc {

// What a step or a whole compile left behind.
struct CachedResult {
  std::string messages;
  std::vector<std::optional<std::string>> files;  // In the order of the outputs.
  double cpu_seconds = 0;                         // What it took to make.
};

struct Lookup {
  std::optional<CachedResult> result;
  std::string why_not;
};

// `style` is a MessageStyle(). A result that has messages in another is a miss.
std::optional<Words> PackResult(const Words& outputs, const std::string& messages, StringRef style,
                                double cpu_seconds);
Lookup UnpackResult(std::optional<Words> record, StringRef style);

// Writes the result's files. Fails without writing if it does not fit `outputs`.
Status Restore(const CachedResult& result, const Words& outputs);

}  // namespace gpucc
