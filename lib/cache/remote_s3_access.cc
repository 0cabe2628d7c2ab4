#include "lib/cache/remote_s3_access.h"

#include "lib/options/remote_settings.h"
#include "lib/support/environment.h"

namespace gpucc {
namespace {

struct Variable {
  const char* name = "";
  std::string value;
};

// A value that was read from a file often ends in a line break, so it is trimmed.
Variable FirstSet(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (std::string value = StringRef(GetEnv(name)).trim().str(); !value.empty())
      return {name, std::move(value)};
  }
  return {};
}

std::string AmazonUrl(StringRef place, StringRef region) {
  const std::string host =
      Concat("s3.", region, ".amazonaws.com", region.starts_with("cn-") ? ".cn" : "");
  const StringRef bucket = place.split('/').first;
  // Amazon's certificate covers one more label in the host name, so a bucket with a dot goes in the
  // path. So does one of the old buckets whose names are no host names.
  if (ContainsAny(bucket, {".", "_"}) || bucket != bucket.lower())
    return Concat("https://", host, "/", place);
  return Concat("https://", bucket, ".", host, place.drop_front(bucket.size()));
}

StatusOr<std::string> CustomUrl(StringRef place, const Variable& endpoint) {
  const auto [scheme, rest] = StringRef(endpoint.value).split("://");
  if (!IsOneOf(scheme.lower(), {"http", "https"}) || rest.empty() || rest.starts_with("/") ||
      !IsVisibleAscii(rest) || ContainsAny(rest, {"@", "?", "#"})) {
    return Error(Concat(endpoint.name, " is not of the form http[s]://HOST[:PORT][/PATH]"));
  }
  return Concat(scheme.lower(), "://", rest.rtrim('/'), "/", place);
}

}  // namespace

StatusOr<S3Access> S3AccessFor(StringRef url) {
  S3Access access;
  const Variable region = FirstSet({"AWS_REGION", "AWS_DEFAULT_REGION"});
  access.region = region.value.empty() ? "us-east-1" : region.value;
  if (!IsPlainName(access.region)) return Error(Concat(region.name, " is not a region's name"));

  const StringRef place = url.split("://").second;
  if (const Variable endpoint = FirstSet({"AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"});
      endpoint.value.empty()) {
    access.url = AmazonUrl(place, access.region);
  } else {
    GPUCC_ASSIGN(access.url, CustomUrl(place, endpoint));
  }

  const Variable id = FirstSet({"AWS_ACCESS_KEY_ID"});
  const Variable secret = FirstSet({"AWS_SECRET_ACCESS_KEY"});
  const Variable token = FirstSet({"AWS_SESSION_TOKEN"});
  if (id.value.empty() != secret.value.empty())
    return Error("set both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or neither");
  if (id.value.empty()) return access;
  for (const Variable& in_header : {id, token}) {
    if (!IsVisibleAscii(in_header.value))
      return Error(Concat(in_header.name, " must be ASCII, without spaces"));
  }
  access.credentials = Concat(id.value, ":", secret.value);
  access.session_token = token.value;
  return access;
}

}  // namespace gpucc
