#include "lib/options/parser.h"

#include "lib/options/languages.h"
#include "lib/options/option_table.h"
#include "lib/support/files.h"
#include "lib/support/make_quoting.h"
#include "lib/support/paths.h"
#include "lib/support/shell_words.h"
#include "llvm/ADT/StringSwitch.h"

namespace gpucc {
namespace {

// The -Werror kinds that only nvcc has.
bool IsNvccErrorKind(StringRef kinds) {
  return IsOneOf(kinds.split(',').first,
                 {"all-warnings", "cross-execution-space-call", "default-stream-launch",
                  "missing-launch-bounds", "ext-lambda-captures-this"});
}

bool IsNumber(StringRef text) { return !text.empty() && llvm::all_of(text, llvm::isDigit); }

// Rewrites an option whose meaning depends on its value or on the `next` word, such as -Werror and
// -t, which gcc and nvcc both have. Gives the spelling under which the option table has that
// meaning.
Words Respell(StringRef word, StringRef next) {
  const auto [head, tail] = word.split(' ');
  if (!tail.empty() && IsOneOf(head, {"-x", "-isystem", "-iquote", "-idirafter", "-include",
                                      "-Xcuda-ptxas", "-Xcuda-fatbinary", "-nvcc_options"})) {
    return {head.str(), tail.ltrim().str()};  // Bazel passes "-x cuda" as one word.
  }
  if (word == "-Werror" &&
      (IsNvccErrorKind(next) || IsOneOf(next, {"reorder", "deprecated-declarations"}))) {
    return {"--Werror"};
  }
  if (word.starts_with("-Werror=") && IsNvccErrorKind(word.split('=').second))
    return {Concat("-", word)};
  if (word.starts_with("--sanitize=") && !word.ends_with("=memcheck")) {
    return {Concat("-f", word.drop_front(2))};  // gcc's own long form.
  }
  if (word == "-t" && IsNumber(next)) return {"--threads"};
  if (word.starts_with("-t") && IsNumber(word.drop_front(2).ltrim('='))) {
    return {Concat("--threads=", word.drop_front(2).ltrim('='))};
  }
  return {word.str()};
}

// A word after an unknown option is its value unless it could be an input.
size_t UnknownOptionLength(ArrayRef<std::string> words) {
  const bool has_value = words.size() > 1 && !words[1].empty() && words[1][0] != '-' &&
                         !StringRef(words[0]).contains('=') && !HasInputSuffix(words[1]) &&
                         !StartsWithAny(words[0], {"-O", "-W", "-g", "-f", "-m"}) &&
                         !Exists(words[1]);
  return has_value ? 2 : 1;
}

struct FrontOption {
  OptionMatch match;
  Words words;  // In the table's spelling.
  size_t used;  // Of the user's words.
};

StatusOr<FrontOption> ReadOption(ArrayRef<std::string> words) {
  Words option = Respell(words[0], words.size() > 1 ? words[1] : "");
  const size_t added = option.size() - 1;
  Append(option, words.drop_front().take_front());
  GPUCC_ASSIGN(const OptionMatch match, MatchOption(option));
  option.resize(match.spec == nullptr ? UnknownOptionLength(option) : match.word_count);
  return FrontOption{match, option, option.size() - added};
}

class Parser {
 public:
  explicit Parser(bool cxx_driver) { result_.cxx_driver = cxx_driver; }

  Status Parse(ArrayRef<std::string> words) {
    while (!words.empty()) {
      size_t used = 1;
      if (words[0].size() > 1 && words[0][0] == '-') {
        GPUCC_ASSIGN(const FrontOption option, ReadOption(words));
        GPUCC_TRY(Apply(option.match, option.words));
        used = option.used;
      } else if (!words[0].empty()) {
        result_.arguments.push_back({Argument::kLinkFile, {words[0]}, language_});
      }
      words = words.drop_front(used);
    }
    return OkStatus();
  }

