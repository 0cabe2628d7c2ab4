// gpucc's own preprocessor, which derives the passes over a CUDA source that gcc need not run.
//
// The host's pass and the targets' differ in a few lines in a hundred, but gcc reads and expands
// everything for each. This reads each file once, and expands a stretch of text again only if a
// macro that it uses has changed. Its output is gcc's to the byte, so one real pass can check it.
// It prints no message: it refuses whatever is wrong or rare, and leaves that pass to gcc.
//
//     source (scanner) -> pass (headers, macro_table, condition) -> expander (specials) -> printer
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "lib/preprocess/gcc.h"

namespace gpucc::preprocess {

struct Request {
  std::string source;
  Words forced_includes;
  Words macros;  // As after -D.
  // If this is given, the pass fills in Output::watched. A file is *watched* unless it is vetted,
  // or is a system header that an unwatched file includes.
  std::function<bool(StringRef path, bool is_system_header)> is_vetted;
};

struct Output {
  std::string text;
  Words headers;       // As -MD lists them, with the source first.
  Words user_headers;  // As -MMD does.
  // A hash for each directive that was carried out in a watched file, and for each stretch of text
  // there with the tokens that came of it. Sorted, and comparable with those of other passes.
  std::vector<uint64_t> watched;
};

struct Shared;

class Preprocessor {
 public:
  static StatusOr<Preprocessor> Make(Gcc gcc);
  Preprocessor(Preprocessor&&) noexcept;
  ~Preprocessor();

  // An error's message says why gcc must run this pass.
  StatusOr<Output> Run(const Request& request, bool expands_text = true);
  // Carries out the directives alone. That quickly shows the headers, and what to ask gcc.
  StatusOr<Output> RunDirectives(const Request& request) { return Run(request, false); }

 private:
  Preprocessor(Gcc gcc, Dialect dialect);

  Gcc gcc_;
  std::unique_ptr<Shared> shared_;
};

}  // namespace gpucc::preprocess
