// Path names, the working directory, and the search for programs on PATH.
#pragma once

#include <optional>
#include <string>

#include "lib/support/environment.h"
#include "lib/support/text.h"

namespace gpucc {

// `name` alone if it is absolute or `folder` is empty.
std::string JoinPath(StringRef folder, StringRef name);
std::string ParentPath(StringRef path);
std::string FileName(StringRef path);
std::string Stem(StringRef path);
std::string Extension(StringRef path);
std::string WithExtension(StringRef path, StringRef extension);

// Resolves symbolic links; gives `path` back if it does not exist.
std::string RealPath(StringRef path);
// Against WorkingDirectory(). Drops "." parts but keeps "..", which may cross a symbolic link.
std::string AbsolutePath(StringRef path);
// Drops "." and ".." parts by their spelling alone.
std::string PlainPath(StringRef path);
// Whether `path` is `folder` or is spelled as something inside it.
bool IsWithin(StringRef path, StringRef folder);

// The rest of `path` after `folder`, spelled as given or with its links resolved: "" or "/a/b".
std::optional<std::string> PathBelow(StringRef path, StringRef folder);

// $PWD when it is valid, as for gcc. Bazel sets it to /proc/self/cwd to hide its sandbox.
std::string WorkingDirectory();
std::string OwnExecutable();

// Every executable called `name` in the folders, in order; `name` itself if it has a slash.
Words FindPrograms(StringRef name, const std::string& search_path = SearchPath());

// Sixteen hexadecimal digits.
std::string RandomName();

}  // namespace gpucc
