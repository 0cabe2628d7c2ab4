// The answers that `gpucc configure` has before it asks: flags, variables and settings files.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "driver/subcommand_words.h"

namespace gpucc {

struct Input {
  std::string value;
  std::string origin;
  // From a flag or a variable that is meant for this, so a terminal is not asked.
  bool is_firm = false;
};

struct Inputs {
  // By a setting's name, or one of: cuda, rocm, sycl, cudnn-path, cuda-archs, amd-archs.
  // setting-cuda-archs and setting-amd-archs are the last two without TensorFlow's variables.
  std::map<std::string, Input> answers;
  // Flags for the settings that are never asked about, such as cache-size.
  std::vector<SettingValue> other_settings;
};

// `from_files` leaves out the lines that an earlier run wrote.
StatusOr<Inputs> GatherInputs(const SubcommandWords& words, ArrayRef<SettingValue> from_files);

StatusOr<bool> ParseYesOrNo(StringRef text);

}  // namespace gpucc
