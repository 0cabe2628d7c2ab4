#include "lib/options/nvcc_wrapper_dialect.h"

#include <set>

#include "lib/options/languages.h"
#include "lib/options/option_table.h"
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

// Kokkos marks its lines with this macro. CMake may put -x c++ on them, and they are still CUDA.
bool IsMeantForWrapper(ArrayRef<std::string> words) {
  return llvm::is_contained(words, "-DKOKKOS_DEPENDENCE") &&
         llvm::any_of(words, [](StringRef word) { return word.starts_with("-arch=sm_"); });
}

// An input, or an option with its value.
struct Item {
  Words words;
  OptionMatch match;

  bool is_input() const { return words[0] == "-" || !words[0].starts_with('-'); }
};

std::vector<Item> SplitIntoItems(ArrayRef<std::string> words) {
  std::vector<Item> items;
  while (!words.empty()) {
    // libtool writes "-Xcompiler -o FILE".
    if (words.size() > 1 && words[0] == "-Xcompiler" && words[1] == "-o")
      words = words.drop_front();
    // The parser will report a missing value.
    const OptionMatch match = words[0].size() > 1 && words[0][0] == '-'
                                  ? MatchOption(words).value_or(OptionMatch{})
                                  : OptionMatch{};
    if (!words[0].empty()) items.push_back({words.take_front(match.word_count).vec(), match});
    words = words.drop_front(match.word_count);
  }
  return items;
}

void KeepLastOfEachLinkFile(std::vector<Item>& items) {
  std::set<std::string> seen;
  std::ranges::reverse(items);
  std::erase_if(items, [&](const Item& item) {
    return item.is_input() && IsOneOf(Extension(item.words[0]), {".o", ".obj", ".a", ".so"}) &&
           !seen.insert(item.words[0]).second;
  });
  std::ranges::reverse(items);
}

// What nvcc_wrapper makes of an option that gcc would read otherwise.
Words AsWrapperReads(const Words& option) {
  const std::string& word = option[0];
  if (IsOneOf(word, {"-pedantic", "-pedantic-errors", "-Wpedantic", "-ansi", "-std=c++98",
                     "--std=c++98", "-Woverloaded-virtual"})) {
    return {};
  }
  if (word == "-O") return {"-O2"};
  if (IsOneOf(word, {"--c++11", "--c++14", "--c++17"})) return {"-std=" + word.substr(2)};
  if (word == "-time" || word.starts_with("-time=")) return {"-" + word};
  if (StartsWithAny(word, {"-D", "-Wa,"}) && option.size() == 1)
    return {ReplaceAll(word, "\\,", ",")};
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
    if (item.match.spec != nullptr && item.match.spec->role == Role::kLanguage) {
      users = StringRef(item.match.value).ltrim('=').str();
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
        const bool links = IsOneOf(Extension(item.words[0]), {".o", ".obj", ".a", ".so"});
        language = links ? "none" : wanted;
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
  for (Item& item : SplitIntoItems(expanded)) {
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
