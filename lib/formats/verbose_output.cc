#include "lib/formats/verbose_output.h"

#include "lib/support/shell_words.h"

namespace gpucc {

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
    } else if (line.consume_front("COLLECT_GCC=") || line.starts_with(" ")) {
      const Words command = SplitResponseText(line);
      if (!command.empty()) output.programs.push_back(command[0]);
    }
  }
  return output;
}

}  // namespace gpucc
