#include "lib/link/nvlink.h"

#include <unistd.h>

#include <set>

#include "lib/backends/nvcc/query.h"
#include "lib/backends/nvcc/shell_script.h"
#include "lib/formats/elf.h"
#include "lib/job/output_check.h"
#include "lib/link/targets.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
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

struct Modules {
  Words paths;
  Words ids;
  std::vector<Fatbin> fatbins;
};

// nvlink silently ignores an object that holds several modules, as `ld -r` makes them, so each
// module gets a copy of the object in which it is the only one.
Status WriteModules(const DeviceObject& object, const std::string& scratch, Modules& modules) {
  GPUCC_ASSIGN(const std::vector<Fatbin> fatbins,
               ReadFatbins(SectionContents(object.bytes, CudaFatbinSection(true)), object.name));
  Words ids = ModuleIdEntries(object.bytes);
  std::erase_if(ids, [](StringRef entry) { return entry.starts_with(kLinkedEntryPrefix); });
  if (fatbins.empty() || fatbins.size() != ids.size()) {
    return Error(Concat("the device link cannot read '", object.name, "'"),
                 {"its relocatable device code is hidden in an LTO object",
                  "compile it with gpucc, with -ffat-lto-objects, or without -flto"});
  }
  for (const auto& [id, fatbin] : llvm::zip_equal(ids, fatbins)) {
    if (!llvm::is_contained(object.module_ids, id)) continue;  // It is device-linked already.
    std::string bytes = object.bytes;
    if (fatbins.size() > 1) {
      ReplaceSection(bytes, CudaFatbinSection(true), fatbin.bytes);
      ReplaceSection(bytes, kModuleIdSection, id + '\0');
    }
    modules.paths.push_back(Concat(scratch, "/module-", modules.paths.size(), ".o"));
    modules.ids.push_back(id);
    modules.fatbins.push_back(fatbin);
    GPUCC_TRY(WriteFile(modules.paths.back(), bytes));
  }
  return OkStatus();
}

// A cubin or PTX file is for one target, so here the line may choose among the objects' targets.
Status NarrowToOneTarget(DeviceLinkTargets& chosen, const std::vector<Fatbin>& fatbins,
                         const std::vector<Arch>& requested) {
  if (!requested.empty()) {
    chosen.warning.clear();
    chosen.targets.clear();
    for (const Arch& arch : std::set(requested.begin(), requested.end())) {
      GPUCC_TRY(RequireTarget(fatbins, arch, chosen.lto));
      chosen.targets.push_back({arch, arch});
    }
  }
  if (chosen.targets.size() == 1) return OkStatus();
  const auto names = llvm::map_range(chosen.targets, std::mem_fn(&Target::Name));
  return Error("-dlink with -cubin or -ptx takes one target",
               {Concat("this link is for ", llvm::join(names, ", ")),
                "name one with --cuda-gpu-arch, or use -fatbin"});
}

// The options that tell nvcc what to make, and for which targets.
StatusOr<Words> TargetOptions(const Invocation& invocation, const std::vector<Fatbin>& fatbins) {
  const CudaOptions& cuda = invocation.cuda;
  const Mode product = invocation.device_link_product;
  if (fatbins.empty() && product == Mode::kObject) return Words{};
  if (fatbins.empty()) {
    return Error("no input has relocatable device code to link",
                 {.hint = "compile the sources with -fgpu-rdc or -dc"});
  }
  std::vector<Arch> requested;
  for (const TargetOption& option : cuda.targets) {
    if (!option.names_targets()) continue;
    for (const std::string& name : Split(option.value, ",=[]\"")) {
      const std::optional<Arch> arch = ParseArch(name);
      if (arch && name.starts_with("sm_")) requested.push_back(*arch);
    }
  }
  GPUCC_ASSIGN(DeviceLinkTargets chosen, ChooseDeviceLinkTargets(fatbins, requested, cuda.lto));
  if (product == Mode::kPtx && !chosen.lto) {
    return Error("a device link gives PTX only with link-time optimisation",
                 {.hint = "compile and link with -dlto, or use -cubin or -fatbin"});
  }
  if (product == Mode::kCubin || product == Mode::kPtx)
    GPUCC_TRY(NarrowToOneTarget(chosen, fatbins, requested));
  if (!chosen.warning.empty()) Say("warning", chosen.warning);
  Words options;
  for (const Target& target : chosen.targets) options.push_back(target.ToGencode());
  if (product == Mode::kCubin) options.emplace_back("--cubin");
  if (product == Mode::kFatbin) options.emplace_back("--fatbin");
  if (product == Mode::kPtx) options.emplace_back("--ptx");
  // With several targets, nvcc itself makes nvlink's messages name theirs.
  if (chosen.targets.size() == 1) options.emplace_back("--nvlink-options=--report-arch");
  if (chosen.lto) options.emplace_back("--dlink-time-opt");
  if (chosen.debug && !chosen.lto && !cuda.Has("--device-debug"))
    options.emplace_back("--device-debug");
  return options;
}

