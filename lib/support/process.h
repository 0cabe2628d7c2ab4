// Running other programs. No shell is ever involved.
//
// Children are Boost.Process objects, started by a launcher of our own that calls posix_spawn.
// Boost's launchers allocate between fork and exec, which is unsafe beside gpucc's worker threads,
// and they close the descriptors of make's jobserver. Children stay in gpucc's process group, so
// job control and a build tool's group kill reach them.
#pragma once

#include <atomic>
#include <string>

#include "lib/support/environment.h"
#include "lib/support/status.h"

namespace gpucc {

struct Command {
  Words argv;  // The first word is the program's path.
  EnvironmentChanges environment;
  std::string stdin_path;  // Empty: inherited.
  // The first argument that may move into a response file when the line is too long for the
  // kernel. Zero if the program reads none.
  size_t response_from = 0;
};

enum class Capture {
  kNothing,
  kText,
  kColouredText,  // stderr is a terminal for the child, so each tool colours in its own way.
};

struct ProcessResult {
  int exit_code = 0;
  int signal = 0;
  std::string out;
  std::string err;
  double cpu_seconds = 0;

  bool ok() const { return exit_code == 0 && signal == 0; }
};

// Waits for the child. An interrupt, or `cancel` becoming true, kills it and its descendants and
// gives a cancelled status.
StatusOr<ProcessResult> RunProcess(const Command& command, Capture capture = Capture::kText,
                                   const std::atomic<bool>* cancel = nullptr);

// Pointers to the words and a final null, as exec takes its arguments and variables.
std::vector<char*> ExecArray(Words& words);

// Passes on what the child printed.
void PrintOutput(const ProcessResult& result);
// The same for a child that failed. Gives the status that passes on its exit code too.
Status ReportFailure(const ProcessResult& result);

// Replaces this process. Returns only on failure.
Status ExecProcess(const Command& command);

}  // namespace gpucc
