// Asks a real gcc for all that follows from its version and options, so that none of it is guessed.
#pragma once

#include <string>
#include <vector>

#include "lib/preprocess/token.h"
#include "lib/support/process.h"

namespace gpucc::preprocess {

struct Folder {
  std::string path;
  System system = System::kNo;
};

struct Dialect {
  int version = 0;         // gcc's first number.
  bool is_strict = false;  // -std=c++NN, as opposed to gnu++NN.
  bool has_spaceship = false;
  bool knows_openmp = false;  // Or OpenACC.
  bool shortens_system_paths = false;
  bool maps_paths = false;  // __FILE__ may not be the path.
  bool includes_stdc_predef = false;

  // Lines of #define and #undef.
  std::string builtin_macros;
  std::string option_macros;
  Words special_macros;

  std::vector<Folder> folders;  // In the order of the search.
  size_t first_for_angles = 0;
};

// Whether a -W option warns about a line in one pass and not in another that also runs it.
bool WarnsInSomePasses(StringRef option);

class Gcc {
 public:
  // `command` has -E before its other options, and no source, output or -include. `folder` is for
  // this object's files alone.
  Gcc(Command command, std::string folder)
      : command_(std::move(command)), folder_(std::move(folder)) {}

  // Fails for a version, a language or an option that gpucc's preprocessor does not match.
  StatusOr<Dialect> Describe() const;

  // Each question is source text whose last line gives one token.
  StatusOr<Words> Answer(const Words& questions) const;

 private:
  StatusOr<ProcessResult> Run(StringRef text, const Words& options) const;

  Command command_;
  std::string folder_;
};

}  // namespace gpucc::preprocess
