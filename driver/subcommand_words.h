// The words after a subcommand that reads files and may write one.
#pragma once

#include <map>
#include <string>

#include "lib/options/settings.h"

namespace gpucc {

struct SubcommandWords {
  Words inputs;
  std::string output;                         // From -o.
  std::map<std::string, std::string> values;  // From --NAME=VALUE.
  std::vector<SettingValue> settings;         // From --gpucc-NAME=VALUE.
};

// `options` has the subcommand's own, such as "--top".
StatusOr<SubcommandWords> ReadSubcommandWords(StringRef subcommand, ArrayRef<std::string> words,
                                              std::initializer_list<StringRef> options = {});

}  // namespace gpucc
