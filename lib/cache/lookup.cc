#include "lib/cache/lookup.h"

namespace gpucc {
namespace {

using namespace std::chrono_literals;

// With no thread to be had, the function runs when its result is asked for.
constexpr std::launch kInBackground = std::launch::async | std::launch::deferred;

}  // namespace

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
