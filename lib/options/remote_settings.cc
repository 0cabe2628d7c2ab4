#include "lib/options/remote_settings.h"

namespace gpucc {
namespace {

constexpr double kMaxTimeoutSeconds = 3600;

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

Status AssignHttpUrl(RemoteCacheSettings& remote, StringRef scheme, StringRef place) {
  if (const size_t at = place.rfind('@'); at != StringRef::npos) {
    const StringRef written = place.take_front(at);
    const std::optional<std::string> credentials = DecodePercents(written);
    if (!credentials || written.contains('/')) {
      return Error("write / in a password as %2F, % as %25, and @ in a path as %40");
    }
    remote.credentials = written.contains(':') ? *credentials : *credentials + ":";
    place = place.drop_front(at + 1);
  }
  if (place.empty() || place.starts_with("/") || !IsVisibleAscii(place) ||
      ContainsAny(place, {"?", "#"})) {
    return Error("use http[s]://[USER:PASSWORD@]HOST[:PORT][/PATH]");
  }
  remote.url = Concat(scheme.lower(), "://", place);
  return OkStatus();
}

// Only names that need no escaping are taken: libcurl's versions differ in how they sign others.
Status AssignS3Url(RemoteCacheSettings& remote, StringRef place) {
  for (const StringRef name : llvm::split(place, '/')) {
    if (!IsPlainName(name) || IsOneOf(name, {".", ".."})) {
      return Error(
          "use s3://BUCKET[/PREFIX], with names of letters, digits, '.', '_' and '-'; keys go in "
          "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
    }
  }
  remote.url = Concat("s3://", place);
  return OkStatus();
}

// The path is taken as written, so that file://$PWD works whatever the folder is called.
Status AssignFolderUrl(RemoteCacheSettings& remote, StringRef path) {
  if (!path.starts_with("/")) return Error("use file:///FOLDER, with an absolute path");
  remote.url = Concat("file://", path);
  return OkStatus();
}

}  // namespace

bool IsVisibleAscii(StringRef text) {
  return llvm::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
}

bool IsPlainName(StringRef text) {
  return !text.empty() && llvm::all_of(text, [](char c) {
    return llvm::isAlnum(c) || c == '.' || c == '_' || c == '-';
  });
}

Status AssignRemoteUrl(RemoteCacheSettings& remote, StringRef value) {
  remote.url = remote.credentials = "";
  if (value.empty() || value.equals_insensitive("none")) return OkStatus();

  const auto [scheme, rest] = value.split("://");
  const StringRef place = rest.rtrim('/');
  if (IsOneOf(scheme.lower(), {"http", "https"})) return AssignHttpUrl(remote, scheme, place);
  if (scheme.equals_insensitive("s3")) return AssignS3Url(remote, place);
  if (scheme.equals_insensitive("file")) return AssignFolderUrl(remote, place);
  if (scheme.starts_with_insensitive("grpc"))
    return Error("name a cluster in remote-executor, and it serves as the remote cache too");
  return Error("use http[s]://HOST[:PORT][/PATH], s3://BUCKET[/PREFIX], file:///FOLDER, or none");
}

Status AssignToken(std::string& token, StringRef value) {
  token = value.trim().str();  // One that was read from a file often ends in a line break.
  if (IsVisibleAscii(token)) return OkStatus();
  return Error("give the token alone: ASCII, without spaces and without the word Bearer");
}

Status AssignSeconds(double& seconds, StringRef value) {
  value.consume_back("s");
  if (llvm::to_float(value.rtrim(), seconds) && seconds > 0 && seconds <= kMaxTimeoutSeconds) {
    return OkStatus();
  }
  return Error("use a number of seconds up to 3600, such as 5 or 0.5");
}

}  // namespace gpucc
