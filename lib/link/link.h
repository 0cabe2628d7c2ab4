// A link, with the device link before it when one is needed.
#pragma once

#include "lib/link/device_link.h"

namespace gpucc {

struct PreparedLink {
  LinkLine line;
  std::vector<DeviceObject> device_objects;
  std::vector<BundledObject> bundled_objects;
  ObjectSources sources;
  bool has_large_device_code = false;

  // Whether `line` is all there is to do, so that the host compiler can take gpucc's place.
  bool is_one_command() const;
};

// Reads the inputs, and starts no process but the host compiler's `-###`.
StatusOr<PreparedLink> PrepareLink(const Invocation& invocation, const Settings& settings,
                                   const Toolchain& toolchain, const ObjectSources& sources = {});

Status RunLink(const LinkContext& given, const PreparedLink& link);

}  // namespace gpucc
