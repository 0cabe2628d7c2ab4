#include "lib/formats/linker_script.h"

namespace gpucc {
namespace {

// Words, brackets and quoted names, which keep their quotes. Commas and semicolons only separate.
std::vector<StringRef> Tokens(StringRef text) {
  std::vector<StringRef> tokens;
  while (!(text = text.ltrim(" \t\r\n,;")).empty()) {
    if (text.consume_front("/*")) {
      text = text.split("*/").second;
    } else if (text.starts_with("#")) {
      text = text.split('\n').second;
    } else {
      const size_t size = text.starts_with("\"")
                              ? std::min(text.find('"', 1), text.size()) + 1
                              : std::max<size_t>(text.find_first_of(" \t\r\n,;(){}\""), 1);
      tokens.push_back(text.take_front(size));
      text = text.substr(size);
    }
  }
  return tokens;
}

std::string Unquoted(StringRef token) { return token.trim('"').str(); }

// Consumes a list of inputs, from its opening bracket to the matching one.
void ReadInputs(ArrayRef<StringRef>& tokens, std::vector<ScriptCommand>& commands) {
  int depth = 0;
  do {
    StringRef token = tokens.front();
    tokens = tokens.drop_front();
    if (IsOneOf(token, {"(", ")"})) {
      depth += token == "(" ? 1 : -1;
    } else if (token.consume_front("-l")) {
      commands.push_back({ScriptCommand::kLibrary, token.str()});
    } else if (token != "AS_NEEDED") {
      commands.push_back({ScriptCommand::kFile, Unquoted(token)});
    }
  } while (depth > 0 && !tokens.empty());
}

}  // namespace

LinkerScript ParseLinkerScript(StringRef text) {
  LinkerScript script;
  const std::vector<StringRef> all = Tokens(text);
  for (ArrayRef<StringRef> tokens = all; tokens.size() >= 2;) {
    const StringRef word = tokens.front();
    tokens = tokens.drop_front();
    const StringRef next = tokens.front();
    if (IsOneOf(word, {"INPUT", "GROUP", "STARTUP"}) && next == "(") {
      ReadInputs(tokens, script.commands);
    } else if (word == "SEARCH_DIR" && next == "(" && tokens.size() >= 2) {
      script.commands.push_back({ScriptCommand::kSearchFolder, Unquoted(tokens[1])});
    } else if (word == "INCLUDE") {
      script.commands.push_back({ScriptCommand::kInclude, Unquoted(next)});
    }
    script.has_sections |= word == "SECTIONS" && next == "{";
    script.has_insert |= word == "INSERT" && IsOneOf(next, {"AFTER", "BEFORE"});
  }
  return script;
}

}  // namespace gpucc
