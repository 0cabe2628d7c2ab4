#include "lib/compare/report.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

namespace gpucc {
namespace {

constexpr size_t kDifferencesShown = 5;  // For each file. The JSON has them all.
constexpr double kSmallestShareShown = 0.005;

std::string Findings(const FileResult& result) {
  std::string text;
  if (!result.not_compared.empty())
    text += Concat(result.file, ": not compared: ", result.not_compared, "\n");
  if (!result.fallback.empty())
    text += Concat(result.file, ": fell back to nvcc: ", result.fallback, "\n");
  for (const Difference& difference : ArrayRef(result.differences).take_front(kDifferencesShown)) {
    text += Concat(result.file, ": different: ", difference.target,
                   difference.target.empty() ? "" : ": ", difference.what, "\n");
    for (const std::string& line : difference.reference_lines)
      text += "  reference: " + line + "\n";
    for (const std::string& line : difference.gpucc_lines) text += "  gpucc:     " + line + "\n";
  }
  if (result.differences.size() > kDifferencesShown) {
    text += Concat(result.file, ": and ", result.differences.size() - kDifferencesShown,
                   " more differences, which --json lists\n");
  }
  return text;
}

std::string Times(const ComparisonTotals& totals) {
  std::string text = Concat(
      llvm::format("CPU:          reference %.1f s, gpucc %.1f s (%.2f times the reference)\n",
                   totals.reference_seconds, totals.gpucc_seconds,
                   totals.gpucc_seconds / totals.reference_seconds),
      "\n    CPU s  share  gpucc's step\n");
  std::vector<std::pair<std::string, double>> steps(totals.step_seconds.begin(),
                                                    totals.step_seconds.end());
  llvm::stable_sort(steps, [](const auto& a, const auto& b) { return a.second > b.second; });
  for (const auto& [name, seconds] : steps) {
    if (seconds < kSmallestShareShown * totals.gpucc_seconds) break;
    text += Concat(llvm::format("%9.1f %5.0f%%  ", seconds, 100 * seconds / totals.gpucc_seconds),
                   name, "\n");
  }
  return text;
}

}  // namespace

ComparisonTotals AddUp(ArrayRef<FileResult> results) {
  ComparisonTotals totals;
  double in_steps = 0;
  for (const FileResult& result : results) {
    ++(result.not_compared.empty() ? totals.files : totals.not_compared);
    totals.different += result.differences.empty() ? 0 : 1;
    totals.fell_back += result.fallback.empty() ? 0 : 1;
    totals.functions += result.functions;
    totals.reference_seconds += result.reference_seconds;
    totals.gpucc_seconds += result.gpucc_seconds;
    for (const auto& [name, seconds] : result.step_seconds) {
      totals.step_seconds[name] += seconds;
      in_steps += seconds;
    }
  }
  totals.step_seconds["gpucc itself"] = std::max(0.0, totals.gpucc_seconds - in_steps);
  return totals;
}

std::string ReportText(ArrayRef<FileResult> results) {
  std::string text;
  for (const FileResult& result : results) text += Findings(result);
  if (!text.empty()) text += "\n";
  const ComparisonTotals totals = AddUp(results);
  text +=
      Concat("compared:     ", totals.files, totals.files == 1 ? " file, " : " files, ",
             totals.functions, " device functions\ndifferent:    ", totals.different,
             "\nfell back:    ", totals.fell_back, "\nnot compared: ", totals.not_compared, "\n");
  return totals.reference_seconds > 0 && totals.gpucc_seconds > 0 ? text + Times(totals) : text;
}

std::string ReportJson(ArrayRef<FileResult> results) {
  namespace json = llvm::json;
  const ComparisonTotals totals = AddUp(results);
  const json::Value report = json::Object{
      {"files", totals.files},
      {"different", totals.different},
      {"fell_back", totals.fell_back},
      {"not_compared", totals.not_compared},
      {"functions", totals.functions},
      {"cpu_seconds",
       json::Object{{"reference", totals.reference_seconds}, {"gpucc", totals.gpucc_seconds}}},
      {"steps", StepsJson(totals.step_seconds)},
      {"results", json::Array(results)}};
  return llvm::formatv("{0:2}\n", report).str();
}

}  // namespace gpucc
