#include "driver/configure/configure_command.h"

#include <unistd.h>

#include "driver/configure/choices.h"
#include "driver/configure/replace_files.h"
#include "driver/configure/shared_file.h"
#include "lib/options/settings_files.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

constexpr const char* kSettingsFile = ".gpucc.conf";
constexpr const char* kBazelFile = ".bazelrc";
constexpr const char* kWorkspaceFiles[] = {"MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel"};

bool IsWorkspace(StringRef folder) {
  return llvm::any_of(kWorkspaceFiles,
                      [&](const char* name) { return IsRegularFile(JoinPath(folder, name)); });
}

Status Unwritable(StringRef name, StringRef file) {
  return Error(Concat("the value of ", name, " cannot be written in ", file),
               {.hint = "choose one without line breaks and quotes"});
}

// The plainest spelling that reads back as the value.
StatusOr<std::string> SettingLine(const std::string& name, const std::string& value) {
  for (const char* quote : {"", "\"", "'"}) {
    std::string line = Concat(name, value.empty() ? " =" : " = ", quote, value, quote);
    const auto read = ParseSettingsText(line, AbsolutePath(kSettingsFile));
    if (read.ok() && read->size() == 1 && read->front().value == value) return line;
  }
  return Unwritable(name, kSettingsFile);
}

// Unlike a shell, Bazel reads a backslash as an escape between any kind of quotes.
StatusOr<std::string> BazelLine(const std::string& name, const std::string& value) {
  if (ContainsAny(value, {"\n", "\r"})) return Unwritable(name, kBazelFile);
  const std::string word = Concat("--repo_env=", name, "=", value);
  if (ShellLine(word) == word) return "build " + word;
  return Concat("build \"", ReplaceAll(ReplaceAll(word, "\\", "\\\\"), "\"", "\\\""), "\"");
}

// What the settings files say, apart from the lines of an earlier run.
StatusOr<std::vector<SettingValue>> OtherPeoplesSettings(const SharedFile& file) {
  GPUCC_ASSIGN(std::vector<SettingValue> values, ReadSettingsFiles());
  std::erase_if(values, [&](const SettingValue& value) {
    return file.PlaceOf(value.origin) == SharedFile::Place::kOwnLines;
  });
  return values;
}

StatusOr<Choices> Choose(const SubcommandWords& given) {
  Choices choices{.for_bazel = IsWorkspace("."), .variables = {{"GPUCC", OwnExecutable()}}};
  // A file that cannot be edited is reported before the first question.
  GPUCC_ASSIGN(const SharedFile file, SharedFile::Read(kSettingsFile));
  if (choices.for_bazel) GPUCC_TRY(SharedFile::Read(kBazelFile).status());
  GPUCC_ASSIGN(const std::vector<SettingValue> from_files, OtherPeoplesSettings(file));
  GPUCC_ASSIGN(const Inputs inputs, GatherInputs(given, from_files));

  const Interview interview(inputs.answers,
                            isatty(STDIN_FILENO) == 1 && !given.values.contains("--yes"));
  for (const auto choose : {ChooseCuda, ChooseRocm, ChooseSycl, ChooseHost})
    GPUCC_TRY(choose(interview, choices));
  // Even when empty, to take back the targets that another line names.
  if (!choices.archs.empty() ||
      llvm::any_of(from_files, [](const SettingValue& line) { return line.name == "archs"; })) {
    choices.settings.emplace_back("archs", llvm::join(choices.archs, ","));
  }
  for (const SettingValue& flag : inputs.other_settings)
    choices.settings.emplace_back(flag.name, flag.value);
  return choices;
}

