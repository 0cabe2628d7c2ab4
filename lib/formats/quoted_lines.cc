#include "lib/formats/quoted_lines.h"

#include "lib/formats/colour.h"

namespace gpucc {

QuotedLines FindQuotedLines(StringRef messages) {
  QuotedLines quoted;
  for (const std::string& text : Split(WithoutColour(messages), "\n")) {
    size_t number = 0;
    // "   12 | int unused;"
    if (StringRef line = StringRef(text).ltrim();
        !line.consumeInteger(10, number) && line.starts_with(" |")) {
      quoted.numbers.insert(number);
      quoted.are_numbered = true;
    } else if (!llvm::isSpace(text[0])) {
      // "a.cc:12:7: warning: ...", where the file's name may hold colons too.
      for (size_t colon = 0; (colon = text.find(':', colon + 1)) != std::string::npos;) {
        StringRef rest = StringRef(text).substr(colon + 1);
        if (rest.consumeInteger(10, number) || !rest.starts_with(":")) continue;
        quoted.files.insert(text.substr(0, colon));
        quoted.numbers.insert(number);
        break;
      }
    }
  }
  // gcc's JSON and SARIF formats name their files so.
  for (const StringRef field : {R"("file": ")", R"("uri": ")"}) {
    for (const StringRef rest : llvm::drop_begin(llvm::split(messages, field)))
      quoted.files.emplace(rest.split('"').first);
  }
  return quoted;
}

}  // namespace gpucc
