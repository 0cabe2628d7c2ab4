// Finds libraries and other files where the linker will find them.
//
// The linker looks in the compiler's -L folders, then in folders that the compiler adds (its own,
// its sysroot's, and those of -B and LIBRARY_PATH), then in those of -Wl,-L, and last in its own
// and in those of scripts. What the compiler adds is read from its `-###`. That takes a process, so
// it waits until an answer depends on it.
#pragma once

#include <optional>
#include <string>

#include "lib/link/linker_options.h"
#include "lib/link/platform.h"
#include "lib/toolkit/host_compiler.h"

namespace gpucc {

class LibrarySearch {
 public:
  // The arguments must outlive the search.
  LibrarySearch(const Invocation& invocation, const HostCompiler& host,
                ArrayRef<LinkerOption> options);

  // The processor that the link is for: that of its first object, else the host compiler's target.
  Platform platform();

  // The file names that -lNAME stands for, in the order that they are tried in each folder.
  static Words LibraryFiles(StringRef name, bool only_static);

  // These give the path of the first of `files` that they find, or nothing. As the linker does,
  // they pass over files for another platform.
  std::string Find(const Words& files);
  // Only in the first few folders, which are known without asking the compiler.
  std::string FindEarly(const Words& files) { return FindIn(early_folders_, files); }
  // Only in folders that the user named by -L, -Wl,-L or SEARCH_DIR.
  std::string FindInNamedFolders(const Words& files);

  // Whether a folder of the line or of LIBRARY_PATH may hold one of `files`.
  bool UserMayHave(const Words& files);

  // For SEARCH_DIR.
  void AddFolder(StringRef folder) { script_folders_.push_back(WithSysroot(folder)); }

  // Replaces a leading "=" or "$SYSROOT".
  std::string WithSysroot(StringRef path);
  const std::string& sysroot() { return compiler().sysroot; }

 private:
  struct CompilerAdditions {
    Words folders;  // With those of the line, in the linker's order.
    std::string sysroot;
    Platform platform = OwnPlatform();
  };
  const CompilerAdditions& compiler();
  std::string FindIn(const Words& folders, const Words& files);

  const Invocation& invocation_;
  const HostCompiler& host_;
  ArrayRef<LinkerOption> options_;
  Words early_folders_;
  Words line_folders_;  // Of -L, then of -Wl,-L, as they are written.
  Words script_folders_;
  std::optional<CompilerAdditions> compiler_;
  std::optional<Platform> platform_;
};

}  // namespace gpucc
