// The compile of one C or C++ source by gcc or clang, as far as the cache must understand it.
#pragma once

#include <string>
#include <vector>

#include "lib/action/read_set.h"
#include "lib/job/compiler_options.h"
#include "lib/job/host_traits.h"
#include "lib/toolkit/host_compiler.h"

namespace gpucc {

struct HostJob {
  HostCompiler compiler;
  Words arguments;  // The whole line, with response files expanded.
  std::string source;
  std::string language;  // As -x names it.
  std::string output;
  CompilerOptions options;
  HostTraits traits;

  DepfileOptions depfile;  // With its path filled in.
  // The target that starts the depfile's rule, if there is just one. The rule is then stored
  // without it, and also serves a compile to another output.
  std::string depfile_target;
  Words depfile_options;

  // The files that the job leaves: the output, the depfile if any, then side files.
  Words Outputs() const;
  // Everything on the command line that decides the outputs.
  std::vector<Property> Properties() const;
  // The compiler with the options that shape preprocessing, and with no mode and no output.
  Command PreprocessCommand(ArrayRef<std::string> preprocessor_options) const;
  // `rule` is the depfile that -MD gives for the job.
  ReadSet ReadSetFrom(StringRef rule, const HostDetails& details) const;
};

// Whether the line is no part of a build proper: it asks the compiler a question, only preprocesses
// or links, or is one of the trial compiles by which build systems test a compiler.
bool IsProbeOrLink(const Invocation& line);

// `line` is `arguments`, parsed. Fails, saying why, if no result of it may be reused.
StatusOr<HostJob> MakeHostJob(const HostCompiler& compiler, const Invocation& line,
                              Words arguments);

}  // namespace gpucc
