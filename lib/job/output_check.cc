#include "lib/job/output_check.h"

#include "lib/action/builtin.h"
#include "lib/formats/elf.h"
#include "lib/formats/fatbin.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

bool IsWhole(StringRef path, StringRef bytes) {
  if (bytes.starts_with(kElfMagic) || path.ends_with(".cubin")) {
    // The section and program header tables end a cubin, so a truncated one lacks them.
    const std::optional<Elf> elf = OpenElf(bytes);
    return elf && !Sections(*elf).empty() && llvm::expectedToOptional(elf->program_headers());
  }
  if (bytes.starts_with(kFatbinMagic)) return ReadFatbins(bytes, "").ok();
  // nvlink's list of modules starts with their number, and then has a line for each.
  if (size_t count = 0; path.ends_with(".reg.c")) {
    return bytes.consume_front("#define NUM_PRELINKED_OBJECTS ") &&
           !bytes.consumeInteger(10, count) && bytes.count(")\n") == count;
  }
  // A fat binary as assembly inside C, and then a structure that points to it.
  if (path.ends_with(".fatbin.c"))
    return bytes.contains("__fatDeviceText") && bytes.rtrim().ends_with("#endif");
  if (path.ends_with(".ptx"))
    return bytes.contains(".target") && bytes.ends_with("\n") &&
           bytes.count('{') == bytes.count('}');
  return bytes.size() >= kElfMagic.size();
}

Status CheckOutputs(BuiltinCall& call) {
  for (const std::string& path : call.arguments) {
    const auto file = MapFile(path);
    if (file.ok() && IsWhole(path, (*file)->getBuffer())) continue;
    return Error(Concat(call.step.Title(), " reported success, but left its output incomplete"),
                 {Concat("the disk that holds '", ParentPath(path), "' may be full"),
                  "free some space, or point TMPDIR at another disk"});
  }
  return OkStatus();
}
const Builtin kCheckOutputs("check outputs", CheckOutputs);

}  // namespace

void AddOutputCheck(Action& action) {
  if (IsOneOf(FileName(action.command.argv[0]), {"ptxas", "fatbinary", "nvlink"}))
    action.filters.push_back(kCheckOutputs.With(action.outputs));
}

}  // namespace gpucc
