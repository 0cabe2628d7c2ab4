#include "lib/options/nvcc_wrapper_dialect.h"

#include <set>

#include "lib/options/languages.h"
#include "lib/options/option_table.h"
#include "lib/options/parser.h"
#include "lib/options/response_files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

constexpr WrapperOptionSpec kOptions[] = {
    {"--show", "print the steps on standard output and run none"},
    {"--nvcc-wrapper-show", "the same as --show"},
    {"--host-only", "compile C++ and CUDA sources as plain C++"},
    {"--host-version", "print the host compiler's version"},
    {"--remove-duplicate-link-files", "of each object or library on the line, keep the last"},
    {"--replace-pragma-ident", "no effect: CUDA 12 and later accept #pragma ident"},
};

bool IsWrapperOption(StringRef word) {
  return llvm::any_of(kOptions, [&](const WrapperOptionSpec& spec) { return word == spec.name; });
}

// Whether the line comes from a Kokkos that was configured for nvcc_wrapper, which adds this macro
// and -arch. Its sources are CUDA even where CMake has put -x c++ before them.
bool IsMeantForWrapper(ArrayRef<std::string> words) {
  return llvm::is_contained(words, "-DKOKKOS_DEPENDENCE") && AnyStartsWith(words, {"-arch=sm_"});
}

// An input, or an option with its value.
struct Item {
  Words words;

  bool is_input() const { return words[0] == "-" || !words[0].starts_with('-'); }
  bool is_link_file() const {
    return is_input() && IsOneOf(Extension(words[0]), {".o", ".obj", ".a", ".so"});
  }

  // The value, if this is -x. It may have come as the one word "-x cuda".
  std::optional<std::string> Language() const {
    const OptionMatch match = MatchOption(words).value_or(OptionMatch{});
    if (match.spec == nullptr || match.spec->role != Role::kLanguage) return std::nullopt;
    return StringRef(match.value).ltrim("= ").str();
  }
};

std::vector<Item> SplitIntoItems(ArrayRef<std::string> words, bool as_wrapper) {
  std::vector<Item> items;
  for (size_t length = 1; !words.empty(); words = words.drop_front(length)) {
    length = 1;
    const std::string& word = words[0];
    const bool has_next = words.size() > 1;
    // libtool writes "-Xcompiler -o FILE".
    if (word.empty() || (word == "-Xcompiler" && has_next && words[1] == "-o")) continue;
    if (as_wrapper && word == "-time" && has_next) {
      length = 2;
    } else if (word.size() > 1 && word[0] == '-' && !IsWrapperOption(word)) {
      length = OptionLength(words).value_or(1);  // The parser will report a missing value.
    }
    items.push_back({words.take_front(length).vec()});
  }
  return items;
}

void KeepLastOfEachLinkFile(std::vector<Item>& items) {
  std::set<std::string> seen;
  std::ranges::reverse(items);
  std::erase_if(items, [&](const Item& item) {
    return item.is_link_file() && !seen.insert(item.words[0]).second;
  });
  std::ranges::reverse(items);
}

// What nvcc_wrapper makes of an option that gcc would read otherwise.
Words AsWrapperReads(const Words& option) {
  const std::string& word = option[0];
  if (word == "-time" && option.size() == 2) return {"--time", option[1]};
  if (option.size() > 1) return option;
  if (IsOneOf(word, {"-pedantic", "-pedantic-errors", "-Wpedantic", "-ansi", "-std=c++98",
                     "--std=c++98", "-Woverloaded-virtual"})) {
    return {};
  }
  if (word == "-O") return {"-O2"};
  if (IsOneOf(word, {"--c++11", "--c++14", "--c++17"})) return {"-std=" + word.substr(2)};
  if (word.starts_with("-time=")) return {"-" + word};
  if (StartsWithAny(word, {"-D", "-Wa,"})) return {ReplaceAll(word, "\\,", ",")};
  if (!word.starts_with("-Werror=")) return option;
  Words words;
  for (const std::string& kind : Split(StringRef(word).split('=').second, ",")) {
    const bool for_nvcc = IsOneOf(kind, {"reorder", "deprecated-declarations"});
    words.push_back(Concat(for_nvcc ? "--Werror=" : "-Werror=", kind));
  }
  return words;
}

// Writes the items out, with -x options that give C++ and CUDA sources the language `wanted`.
Words WithLanguage(const std::vector<Item>& items, const std::string& wanted) {
  Words words;
  std::string written = "none";
  std::string users = "none";
  for (const Item& item : items) {
    if (const std::optional<std::string> language = item.Language()) {
      users = *language;
      continue;
    }
    if (item.is_input()) {
      const bool by_suffix =
          IsOneOf(users, {"none", "c++"}) &&
          IsOneOf(Extension(item.words[0]), {".cpp", ".cxx", ".cc", ".C", ".c++", ".cu"});
      std::string language = users;
      if (by_suffix) {
        language = wanted;
      } else if (IsCudaLanguage(users)) {
        language = item.is_link_file() ? "none" : wanted;
      }
      if (language != std::exchange(written, language)) Append(words, {"-x", language});
    }
    Append(words, item.words);
  }
  return words;
}

}  // namespace

ArrayRef<WrapperOptionSpec> WrapperOptionTable() { return kOptions; }

StatusOr<WrapperLine> TranslateWrapperArguments(ArrayRef<std::string> words, bool as_wrapper) {
  GPUCC_ASSIGN(Words expanded, ExpandResponseFiles(words));
  as_wrapper |= IsMeantForWrapper(expanded);
  if (!as_wrapper && llvm::none_of(expanded, IsWrapperOption))
    return WrapperLine{std::move(expanded)};
  std::vector<Item> items;
  std::set<std::string> own;
  for (Item& item : SplitIntoItems(expanded, as_wrapper)) {
    if (IsWrapperOption(item.words[0])) {
      own.insert(item.words[0]);
      continue;
    }
    if (as_wrapper && !item.is_input()) item.words = AsWrapperReads(item.words);
    if (!item.words.empty()) items.push_back(std::move(item));
  }
  if (own.contains("--remove-duplicate-link-files")) KeepLastOfEachLinkFile(items);

  WrapperLine line{.show = own.contains("--show") || own.contains("--nvcc-wrapper-show"),
                   .host_version = own.contains("--host-version")};
  if (as_wrapper || own.contains("--host-only")) {
    line.words = WithLanguage(items, own.contains("--host-only") ? "c++" : "cuda");
  } else {
    for (const Item& item : items) Append(line.words, item.words);
  }
  return line;
}

}  // namespace gpucc
