// Compares what two compiles of one source wrote: objects, fat binaries, cubins or PTX.
#pragma once

#include <string>

#include "lib/compare/file_result.h"
#include "lib/support/status.h"

namespace gpucc {

// Fills in the result's `differences` and `functions`. Fails if the outputs hold nothing that can
// be compared. The device code is unpacked beside each output by NVIDIA's `cuobjdump`, so that the
// verdict does not rest on gpucc's own reading of fat binaries. Changes the working folder.
Status CompareOutputs(const std::string& cuobjdump, const std::string& reference_output,
                      const std::string& gpucc_output, FileResult& result);

}  // namespace gpucc
