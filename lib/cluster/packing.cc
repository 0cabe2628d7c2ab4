#include "lib/cluster/packing.h"

#include "lib/action/read_set.h"
#include "lib/cache/key.h"
#include "lib/formats/elf.h"
#include "lib/support/find_word.h"
#include "lib/support/option_paths.h"
#include "lib/support/paths.h"
#include "lib/support/shared_libraries.h"

namespace gpucc::cluster {
namespace {

constexpr size_t kNone = StringRef::npos;
constexpr StringRef kMark = "gpucc-remote-";
constexpr StringRef kScratch = "gpucc-remote-scratch";
constexpr StringRef kRoot = "gpucc-remote-root";  // Above a likeness of the local working folder.
constexpr StringRef kTools = "gpucc-remote-tools";
constexpr StringRef kLibraries = "gpucc-remote-libraries";

// Tools keep their places among each other, since they look for each other by relative paths.
std::string ToolPath(StringRef local) { return Concat(kTools, AbsolutePath(RealPath(local))); }

void AddTool(const std::string& remote_path, StringRef local, proxy::RemoteCommand& remote) {
  remote.inputs.push_back({remote_path, AbsolutePath(RealPath(local)), /*is_tool=*/true});
}

// Starts the command with the words that run the program.
Status AddProgram(const std::string& program, proxy::RemoteCommand& remote) {
  const auto file = MapFile(program);
  if (!file.ok() || !(*file)->getBuffer().starts_with(kElfMagic))
    return Error("its program is a script");
  const StatusOr<Words> libraries = SharedLibrariesOf(program);
  if (!libraries.ok()) return Error("its program's libraries cannot be listed");
  for (const std::string& library : *libraries) {
    const std::string name = FileName(library);
    AddTool(JoinPath(kLibraries, name), library, remote);
    if (!name.starts_with("ld-")) continue;
    // The program takes the loader's folder, from /proc/self/exe, for its own.
    const std::string loader = JoinPath(ParentPath(ToolPath(program)), name);
    AddTool(loader, library, remote);
    remote.argv = {loader, "--library-path", kLibraries.str()};
  }
  AddTool(remote.argv.emplace_back(ToolPath(program)), program, remote);
  return OkStatus();
}

// The worker would lack such a file, and the program might do without it.
bool NamesOtherFile(const Words& argv, const std::string& scratch) {
  for (size_t i = 1; i < argv.size(); ++i) {
    if (StringRef(argv[i - 1]).starts_with("--orig_src_")) continue;  // Only recorded.
    for (const std::string& path :
         argv[i].starts_with('-') ? PathsInOption(argv[i]) : Words{argv[i]}) {
      if (!IsWithin(path, scratch) && IsRegularFile(path)) return true;
    }
  }
  return false;
}

}  // namespace

Packing::Packing(Action action, std::string scratch, bool records_folder)
    : action_(std::move(action)), scratch_(std::move(scratch)), records_folder_(records_folder) {}

std::string Packing::Remote(StringRef text) const { return ReplaceAll(text, scratch_, kScratch); }

// A program that makes a path absolute puts the worker's own folders in front of it, from the
// opening quote on.
StatusOr<std::string> Packing::Local(StringRef text) const {
  std::string local;
  const bool is_binary = text.contains('\0');
  for (size_t at = 0; (at = FindWord(text, kMark)) != kNone;) {
    StringRef before = text.take_front(at);
    text = text.drop_front(at);
    const size_t quote = before.find_last_of("\"\n");
    if (!is_binary && !before.ends_with("/") && text.consume_front(kScratch)) {
      (local += before) += scratch_;
    } else if (!is_binary && quote != kNone && before[quote] == '"' && text.consume_front(kRoot)) {
      local += before.take_front(quote + 1);
    } else {
      return Error("its output names a folder of the worker");
    }
  }
  return local += text;
}

// The worker gets no variable of the user's but those that can change a result.
Status Packing::AddEnvironment(proxy::RemoteCommand& remote) const {
  EnvironmentChanges variables = action_.command.environment;
  for (const auto& [name, value] : ResultVariables()) variables.emplace(name, value);
  for (const auto& [name, value] : variables) {
    if (!value || IsOneOf(name, {"PATH", "LD_LIBRARY_PATH", "PWD", "GLIBC_TUNABLES"})) continue;
    if (StartsWithAny(name, {"LD_", "LANG", "LC_"})) return Error(Concat(name, " is set"));
    const bool holds_tool = llvm::any_of(action_.tools, [&](const std::string& tool) {
      return !value->empty() && IsSameFile(*value, ParentPath(tool));
    });
    remote.environment[name] = holds_tool ? ToolPath(*value) : Remote(*value);
  }
  return OkStatus();
}

StatusOr<proxy::RemoteCommand> Packing::Pack() const {
  const Command& command = action_.command;
  if (NamesOtherFile(command.argv, scratch_)) return Error("an option names a file");
  proxy::RemoteCommand remote;
  GPUCC_TRY(AddProgram(command.argv[0], remote));
  for (const std::string& word : llvm::drop_begin(command.argv))
    remote.argv.push_back(Remote(word));
  GPUCC_TRY(AddEnvironment(remote));
  for (const std::string& tool : action_.tools) AddTool(ToolPath(tool), tool, remote);
  for (const std::string& path : action_.inputs) {
    const auto file = MapFile(path);
    if (!file.ok()) return Error("an input cannot be read");
    if (FindWord((*file)->getBuffer(), kMark) != kNone)
      return Error("the text holds one of gpucc's placeholders");
    if (!IsReadSet((*file)->getBuffer()))
      remote.inputs.push_back({Remote(path), AbsolutePath(path)});
  }
  for (const std::string& path : action_.outputs) remote.outputs.push_back(Remote(path));
  if (records_folder_) {
    const auto given = command.environment.find("PWD");
    const std::string folder =
        given != command.environment.end() && given->second ? *given->second : WorkingDirectory();
    if (!llvm::all_of(folder, llvm::isPrint) || ContainsAny(folder, {"\"", "\\", "/.", "//"}))
      return Error("line information would spell the working folder in another way");
    remote.working_folder = Concat(kRoot, StringRef(folder).rtrim('/'));
  }
  return remote;
}

StatusOr<ProcessResult> Packing::Unpack(const proxy::RemoteResult& result) const {
  ProcessResult process{.cpu_seconds = result.seconds};
  GPUCC_ASSIGN(process.out, Local(result.out));
  GPUCC_ASSIGN(process.err, Local(result.err));
  for (const std::string& path : action_.outputs) {
    const auto output = result.outputs.find(Remote(path));
    if (output == result.outputs.end()) return Error("the worker left an output unwritten");
    GPUCC_ASSIGN(const std::string contents, Local(output->second));
    if (!WriteFile(path, contents).ok()) return Error("a temporary file cannot be written");
  }
  return process;
}

}  // namespace gpucc::cluster
