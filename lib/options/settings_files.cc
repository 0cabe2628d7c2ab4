#include "lib/options/settings_files.h"

#include <sys/stat.h>
#include <unistd.h>

#include "lib/support/environment.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

constexpr size_t kMaxFileBytes = 1 << 20;
constexpr size_t kMaxQuoted = 24;

// Drops a trailing comment, and one pair of quotes around the whole value.
StringRef BareValue(StringRef value) {
  if (StartsWithAny(value, {"\"", "'"})) {
    const auto [inside, after] = value.drop_front().split(value.front());
    const bool closed = inside.size() + 1 < value.size();
    if (closed && (after.empty() || after.ltrim().starts_with("#"))) return inside;
  }
  return value.split(" #").first.split("\t#").first.rtrim();
}

std::string ResolvePath(StringRef name, StringRef value, const std::string& file) {
  if (value.consume_front("~/")) return JoinPath(GetEnv("HOME"), value);
  const bool is_program_name = name.ends_with("-compiler") && !value.split(' ').first.contains('/');
  if (value.empty() || is_program_name || StartsWithAny(value, {"\"", "'"})) return value.str();
  return AbsolutePath(JoinPath(ParentPath(file), value));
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
  for (StringRef line : llvm::split(lines, '\n')) {
    const std::string origin = Concat(path, ":", ++number);
    line = line.trim();
    if (line.empty() || line.starts_with("#")) continue;
    const auto [key, rest] = line.split('=');
    if (!line.contains('=') || key.rtrim().find_first_of(" \t:") != StringRef::npos) {
      // Only the first word is quoted: the rest may be a password.
      const StringRef word = line.take_front(line.find_first_of(" \t:=")).take_front(kMaxQuoted);
      return Error(Concat(origin, ": cannot understand the line that starts with '", word, "'"),
                   {.hint = "write one 'name = value' on each line"});
    }
    const std::string name = ReplaceAll(key.trim().lower(), "_", "-");
    const StringRef value = BareValue(rest.trim());
    const SettingSpec* spec = FindSetting(name);
    const bool is_path = spec != nullptr && spec->is_path;
    values.push_back({name, is_path ? ResolvePath(name, value, path) : value.str(), origin});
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
