#include "lib/job/host_job.h"

#include "lib/formats/depfile.h"
#include "lib/options/languages.h"
#include "lib/support/files.h"
#include "lib/support/make_quoting.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

bool IsTrialSource(StringRef path) {
  // The last are the files that nvcc makes, when it finds gpucc under the host compiler's name.
  return IsOneOf(path, {"-", "/dev/null", "/dev/stdin"}) || Stem(path) == "conftest" ||
         ContainsAny(path, {"CompilerId.c", "CompilerABI.c", "/CMakeScratch/", "/CMakeTmp/",
                            "/meson-private/", "tmpxft_"});
}

std::string LanguageOf(const Argument& source, const HostCompiler& compiler) {
  if (!source.language.empty()) return source.language;
  const std::string suffix = Extension(source.words[0]);
  if (suffix == ".c") {
    const auto is_cxx_driver = [](StringRef word) { return word.contains("++"); };
    return is_cxx_driver(FileName(compiler.words[0])) ? "c++" : "c";
  }
  if (IsOneOf(suffix, {".S", ".sx"})) return "assembler-with-cpp";
  if (suffix == ".m") return "objective-c";
  return IsOneOf(suffix, {".mm", ".M"}) ? "objective-c++" : "c++";
}

// gpucc's parser takes some options for the GPU side, and so they are not among the arguments.
bool HasGpuOptions(const Invocation& line) {
  const CudaOptions& cuda = line.cuda;
  const auto is_also_for_host = [&](const NvccOption& option) {
    return !option.written.empty() &&
           StartsWithAny(option.written[0], {"-w", "-W", "-ftemplate"}) &&
           line.HasFlag(option.written[0]);
  };
  return !llvm::all_of(cuda.nvcc, is_also_for_host) || !cuda.targets.empty() ||
         !cuda.clang_only.empty() || !cuda.without_effect.empty() || cuda.relocatable || cuda.lto ||
         cuda.keep || cuda.side != Side::kBoth || !line.setting_flags.empty() ||
         llvm::any_of(line.arguments, [](const Argument& argument) {
           return argument.address != Argument::kNotAddressed;
         });
}

StatusOr<const Argument*> OnlySource(const Invocation& line) {
  if (line.Has(Argument::kGpuSource))
    return Error("GPU code for a compiler that gpucc only launches");
  if (line.mode < Mode::kObject) return Error("it also links");
  if (line.mode > Mode::kAssembly || HasGpuOptions(line)) return Error("it has GPU options");
  const auto is_input = [](auto& a) { return a.is_source() || a.kind == Argument::kLinkFile; };
  if (llvm::count_if(line.arguments, is_input) != 1) return Error("it has several inputs");
  const Argument& source = *llvm::find_if(line.arguments, is_input);
  if (IsHeader(source)) return Error("it makes a precompiled header");
  if (!IsPreprocessed(source) || source.words[0].ends_with(".cppm"))
    return Error("its source is not plain C or C++");
  if (!IsRegularFile(source.words[0])) return Error("its source is not a regular file");
  return &source;
}

Status CheckVariables() {
  for (const char* variable :
       {"DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES", "CC_PRINT_OPTIONS", "CC_PRINT_HEADERS",
        "CC_PRINT_PROC_STAT", "CC_LOG_DIAGNOSTICS", "CCC_OVERRIDE_OPTIONS", "GCC_COMPARE_DEBUG"}) {
    if (!GetEnv(variable).empty()) return Error(Concat("the variable ", variable, " is set"));
  }
  return OkStatus();
}

Status ChooseDepfile(const Invocation& line, HostJob& job) {
  DepfileOptions& depfile = job.depfile = line.depfile;
  job.depfile_options = line.WordsOf({Argument::kDepfile});
  if (!depfile.wanted && !job.depfile_options.empty()) return Error("it has -M options but no -MD");
  if (!depfile.wanted) return OkStatus();
  if (depfile.path.empty()) depfile.path = WithExtension(job.output, ".d");
  // With -Wp,-MD,FILE the default target differs between compilers, and they drop a leading "./".
  const bool goes_through_driver = !AnyStartsWith(job.depfile_options, {"-Wp,"});
  const std::string target =
      depfile.targets.empty() ? QuoteForMake(job.output) : depfile.targets[0];
  if (goes_through_driver && depfile.targets.size() <= 1 && !target.starts_with("./"))
    job.depfile_target = target;
  return OkStatus();
}

