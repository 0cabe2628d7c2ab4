#include "lib/backends/link/nvlink.h"

#include "lib/backends/link/fatbin.h"
#include "lib/backends/nvcc/query.h"
#include "lib/support/files.h"
#include "lib/toolkit/cuda_queries.h"

namespace gpucc {
namespace {

// The options that decide what kind of object the host compiler makes.
Words HostOptions(const Invocation& invocation) {
  Words options = {"-fPIC"};
  for (const Argument& argument : invocation.arguments) {
    if (argument.kind == Argument::kGeneral &&
        StartsWithAny(argument.words[0], {"-m", "-B", "--sysroot", "-target", "--target",
                                          "-stdlib=", "--gcc-", "-fcf-protection"})) {
      Append(options, argument.words);
    }
  }
  return options;
}

StatusOr<Words> TargetOptions(const CudaOptions& cuda,
                              const std::vector<const DeviceObject*>& objects) {
  std::vector<Fatbin> fatbins;
  for (const DeviceObject* object : objects) {
    const StringRef section = SectionContents(object->bytes, "__nv_relfatbin");
    if (section.empty()) {
      return Error(Concat("the device link cannot read '", object->name, "'"),
                   {"its relocatable device code is hidden in an LTO object",
                    "compile it with gpucc, with -ffat-lto-objects, or without -flto"});
    }
    GPUCC_ASSIGN(const std::vector<Fatbin> own, ReadFatbins(section, object->name));
    llvm::append_range(fatbins, own);
  }
  if (fatbins.empty()) return Words{};

  std::vector<Arch> requested;
  for (const TargetOption& option : cuda.targets) {
    if (option.kind != TargetOption::kAdd && !option.is_nvcc_spelling()) continue;
    for (const std::string& name : Split(option.value, ",=[]\"")) {
      const std::optional<Arch> arch = ParseArch(name);
      if (arch && name.starts_with("sm_")) requested.push_back(*arch);
    }
  }
  GPUCC_ASSIGN(const DeviceLinkTargets chosen,
               ChooseDeviceLinkTargets(fatbins, requested, cuda.lto));
  if (!chosen.warning.empty()) Say("warning", chosen.warning);
  Words options;
  for (const Target& target : chosen.targets) options.push_back(target.ToGencode());
  if (chosen.lto) options.emplace_back("--dlink-time-opt");
  if (chosen.debug && !chosen.lto && !cuda.Has("--device-debug"))
    options.emplace_back("--device-debug");
  return options;
}

}  // namespace

std::string DeviceLinkOutput(const LinkContext& context) {
  return context.scratch + "/device-link.o";
}

StatusOr<ProcessResult> RunNvlink(const LinkContext& context,
                                  const std::vector<const DeviceObject*>& objects) {
  GPUCC_TRY(context.toolchain.cuda.status());
  const CudaOptions& cuda = context.invocation.cuda;
  const HostShim shim{context.scratch, context.toolchain.host, HostOptions(context.invocation)};
  GPUCC_ASSIGN(Words arguments, shim.Install());
  GPUCC_ASSIGN(const Words targets, TargetOptions(cuda, objects));
  const NvccWords options = SpellForNvcc(cuda.nvcc);
  GPUCC_TRY(options.RequireNoneHidden());
  Append(arguments, targets);
  Append(arguments, options.words);
  Append(arguments,
         {"--device-link", "-Wno-deprecated-gpu-targets", "-o", DeviceLinkOutput(context)});

  // nvcc gives nvlink's line to a shell as one string, which the kernel limits to 128 kB.
  const auto path_of = [&](size_t i) { return Concat(context.scratch, "/", i, ".o"); };
  Words paths;
  for (const DeviceObject* object : objects) {
    GPUCC_TRY(WriteFile(paths.emplace_back(path_of(paths.size())), object->bytes));
  }
  const std::string list = context.scratch + "/objects";
  GPUCC_TRY(
      WriteFile(list, llvm::join(ArrayRef(paths).drop_back(paths.empty() ? 0 : 1), "\n") + "\n"));
  Append(arguments,
         {"--nvlink-options=--options-file=" + list, paths.empty() ? "-lcudadevrt" : paths.back()});

  Command command = NvccCommand(*context.toolchain.cuda, arguments);
  command.environment["TMPDIR"] = context.scratch;
  GPUCC_ASSIGN(ProcessResult result, context.run("device link", command, Capture::kText));
  if (!result.err.empty()) {
    for (size_t i = 0; i < objects.size(); ++i)
      result.err = ReplaceAll(result.err, paths[i], objects[i]->name);
  }
  return result;
}

}  // namespace gpucc
