#include "lib/support/shell_words.h"

#include <utility>

namespace gpucc {
namespace {

bool IsPlainCharacter(char c) { return llvm::isAlnum(c) || StringRef("_-+=./:").contains(c); }

std::string Quote(StringRef word) {
  if (!word.empty() && llvm::all_of(word, [](char c) { return IsPlainCharacter(c) || c == ','; })) {
    return word.str();
  }
  return Concat("'", ReplaceAll(word, "'", "'\\''"), "'");
}

}  // namespace

bool IsPlainWord(StringRef word) { return !word.empty() && llvm::all_of(word, IsPlainCharacter); }

std::string ShellLine(ArrayRef<std::string> words) {
  return llvm::join(llvm::map_range(words, Quote), " ");
}

std::optional<Words> SplitShellLine(StringRef line,
                                    const std::map<std::string, std::string>& variables) {
  Words words;
  bool in_word = false;
  char quote = 0;
  const auto add = [&](StringRef text) {
    if (!std::exchange(in_word, true)) words.emplace_back();
    words.back() += text;
  };
  while (!line.empty()) {
    const char c = line.front();
    const StringRef character = line.take_front();
    line = line.drop_front();
    if (c == quote) {
      quote = 0;
    } else if (quote == '\'') {  // NOLINT(bugprone-branch-clone): it must come before the rest.
      add(character);
    } else if (c == '\\' && !line.empty() &&
               (quote == 0 || StringRef("\"\\$`").contains(line.front()))) {
      add(line.take_front());
      line = line.drop_front();
    } else if (c == '$') {
      const StringRef name = line.take_while([](char n) { return llvm::isAlnum(n) || n == '_'; });
      const auto variable = variables.find(name.str());
      if (variable == variables.end()) return std::nullopt;
      add(variable->second);
      line = line.drop_front(name.size());
    } else if (c == '`' || (quote == 0 && StringRef("|&;<>()*?").contains(c))) {
      return std::nullopt;
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
      add("");
    } else if (quote == 0 && llvm::isSpace(c)) {
      in_word = false;
    } else {
      add(character);
    }
  }
  if (quote != 0) return std::nullopt;
  return words;
}

// LLVM's tokenizer would drop an empty "", and so hand its option the next word as a value.
Words SplitResponseText(StringRef text, StringRef quotes) {
  Words words;
  while (!(text = text.ltrim()).empty()) {
    std::string& word = words.emplace_back();
    for (char quote = 0; !text.empty() && (quote != 0 || !llvm::isSpace(text[0]));
         text = text.drop_front()) {
      if (text[0] == '\\' && text.size() > 1) {
        text = text.drop_front();
        word += text[0];
      } else if (quote == 0 ? quotes.contains(text[0]) : text[0] == quote) {
        quote = quote == 0 ? text[0] : '\0';
      } else {
        word += text[0];
      }
    }
  }
  return words;
}

std::string ResponseText(ArrayRef<std::string> words) {
  std::string text;
  for (const std::string& word : words) {
    for (const char c : word) {
      if (llvm::isSpace(c) || StringRef("\"'\\").contains(c)) text += '\\';
      text += c;
    }
    text += word.empty() ? "\"\"\n" : "\n";
  }
  return text;
}

}  // namespace gpucc
