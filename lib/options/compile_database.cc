#include "lib/options/compile_database.h"

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

namespace json = llvm::json;

constexpr size_t kMaxDatabaseBytes = 1 << 30;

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

}  // namespace

std::string CompileDatabasePath(const std::string& place) {
  return IsDirectory(place) ? JoinPath(place, "compile_commands.json") : place;
}

StatusOr<json::Array> ReadCompileDatabase(const std::string& path) {
  GPUCC_ASSIGN(const std::string text, ReadTextFile(path, kMaxDatabaseBytes));
  const std::string refusal = Concat("'", path, "' is not a compilation database");
  llvm::Expected<json::Value> database = json::parse(text);
  if (!database) return Error(refusal, {.note = llvm::toString(database.takeError())});
  json::Array* entries = database->getAsArray();
  if (entries == nullptr || !llvm::all_of(*entries, [](auto& e) { return e.getAsObject(); }))
    return Error(refusal, {.note = "it is not a list of objects"});
  return std::move(*entries);
}

StatusOr<CompileEntry> ReadCompileEntry(const json::Object& entry, StringRef database_folder) {
  CompileEntry result{JoinPath(database_folder, entry.getString("directory").value_or(".")),
                      entry.getString("file").value_or("").str(), CommandOf(entry)};
  if (result.command.empty() || result.file.empty()) return Error("it lacks a file or a command");
  return result;
}

ArrayRef<std::string> WithoutLaunchers(ArrayRef<std::string> command) {
  while (command.size() > 1 && (IsOneOf(FileName(command[0]), {"ccache", "sccache"}) ||
                                (FileName(command[0]) == "gpucc" &&
                                 IsOneOf(FileName(command[1]), {"nvcc", "nvcc_wrapper"}))))
    command = command.drop_front();
  return command;
}

}  // namespace gpucc
