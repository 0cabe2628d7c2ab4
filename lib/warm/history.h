// Which prefixes a program has been given lately, and by which runs that are still under way.
//
// A *family* is the runs that differ in nothing but their text. Each family has a folder, and each
// of its recent runs a file there: how far the run has read, and then the digests of its text's
// boundaries. A run holds a lock on its file while it lasts. All of this only guides choices, so
// nothing is lost when it is missing or wrong.
#pragma once

#include <map>

#include "lib/support/files.h"
#include "lib/warm/prefix_text.h"

namespace gpucc::warm {

// All that warm starts keep in the cache's folder, except precompiled headers.
std::string WarmFolder(const std::string& cache_dir);
// Removes the oldest families until at most `kept` are left.
void ForgetFamilies(const std::string& cache_dir, size_t kept = 0);

// Indexes and depths count the boundaries of this run's text.
class History {
 public:
  // Adds this run. The first boundary's digest names the family.
  static StatusOr<History> Join(const std::string& cache_dir, ArrayRef<Boundary> boundaries);

  const std::string& folder() const { return folder_; }

  // Calls `decide` with the news of other runs, while none of them joins or decides.
  void Exclusively(llvm::function_ref<void()> decide);

  // The number of other runs whose text is the same up to this boundary.
  size_t Sharers(size_t index) const;
  // Whether another run's text is the same up to this boundary, and no further.
  bool IsBranchPoint(size_t index) const;
  // The deepest boundary that an earlier, live run shares and has yet to reach. Zero if none.
  size_t DeepestToCome() const;

  // Also shows that this run is alive.
  void SetProgress(size_t index);
  // Tells the others not to wait for this run.
  void Leave() { file_ = Descriptor(); }

 private:
  History() = default;
  void ReadNewRuns();

  std::string folder_;
  std::string name_;
  std::string digests_;
  Descriptor lock_;
  Descriptor file_;
  std::map<std::string, size_t> shared_depths_;  // By the other runs' names, oldest first.
};

}  // namespace gpucc::warm
