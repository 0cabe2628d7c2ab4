// One pass's search for headers, and which of them it skips.
//
// gcc knows a header by the name that led to it. So one file under two names is entered twice even
// if it has a guard, which leaves line markers in the output.
#pragma once

#include <deque>
#include <map>

#include "lib/preprocess/files.h"
#include "lib/preprocess/gcc.h"

namespace gpucc::preprocess {

struct Directory {
  StringRef path;
  System system = System::kNo;
  const Directory* next = nullptr;
};

struct Header {
  File* file;
  const Directory* directory;     // Where it was found. Null if it was not searched for.
  const Symbol* guard = nullptr;  // Once it has been read to its end.
  bool was_entered = false;
};

class Headers {
 public:
  Headers(const Dialect& dialect, Files& files, Refusal& refusal);

  // Where a search starts.
  const Directory* for_angles() const { return for_angles_; }
  const Directory* Beside(StringRef path, System system);

  // Null if there is none. An absolute name, and any name if `start` is null, is not searched for.
  Header* Find(StringRef name, const Directory* start);

  // Records #pragma once. As in gcc, it also skips other files with the same contents and mtime.
  void AllowOnce(const Header& header);
  bool IsSkipped(const Header& header);

 private:
  Header* Try(StringRef name, const Directory* directory);

  const Dialect& dialect_;
  Files& files_;
  Refusal& refusal_;
  std::vector<Directory> chain_;
  const Directory* for_quotes_ = nullptr;
  const Directory* for_angles_ = nullptr;
  llvm::StringMap<Directory> beside_;
  std::deque<Header> headers_;
  // By name, and where the search started.
  llvm::StringMap<llvm::SmallVector<std::pair<const Directory*, Header*>, 2>> found_;
  std::multimap<uint64_t, const File*> allowed_once_;  // By size.
};

}  // namespace gpucc::preprocess
