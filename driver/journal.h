// Tells the user what happened, as the explain and trace settings ask.
#pragma once

#include <string>
#include <vector>

#include "lib/options/settings.h"
#include "lib/run/scheduler.h"
#include "lib/run/trace.h"

namespace gpucc {

class Journal {
 public:
  explicit Journal(const Settings& settings) : settings_(settings) {}
  Journal(const Journal&) = delete;
  // Writes the trace.
  ~Journal();

  void Explain(StringRef subject, StringRef text) const;
  void Add(const StepRecord& record);
  void Add(const TraceEvent& event) { events_.push_back(event); }

 private:
  const Settings& settings_;
  std::vector<TraceEvent> events_;
};

}  // namespace gpucc
