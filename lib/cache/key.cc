#include "lib/cache/key.h"

#include <cstdlib>
#include <set>

#include "lib/cache/stamps.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// What gcc, clang, binutils, nvcc and its programs read, and that can change a result.
constexpr StringRef kResultVariables[] = {
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "GCC_EXEC_PREFIX",
    "COMPILER_PATH",
    "GCC_COMPARE_DEBUG",
    "SOURCE_DATE_EPOCH",
    "CCC_OVERRIDE_OPTIONS",
    "LD_LIBRARY_PATH",
    "LD_PRELOAD",
    "NV_NVVM_VERSION",
    "CICC_PATH",
    "NVVMIR_LIBRARY_DIR",
    "GCC_ROOT",
    "BINUTILS_ROOT",
    "INCLUDES",
    "SYSTEM_INCLUDES",
    "CUDAFE_FLAGS",
    "NVVM_FLAGS",
    "PTXAS_FLAGS",
    "OCG_FLAGS",
    "ROCM_PATH",
    "HIP_PATH",
    "HIP_DEVICE_LIB_PATH",
    "HIP_CLANG_PATH",
    "CLANG_NO_DEFAULT_CONFIG",
    "ICPXCFG",
    "ICXCFG",
    "SYCL_PROGRAM_COMPILE_OPTIONS",
    "OFFLOAD_BUNDLER_COMPRESS",
};
// These change only messages.
constexpr StringRef kMessageVariables[] = {"GCC_COLORS", "GCC_URLS", "GCC_EXTRA_DIAGNOSTIC_OUTPUT",
                                           "EDG_COLORS", "NOCOLOR",  "NO_COLOR"};
// These also change only messages, provided that they ask for English and for UTF-8 or ASCII.
constexpr StringRef kLocaleVariables[] = {"LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES"};

constexpr StringRef kVariable = "variable ";
constexpr StringRef kTool = "tool ";
constexpr const char* kGpucc = "gpucc";
// This names the running executable even after an upgrade has replaced the file at its path.
constexpr const char* kOwnFile = "/proc/self/exe";
constexpr StringRef kOption = "option";
constexpr size_t kMaxDifferencesShown = 4;

std::vector<Property> VariableProperties(std::initializer_list<ArrayRef<StringRef>> lists) {
  std::vector<Property> properties;
  for (const ArrayRef<StringRef> names : lists) {
    for (const StringRef name : names) {
      if (const char* value = std::getenv(name.str().c_str()))
        properties.push_back({Concat(kVariable, name), value});
    }
  }
  return properties;
}

bool IsPlainLocale(const Property& variable) {
  const auto [language, codeset] = StringRef(variable.value).split('.');
  if (variable.label.ends_with("LANGUAGE")) {
    return llvm::all_of(Split(language, ":"),
                        [](StringRef item) { return item.starts_with("en"); });
  }
  const bool utf8 = IsOneOf(codeset.lower(), {"utf-8", "utf8"});
  return IsOneOf(language, {"", "C", "POSIX"}) ? utf8 || codeset.empty()
                                               : utf8 && language.starts_with("en_");
}

// Whether the property can be left out of a remote key: two machines that differ in it still build
// the same files, provided that they have the same tools and libraries.
bool MayDifferBetweenMachines(StringRef label) {
  if (!label.consume_front(kVariable)) return label == "PATH";
  return label == "LD_LIBRARY_PATH" || llvm::is_contained(kMessageVariables, label) ||
         (llvm::is_contained(kLocaleVariables, label) &&
          llvm::all_of(VariableProperties({kLocaleVariables}), IsPlainLocale));
}

}  // namespace

std::string MessageStyle(bool coloured) {
  Words style = {coloured ? "coloured" : "plain"};
  for (const auto& [label, value] : VariableProperties({kMessageVariables, kLocaleVariables}))
    Append(style, {label, value});
  return HashWords(style);
}

Key::Key(StringRef kind, std::string base_dir) : base_dir_(std::move(base_dir)) {
  Add({"kind", kind.str()});
  Add({kGpucc, StampText(kOwnFile)});
  llvm::append_range(properties_,
                     VariableProperties({kResultVariables, kMessageVariables, kLocaleVariables}));
}

std::string Key::Portable(const Property& property) const {
  StringRef before;
  StringRef path = property.value;
  if (StartsWithAny(property.label, {kOption, "filter"}) && path.starts_with("-f") &&
      path.split('=').first.ends_with("-prefix-map")) {
    before = path.take_front(path.find('=') + 1);
    path = path.drop_front(before.size());
  } else if (property.label != "working folder") {
    return property.value;
  }
  const auto [from, to] = before.empty() ? std::pair(path, StringRef()) : path.rsplit('=');
  const std::optional<std::string> rest = PathBelow(from, base_dir_);
  return rest ? Concat(before, "<base-dir>", *rest, "=", to) : property.value;
}

void Key::Add(const Property& property) {
  properties_.push_back({property.label, Portable(property)});
}

void Key::AddTool(const std::string& path) { Add({Concat(kTool, path), StampText(path)}); }

StatusOr<std::string> Key::SharedDigest(ToolHashes& tools) const {
  Words record;
  for (Property property : properties_) {
    if (MayDifferBetweenMachines(property.label)) continue;
    if (property.label == kGpucc) {
      GPUCC_ASSIGN(property.value, tools.OfFile(kOwnFile));
    } else if (StringRef path = property.label; path.consume_front(kTool)) {
      GPUCC_ASSIGN(property.value, tools.OfTool(path.str(), property.value));
    }
    Append(record, {property.label, property.value});
  }
  return HashWords(record);
}

Words Key::ToRecord() const {
  Words record;
  for (const Property& property : properties_) Append(record, {property.label, property.value});
  return record;
}

std::string Key::Digest() const { return HashWords(ToRecord()); }

std::string Key::DifferenceFrom(const Words& earlier) const {
  using Pairs = std::multiset<std::pair<std::string, std::string>>;
  Pairs removed;
  for (size_t i = 0; i + 1 < earlier.size(); i += 2) removed.emplace(earlier[i], earlier[i + 1]);
  Pairs added;
  for (const Property& property : properties_) {
    if (const auto same = removed.find({property.label, property.value}); same != removed.end()) {
      removed.erase(same);
    } else {
      added.emplace(property.label, property.value);
    }
  }
  Words changes;
  std::set<std::string> said;
  for (const auto& [properties, verb] :
       {std::pair{&added, "added"}, std::pair{&removed, "removed"}}) {
    for (const auto& [label, value] : *properties) {
      const std::string change =
          label == kOption ? Concat("option ", value, " was ", verb) : label + " changed";
      if (said.insert(change).second) changes.push_back(change);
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
