// Which files a run of clang's front end reads, for the cache and for the user's depfile.
#pragma once

#include <string>

#include "lib/backends/clang/listing.h"
#include "lib/plan/step.h"

namespace gpucc {

class FrontEndReads {
 public:
  // Has `command` list every file that it reads in a further output, in the folder `scratch`.
  FrontEndReads(ClangCommand& command, const std::string& scratch,
                bool missing_headers_are_generated);

  const std::string& list_path() const { return list_path_; }

  // These can be called once the list is written.
  Status AddTo(Origins& origins) const;
  StatusOr<std::string> MakeRule(bool user_headers_only) const;

 private:
  StatusOr<Words> Files() const;
  bool IsSystemHeader(StringRef path) const;

  std::string scratch_;
  std::string list_path_;
  Words user_dirs_;
  Words system_dirs_;
  Words macro_options_;
  std::string unknown_search_;  // An option that changes the search in a way not followed here.
};

}  // namespace gpucc
