// Cache keys. Each is the hash of labelled properties, so two keys' difference can be put into
// words. A key holds nothing that is particular to one machine, so the remote cache uses it too.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lib/action/action.h"
#include "lib/cache/miss.h"

namespace gpucc {

// A hash of the options and variables that decide how compilers word and colour their messages.
// They are in no key, since they matter only to a result that has messages.
std::string MessageStyle(bool coloured, ArrayRef<std::string> options);

// The variables that are set, and that can change the result of a tool that reads only its inputs.
std::map<std::string, std::string> ResultVariables();

class Key {
 public:
  enum Kind {
    kReadsInputs,   // The tool reads only the files that the key names.
    kFindsHeaders,  // It runs a preprocessor.
  };
  // Starts with the variables that such a tool reads. Prefix maps of folders below `base_dir` count
  // as relative to it.
  Key(Kind kind, std::string base_dir);
  static Key FromRecord(const Words& record);

  void Add(const Property& property);
  const std::vector<Property>& properties() const { return properties_; }
  // The values of the properties that have this label.
  Words Values(StringRef label) const;
  Key Without(llvm::function_ref<bool(const Property&)> unwanted) const;
  Key WithoutPreprocessorOptions() const;

  std::string Digest() const;
  Words ToRecord() const;
  // What changed since `earlier`, as in "option -O2 was added".
  Miss DifferenceFrom(const Key& earlier) const;

 private:
  Key() = default;
  std::string Portable(const Property& property) const;

  std::string base_dir_;
  std::vector<Property> properties_;
};

// The labels of the properties that hold the hash of a file's contents. The file's name follows.
inline constexpr StringRef kSourceLabel = "source ";
inline constexpr StringRef kToolLabel = "tool ";

}  // namespace gpucc
