#include "lib/backends/nvcc/listing.h"

#include <set>

#include "lib/support/paths.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

using enum ListedCommand::Tool;

Status NotUnderstood(StringRef what) {
  return Error(Concat("nvcc's listing has something that gpucc does not know: ", what));
}

// The name of the nvcc temporary that `word` mentions, or empty.
StringRef TemporaryIn(StringRef word) {
  return word.substr(word.find(kNvccTemporary)).take_while([](char c) {
    return llvm::isAlnum(c) || StringRef("_-.").contains(c);
  });
}

std::string JoinedValue(const Words& argv, StringRef prefix) {
  for (StringRef word : argv) {
    if (word.consume_front(prefix)) return word.str();
  }
  return "";
}

std::string FileWithSuffix(const Words& argv, StringRef suffix) {
  const auto word = llvm::find_if(
      argv, [&](StringRef w) { return w.ends_with(suffix) && w.contains(kNvccTemporary); });
  return word == argv.end() ? "" : *word;
}

Status AddCommand(const Words& argv, const std::string& host_program, Listing& listing) {
  const std::map<std::string, ListedCommand::Tool> tools = {
      {"cudafe++", kCudafe}, {"cicc", kCicc}, {"ptxas", kPtxas}, {"fatbinary", kFatbinary}};
  if (const auto tool = tools.find(FileName(argv[0])); tool != tools.end()) {
    listing.commands.push_back({tool->second, argv});
  } else if (argv[0] == host_program && llvm::is_contained(argv, "-E")) {
    listing.commands.push_back({kPreprocess, argv});
  } else if (argv[0] == host_program && llvm::is_contained(argv, "-c")) {
    listing.commands.push_back({kHostCompile, argv});
  } else {
    return NotUnderstood(ShellLine(argv));
  }
  return OkStatus();
}

// Replaces the random name of each temporary file by a stable one, such as compute_80.ptx, and
// finds each command's inputs and outputs.
class Namer {
 public:
  Namer(Listing& listing, std::string scratch) : listing_(listing), scratch_(std::move(scratch)) {}

  Status Run() {
    for (ListedCommand& command : listing_.commands) {
      if (command.tool == kCudafe) DescribeCudafe(command);
      if (command.tool == kCicc) DescribeCicc(command);
      if (command.tool == kPtxas) DescribePtxas(command);
      if (command.tool == kFatbinary) DescribeFatbinary(command);
      if (command.tool == kHostCompile) command.inputs = {FileWithSuffix(command.argv, ".cpp")};
    }
    if (clash_) return NotUnderstood("two files for one purpose");
    for (ListedCommand& command : listing_.commands) {
      if (command.tool == kPreprocess) {
        command.target = Stem(NameOf(command.ValueOf("-o")));
        command.outputs = {command.ValueOf("-o")};
      }
      for (Words* words : {&command.argv, &command.inputs, &command.outputs}) {
        for (std::string& word : *words) GPUCC_TRY(Rename(word));
      }
    }
    return CheckGraph();
  }

 private:
  void DescribeFrontEnd(ListedCommand& command) {
    command.inputs = {Name(FileWithSuffix(command.argv, ".ii"), command.target + ".ii"),
                      Name(command.ValueOf("--module_id_file_name"), kModuleIdFile)};
    std::erase(command.argv, "--gen_module_id_file");
    listing_.host_is_clang |= llvm::is_contained(command.argv, "--clang");
  }

  void DescribeCudafe(ListedCommand& command) {
    command.target = "host";
    DescribeFrontEnd(command);
    command.outputs = {Name(command.ValueOf("--gen_c_file_name"), kHostSourceFile)};
    // cudafe++ only names the stub. One target's cicc writes it, and no command line shows that.
    if (const auto option = llvm::find(command.argv, "--stub_file_name");
        command.argv.end() - option >= 2) {
      listing_.stub_from = JoinPath(scratch_, std::exchange(option[1], kStubFile));
    }
  }

  void DescribeCicc(ListedCommand& command) {
    command.target = command.ValueOf("-arch");
    DescribeFrontEnd(command);
    Name(command.ValueOf("--include_file_name"), kFatbinSourceFile);
    for (const char* option :
         {"-o", "-olto", "--gen_c_file_name", "--stub_file_name", "--gen_device_file_name"}) {
      const std::string path = command.ValueOf(option);
      if (path.empty()) continue;
      const std::string suffix = path.ends_with(".stub.c") ? ".stub.c" : Extension(path);
      command.outputs.push_back(Name(path, command.target + suffix));
    }
  }

  void DescribePtxas(ListedCommand& command) {
    command.target = JoinedValue(command.argv, "-arch=");
    command.inputs = {FileWithSuffix(command.argv, ".ptx")};
    // Under --ptx, its input is the compile's own output.
    if (command.inputs[0].empty()) command.inputs = {command.argv.back()};
    // For a PTX-only target ptxas just checks the code.
    if (const std::string output = command.ValueOf("-o"); !output.empty()) {
      const std::string from = Stem(NameOf(command.inputs[0]));
      command.outputs = {Name(output, Concat(from, ".", command.target, ".cubin"))};
    }
  }

