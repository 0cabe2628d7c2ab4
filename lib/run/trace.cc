#include "lib/run/trace.h"

#include <unistd.h>

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "llvm/Support/JSON.h"

namespace gpucc {
namespace {

int64_t Microseconds(std::chrono::system_clock::duration duration) {
  return std::chrono::duration_cast<std::chrono::microseconds>(duration).count();
}

std::string AsUtf8(const std::string& text) {
  return llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text);
}

}  // namespace

Status WriteTrace(const std::string& destination, std::vector<TraceEvent> events) {
  llvm::stable_sort(events, [](auto& a, auto& b) { return a.start < b.start; });
  // Events on one row may not overlap, so each takes the first row that is free.
  std::vector<std::chrono::system_clock::time_point> rows;
  llvm::json::Array list;
  for (const TraceEvent& event : events) {
    const size_t row =
        llvm::find_if(rows, [&](auto& end) { return end <= event.start; }) - rows.begin();
    rows.resize(std::max(rows.size(), row + 1));
    rows[row] = event.end;
    list.push_back(llvm::json::Object{
        {"name", event.target.empty() ? event.name : Concat(event.name, " ", event.target)},
        {"cat", event.name},
        {"ph", "X"},
        {"pid", getpid()},
        {"tid", static_cast<int64_t>(row)},
        {"ts", Microseconds(event.start.time_since_epoch())},
        {"dur", Microseconds(event.end - event.start)},
        {"args", llvm::json::Object{{"source", AsUtf8(event.source)},
                                    {"target", event.target},
                                    {"cpu_us", static_cast<int64_t>(event.cpu_seconds * 1e6)},
                                    {"reused", event.reused}}}});
  }
  std::string path = destination;
  if (path.ends_with('/') || IsDirectory(path)) {
    GPUCC_TRY(CreateDirectories(path));
    path = JoinPath(path, Concat("gpucc-", RandomName(), ".json"));
  }
  const llvm::json::Value trace = llvm::json::Object{{"traceEvents", std::move(list)}};
  return WriteFileAtomically(path, Concat(trace, "\n"));
}

}  // namespace gpucc
