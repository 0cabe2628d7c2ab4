#include "lib/cache/result.h"

#include <cmath>

#include "lib/cache/stamps.h"
#include "lib/formats/quoted_lines.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"

namespace gpucc {
namespace {

// gcc opens the user's files to quote them, even when it compiles preprocessed text. So messages
// depend on those lines, as well as on the key and the style.
std::string CircumstancesOf(StringRef messages, StringRef style) {
  if (messages.empty()) return "";
  Words parts = {style.str()};
  const QuotedLines quoted = FindQuotedLines(messages);
  for (const std::string& path : quoted.files) {
    const std::string text = IsRegularFile(path) ? ReadFile(path).value_or("") : "";
    if (!quoted.are_numbered) parts.push_back(text);
    size_t number = 0;
    for (const StringRef line : llvm::split(text, '\n')) {
      if (quoted.numbers.contains(++number)) parts.emplace_back(line);
    }
  }
  return HashWords(parts);
}

}  // namespace

// The record is the messages, their circumstances, a '1' or '0' for each output that does or does
// not exist, the outputs, and the CPU seconds.
std::variant<CachedResult, Miss> UnpackResult(Words record, StringRef style) {
  if (record.size() < 3 || record.size() != 4 + record[2].size()) return Evicted();
  CachedResult result{record[0]};
  if (record[1] != CircumstancesOf(result.messages, style)) {
    return Miss{"the messages would differ",
                "its messages were made for another kind of terminal or locale, or quote lines "
                "that changed"};
  }
  for (const auto& [i, exists] : llvm::enumerate(record[2])) {
    result.files.push_back(exists == '1' ? std::optional(std::move(record[3 + i])) : std::nullopt);
  }
  if (double seconds = 0; llvm::to_float(record.back(), seconds) && std::isfinite(seconds)) {
    result.cpu_seconds = std::max(seconds, 0.0);
  }
  return result;
}

std::optional<Words> PackResult(const FinishedRun& run, StringRef style) {
  const std::string& messages = run.process.err;
  Words record = {messages, CircumstancesOf(messages, style), ""};
  for (const std::string& path : FindQuotedLines(messages).files) {
    const std::optional<FileStamp> stamp = StampOf(path);
    if (stamp && ChangedSince(*stamp, run.started)) return std::nullopt;
  }
  for (const auto& [i, path] : llvm::enumerate(run.outputs)) {
    const bool exists = Exists(path);
    const std::string prefix = i < run.prefixes.size() ? run.prefixes[i] : "";
    StatusOr<std::string> bytes = exists ? ReadFile(path) : "";
    if (!bytes.ok() || !bytes->starts_with(prefix)) return std::nullopt;
    record[2] += exists ? '1' : '0';
    record.push_back(std::move(bytes->erase(0, prefix.size())));
  }
  record.push_back(std::to_string(run.process.cpu_seconds));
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

Status Restore(const CachedResult& result, const Words& outputs, const Words& prefixes) {
  if (result.files.size() != outputs.size()) return Error("its result has other outputs");
  // In reverse, so that the main output comes last.
  for (size_t i = outputs.size(); i-- > 0;) {
    const std::optional<std::string>& bytes = result.files[i];
    if (!bytes) continue;
    const bool has_prefix = i < prefixes.size() && !prefixes[i].empty();
    GPUCC_TRY(
        WriteFileAtomically(outputs[i], has_prefix ? StringRef(prefixes[i] + *bytes) : *bytes));
  }
  return OkStatus();
}

}  // namespace gpucc
