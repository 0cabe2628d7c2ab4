#include "lib/compare/redirection.h"

#include "lib/options/languages.h"
#include "lib/options/nvcc_options.h"
#include "lib/options/option_table.h"
#include "lib/options/parser.h"
#include "lib/options/response_files.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// Options whose value, after '=' or in the next word, is a file to write.
bool NamesOutputFile(StringRef name) {
  return IsOneOf(name, {"-MF", "--dependency-output", "-MJ", "-time", "--time", "-aux-info",
                        "-fdevice-time-trace", "--fdevice-time-trace", "--serialize-diagnostics",
                        "-serialize-diagnostics", "-dumpbase", "--MD"});
}

// The same for options that take their value only after '='.
bool NamesOutputFileAfterEquals(StringRef name) {
  return StartsWithAny(name, {"-fdump-", "-fopt-info"}) ||
         IsOneOf(name, {"-ftime-trace", "-fprofile-note", "-foptimization-record-file",
                        "-fproc-stat-report", "-fdeps-file", "-fmodule-output"});
}

// Options that place the output, or go on to link.
bool IsDropped(StringRef name) {
  return IsOneOf(name, {"-o", "--output-file", "--output", "-odir", "--output-directory",
                        "-keep-dir", "--keep-dir", "-dumpdir", "-link", "--link", "-lib", "--lib",
                        "-run", "--run", "-dlink", "--device-link"});
}

bool IsMode(StringRef name) {
  return IsOneOf(name, {"-c", "--compile", "-dc", "--device-c", "-dw", "--device-w", "-S", "-ptx",
                        "--ptx", "-cubin", "--cubin", "-fatbin", "--fatbin", "-optix-ir",
                        "--optix-ir", "-ltoir", "--ltoir"});
}

class Redirector {
 public:
  Redirector(bool is_nvcc, const std::string& source, const std::string& folder)
      : is_nvcc_(is_nvcc), source_(source), folder_(folder) {}

  Words Rewrite(ArrayRef<std::string> words) {
    Words result;
    for (size_t length = 0; !words.empty(); words = words.drop_front(length)) {
      length = LengthOf(words);
      Append(result, RewriteArgument(words.take_front(length)));
    }
    return result;
  }

  bool has_mode = false;
  bool keeps_intermediates = false;

 private:
  static bool IsOptionsFile(StringRef name) { return IsOneOf(name, {"-optf", "--options-file"}); }

  size_t LengthOf(ArrayRef<std::string> words) const {
    if (words.size() == 1 || !words[0].starts_with('-')) return 1;
    if (IsOptionsFile(words[0]) || NamesOutputFile(words[0]) || words[0] == "-dumpdir") return 2;
    if (!is_nvcc_) return OptionLength(words).value_or(1);
    return ReadNvccArguments({words[0], "value"}).back().use == NvccUse::kInput ? 1 : 2;
  }

  Words Expand(ArrayRef<std::string> argument) const {
    if (argument[0].starts_with('@')) return ExpandResponseFiles(argument).value_or(argument.vec());
    Words words;
    for (const NvccArgument& inner : ReadNvccArguments(argument)) Append(words, inner.words);
    return words;
  }

  std::string Moved(StringRef path) const { return JoinPath(folder_, FileName(path)); }

  // The items of -Wa,LIST, -Wp,LIST or -Xcompiler LIST.
  std::string RewriteList(StringRef list, StringRef separator) const {
    Words items;
    for (const StringRef item : llvm::split(list, separator)) {
      const auto [name, value] = item.split('=');
      const bool follows_name =
          !items.empty() && !item.starts_with("-") &&
          (NamesOutputFile(items.back()) || IsOneOf(items.back(), {"-MD", "-MMD"}));
      // The assembler's -a=FILE and -adhln=FILE write a listing.
      const bool is_listing =
          name.starts_with("-a") && name.drop_front(2).ltrim("cdghilmns").empty();
      if (separator == "," && item.contains(' ')) {
        items.push_back(RewriteList(item, " "));
      } else if (follows_name) {
        items.push_back(Moved(item));
      } else if (name == "-save-temps") {
        items.emplace_back("-save-temps=obj");
      } else if (!value.empty() && (is_listing || NamesOutputFileAfterEquals(name))) {
        items.push_back(Concat(name, "=", Moved(value)));
      } else {
        items.push_back(item.str());
      }
    }
    return llvm::join(items, separator);
  }

  Words RewriteArgument(ArrayRef<std::string> argument) {
    const StringRef word = argument[0];
    const auto [name, joined] = word.split('=');
    const StringRef value = argument.size() > 1 ? StringRef(argument.back()) : joined;
    if (word.starts_with("@") || IsOptionsFile(name)) {
      const Words inner = Expand(argument);
      if (llvm::is_contained(inner, word)) return argument.vec();  // It cannot be read.
      const Words rewritten = Rewrite(inner);
      return rewritten == inner ? argument.vec() : rewritten;
    }
    if (!word.starts_with("-")) {
      const bool is_other_input = HasInputSuffix(word) && !IsSameFile(word.str(), source_);
      return is_other_input ? Words() : argument.vec();
    }
    has_mode |= IsMode(word);
    if (IsDropped(name) ||
        (!is_nvcc_ && MatchOption(argument).value_or(OptionMatch{}).spelling == "-o")) {
      return {};
    }
    if (IsOneOf(word, {"-keep", "--keep"}) || (is_nvcc_ && word.ends_with("-save-temps"))) {
      keeps_intermediates = true;
      return argument.vec();
    }
    if (IsOneOf(name, {"-save-temps", "--save-temps"})) return {"-save-temps=obj"};
    if (NamesOutputFile(name) && !value.empty()) {
      return argument.size() > 1 ? Words{name.str(), Moved(value)}
                                 : Words{Concat(name, "=", Moved(value))};
    }
    if (word.starts_with("-MF")) return {"-MF", Moved(word.drop_front(3))};
    if (IsOneOf(name, {"-Xcompiler", "--compiler-options"})) {
      const std::string list = RewriteList(value, ",");
      return argument.size() > 1 ? Words{name.str(), list} : Words{Concat(name, "=", list)};
    }
    if (StartsWithAny(word, {"-Wa,", "-Wp,"}) || NamesOutputFileAfterEquals(name))
      return {RewriteList(word, ",")};
    return argument.vec();
  }

  bool is_nvcc_;
  const std::string& source_;
  const std::string& folder_;
};

}  // namespace

Words RedirectOutputs(ArrayRef<std::string> words, bool is_nvcc, const std::string& source,
                      const std::string& output) {
  // Side files take their names from the output's, so they follow it.
  const std::string folder = ParentPath(output);
  Redirector redirector(is_nvcc, source, folder);
  Words line = redirector.Rewrite(words);
  if (!redirector.has_mode) line.emplace_back("-c");
  if (redirector.keeps_intermediates) Append(line, {"--keep-dir", folder});
  Append(line, {"-o", output});
  return line;
}

}  // namespace gpucc
