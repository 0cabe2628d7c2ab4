// Lets compiles share a result if they differ only in macros that cannot matter, such as a commit
// hash in -D.
//
// Only the preprocessor can tell that a macro is unused, since ## can paste its name together. Once
// it has, the result is stored under a key that names the macro but has no definition of it.
#pragma once

#include <optional>

#include "lib/cache/key.h"

namespace gpucc {

inline constexpr const char* kUnusedMacroLabel = "unused macro";

// The key with `names` marked as unused, in place of their definitions. Nothing if the options
// mention one of them in any other way.
std::optional<Key> WithUnusedMacros(const Key& key, const Words& names);

// The macros that would have to be unused for a result under `earlier` to serve `now`. Empty if the
// keys differ in more, or if one of the `files` that the compile read spells such a name.
Words MacrosToRuleOut(const Key& earlier, const Key& now, const Words& files);

}  // namespace gpucc
