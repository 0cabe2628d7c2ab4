// The result of a step or a compile, and its form as a record.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/cache/store.h"
#include "lib/support/process.h"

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
std::optional<Words> PackResult(const Words& outputs, const ProcessResult& run, StringRef style);
Lookup UnpackResult(std::optional<Words> record, StringRef style);

// In the local store, a packed result names each of its files as a blob.
void SaveResult(Store& store, const std::string& key, Words record);
std::optional<Words> LoadResult(const Store& store, const std::string& key);

// Writes the result's files. Fails without writing if it does not fit `outputs`.
Status Restore(const CachedResult& result, const Words& outputs);

}  // namespace gpucc
