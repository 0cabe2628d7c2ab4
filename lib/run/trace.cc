#include "lib/run/trace.h"

#include <unistd.h>

#include "lib/support/files.h"
#include "lib/support/json_text.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

namespace json = llvm::json;
using Clock = std::chrono::system_clock;

constexpr StringRef kFilePrefix = "gpucc-";

std::string TraceText(std::vector<TraceEvent> events, bool titles_name_sources) {
  llvm::stable_sort(events, [](auto& a, auto& b) { return a.start < b.start; });
  // Events on one row may not overlap, so each takes the first row that is free.
  std::vector<Clock::time_point> rows;
  json::Array list;
  for (const TraceEvent& event : events) {
    const size_t row =
        llvm::find_if(rows, [&](auto& end) { return end <= event.start; }) - rows.begin();
    rows.resize(std::max(rows.size(), row + 1));
    rows[row] = event.end;
    const std::string title = Concat(titles_name_sources ? FileName(event.source) + ": " : "",
                                     event.name, event.target.empty() ? "" : " ", event.target);
    const auto cpu = static_cast<int64_t>(event.cpu_seconds * 1e6);
    json::Object args{{"source", JsonText(event.source)},
                      {"target", event.target},
                      {"cpu_us", event.reused ? 0 : cpu},
                      {"saved_us", event.reused ? cpu : 0},
                      {"reused", event.reused}};
    for (const auto& [name, text] : {std::pair{"fallback", &event.fallback},
                                     {"worker", &event.worker},
                                     {"remark", &event.remark},
                                     {"miss", &event.miss.cause},
                                     {"miss_detail", &event.miss.detail}}) {
      if (!text->empty()) args[name] = JsonText(*text);
    }
    list.push_back(json::Object{{"name", JsonText(title)},
                                {"cat", event.name},
                                {"ph", "X"},
                                {"pid", getpid()},
                                {"tid", static_cast<int64_t>(row)},
                                {"ts", Microseconds(event.start.time_since_epoch())},
                                {"dur", Microseconds(event.end - event.start)},
                                {"args", std::move(args)}});
  }
  const json::Value trace =
      json::Object{{"traceEvents", std::move(list)},
                   {"otherData", json::Object{{"directory", JsonText(WorkingDirectory())}}}};
  return Concat(trace, "\n");
}

std::optional<TraceEvent> ReadEvent(const json::Value& value, StringRef directory) {
  const json::Object* object = value.getAsObject();
  const json::Object* args = object == nullptr ? nullptr : object->getObject("args");
  if (args == nullptr) return std::nullopt;
  const auto name = object->getString("cat");
  const auto source = args->getString("source");
  const int64_t start = object->getInteger("ts").value_or(-1);
  const int64_t length = object->getInteger("dur").value_or(-1);
  const int64_t limit = Microseconds(Clock::duration::max()) / 2;
  if (!name || !source || std::min(start, length) < 0 || std::max(start, length) > limit)
    return std::nullopt;
  const bool reused = args->getBoolean("reused").value_or(false);
  const auto text = [&](StringRef key) { return args->getString(key).value_or("").str(); };
  return TraceEvent{name->str(),
                    text("target"),
                    JoinPath(directory, *source),
                    Clock::time_point(std::chrono::microseconds(start)),
                    Clock::time_point(std::chrono::microseconds(start + length)),
                    args->getNumber(reused ? "saved_us" : "cpu_us").value_or(0) / 1e6,
                    reused,
                    text("fallback"),
                    text("worker"),
                    text("remark"),
                    {text("miss"), text("miss_detail")}};
}

}  // namespace

int64_t Microseconds(Clock::duration duration) {
  return std::chrono::duration_cast<std::chrono::microseconds>(duration).count();
}

Status WriteTrace(const std::string& destination, std::vector<TraceEvent> events) {
  std::string path = destination;
  if (path.ends_with('/') || IsDirectory(path)) {
    GPUCC_TRY(CreateDirectories(path));
    path = JoinPath(path, Concat(kFilePrefix, RandomName(), ".json"));
  }
  return WriteFileAtomically(path, TraceText(std::move(events), /*titles_name_sources=*/false));
}

Status WriteTimeline(const std::string& path, std::vector<TraceEvent> events) {
  return WriteFileAtomically(path, TraceText(std::move(events), /*titles_name_sources=*/true));
}

Words TracesIn(const std::string& folder) {
  Words paths;
  for (const std::string& name : ListDirectory(folder)) {
    StringRef middle = name;
    if (middle.consume_front(kFilePrefix) && middle.consume_back(".json") &&
        llvm::all_of(middle, llvm::isHexDigit)) {
      paths.push_back(JoinPath(folder, name));
    }
  }
  return paths;
}

StatusOr<std::vector<TraceEvent>> ReadTrace(const std::string& path) {
  GPUCC_ASSIGN(const std::string text, ReadFile(path));
  const auto refuse = [&](const std::string& why) {
    return Error(Concat("'", path, "' is not a trace of gpucc's"), {.note = why});
  };
  llvm::Expected<json::Value> value = json::parse(text);
  if (!value) return refuse(llvm::toString(value.takeError()));
  const json::Object* trace = value->getAsObject();
  const json::Array* list = trace == nullptr ? nullptr : trace->getArray("traceEvents");
  if (list == nullptr) return refuse("it has no list of traceEvents");
  const json::Object* other = trace->getObject("otherData");
  const StringRef directory = other == nullptr ? "" : other->getString("directory").value_or("");

  std::vector<TraceEvent> events;
  for (const json::Value& item : *list) {
    std::optional<TraceEvent> event = ReadEvent(item, directory);
    if (!event) return refuse(Concat("event ", events.size() + 1, " lacks a step, source or time"));
    events.push_back(*std::move(event));
  }
  return events;
}

}  // namespace gpucc
