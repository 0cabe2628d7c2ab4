// The cache's answer to a question about a compile or a step.
//
// A compile does not wait long for the remote cache. If the answer is late, the work starts anyway,
// and is stopped if the answer turns out to be a hit.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <optional>

#include "lib/cache/result.h"
#include "lib/cache/result_source.h"

namespace gpucc {

class LateAnswer;

// A compile of the same files, which differed only in its preprocessor options.
struct NearResult {
  Words preprocessor_options;
  CachedResult result;
  int64_t checked;  // The FileClockNow() from before the files were found to be the same.
  // If not empty, the result is right provided that the preprocessor never meets these macros.
  Words macros;
  StoredCompile stored;
};

struct Lookup {
  std::optional<CachedResult> result;
  bool is_remote = false;
  Miss miss;
  std::optional<NearResult> near;
  std::shared_ptr<LateAnswer> late;  // Set on a miss if the remote cache is still being asked.

  // For a miss. Runs `work`, which gives false if it was stopped, and stops it at a late hit. That
  // goes to `use`, and if `use` fails, the work runs again. Gives whether a hit was used.
  bool RunOrUseLateHit(llvm::function_ref<bool(const std::atomic<bool>& stop)> work,
                       const std::atomic<bool>& cancel,
                       llvm::function_ref<bool(const Lookup& hit)> use) const;
};

class LateAnswer {
 public:
  using Work = llvm::function_ref<void(const std::atomic<bool>& stop)>;

  // Runs `find` in the background. The destructor cancels it.
  explicit LateAnswer(std::function<Lookup(const std::atomic<bool>& cancel)> find);
  LateAnswer(const LateAnswer&) = delete;
  ~LateAnswer();

  // Null if the answer is still not there after that time.
  const Lookup* Wait(std::chrono::milliseconds time) const;
  // Null unless the answer is there and is a hit.
  const Lookup* Hit() const;

  // Runs `work`, and tells it to stop at a hit or when `cancel` becomes true.
  void RaceWith(Work work, const std::atomic<bool>& cancel) const;

 private:
  std::atomic<bool> cancel_ = false;
  std::shared_future<Lookup> answer_;
};

}  // namespace gpucc
