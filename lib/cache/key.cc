#include "lib/cache/key.h"

#include <cstdlib>
#include <set>

#include "lib/support/hash.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// What only a preprocessor reads. SOURCE_DATE_EPOCH is not here: it sets only __DATE__ and
// __TIME__, and a source that names those gets no fingerprint.
constexpr StringRef kHeaderVariables[] = {"CPATH",
                                          "C_INCLUDE_PATH",
                                          "CPLUS_INCLUDE_PATH",
                                          "OBJC_INCLUDE_PATH",
                                          "OBJCPLUS_INCLUDE_PATH",
                                          "INCLUDES",
                                          "SYSTEM_INCLUDES"};
// What else gcc, clang, binutils, nvcc and its programs read, and that can change a result. PATH
// and LD_LIBRARY_PATH count by the tools and libraries that they lead to.
constexpr StringRef kResultVariables[] = {
    "GCC_EXEC_PREFIX",
    "COMPILER_PATH",
    "GCC_COMPARE_DEBUG",
    "SDKROOT",
    "MACOSX_DEPLOYMENT_TARGET",
    "CCC_OVERRIDE_OPTIONS",
    "LD_PRELOAD",
    "NV_NVVM_VERSION",
    "CICC_PATH",
    "NVVMIR_LIBRARY_DIR",
    "GCC_ROOT",
    "BINUTILS_ROOT",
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

bool IsOption(const Property& property) {
  return IsOneOf(property.label, {kOptionLabel, kPreprocessorOptionLabel});
}

bool OnlyColoursMessages(StringRef option) {
  return StartsWithAny(option,
                       {"-fdiagnostics-color", "-fno-diagnostics-color", "-fcolor-diagnostics",
                        "-fno-color-diagnostics", "-fdiagnostics-urls", "-fansi-escape-codes"});
}

StringRef CauseOfChange(const Property& property) {
  const StringRef label = property.label;
  if (IsOption(property)) return "the options changed";
  if (label.starts_with(kSourceLabel)) return "the source changed";
  if (label.starts_with(kToolLabel) || label.contains("compiler")) return "a tool changed";
  if (label.starts_with(kVariable)) return "a variable changed";
  return ContainsAny(label, {"folder", "path"}) ? "a path changed" : "the options changed";
}

}  // namespace

std::string MessageStyle(bool coloured, ArrayRef<std::string> options) {
  Words style = {coloured ? "coloured" : "plain"};
  llvm::copy_if(options, std::back_inserter(style), OnlyColoursMessages);
  for (const auto& [label, value] : VariableProperties({kMessageVariables, kLocaleVariables}))
    Append(style, {label, value});
  return HashWords(style);
}

Key::Key(Kind kind, std::string base_dir) : base_dir_(std::move(base_dir)) {
  Add({"kind", kind == kFindsHeaders ? "compile" : "step"});
  llvm::append_range(properties_, VariableProperties({kResultVariables}));
  if (kind == kFindsHeaders)
    llvm::append_range(properties_, VariableProperties({kHeaderVariables}));
  if (const auto locale = VariableProperties({kLocaleVariables});
      !llvm::all_of(locale, IsPlainLocale))
    llvm::append_range(properties_, locale);
}

std::map<std::string, std::string> ResultVariables() {
  std::map<std::string, std::string> variables;
  const Key key(Key::kReadsInputs, "");
  for (const auto& [label, value] : key.properties()) {
    if (StringRef name = label; name.consume_front(kVariable)) variables[name.str()] = value;
  }
  return variables;
}

Key Key::FromRecord(const Words& record) {
  Key key;
  for (size_t i = 0; i + 1 < record.size(); i += 2)
    key.properties_.push_back({record[i], record[i + 1]});
  return key;
}

std::string Key::Portable(const Property& property) const {
  StringRef value = property.value;
  if (!StartsWithAny(property.label, {kOptionLabel, "filter"}) || !value.starts_with("-f") ||
      !value.split('=').first.ends_with("-prefix-map"))
    return property.value;
  const auto [name, map] = value.split('=');
  const auto [from, to] = map.rsplit('=');
  const std::optional<std::string> rest = PathBelow(from, base_dir_);
  return rest ? Concat(name, "=<base-dir>", *rest, "=", to) : property.value;
}

void Key::Add(const Property& property) {
  // nvcc passes the user's LD_LIBRARY_PATH on to its steps.
  if (property.label == "variable LD_LIBRARY_PATH") return;
  if (IsOption(property) && OnlyColoursMessages(property.value)) return;
  properties_.push_back({property.label, Portable(property)});
}

Words Key::Values(StringRef label) const {
  Words values;
  for (const Property& property : properties_) {
    if (property.label == label) values.push_back(property.value);
  }
  return values;
}

Key Key::Without(llvm::function_ref<bool(const Property&)> unwanted) const {
  Key rest = *this;
  std::erase_if(rest.properties_, unwanted);
  return rest;
}

Key Key::WithoutPreprocessorOptions() const {
  return Without([](const Property& p) { return p.label == kPreprocessorOptionLabel; });
}

Words Key::ToRecord() const {
  Words record;
  for (const Property& property : properties_) Append(record, {property.label, property.value});
  return record;
}

std::string Key::Digest() const { return HashWords(ToRecord()); }

Miss Key::DifferenceFrom(const Key& earlier) const {
  std::multiset<Property> removed(earlier.properties_.begin(), earlier.properties_.end());
  std::multiset<Property> added;
  for (const Property& property : properties_) {
    if (const auto same = removed.find(property); same != removed.end()) {
      removed.erase(same);
    } else {
      added.insert(property);
    }
  }
  std::vector<Miss> changes;
  std::set<std::string> said;
  for (const auto& [properties, verb] :
       {std::pair{&added, "added"}, std::pair{&removed, "removed"}}) {
    for (const Property& property : *properties) {
      StringRef subject = property.label;
      subject.consume_front(kSourceLabel);
      const std::string change = IsOption(property)
                                     ? Concat("option ", property.value, " was ", verb)
                                     : Concat(subject, " changed");
      if (said.insert(change).second) changes.push_back({CauseOfChange(property).str(), change});
    }
  }
  if (changes.empty()) {
    return earlier.properties_ == properties_
               ? Miss{Evicted().cause, "its result is not in the cache"}
               : Miss{"the options changed", "the order of the options changed"};
  }
  // Options first: the other changes often follow from them.
  std::ranges::stable_partition(
      changes, [](const Miss& miss) { return miss.detail.starts_with("option "); });
  Miss all = changes[0];
  for (size_t i = 1; i < std::min(changes.size(), kMaxDifferencesShown); ++i)
    all.detail += ", " + changes[i].detail;
  if (changes.size() > kMaxDifferencesShown) all.detail += ", ...";
  return all;
}

}  // namespace gpucc
