#include "lib/toolkit/host_fit.h"

#include <set>

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/shell_words.h"
#include "lib/support/temp_dir.h"
#include "lib/toolkit/cuda_queries.h"
#include "lib/toolkit/search.h"
#include "lib/toolkit/versions.h"

namespace gpucc {
namespace {

constexpr StringRef kRejection = "this CUDA toolkit rejects the host compiler";

std::string HostConfigHeader(const CudaToolkit& toolkit) {
  return Concat(toolkit.include_dirs.empty() ? "/usr/include" : toolkit.include_dirs[0],
                "/crt/host_config.h");
}

// Each C++ driver on PATH or in a usual place, once. Wrappers such as ccache's links are left out.
Words InstalledCompilers(const CudaToolkit& toolkit) {
  Words folders = Split(SearchPath(), ":");
  Append(folders, {toolkit.bin_dir, "/usr/bin"});
  Append(folders, Glob("/opt/rh/*/root/usr/bin"));  // Red Hat's gcc-toolset packages.
  Words paths;
  std::set<std::string> seen;
  for (const std::string& folder : folders) {
    Words names = ListDirectory(folder);
    std::erase_if(names,
                  [](StringRef name) { return !name.contains("++") || !IsCompilerName(name); });
    // g++-12 comes before g++ and c++, as it still means the same after an upgrade.
    llvm::sort(names, std::greater());
    for (const std::string& name : names) {
      const std::string path = AbsolutePath(JoinPath(folder, name));
      if (IsPlainCompiler({{path}}) && seen.insert(RealPath(path)).second) paths.push_back(path);
    }
  }
  return paths;
}

// Such as "x86_64". The rest of the target's name differs between builds of one compiler.
std::string ProcessorOf(const HostCompiler& host) {
  const StatusOr<ProcessResult> result = RunProcess(host.CommandFor({"-dumpmachine"}));
  return result.ok() ? StringRef(result->out).split('-').first.str() : "";
}

// The header's consent is not enough: nvcc may still fail on the compiler's C++ library.
bool CompilesWith(const std::string& host, const CudaToolkit& toolkit) {
  const StatusOr<TempDir> scratch = TempDir::Create();
  if (!scratch.ok()) return false;
  const std::string source = scratch->path() + "/empty.cu";
  if (!WriteFile(source, "").ok()) return false;
  Command command = NvccCommand(toolkit, {"-ccbin", host, "-c", source, "-o", source + ".o"});
  command.environment["TMPDIR"] = scratch->path();
  const StatusOr<ProcessResult> result = RunProcess(command);
  return result.ok() && result->ok();
}

}  // namespace

Status CheckForHostRejection(StringRef messages, ArrayRef<std::string> host_words) {
  const StringRef verdict = messages.split("-- unsupported ").second.split('\n').first;
  if (!StartsWithAny(verdict, {"GNU version", "clang version"})) return OkStatus();
  return Error(Concat(kRejection, " '", ShellLine(host_words), "'"),
               {verdict.split('!').second.split("The nvcc flag").first.trim(" .!").str()});
}

bool IsHostRejection(const Status& status) { return Message(status).starts_with(kRejection); }

StatusOr<ProcessResult> PreprocessHostConfig(const HostCompiler& host, const CudaToolkit& toolkit) {
  Command command =
      host.CommandFor({"-E", "-w", "-D__CUDACC__", "-x", "c++", HostConfigHeader(toolkit)});
  command.environment["LC_ALL"] = "C";
  UnsetDepfileVariables(command.environment);
  return RunProcess(command);
}

std::optional<AcceptedHost> FindAcceptedHost(const HostCompiler& rejected,
                                             const CudaToolkit& toolkit) {
  const std::string processor = ProcessorOf(rejected);
  std::vector<std::pair<CompilerIdentity, std::string>> candidates;
  for (const std::string& path : InstalledCompilers(toolkit)) {
    const HostCompiler host{{path}};
    if (ProcessorOf(host) != processor) continue;
    const StatusOr<ProcessResult> verdict = PreprocessHostConfig(host, toolkit);
    if (!verdict.ok() || !verdict->ok()) continue;
    if (const auto identity = IdentifyCompiler(host.CommandFor({})); identity.ok())
      candidates.emplace_back(*identity, path);
  }
  const std::string family =
      IdentifyCompiler(rejected.CommandFor({})).value_or(CompilerIdentity{"gcc"}).family;
  std::ranges::stable_sort(candidates, std::greater(), [&](const auto& candidate) {
    const CompilerIdentity& identity = candidate.first;
    return std::pair(identity.family == family, VersionPart(identity.version, 0));
  });
  for (const auto& [identity, path] : candidates) {
    if (CompilesWith(path, toolkit))
      return AcceptedHost{path, Concat(identity.family, " ", identity.version)};
  }
  return std::nullopt;
}

Status CheckHostFitsNvcc(const HostCompiler& host, const CudaToolkit& toolkit) {
  if (!Exists(HostConfigHeader(toolkit)) ||
      StringRef(GetEnv("NVCC_PREPEND_FLAGS") + GetEnv("NVCC_APPEND_FLAGS"))
          .contains("-allow-unsupported-compiler")) {
    return OkStatus();
  }
  GPUCC_ASSIGN(const ProcessResult result, PreprocessHostConfig(host, toolkit));
  if (result.ok()) return OkStatus();
  const std::string error = ReplaceAll(FirstError(result.err), "#error", "");
  const std::optional<AcceptedHost> other = FindAcceptedHost(host, toolkit);
  return Error(
      Concat("'", toolkit.nvcc, "' does not accept the host compiler '", host.words[0], "'"),
      {StringRef(error).split("The nvcc flag").first.trim("-. ").str(),
       other ? Concat("it accepts ", other->name, ": set host-compiler to ", other->path)
             : "set host-compiler to one that it accepts, or cuda-path to a newer CUDA"});
}

}  // namespace gpucc
