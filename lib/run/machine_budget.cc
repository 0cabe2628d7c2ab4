#include "lib/run/machine_budget.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <ctime>

#include "lib/support/file_lock.h"

namespace gpucc {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr auto kHeartbeat = 1s;
constexpr time_t kStoppedAfterSeconds = 5;
constexpr auto kPatience = 120s;

class LockFile {
 public:
  explicit LockFile(const std::string& path)
      : file_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600)) {}

  bool is_open() const { return static_cast<bool>(file_); }

  bool TryLock() {
    if (held_ || !gpucc::TryLock(file_)) return false;
    held_ = true;
    Touch();
    return true;
  }

  void Unlock() {
    if (std::exchange(held_, false)) flock(file_.get(), LOCK_UN);
  }

  void Touch() {
    if (held_) futimens(file_.get(), nullptr);
  }

  bool HasLiveHolder() {
    if (held_) return false;
    if (flock(file_.get(), LOCK_SH | LOCK_NB) == 0) return flock(file_.get(), LOCK_UN) != 0;
    struct stat info{};
    return fstat(file_.get(), &info) == 0 &&
           std::time(nullptr) - info.st_mtime < kStoppedAfterSeconds;
  }

 private:
  Descriptor file_;
  bool held_ = false;
};

class MachineBudget : public SlotPool {
 public:
  MachineBudget(std::vector<LockFile> slots, LockFile alone, bool is_patient)
      : slots_(std::move(slots)), alone_(std::move(alone)), is_patient_(is_patient) {}

  Slot TryAcquire() override {
    if (alone_.HasLiveHolder()) return TryWithoutSlot(/*others_live=*/true);
    for (LockFile& slot : slots_) {
      if (slot.TryLock()) return Grant([&slot] { slot.Unlock(); });
    }
    return in_use_ > 0 ? nullptr : TryWithoutSlot(OthersAreRunning());
  }

  // Holding `alone_` keeps the others from starting steps, so their slots drain.
  Slot TryAcquireAlone() override {
    alone_.TryLock();
    const bool others_live = alone_.HasLiveHolder() || OthersAreRunning();
    if (others_live && Clock::now() - last_busy_ < kPatience) return nullptr;
    return Grant([this] { alone_.Unlock(); });
  }

  void KeepAlive() override {
    const Clock::time_point now = Clock::now();
    if (in_use_ > 0) last_busy_ = now;
    if (now - last_heartbeat_ < kHeartbeat) return;
    last_heartbeat_ = now;
    alone_.Touch();
    for (LockFile& slot : slots_) slot.Touch();
  }

 private:
  bool OthersAreRunning() {
    return llvm::any_of(slots_, [](LockFile& slot) { return slot.HasLiveHolder(); });
  }

  Slot TryWithoutSlot(bool others_live) {
    if (in_use_ > 0) return nullptr;
    starved_ |= !is_patient_ && Clock::now() - last_busy_ >= kPatience;
    if (others_live && !starved_) {
      nobody_live_since_.reset();
      return nullptr;
    }
    // No slot has a running holder. That must last for a heartbeat before this process goes ahead,
    // since a slot may just have been passing from one holder to the next.
    if (!nobody_live_since_) nobody_live_since_ = Clock::now();
    if (!starved_ && Clock::now() - *nobody_live_since_ < kHeartbeat) return nullptr;
    return Grant([] {});
  }

  Slot Grant(const std::function<void()>& release) {
    ++in_use_;
    return {this, [this, release](void*) {
              --in_use_;
              release();
            }};
  }

  std::vector<LockFile> slots_;
  LockFile alone_;
  bool is_patient_;
  size_t in_use_ = 0;
  bool starved_ = false;
  Clock::time_point last_busy_ = Clock::now();
  Clock::time_point last_heartbeat_ = Clock::now();
  std::optional<Clock::time_point> nobody_live_since_;
};

}  // namespace

std::string MachineBudgetFolder() {
  // GPUCC_BUDGET_DIR gives a group of processes, such as a test's, a budget of its own.
  const char* chosen = std::getenv("GPUCC_BUDGET_DIR");
  for (const char* parent : {chosen, "/dev/shm", "/tmp"}) {
    if (parent == nullptr) continue;
    std::string folder = Concat(parent, "/gpucc-slots-", geteuid());
    mkdir(folder.c_str(), 0700);
    struct stat info{};
    if (lstat(folder.c_str(), &info) == 0 && S_ISDIR(info.st_mode) && info.st_uid == geteuid() &&
        (info.st_mode & 077) == 0) {
      return folder;
    }
  }
  return "";
}

std::unique_ptr<SlotPool> JoinMachineBudget(const std::vector<int>& cpus, const std::string& folder,
                                            bool is_patient) {
  if (folder.empty()) return nullptr;
  std::vector<LockFile> slots;
  for (const int cpu : cpus) {
    if (!slots.emplace_back(Concat(folder, "/cpu", cpu)).is_open()) return nullptr;
  }
  return std::make_unique<MachineBudget>(std::move(slots), LockFile(folder + "/alone"), is_patient);
}

}  // namespace gpucc
