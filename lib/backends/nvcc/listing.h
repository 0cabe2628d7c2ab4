// Reads `nvcc --dryrun`, which is the source of truth for each toolkit's steps.
//
// Commands are read by meaning, never by position. Their temporary files get names that depend only
// on what they hold (compute_80.ptx), so a step's command is the same in every compile.
#pragma once

#include <string>
#include <vector>

#include "lib/backends/nvcc/shell_script.h"

namespace gpucc {

// Names in the scratch folder. The generated sources include the last two.
inline constexpr const char* kModuleIdFile = "module.id";
inline constexpr const char* kHostSourceFile = "host.cpp";
inline constexpr const char* kStubFile = "gpucc-stub.c";
inline constexpr const char* kFatbinSourceFile = "gpucc-fatbin.c";

struct ListedCommand {
  enum Tool { kPreprocess, kCudafe, kCicc, kPtxas, kFatbinary, kHostCompile };
  Tool tool;
  Words argv;
  std::string target;  // "compute_80", "sm_80" or "host"; empty for the last two tools.
  Words inputs;
  Words outputs;

  // The word after `option`, or empty.
  std::string ValueOf(StringRef option) const;
  // The arguments without `words`, and without each of `options` and the value that follows it.
  Words ArgumentsWithout(ArrayRef<StringRef> options, ArrayRef<StringRef> words) const;
};

struct Listing {
  ShellScript script;
  std::vector<ListedCommand> commands;
  std::string stub_from;  // The cicc output that the host source includes.
  std::string version;    // "13.0"
  bool host_is_clang = false;

  const ListedCommand* Find(ListedCommand::Tool tool) const;
};

// `host_program` is nvcc's -ccbin. An error means that nvcc must run whole, and says why.
StatusOr<Listing> ParseListing(StringRef text, const std::string& host_program,
                               const std::string& scratch);

// Only the preprocessing passes, whatever else the listing holds.
StatusOr<Listing> ParsePreprocessPasses(StringRef text, const std::string& host_program,
                                        const std::string& scratch);

}  // namespace gpucc