// For LTO nvlink opens FOLDER/lib64/libnvvm.so, which pip's layout lacks.
std::string UsableNvvmFolder(const std::string& folder, const LinkContext& context) {
  const std::string library = context.toolchain.cuda->SharedLibrary("nvvm");
  if (Exists(folder + "/lib64/libnvvm.so") || library.empty()) return folder;
  std::string own = context.scratch + "/nvvm";
  const auto link = [&](const std::string& target, const char* name) {
    return Exists(own + name) || symlink(target.c_str(), (own + name).c_str()) == 0;
  };
  const bool made = CreateDirectories(own + "/lib64").ok() && link(library, "/lib64/libnvvm.so") &&
                    link(AbsolutePath(folder + "/libdevice"), "/libdevice");
  return made ? own : folder;
}

Step DeviceLinkStep(const Command& command) {
  const Words& argv = command.argv;
  const std::string program = FileName(argv[0]);
  Step step{program == kHostShimName ? "device link glue" : program, "", {command}};
  for (size_t i = 1; i < argv.size(); ++i) {
    const auto [option, value] = StringRef(argv[i]).split('=');
    if (option == "--arch") step.target = value;
    if (argv[i - 1] == "-o") step.action.outputs.push_back(argv[i]);
    // With -emit-ptx, nvlink is given the name of the list of modules and does not write it.
    if (IsOneOf(option, {"--create", "--embedded-fatbin"}) ||
        (option == "--register-link-binaries" && !llvm::is_contained(argv, "-emit-ptx"))) {
      step.action.outputs.emplace_back(value);
    }
  }
  AddOutputCheck(step.action);
  return step;
}

// The commands of `nvcc --device-link`, for gpucc to run directly: nvcc passes each to a shell as
// one argument, which cannot hold thousands of objects. Gives nvcc's own command if its --dryrun
// listing is not understood. The dry run gets only the first input, and the rest are added
// afterwards, because nvcc moves a long line into an options file that a dry run does not leave
// behind.
StatusOr<std::vector<Step>> DeviceLinkSteps(const LinkContext& context, Command nvcc,
                                            const Words& inputs, const NvccWords& options) {
  Command dry_run = nvcc;
  Append(dry_run.argv, {inputs.front(), "--dryrun"});
  Append(nvcc.argv, inputs);
  GPUCC_ASSIGN(const ProcessResult listed, RunProcess(dry_run));
  const ShellScript script = ReadShellScript(listed.err);
  if (!listed.ok() || !script.not_understood.empty()) {
    GPUCC_TRY(options.RequireNoneHidden());
    return std::vector{DeviceLinkStep(nvcc)};
  }
  WriteAll(STDERR_FILENO, script.warnings);
  std::vector<Step> steps;
  for (Words argv : script.commands) {
    for (std::string& word : argv) {
      word = options.Reveal(word);
      if (StringRef folder = word; folder.consume_front("-nvvmpath=")) {
        word = "-nvvmpath=" + UsableNvvmFolder(folder.str(), context);
      }
    }
    if (const auto first = llvm::find(argv, inputs.front()); first != argv.end()) {
      argv.insert(first + 1, inputs.begin() + 1, inputs.end());
    }
    GPUCC_ASSIGN(const Command command, script.CommandFor(argv, context.scratch));
    steps.push_back(DeviceLinkStep(command));
  }
  return steps;
}

