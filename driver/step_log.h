// Tells the user what happened, as the explain and trace settings ask.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lib/options/invocation.h"
#include "lib/run/scheduler.h"
#include "lib/run/trace.h"

namespace gpucc {

class StepLog {
 public:
  explicit StepLog(const Settings& settings) : settings_(settings) {}
  StepLog(const StepLog&) = delete;
  // Writes the trace.
  ~StepLog();

  void Explain(StringRef subject, StringRef text) const;
  // These explain why the compile of `source` is no full hit, and keep that for the trace.
  void ExplainMiss(const std::string& source, const Miss& miss);
  void ExplainUncached(const std::string& source, StringRef why);
  // For the trace alone. It replaces an earlier reason.
  void RecordMiss(const std::string& source, const Miss& miss) { misses_[source] = miss; }

  void Add(const StepRecord& record);
  void Add(const TraceEvent& event) { events_.push_back(event); }

 private:
  const Settings& settings_;
  std::vector<TraceEvent> events_;
  std::map<std::string, Miss> misses_;  // By source.
};

// Replaces this process by `command`, which does all of the invocation's work. If there is a trace
// to write, it runs as a child instead, and the trace gives `why_uncached` for a compile.
Status HandOverTraced(const Invocation& invocation, const Settings& settings,
                      const Command& command, StringRef why_uncached = "");

// Runs a child that shares this process's streams, and passes on how it ended. `event` names it.
Status RunTraced(const Command& command, TraceEvent event, StepLog& step_log);

}  // namespace gpucc
