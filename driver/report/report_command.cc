#include "driver/report/report_command.h"

#include <functional>

#include "driver/report/build_summary.h"
#include "driver/report/html_page.h"
#include "driver/subcommand_words.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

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

// `page` and `timeline` are empty if they are not wanted.
Status CheckOutputs(const std::string& page, const std::string& timeline, const Words& traces) {
  if (!page.empty() && !timeline.empty() &&
      (AbsolutePath(page) == AbsolutePath(timeline) || IsSameFile(page, timeline))) {
    return Error(Concat("the page and the timeline are both called '", page, "'"),
                 {.hint = "give one of them another name"});
  }
  for (const auto& [kind, path] : {std::pair{"page", page}, {"timeline", timeline}}) {
    if (llvm::any_of(traces, std::bind_front(IsSameFile, path))) {
      return Error(Concat("the ", kind, " '", path, "' is one of the traces"),
                   {.hint = "give it another name"});
    }
  }
  if (timeline.ends_with(".html"))
    Say("warning", Concat("-o writes JSON; for a web page, use --html=", timeline));
  return OkStatus();
}

}  // namespace

Status RunReportCommand(ArrayRef<std::string> words) {
  GPUCC_ASSIGN(SubcommandWords given, ReadSubcommandWords("report", words, {"--top", "--html"}));
  size_t top = kDefaultTop;
  if (given.values.contains("--top") && !llvm::to_integer(given.values["--top"], top, 10)) {
    return Error(Concat("invalid value '", given.values["--top"], "' for --top"),
                 {.hint = "use a whole number, as in --top=20"});
  }
  if (given.values.contains("--html") && given.values["--html"].empty())
    return Error("--html names no file", {.hint = "write it as in --html=report.html"});
  const std::string& page = given.values["--html"];
  GPUCC_ASSIGN(const Words paths, FindTraces(given));
  GPUCC_TRY(CheckOutputs(page, given.output, paths));
  std::vector<TraceEvent> events;
  std::vector<size_t> counts;
  for (const std::string& path : paths) {
    GPUCC_ASSIGN(const std::vector<TraceEvent> more, ReadTrace(path));
    llvm::append_range(events, more);
    counts.push_back(more.size());
  }
  if (!given.output.empty()) GPUCC_TRY(WriteTimeline(given.output, events));
  if (!page.empty()) GPUCC_TRY(WriteFileAtomically(page, HtmlPage(events, counts, top)));
  if (given.output == "-" || page == "-") return OkStatus();
  return WriteFileAtomically("-", SummariseBuild(events, paths.size(), top));
}

}  // namespace gpucc
