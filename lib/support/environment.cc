#include "lib/support/environment.h"

#include <unistd.h>

#include <cstdlib>

#include "lib/support/paths.h"

namespace gpucc {

std::string GetEnv(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

std::string SearchPath() {
  const std::string path = GetEnv("PATH");
  return path.empty() ? "/usr/local/bin:/usr/bin:/bin" : path;
}

Words ChildEnvironment(const EnvironmentChanges& changes) {
  EnvironmentChanges all = changes;
  all.emplace("PATH", SearchPath());
  Words entries;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    if (!all.contains(StringRef(*entry).split('=').first.str())) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : all) {
    if (value) entries.push_back(Concat(name, "=", *value));
  }
  return entries;
}

std::string UserDirectory(const std::string& variable, StringRef fallback) {
  if (std::string folder = GetEnv(variable); folder.starts_with('/')) return folder;
  const std::string home = GetEnv("HOME");
  return home.starts_with('/') ? JoinPath(home, fallback) : "";
}

}  // namespace gpucc