  // Parses the words of NVCC_PREPEND_FLAGS or NVCC_APPEND_FLAGS. They apply only to CUDA sources,
  // and an -arch among them does not turn the line's C++ sources into CUDA, as one on the line
  // does.
  Status ParseForNvcc(ArrayRef<std::string> words) {
    const size_t first = result_.arguments.size();
    const bool nvcc_targets = nvcc_targets_;
    GPUCC_TRY(Parse(words));
    for (Argument& argument : llvm::drop_begin(result_.arguments, first)) argument.cuda_only = true;
    nvcc_targets_ = nvcc_targets;
    return OkStatus();
  }

  Invocation Finish() {
    for (Argument& argument : result_.arguments) {
      if (argument.kind != Argument::kLinkFile) continue;
      argument = ClassifyInput(argument.words[0], argument.language,
                               {nvcc_targets_, sycl_, result_.cxx_driver});
    }
    // With -dlink, the options -fatbin, -cubin and -ptx choose the device link's output rather than
    // ask for a compile. A device link can give PTX only with LTO.
    const bool is_link_product =
        result_.mode == Mode::kFatbin || result_.mode == Mode::kCubin ||
        (result_.mode == Mode::kPtx && (result_.cuda.lto || !result_.Has(Argument::kGpuSource)));
    if (device_link_ && is_link_product) result_.mode = Mode::kDeviceLink;
    return std::move(result_);
  }

 private:
  Status Apply(const OptionMatch& match, ArrayRef<std::string> written) {
    if (match.spec == nullptr) return Add(Argument::kGeneral, written);
    const StringRef detail = match.spec->detail;
    const std::string& value = match.value;
    // For an alias such as --include-path, `detail` is the spelling that gcc knows, here -I.
    const Words words = detail.starts_with("-") ? Words{detail.str(), value} : written.vec();
    CudaOptions& cuda = result_.cuda;
    if (match.spec->concerns_gpu()) Append(cuda.written, written);
    switch (match.spec->role) {
      case Role::kHost:
        return Add(Argument::kGeneral, words);
      case Role::kMacro:
        return Add(Argument::kMacro, words);
      case Role::kForcedInclude:
        return Add(Argument::kForcedInclude, words);
      case Role::kIncludePath:
        return Add(Argument::kIncludePath, words);
      case Role::kPreprocessOutput:
        return Add(Argument::kPreprocessOutput, words);
      case Role::kLink:
        return Add(Argument::kLink, words);
      case Role::kLinkInput:
        return Add(Argument::kLinkInput, words);
      case Role::kPreprocessorList:
        return AddPreprocessorList(value);
      case Role::kOutput:
        RefuseNvccOptionAsOutput(written[0]);
        result_.output = value;
        return Add(Argument::kOutput, {"-o", value});
      case Role::kLanguage:
        return SetLanguage(value);
      case Role::kMode:
        return SetMode(detail, written);
      case Role::kDepfile:
        SetDepfileOption(detail, value);
        return Add(Argument::kDepfile,
                   match.spec->form == Form::kFlag ? Words{detail.str()} : words);
      case Role::kStandard:
        if (!detail.empty()) {
          result_.standard = detail.str();
          return Add(Argument::kGeneral, written);
        }
        if (StringRef(value).contains("++")) result_.standard = value;
        return Add(Argument::kGeneral, {"-std=" + value});
      case Role::kInformation:
        result_.asks_information = true;
        return Add(Argument::kGeneral, words);
      case Role::kHostAndNvcc:
        AddNvcc(match, written);
        return Add(Argument::kGeneral,
                   {Concat(match.spec->name(), value.empty() ? "" : "=", value)});
      case Role::kNvccWhole:
        if (cuda.needs_whole_nvcc.empty()) cuda.needs_whole_nvcc = match.spelling;
        [[fallthrough]];
      case Role::kNvcc:
        AddNvcc(match, written);
        break;
      case Role::kNvccByName:
        return AddNvccByName(value);
      case Role::kToolList:
      case Role::kToolWord:
        for (const std::string& word :
             match.spec->role == Role::kToolList ? SplitNvccList(value) : Split(value, " ")) {
          cuda.nvcc.push_back({detail.str(), word, /*is_tool_word=*/true, written.vec()});
        }
        break;
      case Role::kHostList:
        return detail.empty() ? AddHostWords(SplitNvccList(value), Argument::kByXcompiler)
                              : AddHostWords({value}, Argument::kByXarchHost);
      case Role::kTarget:
        nvcc_targets_ |=
            cuda.targets.emplace_back(TargetOption{TargetKind(detail), value}).is_nvcc_spelling();
        break;
      case Role::kRelocatable:
        return SetRelocatable(detail.empty() ? StringRef(value) : detail);
      case Role::kDeviceLto:
        cuda.lto = true;
        break;
      case Role::kRuntime:
        return SetRuntime(value);
      case Role::kSide:
        cuda.side = llvm::StringSwitch<Side>(detail)
                        .Case("host", Side::kHost)
                        .Case("device", Side::kDevice)
                        .Default(Side::kBoth);
        break;
      case Role::kKeep:
        cuda.keep |= value.empty();
        if (!value.empty()) cuda.keep_dir = value;
        break;
      case Role::kDeviceTask:
        return AddDeviceTask(value);
      case Role::kDeviceResult:
        cuda.device_results.push_back(value);
        break;
      case Role::kTaskIndex:
        cuda.task_index = value;
        break;
      case Role::kNoEffect:
        Append(cuda.without_effect, written);
        if (!detail.empty()) Append(cuda.clang_only, written);
        break;
      case Role::kClangOnly:
        Append(cuda.clang_only, written);
        cuda.refusal.Update(
            Error(Concat("nvcc has no equivalent of '", ShellLine(written), "'"),
                  {.hint = detail.empty() ? "remove the option, or use --gpucc-cuda-compiler=clang"
                                          : detail.str()}));
        break;
      case Role::kSycl:
        sycl_ = true;
        break;
      case Role::kSetting:
        return AddSetting(match, written);
      case Role::kPrintPlan:
        result_.print_plan = true;
        result_.plan_as_json |= StringRef(match.spec->detail) == "json";
        return Add(Argument::kMode, {"-###"});
      case Role::kPrintCommands:
        result_.print_commands = true;
        break;
    }
    return OkStatus();
  }

