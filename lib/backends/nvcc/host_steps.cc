#include "lib/backends/nvcc/host_steps.h"

#include "lib/backends/nvcc/fatbin_embedding.h"
#include "lib/formats/directive_scan.h"
#include "lib/formats/line_markers.h"
#include "lib/job/pass_steps.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/prefix_map.h"

namespace gpucc {
namespace {

// nvcc's options for the host compile, without the program, the mode, the input and the output.
Words ListedOptions(const NvccContext& context) {
  const ListedCommand& listed = *context.listing.Find(ListedCommand::kHostCompile);
  return listed.ArgumentsWithout({"-o", "-x"}, {"-c", listed.inputs[0]});
}

// Takes the macros and include folders off a compiler's arguments. Gives the -I options among them,
// since gcc passes those on to the assembler.
Words TakePreprocessorOptions(Command& command) {
  Words& options = command.argv;
  constexpr StringRef kNames[] = {"-D", "-U", "-I", "-isystem", "-iquote", "-idirafter"};
  Words kept;
  Words folders;
  for (size_t i = 0; i < options.size(); ++i) {
    std::string option = options[i];
    const auto* name = llvm::find_if(kNames, [&](StringRef n) { return option.starts_with(n); });
    if (i < command.response_from || name == std::end(kNames) || kept.back().starts_with("-X")) {
      kept.push_back(option);
      continue;
    }
    if (option == *name && i + 1 < options.size()) option += options[++i];
    if (*name == "-I") folders.push_back(option);
  }
  options = std::move(kept);
  return folders;
}

bool IsRelocatable(const BuiltinCall& call) { return call.arguments[0] == "relocatable"; }

// Writes the two files that cudafe++'s output includes: the stub from cicc, and the source of the
// fat binary. Without a second input, that only leaves a place for one.
Status WriteIncludedFiles(BuiltinCall& call) {
  GPUCC_ASSIGN(const Words texts, ReadFiles(call.inputs));
  GPUCC_TRY(WriteFile(call.outputs[0], texts[0]));
  const auto fatbin = texts.size() > 1 ? std::optional<StringRef>(texts[1]) : std::nullopt;
  return WriteFile(call.outputs[1], FatbinSource(fatbin, IsRelocatable(call)));
}
const Builtin kWriteGlue("write glue", WriteIncludedFiles);

// The compiler records the file in the first line marker as the object's source. So that marker
// gets the name of the user's source, which is the filter's argument. Other temporary files lose
// their folder, whose name is random.
Status RenameInText(BuiltinCall& call) {
  const std::string folder = ParentPath(call.inputs[0]);
  return EditFile(call.outputs[0], [&](StringRef text) {
    const std::string named =
        ReplaceAll(text, QuoteForMarker(call.inputs[0]), QuoteForMarker(call.arguments[0]));
    return folder.empty() ? named : ReplaceAll(named, folder + "/", "");
  });
}
const Builtin kRenameInText("rename temporaries", RenameInText);

// Keeps the host compile out of the cache if .incbin makes the assembler read a file, which its key
// does not cover.
Status CheckSelfContained(BuiltinCall& call) {
  GPUCC_ASSIGN(const auto text, MapFile(call.inputs[0]));
  if (AssemblerReadsFiles(text->getBuffer())) call.remark = "its assembly code reads other files";
  call.may_be_stored = call.remark.empty();
  return OkStatus();
}
const Builtin kCheckSelfContained("check self-contained", CheckSelfContained);

Status InsertIntoObject(BuiltinCall& call) {
  GPUCC_ASSIGN(Words files, ReadFiles(call.inputs));
  GPUCC_ASSIGN(const std::string object,
               InsertFatbin(std::move(files[0]), files[1], IsRelocatable(call)));
  return WriteFile(call.outputs[0], object);
}
const Builtin kInsertFatbin("insert fatbin", InsertIntoObject);

// For generated code. Its includes belong to no module of the user's, so clang must not check them.
Command GluePreprocessCommand(const NvccContext& context, const Words& options) {
  Command command = context.PreprocessCommand(options);
  std::erase_if(command.argv, [](StringRef word) {
    return IsOneOf(word, {"-fmodules-decluse", "-fmodules-strict-decluse"});
  });
  return command;
}

Step PreprocessStep(const NvccContext& context, Words options) {
  const std::string input = context.Path(kHostSourceFile);
  const std::string output = context.Path(kHostTextFile);
  Append(options, {"-w", "-E", "-x", "c++", input, "-o", output});
  return {"preprocess",
          "glue",
          {GluePreprocessCommand(context, options),
           {input, context.Path(kStubFile), context.Path(kFatbinSourceFile)},
           {output},
           {kRenameInText.With(context.job.source == "-" ? "<stdin>" : context.job.source)}},
          {.cost = 0.3}};
}

Step CompileStep(const NvccContext& context, Words options, const std::string& output) {
  const GpuJob& job = context.job;
  const char* mode = job.mode == Mode::kAssembly ? "-S" : "-c";
  Append(options, {job.mode == Mode::kSyntaxOnly ? "-fsyntax-only" : mode, "-x", "c++-cpp-output",
                   context.Path(kHostTextFile), "-o", output});
  // The assembler then runs beside the compiler, not after it.
  if (!job.traits.needs_real_output) options.emplace_back("-pipe");
  // Without a seed, gcc puts random numbers into LTO section names and coverage notes.
  if (job.traits.lto || job.traits.needs_real_output) {
    options.insert(options.begin(),
                   "-frandom-seed=" + MakeModuleId({job.id_parts.source, job.id_parts.output}));
  }
  // The device link reads machine-code sections, which a plain LTO object lacks.
  if (job.traits.lto && job.invocation->cuda.relocatable) {
    options.emplace_back(context.listing.host_is_clang ? "-fno-lto" : "-ffat-lto-objects");
  }
  Action action{context.HostCommand(options), {context.Path(kHostTextFile)}};
  // The text is preprocessed already, so these options have no effect. In the key, a new target or
  // include folder would compile the host code again.
  const Words assembler_folders = TakePreprocessorOptions(action.command);
  if (job.mode != Mode::kSyntaxOnly) action.outputs = {output};
  if (context.for_cache) {
    action.inputs.push_back(context.HostReadSet());
    action.filters.push_back(kCheckSelfContained.With());
  }
  if (!job.host_wrapper.empty())
    action.properties.push_back({"host compiler's wrapper", job.host_wrapper});
  if (job.traits.native) action.properties.push_back({"processor", CpuIdentity()});
  if (job.traits.debug || job.traits.lto) {
    // No prefix map reaches the folder in gcc's IR.
    const bool is_mapped = !job.traits.lto || context.listing.host_is_clang;
    const std::string here = WorkingDirectory();
    action.properties.push_back(
        {kMappedFolderLabel, is_mapped ? MapPath(here, context.query.shim.options) : here});
  }
  // The host compile takes from half as long as a cicc to three times as long. Its cost is set high
  // so that it starts early: started last, it would run on while the other cores are idle.
  Step step{"host compile",
            "",
            action,
            {.cost = 12,
             .memory_per_input_byte = 80,
             .cacheable = context.for_cache && !job.traits.needs_real_output}};
  step.hints.assembler_folders = assembler_folders;
  step.hints.has_debug_information = job.traits.debug || job.traits.instrumented;
  step.TakePathOutOfKey();
  return step;
}

bool HasRelocatableCode(const NvccContext& context) {
  return llvm::is_contained(context.listing.Find(ListedCommand::kFatbinary)->argv, "--device-c");
}

}  // namespace

StatusOr<Step> StubHeadersStep(const NvccContext& context) {
  const std::string input = context.Path("stub-headers.h");
  const std::string output = context.Path("stub-headers.txt");
  GPUCC_TRY(WriteFile(input,
                      "#define __CUDA_INTERNAL_COMPILATION__\n"
                      "#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__\n"
                      "#include \"crt/host_runtime.h\"\n"));
  Words options = ListedOptions(context);
  Append(options, {"-w", "-E", "-P", "-dD", "-x", "c++", input, "-o", output});
  return Step{"preprocess stub headers",
              "",
              {GluePreprocessCommand(context, options), {input}, {output}},
              {.cost = 0.1}};
}

HostSide PlanHostSide(const NvccContext& context) {
  const GpuJob& job = context.job;
  const std::string& fatbin = context.listing.Find(ListedCommand::kFatbinary)->outputs[0];
  const std::string kind = HasRelocatableCode(context) ? "relocatable" : "whole";
  const Words options = ListedOptions(context);
  const bool in_place = job.traits.needs_real_output && !job.output.empty();
  const bool insert_later = job.mode == Mode::kObject && !job.traits.lto && !in_place;
  const std::string output = in_place ? job.output : context.query.shim.OutputPlaceholder();
  const std::string object = insert_later ? context.Path("host.o") : output;

  HostSide host{.compile = CompileStep(context, options, object)};
  if (insert_later) host.insertion = kInsertFatbin.MakeStep({object, fatbin}, {output}, kind);
  Words included = {context.listing.stub_from};
  if (!insert_later) included.push_back(fatbin);
  host.preparation = {kWriteGlue.MakeStep(
      included, {context.Path(kStubFile), context.Path(kFatbinSourceFile)}, kind)};
  host.preparation.push_back(PreprocessStep(context, options));
  return host;
}

std::string HostSideWarnings(const NvccContext& context) {
  if (!context.job.traits.lto || !HasRelocatableCode(context) || !context.listing.host_is_clang)
    return "";
  return Concat("gpucc: warning: compiling '", context.job.source,
                "' without -flto: the device link cannot read clang's LTO objects\n");
}

}  // namespace gpucc
