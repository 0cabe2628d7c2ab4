// The sections of `gpucc doctor`'s report.
#pragma once

#include <string>

#include "driver/doctor/findings.h"
#include "driver/doctor/probe.h"
#include "lib/options/settings.h"

namespace gpucc {

struct Examination {
  const Settings& settings;
  const Prober& prober;
  Findings& findings;
  bool is_named = false;  // The command line names this back end.

  // Empty if the setting has its default.
  std::string OriginOf(const char* setting) const {
    const auto entry = settings.origins.find(setting);
    return entry == settings.origins.end() ? "" : entry->second;
  }

  // What it means if the back end is not found. `is_wanted` says whether the settings ask for it.
  Verdict IfMissing(bool is_wanted) const {
    return is_named || is_wanted ? Verdict::kProblem : Verdict::kAbsent;
  }
};

void CheckSettings(const Examination& exam);
void CheckHost(const Examination& exam);
void CheckCuda(const Examination& exam);
void CheckCluster(const Examination& exam);
void CheckHip(const Examination& exam);
void CheckSycl(const Examination& exam);

}  // namespace gpucc
