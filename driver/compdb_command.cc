#include "driver/compdb_command.h"

#include <unistd.h>

#include "driver/editor_command.h"
#include "driver/subcommand_words.h"
#include "lib/options/compile_database.h"
#include "lib/support/files.h"
#include "lib/support/json_text.h"
#include "lib/support/paths.h"
#include "llvm/Support/FormatVariadic.h"

namespace gpucc {
namespace {

namespace json = llvm::json;

// An entry that cannot be translated stays as it is.
Status Translate(json::Object& entry, const std::string& database_folder,
                 const std::vector<SettingValue>& settings) {
  GPUCC_ASSIGN(const CompileEntry given, ReadCompileEntry(entry, database_folder));
  const auto& [folder, file, words] = given;
  if (!NeedsEditorCommand(words)) return OkStatus();
  // Response files, options files and settings files are all found from there.
  if (chdir(folder.c_str()) != 0) return FileError("enter", folder, LastError());
  GPUCC_ASSIGN(const Words translated, EditorCommand(words, file, settings));
  entry.erase("command");
  entry["arguments"] = JsonTexts(translated);
  return OkStatus();
}

}  // namespace

Status RunCompdbCommand(ArrayRef<std::string> words) {
  GPUCC_ASSIGN(SubcommandWords given, ReadSubcommandWords("compdb", words));
  if (given.inputs.size() > 1) {
    return Error("'gpucc compdb' reads one database", {.hint = "name the output with -o"});
  }
  const std::string input = CompileDatabasePath(given.inputs.empty() ? "." : given.inputs[0]);
  const std::string output = OutputPath(given);
  const std::string folder = ParentPath(AbsolutePath(input));
  MakeSettingPathsAbsolute(given.settings);
  GPUCC_TRY(LoadSettings(given.settings).status());

  GPUCC_ASSIGN(json::Array entries, ReadCompileDatabase(input));
  for (const auto& [i, entry] : llvm::enumerate(entries)) {
    const Status status = Translate(*entry.getAsObject(), folder, given.settings);
    if (!status.ok()) Say("warning", Concat("entry ", i + 1, " is unchanged: ", Message(status)));
  }
  return WriteFileAtomically(output,
                             llvm::formatv("{0:2}\n", json::Value(std::move(entries))).str());
}

}  // namespace gpucc
