#include "lib/toolkit/clang_compiler.h"

#include <set>

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/toolkit/search.h"

namespace gpucc {
namespace {

std::string PrefixOf(const std::string& clang) { return ParentPath(ParentPath(RealPath(clang))); }

}  // namespace

Command ClangCompiler::CommandFor(ArrayRef<std::string> arguments) const {
  Command command{.argv = {path, "--driver-mode=g++"}, .response_from = 2};
  Append(command.argv, options);
  Append(command.argv, arguments);
  return command;
}

int ClangMajorVersion(const std::string& clang) {
  int highest = 0;
  for (const std::string& name : ListDirectory(PrefixOf(clang) + "/lib/clang")) {
    int major = 0;
    if (!llvm::to_integer(StringRef(name).split('.').first, major, 10)) continue;
    if (clang.ends_with(Concat("-", major))) return major;
    highest = std::max(highest, major);
  }
  return highest;
}

Words ClangLibraries(const std::string& clang) {
  const std::string prefix = PrefixOf(clang);
  std::set<std::string> paths;
  for (const std::string& folder : {prefix + "/lib", prefix + "/lib64"}) {
    for (const std::string& name : ListDirectory(folder)) {
      if (StartsWithAny(name, {"libLLVM", "libclang-cpp"}) && StringRef(name).contains(".so")) {
        paths.insert(RealPath(JoinPath(folder, name)));
      }
    }
  }
  return {paths.begin(), paths.end()};
}

Words ClangSurroundings(const std::string& clang) {
  Words found;
  Words configurations = {GetEnv("ICPXCFG")};
  for (const std::string& folder : Words{ParentPath(RealPath(clang)), "/etc/clang",
                                         UserDirectory("XDG_CONFIG_HOME", ".config") + "/clang"}) {
    for (const std::string& name : ListDirectory(folder)) {
      if (name.ends_with(".cfg")) configurations.push_back(JoinPath(folder, name));
    }
  }
  for (const std::string& path : configurations) {
    if (IsRegularFile(path)) found.push_back(Concat(path, "\n", ReadFile(path).value_or("")));
  }
  for (const std::string& prefix : Words{PrefixOf(clang), "/usr", "/opt/rh/*/root/usr"}) {
    Append(found, Glob(prefix + "/lib/gcc/*/*/crtbegin.o"));
  }
  return found;
}

}  // namespace gpucc
