// gpucc's end of the connection to a front end that is compiling a text. See protocol.h.
#pragma once

#include <atomic>

#include "lib/support/files.h"
#include "lib/support/process.h"
#include "lib/warm/protocol.h"

namespace gpucc::warm {

// Starts the program with the library from preload/, and gives the connection to it.
StatusOr<Descriptor> LaunchFrontEnd(Command command);

// The process ends when this object does. Every call fails if the process has died, and gives a
// cancelled status after an interrupt or once `cancel` is true.
class Worker {
 public:
  Worker(Descriptor connection, const std::atomic<bool>& cancel)
      : connection_(std::move(connection)), cancel_(cancel) {}

  // Gives it the folder that it knows as kFolderPath, and this process's working folder.
  Status Start(const std::string& folder);
  Status ReadUpTo(uint64_t limit);
  // Asks it to leave a paused process behind. The marker appears only if it does.
  Status Pause(const std::string& marker, unsigned idle_seconds);

  const Report& report() const { return report_; }
  // With what it has printed so far.
  StatusOr<ProcessResult> Result() const;
  // Ends it, and waits briefly until its memory is free.
  void End();

 private:
  Status Exchange(OrderWithFiles& message);

  Descriptor connection_;
  const std::atomic<bool>& cancel_;
  Descriptor out_;
  Descriptor err_;
  Report report_;
};

}  // namespace gpucc::warm