  Status Add(Argument::Kind kind, ArrayRef<std::string> words) {
    result_.arguments.push_back({kind, words.vec()});
    return OkStatus();
  }

  // gcc reads -odir as "-o dir", which nobody means in a CUDA compile.
  void RefuseNvccOptionAsOutput(StringRef word) {
    if (!IsOneOf(word.split('=').first, {"-odir", "-objtemp", "-optf"})) return;
    result_.cuda.refusal.Update(
        Error(Concat("'", word, "' is an option of nvcc's own command line"),
              {Concat("on a gcc-style line it would name the output '", word.drop_front(2), "'"),
               "remove it, or put nvcc first, as in 'gpucc nvcc ...'"}));
  }

  static TargetOption::Kind TargetKind(StringRef name) {
    return llvm::StringSwitch<TargetOption::Kind>(name)
        .Case("add", TargetOption::kAdd)
        .Case("remove", TargetOption::kRemove)
        .Case("add-ptx", TargetOption::kAddPtx)
        .Case("remove-ptx", TargetOption::kRemovePtx)
        .Case("arch", TargetOption::kNvccArch)
        .Case("code", TargetOption::kNvccCode)
        .Default(TargetOption::kNvccGencode);
  }

  Status SetLanguage(const std::string& value) {
    // nvcc also takes -x=cu.
    const std::string language = StringRef(value).ltrim('=').str();
    const auto for_host = [](const std::string& name) {
      return !name.empty() && !IsCudaLanguage(name) && !IsHipLanguage(name);
    };
    const bool tell_host = for_host(language) || for_host(language_);
    language_ = language == "none" ? "" : language;
    if (!tell_host) return OkStatus();
    return Add(Argument::kLanguage, {"-x", for_host(language) ? language : "none"});
  }

