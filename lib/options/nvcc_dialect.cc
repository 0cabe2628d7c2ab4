#include "lib/options/nvcc_dialect.h"

#include "lib/options/option_table.h"
#include "lib/support/environment.h"
#include "lib/support/files.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

constexpr int kMaxOptionsFileDepth = 15;  // nvcc's own limit.
constexpr size_t kMaxOptionsFileBytes = 64 << 20;

bool NeedsShell(StringRef word) { return word.find_first_of("$`\\") != StringRef::npos; }

// nvcc reads \, and \" in a macro as the character itself, as Meson and makefiles expect.
bool IsEscapedMacro(StringRef word) {
  return word.starts_with("-D") && !NeedsShell(ReplaceAll(ReplaceAll(word, "\\,", ""), "\\\"", ""));
}

// Options that nvcc uses only when it links. Gives the number of words, or zero.
size_t LinkOptionLength(ArrayRef<std::string> words) {
  const StringRef word = words[0];
  if (IsOneOf(word, {"-shared", "--shared"})) return 1;
  if (IsOneOf(word.split('=').first,
              {"-l", "-L", "--library", "--library-path", "-Xlinker", "--linker-options"})) {
    if (word.contains('=')) return 1;
    return words.size() > 1 ? 2 : 0;
  }
  const bool is_other =
      IsOneOf(word.split('=').first, {"-lib", "-link", "-lineinfo", "-lto", "-ltoir", "-ldir"});
  return StartsWithAny(word, {"-l", "-L"}) && !is_other ? 1 : 0;
}

// nvcc has options of its own under most letters; it passes these on for sure.
bool IsForwarded(StringRef word) {
  return StartsWithAny(word, {"-f", "-W", "-m", "-ggdb", "-gdwarf", "-gsplit-dwarf", "-g0", "-g1",
                              "-g2", "-g3", "-pthread", "-pipe", "-pedantic"}) &&
         !StartsWithAny(word, {"-frandom-seed", "-force-", "-fdevice-", "-m=", "-m32", "-m64="}) &&
         word != "-m";
}

// nvcc splits at a comma even there, and leaves the halves to its shell.
bool HasQuotedComma(StringRef list) {
  return llvm::any_of(llvm::split(list, ','),
                      [](StringRef item) { return item.count('\'') % 2 != 0; });
}

class Translator {
 public:
  struct Options {
    bool forwards_unknown = false;
    bool skips_link_options = false;
    bool skips_doubtful = false;
  };
  explicit Translator(Options options) : options_(options) {}

  std::optional<Words> Translate(ArrayRef<std::string> words) {
    if (!Add(words, 0) || (saw_host_option_ && !options_.forwards_unknown)) return std::nullopt;
    return Finish();
  }

 private:
  bool Add(ArrayRef<std::string> words, int depth) {
    while (!words.empty()) {
      const size_t used = AddOne(words, depth);
      const bool is_escaped = used == 1 && IsEscapedMacro(words[0]);
      const bool in_doubt =
          used == 0 || (!is_escaped && llvm::any_of(words.take_front(used), NeedsShell));
      if (in_doubt && !options_.skips_doubtful) return false;
      words = words.drop_front(std::max<size_t>(used, 1));
    }
    return true;
  }

  Words Finish() {
    // In nvcc's order: the standard, the words for the host compiler, and only then its own -I, -D
    // and -O. Its -x holds for every input, wherever it stands.
    Words words = cuda_language_ ? Words{"-x", "cuda"} : Words{};
    if (!standard_.empty()) words.push_back("-std=" + standard_);
    Append(words, host_words_);
    Append(words, result_);
    if (!optimisation_.empty()) words.push_back(optimisation_);
    return words;
  }

  // Gives the number of words used, or zero.
  size_t AddOne(ArrayRef<std::string> words, int depth) {
    const StringRef word = words[0];
    if (!word.starts_with("-")) return word.starts_with("@") ? 0 : Keep(words, 1);
    const auto [name, joined] = word.split('=');
    const size_t length = word.contains('=') ? 1 : 2;
    if (IsOneOf(name, {"--options-file", "-optf", "-Werror", "-O", "--optimize"})) {
      if (words.size() < length) return 0;
      return AddNvccOnly(name, length == 1 ? joined : StringRef(words[1]), depth) ? length : 0;
    }
    if (IsOneOf(word, {"-O0", "-O1", "-O2", "-O3"})) {
      optimisation_ = word;
      return 1;
    }
    if (IsOneOf(word, {"-g", "-m64", "-pg"}) ||
        (word.starts_with("-t") && llvm::isDigit(word.back()))) {
      return Keep(words, 1);
    }
    if (word == "-t") return words.size() > 1 ? Keep(words, 2) : 0;
    if (word == "--debug") return Keep({"-g"}, 1);
    if (const size_t used = LinkOptionLength(words); used > 0)
      return options_.skips_link_options ? used : 0;

    const StatusOr<OptionMatch> match = MatchOption(words);
    if (!match.ok()) return 0;
    if (match->spec != nullptr) return AddKnown(*match, words);
    saw_host_option_ = true;
    return IsForwarded(word) && IsPlainWord(word) ? AddHostWord(word) : 0;
  }

