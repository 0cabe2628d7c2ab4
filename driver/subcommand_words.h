// The words after a subcommand that reads files and may write one.
#pragma once

#include <map>
#include <string>

#include "lib/options/settings.h"

namespace gpucc {

struct SubcommandWords {
  Words inputs;
  std::string output;                         // From -o.
  std::map<std::string, std::string> values;  // From --NAME=VALUE, --NAME VALUE or a flag.
  std::vector<SettingValue> settings;         // From --gpucc-NAME=VALUE.
};

// `options` has the subcommand's own, such as "--top". Those in `separable` may also have their
// value in the next word, and -j stands for --jobs.
StatusOr<SubcommandWords> ReadSubcommandWords(StringRef subcommand, ArrayRef<std::string> words,
                                              std::initializer_list<StringRef> options = {},
                                              std::initializer_list<StringRef> separable = {});

// For subcommands that go on to change the working folder. The path is "-" for standard output.
std::string OutputPath(const SubcommandWords& words);
void MakeSettingPathsAbsolute(std::vector<SettingValue>& settings);

}  // namespace gpucc
