#include "driver/report/labels.h"

#include "lib/support/paths.h"

namespace gpucc {

std::string TargetLabel(const TraceEvent& event) {
  if (llvm::none_of(event.target, llvm::isDigit)) return "host, or all targets";
  return ReplaceAll(event.target, "compute_", "sm_");
}

std::string PlaceLabel(const TraceEvent& event) {
  if (event.worker.empty()) return kHere;
  return event.reused ? "the cluster's cache" : "worker " + event.worker;
}

std::string CommonFolder(ArrayRef<TraceEvent> events) {
  std::string folder = events.empty() ? "" : ParentPath(PlainPath(events[0].source));
  for (const TraceEvent& event : events) {
    const std::string parent = ParentPath(PlainPath(event.source));
    while (folder.size() > 1 && !IsWithin(parent, folder)) folder = ParentPath(folder);
  }
  return folder.size() > 1 ? folder : "";
}

std::string FileLabel(const TraceEvent& event, StringRef common_folder) {
  return PlainPath(event.source).substr(common_folder.empty() ? 0 : common_folder.size() + 1);
}

}  // namespace gpucc
