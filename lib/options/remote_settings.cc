#include "lib/options/remote_settings.h"

namespace gpucc {
namespace {

constexpr double kMaxTimeoutSeconds = 3600;

// URLs and tokens go into HTTP headers, where a space or a line break could inject another header.
bool IsVisibleAscii(StringRef text) {
  return llvm::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
}

std::optional<std::string> DecodePercents(StringRef text) {
  std::string decoded;
  for (size_t at = 0; (at = text.find('%')) != StringRef::npos; text = text.drop_front(at + 3)) {
    std::string byte;
    if (text.size() < at + 3 || !llvm::tryGetFromHex(text.substr(at + 1, 2), byte)) {
      return std::nullopt;
    }
    decoded += Concat(text.take_front(at), byte);
  }
  return Concat(decoded, text);
}

}  // namespace

Status AssignRemoteUrl(Settings& settings, StringRef value) {
  RemoteCacheSettings& remote = settings.remote;
  remote.url = remote.credentials = "";
  if (value.empty() || value.equals_insensitive("none")) return OkStatus();

  auto [scheme, place] = value.split("://");
  if (const size_t at = place.rfind('@'); at != StringRef::npos) {
    const StringRef written = place.take_front(at);
    const std::optional<std::string> credentials = DecodePercents(written);
    if (!credentials || written.contains('/')) {
      return Error("write / in a password as %2F, % as %25, and @ in a path as %40");
    }
    remote.credentials = written.contains(':') ? *credentials : *credentials + ":";
    place = place.drop_front(at + 1);
  }
  if (!IsOneOf(scheme.lower(), {"http", "https"}) || place.empty() || place.starts_with("/") ||
      !IsVisibleAscii(place) || ContainsAny(place, {"?", "#"})) {
    return Error("use http[s]://[USER:PASSWORD@]HOST[:PORT][/PATH], or none");
  }
  remote.url = Concat(scheme.lower(), "://", place.rtrim('/'));
  return OkStatus();
}

Status AssignRemoteToken(Settings& settings, StringRef value) {
  // A token that was read from a file often ends in a line break.
  settings.remote.token = value.trim().str();
  if (IsVisibleAscii(settings.remote.token)) return OkStatus();
  return Error("give the token alone: ASCII, without spaces and without the word Bearer");
}

Status AssignRemoteCa(Settings& settings, StringRef value) {
  settings.remote.ca = value.str();
  return OkStatus();
}

Status AssignRemoteTimeout(Settings& settings, StringRef value) {
  double& seconds = settings.remote.timeout_seconds;
  value.consume_back("s");
  if (llvm::to_float(value.rtrim(), seconds) && seconds > 0 && seconds <= kMaxTimeoutSeconds) {
    return OkStatus();
  }
  return Error("use a number of seconds up to 3600, such as 5 or 0.5");
}

}  // namespace gpucc
