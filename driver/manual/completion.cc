#include "driver/manual/completion.h"

#include "driver/manual/contents.h"
#include "lib/options/nvcc_wrapper_dialect.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

// What may follow an option's '=' or a subcommand. Where nothing is listed, a file name does.
struct Choices {
  std::string after;
  Words words;
};

// The literal alternatives in a usage text such as "nvcc|clang|PATH" or "[--json] [-o FILE]".
Words Literals(StringRef usage) {
  Words words = Split(usage, "|[] ");
  for (std::string& word : words) {
    if (const size_t equals = word.find('='); equals != std::string::npos) word.resize(equals + 1);
  }
  std::erase_if(words,
                [](StringRef word) { return word.lower() != word || word.starts_with("."); });
  return words;
}

Words OptionWords() {
  Words words;
  for (const OptionSpec& spec : OptionTable()) {
    if (spec.form == Form::kPrefix || spec.role == Role::kClangOnly) continue;
    for (const std::string& spelling : Split(spec.spellings, " "))
      words.push_back(spelling + (spec.form == Form::kEqualsOrSeparate ? "=" : ""));
  }
  for (const SettingSpec& spec : SettingTable())
    words.push_back(Concat("--gpucc-", spec.name, "="));
  for (const WrapperOptionSpec& spec : WrapperOptionTable()) words.emplace_back(spec.name);
  return words;
}

std::vector<Choices> AllChoices() {
  std::vector<Choices> all = {{"first", {}},
                              {"options", OptionWords()},
                              {"--cudart=", {"static", "shared", "none"}},
                              {"-rdc=", {"true", "false"}}};
  for (const Subcommand& subcommand : Subcommands()) {
    all[0].words.emplace_back(subcommand.name);
    all.push_back({Concat("gpucc ", subcommand.name), Literals(subcommand.usage)});
  }
  for (const SettingSpec& spec : SettingTable())
    all.push_back({Concat("--gpucc-", spec.name, "="), Literals(spec.values)});
  return all;
}

// A function for both shells. It prints the choices for a word, given the line's first argument.
std::string ChoicesFunction() {
  std::string table;
  for (const Choices& choices : AllChoices()) {
    if (choices.words.empty()) continue;
    table += Concat("    ", ShellLine(choices.after), ") printf '%s\\n' ", ShellLine(choices.words),
                    " ;;\n");
  }
  return Concat("_gpucc_list() {\n  case $1 in\n", table,
                R"(    --cuda-gpu-arch= | --offload-arch= | -arch= | --gpucc-archs=)
      printf '%s\n' native all all-major
      gpucc-nvcc --list-gpu-code 2>/dev/null
      ;;
  esac
}

# usage: _gpucc_choices WORD POSITION FIRST_ARGUMENT
_gpucc_choices() {
  if [[ $1 == -*=* ]]; then
    _gpucc_list "${1%%=*}="
  elif (($2 > 1)) && _gpucc_list first | grep -qxF -- "$3"; then
    _gpucc_list "gpucc $3"
  elif [[ $1 == -* ]]; then
    _gpucc_list options
  elif (($2 == 1)); then
    _gpucc_list first
  fi
}
)");
}

}  // namespace

std::string BashCompletion() {
  return "# bash completion for gpucc\n\n" + ChoicesFunction() + R"sh(
_gpucc() {
  # bash has split COMP_WORDS at each '=', and replaces only what follows the last.
  local line=${COMP_LINE:0:COMP_POINT}
  local word=${line##* }
  mapfile -t COMPREPLY < <(compgen -W "$(_gpucc_choices "$word" "$COMP_CWORD" "${COMP_WORDS[1]}")" -- "${word#*=}")
  if [[ ${COMPREPLY[0]-} == *= ]]; then
    compopt -o nospace 2>/dev/null
  elif ((COMP_CWORD == 1)) && [[ $word != -* ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
  fi
  return 0
}
complete -o default -F _gpucc gpucc gpu++
)sh";
}

std::string ZshCompletion() {
  return "#compdef gpucc gpu++\n\n" + ChoicesFunction() + R"sh(
_gpucc() {
  local word=$PREFIX
  local -a choices
  choices=(${(f)"$(_gpucc_choices "$word" $((CURRENT - 1)) "$words[2]")"})
  [[ $word == -*=* ]] && compset -P 1 '*='
  compadd -S '' -- ${(M)choices:#*=}
  compadd -- ${choices:#*=}
  [[ $word == -* && $word != *=* ]] || _files
}
_gpucc "$@"
)sh";
}

}  // namespace gpucc
