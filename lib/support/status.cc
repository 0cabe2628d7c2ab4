#include "lib/support/status.h"

#include <unistd.h>

#include <cerrno>

#include "lib/support/files.h"

namespace gpucc {

Status Error(StringRef what, const Advice& advice) {
  std::string message = what.str();
  if (!advice.note.empty()) message += Concat("\nnote: ", advice.note);
  if (!advice.hint.empty()) message += Concat("\nhint: ", advice.hint);
  return absl::InvalidArgumentError(message);
}

Status FileError(StringRef action, StringRef path, std::error_code reason) {
  return Error(Concat("cannot ", action, " '", path, "': ", reason.message()));
}

std::error_code LastError() { return {errno, std::generic_category()}; }

Status Reported(int exit_code) { return absl::AbortedError(std::to_string(exit_code)); }

bool IsReported(const Status& status) { return absl::IsAborted(status); }

int ExitCode(const Status& status) {
  if (status.ok()) return 0;
  int code = 1;
  if (IsReported(status)) llvm::to_integer(Message(status), code);
  return code;
}

StringRef Message(const Status& status) {
  return {status.message().data(), status.message().size()};
}

void Say(StringRef level, StringRef message) {
  WriteAll(STDERR_FILENO, Concat("gpucc: ", level, ": ", message, "\n"));
}

}  // namespace gpucc
