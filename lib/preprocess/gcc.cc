#include "lib/preprocess/gcc.h"

#include "lib/formats/verbose_output.h"
#include "lib/preprocess/macro.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc::preprocess {
namespace {

// Those whose output has been compared with gpucc's.
constexpr int kFirstVersion = 12;
constexpr int kLastVersion = 15;

constexpr StringRef kAnswer = "__gpucc_answer ";
// A line that comes out changed if any option turns trigraphs on.
constexpr StringRef kTrigraphProbe = "__gpucc_trigraph ?\?-\n";
constexpr StringRef kEmptyHeader = "gpucc-empty.h";

// Whether the option changes the output, the header search or the warnings in a way that gpucc does
// not reproduce, and that comparing one pass with gcc's might not reveal.
bool IsUnsupported(StringRef option) {
  if (StartsWithAny(option, {"-Wno-"})) return false;
  if (option.starts_with("-W")) {
    return option.starts_with("-Wp,") || WarnsInSomePasses(option);
  }
  return IsOneOf(option,
                 {"-g3", "-ggdb3", "-I-", "-remap", "-Xpreprocessor", "-fno-operator-names"}) ||
         StartsWithAny(option, {"@", "-pedantic", "--pedantic", "-finput-charset", "-fexec-charset",
                                "-fmodule", "-fpch-", "-fplugin", "-fmax-include-depth",
                                "-ftrack-macro-expansion", "-fdirectives-only", "-save-temps"});
}

// Whether one of the `later` options turns the warning off again.
bool IsCancelled(StringRef option, ArrayRef<std::string> later) {
  if (option == "-pedantic") option = "-Wpedantic";
  return option.consume_front("-W") && llvm::is_contained(later, Concat("-Wno-", option));
}

// The list that -v prints does not say which folders are system ones, but those start at
// `landmark`. The C++ library's are those that are missing from `without_cxx`, the same list under
// -nostdinc++.
void ReadFolders(StringRef messages, StringRef without_cxx, StringRef landmark, Dialect& dialect) {
  Words other_paths;
  for (const auto& [path, use] : ReadVerboseOutput(without_cxx).folders)
    other_paths.push_back(path);
  bool is_system = false;
  for (const auto& [path, use] : ReadVerboseOutput(messages.split("\nEnd of").first).folders) {
    if (use == IncludeFolder::kIgnored) continue;
    if (path == landmark) {
      is_system = true;
    } else if (!is_system) {
      dialect.folders.push_back({path});
    } else {
      const bool is_for_cxx = !llvm::is_contained(other_paths, path) ||
                              llvm::is_contained(Split(GetEnv("CPLUS_INCLUDE_PATH"), ":"), path);
      dialect.folders.push_back({path, is_for_cxx ? System::kYes : System::kWithCLinkage});
    }
    if (use == IncludeFolder::kQuotesOnly) dialect.first_for_angles = dialect.folders.size();
  }
}

Status ReadMacros(StringRef text, StringRef landmark, Dialect& dialect) {
  StringRef file;
  for (StringRef line : llvm::split(text, '\n')) {
    if (line.rtrim().ends_with("\\")) return Error("a macro on the command line is unusual");
    if (line.starts_with("# ")) {
      file = line.split('"').second.rsplit('"').first;
      if (!line.rsplit('"').second.starts_with(" 1")) continue;
      if (file.ends_with(kEmptyHeader)) {
        dialect.shortens_system_paths = !file.starts_with(landmark);
      } else if (file.ends_with("/stdc-predef.h")) {
        dialect.includes_stdc_predef = true;
      } else {
        return Error(Concat("an option makes gcc read ", file));
      }
    } else if (line.consume_front(kAnswer)) {
      dialect.special_macros.push_back(line.trim('"').str());
    } else if (line.starts_with("#") && file == "<built-in>") {
      dialect.builtin_macros += Concat(line, "\n");
    } else if (line.starts_with("#") && file == "<command-line>") {
      dialect.option_macros += Concat(line, "\n");
    }
  }
  return OkStatus();
}

int BuiltinNumber(const Dialect& dialect, StringRef name) {
  StringRef value = StringRef(dialect.builtin_macros).split(Concat("#define ", name, " ")).second;
  int number = 0;
  return value.consumeInteger(10, number) ? 0 : number;
}

}  // namespace

