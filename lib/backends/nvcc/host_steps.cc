#include "lib/backends/nvcc/host_steps.h"

#include "lib/backends/line_markers.h"
#include "lib/backends/nvcc/fatbin_embedding.h"
#include "lib/backends/nvcc/skeleton.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/prefix_map.h"

namespace gpucc {
namespace {

constexpr StringRef kSkeletonFile = "host.skeleton";

// nvcc's options for the host compile, without the program, the mode, the input and the output.
Words ListedOptions(const ListedCommand& listed) {
  Words options;
  for (size_t i = 1; i < listed.argv.size(); ++i) {
    const std::string& word = listed.argv[i];
    if (IsOneOf(word, {"-o", "-x"})) {
      ++i;
    } else if (word != "-c" && word != listed.inputs[0]) {
      options.push_back(word);
    }
  }
  return options;
}

Words WithoutMacros(ArrayRef<std::string> options) {
  Words kept;
  for (size_t i = 0; i < options.size(); ++i) {
    const bool is_value = !kept.empty() && kept.back().starts_with("-X");
    if (is_value || !options[i].starts_with("-D")) {
      kept.push_back(options[i]);
    } else if (options[i] == "-D") {
      ++i;
    }
  }
  return kept;
}

// `fatbin` is empty if it is inserted later.
Step GlueStep(const NvccContext& context, const std::string& fatbin, bool relocatable) {
  const std::string from = context.listing.stub_from;
  const Words outputs = {context.Path(kStubFile), context.Path(kFatbinSourceFile)};
  Words inputs = {from};
  if (!fatbin.empty()) inputs.push_back(fatbin);
  return InternalStep("write glue", inputs, outputs, [=]() -> Status {
    GPUCC_ASSIGN(const std::string stub, ReadFile(from));
    GPUCC_TRY(WriteFile(outputs[0], stub));
    if (fatbin.empty()) return WriteFile(outputs[1], FatbinSource(std::nullopt, relocatable));
    GPUCC_ASSIGN(const auto bytes, MapFile(fatbin));
    return WriteFile(outputs[1], FatbinSource(bytes->getBuffer(), relocatable));
  });
}

Step SkeletonStep(const NvccContext& context, const std::shared_ptr<Words>& cuts) {
  const std::string input = context.Path(kHostSourceFile);
  const std::string output = context.Path(kSkeletonFile);
  return InternalStep("cut glue", {input}, {output}, [=]() -> Status {
    GPUCC_ASSIGN(const auto source, MapFile(input));
    Skeleton skeleton = MakeSkeleton(source->getBuffer());
    *cuts = std::move(skeleton.cuts);
    return WriteFile(output, skeleton.text);
  });
}

// Reads the skeleton if `cuts` is given, and the whole source if it is not or the skeleton fails.
Step PreprocessStep(const NvccContext& context, const Words& options,
                    const std::shared_ptr<Words>& cuts) {
  const std::string source = context.Path(kHostSourceFile);
  const std::string input = cuts ? context.Path(kSkeletonFile) : source;
  const std::string output = context.Path(kHostTextFile);
  const auto command_for = [&](const std::string& file) {
    Words words = options;
    Append(words, {"-w", "-E", "-x", "c++", file, "-o", output});
    return context.PreprocessCommand(words);
  };
  // The compiler names the object's source after the first line marker.
  const std::string name = context.job.source == "-" ? "<stdin>" : context.job.source;
  const auto lasting = [=, scratch = context.Path("")](StringRef text, StringRef file) {
    return ReplaceAll(ReplaceAll(text, QuoteForMarker(file), QuoteForMarker(name)), scratch, "");
  };
  const auto finish_whole = [=] {
    return EditFile(output, [&](StringRef text) { return lasting(text, source); });
  };
  Step step{.name = "preprocess",
            .target = "glue",
            .command = command_for(input),
            .inputs = {input, context.Path(kStubFile), context.Path(kFatbinSourceFile)},
            .outputs = {output},
            .cost = 0.3};
  if (!cuts) {
    step.finish = finish_whole;
    return step;
  }
  step.interpret = [=, whole = command_for(source)](ProcessResult& result) -> Status {
    if (result.ok()) {
      GPUCC_ASSIGN(const std::string text, ReadFile(output));
      RemoveRegularFile(output);
      if (const auto filled = FillSkeleton(lasting(text, input), *cuts))
        return WriteFile(output, *filled);
    }
    GPUCC_ASSIGN(result, RunProcess(whole));
    return result.ok() ? finish_whole() : OkStatus();
  };
  return step;
}

Step CompileStep(const NvccContext& context, Words options, const std::string& output) {
  const GpuJob& job = context.job;
  // The macros have done their work, and they name the targets, which the key should not.
  options = WithoutMacros(options);
  const char* mode = job.mode == Mode::kAssembly ? "-S" : "-c";
  Append(options, {job.mode == Mode::kSyntaxOnly ? "-fsyntax-only" : mode, "-x", "c++-cpp-output",
                   context.Path(kHostTextFile), "-o", output});
  // The assembler then runs beside the compiler, not after it.
  if (!job.traits.needs_real_output) options.emplace_back("-pipe");
  // Without a seed, gcc puts random numbers into LTO section names and coverage notes.
  if (job.traits.lto || job.traits.needs_real_output) {
    options.insert(options.begin(), "-frandom-seed=" + job.module_id);
  }
  // The device link reads machine-code sections, which a plain LTO object lacks.
  if (job.traits.lto && job.invocation->cuda.relocatable) {
    options.emplace_back(context.listing.host_is_clang ? "-fno-lto" : "-ffat-lto-objects");
  }
  Step step{
      .name = "host compile",
      .command = context.HostCommand(options),
      .inputs = {context.Path(kHostTextFile)},
      .outputs = {output},
      .cacheable = context.for_cache && !job.traits.needs_real_output,
      .messages_quote_sources = true,
      .assembles = true,
      // Anything from half a cicc to three. Counted high, since started last it would run alone.
      .cost = 12,
      .memory_per_input_byte = 80};
  if (job.mode == Mode::kSyntaxOnly) step.outputs.clear();
  if (context.for_cache) step.inputs.push_back(context.HostIdentityFile());
  if (!job.host_wrapper.empty())
    step.facts.push_back({"host compiler's wrapper", job.host_wrapper});
  if (job.traits.native) step.facts.push_back({"processor", CpuIdentity()});
  if (job.traits.debug || job.traits.lto) {
    const PrefixMap map = PrefixMap::FromArguments(context.query.shim.options);
    step.facts.push_back({"mapped working folder", map.Apply(WorkingDirectory())});
  }
  return step;
}

Step InsertStep(const Words& object_and_fatbin, const std::string& output, bool relocatable) {
  return InternalStep("insert fatbin", object_and_fatbin, {output}, [=]() -> Status {
    GPUCC_ASSIGN(std::string object, ReadFile(object_and_fatbin[0]));
    GPUCC_ASSIGN(const auto fatbin, MapFile(object_and_fatbin[1]));
    GPUCC_ASSIGN(object, InsertFatbin(std::move(object), fatbin->getBuffer(), relocatable));
    return WriteFile(output, object);
  });
}

}  // namespace

StatusOr<Step> StubHeadersStep(const NvccContext& context) {
  const std::string input = context.Path("stub-headers.h");
  const std::string output = context.Path("stub-headers.txt");
  GPUCC_TRY(WriteFile(input,
                      "#define __CUDA_INTERNAL_COMPILATION__\n"
                      "#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__\n"
                      "#include \"crt/host_runtime.h\"\n"));
  Words options = ListedOptions(*context.listing.Find(ListedCommand::kHostCompile));
  Append(options, {"-w", "-E", "-P", "-dD", "-x", "c++", input, "-o", output});
  return Step{.name = "preprocess stub headers",
              .command = context.PreprocessCommand(options),
              .outputs = {output},
              .cost = 0.1};
}

void AddHostSteps(const NvccContext& context, Plan& plan) {
  const GpuJob& job = context.job;
  const ListedCommand& fatbinary = *context.listing.Find(ListedCommand::kFatbinary);
  const std::string& fatbin = fatbinary.outputs[0];
  const bool relocatable = llvm::is_contained(fatbinary.argv, "--device-c");
  const Words options = ListedOptions(*context.listing.Find(ListedCommand::kHostCompile));
  const bool in_place = job.traits.needs_real_output && !job.output.empty();
  const bool insert_later = job.mode == Mode::kObject && !job.traits.lto && !in_place;
  const std::string output = in_place ? job.output : context.query.shim.OutputPlaceholder();

  plan.steps.push_back(GlueStep(context, insert_later ? "" : fatbin, relocatable));
  // Only gcc is known to read the cuts as it would read its own output for them.
  const auto cuts = context.listing.host_is_clang ? nullptr : std::make_shared<Words>();
  if (cuts) plan.steps.push_back(SkeletonStep(context, cuts));
  plan.steps.push_back(PreprocessStep(context, options, cuts));
  plan.steps.push_back(
      CompileStep(context, options, insert_later ? context.Path("host.o") : output));
  if (insert_later) {
    plan.steps.push_back(InsertStep({context.Path("host.o"), fatbin}, output, relocatable));
  }
  if (job.traits.lto && relocatable && context.listing.host_is_clang) {
    plan.warnings +=
        Concat("gpucc: warning: compiling '", job.source,
               "' without -flto: ", "the device link cannot read clang's LTO objects\n");
  }
}

}  // namespace gpucc
