#include "lib/warm/neutral_run.h"

#include <unistd.h>

#include "lib/formats/code_lines.h"
#include "lib/formats/generated_c.h"
#include "lib/formats/source_positions.h"
#include "lib/support/files.h"
#include "lib/support/find_word.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "lib/warm/paused.h"
#include "lib/warm/protocol.h"

namespace gpucc::warm {
namespace {

constexpr StringRef kSourceOptions[] = {"--orig_src_file_name", "--orig_src_path_name"};

bool Contains(StringRef text, StringRef word) { return FindWord(text, word) != StringRef::npos; }

std::string NeutralPath(StringRef path) { return JoinPath(kFolderPath, FileName(path)); }

std::string Placeholder(StringRef name, StringRef role) {
  return Concat(name.starts_with("/") ? "/" : "", kPlaceholderMark, role);
}

// Whether every tool writes the name as it is. For line information, cicc also tidies it.
bool IsPlainName(StringRef name, bool has_line_information) {
  const std::string parts = Concat("/", name.drop_front(name.starts_with("/") ? 1 : 0));
  return !name.empty() && !(has_line_information && ContainsAny(parts, {"/./", "/../", "//"})) &&
         llvm::all_of(name,
                      [](char c) { return llvm::isAlnum(c) || StringRef("_./+-").contains(c); });
}

// Full debug information and LTO code hold names in forms that cannot be edited.
bool WritesOnlyEditableText(const Action& action) {
  return !llvm::is_contained(action.command.argv, "-g") &&
         llvm::all_of(action.outputs, [](StringRef path) {
           return IsOneOf(Extension(path), {".ptx", ".c", ".gpu", ".cpp"});
         });
}

}  // namespace

// Chooses a placeholder for the line markers, unless the source must keep its name.
void NeutralRun::HideSource(StringRef text, PrefixOptions& options) {
  const StringRef name = MainFileOf(text).trim('"');
  const bool has_lines = attempt_.step.hints.has_debug_information;
  // Code that asks for its file's name gets the one in the marker above it. So such a source keeps
  // the real name there, unless line information would then list the file under both names.
  const bool reads_name = MayUseMainFileName(text);
  if (!IsPlainName(name, has_lines) || (reads_name && has_lines)) return;
  std::string placeholder = Placeholder(name, "-text");
  std::map<std::string, std::string> names = {{placeholder, name.str()}};
  Words argv = command_.argv;
  for (size_t i = 1; i < argv.size(); ++i) {
    if (!llvm::is_contained(kSourceOptions, argv[i - 1])) continue;
    if (StringRef folder = argv[i];
        folder.consume_back(name) && (folder.empty() || folder.ends_with("/"))) {
      argv[i] = Concat(folder, placeholder);
    } else if (!has_lines && IsPlainName(argv[i], false)) {  // A prefix map has changed it.
      const std::string own = Placeholder(argv[i], argv[i - 1]);
      names[own] = std::exchange(argv[i], own);
    } else {
      return;
    }
  }
  command_.argv = std::move(argv);
  real_names_ = std::move(names);
  options.main_file = std::move(placeholder);
  if (reads_name) options.renames = PrefixOptions::kFirstMarker;
}

void NeutralRun::HideFiles() {
  const Action& action = attempt_.step.action;
  for (const std::string& path : llvm::concat<const std::string>(action.inputs, action.outputs)) {
    std::ranges::replace(command_.argv, path, NeutralPath(path));
    real_names_[NeutralPath(path)] = path;
  }
  for (auto& [name, value] : command_.environment) {
    if (value) value = ReplaceAll(*value, attempt_.plan.scratch, kFolderPath);
  }
  command_.environment["TMPDIR"] = kFolderPath;
  command_.environment[kTextVariable] = NeutralPath(action.inputs[0]);
  command_.environment[kColourVariable] =
      attempt_.capture == Capture::kColouredText ? std::optional("1") : std::nullopt;
  const auto parsed = llvm::find(command_.argv, "--gen_c_file_name");
  command_.environment[kParsedVariable] =
      attempt_.step.hints.warm_start == WarmStart::kCicc && parsed < command_.argv.end() - 1
          ? std::optional(parsed[1])
          : std::nullopt;
}

StatusOr<std::string> NeutralRun::Family() const {
  const Action& own = attempt_.step.action;
  Action action{.command = command_,
                .inputs = ArrayRef(own.inputs).drop_front().vec(),
                .tools = own.tools,
                .properties = own.properties};
  action.command.environment.erase("PATH");
  // The tool's path counts because it finds libdevice from there, long after it has started.
  action.properties.push_back(
      {"process", HashWords({command_.argv[0], attempt_.cache.message_style(), GetEnv("TERM"),
                             InheritedState()})});
  const StatusOr<Key> key = attempt_.cache.ActionKey(action, attempt_.plan.scratch);
  if (!key.ok()) return Error("it has no key", {Message(key.status()).str()});
  return key->Digest();
}

StatusOr<NeutralRun> NeutralRun::Prepare(const Attempt& attempt) {
  const Action& action = attempt.step.action;
  const auto mapped = MapFile(action.inputs[0]);
  const StringRef text = mapped.ok() ? (*mapped)->getBuffer() : "";
  if (Contains(text, kPlaceholderMark) || Contains(text, kFolderPath))
    return Error("the text holds one of gpucc's placeholders");
  NeutralRun run(attempt);
  PrefixOptions options{.keeps_markers = !WritesOnlyEditableText(action)};
  if (!options.keeps_markers) run.HideSource(text, options);
  run.HideFiles();
  if (llvm::any_of(run.command_.argv,
                   [&](StringRef w) { return w.contains(attempt.plan.scratch); }))
    return Error("an option names an unknown temporary file");
  GPUCC_ASSIGN(options.family, run.Family());
  std::optional<PrefixText> prefix_text = MakePrefixText(text, options);
  if (!prefix_text) return Error("the preprocessed text has an unusual form");
  run.text_ = *std::move(prefix_text);

  const auto inside = [&](StringRef path) { return JoinPath(attempt.folder, FileName(path)); };
  bool is_written = WriteFile(inside(action.inputs[0]), run.text_.text).ok();
  for (const std::string& path : llvm::drop_begin(action.inputs))
    is_written &= symlink(path.c_str(), inside(path).c_str()) == 0;
  if (!is_written) return Error("a temporary file cannot be written");
  return run;
}

std::string NeutralRun::WithRealNames(std::string text) const {
  // Backwards, so that a name comes before those that it starts with.
  for (const auto& [placeholder, name] : llvm::reverse(real_names_)) {
    if (Contains(text, placeholder)) text = ReplaceAll(text, placeholder, name);
  }
  return text;
}

Status NeutralRun::DeliverOutputs() const {
  for (const std::string& path : attempt_.step.action.outputs) {
    StatusOr<std::string> text = ReadFile(JoinPath(attempt_.folder, FileName(path)));
    if (!text.ok()) return Error("an output is missing");
    const std::string named = WithRealNames(*std::move(text));
    if (Contains(named, kPlaceholderMark) || (path.ends_with(".ptx") && ShowsPositions(named)))
      return Error("its output shows the form of the text");
    if (!WriteFile(path, named).ok()) return Error("a temporary file cannot be written");
  }
  return OkStatus();
}

}  // namespace gpucc::warm