bool WarnsInSomePasses(StringRef option) {
  return ContainsAny(option, {"undef", "unused-macros", "pedantic", "system-headers"});
}

StatusOr<ProcessResult> Gcc::Run(StringRef text, const Words& options) const {
  const std::string source = JoinPath(folder_, "questions.cc");
  RemoveRegularFile(source);
  GPUCC_TRY(WriteFile(source, text));
  Command command = command_;
  command.argv.insert(llvm::find(command.argv, "-E"), options.begin(), options.end());
  Append(command.argv, {"-w", source});
  command.environment["LC_ALL"] = std::string("C");
  GPUCC_ASSIGN(ProcessResult result, RunProcess(command));
  if (!result.ok()) return Error("gcc does not answer questions about itself");
  return result;
}

StatusOr<Dialect> Gcc::Describe() const {
  for (const char* variable : {"DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"}) {
    if (!GetEnv(variable).empty()) return Error(Concat("only gcc heeds ", variable));
  }
  Dialect dialect;
  for (const auto& [i, word] : llvm::enumerate(command_.argv)) {
    const StringRef option = word;
    if (IsUnsupported(option) && !IsCancelled(option, ArrayRef(command_.argv).drop_front(i)))
      return Error(Concat("only gcc can carry out ", option));
    dialect.knows_openmp |= option.starts_with("-fopen");
    dialect.maps_paths |= option.contains("-prefix-map");
  }
  GPUCC_TRY(CreateDirectories(folder_));
  GPUCC_TRY(WriteFile(JoinPath(folder_, kEmptyHeader), ""));
  std::string landmark = folder_;
  while (landmark.size() <= RealPath(folder_).size()) landmark += "/.";

  std::string text = Concat("#include <", kEmptyHeader, ">\n", kTrigraphProbe);
  for (const auto& [name, special] : kSpecialMacros) {
    text += Concat("#ifdef ", name, "\n", kAnswer, "\"", name, "\"\n#endif\n");
  }
  GPUCC_ASSIGN(const ProcessResult result, Run(text, {"-v", "-dD", "-isystem", landmark}));
  GPUCC_ASSIGN(const ProcessResult without_cxx, Run("", {"-v", "-nostdinc++"}));
  ReadFolders(result.err, without_cxx.err, landmark, dialect);
  GPUCC_TRY(ReadMacros(result.out, landmark, dialect));

  dialect.version = BuiltinNumber(dialect, "__GNUC__");
  if (dialect.version < kFirstVersion || dialect.version > kLastVersion) {
    return Error(Concat("the host compiler is not gcc ", kFirstVersion, " to ", kLastVersion));
  }
  const int standard = BuiltinNumber(dialect, "__cplusplus");
  if (standard != 201703 && standard != 202002) return Error("the language is not C++17 or C++20");
  if (!StringRef(result.out).contains(kTrigraphProbe)) return Error("only gcc reads trigraphs");
  dialect.has_spaceship = standard == 202002;
  dialect.is_strict = BuiltinNumber(dialect, "__STRICT_ANSI__") != 0;
  return dialect;
}

StatusOr<Words> Gcc::Answer(const Words& questions) const {
  std::string text;
  for (const StringRef question : questions) {
    const size_t last_line = question.rfind('\n') + 1;
    text += Concat(question.take_front(last_line), kAnswer, question.substr(last_line), "\n");
  }
  GPUCC_ASSIGN(const ProcessResult result, Run(text, {"-P"}));
  Words answers;
  for (StringRef line : llvm::split(result.out, '\n')) {
    if (line.consume_front(kAnswer)) answers.push_back(line.trim().str());
  }
  if (answers.size() != questions.size()) return Error("gcc's answers do not fit the questions");
  return answers;
}

}  // namespace gpucc::preprocess
