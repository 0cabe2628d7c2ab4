#include "lib/compare/outputs.h"

#include <unistd.h>

#include "lib/formats/code_parts.h"
#include "lib/formats/elf.h"
#include "lib/formats/fatbin.h"
#include "lib/formats/module_id_names.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/process.h"

namespace gpucc {
namespace {

constexpr size_t kLinesShown = 3;
// Showing a difference's lines takes two runs of the disassembler, so a file's later differences
// are only named.
constexpr size_t kDifferencesWithLines = 5;

// The code for one target, or the host object.
struct Image {
  std::string path;
  CodeParts parts;
};
using Images = std::map<std::string, Image>;  // By target.

std::string PtxTarget(StringRef ptx) {
  return Concat("compute_", ptx.split(".target sm_").second.take_while(llvm::isAlnum));
}

Status AddDeviceImages(const std::string& cuobjdump, const std::string& output, Images& images) {
  const std::string folder = output + ".images";
  GPUCC_TRY(CreateDirectories(folder));
  if (chdir(folder.c_str()) != 0) return FileError("enter", folder, LastError());
  GPUCC_ASSIGN(const ProcessResult run,
               RunProcess({{cuobjdump, "-xelf", "all", "-xptx", "all", output}}));
  if (!run.ok() && !StringRef(run.err).contains("does not contain device code"))
    return Error(Concat("cuobjdump cannot read the output: ", StringRef(run.err).trim()));
  // The names are like output.1.sm_90.cubin.
  for (const std::string& path : PathsIn(folder)) {
    GPUCC_ASSIGN(const auto file, MapFile(path));
    const StringRef bytes = file->getBuffer();
    const bool is_ptx = Extension(path) == ".ptx";
    std::string target = Extension(Stem(path)).substr(1);
    if (is_ptx) target = ReplaceAll(target, "sm_", "compute_");
    while (images.contains(target)) target += " again";
    images[target] = {path, is_ptx ? PartsOfPtx(bytes) : PartsOfCubin(bytes)};
  }
  return OkStatus();
}

// No public tool reads the intermediate code of -dlto, so only its targets are compared.
void AddLtoTargets(StringRef object, Images& images) {
  const StringRef section = SectionContents(object, CudaFatbinSection(/*relocatable=*/true));
  for (const Fatbin& fatbin : ReadFatbins(section, "").value_or(std::vector<Fatbin>())) {
    for (const FatbinImage& image : fatbin.images) {
      if (image.code == CodeKind::kLto) images["lto_" + image.arch.ToString()];
    }
  }
}

StatusOr<Images> ReadImages(const std::string& cuobjdump, const std::string& output) {
  GPUCC_ASSIGN(const auto file, MapFile(output));
  const StringRef bytes = file->getBuffer();
  Images images;
  const std::optional<Elf> elf = OpenElf(bytes);
  if (elf && elf->getHeader().e_machine != llvm::ELF::EM_CUDA) {
    images["host"] = {output, PartsOfHostObject(bytes)};
    AddLtoTargets(bytes, images);
  }
  if (elf || bytes.starts_with(kFatbinMagic)) {
    GPUCC_TRY(AddDeviceImages(cuobjdump, output, images));
  } else if (bytes.contains("\n.target sm_") && !bytes.contains('\0')) {
    images[PtxTarget(bytes)] = {output, PartsOfPtx(bytes)};
  }
  return images;
}

// One line for each instruction, with its encoding: two may differ only in their scheduling bits.
std::string Disassemble(const std::string& cuobjdump, const Image& image, const CodePart& part) {
  const StatusOr<ProcessResult> run =
      RunProcess({{cuobjdump, "-sass", "-fun", part.symbol, image.path},
                  {{"PATH", Concat(ParentPath(cuobjdump), ":", SearchPath())}}});
  const std::string listing = run.ok() ? WithoutModuleIds(run->out) : "";
  std::string text;
  for (const StringRef line : llvm::split(listing, '\n')) {
    if (!line.ltrim().starts_with("/*")) continue;
    // The second half of an encoding stands on a line of its own.
    text +=
        Concat(line.ltrim().starts_with("/* ") ? " " : "\n", llvm::join(Split(line, " \t"), " "));
  }
  if (!text.empty()) return text.substr(1);
  constexpr size_t kInstructionBytes = 16;
  for (size_t at = 0; at < part.contents.size(); at += kInstructionBytes) {
    text +=
        Concat("/*", llvm::utohexstr(at, /*LowerCase=*/true, 4), "*/ ",
               llvm::toHex(part.contents.substr(at, kInstructionBytes), /*LowerCase=*/true), "\n");
  }
  return text;
}

void ShowFirstLines(StringRef reference, StringRef gpucc, Difference& difference) {
  const Words ours = Split(gpucc, "\n");
  const Words theirs = Split(reference, "\n");
  const size_t same = std::ranges::mismatch(theirs, ours).in1 - theirs.begin();
  difference.reference_lines = ArrayRef(theirs).drop_front(same).take_front(kLinesShown).vec();
  difference.gpucc_lines = ArrayRef(ours).drop_front(same).take_front(kLinesShown).vec();
}

void CompareImages(const std::string& cuobjdump, const std::string& target, const Image& reference,
                   const Image& gpucc, std::vector<Difference>& differences) {
  const auto text = [&](const Image& image, const CodePart& part) {
    return part.kind == CodePart::kMachineCode ? Disassemble(cuobjdump, image, part)
                                               : part.contents;
  };
  for (const auto& [what, expected, actual] : Mismatches(reference.parts, gpucc.parts)) {
    Difference difference{target, (expected != nullptr ? expected : actual)->name, what};
    if (expected != nullptr && actual != nullptr && differences.size() < kDifferencesWithLines)
      ShowFirstLines(text(reference, *expected), text(gpucc, *actual), difference);
    differences.push_back(std::move(difference));
  }
}

}  // namespace

Status CompareOutputs(const std::string& cuobjdump, const std::string& reference_output,
                      const std::string& gpucc_output, FileResult& result) {
  GPUCC_ASSIGN(const Images reference, ReadImages(cuobjdump, reference_output));
  if (llvm::none_of(reference,
                    [](auto& image) { return StartsWithAny(image.first, {"sm_", "compute_"}); }))
    return Error("its output holds neither machine code nor PTX for a GPU");
  const StatusOr<Images> gpucc = ReadImages(cuobjdump, gpucc_output);
  if (!gpucc.ok()) {
    result.differences.push_back({.what = Message(gpucc.status()).str()});
    return OkStatus();
  }
  // The targets are sorted by name. In reverse, sm_NN comes first, so differences in machine code
  // are reported before those in the host's symbols and in PTX.
  for (const auto& [target, image] : llvm::reverse(reference)) {
    result.functions += llvm::count_if(
        image.parts, [](const auto& part) { return part.second.kind != CodePart::kOther; });
    if (gpucc->contains(target)) {
      CompareImages(cuobjdump, target, image, gpucc->at(target), result.differences);
    } else {
      result.differences.push_back({target, "", "the target is missing"});
    }
  }
  for (const auto& [target, image] : *gpucc) {
    if (!reference.contains(target))
      result.differences.push_back({target, "", "the target is new"});
  }
  return OkStatus();
}

}  // namespace gpucc
