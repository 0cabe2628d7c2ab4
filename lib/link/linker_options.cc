#include "lib/link/linker_options.h"

#include "lib/options/response_files.h"
#include "llvm/ADT/StringSwitch.h"

namespace gpucc {
namespace {

StringRef LongName(StringRef name) {
  return llvm::StringSwitch<StringRef>(name)
      .Case("l", "library")
      .Case("L", "library-path")
      .Case("T", "script")
      .Case("dT", "default-script")
      .Case("b", "format")
      .Case("o", "output")
      .Case("r", "relocatable")
      .Case("i", "relocatable")
      .Case("Ur", "relocatable")
      .Default(name);
}

// The value of these may be the next word, which must then not be taken for an input.
bool TakesValue(StringRef name) {
  static const Words names = Split(
      "library library-path script default-script format output sysroot a e f F h I m P R u y Y z "
      "audit auxiliary call-graph-ordering-file defsym depaudit dependency-file dynamic-linker "
      "dynamic-list entry error-handling-script exclude-libs export-dynamic-symbol "
      "export-dynamic-symbol-list filter fini init just-symbols Map out-implib plugin plugin-opt "
      "reproduce require-defined retain-symbols-file rpath rpath-link section-ordering-file "
      "section-start soname symbol-ordering-file Tbss Tdata trace-symbol Ttext Ttext-segment "
      "undefined version-script wrap",
      " ");
  return llvm::is_contained(names, name);
}

// Whether `word` is a one-letter option that matters here, with its value right after the letter.
bool HasJoinedValue(StringRef word) {
  if (word.size() <= 2 || word.starts_with("-library-path=")) return false;
  if (!word.starts_with("-T")) return word == "-bbinary" || StartsWithAny(word, {"-l", "-L"});
  return !IsOneOf(word.split('=').first, {"-Tbss", "-Tdata", "-Ttext", "-Ttext-segment",
                                          "-Trodata-segment", "-Tldata-segment"});
}

}  // namespace

std::vector<LinkerOption> ParseLinkerOptions(const Words& words) {
  const Words expanded = ExpandResponseFiles(words).value_or(words);
  std::vector<LinkerOption> options;
  for (size_t i = 0; i < expanded.size(); ++i) {
    const StringRef word = expanded[i];
    if (!word.starts_with("-")) {
      options.push_back({"", word.str()});
    } else if (HasJoinedValue(word)) {
      options.push_back({LongName(word.substr(1, 1)).str(), word.substr(2).str()});
    } else if (const auto [name, value] = word.ltrim('-').split('='); !name.empty()) {
      LinkerOption& option = options.emplace_back(LinkerOption{LongName(name).str(), value.str()});
      if (!word.contains('=') && TakesValue(option.name) && i + 1 < expanded.size())
        option.value = expanded[++i];
    }
  }
  return options;
}

std::vector<LinkerOption> LinkerOptionsOf(const Invocation& invocation) {
  Words words;
  Words scripts;  // The compiler puts these last.
  for (const Argument& argument : invocation.arguments) {
    StringRef first = argument.words[0];
    if (argument.kind == Argument::kLink && first.starts_with("-T")) {
      Append(scripts, argument.words);
    } else if (argument.kind != Argument::kLinkFile && argument.kind != Argument::kLinkInput) {
      continue;
    } else if (first.consume_front("-Wl,")) {
      Append(words, Split(first, ","));
    } else {
      Append(words, ArrayRef(argument.words).drop_front(first == "-Xlinker" ? 1 : 0));
    }
  }
  Append(words, scripts);
  return ParseLinkerOptions(words);
}

std::string LastValue(ArrayRef<LinkerOption> options, StringRef name) {
  for (const LinkerOption& option : llvm::reverse(options)) {
    if (option.name == name) return option.value;
  }
  return "";
}

}  // namespace gpucc
