#include "lib/options/settings_files.h"

#include <sys/stat.h>
#include <unistd.h>

#include "lib/support/environment.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

constexpr size_t kMaxFileBytes = 1 << 20;
constexpr size_t kMaxQuoted = 24;

// Text from a web page has no-break spaces, and joined files have a byte-order mark in the middle.
std::string WithPlainSpaces(StringRef text) {
  return ReplaceAll(ReplaceAll(text, "\u00A0", " "), "\uFEFF", " ");
}

// Drops a trailing comment, and one pair of quotes around the whole value.
StatusOr<std::string> BareValue(StringRef written) {
  const std::string plain = WithPlainSpaces(written);
  const StringRef value = StringRef(plain).trim();
  if (StartsWithAny(value, {"\u201C", "\u201D", "\u201E", "\u2018", "\u2019"})) {
    return Error("has typographic quotes", {.hint = "use \" or ', or no quotes"});
  }
  if (StartsWithAny(value, {"\"", "'"})) {
    const auto [inside, after] = written.split(value.front()).second.split(value.front());
    if (value.count(value.front()) == 1) return Error("has a quote that is not closed");
    const std::string rest = StringRef(WithPlainSpaces(after)).ltrim().str();
    if (rest.empty() || rest.starts_with('#')) return inside.str();
  }
  if (value.starts_with("# ")) return "";
  return value.split(" #").first.split("\t#").first.rtrim().str();
}

StatusOr<std::string> ResolvePath(StringRef value, const std::string& file) {
  if (value.starts_with("$")) {
    return Error("starts with a variable, which is not expanded",
                 {.hint = "write the path out, or start it with ~/"});
  }
  if (value == "~" || value.starts_with("~/")) return Concat(GetEnv("HOME"), value.drop_front());
  return value.empty() ? "" : AbsolutePath(JoinPath(ParentPath(file), value));
}

std::string QuoteWord(const std::string& word) {
  return StringRef(ResponseText({word})).drop_back().str();
}

// A compiler may be a name on PATH, a path with spaces, or for the host a whole command.
StatusOr<std::string> ResolveCompiler(StringRef name, StringRef value, const std::string& file) {
  GPUCC_ASSIGN(std::string whole, ResolvePath(value, file));
  if (name != "host-compiler") return value.contains('/') ? whole : value.str();
  if (value.contains('/') && IsExecutable(whole)) return whole;
  Words words = SplitResponseText(value);
  if (words.empty() || !StringRef(words[0]).contains('/')) return value.str();
  GPUCC_ASSIGN(words[0], ResolvePath(words[0], file));
  return llvm::join(llvm::map_range(words, QuoteWord), " ");
}

StatusOr<std::string> ReadValue(StringRef name, StringRef written, const std::string& file) {
  GPUCC_ASSIGN(std::string value, BareValue(written));
  const SettingSpec* spec = FindSetting(name);
  if (spec == nullptr || !spec->is_path) return value;
  return name.ends_with("-compiler") ? ResolveCompiler(name, value, file)
                                     : ResolvePath(value, file);
}

bool IsOwnedByAnotherUser(const std::string& path) {
  const auto foreign = [](const struct stat& info) {
    return info.st_uid != 0 && info.st_uid != geteuid();
  };
  struct stat link{};
  struct stat file{};
  return lstat(path.c_str(), &link) != 0 || stat(path.c_str(), &file) != 0 || foreign(link) ||
         foreign(file);
}

std::string NearestProjectFile() {
  for (std::string folder = RealPath("."); !folder.empty(); folder = ParentPath(folder)) {
    if (std::string path = JoinPath(folder, ".gpucc.conf"); IsRegularFile(path)) return path;
  }
  return "";
}

Status ReadInto(std::vector<SettingValue>& values, const std::string& path, bool trusted) {
  GPUCC_ASSIGN(const std::string text, ReadTextFile(path, kMaxFileBytes));
  GPUCC_ASSIGN(const std::vector<SettingValue> parsed, ParseSettingsText(text, path));
  for (const SettingValue& value : parsed) {
    const SettingSpec* spec = FindSetting(value.name);
    if (!trusted && spec != nullptr && spec->needs_trust) {
      return Error(Concat(value.origin, " sets ", value.name, ", but another user owns that file"),
                   {.hint = Concat("if you trust it, set GPUCC_CONFIG=", path)});
    }
    values.push_back(value);
  }
  return OkStatus();
}

}  // namespace

StatusOr<std::vector<SettingValue>> ParseSettingsText(StringRef text, const std::string& path) {
  std::vector<SettingValue> values;
  int number = 0;
  const std::string lines = ReplaceAll(text, "\r", "\n");
  for (const StringRef written : llvm::split(lines, '\n')) {
    const std::string origin = Concat(path, ":", ++number);
    const std::string plain = WithPlainSpaces(written);
    const StringRef line = StringRef(plain).trim();
    if (line.empty() || line.starts_with("#")) continue;
    const StringRef key = line.split('=').first.rtrim();
    if (!line.contains('=') || key.find_first_of(" \t:") != StringRef::npos) {
      // Only the first word is quoted: the rest may be a password.
      const StringRef word = line.take_front(line.find_first_of(" \t:=")).take_front(kMaxQuoted);
      return Error(Concat(origin, ": cannot understand the line that starts with '", word, "'"),
                   {.hint = "write one 'name = value' on each line"});
    }
    const std::string name = ReplaceAll(key.lower(), "_", "-");
    const StatusOr<std::string> value = ReadValue(name, written.split('=').second, path);
    if (!value.ok()) {
      return Error(Concat(origin, ": the value of ", name, " ", Message(value.status())));
    }
    values.push_back({name, *value, origin});
  }
  return values;
}

StatusOr<std::vector<SettingValue>> ReadSettingsFiles() {
  std::vector<SettingValue> values;
  if (const std::string chosen = GetEnv("GPUCC_CONFIG"); !chosen.empty()) {
    GPUCC_TRY(ReadInto(values, chosen, /*trusted=*/true));
    return values;
  }
  // Whoever owns the installation already controls gpucc itself.
  const std::string prefix = ParentPath(ParentPath(OwnExecutable()));
  const std::string installed = JoinPath(prefix == "/usr" ? "/" : prefix, "etc/gpucc.conf");
  if (IsRegularFile(installed)) GPUCC_TRY(ReadInto(values, installed, /*trusted=*/true));

  const std::string user = UserDirectory("XDG_CONFIG_HOME", ".config");
  for (const std::string& path :
       {user.empty() ? "" : JoinPath(user, "gpucc/gpucc.conf"), NearestProjectFile()}) {
    if (IsRegularFile(path)) GPUCC_TRY(ReadInto(values, path, !IsOwnedByAnotherUser(path)));
  }
  return values;
}

}  // namespace gpucc
