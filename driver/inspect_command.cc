#include "driver/inspect_command.h"

#include "driver/subcommand_words.h"
#include "lib/inspect/listing.h"
#include "lib/support/files.h"

namespace gpucc {

Status RunInspectCommand(ArrayRef<std::string> words) {
  GPUCC_ASSIGN(SubcommandWords given,
               ReadSubcommandWords("inspect", words, {"--json", "--diff"}, {"--sort"}));
  const bool as_json = given.values.contains("--json");
  const bool compares = given.values.contains("--diff");
  if (given.inputs.empty() || (compares && given.inputs.size() != 2)) {
    return Error(compares ? "--diff takes two files" : "no files are named",
                 {.hint = "write 'gpucc inspect FILE...', or 'gpucc inspect --diff OLD NEW'"});
  }
  const std::string order = given.values.contains("--sort") ? given.values["--sort"] : "name";
  std::vector<InspectedFile> files;
  for (const std::string& path : given.inputs) {
    if (IsSameFile(path, given.output))
      return Error(Concat("the output '", given.output, "' is one of the files to inspect"));
    GPUCC_ASSIGN(const auto file, MapFile(path));
    GPUCC_ASSIGN(Inventory inventory, TakeInventory(file->getBuffer(), path));
    GPUCC_TRY(SortKernels(inventory.kernels, order));
    files.push_back({path, std::move(inventory)});
  }
  return WriteFileAtomically(
      OutputPath(given),
      compares ? (as_json ? ListChangesAsJson : ListChanges)(files[0].inventory, files[1].inventory)
               : (as_json ? ListKernelsAsJson : ListKernels)(files));
}

}  // namespace gpucc