  bool AddNvccOnly(StringRef name, StringRef value, int depth) {
    if (name == "-Werror") {
      Append(result_, {"--Werror", value.str()});
      return true;
    }
    if (IsOneOf(name, {"-O", "--optimize"})) {
      optimisation_ = Concat("-O", value);
      return IsOneOf(value, {"0", "1", "2", "3"});
    }
    return depth < kMaxOptionsFileDepth &&
           llvm::all_of(
               Split(value, ","),
               [&](auto& path) {
                 const StatusOr<std::string> text = ReadTextFile(path, kMaxOptionsFileBytes);
                 return text.ok() &&
                        (options_.skips_doubtful || !StringRef(*text).contains('\'')) &&
                        Add(SplitResponseText(*text), depth + 1);
               });
  }

  size_t AddKnown(const OptionMatch& match, ArrayRef<std::string> words) {
    const StringRef spelling = match.spelling;
    switch (match.spec->role) {
      case Role::kMacro:
      case Role::kForcedInclude:
      case Role::kIncludePath:
        return AddList(match);
      case Role::kPreprocessorList:  // Distributions' hardening flags come this way.
        saw_host_option_ = true;
        return StartsWithAny(match.value, {"-D", "-U"}) && IsPlainWord(match.value)
                   ? AddHostWord(words[0])
                   : 0;
      case Role::kLanguage:
        cuda_language_ = StringRef(match.value).ltrim('=') == "cu";
        return cuda_language_ ? match.word_count : 0;
      case Role::kNoEffect:
        options_.forwards_unknown |= ContainsAny(spelling, {"to-host-compiler", "unknown-opts"});
        return spelling.contains("forward-unknown") ? 1 : 0;
      case Role::kOutput:  // -odir and -objtemp also start with -o.
        return match.word_count == 2 || spelling != "-o" ? Keep(words, match.word_count) : 0;
      case Role::kDepfile:
        if (match.value.starts_with('=') || IsOneOf(spelling, {"-MQ", "-MG"})) return 0;
        if (spelling == "-MT" && llvm::is_contained(result_, "-MT"))
          return 0;  // nvcc keeps the last.
        return Keep(words, match.word_count);
      case Role::kTarget:
        if (ContainsAny(spelling, {"cuda", "offload"})) return 0;
        return Keep(words, match.word_count);
      case Role::kHostList:
        if (match.value.find_first_of("|&;<>()*?") != std::string::npos ||
            HasQuotedComma(match.value) ||
            (!options_.skips_doubtful &&
             ContainsAny(match.value, {"-include", "-imacros", "-std="})))
          return 0;
        Append(host_words_, words.take_front(match.word_count));
        return match.word_count;
      case Role::kStandard:
        standard_ = match.value;
        return standard_.starts_with("c++") && llvm::isDigit(standard_.back()) ? match.word_count
                                                                               : 0;
      case Role::kSetting:
      case Role::kMode:
      case Role::kHostAndNvcc:
      case Role::kNvcc:
      case Role::kToolList:
      case Role::kRelocatable:
      case Role::kDeviceLto:
      case Role::kRuntime:
        return Keep(words, match.word_count);
      default:
        return 0;
    }
  }

  // -D, -I and their kin take lists. nvcc's rules for quotes around a comma are its own affair.
  size_t AddList(const OptionMatch& match) {
    StringRef list = match.value;
    if (match.word_count == 1) list.consume_front("=");
    const bool known = IsOneOf(match.spelling, {"-D", "-U", "-I", "-isystem", "-include"}) ||
                       match.spelling.starts_with("--");
    constexpr StringRef kComma("\0", 1);
    std::string text = ReplaceAll(list, "\\,", kComma);
    if (!known) return 0;
    if (list.contains('"') && (StringRef(text).contains(',') || match.spelling != "-D")) {
      if (!options_.skips_doubtful) return 0;
      text = ReplaceAll(text, ",", kComma);
      if (match.spelling != "-D") std::erase(text, '"');
    }
    for (const std::string& item : Split(ReplaceAll(text, "\\\"", "\""), ","))
      Append(result_, {match.spelling, ReplaceAll(item, kComma, ",")});
    return match.word_count;
  }

  size_t AddHostWord(StringRef word) {
    Append(host_words_, {"-Xarch_host", word.str()});
    return 1;
  }

  size_t Keep(ArrayRef<std::string> words, size_t count) {
    Append(result_, words.take_front(count));
    return count;
  }

  Options options_;
  Words result_;
  Words host_words_;
  std::string standard_;
  std::string optimisation_;
  bool cuda_language_ = false;
  bool saw_host_option_ = false;
};

}  // namespace

std::optional<Words> TranslateNvccArguments(ArrayRef<std::string> words, bool forwards_unknown) {
  return Translator({.forwards_unknown = forwards_unknown}).Translate(words);
}

std::optional<Words> TranslateNvccCompile(ArrayRef<std::string> words) {
  return Translator({.skips_link_options = true}).Translate(words);
}

Words ApproximateNvccArguments(ArrayRef<std::string> words) {
  return Translator({.forwards_unknown = true, .skips_link_options = true, .skips_doubtful = true})
      .Translate(words)
      .value_or(Words{});
}

Words NvccVariable(const std::string& name) { return Split(GetEnv(name), " \t\n"); }

}  // namespace gpucc
