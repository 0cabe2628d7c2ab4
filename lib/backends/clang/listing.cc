#include "lib/backends/clang/listing.h"

#include <map>

#include "lib/support/paths.h"

namespace gpucc {
namespace {

// Each word is in double quotes, with a backslash before a quote, a backslash or a dollar sign. A
// word may hold a line break.
Words ConsumeCommand(StringRef& text) {
  Words argv;
  while (text.consume_front(" \"")) {
    std::string& word = argv.emplace_back();
    while (!text.empty() && !text.consume_front("\"")) {
      text.consume_front("\\");
      word += text.take_front();
      text = text.substr(1);
    }
  }
  return argv;
}

Words OutputsOf(const ClangCommand& command) {
  Words outputs;
  for (const char* option : {"-o", "--output-file", "--create"}) {
    if (std::string path = command.ValueOf(option); !path.empty()) outputs.push_back(path);
  }
  for (const StringRef word : command.argv) {
    if (StartsWithAny(word, {"-output=", "--output=", "-outputs=", "-fsycl-int-header=",
                             "-fsycl-int-footer="})) {
      outputs.emplace_back(word.split('=').second);
    }
  }
  return outputs;
}

std::string CompilerTarget(const ClangCommand& command) {
  const std::string triple = command.ValueOf("-triple");
  if (!StartsWithAny(triple, {"nvptx", "amdgcn", "spir"})) return "host";
  std::string target = command.ValueOf("-target-cpu");
  if (target.empty()) target = StringRef(triple).split('-').first.str();
  for (const std::string& word : command.argv) {
    if (IsOneOf(word, {"+xnack", "-xnack", "+sramecc", "-sramecc"})) target += word;
  }
  return target;
}

// The name must not change when another target joins the line, since it is part of cache keys.
std::string LastingName(const ClangCommand& command, const std::string& temporary) {
  std::string extension = Extension(temporary);
  if (IsOneOf(extension, {".fatbin", ".hipfb"})) return "fatbin";
  if (command.IsPtxas()) extension = ".cubin";
  if (extension == ".s" && command.target.starts_with("sm_")) extension = ".ptx";
  return (command.target.empty() ? "all" : command.target) + extension;
}

void Connect(std::vector<ClangCommand>& commands) {
  std::map<std::string, std::string> target_of;
  for (ClangCommand& command : commands) {
    Words targets;
    for (const auto& [path, target] : target_of) {
      if (llvm::none_of(command.argv, [&, &p = path](const std::string& word) {
            return word == p || word.ends_with("=" + p) ||
                   ContainsAny(word, {"=" + p + ",", "," + p});
          })) {
        continue;
      }
      command.inputs.push_back(path);
      targets.push_back(target);
    }
    if (command.IsCompiler()) {
      command.target = CompilerTarget(command);
    } else if (targets.size() == 1 && !command.IsFatbinary() &&
               !command.Program().starts_with("clang-offload")) {
      command.target = targets.front();
    }
    command.outputs = OutputsOf(command);
    for (const std::string& path : command.outputs) target_of[path] = command.target;
  }
}

}  // namespace

std::string ClangCommand::Program() const { return FileName(argv.front()); }

bool ClangCommand::IsFrontEnd() const {
  return IsCompiler() && IsOneOf(ValueOf("-x"), {"cuda", "hip", "c++"});
}

std::string ClangCommand::ValueOf(StringRef option) const {
  for (size_t i = argv.size(); i-- > 1;) {
    if (argv[i - 1] == option) return argv[i];
  }
  return "";
}

void ClangCommand::Rename(const std::string& from, const std::string& to) {
  for (Words* words : {&argv, &inputs, &outputs}) {
    for (std::string& word : *words) word = ReplaceAll(word, from, to);
  }
}

ClangListing ParseClangListing(StringRef text, const std::string& temporaries,
                               const std::string& scratch) {
  ClangListing listing;
  while (!text.empty()) {
    if (Words argv = ConsumeCommand(text); !argv.empty())
      listing.commands.push_back({std::move(argv)});
    StringRef line;
    std::tie(line, text) = text.split('\n');
    if (line.consume_front("Configuration file: ")) {
      listing.configuration_files.emplace_back(line);
    } else if (ContainsAny(line, {"warning: ", "error: ", "note: ", "remark: "})) {
      listing.messages += Concat(line, "\n");
    }
  }
  Connect(listing.commands);

  std::map<std::string, int> uses;
  for (const ClangCommand& command : listing.commands) {
    for (const std::string& path : Words(command.outputs)) {
      if (!IsWithin(path, temporaries)) continue;
      const std::string name = LastingName(command, path);
      const int earlier = uses[name]++;
      const std::string lasting =
          Concat(scratch, "/", earlier == 0 ? "" : Concat(earlier, "."), name);
      for (ClangCommand& other : listing.commands) other.Rename(path, lasting);
    }
  }
  for (ClangCommand& command : listing.commands) {
    llvm::sort(command.inputs);
    listing.has_hidden_edges |= llvm::any_of(
        command.argv, [&](StringRef word) { return word.contains(temporaries + "/"); });
  }
  return listing;
}

}  // namespace gpucc
