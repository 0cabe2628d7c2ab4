// Numbers for the identifiers of a translation unit, shared by all of its passes.
#pragma once

#include <cstdint>

#include "lib/support/text.h"
#include "llvm/ADT/StringMap.h"

namespace gpucc::prune {

using Name = uint32_t;

class NameTable {
 public:
  // Names are even. The odd number after one stands for its use with template arguments.
  Name Intern(StringRef spelling) {
    return names_.try_emplace(spelling, limit()).first->second;
  }
  // Above every name so far.
  Name limit() const { return 2 * names_.size(); }

 private:
  llvm::StringMap<Name> names_;
};

inline Name WithTemplateArguments(Name name) { return name | 1; }

}  // namespace gpucc::prune
