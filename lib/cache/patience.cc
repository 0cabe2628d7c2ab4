#include "lib/cache/patience.h"

#include <ctime>

#include "lib/support/hash.h"

namespace gpucc {
namespace {

constexpr int kPollMilliseconds = 5;
constexpr int64_t kRememberedSeconds = 60;

}  // namespace

Patience::Patience(const RemoteCacheSettings& settings, Store& local, const SharedResults& remote)
    : key_(HashWords({"slow to answer", settings.url, std::to_string(settings.wait_seconds)})),
      allowed_milliseconds_(settings.wait_seconds * 1000),
      local_(local),
      remote_(remote) {}

bool Patience::WasSlowLately() const {
  const Words record = local_.Load(key_).value_or(Words{});
  const int64_t now = std::time(nullptr);
  int64_t then = 0;
  return record.size() == 1 && llvm::to_integer(record[0], then) && then <= now &&
         then > now - kRememberedSeconds;
}

const Lookup* Patience::WaitFor(const LateAnswer& answer) {
  const bool is_slow = WasSlowLately();
  while (true) {
    if (const Lookup* lookup = answer.Wait(std::chrono::milliseconds(kPollMilliseconds)))
      return lookup;
    // The time that goes into checking headers and tools is not the server's fault.
    if (!remote_.IsWaitingForServer()) continue;
    if (is_slow) return nullptr;
    waited_milliseconds_ += kPollMilliseconds;
    if (waited_milliseconds_ >= allowed_milliseconds_) break;
  }
  local_.Save(key_, {std::to_string(std::time(nullptr))});
  return nullptr;
}

}  // namespace gpucc
