#include "driver/subcommand_words.h"

#include "driver/subcommands.h"
#include "lib/options/parser.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

Status UsageError(StringRef name, StringRef what) {
  const auto* row = llvm::find_if(Subcommands(), [&](auto& s) { return name == s.name; });
  return Error(what, {.hint = Concat("usage: gpucc ", name, " ", row->usage)});
}

}  // namespace

StatusOr<SubcommandWords> ReadSubcommandWords(StringRef subcommand, ArrayRef<std::string> words,
                                              std::initializer_list<StringRef> options,
                                              std::initializer_list<StringRef> separable) {
  SubcommandWords result;
  for (size_t i = 0; i < words.size(); ++i) {
    const StringRef word = words[i];
    auto [name, value] = word.split('=');
    if (word.starts_with("-j")) {
      name = "--jobs";
      value = word.drop_front(2);
    }
    if (word == "-o") {
      if (++i == words.size()) return UsageError(subcommand, "missing value after '-o'");
      result.output = words[i];
    } else if (word.starts_with("--gpucc-")) {
      GPUCC_ASSIGN(const Invocation setting, ParseArguments(words[i]));
      llvm::append_range(result.settings, setting.setting_flags);
    } else if (IsOneOf(name, separable)) {
      const bool is_separate = value.empty() && !word.contains('=');
      if (is_separate && ++i == words.size())
        return UsageError(subcommand, Concat("missing value after '", word, "'"));
      result.values[name.str()] = is_separate ? words[i] : value.str();
    } else if (IsOneOf(name, options)) {
      result.values[name.str()] = value.str();
    } else if (word.size() > 1 && word.starts_with("-")) {
      return UsageError(subcommand, Concat("'gpucc ", subcommand, "' does not take '", word, "'"));
    } else {
      result.inputs.push_back(word.str());
    }
  }
  return result;
}

std::string OutputPath(const SubcommandWords& words) {
  return words.output.empty() || words.output == "-" ? "-" : AbsolutePath(words.output);
}

void MakeSettingPathsAbsolute(std::vector<SettingValue>& settings) {
  for (SettingValue& setting : settings) {
    const SettingSpec* spec = FindSetting(setting.name);
    if (spec != nullptr && spec->is_path && Exists(setting.value))
      setting.value = AbsolutePath(setting.value);
  }
}

}  // namespace gpucc
