// Cuts a compiler's output into parts that two compiles of one source must agree on.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lib/support/text.h"

namespace gpucc {

struct CodePart {
  enum Kind { kMachineCode, kPtxFunction, kOther };
  Kind kind = kOther;
  std::string name;    // Demangled. Empty if the part belongs to no function or variable.
  std::string symbol;  // As the file spells it.
  std::string contents;
};

// The key is a description such as "the code of 'f(int*)'", which makes code sort before other
// parts. Module ids differ from one compile to the next, so they are taken out of all names.
using CodeParts = std::map<std::string, CodePart>;

// Every function's instructions, relocations and launch attributes, and all data.
CodeParts PartsOfCubin(StringRef bytes);
// The text of every function, and what lies between them.
CodeParts PartsOfPtx(StringRef ptx);
// The symbols that other objects can see or must supply, and the number of initializers.
CodeParts PartsOfHostObject(StringRef bytes);

struct PartMismatch {
  std::string what;          // As in "the code of 'f(int*)' differs".
  const CodePart* expected;  // Null if the part is new.
  const CodePart* actual;    // Null if the part is missing.
};
std::vector<PartMismatch> Mismatches(const CodeParts& expected, const CodeParts& actual);

}  // namespace gpucc
