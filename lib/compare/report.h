// The outcome of `gpucc compare`, for people and for scripts.
#pragma once

#include <string>

#include "lib/compare/file_result.h"

namespace gpucc {

struct ComparisonTotals {
  int64_t files = 0;  // Those that were compared.
  int64_t different = 0;
  int64_t fell_back = 0;
  int64_t not_compared = 0;
  int64_t functions = 0;
  double reference_seconds = 0;
  double gpucc_seconds = 0;
  std::map<std::string, double> step_seconds;  // They add up to `gpucc_seconds`.
};
ComparisonTotals AddUp(ArrayRef<FileResult> results);

// What is amiss with each file, then the totals and gpucc's time by step.
std::string ReportText(ArrayRef<FileResult> results);
std::string ReportJson(ArrayRef<FileResult> results);

}  // namespace gpucc
