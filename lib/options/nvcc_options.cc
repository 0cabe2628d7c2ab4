#include "lib/options/nvcc_options.h"

#include "lib/options/option_table.h"
#include "lib/support/environment.h"
#include "lib/support/files.h"
#include "lib/support/shell_words.h"

namespace gpucc {
namespace {

using enum NvccUse;

constexpr int kMaxOptionsFileDepth = 15;  // nvcc's own limit.
constexpr size_t kMaxOptionsFileBytes = 64 << 20;

enum Value { kNone, kTakesValue };

struct Spec {
  const char* spellings;
  Value value;
  NvccUse use;
  const char* reason = "";
};

// The options that a gcc-style line lacks, or reads in another way. The rest are in OptionTable().
// clang-format off
constexpr Spec kSpecs[] = {
    {"-c --compile", kNone, kMode},
    {"-dc --device-c", kNone, kMode},
    {"-dw --device-w", kNone, kMode},
    {"-cubin --cubin", kNone, kMode},
    {"-fatbin --fatbin --genco", kNone, kMode},
    {"-ptx --ptx", kNone, kMode},
    {"-optix-ir --optix-ir", kNone, kMode},
    {"-ltoir --ltoir", kNone, kMode},
    {"-link --link", kNone, kMode},
    {"-M --generate-dependencies", kNone, kMode},
    {"-MM --generate-nonsystem-dependencies", kNone, kMode},
    {"-x --x", kTakesValue, kLanguage},

    {"-o --output-file --output", kTakesValue, kFileName},
    {"-odir --output-directory", kTakesValue, kFileName},
    {"-MD --generate-dependencies-with-compile", kNone, kFileName},
    {"-MMD --generate-nonsystem-dependencies-with-compile", kNone, kFileName},
    {"-MP --generate-dependency-targets", kNone, kFileName},
    {"-MF --dependency-output", kTakesValue, kFileName},
    {"-MT --dependency-target-name", kTakesValue, kFileName},

    {"-Xcompiler --compiler-options", kTakesValue, kHostList},
    {"-ccbin --compiler-bindir", kTakesValue, kListed},
    {"-D --define-macro", kTakesValue, kListed},
    {"-U --undefine-macro", kTakesValue, kListed},
    {"-I --include-path", kTakesValue, kListed},
    {"-isystem --system-include", kTakesValue, kListed},
    {"-include --pre-include", kTakesValue, kListed},
    {"-O --optimize", kTakesValue, kListed},
    {"-std --std", kTakesValue, kListed},
    {"-m --machine", kTakesValue, kListed},
    {"-m64 --m64", kNone, kListed},
    {"-g --debug", kNone, kListed},
    {"-pg --profile", kNone, kListed},
    {"-Werror --Werror", kTakesValue, kListed},
    {"-e --entries", kTakesValue, kListed},
    {"-lto --lto", kNone, kListed},
    {"-frandom-seed --frandom-seed", kTakesValue, kListed},
    {"-ldir --libdevice-directory", kTakesValue, kListed},
    {"-noprof --dont-use-profile", kNone, kListed},
    {"--no-align-double", kNone, kListed},
    {"-shared --shared", kNone, kListed},
    {"-use-local-env --use-local-env", kNone, kListed},
    {"-force-cl-env-setup --force-cl-env-setup", kNone, kListed},
    {"-dQ --version-ident", kTakesValue, kListed},
    {"-qpp-config --qpp-config", kTakesValue, kListed},
    {"-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler", kNone, kListed},
    {"-forward-unknown-to-host-linker --forward-unknown-to-host-linker", kNone, kListed},
    {"-forward-unknown-opts --forward-unknown-opts", kNone, kListed},

    {"-l --library", kTakesValue, kLinkOnly},
    {"-L --library-path", kTakesValue, kLinkOnly},
    {"-Xlinker --linker-options", kTakesValue, kLinkOnly},
    {"-Xarchive --archive-options", kTakesValue, kLinkOnly},
    {"-arbin --archiver-binary", kTakesValue, kLinkOnly},
    {"-run-args --run-args", kTakesValue, kLinkOnly},
    {"-nodlink --no-device-link", kNone, kLinkOnly},
    {"-hls --host-linker-script", kTakesValue, kLinkOnly},
    {"-aug-hls --augment-host-linker-script", kNone, kLinkOnly},
    {"-r --relocatable-link --host-relocatable-link", kNone, kLinkOnly},

    {"-t --threads", kTakesValue, kScheduling},
    {"-jobserver --jobserver", kNone, kScheduling},
    {"-objtemp --objdir-as-tempdir", kNone, kScheduling},
    {"-optf --options-file", kTakesValue, kWhole, "gpucc cannot read this options file"},

    {"-h --help", kNone, kNoCompile},
    {"-V --version", kNone, kNoCompile},
    {"-arch-ls --list-gpu-arch", kNone, kNoCompile},
    {"-code-ls --list-gpu-code", kNone, kNoCompile},
    {"-dryrun --dryrun", kNone, kNoCompile},
    {"-clean --clean-targets", kNone, kNoCompile},
    {"-E --preprocess", kNone, kNoCompile},

    {"-cuda --cuda", kNone, kWhole, "its output names nvcc's temporary files"},
    {"-dlink --device-link", kNone, kWhole, "it compiles and device-links in one command"},
    {"-lib --lib", kNone, kWhole, "it compiles and archives in one command"},
    {"-run --run", kNone, kWhole, "it builds and runs the program in one command"},
    {"-v --verbose", kNone, kWhole, "build systems read what nvcc prints as it runs"},
    {"-keep --keep", kNone, kWhole, "it asks for nvcc's own intermediate files"},
    {"-save-temps --save-temps", kNone, kWhole, "it asks for nvcc's own intermediate files"},
    {"-keep-dir --keep-dir", kTakesValue, kWhole, "it asks for nvcc's own intermediate files"},
    {"-time --time", kTakesValue, kWhole, "it asks nvcc to time its own steps"},
    {"-fdevice-time-trace --fdevice-time-trace", kTakesValue, kWhole, "nvcc itself writes that trace"},
    {"-fdevice-syntax-only --fdevice-syntax-only", kNone, kWhole, "nvcc then makes no usable output"},
    {"-idp --input-drive-prefix", kTakesValue, kWhole, "nvcc itself rewrites paths for it"},
    {"-ddp --dependency-drive-prefix", kTakesValue, kWhole, "nvcc itself rewrites paths for it"},
    {"-dp --drive-prefix", kTakesValue, kWhole, "nvcc itself rewrites paths for it"},
};
// clang-format on

const Spec* FindSpec(StringRef spelling) {
  const auto* spec = llvm::find_if(kSpecs, [&](const Spec& candidate) {
    return llvm::is_contained(llvm::split(candidate.spellings, ' '), spelling);
  });
  return spec == std::end(kSpecs) ? nullptr : spec;
}

NvccArgument FromSpec(const Spec& spec, StringRef value, ArrayRef<std::string> words) {
  return {spec.use, StringRef(spec.spellings).split(' ').first.str(), value.str(), words.vec(),
          spec.reason};
}

std::optional<NvccArgument> ReadFromSpecs(ArrayRef<std::string> words) {
  const auto [name, value] = StringRef(words[0]).split('=');
  const Spec* spec = FindSpec(name);
  if (spec == nullptr) return std::nullopt;
  const bool joined = name.size() < words[0].size();
  if (spec->value == kNone) {
    return joined ? std::nullopt : std::optional(FromSpec(*spec, "", words.take_front()));
  }
  if (joined) return FromSpec(*spec, value, words.take_front());
  if (words.size() > 1) return FromSpec(*spec, words[1], words.take_front(2));
  return NvccArgument{kWhole, words[0], "", words.vec(), "its value is missing"};
}

// Reads an option from OptionTable(). That table also has clang's spellings, which nvcc would
// refuse, so the result's words use nvcc's.
std::optional<NvccArgument> ReadFromCommonTable(ArrayRef<std::string> words, size_t& used) {
  const OptionMatch match = MatchOption(words).value_or(OptionMatch{});
  if (match.spec == nullptr) return std::nullopt;
  const StringRef detail = match.spec->detail;
  NvccArgument argument{kListed, match.spelling, match.value,
                        words.take_front(match.word_count).vec()};
  const auto respell = [&](StringRef name) {
    argument.words = {name.str()};
    if (match.spec->form != Form::kFlag) argument.words.push_back(match.value);
  };
  switch (match.spec->role) {
    case Role::kNvcc:
      respell(detail.empty() ? match.spec->name() : detail);
      break;
    case Role::kToolWord:
      respell(detail);
      break;
    case Role::kRelocatable:
      argument.words = {Concat("-rdc=", detail.empty() ? StringRef(match.value) : detail)};
      break;
    case Role::kDeviceLto:
      argument.words = {"-dlto"};
      break;
    case Role::kTarget:
      if (!IsOneOf(detail, {"arch", "code", "gencode"})) return std::nullopt;
      break;
    case Role::kSetting:
    case Role::kPrintPlan:
      argument.use = kSetting;
      break;
    case Role::kHostAndNvcc:
    case Role::kToolList:
    case Role::kRuntime:
      break;
    default:
      return std::nullopt;
  }
  used = match.word_count;
  return argument;
}

// Sets `used` to the number of words that the argument takes.
NvccArgument ReadArgument(ArrayRef<std::string> words, size_t& used) {
  const StringRef word = words[0];
  used = 1;
  if (word.size() < 2 || word[0] != '-') return {kInput, word.str(), "", {word.str()}};
  if (std::optional<NvccArgument> argument = ReadFromSpecs(words)) {
    used = argument->words.size();
    return *argument;
  }
  if (std::optional<NvccArgument> argument = ReadFromCommonTable(words, used)) return *argument;
  // Only these letters take a value with nothing between: -ofile is unknown to nvcc.
  if (StringRef("DUIlLOt").contains(word[1]))
    return FromSpec(*FindSpec(word.take_front(2)), word.drop_front(2), {word.str()});
  return {kUnknown, word.str(), "", {word.str()}};
}

// Splits the text of an --options-file, which is like a response file without single quotes. Gives
// nothing if a quote is escaped or unclosed, or a backslash remains: nvcc unescapes such words a
// second time, and gpucc does not predict the result.
std::optional<Words> SplitOptionsText(StringRef text) {
  if (text.contains("\\\"") || text.count('"') % 2 != 0) return std::nullopt;
  Words words = SplitResponseText(text, /*quotes=*/"\"");
  if (llvm::any_of(words, [](StringRef word) { return word.contains('\\'); })) return std::nullopt;
  return words;
}

class Reader {
 public:
  void Read(ArrayRef<std::string> words, int depth) {
    for (size_t used = 0; !words.empty(); words = words.drop_front(used)) {
      NvccArgument argument = ReadArgument(words, used);
      if (argument.name != "-optf" || !ReadFiles(argument.value, depth))
        arguments.push_back(std::move(argument));
    }
  }

  std::vector<NvccArgument> arguments;

 private:
  bool ReadFiles(StringRef list, int depth) {
    if (depth >= kMaxOptionsFileDepth) return false;
    for (const std::string& path : Split(list, ",")) {
      const StatusOr<std::string> text = ReadTextFile(path, bytes_left_);
      if (!text.ok()) return false;
      // Each file costs at least 4 KiB, or tiny files that name each other could multiply
      // unchecked.
      bytes_left_ -= std::min(bytes_left_, std::max<size_t>(text->size(), 4096));
      const std::optional<Words> words = SplitOptionsText(*text);
      if (!words) return false;
      Read(*words, depth + 1);
    }
    return true;
  }

  size_t bytes_left_ = kMaxOptionsFileBytes;
};

}  // namespace

std::vector<NvccArgument> ReadNvccArguments(ArrayRef<std::string> words) {
  Reader reader;
  reader.Read(words, 0);
  return std::move(reader.arguments);
}

Words NvccVariable(const std::string& name) { return Split(GetEnv(name), " \t\n"); }

}  // namespace gpucc
