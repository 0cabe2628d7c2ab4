#include "lib/cache/key.h"

#include <set>

#include "lib/support/environment.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// What gcc, clang, binutils, nvcc and its programs read, and that can change a result or a message.
constexpr const char* kVariables[] = {
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "GCC_EXEC_PREFIX",
    "COMPILER_PATH",
    "GCC_COMPARE_DEBUG",
    "GCC_COLORS",
    "GCC_URLS",
    "GCC_EXTRA_DIAGNOSTIC_OUTPUT",
    "SOURCE_DATE_EPOCH",
    "CCC_OVERRIDE_OPTIONS",
    "LANG",
    "LANGUAGE",
    "LC_ALL",
    "LC_CTYPE",
    "LC_MESSAGES",
    "LD_LIBRARY_PATH",
    "LD_PRELOAD",
    "NV_NVVM_VERSION",
    "INCLUDES",
    "SYSTEM_INCLUDES",
    "CUDAFE_FLAGS",
    "NVVM_FLAGS",
    "PTXAS_FLAGS",
    "OCG_FLAGS",
    "EDG_COLORS",
    "NOCOLOR",
    "NO_COLOR",
};

constexpr StringRef kOption = "option";
constexpr size_t kMaxDifferencesShown = 4;

}  // namespace

Key::Key(StringRef kind, std::string base_dir) : base_dir_(std::move(base_dir)) {
  Add({"kind", kind.str()});
  // The stamp of the running file, even if another has since taken its name.
  Add({"gpucc", StampOf("/proc/self/exe").value_or(FileStamp{}).ToString()});
  for (const char* name : kVariables) {
    if (const char* value = std::getenv(name)) Add({Concat("variable ", name), value});
  }
}

std::string Key::Portable(const Fact& fact) const {
  StringRef before;
  StringRef path = fact.value;
  if (fact.label == kOption && path.starts_with("-f") &&
      path.split('=').first.ends_with("-prefix-map")) {
    before = path.take_front(path.find('=') + 1);
    path = path.drop_front(before.size());
  } else if (fact.label != "working folder") {
    return fact.value;
  }
  const auto [from, to] = before.empty() ? std::pair(path, StringRef()) : path.rsplit('=');
  const std::optional<std::string> rest = PathBelow(from, base_dir_);
  return rest ? Concat(before, "<base-dir>", *rest, "=", to) : fact.value;
}

void Key::Add(const Fact& fact) { facts_.push_back({fact.label, Portable(fact)}); }

void Key::AddTool(const std::string& path) {
  Add({"tool " + path, StampOf(path).value_or(FileStamp{}).ToString()});
}

Words Key::ToRecord() const {
  Words record;
  for (const Fact& fact : facts_) Append(record, {fact.label, fact.value});
  return record;
}

std::string Key::Digest() const { return HashWords(ToRecord()); }

std::string Key::DifferenceFrom(const Words& earlier) const {
  using Pairs = std::multiset<std::pair<std::string, std::string>>;
  Pairs removed;
  for (size_t i = 0; i + 1 < earlier.size(); i += 2) removed.emplace(earlier[i], earlier[i + 1]);
  Pairs added;
  for (const Fact& fact : facts_) {
    if (const auto same = removed.find({fact.label, fact.value}); same != removed.end()) {
      removed.erase(same);
    } else {
      added.emplace(fact.label, fact.value);
    }
  }
  Words changes;
  for (const auto& [facts, verb] : {std::pair{&added, "added"}, std::pair{&removed, "removed"}}) {
    for (const auto& [label, value] : *facts) {
      const std::string change =
          label == kOption ? Concat("option ", value, " was ", verb) : label + " changed";
      if (!llvm::is_contained(changes, change)) changes.push_back(change);
    }
  }
  if (changes.empty()) {
    return earlier == ToRecord() ? "its result is not in the cache"
                                 : "the order of the options changed";
  }
  // Options first: the other changes often follow from them.
  std::ranges::stable_partition(changes,
                                [](StringRef change) { return change.starts_with(kOption); });
  if (changes.size() > kMaxDifferencesShown) {
    changes.resize(kMaxDifferencesShown);
    changes.emplace_back("...");
  }
  return llvm::join(changes, ", ");
}

}  // namespace gpucc
