// The members of a static library.
#pragma once

#include <string>

#include "lib/support/text.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace gpucc {

bool IsArchive(StringRef bytes);

// Gets a member's name for messages, as in "libk.a(k.o)", and its bytes, which may be unaligned and
// last only for the call. Returns whether to go on.
using MemberVisitor = llvm::function_ref<bool(const std::string& name, StringRef bytes)>;

// `bytes` are those of the file `path`. What is missing or damaged is passed over, and makes the
// result false.
bool VisitMembers(StringRef bytes, const std::string& path, MemberVisitor visit);

}  // namespace gpucc
