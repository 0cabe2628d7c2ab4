#include "lib/toolkit/host_compiler.h"

#include "lib/support/paths.h"
#include "lib/toolkit/own_names.h"
#include "llvm/BinaryFormat/Magic.h"

namespace gpucc {
namespace {

// Counts the gpucc processes among this one's ancestors. Without a limit, a host compiler that is a
// script calling gpucc would recurse forever.
constexpr const char* kDepthVariable = "GPUCC_DEPTH";
constexpr int kMaxDepth = 16;

int Depth() {
  int depth = 0;
  llvm::to_integer(GetEnv(kDepthVariable), depth);
  return depth;
}

// The wrappers that the gpucc processes among this one's ancestors have started, joined by colons.
// One such as ccache's link runs the next program of its name on PATH, which may be gpucc again.
constexpr const char* kWrappersVariable = "GPUCC_WRAPPERS";

// Skips links to gpucc itself, which may stand on PATH under gcc's name, and wrappers that have led
// back to gpucc.
std::string FindOtherProgram(StringRef name) {
  Words found = FindPrograms(name);
  std::erase_if(found, IsOwnProgram);
  const Words tried = Split(GetEnv(kWrappersVariable), ":");
  for (const std::string& path : found) {
    if (!llvm::is_contained(tried, path)) return path;
  }
  return found.empty() ? "" : found.back();
}

// gcc-12 for g++-12, and so on; `program` itself if it is the right kind or has no such sibling.
std::string DriverOfKind(const std::string& program, bool cxx) {
  const std::string name = FileName(program);
  if (StringRef(name).contains("++") == cxx) return program;
  for (const auto& [c_name, cxx_name] :
       {std::pair{"clang", "clang++"}, std::pair{"gcc", "g++"}, std::pair{"cc", "c++"}}) {
    const StringRef from = cxx ? c_name : cxx_name;
    const size_t at = name.rfind(from);
    if (at == std::string::npos || (at > 0 && name[at - 1] != '-')) continue;
    const std::string sibling = JoinPath(
        ParentPath(program), std::string(name).replace(at, from.size(), cxx ? cxx_name : c_name));
    return FindOtherProgram(sibling).empty() ? program : sibling;
  }
  return program;
}

Status CheckDepth() {
  if (Depth() < kMaxDepth) return OkStatus();
  return Error("the host compiler keeps calling gpucc",
               {.hint = "name a real gcc or clang with --gpucc-host-compiler=PATH"});
}

}  // namespace

bool IsCompilerName(StringRef name) {
  if (const auto [front, version] = name.rsplit('-');
      !version.empty() && version.find_first_not_of("0123456789.") == StringRef::npos)
    name = front;
  return IsOneOf(name.substr(name.rfind('-') + 1), {"gcc", "g++", "cc", "c++", "clang", "clang++"});
}

bool IsPlainCompiler(const HostCompiler& host) {
  const std::string program = RealPath(host.words[0]);
  llvm::file_magic kind;
  // A program whose own name is `cc` is mostly a wrapper, as on Cray's systems.
  return IsCompilerName(FileName(program)) && FileName(program) != "cc" &&
         !llvm::identify_magic(program, kind) &&
         (kind == llvm::file_magic::elf_executable || kind == llvm::file_magic::elf_shared_object);
}

bool IsNamedClang(const HostCompiler& host) {
  return StringRef(FileName(RealPath(host.words[0]))).contains("clang");
}

bool IsRunByGpucc() { return Depth() > 0; }

Command HostCompiler::CommandFor(ArrayRef<std::string> arguments) const {
  Command command{words, environment};
  command.environment[kDepthVariable] = std::to_string(Depth() + 1);
  if (!IsPlainCompiler(*this))
    command.environment[kWrappersVariable] = Concat(GetEnv(kWrappersVariable), ":", words[0]);
  command.response_from = words.size();
  Append(command.argv, arguments);
  return command;
}

StatusOr<HostCompiler> FindHostCompiler(const Settings& settings, bool cxx) {
  const Advice advice = {.hint = "name a real gcc or clang with --gpucc-host-compiler=PATH"};
  GPUCC_TRY(CheckDepth());

  Words words = settings.host_compiler;
  const bool names_gpucc =
      !words.empty() && !FindPrograms(words[0]).empty() && FindOtherProgram(words[0]).empty();
  if (words.empty() || names_gpucc) words = {"gcc"};
  for (std::string& word : words) {
    if (word.starts_with('-')) break;
    word = DriverOfKind(word, cxx);
  }
  const std::string path = FindOtherProgram(words[0]);
  if (path.empty()) return Error(Concat("cannot find the host compiler '", words[0], "'"), advice);
  words[0] = path;
  return HostCompiler{words};
}

StatusOr<HostCompiler> FindCompilerNamed(const std::string& name) {
  GPUCC_TRY(CheckDepth());
  // A path to one of gpucc's links means the compiler of that name.
  const std::string path = FindOtherProgram(IsOwnProgram(name) ? FileName(name) : name);
  if (!path.empty()) return HostCompiler{{path}};
  return Error(Concat("cannot find the compiler '", name, "'"),
               {.hint = "install it, or put its folder on PATH"});
}

std::string WrapperCommands(const HostCompiler& host, ArrayRef<std::string> options,
                            const std::string& source) {
  if (IsPlainCompiler(host)) return "";
  Command command = host.CommandFor(options);
  // With -pipe the commands name no temporary file.
  Append(command.argv, {"-###", "-pipe", "-c", "-x", "c++", source, "-o", "/dev/null"});
  command.environment["LC_ALL"] = "C";
  const StatusOr<ProcessResult> result = RunProcess(command);
  if (!result.ok()) return RandomName();
  // clang prints the working folder, as in -fdebug-compilation-dir=. Cache keys cover that folder
  // separately, and leaving it in here would stop other checkouts from sharing results.
  return ReplaceAll("wrapper\n" + result->out + result->err, "-dir=" + WorkingDirectory(), "");
}

void UnsetDepfileVariables(EnvironmentChanges& environment) {
  environment["DEPENDENCIES_OUTPUT"] = environment["SUNPRO_DEPENDENCIES"] = std::nullopt;
}

StatusOr<HostDetails> ProbeHostCompiler(const HostCompiler& host, ArrayRef<std::string> options,
                                        const std::string& scratch, const std::string& language) {
  Command command = host.CommandFor(options);
  Append(command.argv, {"-w", "-v", "-c", "-x", language, "/dev/null", "-o", scratch + "/probe.o"});
  command.environment["LC_ALL"] = "C";
  command.environment["TMPDIR"] = scratch;
  UnsetDepfileVariables(command.environment);
  GPUCC_ASSIGN(const ProcessResult result, RunProcess(command));
  if (!result.ok() || !StringRef(result.err).contains("\nEnd of search list.")) {
    return Error("the host compiler does not list its include folders");
  }

  const VerboseOutput output = ReadVerboseOutput(result.err);
  HostDetails details{.programs = output.configuration_files,
                      .family = output.family,
                      .is_configured = !output.configuration_files.empty(),
                      .added_options = output.options};
  const auto add_program = [&](StringRef name) {
    const Words found = FindPrograms(name, command.environment["PATH"].value_or(SearchPath()));
    if (!found.empty() && !llvm::is_contained(details.programs, found.front()))
      details.programs.push_back(found.front());
  };
  llvm::for_each(host.words, add_program);
  llvm::for_each(output.programs, add_program);
  for (const IncludeFolder& folder : output.folders) details.search_dirs.push_back(folder.path);
  return details;
}

}  // namespace gpucc
