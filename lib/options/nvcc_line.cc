#include "lib/options/nvcc_line.h"

#include "lib/options/nvcc_dialect.h"
#include "lib/options/option_table.h"
#include "lib/options/parser.h"
#include "lib/support/environment.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

using enum NvccUse;
using Arguments = ArrayRef<NvccArgument>;

Words WithVariables(ArrayRef<std::string> words) {
  return ConcatWords(
      {NvccVariable("NVCC_PREPEND_FLAGS"), words, NvccVariable("NVCC_APPEND_FLAGS")});
}

// As in nvcc, the last one counts.
std::string ValueOf(Arguments arguments, StringRef name) {
  for (const NvccArgument& argument : llvm::reverse(arguments)) {
    if (argument.use != kInput && argument.name == name) return argument.value;
  }
  return "";
}

std::string CcbinOf(Arguments arguments) {
  const std::string option = ValueOf(arguments, "-ccbin");
  return option.empty() ? GetEnv("NVCC_CCBIN") : option;
}

Words NamesOf(Arguments arguments, NvccUse use) {
  Words names;
  for (const NvccArgument& argument : arguments) {
    if (argument.use == use) names.push_back(argument.name);
  }
  return names;
}

bool MakesObject(StringRef mode) { return IsOneOf(mode, {"-c", "-dc", "-dw"}); }

// Whether nvcc's shell would substitute a variable or a command into `word`.
bool IsExpandedByShell(StringRef word) {
  return ReplaceAll(word, "\\$", "").find_first_of("$`") != std::string::npos;
}

// Finds a word for the host compiler that rules out running nvcc's steps one by one, because it
// changes what they write or needs nvcc's shell.
std::optional<Fallback> CheckHostWords(ArrayRef<std::string> words) {
  for (size_t used = 1; !words.empty(); words = words.drop_front(used)) {
    const std::string& word = words[0];
    const OptionMatch match = MatchOption(words).value_or(OptionMatch{});
    used = match.word_count;
    if (StartsWithAny(word, {"~", "#"})) return Fallback{word, "nvcc's shell would act on it"};
    if (match.spec == nullptr) continue;
    const Role role = match.spec->role;
    if (role == Role::kDepfile || (role == Role::kPreprocessorList && ContainsAny(word, {",-M"})))
      return Fallback{word, "each of the host compiler's passes would write that depfile"};
    // Intel's -openmp and -xHost are not gcc's -o and -x.
    if (IsOneOf(word, {"-o", "-x", "-c", "-S", "-E", "-fsyntax-only"}) ||
        role == Role::kPreprocessOutput || role == Role::kInformation)
      return Fallback{word, "it changes what the host compiler produces"};
  }
  return std::nullopt;
}

std::optional<Fallback> CheckOptions(Arguments arguments) {
  const bool forwards_unknown = llvm::any_of(arguments, [](const NvccArgument& argument) {
    return IsOneOf(argument.name, {"-forward-unknown-to-host-compiler", "-forward-unknown-opts"});
  });
  Words host_words;
  for (const auto& [use, name, value, words, reason] : arguments) {
    if (use == kWhole) return Fallback{words[0], reason};
    if (use == kUnknown && !forwards_unknown) return Fallback{name, "gpucc does not know it"};
    if (use == kUnknown) host_words.push_back(name);
    if (use == kHostList) Append(host_words, SplitNvccList(value));
    if (use != kLinkOnly && llvm::any_of(words, IsExpandedByShell))
      return Fallback{llvm::join(words, " "), "nvcc's shell would expand it"};
  }
  Words modes = NamesOf(arguments, kMode);
  llvm::sort(modes);
  modes.erase(std::ranges::unique(modes).begin(), modes.end());
  if (!llvm::is_contained(modes, "-link")) std::erase_if(modes, MakesObject);
  if (modes.size() > 1) return Fallback{modes.back(), Concat("the line also has ", modes.front())};
  return CheckHostWords(host_words);
}

// gpucc compiles the CUDA sources of a line that also links, and gives nvcc their objects instead.
std::optional<Fallback> CheckLink(const Invocation& invocation, Arguments arguments,
                                  ArrayRef<std::string> words) {
  const auto both = [](StringRef word) {
    return Fallback{word.str(), "with it, gpucc cannot compile apart from the link on this line"};
  };
  if (!ValueOf(arguments, "-x").empty()) return both("-x");
  if (invocation.depfile.wanted) return both(invocation.depfile.user_headers_only ? "-MMD" : "-MD");
  if (invocation.cuda.lto) return both("-dlto");
  for (const std::string& source : invocation.WordsOf({Argument::kGpuSource})) {
    if (llvm::count(words, source) != 1 || llvm::count(WithVariables(words), source) != 1)
      return Fallback{source, "a line that links must name each CUDA source once, and directly"};
  }
  return std::nullopt;
}