  Status SetMode(StringRef name, ArrayRef<std::string> written) {
    const Mode mode = llvm::StringSwitch<Mode>(name)
                          .Case("assembly", Mode::kAssembly)
                          .Case("preprocess", Mode::kPreprocess)
                          .Case("syntax", Mode::kSyntaxOnly)
                          .Case("ptx", Mode::kPtx)
                          .Case("cubin", Mode::kCubin)
                          .Case("fatbin", Mode::kFatbin)
                          .Case("optix-ir", Mode::kOptixIr)
                          .Case("ltoir", Mode::kLtoIr)
                          .Case("device-link", Mode::kDeviceLink)
                          .Default(Mode::kObject);
    result_.mode = std::max(result_.mode, mode);
    if (mode >= Mode::kFatbin && mode <= Mode::kPtx)
      result_.device_link_product = std::max(result_.device_link_product, mode);
    device_link_ |= mode == Mode::kDeviceLink;
    if (name.ends_with("-object")) result_.cuda.relocatable = name == "relocatable-object";
    return Add(Argument::kMode, mode == Mode::kObject ? Words{"-c"} : written.vec());
  }

  void SetDepfileOption(StringRef option, const std::string& value) {
    DepfileOptions& depfile = result_.depfile;
    if (IsOneOf(option, {"-M", "-MM", "-MD", "-MMD"})) {
      depfile.wanted = true;
      depfile.user_headers_only = option.starts_with("-MM");
      if (!option.ends_with("D")) result_.mode = Mode::kDependencies;
    }
    depfile.phony_targets |= option == "-MP";
    depfile.missing_headers_are_generated |= option == "-MG";
    if (option == "-MF") depfile.path = value;
    if (option == "-MT") depfile.targets.push_back(value);
    if (option == "-MQ") depfile.targets.push_back(QuoteForMake(value));
  }

  // Separates the depfile options in a -Wp, list from the rest. Left in the list, they would reach
  // every preprocessor pass of a GPU source, and each pass would overwrite the same depfile.
  Status AddPreprocessorList(StringRef list) {
    if (!list.starts_with("-M") && !list.contains(",-M")) {
      return Add(Argument::kMacro, {Concat("-Wp,", list)});
    }
    const Words items = Split(list, ",");
    for (size_t i = 0; i < items.size(); ++i) {
      const std::string& item = items[i];
      if (IsOneOf(item, {"-MD", "-MMD", "-MF", "-MT", "-MQ"}) && i + 1 < items.size()) {
        const std::string& value = items[++i];
        SetDepfileOption(item, value);
        if (item.ends_with("D")) SetDepfileOption("-MF", value);
        GPUCC_TRY(Add(Argument::kDepfile, {Concat("-Wp,", item, ",", value)}));
      } else {
        if (item == "-MP") SetDepfileOption(item, "");
        GPUCC_TRY(Add(item == "-MP" ? Argument::kDepfile : Argument::kMacro, {"-Wp," + item}));
      }
    }
    return OkStatus();
  }

  // Words that the user addressed to the host compiler: none is taken as nvcc's, or as an input.
  Status AddHostWords(ArrayRef<std::string> words, Argument::Address address) {
    const size_t first = result_.arguments.size();
    while (!words.empty()) {
      const OptionMatch match = MatchOption(words).value_or(OptionMatch{});
      const bool routed =
          match.spec != nullptr &&
          llvm::is_contained({Role::kMacro, Role::kForcedInclude, Role::kIncludePath, Role::kLink,
                              Role::kPreprocessorList, Role::kLinkInput, Role::kDepfile},
                             match.spec->role);
      const ArrayRef<std::string> written = words.take_front(match.word_count);
      GPUCC_TRY(routed ? Apply(match, written) : Add(Argument::kGeneral, written));
      words = words.drop_front(written.size());
    }
    for (Argument& argument : llvm::drop_begin(result_.arguments, first))
      argument.address = address;
    return OkStatus();
  }

  void AddNvcc(const OptionMatch& match, ArrayRef<std::string> written) {
    const StringRef detail = match.spec->detail;
    NvccOption option{(detail.empty() ? match.spec->name() : detail).str()};
    option.written = written.vec();
    if (match.spec->form != Form::kFlag) option.value = match.value;
    if (option.name == "--default-stream" && option.value == "per-thread") {
      // nvcc tells host sources too, which would otherwise use another stream than the kernels.
      result_.arguments.push_back({Argument::kMacro, {"-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"}});
    }
    result_.cuda.nvcc.push_back(std::move(option));
  }

