#include "lib/backends/nvcc/query.h"

#include "lib/action/builtin.h"
#include "lib/formats/depfile.h"
#include "lib/support/files.h"
#include "lib/support/shell_words.h"
#include "lib/toolkit/cuda_queries.h"
#include "lib/toolkit/host_fit.h"
#include "llvm/ADT/StringSwitch.h"

namespace gpucc {
namespace {

const char* ModeOption(Mode mode) {
  const std::map<Mode, const char*> options = {{Mode::kFatbin, "--fatbin"},
                                               {Mode::kCubin, "--cubin"},
                                               {Mode::kPtx, "--ptx"},
                                               {Mode::kOptixIr, "--optix-ir"},
                                               {Mode::kLtoIr, "--ltoir"}};
  return options.contains(mode) ? options.at(mode) : "--compile";
}

// The user's own -std follows nvcc's on the host compiler's line, so gnu++17 keeps its extensions.
std::string NvccStandard(StringRef standard) {
  const StringRef year = standard.split("++").second;
  return Concat("--std=c++", llvm::StringSwitch<StringRef>(year)
                                 .Case("98", "03")
                                 .Case("0x", "11")
                                 .Case("1y", "14")
                                 .Case("1z", "17")
                                 .Case("2a", "20")
                                 .Case("2b", "23")
                                 .Case("2c", "26")
                                 .Default(year));
}

HostShim MakeShim(const GpuJob& job) {
  const Invocation& invocation = *job.invocation;
  HostShim shim{job.scratch,
                job.host,
                invocation.WordsOf({Argument::kGeneral, Argument::kIncludePath}),
                invocation.WordsOf({Argument::kMacro}),
                invocation.WordsOf({Argument::kForcedInclude}),
                job.source,
                job.stdin_path};
  shim.only_files = invocation.nvcc_line.has_value();
  if (job.depfile.wanted) {
    shim.depfile_options = PassDepfileOptions(job.depfile, shim.DepfilePlaceholder());
  }
  if (job.mode == Mode::kAssembly) shim.compile_mode = {"-S"};
  if (job.mode == Mode::kSyntaxOnly) shim.compile_mode = {"-fsyntax-only"};
  if (job.mode <= Mode::kAssembly && job.traits.needs_real_output) shim.output = job.output;
  return shim;
}

Status ExplainRefusal(const GpuJob& job, StringRef output) {
  const StringRef fatal =
      output.split("nvcc fatal").second.split(':').second.split('\n').first.trim();
  const std::string version = CudaVersion(job.toolkit).value_or("");
  const std::string cuda = Concat("CUDA ", StringRef(version).rsplit('.').first);
  const std::optional<Arch> arch = ParseArch(fatal.split('\'').second.split('\'').first);
  if (arch && ContainsAny(fatal, {"Unsupported gpu architecture", "for option 'gpu-"})) {
    GPUCC_ASSIGN(const std::vector<Arch> supported, SupportedArchs(job.toolkit));
    const auto names = llvm::map_range(supported, [](auto& a) { return "sm_" + a.ToString(); });
    return Error(Concat(cuda, " cannot compile for sm_", arch->ToString()),
                 {Concat("this toolkit supports ", llvm::join(names, ", ")),
                  Concat("choose one of those, or point --cuda-path at ",
                         *arch < supported.front() ? "an older" : "a newer", " toolkit")});
  }
  if (fatal.contains("for option 'std'")) {
    return Error(Concat(cuda, " cannot compile -std=", job.invocation->standard),
                 {.hint = "choose an earlier standard, or point --cuda-path at a newer toolkit"});
  }
  if (fatal.contains("host compiler")) {
    return Error(Concat(cuda, " cannot use the host compiler '", ShellLine(job.host.words), "'"),
                 {output.trim().str(), "name a gcc or clang with --gpucc-host-compiler=PATH"});
  }
  return Error(Concat("nvcc rejects the options for '", job.source, "'"),
               {(fatal.empty() ? output.trim() : fatal).str(),
                Concat("see '", job.toolkit.nvcc, " --help' for what this toolkit takes")});
}

StatusOr<NvccQuery> QueryForNvccLine(const GpuJob& job) {
  NvccQuery query{MakeShim(job)};
  GPUCC_TRY(WriteFile(query.shim.SourcePlaceholder(), ""));
  query.command = NvccLineCommand(job);
  Append(query.command.argv,
         {query.shim.SourcePlaceholder(), "-o", query.shim.OutputPlaceholder()});
  return query;
}

Status CheckHostCompilerAccepted(BuiltinCall& call) {
  ProcessResult& result = call.result;
  Status rejection = result.ok() ? OkStatus() : CheckForHostRejection(result.err, call.arguments);
  if (!rejection.ok()) result.err.clear();
  return rejection;
}
const Builtin kCheckHost("check host compiler", CheckHostCompilerAccepted, Builtin::kReadsResult);

}  // namespace

Command NvccLineCommand(const GpuJob& job) {
  Command command = NvccCommand(job.toolkit, job.invocation->nvcc_line->words);
  command.environment.erase("NVCC_CCBIN");
  command.environment["TMPDIR"] = job.scratch;
  return command;
}

std::string NvccWords::Reveal(std::string word) const {
  for (const auto& [token, value] : hidden) word = ReplaceAll(word, token, value);
  return word;
}

Status NvccWords::RequireNoneHidden() const {
  if (hidden.empty()) return OkStatus();
  return Error(Concat("cannot pass '", hidden.begin()->second, "' through nvcc unchanged"),
               {"nvcc must run whole here, and it hands its options to a shell",
                "use a value made of letters, digits and _-+=./:"});
}

NvccWords SpellForNvcc(ArrayRef<NvccOption> options) {
  NvccWords result;
  for (const NvccOption& option : options) {
    if (!option.value) {
      result.words.push_back(option.name);
      continue;
    }
    std::string value = *option.value;
    if (!IsPlainWord(option.is_tool_word ? value : ReplaceAll(value, ",", ""))) {
      const std::string token = Concat("GPUCC_WORD_", result.hidden.size(), "_");
      result.hidden[token] = std::exchange(value, token);
    }
    result.words.push_back(Concat(option.name, "=", value));
  }
  return result;
}

StatusOr<NvccQuery> MakeNvccQuery(const GpuJob& job) {
  const Invocation& invocation = *job.invocation;
  if (invocation.nvcc_line) return QueryForNvccLine(job);
  NvccQuery query{MakeShim(job), SpellForNvcc(invocation.cuda.nvcc)};
  GPUCC_ASSIGN(Words words, query.shim.Install());
  GPUCC_ASSIGN(const Words targets,
               NvccTargetFlags(job.targets, invocation.cuda.lto,
                               ArchQueryFor(job.toolkit, query.shim.Program())));
  Append(words, targets);
  Append(words, query.arguments.words);
  if (!invocation.standard.empty()) words.push_back(NvccStandard(invocation.standard));
  if (invocation.cuda.relocatable) words.emplace_back("--relocatable-device-code=true");
  Append(words, {ModeOption(job.mode), query.shim.SourcePlaceholder(), "-o",
                 query.shim.OutputPlaceholder()});
  query.command = NvccCommand(job.toolkit, words);
  query.command.environment["TMPDIR"] = job.scratch;
  return query;
}

StatusOr<std::string> AskForListing(const GpuJob& job, const NvccQuery& query) {
  Command command = query.command;
  command.argv.emplace_back("--dryrun");
  GPUCC_ASSIGN(const ProcessResult result, RunProcess(command));
  if (result.ok()) return result.err;
  Words lines = Split(result.out + result.err, "\n");
  std::erase_if(lines, [](StringRef line) { return line.starts_with("#$"); });
  const std::string said =
      ReplaceAll(ReplaceAll(llvm::join(lines, "\n"), query.shim.SourcePlaceholder(), job.source),
                 job.scratch + "/", "");
  if (!job.invocation->nvcc_line || said.empty()) return ExplainRefusal(job, said);
  return ReportFailure({.exit_code = result.exit_code, .err = said + "\n"});
}

Words HostCompilerCheck(const HostCompiler& host) { return kCheckHost.With(host.words); }

}  // namespace gpucc
