#include "lib/backends/nvcc/id_binding.h"

#include <unistd.h>

#include "lib/formats/elf.h"
#include "lib/formats/id_replacement.h"
#include "lib/job/pass_steps.h"
#include "lib/support/files.h"
#include "lib/support/find_word.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// Gives the output's path for an id, and notes that the result now depends on it.
StatusOr<std::string> UseOutput(const BuiltinCall& call) {
  GPUCC_TRY(WriteFile(call.Value("note"), call.Value("output")));
  return call.Value("output");
}

// Line markers are left out, so that the digest is the same in every checkout.
std::string DigestOfCode(StringRef text) {
  std::string code;
  code.reserve(text.size());
  for (const StringRef line : llvm::split(text, '\n')) {
    if (!line.empty() && !line.starts_with("# ")) (code += line) += '\n';
  }
  return HashText(code);
}

Status WriteEarlyId(BuiltinCall& call) {
  GPUCC_ASSIGN(const auto text, MapFile(call.inputs[0]));
  GPUCC_ASSIGN(const std::string output, UseOutput(call));
  return WriteFile(call.outputs[0],
                   MakeModuleId({call.Value("seed"), output, DigestOfCode(text->getBuffer())}));
}
const Builtin kWriteEarlyId("choose module id", WriteEarlyId);

// The outputs are the host compile's text, and the id that is in it.
Status BindInText(BuiltinCall& call) {
  GPUCC_ASSIGN(const auto file, MapFile(call.inputs[0]));
  const StringRef text = file->getBuffer();
  RemoveRegularFile(call.outputs[0]);
  std::string id = PlaceholderModuleId();
  // The glue defines the namespace's name as a macro, which is expanded only if there is one.
  if (FindWord(text, "_GLOBAL__N_" + id) != StringRef::npos) {
    Words parts = {call.Value("seed"), DigestOfCode(text)};
    // Relocatable code has names that both the device link and the program see, so it cannot be
    // renamed once the object turns out to have no strong symbol.
    if (!call.Values("output").empty()) {
      GPUCC_ASSIGN(parts.emplace_back(), UseOutput(call));
    }
    id = MakeModuleId(parts);
    GPUCC_TRY(WriteFile(call.outputs[0], ReplaceIdInText(text, PlaceholderModuleId(), id)));
  } else if (link(call.inputs[0].c_str(), call.outputs[0].c_str()) != 0) {
    GPUCC_TRY(WriteFile(call.outputs[0], text));
  }
  return WriteFile(call.outputs[1], id);
}
const Builtin kBindInText("bind module id in text", BindInText);

// The inputs are the host object, the device images, and the id that the object was compiled with.
// The outputs are the object and the images with their final id.
Status BindInCode(BuiltinCall& call) {
  GPUCC_ASSIGN(Words files, ReadFiles(call.inputs));
  std::string id = files.back();
  files.pop_back();
  std::string& object = files[0];
  const ExportedNames names = ReadExportedNames(object, id);
  if (id == PlaceholderModuleId()) {
    id = MakeModuleId({call.Value("seed"), call.Value("source"), names.first_strong});
    // An id that the linker cannot see need not be unique.
    if (names.first_strong.empty() && names.any_has_id) {
      GPUCC_ASSIGN(const std::string output, UseOutput(call));
      id = MakeModuleId({call.Value("seed"), output, HashWords(files)});
    }
    object = ReplaceAll(object, PlaceholderModuleId(), id);
  } else if (names.first_strong.empty() && names.any_has_id && call.Value("code") == "whole") {
    // The same text may be in the link twice. Its kernels are looked up within its own fat binary,
    // so only the linker needs to tell the two apart.
    GPUCC_TRY(WriteFile(JoinPath(ParentPath(call.Value("note")), kSharedIdFile), id));
  }
  for (std::string& image : llvm::drop_begin(files)) {
    image = image.starts_with(kElfMagic) ? ReplaceAll(image, PlaceholderModuleId(), id)
                                         : ReplaceIdInText(image, PlaceholderModuleId(), id);
  }
  GPUCC_TRY(CreateDirectories(ParentPath(call.outputs[0])));
  for (const auto& [path, bytes] : llvm::zip_equal(call.outputs, files))
    GPUCC_TRY(WriteFile(path, bytes));
  return OkStatus();
}
const Builtin kBindInCode("bind module id", BindInCode);

bool CanBindLate(const NvccContext& context, const Pipeline& pipeline) {
  const GpuJob& job = context.job;
  // Kept intermediate files and the two compiles of prune=verify must agree with the object.
  return pipeline.host && pipeline.host->insertion && !job.invocation->cuda.keep &&
         job.settings->prune != Shortcut::kVerify &&
         llvm::all_of(pipeline.fatbinary.value().action.inputs, [](StringRef path) {
           return path.ends_with(".cubin") || path.ends_with(".ptx");
         });
}

// Makes `step` read `to` in place of `from`.
void Redirect(Step& step, const std::string& from, const std::string& to) {
  std::ranges::replace(step.action.inputs, from, to);
  for (std::string& word : step.action.command.argv) word = ReplaceAll(word, from, to);
}

}  // namespace

Status BindModuleId(const NvccContext& context, const std::string& text, Pipeline& pipeline) {
  const IdParts& parts = context.job.id_parts;
  const std::string id_file = context.Path(kModuleIdFile);
  const bool relocatable = llvm::any_of(pipeline.front_ends, [](const FrontEnd& front_end) {
    return llvm::is_contained(front_end.step.action.command.argv, "--device-c");
  });
  // Device code by itself is a whole module, and meets no other.
  if (!pipeline.host && !relocatable)
    return WriteFile(id_file, MakeModuleId({parts.seed, parts.source}));

  const Words common = {"seed=" + parts.seed, "note=" + context.Path(kOutputIsInIdFile)};
  const auto with = [&](const Words& more) { return ConcatWords({common, more}); };
  const std::string output_word = "output=" + (relocatable ? parts.local_output : parts.output);
  if (!CanBindLate(context, pipeline)) {
    pipeline.early_id = kWriteEarlyId.MakeStep({text}, {id_file}, with({output_word}));
    return OkStatus();
  }

  GPUCC_TRY(WriteFile(id_file, PlaceholderModuleId()));
  const std::string folder = context.Path("bound");
  HostSide& host = pipeline.host.value();
  const std::string glue = host.compile.action.inputs[0];
  const Words bound_glue = {context.Path("host-bound.ii"), context.Path("host.id")};
  host.preparation.push_back(
      kBindInText.MakeStep({glue}, bound_glue, with(relocatable ? Words{output_word} : Words{})));
  Redirect(host.compile, glue, bound_glue[0]);

  Step& fatbinary = pipeline.fatbinary.value();
  Words inputs = {host.compile.action.outputs[0]};
  for (const std::string& image : fatbinary.action.inputs) {
    if (!llvm::is_contained(inputs, image)) inputs.push_back(image);
  }
  Words outputs;
  for (const std::string& path : inputs) {
    outputs.push_back(JoinPath(folder, FileName(path)));
    Redirect(outputs.size() == 1 ? host.insertion.value() : fatbinary, path, outputs.back());
  }
  inputs.push_back(bound_glue[1]);
  host.late_id = kBindInCode.MakeStep(inputs, outputs,
                                      with({"source=" + parts.source, output_word,
                                            relocatable ? "code=relocatable" : "code=whole"}));
  return OkStatus();
}

}  // namespace gpucc
