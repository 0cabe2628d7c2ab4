#include "lib/cache/remote_s3_reply.h"

#include "lib/cache/remote_backend.h"

namespace gpucc {
namespace {

constexpr size_t kMaxNameLength = 64;

// An error is XML, as in <Error><Code>NoSuchKey</Code>...</Error>. Only short, plain names are
// taken from it, since they get printed. The other elements may quote the credentials.
std::string Element(const HttpReply& reply, StringRef tag) {
  const StringRef text = StringRef(reply.body).split(Concat("<", tag, ">")).second.split('<').first;
  return IsPlainName(text) && text.size() <= kMaxNameLength ? text.str() : "";
}

std::string Remedy(const HttpReply& reply, StringRef code) {
  if (code == "NoSuchBucket") return "create the bucket, or correct its name";
  if (code == "InvalidAccessKeyId") return "check AWS_ACCESS_KEY_ID";
  if (code == "SignatureDoesNotMatch") return "check AWS_SECRET_ACCESS_KEY";
  if (code.contains("Token")) return "renew the keys and AWS_SESSION_TOKEN";
  if (code == "RequestTimeTooSkewed") return "set this machine's clock";
  if (code == "AccessDenied") return "check the credentials, or set remote-cache-read-only";
  if (code == "EntityTooLarge" || reply.status == 413) return "raise its limit on an object's size";
  if (ContainsAny(code, {"Quota", "StorageFull"}) || reply.status == 507) return "it is full";
  if (reply.status / 100 == 3 ||
      IsOneOf(code, {"AuthorizationHeaderMalformed", "IllegalLocationConstraintException",
                     "InvalidRegion"})) {
    // Amazon names the right region here. MinIO does too, in every error.
    const std::string region = Element(reply, "Region");
    return "set AWS_REGION to the bucket's region" + (region.empty() ? "" : ", " + region);
  }
  return "";
}

Status Failure(const HttpReply& reply, const std::string& code) {
  const std::string remedy = Remedy(reply, code);
  return Error(Concat("it answered with HTTP status ", reply.status,
                      code.empty() ? "" : Concat(" (", code, ")"), remedy.empty() ? "" : "; ",
                      remedy));
}

}  // namespace

Status S3GetFailure(const HttpReply& reply) {
  const std::string code = Element(reply, "Code");
  if (reply.status == 404 && code != "NoSuchBucket") return NotThere();
  // S3 does not tell a caller who may not list the bucket whether an object is missing.
  if (code == "AccessDenied") return NotThere("not there, or access to it is denied");
  return Failure(reply, code);
}

Status S3PutFailure(const HttpReply& reply) {
  const std::string code = Element(reply, "Code");
  // Status 400 alone says little: S3 also gives it for a wrong region or an expired token.
  const bool concerns_one =
      reply.status == 409 || reply.status == 413 || (reply.status == 400 && code.empty()) ||
      IsOneOf(code, {"EntityTooLarge", "MaxMessageLengthExceeded", "BadDigest", "IncompleteBody",
                     "RequestTimeout", "XAmzContentSHA256Mismatch"});
  return concerns_one ? Refused(Failure(reply, code)) : Failure(reply, code);
}

}  // namespace gpucc