Status CheckModulesAreLinked(const std::string& path, const Words& module_ids) {
  if (!path.ends_with(".o")) return OkStatus();
  GPUCC_ASSIGN(const auto object, MapFile(path));
  const Words listed = ModuleIdEntries(object->getBuffer());
  const std::set entries(listed.begin(), listed.end());
  for (const std::string& id : module_ids) {
    if (entries.contains(Concat(kLinkedEntryPrefix, id))) continue;
    return Error(Concat("nvlink left out the module ", id),
                 {"it ignores objects for another host processor, or from a newer toolkit",
                  "compile and link with the same toolkit and host compiler"});
  }
  return OkStatus();
}

}  // namespace

std::string DeviceLinkSuffix(const Invocation& invocation) {
  const Mode product = invocation.device_link_product;
  if (product == Mode::kObject) return ".o";
  if (product == Mode::kPtx) return ".lto.ptx";
  return product == Mode::kCubin ? ".cubin" : ".fatbin";
}

std::string DeviceLinkOutput(const LinkContext& context) {
  return context.scratch + "/device-link" + DeviceLinkSuffix(context.invocation);
}

StatusOr<ProcessResult> RunNvlink(const LinkContext& context,
                                  const std::vector<const DeviceObject*>& objects) {
  GPUCC_TRY(context.toolchain.cuda.status());
  const CudaOptions& cuda = context.invocation.cuda;
  Modules modules;
  for (const DeviceObject* object : objects)
    GPUCC_TRY(WriteModules(*object, context.scratch, modules));

  const HostShim shim{context.scratch, context.toolchain.host, HostOptions(context.invocation)};
  GPUCC_ASSIGN(Words arguments, shim.Install());
  GPUCC_ASSIGN(const Words targets, TargetOptions(context.invocation, modules.fatbins));
  const NvccWords options = SpellForNvcc(cuda.nvcc);
  Append(arguments, targets);
  Append(arguments, options.words);
  Append(arguments,
         {"--device-link", "-Wno-deprecated-gpu-targets", "-o", DeviceLinkOutput(context)});
  // nvlink would take its inputs for the whole program, and drop each kernel that only other host
  // code refers to.
  if (llvm::none_of(options.words, [](StringRef word) { return word.contains("host-info"); })) {
    arguments.emplace_back("--nvlink-options=--ignore-host-info");
  }
  Words inputs = modules.paths;
  if (inputs.empty()) {
    GPUCC_TRY(WriteFile(inputs.emplace_back(context.scratch + "/empty.a"), "!<arch>\n"));
  }
  Command nvcc = NvccCommand(*context.toolchain.cuda, arguments);
  nvcc.environment["TMPDIR"] = context.scratch;

  GPUCC_ASSIGN(const std::vector<Step> steps, DeviceLinkSteps(context, nvcc, inputs, options));
  GPUCC_ASSIGN(ProcessResult all, context.run(steps, Capture::kText));
  if (!all.ok()) all.exit_code = 1;
  // The runner has taken the scratch folder out of the messages.
  for (size_t i = 0; i < modules.paths.size() && !all.err.empty(); ++i)
    all.err = ReplaceAll(all.err, FileName(modules.paths[i]), modules.fatbins[i].owner);
  if (!all.ok()) return all;
  // nvlink only warns when an object has no code for a target, and leaves out its kernels.
  // ChooseDeviceLinkTargets should prevent that, but a newer toolkit may have rules that it lacks.
  for (const StringRef line : llvm::split(all.err, '\n')) {
    if (!line.contains("SM Arch (") || !line.contains("not found in")) continue;
    return Error("the device link would leave out an object's kernels",
                 {line.str(), "compile all objects with the same --cuda-gpu-arch options"});
  }
  GPUCC_TRY(CheckModulesAreLinked(DeviceLinkOutput(context), modules.ids));
  return all;
}

}  // namespace gpucc
