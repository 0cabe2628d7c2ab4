#include "lib/backends/link/link.h"

#include "lib/backends/elf.h"
#include "lib/backends/link/bundle_link.h"
#include "lib/backends/link/hip_link.h"
#include "lib/backends/link/other_runtimes.h"
#include "lib/support/files.h"

namespace gpucc {
namespace {

Status RunHostLink(const LinkContext& context, const Words& arguments, Capture capture,
                   const std::string& output) {
  const StatusOr<ProcessResult> result =
      context.run("link", context.HostCommand(arguments), capture);
  if (!result.ok() || result->signal != 0) RemoveRegularFile(output);
  GPUCC_TRY(result.status());
  return result->ok() ? OkStatus() : ReportFailure(*result);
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
  if (!link.device_objects.empty() || llvm::any_of(link.bundled_objects, [](auto& object) {
        return object.kind != BundledObject::kSycl;
      })) {
    return Error("a device link by itself takes either nvlink's objects or SYCL's",
                 {.hint = "leave it out: an ordinary link with gpucc does every device link"});
  }
  GPUCC_ASSIGN(const Words objects, LinkBundles(context, nullptr, link.bundled_objects));
  return objects.front();
}

}  // namespace

bool PreparedLink::is_one_command() const {
  return line.rpath_if_needed.empty() && !(line.is_final && MayNeedDeviceLink(device_objects)) &&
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
  GPUCC_ASSIGN(LinkLine line, MakeLinkLine(invocation, toolchain, inputs, search));
  if (line.is_final) Append(line.arguments, HipAndSyclRuntimes(invocation, inputs.needs, settings));
  return PreparedLink{std::move(line), std::move(inputs.needs.device_objects),
                      std::move(inputs.needs.bundled_objects)};
}

Status RunLink(const LinkContext& context, const PreparedLink& link) {
  const std::string& named = context.invocation.output;
  if (context.invocation.mode == Mode::kDeviceLink) {
    GPUCC_ASSIGN(const std::string object, OnlyDeviceLink(context, link));
    GPUCC_ASSIGN(const std::string bytes, ReadFile(object));
    return WriteFileAtomically(named.empty() ? "a_dlink.o" : named, bytes);
  }

  Words arguments = link.line.arguments;
  LinkLine trial = link.line;
  if (MayNeedTrialLink(link)) {
    GPUCC_ASSIGN(const Words stand_ins, HipStandIns(context, link.bundled_objects));
    trial.arguments.insert(trial.arguments.begin(), stand_ins.begin(), stand_ins.end());
  }
  if (link.line.is_final && MayNeedDeviceLink(link.device_objects)) {
    GPUCC_ASSIGN(const std::string object,
                 DeviceLinkForProgram(context, trial, link.device_objects));
    // First, so that it draws the members that only device code needs out of their archives.
    if (!object.empty()) arguments.insert(arguments.begin(), object);
  }
  // Also where no library is added, since without it the kernels would be lost in silence.
  if (!link.line.is_partial) {
    GPUCC_ASSIGN(const Words objects, LinkBundles(context, &trial, link.bundled_objects));
    arguments.insert(arguments.begin(), objects.begin(), objects.end());
  }
  const std::string output = named.empty() ? "a.out" : named;
  GPUCC_TRY(RunHostLink(context, arguments, Capture::kNothing, output));
  if (link.line.rpath_if_needed.empty() || !NeedsSharedRuntime(output)) return OkStatus();
  Append(arguments, link.line.rpath_if_needed);
  return RunHostLink(context, arguments, Capture::kText, output);  // Its warnings were just shown.
}

}  // namespace gpucc
