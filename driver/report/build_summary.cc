#include "driver/report/build_summary.h"

#include <map>

#include "driver/report/labels.h"
#include "llvm/Support/Format.h"

namespace gpucc {
namespace {

double Seconds(std::chrono::duration<double> duration) { return duration.count(); }

struct Total {
  double cpu = 0;
  double wall = 0;
  double saved = 0;
  size_t ran = 0;
  size_t reused = 0;

  void Add(const TraceEvent& event) {
    (event.reused ? saved : cpu) += event.cpu_seconds;
    ++(event.reused ? reused : ran);
    wall += Seconds(event.end - event.start);
  }
};
using Totals = std::map<std::string, Total>;

std::string Row(StringRef label, const Total& total, double all_cpu) {
  return Concat(llvm::format("%9.1f %5.0f%% %9.1f %6zu %7zu %9.1f  ", total.cpu,
                             all_cpu > 0 ? 100 * total.cpu / all_cpu : 0.0, total.wall, total.ran,
                             total.reused, total.saved),
                label, "\n");
}

std::string Table(StringRef heading, const Totals& totals, double all_cpu, size_t top) {
  std::vector<std::pair<std::string, Total>> rows(totals.begin(), totals.end());
  llvm::stable_sort(rows, [](auto& a, auto& b) {
    return std::tie(a.second.cpu, a.second.saved) > std::tie(b.second.cpu, b.second.saved);
  });
  std::string text =
      Concat("\n    CPU s  share    wall s    ran  reused   saved s  ", heading, "\n");
  for (const auto& [label, total] : ArrayRef(rows).take_front(top))
    text += Row(label, total, all_cpu);
  if (rows.size() > top) text += Concat(std::string(53, ' '), "and ", rows.size() - top, " more\n");
  return text;
}

}  // namespace

std::string SummariseBuild(ArrayRef<TraceEvent> events, size_t commands, size_t top) {
  if (events.empty()) return "no steps\n";
  const std::string folder = CommonFolder(events);
  Total all;
  Totals steps;
  Totals targets;
  Totals files;
  Totals places;
  for (const TraceEvent& event : events) {
    for (Total* total : {&all, &steps[event.name], &targets[TargetLabel(event)],
                         &files[FileLabel(event, folder)], &places[PlaceLabel(event)]})
      total->Add(event);
  }
  const auto first = std::ranges::min_element(events, {}, &TraceEvent::start)->start;
  const auto last = std::ranges::max_element(events, {}, &TraceEvent::end)->end;
  const size_t full_hits = steps.contains(kFullHitEvent) ? steps[kFullHitEvent].reused : 0;
  return Concat("commands: ", commands, llvm::format("\nelapsed:  %.1f s", Seconds(last - first)),
                llvm::format("\nCPU:      %.1f s", all.cpu),
                llvm::format("\ncache:    saved %.1f s of CPU", all.saved),
                " (full hits: ", full_hits, ", steps reused: ", all.reused - full_hits, ")\n",
                Table("step", steps, all.cpu, steps.size()),
                Table("target", targets, all.cpu, targets.size()),
                places.size() > places.count(kHere) ? Table("place", places, all.cpu, top) : "",
                Table(folder.empty() ? "file" : "file in " + folder, files, all.cpu, top));
}

}  // namespace gpucc
