#include "lib/link/device_link.h"

#include <set>

#include "lib/link/nvlink.h"
#include "lib/support/files.h"

namespace gpucc {
namespace {

using Ids = std::set<std::string>;
using Selection = std::vector<const DeviceObject*>;

// The modules that no device link is sure to cover.
Ids UnlinkedIds(const std::vector<DeviceObject>& objects) {
  Ids ids;
  for (const DeviceObject& object : objects)
    ids.insert(object.module_ids.begin(), object.module_ids.end());
  for (const DeviceObject& object : objects) {
    if (object.lazy) continue;
    for (const std::string& id : object.linked_ids) ids.erase(id);
  }
  return ids;
}

// Chooses the object that supplies each module in `ids`: one that the line names directly, else the
// first archive member that has it, as the host linker would.
StatusOr<Selection> Select(const std::vector<DeviceObject>& objects, const Ids& ids) {
  std::map<std::string, const DeviceObject*> owners;
  Selection selection;
  for (const bool lazy : {false, true}) {
    for (const DeviceObject& object : objects) {
      bool taken = false;
      for (const std::string& id : object.module_ids) {
        if (object.lazy != lazy || !ids.contains(id)) continue;
        const auto [owner, is_new] = owners.emplace(id, &object);
        if (!is_new && !lazy) {
          return Error(
              Concat("'", owner->second->name, "' and '", object.name, "' have one module id"),
              {"they were compiled by the same command, or one is a copy of the other",
               "give each its own output name or -frandom-seed"});
        }
        taken |= is_new;
      }
      if (taken) selection.push_back(&object);
    }
  }
  return selection;
}

std::string TrialOutput(const LinkContext& context) { return context.scratch + "/trial"; }

// Links without device code, and reads off which modules came in and still lack a device link.
StatusOr<Ids> TrialLink(const LinkContext& context, const LinkLine& line,
                        const Ids& wanted_symbols) {
  Words arguments;
  for (const std::string& symbol : wanted_symbols) Append(arguments, {"-u", symbol});
  GPUCC_TRY(RunTrialLink(context, line, arguments).status());
  GPUCC_ASSIGN(const auto program, MapFile(TrialOutput(context)));
  const Words entries = ModuleIdEntries(program->getBuffer());
  Ids ids(entries.begin(), entries.end());
  for (StringRef entry : entries) {
    if (entry.consume_front(kLinkedEntryPrefix)) ids.erase(entry.str());
  }
  return ids;
}

Ids UndefinedSymbols(StringRef nvlink_output) {
  Ids symbols;
  for (const StringRef line : llvm::split(nvlink_output, '\n')) {
    const StringRef name = line.split("Undefined reference to '").second.split('\'').first;
    if (!name.empty()) symbols.insert(name.str());
  }
  return symbols;
}

StatusOr<std::string> Finish(const LinkContext& context, const ProcessResult& result) {
  if (!result.ok()) return ReportFailure(result);
  PrintOutput(result);
  return DeviceLinkOutput(context);
}

}  // namespace

Command LinkContext::HostCommand(ArrayRef<std::string> arguments) const {
  Command command = toolchain.host.CommandFor(arguments);
  command.stdin_path = stdin_path;
  command.environment["TMPDIR"] = scratch;
  return command;
}

StatusOr<ProcessResult> RunTrialLink(const LinkContext& context, const LinkLine& line,
                                     Words options) {
  const std::string output = TrialOutput(context);
  Append(options, line.arguments);
  // The linker obeys the last -Map, --dependency-file and so on, so repeating them with scratch
  // paths keeps the trial from overwriting the user's files.
  for (const LinkerOption& option : line.side_files)
    Append(options, ForLinker({Concat("--", option.name, "=", output, ".", option.name)}));
  Append(options, {"-Wl,--unresolved-symbols=ignore-all", "-o", output, "-Wl,-o," + output});
  GPUCC_ASSIGN(ProcessResult result, context.Run("trial link", context.HostCommand(options)));
  if (result.ok()) return result;
  result.out.clear();
  return ReportFailure(result);
}

bool MayNeedDeviceLink(const std::vector<DeviceObject>& objects) {
  return !UnlinkedIds(objects).empty();
}

StatusOr<std::string> DeviceLinkForProgram(const LinkContext& context, const LinkLine& line,
                                           const std::vector<DeviceObject>& objects) {
  const bool has_lazy =
      llvm::any_of(objects, [](const DeviceObject& object) { return object.lazy; });
  Ids wanted_symbols;
  std::optional<ProcessResult> failure;
  Selection previous;
  bool wants_everything = false;
  while (true) {
    GPUCC_ASSIGN(const Ids ids,
                 has_lazy ? TrialLink(context, line, wanted_symbols) : UnlinkedIds(objects));
    GPUCC_ASSIGN(const Selection selection, Select(objects, ids));
    if (selection.empty()) return "";

    if (selection != previous) {
      previous = selection;
      GPUCC_ASSIGN(const ProcessResult result, RunNvlink(context, selection));
      if (result.ok() || !has_lazy) return Finish(context, result);
      if (wants_everything) break;
      failure = result;
      // An archive member may be needed by device code alone. Its host code defines a symbol of the
      // same name as the missing one, so -u makes the next trial link take that member.
      const Ids undefined = UndefinedSymbols(result.err);
      if (undefined.empty()) break;
      wanted_symbols.insert(undefined.begin(), undefined.end());
    } else if (!std::exchange(wants_everything, true)) {
      // No host symbol led to the missing code, so take every member, as nvcc does.
      for (const std::string& id : UnlinkedIds(objects)) wanted_symbols.insert("__fatbinwrap" + id);
    } else {
      break;
    }
  }
  return ReportFailure(*failure);
}

StatusOr<std::string> DeviceLinkAll(const LinkContext& context,
                                    const std::vector<DeviceObject>& objects) {
  GPUCC_ASSIGN(const Selection selection, Select(objects, UnlinkedIds(objects)));
  GPUCC_ASSIGN(const ProcessResult result, RunNvlink(context, selection));
  return Finish(context, result);
}

}  // namespace gpucc
