#include "lib/cache/lookup.h"

#include "lib/support/interrupt.h"

namespace gpucc {
namespace {

using namespace std::chrono_literals;

// With no thread to be had, the function runs when its result is asked for.
constexpr std::launch kInBackground = std::launch::async | std::launch::deferred;

}  // namespace

bool Lookup::RunOrUseLateHit(llvm::function_ref<bool(const std::atomic<bool>& stop)> work,
                             const std::atomic<bool>& cancel,
                             llvm::function_ref<bool(const Lookup& hit)> use) const {
  if (late) {
    bool finished = false;
    late->RaceWith([&](const std::atomic<bool>& stop) { finished = work(stop); }, cancel);
    // Work may stop without a hit, as a step does that the cluster declines.
    const Lookup* hit = late->Hit();
    if (finished || hit == nullptr || cancel || WasInterrupted()) return false;
    if (use(*hit)) return true;
  }
  work(cancel);
  return false;
}

LateAnswer::LateAnswer(std::function<Lookup(const std::atomic<bool>& cancel)> find)
    : answer_(std::async(kInBackground, std::move(find), std::cref(cancel_))) {}

LateAnswer::~LateAnswer() {
  cancel_ = true;
  answer_.wait();
}

const Lookup* LateAnswer::Wait(std::chrono::milliseconds time) const {
  return answer_.wait_for(time) == std::future_status::timeout ? nullptr : &answer_.get();
}

const Lookup* LateAnswer::Hit() const {
  const Lookup* answer = Wait(0ms);
  return answer != nullptr && answer->result ? answer : nullptr;
}

void LateAnswer::RaceWith(Work work, const std::atomic<bool>& cancel) const {
  std::atomic<bool> stop = false;
  std::future<void> done = std::async(kInBackground, work, std::cref(stop));
  while (done.wait_for(5ms) == std::future_status::timeout) stop = cancel || Hit() != nullptr;
  done.get();
}

}  // namespace gpucc
