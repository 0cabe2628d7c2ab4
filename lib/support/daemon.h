// Starting a copy of this program that outlives it.
//
// make, ninja, ssh and a shell's $(...) wait until every holder of their pipes has closed them. So
// the copy keeps none of this process's descriptors, nor its terminal, process group or working
// folder. It does get the environment.
#pragma once

#include <string>

#include "lib/support/files.h"
#include "lib/support/process.h"

namespace gpucc {

// Why this process must leave no resident processes behind, or empty.
std::string WhyNothingMayStay();

// Runs `program`, which must let go of everything, as BecomeDaemon does, and then exit with status
// 0. Returns once it has. It gets `message` as its standard input, which may hold secrets: it
// passes through memory only. It gets `file` as descriptor 3, and thus shares the locks on it.
Status StartDetached(const std::string& program, const Command& command, StringRef message,
                     const Descriptor& file);

struct DaemonInput {
  std::string message;
  Descriptor file;
};
// To be called before any thread is started.
StatusOr<DaemonInput> BecomeDaemon(const std::string& name);

}  // namespace gpucc