// clang's driver takes NAME.pch or NAME.gch for -include NAME, and gcc takes the second.
Status CheckNoPrecompiledHeader(const CompilerOptions& options) {
  for (const std::string& name : options.forced_includes) {
    for (const std::string& path : {name + ".gch", name + ".pch"}) {
      if (Exists(path)) return Error("it may use a precompiled header", {path});
    }
  }
  return OkStatus();
}

}  // namespace

Words HostJob::Outputs() const {
  Words paths = {output};
  if (depfile.wanted) paths.push_back(depfile.path);
  for (const std::string& suffix : traits.side_suffixes)
    paths.push_back(WithExtension(output, suffix));
  return paths;
}

std::vector<Property> HostJob::Properties() const {
  std::vector<Property> properties = {{"source", source}, {"language", language}};
  for (const std::string& word : compiler.words) properties.push_back({"host compiler", word});
  llvm::append_range(properties, PropertiesOf(options, traits));
  llvm::append_range(properties, PlaceProperties(options, traits, output));
  if (!depfile_target.empty()) {
    properties.push_back({"depfile option", Concat(depfile.user_headers_only ? "-MMD" : "-MD",
                                                   depfile.phony_targets ? " -MP" : "")});
  } else if (depfile.wanted) {
    for (const std::string& word : depfile_options) properties.push_back({"depfile option", word});
    properties.push_back({"depfile target", output});
  }
  return properties;
}

Command HostJob::PreprocessCommand(ArrayRef<std::string> preprocessor_options) const {
  Words words = options.others;
  std::erase_if(words, [](StringRef word) { return IsOneOf(word, {"-c", "-S", "--assemble"}); });
  return compiler.CommandFor(ConcatWords({words, preprocessor_options, {"-x", language, source}}));
}

ReadSet HostJob::ReadSetFrom(StringRef rule, const HostDetails& details) const {
  ReadSet read{.sources = PrerequisiteFiles(rule),
               .search_dirs = options.include_folders,
               .assembles_sources = true,
               .takes_precompiled_headers = details.family == CompilerFamily::kGcc,
               .forced_includes = options.forced_includes};
  Append(read.search_dirs, details.search_dirs);
  for (std::string& folder : read.search_dirs) folder = AsInDepfile(folder);
  for (const std::string& word :
       ConcatWords({options.preprocessor, options.others, details.added_options})) {
    if (StartsWithAny(word, {"-D", "-Wp,"})) read.macro_options.push_back(word);
  }
  return read;
}

bool IsProbeOrLink(const Invocation& line) {
  if (line.asks_information || line.print_plan || line.mode >= Mode::kSyntaxOnly ||
      IsOneOf(line.output, {"-", "/dev/null"}))
    return true;
  const Words sources = line.WordsOf({Argument::kHostSource, Argument::kGpuSource});
  return sources.empty() || llvm::any_of(sources, IsTrialSource);
}

StatusOr<HostJob> MakeHostJob(const HostCompiler& compiler, const Invocation& line,
                              Words arguments) {
  GPUCC_ASSIGN(const Argument* source, OnlySource(line));
  GPUCC_TRY(CheckVariables());
  HostJob job{compiler,    std::move(arguments), source->words[0], LanguageOf(*source, compiler),
              line.output, SortOptions(line)};
  if (job.output.empty())
    job.output = Stem(job.source) + (line.mode == Mode::kObject ? ".o" : ".s");
  GPUCC_TRY(CheckNoPrecompiledHeader(job.options));
  GPUCC_TRY(ChooseDepfile(line, job));
  return job;
}

}  // namespace gpucc
