#include "lib/link/library_search.h"

#include "lib/support/environment.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/resources.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

// A made-up linker option. Its position in the command that `-###` prints shows which -L folders
// the compiler puts before the user's linker options, and which after.
constexpr StringRef kInputsMark = "gpucc-inputs";

bool ConsumeSysrootPrefix(StringRef& path) {
  return path.consume_front("=") || path.consume_front("$SYSROOT");
}

Words Folders(ArrayRef<LinkerOption> options) {
  Words folders;
  for (const LinkerOption& option : options) {
    if (option.name == "library-path") folders.push_back(option.value);
  }
  return folders;
}

// The values of an option of the compiler that has one letter, such as -L.
Words ValuesOf(const Invocation& invocation, StringRef option) {
  Words values;
  for (const Argument& argument : invocation.arguments) {
    if (StringRef(argument.words[0]).starts_with(option))
      values.push_back(llvm::join(argument.words, "").substr(option.size()));
  }
  return values;
}

// Where GNU ld and gold look by themselves.
Words LinkersOwnFolders(StringRef sysroot) {
  Words folders;
  const std::string multiarch = Concat("/lib/", MachineName(), "-linux-gnu");
  for (const StringRef lib : {StringRef(multiarch), StringRef("/lib64"), StringRef("/lib")}) {
    for (const char* prefix : {"/usr/local", "", "/usr"})
      folders.push_back(Concat(sysroot, prefix, lib));
  }
  return folders;
}

struct PrintedLink {
  std::string triple;
  std::vector<LinkerOption> options;
};

// What the compiler would give the linker. Parts that it does not print stay empty.
PrintedLink AskCompiler(const Invocation& invocation, const HostCompiler& host) {
  Command command = host.CommandFor(invocation.WordsOf({Argument::kGeneral, Argument::kLink}));
  Append(command.argv, {"-###", Concat("-Wl,--", kInputsMark)});
  command.environment["LC_ALL"] = "C";
  command.stdin_path = "/dev/null";
  const ProcessResult result = RunProcess(command).value_or(ProcessResult());
  PrintedLink link;
  for (StringRef line : llvm::split(result.err, '\n')) {
    if (line.consume_front("Target: ")) {
      link.triple = line.str();
    } else if (line.starts_with(" ") && line.contains(kInputsMark)) {
      link.options = ParseLinkerOptions(SplitResponseText(line));
    }
  }
  return link;
}

}  // namespace

LibrarySearch::LibrarySearch(const Invocation& invocation, const HostCompiler& host,
                             ArrayRef<LinkerOption> options)
    : invocation_(invocation),
      host_(host),
      options_(options),
      line_folders_(ValuesOf(invocation, "-L")) {
  for (StringRef folder : line_folders_) {
    if (ConsumeSysrootPrefix(folder)) break;
    early_folders_.emplace_back(folder);
  }
  Append(line_folders_, Folders(options));
}

const LibrarySearch::CompilerAdditions& LibrarySearch::compiler() {
  if (compiler_) return *compiler_;
  CompilerAdditions& result = compiler_.emplace();
  auto [triple, options] = AskCompiler(invocation_, host_);
  // gcc prints the same triple under -m32.
  if (StartsWithAny(LastValue(options, "m"), {"elf_i386", "elf32"})) {
    result.platform = Platform::kOther;
  } else if (!triple.empty()) {
    result.platform = PlatformOfTriple(triple);
  }
  const auto mark = llvm::find_if(options, [](auto& option) { return option.name == kInputsMark; });
  const bool answered = mark != options.end();
  options.insert(mark, options_.begin(), options_.end());
  result.sysroot = StringRef(LastValue(options, "sysroot")).rtrim('/').str();
  result.folders = answered ? Folders(options) : line_folders_;
  if (!answered) Append(result.folders, Split(GetEnv("LIBRARY_PATH"), ":"));
  for (std::string& folder : result.folders) folder = WithSysroot(folder);
  return result;
}

Platform LibrarySearch::platform() {
  for (const LinkerOption& option : options_) {
    if (platform_ || option.name == "format") break;  // Files after -b may be mere data.
    if (option.name.empty()) platform_ = PlatformOfFile(option.value);
  }
  if (!platform_) platform_ = compiler().platform;
  return *platform_;
}

Words LibrarySearch::LibraryFiles(StringRef name, bool only_static) {
  if (name.consume_front(":")) return {name.str()};
  if (only_static) return {Concat("lib", name, ".a")};
  return {Concat("lib", name, ".so"), Concat("lib", name, ".a")};
}

std::string LibrarySearch::Find(const Words& files) {
  if (std::string path = FindEarly(files); !path.empty()) return path;
  return FindIn(ConcatWords({compiler().folders, script_folders_, LinkersOwnFolders(sysroot())}),
                files);
}

std::string LibrarySearch::FindInNamedFolders(const Words& files) {
  Words folders;
  for (const std::string& folder : line_folders_) folders.push_back(WithSysroot(folder));
  Append(folders, script_folders_);
  return FindIn(folders, files);
}

bool LibrarySearch::UserMayHave(const Words& files) {
  Words folders = Split(GetEnv("LIBRARY_PATH"), ":");
  Append(folders, ValuesOf(invocation_, "-B"));
  return !FindInNamedFolders(files).empty() || !FindIn(folders, files).empty();
}

std::string LibrarySearch::WithSysroot(StringRef path) {
  return ConsumeSysrootPrefix(path) ? Concat(sysroot(), path) : path.str();
}

std::string LibrarySearch::FindIn(const Words& folders, const Words& files) {
  for (const std::string& folder : folders) {
    for (const std::string& file : files) {
      std::string path = JoinPath(folder, file);
      if (!IsRegularFile(path)) continue;
      const std::optional<Platform> found = PlatformOfFile(path);
      if (!found || *found == platform()) return path;
    }
  }
  return "";
}

}  // namespace gpucc
