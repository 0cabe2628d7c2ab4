#include "driver/compdb_command.h"

#include <unistd.h>

#include "driver/editor_command.h"
#include "driver/subcommand_words.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/shell_words.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace gpucc {
namespace {

namespace json = llvm::json;

constexpr StringRef kDatabaseName = "compile_commands.json";

Words CommandOf(const json::Object& entry) {
  if (const json::Array* arguments = entry.getArray("arguments")) {
    Words words;
    for (const json::Value& word : *arguments) words.emplace_back(word.getAsString().value_or(""));
    return words;
  }
  const StringRef line = entry.getString("command").value_or("");
  const std::optional<Words> words = SplitShellLine(line);
  return words ? *words : SplitResponseText(line);
}

// An entry that cannot be translated stays as it is.
Status Translate(json::Object& entry, const std::string& database_folder,
                 const std::vector<SettingValue>& settings) {
  const Words words = CommandOf(entry);
  const std::string file = entry.getString("file").value_or("").str();
  if (words.empty() || file.empty()) return Error("it lacks a file or a command");
  if (!NeedsEditorCommand(words)) return OkStatus();
  // Response files, options files and settings files are all found from there.
  const std::string folder = JoinPath(database_folder, entry.getString("directory").value_or("."));
  if (chdir(folder.c_str()) != 0) return FileError("enter", folder, LastError());
  GPUCC_ASSIGN(const Words translated, EditorCommand(words, file, settings));
  json::Array arguments;
  for (const std::string& word : translated)
    arguments.push_back(json::isUTF8(word) ? word : json::fixUTF8(word));
  entry.erase("command");
  entry["arguments"] = std::move(arguments);
  return OkStatus();
}

}  // namespace

Status RunCompdbCommand(ArrayRef<std::string> words) {
  GPUCC_ASSIGN(SubcommandWords given, ReadSubcommandWords("compdb", words));
  if (given.inputs.size() > 1) {
    return Error("'gpucc compdb' reads one database", {.hint = "name the output with -o"});
  }
  std::string input = given.inputs.empty() ? kDatabaseName.str() : given.inputs[0];
  if (IsDirectory(input)) input = JoinPath(input, kDatabaseName);
  const std::string output =
      given.output.empty() || given.output == "-" ? "-" : AbsolutePath(given.output);
  const std::string folder = ParentPath(AbsolutePath(input));
  for (SettingValue& setting : given.settings) {
    const SettingSpec* spec = FindSetting(setting.name);
    if (spec != nullptr && spec->is_path && Exists(setting.value))
      setting.value = AbsolutePath(setting.value);
  }
  GPUCC_TRY(LoadSettings(given.settings).status());

  GPUCC_ASSIGN(const std::string text, ReadFile(input));
  const std::string refusal = Concat("'", input, "' is not a compilation database");
  llvm::Expected<json::Value> database = json::parse(text);
  if (!database) return Error(refusal, {.note = llvm::toString(database.takeError())});
  json::Array* entries = database->getAsArray();
  if (entries == nullptr || !llvm::all_of(*entries, [](auto& e) { return e.getAsObject(); }))
    return Error(refusal, {.note = "it is not a list of objects"});

  for (const auto& [i, entry] : llvm::enumerate(*entries)) {
    const Status status = Translate(*entry.getAsObject(), folder, given.settings);
    if (!status.ok()) Say("warning", Concat("entry ", i + 1, " is unchanged: ", Message(status)));
  }
  return WriteFileAtomically(output, llvm::formatv("{0:2}\n", *database).str());
}

}  // namespace gpucc
