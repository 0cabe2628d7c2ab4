// Where a pass is in the files that it has open.
#pragma once

#include "lib/preprocess/headers.h"
#include "lib/preprocess/macro_table.h"
#include "lib/preprocess/shared.h"

namespace gpucc::preprocess {

struct Frame {
  const Source* source;
  StringRef path;
  Header* header = nullptr;  // Null for the macros of the compiler and of its options.
  System system = System::kNo;
  bool is_builtin = false;
  bool is_watched = false;
  size_t next_part = 0;
  uint32_t line = 0;  // The last that has been read.
};

// The state of one pass.
class Cursor {
 public:
  explicit Cursor(Shared& given) : shared(given), headers(given.dialect, given.files, refusal) {}

  Frame& frame() { return frames.back(); }

  // The next token, as one of the innermost file.
  Token Read(Scanner& scanner);
  Tokens ReadLine(Scanner scanner);
  // Makes a token of `text`. Its kind is kOdd unless `text` is exactly one token.
  Token Spell(const std::string& text);

  // Joins the tokens of "name" or <name>, and refuses any that gcc might read in another way.
  std::string SpellHeaderName(ArrayRef<Token> name);
  // Null if there is no such header.
  Header* FindHeader(ArrayRef<Token> name, bool is_next);

  // If the innermost file is watched (see Request::is_vetted), records in `watched` that `part` was
  // run. `tokens` is a hash of what it expanded to.
  void Watch(const Part& part, uint64_t tokens = 0);
  // Notes a #pragma GCC diagnostic. The same code may warn differently after it, so the pragma goes
  // into the hashes of all later parts.
  void WatchWarningPragma(uint64_t hash);

  Shared& shared;
  Refusal refusal;
  Headers headers;
  MacroTable macros{refusal};
  Printer printer{shared.dialect.version};
  std::vector<Frame> frames;
  // The last token that began a line while no macro was being read. gcc goes back to its place
  // after a _Pragma.
  Token line_opener;
  uint64_t counter = 0;  // The next value of __COUNTER__.
  std::vector<uint64_t> watched;
  uint64_t warning_pragmas = 0;  // A hash of those so far in watched files.
};

}  // namespace gpucc::preprocess
