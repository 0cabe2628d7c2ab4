// Errors as the user reads them, and the macros that pass them up to main.
#pragma once

#include <string>
#include <system_error>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "lib/support/text.h"

namespace gpucc {

using absl::OkStatus;
using absl::Status;
using absl::StatusOr;

// `what` names the value at fault, `note` gives the cause and `hint` the remedy.
struct Advice {
  std::string note;
  std::string hint;
};
Status Error(StringRef what, const Advice& advice = {});

// "cannot ACTION 'PATH': REASON".
Status FileError(StringRef action, StringRef path, std::error_code reason);
std::error_code LastError();

// A failure that a tool has already described to the user: only the exit code is left to pass on.
Status Reported(int exit_code);
bool IsReported(const Status& status);
int ExitCode(const Status& status);

StringRef Message(const Status& status);

// Writes "gpucc: LEVEL: MESSAGE" to stderr.
void Say(StringRef level, StringRef message);

}  // namespace gpucc

#define GPUCC_TRY(expression)                                                              \
  do {                                                                                     \
    if (absl::Status gpucc_status = (expression); !gpucc_status.ok()) return gpucc_status; \
  } while (false)

#define GPUCC_PASTE_TOKENS(a, b) a##b
#define GPUCC_PASTE(a, b) GPUCC_PASTE_TOKENS(a, b)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define GPUCC_ASSIGN(target, expression)                                                    \
  auto GPUCC_PASTE(result_, __LINE__) = (expression);                                       \
  if (!GPUCC_PASTE(result_, __LINE__).ok()) return GPUCC_PASTE(result_, __LINE__).status(); \
  target = *std::move(GPUCC_PASTE(result_, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)
