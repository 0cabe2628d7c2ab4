#include "driver/configure/interview.h"

#include <unistd.h>

#include <cerrno>

#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

StatusOr<std::string> Prompt(StringRef text, StringRef standard) {
  WriteAll(STDERR_FILENO, Concat(text, standard.empty() ? "" : Concat(" [", standard, "]"), ": "));
  std::string line;
  for (char c = 0; c != '\n';) {
    const ssize_t count = read(STDIN_FILENO, &c, 1);
    if (count == 1) {
      line += c;
    } else if (count == 0 || errno != EINTR) {
      WriteAll(STDERR_FILENO, "\n");
      return Error("the input ended before the last question",
                   {"nothing was written", "--yes takes the defaults without asking"});
    }
  }
  StringRef answer = StringRef(line).trim();
  if (answer.consume_front("~/")) return JoinPath(GetEnv("HOME"), answer);
  return (answer.empty() ? standard : answer).str();
}

// Adds where the value came from, before the error's hint.
Status WithOrigin(const Status& status, const Input& input) {
  if (status.ok()) return status;
  const auto [what, hint] = Message(status).rsplit("\nhint: ");
  return Error(what, {Concat("'", input.value, "' comes from ", input.origin), hint.str()});
}

}  // namespace

Input Interview::Given(const char* name) const {
  const auto entry = inputs_.find(name);
  return entry == inputs_.end() ? Input{} : entry->second;
}

Status Interview::Ask(const Question& question) const {
  std::string standard = question.detected.value_or("");
  if (const Input given = Given(question.name); !given.value.empty()) {
    Status status = WithOrigin(question.accept(given.value), given);
    if (!is_interactive_ || (status.ok() && given.is_firm)) return status;
    if (status.ok()) {
      standard = given.value;
    } else {
      Say("error", Message(status));
    }
  } else if (!is_interactive_) {
    return question.detected.ok() ? question.accept(standard) : question.detected.status();
  } else if (!question.detected.ok()) {
    Say("warning", Message(question.detected.status()));
  }
  for (;;) {
    GPUCC_ASSIGN(const std::string answer, Prompt(question.text, standard));
    if (answer.empty() && !question.detected.ok()) continue;
    const Status status = question.accept(answer);
    if (status.ok()) return OkStatus();
    Say("error", Message(status));
  }
}

StatusOr<bool> Interview::AskYesOrNo(const char* name, const char* text, bool detected) const {
  bool yes = false;
  GPUCC_TRY(Ask({name, text, detected ? "yes" : "no", [&](const std::string& answer) -> Status {
                   GPUCC_ASSIGN(yes, ParseYesOrNo(answer));
                   return OkStatus();
                 }}));
  return yes;
}

}  // namespace gpucc
