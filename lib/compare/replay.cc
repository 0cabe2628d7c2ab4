#include "lib/compare/replay.h"

#include <unistd.h>

#include "lib/compare/redirection.h"
#include "lib/options/nvcc_line.h"
#include "lib/options/nvcc_wrapper_dialect.h"
#include "lib/options/parser.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/toolkit/cuda_toolkit.h"

namespace gpucc {
namespace {

enum class Compiler { kNvcc, kNvccWrapper, kGpucc, kOther };

Compiler CompilerOf(const std::string& program) {
  const std::string name = FileName(program);
  if (name == kNvccWrapperName) return Compiler::kNvccWrapper;
  if (name.ends_with("nvcc") || IsNvccProgram(program)) return Compiler::kNvcc;
  return IsOneOf(name, {"gpucc", "gpu++"}) ? Compiler::kGpucc : Compiler::kOther;
}

// What stands for the entry's compiler on gpucc's line.
Words GpuccInPlaceOf(const std::string& program, const std::string& scratch) {
  const Compiler compiler = CompilerOf(program);
  if (compiler == Compiler::kGpucc) return {JoinPath(scratch, FileName(program))};
  if (compiler != Compiler::kOther) return {OwnExecutable(), program};
  Words words = {JoinPath(scratch, StringRef(FileName(program)).contains("++") ? "gpu++" : "gpucc"),
                 "--gpucc-host-compiler=" + program};
  if (StringRef(FileName(program)).contains("clang"))
    words.push_back("--gpucc-cuda-compiler=" + program);
  return words;
}

// The entry's compiler may itself be gpucc or ccache under another name. Their caches and shortcuts
// are turned off, or the reference would be no independent compile.
EnvironmentChanges ReferenceEnvironment() {
  return {{"GPUCC_CACHE", "0"},  {"GPUCC_PRUNE", "0"},          {"GPUCC_DERIVE", "0"},
          {"GPUCC_STRICT", "0"}, {"GPUCC_TRACE", std::nullopt}, {"CCACHE_DISABLE", "1"}};
}

}  // namespace

bool CompilesCuda(const CompileEntry& entry) {
  const ArrayRef<std::string> command = WithoutLaunchers(entry.command);
  const Compiler compiler = CompilerOf(command[0]);
  if (compiler == Compiler::kNvcc) {
    const NvccRequest request = ParseNvccLine(command.drop_front());
    return request.invocation || request.fallback;
  }
  const StatusOr<WrapperLine> line =
      TranslateWrapperArguments(command.drop_front(), compiler == Compiler::kNvccWrapper);
  const StatusOr<Invocation> invocation = line.ok() ? ParseArguments(line->words) : line.status();
  // A CUDA line that gpucc cannot read is worth hearing about.
  if (!invocation.ok()) return compiler == Compiler::kNvccWrapper || Extension(entry.file) == ".cu";
  return invocation->Has(GpuLanguage::kCuda);
}

StatusOr<Replay> PlanReplay(const CompileEntry& entry, const std::string& scratch,
                            ArrayRef<std::string> gpucc_flags) {
  const ArrayRef<std::string> command = WithoutLaunchers(entry.command);
  const Words programs = FindPrograms(command[0]);
  if (programs.empty()) return Error(Concat("its compiler '", command[0], "' is not found"));
  const bool is_nvcc = CompilerOf(programs[0]) == Compiler::kNvcc;

  Replay replay{{{programs[0]}, ReferenceEnvironment()}, {GpuccInPlaceOf(programs[0], scratch)}};
  // gpucc acts as gcc or as g++ by the name that it is started under, so it is run through a link.
  if (const std::string& name = replay.gpucc.argv[0];
      IsWithin(name, scratch) && symlink(OwnExecutable().c_str(), name.c_str()) != 0) {
    return FileError("create", name, LastError());
  }
  const auto complete = [&](Command& side, const std::string& output) {
    Append(side.argv, RedirectOutputs(command.drop_front(), is_nvcc, entry.file, output));
    side.stdin_path = "/dev/null";
    UnsetDepfileVariables(side.environment);
    side.environment["PWD"] = entry.directory;
    return CreateDirectories(ParentPath(output));
  };
  replay.reference_output = scratch + "/reference-output/output.o";
  replay.gpucc_output = scratch + "/gpucc-output/output.o";
  GPUCC_TRY(complete(replay.reference, replay.reference_output));
  GPUCC_TRY(complete(replay.gpucc, replay.gpucc_output));
  // nvcc leaves its temporary files behind when it is interrupted.
  replay.reference.environment["TMPDIR"] = ParentPath(replay.reference_output);
  Append(replay.gpucc.argv, gpucc_flags);
  return replay;
}

}  // namespace gpucc
