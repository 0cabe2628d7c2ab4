#include "lib/options/nvcc_dialect.h"

#include "lib/options/option_table.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

using enum NvccUse;

bool NeedsShell(StringRef word) { return word.find_first_of("$`\\") != StringRef::npos; }

// nvcc reads \, and \" in a macro as the character itself, as Meson and makefiles expect.
bool IsEscapedMacro(const NvccArgument& argument) {
  return argument.name == "-D" &&
         !NeedsShell(ReplaceAll(ReplaceAll(argument.value, "\\,", ""), "\\\"", ""));
}

// Whether nvcc's shell would do more to an -Xcompiler list than split it. nvcc splits at a comma
// even between single quotes, and leaves the halves to that shell.
bool ListNeedsShell(StringRef list) {
  return list.find_first_of("|&;<>()*?") != StringRef::npos ||
         llvm::any_of(llvm::split(list, ','),
                      [](StringRef item) { return item.count('\'') % 2 != 0; });
}

// Of the options that nvcc's help does not list, these are sure to be the host compiler's.
bool IsSurelyForwarded(StringRef word) {
  return StartsWithAny(word, {"-f", "-W", "-m", "-g", "-pthread", "-pipe", "-pedantic"}) &&
         !word.starts_with("-fdevice-") && IsPlainWord(ReplaceAll(word, ",", ""));
}

class Translator {
 public:
  explicit Translator(ArrayRef<NvccArgument> arguments) {
    for (const NvccArgument& argument : arguments) {
      exact_ &= IsEscapedMacro(argument) || llvm::none_of(argument.words, NeedsShell);
      Add(argument);
    }
  }

  bool exact() const { return exact_; }

  // Options come out in the order in which nvcc gives them to the host compiler, which decides who
  // wins a conflict: -std, the -Xcompiler words, then nvcc's own -I, -D and -O. -x comes first
  // because nvcc applies it to every input, wherever it stands.
  Words Result() const {
    Words words = cuda_language_ ? Words{"-x", "cuda"} : Words{};
    if (!standard_.empty()) words.push_back("-std=" + standard_);
    Append(words, host_words_);
    Append(words, result_);
    if (!optimisation_.empty()) words.push_back("-O" + optimisation_);
    return words;
  }

 private:
  void Add(const NvccArgument& argument) {
    const std::string& name = argument.name;
    switch (argument.use) {
      case kInput:
      case kSetting:
        exact_ &= !name.starts_with('@');
        return Append(result_, argument.words);
      case kListed:
        return AddListed(argument);
      case kHostList:
        exact_ &= !ListNeedsShell(argument.value) &&
                  !ContainsAny(argument.value, {"-include", "-imacros"});
        if (!argument.value.empty()) Append(host_words_, {name, argument.value});
        return;
      case kUnknown:
        exact_ &= IsSurelyForwarded(name);
        return Append(host_words_, {"-Xarch_host", name});
      case kMode:
        if (name != "-link") result_.push_back(name);
        return;
      case kFileName:
        return AddFileName(argument);
      case kLanguage:
        cuda_language_ = argument.value == "cu";
        exact_ &= cuda_language_;
        return;
      case kScheduling:
        if (name == "-t") Append(result_, {"--threads", argument.value});
        return;
      case kNoCompile:
        if (name == "-E") return result_.push_back(name);
        [[fallthrough]];
      case kLinkOnly:
      case kWhole:
        exact_ = false;
        return;
    }
  }

  void AddFileName(const NvccArgument& argument) {
    const std::string& name = argument.name;
    // Given -MT twice, nvcc keeps the last and gcc keeps both, so that has no exact translation.
    exact_ &= name != "-odir" && (name != "-MT" || !llvm::is_contained(result_, name));
    if (name == "-odir") return;
    result_.push_back(name);
    if (IsOneOf(name, {"-o", "-MF", "-MT"})) result_.push_back(argument.value);
  }

  void AddListed(const NvccArgument& argument) {
    const auto& [use, name, value, words, reason] = argument;
    if (IsOneOf(name, {"-D", "-U", "-I", "-isystem", "-include"})) {
      AddList(name, value);
    } else if (name == "-O") {
      optimisation_ = value;
      exact_ &= IsOneOf(value, {"0", "1", "2", "3"});
    } else if (name == "-std") {
      standard_ = value;
      exact_ &= value.starts_with("c++") && llvm::isDigit(value.back());
    } else if (IsOneOf(name, {"-m", "-m64"})) {
      exact_ &= IsOneOf(value, {"", "64"});  // 64 bits is all there is.
    } else if (IsOneOf(name, {"-g", "-pg"})) {
      result_.push_back(name);
    } else if (name == "-Werror" || name == "-e") {
      Append(result_, {name == "-e" ? "--entries" : "--Werror", value});
    } else if (name == "-lto") {
      result_.emplace_back("-dlto");
    } else if (name.starts_with("-forward-unknown")) {
      // Unknown options are forwarded in any case.
    } else if (const OptionMatch match = MatchOption(words).value_or(OptionMatch{});
               match.spec != nullptr && (match.spec->concerns_gpu() || name == "-ccbin")) {
      Append(result_, words);
    } else {
      exact_ = false;
    }
  }

  // nvcc's -D, -U, -I, -isystem and -include take comma-separated lists, and gcc's take one item.
  // gpucc does not copy nvcc's rules for quotes in such a list, so those make the result inexact.
  void AddList(const std::string& name, StringRef list) {
    constexpr StringRef kComma("\0", 1);
    std::string text = ReplaceAll(list, "\\,", kComma);
    if (list.contains('"') && (StringRef(text).contains(',') || name != "-D")) {
      exact_ = false;
      text = ReplaceAll(text, ",", kComma);
      if (name != "-D") std::erase(text, '"');
    }
    for (const std::string& escaped : Split(ReplaceAll(text, "\\\"", "\""), ",")) {
      const std::string item = ReplaceAll(escaped, kComma, ",");
      Append(result_, name.size() == 2 ? Words{name + item} : Words{name, item});
    }
  }

  Words result_;
  Words host_words_;
  std::string standard_;
  std::string optimisation_;
  bool cuda_language_ = false;
  bool exact_ = true;
};

}  // namespace

std::optional<Words> TranslateNvccArguments(ArrayRef<std::string> words) {
  const Translator translator(ReadNvccArguments(words));
  return translator.exact() ? std::optional(translator.Result()) : std::nullopt;
}

Words ApproximateNvccArguments(ArrayRef<NvccArgument> arguments) {
  return Translator(arguments).Result();
}

}  // namespace gpucc
