#include "lib/cache/result.h"

#include <cmath>

#include "lib/support/files.h"

namespace gpucc {

// The record is the messages, their style, a '1' or '0' for each output that does or does not
// exist, the outputs, and the CPU seconds.
Lookup UnpackResult(std::optional<Words> record, StringRef style) {
  if (!record || record->size() < 3 || record->size() != 4 + (*record)[2].size()) {
    return {.why_not = "its result is no longer in the cache"};
  }
  CachedResult result{(*record)[0]};
  if (!result.messages.empty() && (*record)[1] != style) {
    return {.why_not = "its messages were made for another kind of terminal or locale"};
  }
  for (const auto& [i, exists] : llvm::enumerate((*record)[2])) {
    result.files.push_back(exists == '1' ? std::optional(std::move((*record)[3 + i]))
                                         : std::nullopt);
  }
  if (double seconds = 0; llvm::to_float(record->back(), seconds) && std::isfinite(seconds)) {
    result.cpu_seconds = std::max(seconds, 0.0);
  }
  return {std::move(result)};
}

std::optional<Words> PackResult(const Words& outputs, const ProcessResult& run, StringRef style) {
  Words record = {run.err, style.str(), ""};
  for (const std::string& path : outputs) {
    const bool exists = Exists(path);
    StatusOr<std::string> bytes = exists ? ReadFile(path) : "";
    if (!bytes.ok()) return std::nullopt;
    record[2] += exists ? '1' : '0';
    record.push_back(*std::move(bytes));
  }
  record.push_back(std::to_string(run.cpu_seconds));
  return record;
}

void SaveResult(Store& store, const std::string& key, Words record) {
  for (size_t i = 3; i + 1 < record.size(); ++i) record[i] = store.SaveBlob(record[i]);
  store.Save(key, record);
}

std::optional<Words> LoadResult(const Store& store, const std::string& key) {
  std::optional<Words> record = store.Load(key);
  for (size_t i = 3; record && i + 1 < record->size(); ++i) {
    std::optional<std::string> bytes = store.LoadBlob((*record)[i]);
    if (!bytes) return std::nullopt;
    (*record)[i] = *std::move(bytes);
  }
  return record;
}

Status Restore(const CachedResult& result, const Words& outputs) {
  if (result.files.size() != outputs.size()) return Error("its result has other outputs");
  // In reverse, so that the main output comes last.
  for (const auto& [path, bytes] : llvm::zip(llvm::reverse(outputs), llvm::reverse(result.files))) {
    if (bytes) GPUCC_TRY(WriteFileAtomically(path, *bytes));
  }
  return OkStatus();
}

}  // namespace gpucc