// A list becomes one option for each item where that means the same, so that base-dir and the
// cache's keys see single paths and options.
Words WordsForListing(const NvccArgument& argument) {
  const auto& [use, name, value, words, reason] = argument;
  const bool is_list = use == kHostList || IsOneOf(name, {"-D", "-I", "-isystem", "-include"});
  const Words items = Split(value, use == kHostList ? ", " : ",");
  if (!is_list || items.empty() || !llvm::all_of(items, IsPlainWord)) return words;
  Words result;
  for (const std::string& item : items)
    Append(result, name.size() == 2 ? Words{name + item} : Words{name, item});
  return result;
}

NvccLine MakeNvccLine(Arguments arguments) {
  NvccLine line{.forwarded = NamesOf(arguments, kUnknown),
                .host_compiler = CcbinOf(arguments),
                .output_dir = ValueOf(arguments, "-odir")};
  bool has_mode = false;
  for (const NvccArgument& argument : arguments) {
    if (argument.use == kMode && !IsOneOf(argument.name, {"-M", "-MM", "-link"})) {
      has_mode = true;
      line.words.push_back(argument.name);
    } else if (llvm::is_contained({kListed, kHostList, kUnknown}, argument.use)) {
      Append(line.words, WordsForListing(argument));
    }
  }
  if (!has_mode) line.words.emplace_back("-c");
  return line;
}

std::string OnlyHostSource(Arguments arguments) {
  const Words inputs = NamesOf(arguments, kInput);
  const Words modes = NamesOf(arguments, kMode);
  const auto is_verbose = [](const NvccArgument& argument) { return argument.name == "-v"; };
  const bool is_plain = !modes.empty() && llvm::all_of(modes, MakesObject) &&
                        llvm::none_of(arguments, is_verbose) && !CheckOptions(arguments);
  return is_plain && inputs.size() == 1 ? inputs[0] : "";
}

}  // namespace

NvccRequest ParseNvccLine(ArrayRef<std::string> words) {
  std::vector<NvccArgument> arguments = ReadNvccArguments(WithVariables(words));
  const std::string language = ValueOf(arguments, "-x");
  const auto is_cuda = [&](StringRef input) {
    return language.empty() ? input.ends_with(".cu") : language == "cu";
  };
  NvccRequest request;
  const Words inputs = NamesOf(arguments, kInput);
  llvm::copy_if(inputs, std::back_inserter(request.cuda_sources), is_cuda);
  const bool sources_unknown =
      llvm::any_of(arguments, [](auto& a) { return a.use == kWhole && a.name == "-optf"; }) &&
      inputs.empty();
  if (!NamesOf(arguments, kNoCompile).empty()) return request;
  if (request.cuda_sources.empty() && !sources_unknown) {
    request.host_source = OnlyHostSource(arguments);
    return request;
  }
  request.fallback = CheckOptions(arguments);
  if (request.fallback) return request;

  // nvcc's link takes care of the other inputs.
  std::erase_if(arguments, [&](auto& a) { return a.use == kInput && !is_cuda(a.name); });
  StatusOr<Invocation> invocation = ParseArguments(ApproximateNvccArguments(arguments));
  if (!invocation.ok()) {
    request.fallback = {"", Message(invocation.status()).split('\n').first.str()};
  } else if (invocation->mode == Mode::kLink) {
    request.fallback = CheckLink(*invocation, arguments, words);
  } else if (const auto other = llvm::find_if_not(inputs, is_cuda); other != inputs.end()) {
    request.fallback = {*other, "the line has other inputs beside its CUDA sources"};
  }
  if (request.fallback) return request;

  if (const std::string target = ValueOf(arguments, "-MT"); !target.empty())
    invocation->depfile.targets = {target};
  invocation->depfile.nvcc_layout = true;
  invocation->nvcc_line = MakeNvccLine(arguments);
  request.invocation = *std::move(invocation);
  return request;
}

NvccHostChoice HostChoiceOf(ArrayRef<std::string> words) {
  const std::vector<NvccArgument> arguments = ReadNvccArguments(WithVariables(words));
  const auto allows = [](StringRef name) { return name.ends_with("-allow-unsupported-compiler"); };
  return {CcbinOf(arguments), llvm::any_of(NamesOf(arguments, kListed), allows)};
}

}  // namespace gpucc
