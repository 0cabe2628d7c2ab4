// Numbers for the identifiers of a translation unit, shared by all of its passes.
#pragma once

#include <cstdint>
#include <utility>

#include "lib/support/text.h"
#include "llvm/ADT/StringMap.h"

namespace gpucc::prune {

using Name = uint32_t;

// The ways to use a name. Adding one to a Name gives a number of its own, so that a declaration can
// wait for just the uses that could refer to it.
//
// A *realm* is one of the namespaces ::std and ::cuda. libstdc++ and libcu++ have most names in
// common, so without realms a use of std::tuple would keep cuda::std::tuple too.
enum Use : Name {
  kAnyhow,
  kInStd,   // It can mean nothing in ::cuda.
  kInCuda,  // It can mean nothing in ::std.
  kInNeither,
  kInCall,  // Argument-dependent lookup may find a function anywhere.
  kAsMember,
  kWithTemplateArguments,  // Comes with one of the others.
  // Before "::", where it is no function or variable. Added to one of the first four.
  kAsScope = 8,
  kUseCount = 16,
};

// The same use, without what it says about ::std and ::cuda.
inline Name InAnyRealm(Name name) {
  const Name realm = name % kAsScope;
  return realm <= kInNeither ? name - realm : name;
}

class NameTable {
 public:
  Name Intern(StringRef spelling) {
    const auto [entry, is_new] = names_.try_emplace(spelling, limit_);
    if (is_new) limit_ += kUseCount;
    return entry->second;
  }
  // One that has no spelling.
  Name Invent() { return std::exchange(limit_, limit_ + kUseCount); }
  // Above every name so far.
  Name limit() const { return limit_; }

 private:
  llvm::StringMap<Name> names_;
  Name limit_ = 0;
};

}  // namespace gpucc::prune
