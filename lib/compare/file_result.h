// What comparing one entry of a compilation database showed.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "lib/support/text.h"
#include "llvm/Support/JSON.h"

namespace gpucc {

struct Difference {
  std::string target;    // Such as "sm_90", "compute_90" or "host". Empty: the whole compile.
  std::string function;  // Empty if it concerns no single function or variable.
  std::string what;
  // From the first line that differs.
  Words reference_lines;
  Words gpucc_lines;
};

struct FileResult {
  std::string file;
  std::string not_compared;  // The reason, if the file could not be compared.
  std::string fallback;      // The reason, if gpucc ran nvcc whole.
  std::vector<Difference> differences;
  int64_t functions = 0;  // Each counts once for every target that has it.
  double reference_seconds = 0;
  double gpucc_seconds = 0;
  std::map<std::string, double> step_seconds;  // gpucc's, by the step's name.
};

llvm::json::Value StepsJson(const std::map<std::string, double>& step_seconds);

// llvm::json finds these by their names.
// NOLINTBEGIN(readability-identifier-naming)
llvm::json::Value toJSON(const Difference& difference);
llvm::json::Value toJSON(const FileResult& result);
bool fromJSON(const llvm::json::Value& value, Difference& difference, llvm::json::Path path);
bool fromJSON(const llvm::json::Value& value, FileResult& result, llvm::json::Path path);
// NOLINTEND(readability-identifier-naming)

}  // namespace gpucc