// Gives an account of what it wrote. The files are read afresh: the questions may have taken long.
StatusOr<std::string> Write(const Choices& choices) {
  std::vector<NewText> texts;
  std::string account;
  const auto add = [&](const char* path, const Assignments& assignments, auto spell) -> Status {
    Words lines;
    for (const auto& [name, value] : assignments) {
      GPUCC_ASSIGN(lines.emplace_back(), spell(name, value));
    }
    GPUCC_ASSIGN(const SharedFile file, SharedFile::Read(path));
    texts.push_back({path, file.With(lines)});
    account += Concat("Wrote to ", path, ":\n  ", llvm::join(lines, "\n  "), "\n");
    return OkStatus();
  };
  GPUCC_TRY(add(kSettingsFile, choices.settings, SettingLine));
  if (choices.for_bazel) GPUCC_TRY(add(kBazelFile, choices.variables, BazelLine));
  GPUCC_TRY(ReplaceFiles(texts));
  return account;
}

void WarnOfLaterLines(const Choices& choices) {
  const StatusOr<SharedFile> file = SharedFile::Read(kSettingsFile);
  for (const SettingValue& line : ReadSettingsFiles().value_or(std::vector<SettingValue>{})) {
    const bool differs = llvm::any_of(choices.settings, [&](auto& own) {
      return own.first == line.name && own.second != line.value;
    });
    if (differs && file.ok() && file->PlaceOf(line.origin) == SharedFile::Place::kAfterOwnLines) {
      Say("warning", Concat(line.origin, " sets ", line.name, " too, and wins"));
    }
  }
}

void WarnOfVariables(const Choices& choices) {
  for (const auto& [name, value] : choices.settings) {
    const std::string variable = "GPUCC_" + ReplaceAll(StringRef(name).upper(), "-", "_");
    if (const std::string other = GetEnv(variable); !other.empty() && other != value) {
      Say("warning", Concat(variable, " sets ", name, " too, and wins while it is exported"));
    }
  }
}

// What may keep the new lines from having the effect that the user expects.
void WarnOfSurroundings(const Choices& choices) {
  if (const std::string chosen = GetEnv("GPUCC_CONFIG");
      !chosen.empty() && !IsSameFile(chosen, kSettingsFile)) {
    Say("warning", Concat(kSettingsFile, " is not read while GPUCC_CONFIG is set"));
  }
  for (std::string folder = ParentPath(RealPath(".")); !folder.empty();
       folder = ParentPath(folder)) {
    if (const std::string hidden = JoinPath(folder, kSettingsFile); IsRegularFile(hidden)) {
      Say("warning", Concat("'", hidden, "' is not read in this folder: only the nearest one is"));
    }
    if (!choices.for_bazel && IsWorkspace(folder)) {
      Say("warning", Concat("for Bazel's lines, run 'gpucc configure' in '", folder, "'"));
    }
  }
  if (choices.for_bazel && llvm::none_of(kWorkspaceFiles, [](const char* name) {
        return IsRegularFile(name) && StringRef(ReadFile(name).value_or("")).contains("gpucc");
      })) {
    Say("note", "the workspace must also depend on gpucc: see docs/bazel.md");
  }
}

}  // namespace

Status RunConfigureCommand(ArrayRef<std::string> words) {
  GPUCC_ASSIGN(const SubcommandWords given,
               ReadSubcommandWords("configure", words,
                                   {"--yes", "--cuda", "--rocm", "--sycl", "--cuda-path",
                                    "--rocm-path", "--cudnn-path"}));
  if (!given.inputs.empty() || !given.output.empty()) {
    return Error(
        Concat("'gpucc configure' does not take '", given.inputs.empty() ? "-o" : given.inputs[0],
               "'"),
        {.hint = "run it in the project's top folder, and write each flag as --NAME=VALUE"});
  }
  if (given.values.contains("--yes") && !given.values.at("--yes").empty())
    return Error("--yes takes no value");
  GPUCC_ASSIGN(const Choices choices, Choose(given));
  GPUCC_ASSIGN(const std::string account, Write(choices));
  GPUCC_TRY(WriteFileAtomically("-", account + "Run 'gpucc doctor' to try these settings.\n"));
  WarnOfLaterLines(choices);
  WarnOfVariables(choices);
  WarnOfSurroundings(choices);
  return OkStatus();
}

}  // namespace gpucc
