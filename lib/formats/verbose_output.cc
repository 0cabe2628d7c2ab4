#include "lib/formats/verbose_output.h"

#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

Words GccOptions(StringRef line) {
  const Words words = SplitResponseText(line);
  Words options;
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "-o" || words[i].starts_with("-dump")) {
      ++i;
    } else if (words[i] == "-D" && i + 1 < words.size()) {
      options.push_back("-D" + words[++i]);
    } else if (!IsOneOf(words[i], {"-w", "-v", "-c"})) {
      options.push_back(words[i]);
    }
  }
  return options;
}

Words ClangOptions(const Words& front_end) {
  constexpr std::pair<StringRef, StringRef> kDriverOptions[] = {
      {"-debug-info-kind", "-g"},
      {"-debug-info-macro", "-fdebug-macro"},
      {"-split-dwarf-file", "-gsplit-dwarf"},
      {"-coverage-notes-file", "-ftest-coverage"},
      {"-coverage-data-file", "-fprofile-arcs"},
      {"-fcoverage-mapping", "-fcoverage-mapping"},
      {"-stack-usage-file", "-fstack-usage"},
      {"-fprofile-instrument-use", "-fprofile-use"},
      {"-fprofile-sample-use", "-fprofile-use"},
      {"-record-command-line", "-frecord-command-line"},
      {"-dwarf-debug-flags", "-grecord-command-line"},
      {"-include-pch", "-include-pch"},
      {"-fmodule", "-fmodules"},
      {"-ftime-trace", "-ftime-trace"},
      {"-fpass-plugin", "-fplugin"},
      {"-load", "-fplugin"},
      {"-flto", "-flto"}};
  Words options;
  for (const auto& [i, word] : llvm::enumerate(front_end)) {
    if (i > 0 && front_end[i - 1] == "-D") options.push_back("-D" + word);
    for (const auto& [prefix, option] : kDriverOptions) {
      if (word.starts_with(prefix)) options.emplace_back(option);
    }
  }
  return options;
}

}  // namespace

VerboseOutput ReadVerboseOutput(StringRef messages) {
  VerboseOutput output;
  std::optional<IncludeFolder::Use> list;  // Set between a search list's heading and its end.
  for (StringRef line : llvm::split(messages, '\n')) {
    if (line.ends_with("search starts here:")) {
      list = line.contains("\"...\"") ? IncludeFolder::kQuotesOnly : IncludeFolder::kSearched;
    } else if (line == "End of search list.") {
      list.reset();
    } else if (StartsWithAny(line, {"ignoring nonexistent directory", "ignoring duplicate"})) {
      const StringRef path = line.split('"').second.rsplit('"').first;
      output.folders.push_back({path.str(), IncludeFolder::kIgnored});
    } else if (list) {
      output.folders.push_back({line.substr(1).str(), *list});
    } else if (line.starts_with("gcc version ")) {
      output.family = CompilerFamily::kGcc;
    } else if (!line.starts_with(" ") && line.contains("clang version ")) {
      output.family = CompilerFamily::kClang;
    } else if (line.consume_front("Reading specs from ") ||
               line.consume_front("Configuration file: ")) {
      output.configuration_files.emplace_back(line);
    } else if (line.consume_front("COLLECT_GCC_OPTIONS=")) {
      if (output.options.empty()) output.options = GccOptions(line);
    } else if (line.consume_front("COLLECT_GCC=") || line.starts_with(" ")) {
      const Words command = SplitResponseText(line);
      if (!command.empty()) output.programs.push_back(command[0]);
      if (command.size() > 1 && command[1] == "-cc1") output.options = ClangOptions(command);
    }
  }
  return output;
}

}  // namespace gpucc
