#include "lib/link/bundle_link.h"

#include "lib/link/hip_link.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/toolkit/sycl_toolkit.h"
#include "llvm/ADT/DenseSet.h"

namespace gpucc {
namespace {

using Selection = std::vector<const BundledObject*>;

// Whether a line of the linker's trace may stand for `object`. GNU ld writes "(DIR/libk.a)k.o" and
// the others "DIR/libk.a(k.o)", each spelling the folder in its own way; a member of a thin archive
// may be a plain path. For "thin.a(libk.a(k.o))" they name one archive or the other. A member too
// few would lose kernels, so only the file names are compared.
bool MayName(StringRef line, const BundledObject& object) {
  const StringRef name = object.name;
  const auto [archives, member] =
      name.ends_with(")") ? name.rtrim(')').rsplit('(') : std::pair(StringRef(), name);
  line = line.rtrim(')');
  if (!line.consume_back(FileName(member))) return false;
  if (line.empty() || line.ends_with("/") || line.ends_with(" ")) return true;
  return (line.ends_with("(") || line.ends_with(")")) &&
         llvm::any_of(llvm::split(archives, '('),
                      [&](StringRef archive) { return line.contains(FileName(archive)); });
}

StatusOr<Selection> TakenByLinker(const LinkContext& context, const LinkLine& line,
                                  const Selection& all) {
  if (llvm::none_of(all, [](auto* object) { return object->lazy; })) return all;
  GPUCC_ASSIGN(const ProcessResult trial, RunTrialLink(context, line, {"-Wl,--trace,--trace"}));
  Words traced = Split(trial.out, "\n");
  if (traced.empty()) return all;
  // Drops the trace lines of objects that the line names directly, which MayName could mistake for
  // archive members of the same name.
  for (const BundledObject* object : all) {
    if (!object->lazy) std::erase(traced, object->name);
  }
  Selection taken;
  llvm::copy_if(all, std::back_inserter(taken), [&](const BundledObject* object) {
    return !object->lazy ||
           llvm::any_of(traced, [&](StringRef entry) { return MayName(entry, *object); });
  });
  return taken;
}

Status CheckUsable(const Selection& selection) {
  const bool has_hip =
      llvm::any_of(selection, [](auto* object) { return object->kind == BundledObject::kHip; });
  for (const BundledObject* object : selection) {
    const std::string what =
        Concat("the kernels of '", object->name, "' would be missing from the program");
    if (object->kind == BundledObject::kNewDriver) {
      return Error(
          what, {"it comes from clang's new offloading driver, whose device link only clang can do",
                 "compile it with gpucc, or with clang's --no-offload-new-driver"});
    }
    if (object->kind == BundledObject::kMerged) {
      return Error(what, {"it is a partial link of several objects with GPU code, of which only "
                          "the first can be read",
                          "link those objects themselves, or an archive of them"});
    }
    if (object->kind == BundledObject::kLinkedHip && has_hip) {
      return Error(what,
                   {"it has had a HIP device link of its own, and a program can hold only one",
                    "put the objects from -fgpu-rdc into an ordinary archive"});
    }
  }
  return OkStatus();
}

// A device link cannot serve a target that one of its objects lacks.
StatusOr<Words> CommonTargets(const Selection& selection) {
  Words common = selection.front()->targets;
  std::string warning;
  for (const BundledObject* object : selection) {
    if (std::ranges::is_permutation(object->targets, selection.front()->targets)) continue;
    std::erase_if(common,
                  [&](auto& target) { return !llvm::is_contained(object->targets, target); });
    warning = Concat("'", selection.front()->name, "' is for ",
                     llvm::join(selection.front()->targets, ", "), ", and '", object->name,
                     "' for ", llvm::join(object->targets, ", "));
    if (common.empty()) {
      return Error("the objects' GPU code has no target in common",
                   {warning, "compile them all for the same targets"});
    }
  }
  if (!warning.empty())
    Say("warning",
        Concat("linking GPU code only for ", llvm::join(common, ", "), "\nnote: ", warning));
  return common;
}

StatusOr<ProcessResult> RunSyclLink(const LinkContext& context, const BundleLink& link) {
  GPUCC_ASSIGN(const SyclToolkit toolkit, FindSyclToolkit(context.settings));
  Words arguments = {"-fsycl-link", "-fPIC", "-Qunused-arguments"};
  if (link.targets != Words{"spir64-unknown-unknown"} &&
      !AnyStartsWith(link.options, {"-fsycl-targets="})) {
    arguments.push_back("-fsycl-targets=" + llvm::join(link.targets, ","));
  }
  Append(arguments, link.options);
  Append(arguments, link.paths);
  Append(arguments, {"-o", link.output});
  Command command = toolkit.clang.CommandFor(arguments);
  command.environment["TMPDIR"] = context.scratch;
  return context.Run("SYCL device link", command);
}

StatusOr<ProcessResult> RunOne(const LinkContext& context, const Selection& selection,
                               const std::string& output) {
  BundleLink link{.objects = selection, .output = output};
  GPUCC_ASSIGN(link.targets, CommonTargets(selection));
  for (const std::string& option : context.invocation.WordsOf({Argument::kGeneral})) {
    if (option.starts_with("-O") || option == "-g") link.options.push_back(option);
  }
  Append(link.options, context.invocation.cuda.clang_only);
  for (const BundledObject* object : selection) {
    GPUCC_TRY(WriteFile(
        link.paths.emplace_back(Concat(context.scratch, "/bundle", link.paths.size(), ".o")),
        object->bytes));
  }
  GPUCC_ASSIGN(ProcessResult result, selection.front()->kind == BundledObject::kHip
                                         ? RunHipLink(context, link)
                                         : RunSyclLink(context, link));
  for (const auto& [path, object] : llvm::zip_equal(link.paths, selection))
    result.err = ReplaceAll(result.err, FileName(path), object->name);
  return result;
}

// A library may be on the line twice, and the host linker takes only one copy of a member.
Selection OfKind(const Selection& objects, BundledObject::Kind kind) {
  Selection selection;
  llvm::DenseSet<StringRef> seen;
  llvm::copy_if(objects, std::back_inserter(selection), [&](auto* object) {
    return object->kind == kind && seen.insert(object->bytes).second;
  });
  return selection;
}

}  // namespace

StatusOr<Words> LinkBundles(const LinkContext& context, const LinkLine* line,
                            const std::vector<BundledObject>& objects) {
  Selection all;
  for (const BundledObject& object : objects) all.push_back(&object);
  GPUCC_ASSIGN(const Selection taken, line == nullptr ? all : TakenByLinker(context, *line, all));
  GPUCC_TRY(CheckUsable(taken));

  Words outputs;
  for (const BundledObject::Kind kind : {BundledObject::kHip, BundledObject::kSycl}) {
    const Selection selection = OfKind(taken, kind);
    if (selection.empty()) continue;
    const std::string& output =
        outputs.emplace_back(Concat(context.scratch, "/bundles", kind, ".o"));
    GPUCC_ASSIGN(ProcessResult result, RunOne(context, selection, output));
    // An archive member may be needed by device code alone, so that the host linker did not take
    // it. Then the link is repeated with every member. The messages are searched rather than the
    // exit code, because SYCL's link only warns of undefined symbols.
    if (const Selection every = OfKind(all, kind);
        every != selection && StringRef(result.err).contains_insensitive("undefined")) {
      GPUCC_ASSIGN(result, RunOne(context, every, output));
    }
    if (!result.ok()) return ReportFailure(result);
    PrintOutput(result);
  }
  return outputs;
}

}  // namespace gpucc
