#include "lib/toolkit/search.h"

#include <glob.h>

namespace gpucc {

Words Glob(const std::string& pattern) {
  glob_t found{};
  Words paths;
  if (glob(pattern.c_str(), 0, nullptr, &found) == 0) {
    paths.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  }
  globfree(&found);
  llvm::sort(paths, [](StringRef a, StringRef b) { return a.compare_numeric(b) > 0; });
  return paths;
}

std::string SettingOrigin(const Settings& settings, const char* name) {
  const auto entry = settings.origins.find(name);
  return entry == settings.origins.end() ? "" : Concat(name, " comes from ", entry->second);
}

std::string FirstThat(bool (*test)(const std::string&), const Words& paths) {
  const auto found = llvm::find_if(paths, test);
  return found == paths.end() ? "" : *found;
}

}  // namespace gpucc
