// The nvcc command line for a job, and what nvcc says about it.
#pragma once

#include <map>
#include <string>

#include "lib/backends/nvcc/host_shim.h"
#include "lib/job/gpu_job.h"

namespace gpucc {

// Options as nvcc takes them. A value that its shell would alter is replaced by a token.
struct NvccWords {
  Words words;
  std::map<std::string, std::string> hidden;  // The values, by their tokens.

  // A word of nvcc's listing, with the values put back.
  std::string Reveal(std::string word) const;
  // For when nvcc runs the steps, and so no token can be put back.
  Status RequireNoneHidden() const;
};
NvccWords SpellForNvcc(ArrayRef<NvccOption> options);

struct NvccQuery {
  HostShim shim;
  NvccWords arguments;
  Command command;  // Would do the whole job.
};
StatusOr<NvccQuery> MakeNvccQuery(const GpuJob& job);

// nvcc with the options of a job that has an nvcc_line, and as yet no source and no output.
Command NvccLineCommand(const GpuJob& job);

// What `nvcc --dryrun` prints for the query. If nvcc objects, the error says why: in nvcc's words
// on its own command line, and in gpucc's on a gcc-style one.
StatusOr<std::string> AskForListing(const GpuJob& job, const NvccQuery& query);

// A filter that turns the toolkit's #error about the host compiler into one clear message.
Words HostCompilerCheck(const HostCompiler& host);

}  // namespace gpucc
