// Turns a local command into one that a worker with nothing installed can run, and its results back
// into those of a local run.
//
// The program travels with its shared libraries and with the loader that starts it, so only the
// worker's kernel and processor are its own. Two folders with telltale names stand in for the
// scratch folder and the working folder, and are replaced wherever the results name them.
#pragma once

#include "lib/action/action.h"
#include "lib/proxy/protocol.h"

namespace gpucc::cluster {

// The functions here fail with the reason why the command must run on this machine.
class Packing {
 public:
  // The action's inputs and outputs must be in `scratch`. `records_folder` says that the program
  // writes its working folder into text outputs, as cicc does for line information.
  Packing(Action action, std::string scratch, bool records_folder);

  StatusOr<proxy::RemoteCommand> Pack() const;
  // Writes the outputs, and gives what the program printed.
  StatusOr<ProcessResult> Unpack(const proxy::RemoteResult& result) const;

 private:
  std::string Remote(StringRef text) const;
  StatusOr<std::string> Local(StringRef text) const;
  Status AddEnvironment(proxy::RemoteCommand& remote) const;

  Action action_;
  std::string scratch_;
  bool records_folder_;
};

}  // namespace gpucc::cluster
