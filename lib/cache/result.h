// The result of a step or a compile, and its form as a record.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "lib/cache/miss.h"
#include "lib/cache/store.h"
#include "lib/support/process.h"

namespace gpucc {

// What a step or a whole compile left behind.
struct CachedResult {
  std::string messages;
  std::vector<std::optional<std::string>> files;  // In the order of the outputs.
  double cpu_seconds = 0;                         // What it took to make.
};

// What a run left, for storing.
struct FinishedRun {
  const Words& outputs;  // An empty name stands for a file that was not made.
  const ProcessResult& process;
  int64_t started;  // By FileClockNow().
  Words prefixes;   // The file with the same index starts with each, and is stored without it.
};

// `style` is a MessageStyle(). Fails if an output cannot be read, or if the messages quote a file
// that has changed since the run started.
std::optional<Words> PackResult(const FinishedRun& run, StringRef style);
// A result that has messages is a miss under another style, or if the lines that they quote differ.
std::variant<CachedResult, Miss> UnpackResult(Words record, StringRef style);

// In the local store, a packed result names each of its files as a blob.
void SaveResult(Store& store, const std::string& key, Words record);
std::optional<Words> LoadResult(const Store& store, const std::string& key);

// Writes the result's files. Fails without writing if it does not fit `outputs`. Each of `prefixes`
// goes before the contents of the file with its index.
Status Restore(const CachedResult& result, const Words& outputs, const Words& prefixes = {});

}  // namespace gpucc
