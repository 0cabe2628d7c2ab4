#include "lib/backends/nvcc/context.h"

#include "lib/options/base_dir.h"

namespace gpucc {

Command NvccContext::HostCommand(ArrayRef<std::string> arguments) const {
  Words words = query.shim.only_files ? BasePrefixMaps(job.settings->base_dir) : Words{};
  Append(words, query.shim.Substitute(arguments));
  Command command = job.host.CommandFor(words);
  command.environment["TMPDIR"] = job.scratch;
  // Each option goes to several passes, and clang objects where one has no use for it.
  if (listing.host_is_clang) command.argv.emplace_back("-Qunused-arguments");
  return command;
}

Command NvccContext::PreprocessCommand(ArrayRef<std::string> arguments) const {
  Command command = HostCommand(arguments);
  if (listing.host_is_clang) return command;
  // Under -g, gcc would write the working folder into the text, where no prefix map reaches it.
  command.argv.emplace_back("-fno-working-directory");
  // It would also respell a system header as an absolute path, if that is shorter.
  if (!job.settings->base_dir.empty()) command.argv.emplace_back("-fno-canonical-system-headers");
  return command;
}

}  // namespace gpucc
