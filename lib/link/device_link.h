// The device link, which joins relocatable device code and registers it with the runtime.
//
// It must cover exactly the modules that end up in the program. If one is missing the host link
// fails, and if one is extra the runtime waits for it and silently registers no kernel at all.
// nvlink takes every member of an archive, so gpucc hands it single objects, and learns which
// archive members count from a trial run of the real linker.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lib/link/link_line.h"

namespace gpucc {

// Runs the steps in order, up to the first that fails. Gives all that they printed, and how the
// last one ended. A link calls it several times, since which steps come next depends on earlier
// results.
using LinkRunner = std::function<StatusOr<ProcessResult>(const std::vector<Step>&, Capture)>;

struct LinkContext {
  const Invocation& invocation;
  const Settings& settings;
  const Toolchain& toolchain;
  std::string scratch;
  std::string stdin_path;  // Holds a source that came from standard input.
  LinkRunner run;

  StatusOr<ProcessResult> Run(const std::string& name, const Command& command,
                              Capture capture = Capture::kText) const {
    return run({{name, "", {command}}}, capture);
  }
  Command HostCommand(ArrayRef<std::string> arguments) const;
};

// Links `line`, with `options` before it and without any device link, to a scratch file.
StatusOr<ProcessResult> RunTrialLink(const LinkContext& context, const LinkLine& line,
                                     Words options);

// Whether any module may still lack its device link.
bool MayNeedDeviceLink(const std::vector<DeviceObject>& objects);

// Gives the object to put first on `line`, or nothing if it turns out that none is needed.
StatusOr<std::string> DeviceLinkForProgram(const LinkContext& context, const LinkLine& line,
                                           const std::vector<DeviceObject>& objects);

// For -dlink: covers all of `objects`, as nvcc does. Gives the file that it made.
StatusOr<std::string> DeviceLinkAll(const LinkContext& context,
                                    const std::vector<DeviceObject>& objects);

}  // namespace gpucc
