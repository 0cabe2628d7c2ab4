#include "lib/options/executor_settings.h"

#include "lib/options/remote_settings.h"
#include "lib/support/record.h"

namespace gpucc {
namespace {

constexpr std::array kTexts = {&ExecutorSettings::url,         &ExecutorSettings::instance,
                               &ExecutorSettings::token,       &ExecutorSettings::ca,
                               &ExecutorSettings::certificate, &ExecutorSettings::key};

StatusOr<NamedValues> ParseNamedValues(StringRef text) {
  NamedValues values;
  for (const StringRef item : llvm::split(text, ',')) {
    if (item.trim().empty()) continue;
    const auto [name, value] = item.split('=');
    if (!item.contains('=') || name.trim().empty())
      return Error("use NAME=VALUE, or several with commas between them");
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

Status AssignExecutorUrl(ExecutorSettings& executor, StringRef value) {
  std::string& url = executor.url;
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
  if (!place.contains(':') || place.ends_with("]")) url += executor.uses_tls() ? ":443" : ":80";
  return OkStatus();
}

Status AssignNamedValues(NamedValues& values, StringRef value) {
  GPUCC_ASSIGN(values, ParseNamedValues(value));
  return OkStatus();
}

Status AssignHeaders(NamedValues& headers, StringRef value) {
  Status usage = Error("use NAME=VALUE in ASCII, or several with commas between them");
  const StatusOr<NamedValues> given = ParseNamedValues(value);
  if (!given.ok()) return usage;
  headers.clear();
  for (const auto& [name, text] : *given) {
    if (!IsPlainName(name) || !llvm::all_of(text, llvm::isPrint)) return usage;
    headers.emplace(StringRef(name).lower(), text);  // gRPC takes no capitals.
  }
  return OkStatus();
}

}  // namespace gpucc