  Status AddNvccByName(StringRef text) {
    const std::string word = Concat("--", text.ltrim('-'));
    GPUCC_ASSIGN(const OptionMatch match, MatchOption({word}));
    if (match.spec != nullptr) return Apply(match, {word});
    const auto [name, value] = StringRef(word).split('=');
    result_.cuda.nvcc.push_back(
        {name.str(), value.empty() ? std::nullopt : std::optional(value.str()), false, {word}});
    if (result_.cuda.needs_whole_nvcc.empty()) result_.cuda.needs_whole_nvcc = name.str();
    return OkStatus();
  }

  Status AddDeviceTask(StringRef value) {
    const auto [target, file] = value.split('=');
    result_.cuda.device_tasks[target.str()] = file.str();
    const bool is_pass = target == "host" || (target.starts_with("compute_") && ParseArch(target));
    if (is_pass && !file.empty()) return OkStatus();
    return Error(
        Concat("invalid value '", value, "' for --write-device-task"),
        {.hint = "write a virtual architecture or host, and a file, as in compute_80=k.task"});
  }

  Status SetRelocatable(StringRef value) {
    result_.cuda.relocatable = value == "true";
    if (IsOneOf(value, {"true", "false"})) return OkStatus();
    return Error(Concat("invalid value '", value, "' for -rdc"), {.hint = "use true or false"});
  }

  Status SetRuntime(StringRef value) {
    result_.cuda.runtime = llvm::StringSwitch<Runtime>(value)
                               .Case("static", Runtime::kStatic)
                               .Case("shared", Runtime::kShared)
                               .Case("none", Runtime::kNone)
                               .Default(Runtime::kDefault);
    if (result_.cuda.runtime != Runtime::kDefault) return OkStatus();
    return Error(Concat("invalid value '", value, "' for --cudart"),
                 {.hint = "use static, shared or none"});
  }

  Status AddSetting(const OptionMatch& match, ArrayRef<std::string> written) {
    SettingValue setting{match.spec->detail, match.value, Concat("'", ShellLine(written), "'")};
    if (setting.name.empty()) {
      if (!StringRef(match.value).contains('=')) {
        return Error(Concat("missing value in '", written[0], "'"),
                     {.hint = Concat("write '", written[0], "=VALUE'")});
      }
      std::tie(setting.name, setting.value) = StringRef(match.value).split('=');
    } else if (setting.name == "host-compiler" && IsDirectory(match.value)) {
      setting.value = JoinPath(match.value, "g++");  // nvcc's -ccbin may name a folder.
    }
    result_.setting_flags.push_back(std::move(setting));
    return OkStatus();
  }

  Invocation result_;
  std::string language_;
  bool nvcc_targets_ = false;
  bool sycl_ = false;
  bool device_link_ = false;
};

}  // namespace

StatusOr<Invocation> ParseArguments(ArrayRef<std::string> words, bool cxx_driver,
                                    const NvccAdditions& additions) {
  Parser parser(cxx_driver);
  GPUCC_TRY(parser.ParseForNvcc(additions.before));
  GPUCC_TRY(parser.Parse(words));
  GPUCC_TRY(parser.ParseForNvcc(additions.after));
  return parser.Finish();
}

StatusOr<size_t> OptionLength(ArrayRef<std::string> words) {
  GPUCC_ASSIGN(const FrontOption option, ReadOption(words));
  return option.used;
}

Words SplitNvccList(StringRef list) {
  std::string text;
  bool quoted = false;
  for (size_t i = 0; i < list.size(); ++i) {
    if (list[i] == '\\' && i + 1 < list.size())
      text += list[i++];
    else if (list[i] == '"')
      quoted = !quoted;
    else if (list[i] == ',' && !quoted) {
      text += ' ';
      continue;
    }
    text += list[i];
  }
  Words words = SplitResponseText(text);
  std::erase(words, "");
  return words;
}

}  // namespace gpucc
