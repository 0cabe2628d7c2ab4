#include "lib/backends/link/nvlink_checks.h"

#include "lib/backends/elf.h"
#include "lib/backends/link/fatbin.h"
#include "lib/backends/link/object_scan.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "llvm/ADT/StringSet.h"

namespace gpucc {
namespace {

bool IsWholeCubin(StringRef bytes) {
  const std::optional<Elf> elf = OpenElf(bytes);
  // The two tables are at the end of the file.
  return elf && !Sections(*elf).empty() && llvm::expectedToOptional(elf->program_headers());
}

bool IsWholeFatbin(StringRef bytes) {
  const StatusOr<std::vector<Fatbin>> fatbins = ReadFatbins(bytes, "");
  return fatbins.ok() && !fatbins->empty();
}

// The list starts with the number of modules, and then has a line for each.
bool IsWholeModuleList(StringRef text) {
  size_t count = 0;
  return text.consume_front("#define NUM_PRELINKED_OBJECTS ") && !text.consumeInteger(10, count) &&
         text.count(")\n") == count;
}

// fatbinary writes a fat binary as assembly inside C, and then a structure that points to it.
bool IsWholeEmbeddedFatbin(StringRef text) {
  return text.contains(".quad") && text.contains("__fatDeviceText") &&
         text.rtrim().ends_with("#endif");
}

bool IsWhole(const std::string& path, StringRef bytes) {
  if (path.ends_with(".cubin")) return IsWholeCubin(bytes);
  if (path.ends_with(".fatbin")) return IsWholeFatbin(bytes);
  if (path.ends_with(".reg.c")) return IsWholeModuleList(bytes);
  if (path.ends_with(".fatbin.c")) return IsWholeEmbeddedFatbin(bytes);
  if (path.ends_with(".ptx"))
    return bytes.contains(".target") && bytes.ends_with("\n") &&
           bytes.count('{') == bytes.count('}');
  if (path.ends_with(".o")) return IsWholeFatbin(SectionContents(bytes, CudaFatbinSection(false)));
  return true;
}

Status CheckWhole(const std::string& path, StringRef writer) {
  const auto file = MapFile(path);
  if (file.ok() && IsWhole(path, (*file)->getBuffer())) return OkStatus();
  return Error(
      Concat(writer, " reported success, but its output is incomplete"),
      {Concat("this happens when the disk that holds '", ParentPath(ParentPath(path)), "' is full"),
       "free some space there, or set TMPDIR to another folder"});
}

}  // namespace

Status CheckToolOutputs(const Words& argv) {
  std::string writer = FileName(argv[0]);
  if (!IsOneOf(writer, {"nvlink", "fatbinary"})) return OkStatus();
  Words outputs;
  for (size_t i = 1; i < argv.size(); ++i) {
    const auto [option, value] = StringRef(argv[i]).split('=');
    if (option == "--arch") writer += Concat(" for ", value);
    if (argv[i - 1] == "-o") outputs.push_back(argv[i]);
    if (IsOneOf(option, {"--register-link-binaries", "--create", "--embedded-fatbin"}))
      outputs.emplace_back(value);
  }
  // With this, nvlink is given the list's name and does not write it.
  if (llvm::is_contained(argv, "-emit-ptx"))
    std::erase_if(outputs, [](StringRef path) { return path.ends_with(".reg.c"); });
  for (const std::string& path : outputs) GPUCC_TRY(CheckWhole(path, writer));
  return OkStatus();
}

Status CheckDeviceLinkResult(const std::string& path, const Words& module_ids) {
  GPUCC_TRY(CheckWhole(path, "the device link"));
  if (!path.ends_with(".o")) return OkStatus();
  GPUCC_ASSIGN(const auto object, MapFile(path));
  llvm::StringSet<> entries;
  for (const std::string& entry : ModuleIdEntries(object->getBuffer())) entries.insert(entry);
  for (const std::string& id : module_ids) {
    if (entries.contains(Concat(kLinkedEntryPrefix, id))) continue;
    return Error(Concat("nvlink left out the module ", id),
                 {"it ignores objects for another host processor, or from a newer toolkit",
                  "compile and link with the same toolkit and host compiler"});
  }
  return OkStatus();
}

}  // namespace gpucc