  // The fat binary is wanted as bytes, not as the C text that --embedded-fatbin makes of it.
  void DescribeFatbinary(ListedCommand& command) {
    for (std::string& word : command.argv) {
      if (word.starts_with("--embedded-fatbin=")) word = Concat("--create=", scratch_, "/fatbin");
      if (word.starts_with("--image")) {
        command.inputs.emplace_back(StringRef(word).split("file=").second.split(',').first);
      }
      if (word.starts_with("--create="))
        command.outputs.emplace_back(StringRef(word).split('=').second);
    }
  }

  std::string Name(const std::string& path, const std::string& name) {
    const StringRef temporary = TemporaryIn(path);
    if (!temporary.empty() && names_.emplace(temporary, name).second) {
      clash_ |= !used_names_.insert(name).second;
    }
    return path;
  }

  std::string NameOf(StringRef path) const {
    const auto entry = names_.find(TemporaryIn(path).str());
    return entry == names_.end() ? "" : entry->second;
  }

  Status Rename(std::string& word) const {
    const std::string temporary = TemporaryIn(word).str();
    if (temporary.empty()) return OkStatus();
    if (!names_.contains(temporary)) return NotUnderstood(word);
    word = ReplaceAll(word, temporary, names_.at(temporary));
    return OkStatus();
  }

  // Every input must be some earlier command's output.
  Status CheckGraph() {
    std::set<std::string> made = {JoinPath(scratch_, kModuleIdFile)};
    for (const ListedCommand& command : listing_.commands) {
      for (const std::string& input : command.inputs) {
        if (!made.contains(input)) return NotUnderstood(ShellLine(command.argv));
      }
      for (const std::string& output : command.outputs) {
        if (!IsWithin(output, scratch_) || !made.insert(output).second) {
          return NotUnderstood(ShellLine(command.argv));
        }
      }
    }
    if (listing_.Find(kCicc) == nullptr) return NotUnderstood("no device compile");
    if (listing_.Find(kHostCompile) == nullptr) return OkStatus();
    GPUCC_TRY(Rename(listing_.stub_from));
    const bool complete = made.contains(listing_.stub_from) && made.contains(scratch_ + "/fatbin");
    return complete ? OkStatus() : NotUnderstood("a host compile without a stub or a fat binary");
  }

  Listing& listing_;
  std::string scratch_;
  std::map<std::string, std::string> names_;
  std::set<std::string> used_names_;
  bool clash_ = false;
};

}  // namespace

std::string ListedCommand::ValueOf(StringRef option) const {
  const auto word = llvm::find(argv, option);
  return argv.end() - word >= 2 ? word[1] : "";
}

Words ListedCommand::ArgumentsWithout(ArrayRef<StringRef> options,
                                      ArrayRef<StringRef> words) const {
  Words kept;
  for (size_t i = 1; i < argv.size(); ++i) {
    if (llvm::is_contained(options, argv[i])) {
      ++i;
    } else if (!llvm::is_contained(words, argv[i])) {
      kept.push_back(argv[i]);
    }
  }
  return kept;
}

const ListedCommand* Listing::Find(ListedCommand::Tool tool) const {
  const auto command = llvm::find_if(commands, [&](auto& c) { return c.tool == tool; });
  return command == commands.end() ? nullptr : &*command;
}

StatusOr<Listing> ParseListing(StringRef text, const std::string& host_program,
                               const std::string& scratch) {
  Listing listing{ReadShellScript(text)};
  if (!listing.script.not_understood.empty()) return NotUnderstood(listing.script.not_understood);
  for (const Words& argv : listing.script.commands)
    GPUCC_TRY(AddCommand(argv, host_program, listing));
  GPUCC_TRY(Namer(listing, scratch).Run());
  const Words& preprocess = listing.Find(kPreprocess)->argv;
  listing.version = Concat(JoinedValue(preprocess, "-D__CUDACC_VER_MAJOR__="), ".",
                           JoinedValue(preprocess, "-D__CUDACC_VER_MINOR__="));
  return listing;
}

StatusOr<Listing> ParsePreprocessPasses(StringRef text, const std::string& host_program,
                                        const std::string& scratch) {
  Listing listing{ReadShellScript(text)};
  for (const Words& argv : listing.script.commands) {
    listing.host_is_clang |= llvm::is_contained(argv, "--clang");
    if (argv[0] != host_program || !llvm::is_contained(argv, "-E")) continue;
    ListedCommand pass{kPreprocess, argv, "host"};
    if (!JoinedValue(argv, "-D__CUDA_ARCH__=").empty())
      pass.target = Concat("pass", listing.commands.size());
    pass.outputs = {Concat(scratch, "/", pass.target, ".ii")};
    const std::string listed_output = pass.ValueOf("-o");
    std::ranges::replace(pass.argv, listed_output, pass.outputs[0]);
    listing.commands.push_back(std::move(pass));
  }
  if (listing.commands.empty()) return NotUnderstood("no preprocessing");
  return listing;
}

}  // namespace gpucc
