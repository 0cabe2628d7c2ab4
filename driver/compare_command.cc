#include "driver/compare_command.h"

#include <unistd.h>

#include "driver/subcommand_words.h"
#include "lib/compare/comparison.h"
#include "lib/compare/replay.h"
#include "lib/compare/report.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/resources.h"
#include "lib/toolkit/cuda_toolkit.h"
#include "lib/toolkit/search.h"
#include "llvm/Support/Regex.h"

namespace gpucc {
namespace {

constexpr int kDifferent = 1;
constexpr int kTrouble = 2;

StatusOr<size_t> Count(const SubcommandWords& given, const std::string& option, size_t otherwise) {
  const auto value = given.values.find(option);
  if (value == given.values.end()) return otherwise;
  if (size_t count = 0; llvm::to_integer(value->second, count, 10) && count > 0) return count;
  return Error(Concat("invalid value '", value->second, "' for ", option),
               {.hint = "use a whole number above 0"});
}

// Sorted by file, so that a sample does not depend on the build system's order.
StatusOr<std::vector<CompileEntry>> CudaEntries(const std::string& path,
                                                const std::string& filter) {
  const llvm::Regex pattern(filter.empty() ? "." : filter);
  if (std::string why; !pattern.isValid(why))
    return Error(Concat("invalid regular expression '", filter, "' for --filter"), {.note = why});
  if (!Exists(path)) {
    return Error(Concat("there is no compilation database '", path, "'"),
                 {.hint = "configure with cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or record a "
                          "build with Bear"});
  }
  GPUCC_ASSIGN(const llvm::json::Array database, ReadCompileDatabase(path));
  std::vector<CompileEntry> entries;
  for (const auto& [i, object] : llvm::enumerate(database)) {
    StatusOr<CompileEntry> entry = ReadCompileEntry(*object.getAsObject(), ParentPath(path));
    if (!entry.ok()) {
      Say("warning", Concat("entry ", i + 1, " is left out: ", Message(entry.status())));
    } else if (pattern.match(SourcePath(*entry))) {
      // A folder that cannot be entered is reported with the entry's result.
      std::ignore = chdir(entry->directory.c_str());
      if (CompilesCuda(*entry)) entries.push_back(*std::move(entry));
    }
  }
  if (entries.empty()) {
    return Error(Concat("'", path, "' has no CUDA compile",
                        filter.empty() ? "" : Concat(" whose file matches '", filter, "'")));
  }
  std::ranges::stable_sort(entries, {}, SourcePath);
  return entries;
}

// The middle entry of each of `size` equal stretches.
std::vector<CompileEntry> Sample(std::vector<CompileEntry> entries, size_t size) {
  if (size >= entries.size()) return entries;
  std::vector<CompileEntry> sample;
  sample.reserve(size);
  for (size_t i = 0; i < size; ++i)
    sample.push_back(entries[(2 * i + 1) * entries.size() / (2 * size)]);
  return sample;
}

// That of the build's own toolkit comes first, because an older one cannot read a newer's output.
StatusOr<std::string> FindCuobjdump(const CompileEntry& entry, const Settings& settings) {
  Words places;
  for (const std::string& compiler : FindPrograms(WithoutLaunchers(entry.command)[0]))
    places.push_back(JoinPath(ParentPath(RealPath(compiler)), "cuobjdump"));
  if (const StatusOr<CudaToolkit> toolkit = FindCudaToolkit(settings); toolkit.ok())
    places.push_back(JoinPath(toolkit->bin_dir, "cuobjdump"));
  Append(places, FindPrograms("cuobjdump"));
  if (const std::string found = FirstThat(IsExecutable, places); !found.empty())
    return AbsolutePath(found);
  return Error("cannot find cuobjdump, which unpacks the device code to compare",
               {.note = "it is neither in the CUDA toolkit nor on PATH",
                .hint = "install the toolkit's cuda-cuobjdump and cuda-nvdisasm packages"});
}

void DrawProgress(size_t done, size_t total) {
  constexpr size_t kWidth = 30;
  if (isatty(STDERR_FILENO) == 0) return;
  const size_t filled = kWidth * done / total;
  const std::string bar = Concat("[", std::string(filled, '#'), std::string(kWidth - filled, '.'),
                                 "] ", done, "/", total, " files");
  WriteAll(STDERR_FILENO, Concat("\r\033[K", done < total ? bar : ""));
}

StatusOr<ComparisonTotals> Compare(ArrayRef<std::string> words) {
  GPUCC_ASSIGN(SubcommandWords given, ReadSubcommandWords("compare", words, {"--json"},
                                                          {"--jobs", "--filter", "--sample"}));
  if (given.values.contains("--json") && !given.values["--json"].empty())
    return Error("--json takes no value", {.hint = "name a file for it with -o"});
  if (given.inputs.size() != 1)
    return Error("'gpucc compare' takes one build folder", {.hint = "as in: gpucc compare build"});
  const std::string database = AbsolutePath(CompileDatabasePath(given.inputs[0]));
  const std::string output = OutputPath(given);
  MakeSettingPathsAbsolute(given.settings);
  GPUCC_ASSIGN(const Settings settings, LoadSettings(given.settings));
  ComparisonOptions options;
  for (const SettingValue& setting : given.settings)
    options.gpucc_flags.push_back(Concat("--gpucc-", setting.name, "=", setting.value));
  GPUCC_ASSIGN(options.jobs, Count(given, "--jobs", UsableCpus().size()));
  GPUCC_ASSIGN(const size_t sample_size, Count(given, "--sample", SIZE_MAX));

  GPUCC_ASSIGN(std::vector<CompileEntry> entries, CudaEntries(database, given.values["--filter"]));
  entries = Sample(std::move(entries), sample_size);
  GPUCC_ASSIGN(options.cuobjdump, FindCuobjdump(entries[0], settings));
  GPUCC_ASSIGN(
      const std::vector<FileResult> results,
      CompareEntries(entries, options, [&](size_t done) { DrawProgress(done, entries.size()); }));
  GPUCC_TRY(WriteFileAtomically(
      output, given.values.contains("--json") ? ReportJson(results) : ReportText(results)));
  return AddUp(results);
}

}  // namespace

Status RunCompareCommand(ArrayRef<std::string> words) {
  const StatusOr<ComparisonTotals> totals = Compare(words);
  if (totals.ok() && totals->files > 0)
    return totals->different > 0 ? Reported(kDifferent) : OkStatus();
  if (!absl::IsCancelled(totals.status()))
    Say("error", totals.ok() ? "no file could be compared" : Message(totals.status()));
  return Reported(kTrouble);
}

}  // namespace gpucc
