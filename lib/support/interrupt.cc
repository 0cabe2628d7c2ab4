#include "lib/support/interrupt.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace gpucc {
namespace {

std::atomic<int> caught_signal = 0;

void NoteInterrupt(int signal) { caught_signal = signal; }

}  // namespace

void CatchInterrupts() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;
    action = {};
    action.sa_handler = NoteInterrupt;
    sigaction(signal, &action, nullptr);
  }
}

bool WasInterrupted() { return caught_signal != 0; }

void DieIfInterrupted() {
  if (const int signal = caught_signal; signal != 0) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

}  // namespace gpucc
