#include "lib/support/abandonable.h"

#include <cstdio>
#include <cstdlib>
#include <future>
#include <memory>
#include <system_error>
#include <thread>

namespace gpucc {
namespace {

constexpr std::chrono::milliseconds kPollInterval(3);

std::atomic<bool> was_any_abandoned = false;

}  // namespace

bool RunAbandonably(std::function<void(const std::atomic<bool>& abandoned)> work,
                    llvm::function_ref<bool()> gives_up) {
  const auto abandoned = std::make_shared<std::atomic<bool>>(false);
  const auto task = std::make_shared<std::packaged_task<void()>>(
      [work = std::move(work), abandoned] { work(*abandoned); });
  std::future<void> done = task->get_future();
  std::thread thread;
  try {
    thread = std::thread([task] { (*task)(); });
  } catch (const std::system_error&) {
    (*task)();  // No thread can be had.
  }
  while (done.wait_for(kPollInterval) != std::future_status::ready) {
    if (!gives_up()) continue;
    *abandoned = true;
    was_any_abandoned = true;
    thread.detach();
    return false;
  }
  if (thread.joinable()) thread.join();
  done.get();
  return true;
}

void ExitIfWorkWasAbandoned(int exit_code) {
  if (!was_any_abandoned) return;
  std::fflush(stdout);
  std::_Exit(exit_code);
}

}  // namespace gpucc
