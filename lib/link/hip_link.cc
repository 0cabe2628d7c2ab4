#include "lib/link/hip_link.h"

#include <set>

#include "lib/support/files.h"
#include "lib/toolkit/rocm_toolkit.h"

namespace gpucc {
namespace {

std::string Labels(const std::set<std::string>& symbols) {
  std::string text;
  for (const std::string& name : symbols) {
    text += Concat(".globl ", name, "\n.protected ", name, "\n.type ", name, ", %object\n", name,
                   ":\n");
  }
  return text;
}

// Since clang 19 each object has names of its own for the fat binary and for its handle.
std::string WrapperAssembly(ArrayRef<const BundledObject*> objects, const std::string& fatbin) {
  std::set<std::string> fatbins;
  std::set<std::string> handles;
  for (const BundledObject* object : objects) {
    fatbins.insert(object->fatbin_symbols.begin(), object->fatbin_symbols.end());
    handles.insert(object->handle_symbols.begin(), object->handle_symbols.end());
  }
  return Concat(".section .hip_fatbin, \"a\"\n.p2align 12\n", Labels(fatbins), ".incbin \"", fatbin,
                "\"\n.bss\n.p2align 3\n", Labels(handles),
                ".zero 8\n.section .note.GNU-stack, \"\"\n");
}

StatusOr<ProcessResult> AssembleWrapper(const LinkContext& context,
                                        ArrayRef<const BundledObject*> objects,
                                        const std::string& fatbin, const std::string& output) {
  const std::string source = context.scratch + "/hip.s";
  GPUCC_TRY(WriteFile(source, WrapperAssembly(objects, fatbin)));
  return context.Run("device link glue", context.HostCommand({"-c", source, "-o", output}));
}

}  // namespace

StatusOr<Words> HipStandIns(const LinkContext& context, const std::vector<BundledObject>& objects) {
  std::vector<const BundledObject*> with_handles;
  for (const BundledObject& object : objects) {
    if (object.kind != BundledObject::kLinkedHip && !object.handle_symbols.empty())
      with_handles.push_back(&object);
  }
  if (with_handles.empty()) return Words{};
  const std::string nothing = context.scratch + "/no.fatbin";
  const std::string output = context.scratch + "/stand-in.o";
  GPUCC_TRY(WriteFile(nothing, "0"));
  GPUCC_ASSIGN(const ProcessResult result, AssembleWrapper(context, with_handles, nothing, output));
  if (!result.ok()) return ReportFailure(result);
  return Words{output};
}

StatusOr<ProcessResult> RunHipLink(const LinkContext& context, const BundleLink& link) {
  GPUCC_ASSIGN(const RocmToolkit toolkit, FindRocmToolkit(context.settings));
  const std::string fatbin = context.scratch + "/hip.fatbin";
  Words arguments = HipccDefaults(toolkit, link.options);
  Append(arguments, WithoutHipccOptions(link.options));
  for (const std::string& target : link.targets) arguments.push_back("--offload-arch=" + target);
  Append(arguments, {"-Qunused-arguments", "--no-offload-new-driver", "-fgpu-rdc", "--hip-link",
                     "--cuda-device-only", "-o", fatbin});
  Append(arguments, link.paths);
  Command command = toolkit.clang.CommandFor(arguments);
  command.environment["TMPDIR"] = context.scratch;
  GPUCC_ASSIGN(ProcessResult linked, context.Run("HIP device link", command));
  if (!linked.ok()) return linked;

  GPUCC_ASSIGN(ProcessResult assembled,
               AssembleWrapper(context, link.objects, fatbin, link.output));
  assembled.err.insert(0, linked.err);
  return assembled;
}

}  // namespace gpucc
