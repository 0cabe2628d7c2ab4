#include "driver/compiler_details.h"

#include "lib/support/files.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "lib/support/record.h"
#include "lib/support/temp_dir.h"
#include "lib/toolkit/clang_compiler.h"

namespace gpucc {
namespace {

constexpr std::array kLists = {&HostDetails::programs, &HostDetails::search_dirs,
                               &HostDetails::added_options};

// Covers all that goes into the question.
std::string NameOf(const CompilerQuestion& question) {
  const HostCompiler& compiler = question.compiler;
  const auto path = compiler.environment.find("PATH");
  const std::string search_path =
      path == compiler.environment.end() ? SearchPath() : path->second.value_or("");
  Words parts = Key(Key::kFindsHeaders, "").ToRecord();
  Append(parts, {"compiler details", StampText("/proc/self/exe"), search_path, question.language,
                 question.wrapper_commands, PackRecord(compiler.words),
                 PackRecord(question.options), PackRecord(FindPrograms("as", search_path))});
  // -B names a folder in which to look for programs first.
  for (const auto& [i, option] : llvm::enumerate(question.options)) {
    if (option.starts_with("-B")) parts.push_back(StampText(option.substr(2)));
    if (i > 0 && question.options[i - 1] == "-B") parts.push_back(StampText(option));
  }
  return HashWords(parts);
}

// Changes when the answer may have: a program is replaced, a specs file appears beside one, or
// clang gets a configuration file or a newer gcc's headers.
std::string StateOf(const HostDetails& details) {
  Words parts;
  for (const std::string& program : details.programs)
    Append(parts, {StampText(program), StampText(JoinPath(ParentPath(program), "specs"))});
  const auto clang = llvm::find_if(llvm::reverse(details.programs),
                                   [](StringRef path) { return path.contains("clang"); });
  if (clang != details.programs.rend()) Append(parts, ClangSurroundings(*clang));
  return HashWords(parts);
}

std::optional<HostDetails> Unpack(const Words& record) {
  unsigned family = 0;
  if (record.size() != kLists.size() + 2 || !llvm::to_integer(record[1], family))
    return std::nullopt;
  HostDetails details{.family = static_cast<CompilerFamily>(family)};
  for (const auto& [i, list] : llvm::enumerate(kLists))
    details.*list = UnpackRecord(record[2 + i]).value_or(Words{});
  if (details.programs.empty() || StateOf(details) != record[0]) return std::nullopt;
  return details;
}

}  // namespace

StatusOr<HostDetails> CompilerDetails(Cache& cache, const CompilerQuestion& question) {
  const std::string name = NameOf(question);
  if (std::optional<HostDetails> kept = Unpack(cache.store().Load(name).value_or(Words{})))
    return *std::move(kept);
  const int64_t started = FileClockNow();
  GPUCC_ASSIGN(const TempDir scratch, TempDir::Create());
  GPUCC_ASSIGN(HostDetails details, ProbeHostCompiler(question.compiler, question.options,
                                                      scratch.path(), question.language));
  if (question.wrapper_commands.empty() && !details.is_configured) details.added_options.clear();
  Words record = {StateOf(details), std::to_string(static_cast<unsigned>(details.family))};
  for (const auto list : kLists) record.push_back(PackRecord(details.*list));
  const auto is_recent = [&](const std::string& program) {
    return ChangedSince(StampOf(program).value_or(FileStamp{}), started);
  };
  if (llvm::none_of(details.programs, is_recent)) cache.store().Save(name, record);
  return details;
}

void AddToKey(const HostDetails& details, const HostTraits& traits,
              std::vector<Property>& properties, Words& tools) {
  Append(tools, details.programs);
  // gcc writes the working folder into its IR, where no prefix map reaches it.
  if (traits.lto && details.family == CompilerFamily::kGcc)
    properties.push_back({"working folder", WorkingDirectory()});
  for (const std::string& folder : details.search_dirs)
    properties.push_back({"compiler's list of include folders", folder});
  for (const std::string& option : details.added_options)
    properties.push_back({"compiler's configuration", option});
}

}  // namespace gpucc
