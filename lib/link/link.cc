#include "lib/link/link.h"

#include <unistd.h>

#include "lib/formats/elf.h"
#include "lib/link/bundle_link.h"
#include "lib/link/hip_link.h"
#include "lib/link/large_code.h"
#include "lib/link/nvlink.h"
#include "lib/link/temporary_names.h"
#include "lib/support/files.h"

namespace gpucc {
namespace {

// Gives what the linker printed, unless it failed.
StatusOr<ProcessResult> RunHostLink(const LinkContext& context, const Words& arguments,
                                    const std::string& output) {
  StatusOr<ProcessResult> result =
      context.Run("link", context.HostCommand(arguments),
                  isatty(STDERR_FILENO) != 0 ? Capture::kColouredText : Capture::kText);
  if (!result.ok() || result->signal != 0) RemoveRegularFile(output);
  if (result.ok() && !result->ok()) return ReportFailure(*result);
  return result;
}

bool NeedsSharedRuntime(const std::string& path) {
  if (!IsRegularFile(path)) return false;
  const auto file = MapFile(path);
  return file.ok() && SectionContents((*file)->getBuffer(), ".dynstr").contains("libcudart.so");
}

// Only a trial link tells which of an archive's members the linker takes.
bool MayNeedTrialLink(const PreparedLink& link) {
  return llvm::any_of(link.device_objects, [](auto& object) { return object.lazy; }) ||
         llvm::any_of(link.bundled_objects, [](auto& object) { return object.lazy; });
}

StatusOr<std::string> OnlyDeviceLink(const LinkContext& context, const PreparedLink& link) {
  if (link.bundled_objects.empty()) return DeviceLinkAll(context, link.device_objects);
  if (context.invocation.device_link_product != Mode::kObject) {
    return Error(Concat("a device link of '", link.bundled_objects.front().name,
                        "' can give only an object"),
                 {"-cubin, -fatbin and -ptx are for CUDA", "remove that option"});
  }
  if (!link.device_objects.empty() || llvm::any_of(link.bundled_objects, [](auto& object) {
        return object.kind != BundledObject::kSycl;
      })) {
    return Error("a device link by itself takes either nvlink's objects or SYCL's",
                 {.hint = "leave it out: an ordinary link with gpucc does every device link"});
  }
  GPUCC_ASSIGN(const Words objects, LinkBundles(context, nullptr, link.bundled_objects));
  return objects.front();
}

// Runs the device links that `link` needs, and then `line` with their objects.
Status LinkProgram(const LinkContext& context, const PreparedLink& link, const LinkLine& line,
                   const std::string& output) {
  Words arguments = line.arguments;
  LinkLine trial = line;
  if (MayNeedTrialLink(link)) {
    GPUCC_ASSIGN(const Words stand_ins, HipStandIns(context, link.bundled_objects));
    trial.arguments.insert(trial.arguments.begin(), stand_ins.begin(), stand_ins.end());
  }
  if (line.is_final && MayNeedDeviceLink(link.device_objects)) {
    GPUCC_ASSIGN(const std::string object,
                 DeviceLinkForProgram(context, trial, link.device_objects));
    // The device link's object goes first, so that its undefined symbols make the linker take the
    // archive members that only device code needs.
    if (!object.empty()) arguments.insert(arguments.begin(), object);
  }
  // HIP and SYCL are device-linked even under -nostdlib and -nodefaultlibs. Otherwise the link
  // would succeed, and the program would have no kernels.
  if (!line.is_partial) {
    GPUCC_ASSIGN(const Words objects, LinkBundles(context, &trial, link.bundled_objects));
    arguments.insert(arguments.begin(), objects.begin(), objects.end());
  }
  GPUCC_ASSIGN(const ProcessResult result, RunHostLink(context, arguments, output));
  PrintOutput(result);
  if (line.rpath_if_needed.empty() || !NeedsSharedRuntime(output)) return OkStatus();
  Append(arguments, line.rpath_if_needed);
  return RunHostLink(context, arguments, output).status();  // Its warnings were just shown.
}

}  // namespace

bool PreparedLink::is_one_command() const {
  return line.rpath_if_needed.empty() && !has_large_device_code &&
         !(line.is_final && MayNeedDeviceLink(device_objects)) &&
         (line.is_partial || bundled_objects.empty());
}

StatusOr<PreparedLink> PrepareLink(const Invocation& invocation, const Settings& settings,
                                   const Toolchain& toolchain, const ObjectSources& sources) {
  const std::vector<LinkerOption> options = LinkerOptionsOf(invocation);
  LibrarySearch search(invocation, toolchain.host, options);
  LinkInputs inputs = ReadLinkInputs(invocation, toolchain, options, sources, search);
  if (inputs.names_static_runtime && inputs.needs.shared_runtime && inputs.needs.runtime) {
    Say("warning",
        "this link names the static CUDA runtime, and one of its libraries uses the shared one\n"
        "note: each has its own state, so errors and the current device do not cross between them\n"
        "hint: link the shared runtime instead");
  }
  GPUCC_ASSIGN(LinkLine line, MakeLinkLine(invocation, settings, toolchain, inputs, search));
  llvm::copy_if(options, std::back_inserter(line.side_files), IsSideFileOption);
  // ThinLTO's first run of the linker writes only an index. The second does the device link.
  if (llvm::any_of(invocation.WordsOf({Argument::kLinkInput}),
                   [](StringRef word) { return word.contains("thinlto-index-only"); }))
    return PreparedLink{.line = std::move(line), .sources = sources};
  const bool is_large = !line.is_partial && HasLargeDeviceCode(inputs);
  return PreparedLink{std::move(line), std::move(inputs.needs.device_objects),
                      std::move(inputs.needs.bundled_objects), sources, is_large};
}

Status RunLink(const LinkContext& given, const PreparedLink& link) {
  const TemporaryNames names(given.scratch, link.sources);
  LinkContext context = given;
  context.run = [&](const std::vector<Step>& steps, Capture capture) {
    StatusOr<ProcessResult> result = given.run(steps, capture);
    if (result.ok()) {
      result->out = names.Rename(result->out);
      result->err = names.Rename(result->err);
    }
    return result;
  };

  const std::string& named = context.invocation.output;
  if (context.invocation.mode == Mode::kDeviceLink) {
    GPUCC_ASSIGN(const std::string path, OnlyDeviceLink(context, link));
    GPUCC_ASSIGN(const auto file, MapFile(path));
    return WriteFileAtomically(
        named.empty() ? "a_dlink" + DeviceLinkSuffix(context.invocation) : named,
        file->getBuffer());
  }

  LinkLine line = link.line;
  Words layout;
  if (link.has_large_device_code) {
    GPUCC_ASSIGN(layout, LargeCodeOptions(context));
    Append(line.arguments, layout);
  }
  const std::string output = named.empty() ? "a.out" : named;
  Status status = LinkProgram(context, link, line, output);
  if (IsReported(status) && link.has_large_device_code && layout.empty()) {
    Say("note",
        "with gold and mold, a program cannot hold 2 GB of device code\n"
        "hint: if relocations overflow, link with -fuse-ld=bfd or -fuse-ld=lld");
  }
  // A linker may write its map and depfile even when it fails, so they are amended either way.
  status.Update(names.AmendSideFiles(line.side_files, output));
  return status;
}

}  // namespace gpucc
