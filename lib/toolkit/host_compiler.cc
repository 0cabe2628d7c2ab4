#include "lib/toolkit/host_compiler.h"

#include "lib/formats/verbose_output.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/Regex.h"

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

// Skips links to gpucc itself, which may stand on PATH under gcc's name.
std::string FindOtherProgram(StringRef name) {
  const std::string self = OwnExecutable();
  for (const std::string& path : FindPrograms(name)) {
    if (!IsSameFile(path, self)) return path;
  }
  return "";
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

bool IsPlainCompiler(const HostCompiler& host) {
  static const llvm::Regex kName(R"((^|-)(gcc|g\+\+|c\+\+|clang|clang\+\+)(-[0-9.]+)?$)");
  const std::string program = RealPath(host.words[0]);
  llvm::file_magic kind;
  return kName.match(FileName(program)) && !llvm::identify_magic(program, kind) &&
         (kind == llvm::file_magic::elf_executable || kind == llvm::file_magic::elf_shared_object);
}

}  // namespace

Command HostCompiler::CommandFor(ArrayRef<std::string> arguments) const {
  Command command{words, environment};
  command.environment[kDepthVariable] = std::to_string(Depth() + 1);
  command.response_from = words.size();
  Append(command.argv, arguments);
  return command;
}

StatusOr<HostCompiler> FindHostCompiler(const Settings& settings, bool cxx) {
  const Advice advice = {.hint = "name a real gcc or clang with --gpucc-host-compiler=PATH"};
  if (Depth() >= kMaxDepth) return Error("the host compiler keeps calling gpucc", advice);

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

std::string WrapperDigest(const HostCompiler& host) {
  if (IsPlainCompiler(host)) return "";
  // With -pipe the commands name no temporary file.
  Command command =
      host.CommandFor({"-###", "-pipe", "-c", "-x", "c++", "/dev/null", "-o", "/dev/null"});
  command.environment["LC_ALL"] = "C";
  const StatusOr<ProcessResult> result = RunProcess(command);
  if (!result.ok()) return RandomName();
  // clang prints the working folder, as in -fdebug-compilation-dir=. Cache keys cover that folder
  // separately, and leaving it in this digest would stop other checkouts from sharing results.
  return HashText(ReplaceAll(result->out + result->err, "-dir=" + WorkingDirectory(), ""));
}

void UnsetDepfileVariables(EnvironmentChanges& environment) {
  environment["DEPENDENCIES_OUTPUT"] = environment["SUNPRO_DEPENDENCIES"] = std::nullopt;
}

StatusOr<HostDetails> ProbeHostCompiler(const HostCompiler& host, ArrayRef<std::string> options,
                                        const std::string& scratch) {
  Command command = host.CommandFor(options);
  Append(command.argv, {"-w", "-v", "-c", "-x", "c++", "/dev/null", "-o", scratch + "/probe.o"});
  command.environment["LC_ALL"] = "C";
  command.environment["TMPDIR"] = scratch;
  UnsetDepfileVariables(command.environment);
  GPUCC_ASSIGN(const ProcessResult result, RunProcess(command));
  if (!result.ok() || !StringRef(result.err).contains("\nEnd of search list.")) {
    return Error("the host compiler does not list its include folders");
  }

  HostDetails details;
  const auto add_program = [&](StringRef name) {
    const Words found = FindPrograms(name, command.environment["PATH"].value_or(SearchPath()));
    if (!found.empty()) details.programs.push_back(found.front());
  };
  llvm::for_each(host.words, add_program);
  const VerboseOutput output = ReadVerboseOutput(result.err);
  llvm::for_each(output.programs, add_program);
  for (const IncludeFolder& folder : output.folders) details.search_dirs.push_back(folder.path);
  return details;
}

}  // namespace gpucc
