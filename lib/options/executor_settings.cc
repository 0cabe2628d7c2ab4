#include "lib/options/executor_settings.h"

#include "lib/options/settings.h"
#include "lib/support/record.h"

namespace gpucc {
namespace {

constexpr std::array kTexts = {&ExecutorSettings::url,         &ExecutorSettings::instance,
                               &ExecutorSettings::token,       &ExecutorSettings::ca,
                               &ExecutorSettings::certificate, &ExecutorSettings::key};

std::optional<NamedValues> ParseNamedValues(StringRef text) {
  NamedValues values;
  for (const StringRef item : llvm::split(text, ',')) {
    if (item.trim().empty()) continue;
    const auto [name, value] = item.split('=');
    if (!item.contains('=') || name.trim().empty()) return std::nullopt;
    values.emplace(name.trim(), value.trim());
  }
  return values;
}

}  // namespace

std::string FormatNamedValues(const NamedValues& values) {
  return llvm::join(
      llvm::map_range(values, [](auto& item) { return Concat(item.first, "=", item.second); }),
      ",");
}

std::string ExecutorSettings::Pack() const {
  Words fields = {FormatNamedValues(platform), FormatNamedValues(headers),
                  std::to_string(timeout_seconds), std::to_string(wait_seconds),
                  std::to_string(idle_seconds)};
  for (const auto text : kTexts) fields.push_back(this->*text);
  return PackRecord(fields);
}

StatusOr<ExecutorSettings> ExecutorSettings::Unpack(StringRef packed) {
  const Words fields = UnpackRecord(packed).value_or(Words{});
  ExecutorSettings settings;
  if (fields.size() != 5 + kTexts.size() || !llvm::to_float(fields[2], settings.timeout_seconds) ||
      !llvm::to_float(fields[3], settings.wait_seconds) ||
      !llvm::to_integer(fields[4], settings.idle_seconds))
    return Error("the cluster's settings are incomplete");
  settings.platform = ParseNamedValues(fields[0]).value_or(NamedValues{});
  settings.headers = ParseNamedValues(fields[1]).value_or(NamedValues{});
  for (const auto& [i, text] : llvm::enumerate(kTexts)) settings.*text = fields[5 + i];
  return settings;
}

Status AssignExecutorUrl(Settings& settings, StringRef value) {
  std::string& url = settings.executor.url;
  url.clear();
  if (value.empty() || value.equals_insensitive("none")) return OkStatus();
  const auto [scheme, rest] = value.split("://");
  const StringRef place = rest.rtrim('/');
  if (!IsOneOf(scheme.lower(), {"grpc", "grpcs"}) || place.empty() || !IsVisibleAscii(place) ||
      ContainsAny(place, {"@", "/", "?", "#"})) {
    return Error(
        "use grpc://HOST[:PORT], grpcs://HOST[:PORT] for TLS, or none; an instance name goes in "
        "remote-instance, and a password in remote-executor-token");
  }
  url = Concat(scheme.lower(), "://", place);
  if (!place.contains(':') || place.ends_with("]"))
    url += settings.executor.uses_tls() ? ":443" : ":80";
  return OkStatus();
}

Status AssignExecutorInstance(Settings& settings, StringRef value) {
  settings.executor.instance = value.trim().str();
  return OkStatus();
}

Status AssignExecutorPlatform(Settings& settings, StringRef value) {
  const std::optional<NamedValues> properties = ParseNamedValues(value);
  if (!properties) return Error("use NAME=VALUE, or several with commas between them");
  settings.executor.platform = *properties;
  return OkStatus();
}

Status AssignExecutorHeaders(Settings& settings, StringRef value) {
  Status usage = Error("use NAME=VALUE in ASCII, or several with commas between them");
  const std::optional<NamedValues> headers = ParseNamedValues(value);
  if (!headers) return usage;
  settings.executor.headers.clear();
  for (const auto& [name, text] : *headers) {
    if (!IsPlainName(name) || !llvm::all_of(text, llvm::isPrint)) return usage;
    settings.executor.headers.emplace(StringRef(name).lower(), text);  // gRPC takes no capitals.
  }
  return OkStatus();
}

}  // namespace gpucc
