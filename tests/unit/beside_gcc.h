// For tests that compare gpucc's preprocessor with a real gcc: g++, or the one in GPUCC_TEST_GCC.
#pragma once

#include "lib/formats/depfile.h"
#include "lib/preprocess/preprocessor.h"
#include "llvm/Support/Program.h"
#include "tests/unit/test_util.h"

namespace gpucc::preprocess {

class BesideGcc : public InTempDir {
 protected:
  Command GccCommand() const {
    const std::string name = GetEnv("GPUCC_TEST_GCC");
    Command command{
        {*llvm::sys::findProgramByName(name.empty() ? "g++" : name), "-E", "-x", "c++"}};
    Append(command.argv, options_);
    return command;
  }

  StatusOr<Preprocessor> Make() const {
    return Preprocessor::Make(Gcc(GccCommand(), JoinPath(folder(), "scratch")));
  }

  void ExpectAsGcc(const Request& request, const Output& output) const {
    Command command = GccCommand();
    for (const std::string& macro : request.macros) command.argv.push_back("-D" + macro);
    for (const std::string& name : request.forced_includes)
      Append(command.argv, {"-include", name});
    Append(command.argv, PassDepfileOptions({.user_headers_only = user_headers_only_}, "pass.d"));
    command.argv.push_back(request.source);
    const ProcessResult result = Must(RunProcess(command));
    ASSERT_TRUE(result.ok()) << result.err;
    EXPECT_EQ(output.text, result.out);
    const std::string rule = PassRule(user_headers_only_ ? output.user_headers : output.headers);
    EXPECT_EQ(MergeDepfiles({rule}, {}, false),
              MergeDepfiles({Must(ReadFile("pass.d"))}, {}, false));
  }

  Words options_ = {"-std=c++17", "-Iuser", "-isystem", "system"};
  bool user_headers_only_ = false;
};

}  // namespace gpucc::preprocess
