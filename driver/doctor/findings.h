// What `gpucc doctor` has found, and the two forms in which it prints that.
#pragma once

#include <string>
#include <vector>

#include "lib/support/status.h"

namespace gpucc {

enum class Verdict { kOk, kAbsent, kWarning, kProblem };

struct Observation {
  std::string text;
  std::string version;
  std::string path;
  std::string origin;  // The flag, variable or line that chose it.
};

class Findings {
 public:
  // Later findings belong to this section.
  void Begin(StringRef section) { section_ = section.str(); }

  void Add(StringRef name, Observation observation, Verdict verdict = Verdict::kOk);
  // Records `status` if it is an error, and gives whether it is OK.
  bool Check(StringRef name, const Status& status, Verdict verdict = Verdict::kProblem);

  size_t Count(Verdict verdict) const;
  std::string Text() const;
  std::string Json() const;

 private:
  struct Finding {
    std::string section;
    std::string name;
    Verdict verdict;
    Observation observation;
    Advice advice;
  };

  std::string section_;
  std::vector<Finding> findings_;
};

}  // namespace gpucc
