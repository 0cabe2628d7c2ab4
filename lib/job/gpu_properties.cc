#include "lib/job/gpu_properties.h"

#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "lib/support/prefix_map.h"

namespace gpucc {
namespace {

void Add(std::vector<Property>& properties, const char* label, ArrayRef<std::string> values) {
  for (const std::string& value : values) properties.push_back({label, value});
}

// nvcc's own reading of its line counts, so its words are in the key beside gpucc's reading of
// them.
void AddNvccLine(std::vector<Property>& properties, const GpuJob& job) {
  const NvccLine& line = job.invocation->nvcc_line.value();
  Add(properties, "kind of command line", {"nvcc's", line.host_compiler});
  const Words macros = SortOptions(*job.invocation).preprocessor;
  for (size_t i = 0; i < line.words.size(); ++i) {
    std::string word = line.words[i];
    if (word == "-D" && i + 1 < line.words.size()) word += line.words[++i];
    const bool is_macro =
        word.starts_with("-D") && !job.traits.records_macros && llvm::is_contained(macros, word);
    Add(properties, is_macro ? kPreprocessorOptionLabel : kOptionLabel, word);
  }
}

void AddClang(std::vector<Property>& properties, const GpuJob& job) {
  const ClangCompiler& clang = job.clang.value();
  Add(properties, "language", {NameOf(job.language)});
  Add(properties, "GPU compiler", clang.path);
  Add(properties, kOptionLabel, clang.options);
  Add(properties, "compiler's configuration", HashWords(ClangSurroundings(clang.path)));
  Add(properties, "target list", job.amd_targets);
  Add(properties, "module id", job.module_id);
  for (const auto& [place, argument] : llvm::enumerate(job.invocation->arguments)) {
    if (argument.address != Argument::kNotAddressed)
      Add(properties, "host option", Concat(place, " ", argument.address));
  }
  // DPC++ writes absolute paths into its generated headers.
  if (job.language == GpuLanguage::kSycl) Add(properties, "working folder", WorkingDirectory());
  // clang turns to PATH for the tools that are not installed beside it.
  for (const char* tool : {"lld", "ld.lld", "clang-offload-bundler"}) {
    if (job.language != GpuLanguage::kCuda &&
        FindPrograms(tool, ParentPath(RealPath(clang.path))).empty())
      Add(properties, "compiler's tools", ArrayRef<std::string>(FindPrograms(tool)).take_front());
  }
}

bool HasDeviceDebugInformation(const Invocation& invocation) {
  const auto asks = [](StringRef word) {
    return ContainsAny(word, {"-device-debug", "line-info", "lineinfo"}) ||
           IsOneOf(word, {"-G", "-g"}) || ContainsAny(word, {"=-g", ",-g"});
  };
  return llvm::any_of(invocation.cuda.written, asks) ||
         (invocation.nvcc_line && llvm::any_of(invocation.nvcc_line->words, asks));
}

}  // namespace

bool IsOutOfTree(const GpuJob& job) {
  const std::string here = WorkingDirectory();
  return !job.clang && job.source.starts_with("../") && here == RealPath(".") &&
         PathBelow(ParentPath(here), job.settings->base_dir).has_value();
}

std::string LineInfoFolder(const GpuJob& job) {
  return IsOutOfTree(job) ? ParentPath(WorkingDirectory()) + "/*" : WorkingDirectory();
}

std::vector<Property> PropertiesOf(const GpuJob& job) {
  const Invocation& invocation = *job.invocation;
  std::vector<Property> properties;
  const auto add = std::bind_front(Add, std::ref(properties));
  add("host compiler", job.host.words);
  if (!job.host_wrapper.empty()) add("host compiler's wrapper", job.host_wrapper);
  add("CUDA compiler", Words{job.toolkit.nvcc, job.toolkit.bin_dir});
  add("nvcc's script", job.toolkit.script_command);
  if (invocation.nvcc_line) AddNvccLine(properties, job);
  if (job.clang) AddClang(properties, job);
  add("source", job.source);
  add("source's path", job.id_parts.source);
  CompilerOptions options = SortOptions(invocation);
  // The planner adds this option under base-dir.
  if (!job.settings->base_dir.empty()) options.others.emplace_back("-fno-canonical-system-headers");
  llvm::append_range(properties, PropertiesOf(options, job.traits));
  llvm::append_range(properties, PlaceProperties(options, job.traits, job.output));
  if (HasDeviceDebugInformation(invocation))
    add(kMappedFolderLabel, MapPath(LineInfoFolder(job), options.others));
  add(kOptionLabel, invocation.cuda.written);
  for (const TargetOption& target : job.targets)
    add("target list", Concat(target.kind, target.value));
  if (const DepfileOptions& depfile = job.depfile; depfile.wanted) {
    add("depfile target", depfile.targets);
    add("depfile option",
        Words{depfile.user_headers_only ? "-MMD" : "-MD", depfile.phony_targets ? "-MP" : "",
              depfile.nvcc_layout ? "as nvcc" : ""});
  }
  const Settings& settings = *job.settings;
  if (settings.prune != Shortcut::kOff) add("prune setting", Words{NameOf(settings.prune)});
  if (settings.derive != Shortcut::kOn) add("derive setting", Words{NameOf(settings.derive)});
  if (settings.warm != Shortcut::kOn && !job.clang)
    add("warm setting", Words{NameOf(settings.warm)});
  // It seeds the names of LTO sections.
  if (job.traits.lto) add("output path", job.id_parts.output);
  return properties;
}

}  // namespace gpucc
