#include "lib/run/diagnostics.h"

#include <unistd.h>

#include "lib/formats/colour.h"
#include "lib/support/environment.h"

namespace gpucc {
namespace {

// A message is its context ("In file included from"), its headline, and the quoted source and notes
// that follow.
Words SplitMessages(StringRef text) {
  Words messages;
  bool has_headline = true;
  bool after_blank = false;
  while (!text.empty()) {
    const StringRef line = text.take_front(std::min(text.find('\n'), text.size() - 1) + 1);
    text = text.drop_front(line.size());
    const std::string plain = WithoutColour(line);
    const bool continues =
        plain.empty() || llvm::isSpace(plain[0]) || ContainsAny(plain, {": note"});
    if (messages.empty() || (!continues && (has_headline || after_blank))) {
      messages.emplace_back();
      has_headline = false;
    }
    has_headline |= !continues && ContainsAny(plain, {"warning", "error", "remark"});
    after_blank = StringRef(plain).trim().empty();
    messages.back() += line;
  }
  return messages;
}

}  // namespace

void MessageMerger::Add(StringRef text, bool is_front_end) {
  const Words messages = is_front_end ? SplitMessages(text) : Words{text.str()};
  const auto essence = [](StringRef message) {
    return StringRef(WithoutColour(message)).trim().str();
  };
  // The messages are recorded only now, since one step may rightly print the same message twice.
  for (const std::string& message : messages) {
    if (!seen_.contains(essence(message))) text_ += message;
  }
  for (const std::string& message : messages) seen_.insert(essence(message));
}

bool WantsColour(ArrayRef<std::string> options) {
  bool allowed = true;
  for (const StringRef option : options) {
    if (option.starts_with("-f") &&
        ContainsAny(option, {"diagnostics-color", "color-diagnostics", "diagnostics-plain"})) {
      allowed = !ContainsAny(option, {"-fno-", "=never", "plain"});
    }
  }
  return allowed && isatty(STDERR_FILENO) != 0 && GetEnv("TERM") != "dumb" &&
         GetEnv("NO_COLOR").empty();
}

}  // namespace gpucc
