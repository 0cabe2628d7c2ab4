// Cache keys. Each is the hash of labelled properties, so two keys' difference can be put into
// words.
#pragma once

#include <string>
#include <vector>

#include "lib/action/action.h"
#include "lib/cache/tool_hashes.h"

namespace gpucc {

// A hash of the settings and variables that decide how compilers word and colour their messages.
std::string MessageStyle(bool coloured);

class Key {
 public:
  // Starts with gpucc's own identity and the variables that compilers read. Under `base_dir`, the
  // working folder and prefix maps count as relative.
  Key(StringRef kind, std::string base_dir);

  void Add(const Property& property);
  void AddTool(const std::string& path);
  const std::string& kind() const { return properties_.front().value; }
  const std::vector<Property>& properties() const { return properties_; }

  std::string Digest() const;
  // A digest that other machines arrive at too. Tools count by their contents, and what differs
  // between users without changing a file is left out. So is PATH: add the tools that it leads to.
  StatusOr<std::string> SharedDigest(ToolHashes& tools) const;

  Words ToRecord() const;
  // What changed since the key that gave `earlier`, as in "option -O2 was added".
  std::string DifferenceFrom(const Words& earlier) const;

 private:
  std::string Portable(const Property& property) const;

  std::string base_dir_;
  std::vector<Property> properties_;
};

}  // namespace gpucc
