#include "driver/report_command.h"

#include "driver/subcommand_words.h"
#include "lib/run/build_summary.h"
#include "lib/support/files.h"

namespace gpucc {
namespace {

constexpr size_t kDefaultTop = 10;

StatusOr<Words> FindTraces(const SubcommandWords& given) {
  const Advice advice = {.hint =
                             "build with GPUCC_TRACE=$PWD/traces/, then run 'gpucc report traces'"};
  Words places = given.inputs;
  if (places.empty()) {
    GPUCC_ASSIGN(const Settings settings, LoadSettings(given.settings));
    if (settings.trace.empty()) return Error("no traces are named", advice);
    places = {settings.trace};
  }
  Words paths;
  for (const std::string& place : places) {
    const Words found = IsDirectory(place) ? TracesIn(place) : Words{place};
    if (found.empty()) return Error(Concat("there are no traces in '", place, "'"), advice);
    Append(paths, found);
  }
  return paths;
}

}  // namespace

Status RunReportCommand(ArrayRef<std::string> words) {
  GPUCC_ASSIGN(SubcommandWords given, ReadSubcommandWords("report", words, {"--top"}));
  size_t top = kDefaultTop;
  if (given.values.contains("--top") && !llvm::to_integer(given.values["--top"], top, 10)) {
    return Error(Concat("invalid value '", given.values["--top"], "' for --top"),
                 {.hint = "use a whole number, as in --top=20"});
  }
  GPUCC_ASSIGN(const Words paths, FindTraces(given));
  std::vector<TraceEvent> events;
  for (const std::string& path : paths) {
    if (IsSameFile(path, given.output)) {
      return Error(Concat("the timeline '", given.output, "' is one of the traces"),
                   {.hint = "give it another name"});
    }
    GPUCC_ASSIGN(const std::vector<TraceEvent> more, ReadTrace(path));
    llvm::append_range(events, more);
  }
  if (!given.output.empty()) GPUCC_TRY(WriteTimeline(given.output, events));
  if (given.output == "-") return OkStatus();
  return WriteFileAtomically("-", SummariseBuild(events, paths.size(), top));
}

}  // namespace gpucc
