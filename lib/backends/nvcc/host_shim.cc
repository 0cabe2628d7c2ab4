#include "lib/backends/nvcc/host_shim.h"

#include <fcntl.h>
#include <unistd.h>

#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/record.h"

namespace gpucc {
namespace {

// Placeholders for the user's options, macros and forced includes. If one ever reaches a real host
// compiler, the unknown option or the missing header makes it fail rather than build wrongly.
constexpr StringRef kOptions = "--GPUCC_PLACEHOLDER_OPTIONS";
constexpr StringRef kMacros = "GPUCC_PLACEHOLDER_MACROS";
constexpr StringRef kIncludes = "GPUCC_PLACEHOLDER_INCLUDES";

std::string DataPath(StringRef scratch) { return JoinPath(scratch, "host.words"); }

StatusOr<HostShim> Load(const std::string& scratch) {
  GPUCC_ASSIGN(const std::string bytes, ReadFile(DataPath(scratch)));
  const Words fields = UnpackRecord(bytes).value_or(Words{});
  if (fields.size() != 9) return Error(Concat("'", DataPath(scratch), "' is damaged"));
  const auto list = [&](size_t i) { return UnpackRecord(fields[i]).value_or(Words{}); };
  return HostShim{scratch,   {list(0)}, list(1), list(2), list(3),
                  fields[4], fields[5], list(6), list(7), fields[8]};
}

// nvcc reads the dialect and the signedness of char off a probe of the host compiler, and sets its
// own front ends to match. It leaves the user's options out of that probe, so they are added here.
Words ProbeOptions(ArrayRef<std::string> options) {
  Words kept;
  for (size_t i = 0; i < options.size(); ++i) {
    if (options[i] == "-target" && i + 1 < options.size()) {
      kept.push_back("--target=" + options[++i]);
    } else if (options[i].ends_with("signed-char") ||
               StartsWithAny(options[i],
                             {"-std=c++", "-std=gnu++", "--target=", "-fshort-wchar"})) {
      kept.push_back(options[i]);
    }
  }
  return kept;
}

// nvcc runs its passes one after another, so the first free number is this pass's.
std::string NextDepfile(const HostShim& shim) {
  for (int number = 0;; ++number) {
    if (std::string path = Concat(shim.DepfilePlaceholder(), number); !Exists(path)) return path;
  }
}

}  // namespace

std::string HostShim::Program() const { return JoinPath(scratch, kHostShimName); }

StatusOr<Words> HostShim::Install() const {
  GPUCC_TRY(WriteFile(DataPath(scratch),
                      PackRecord({PackRecord(host.words), PackRecord(options), PackRecord(macros),
                                  PackRecord(forced_includes), source, stdin_path,
                                  PackRecord(depfile_options), PackRecord(compile_mode), output})));
  GPUCC_TRY(WriteFile(SourcePlaceholder(), ""));
  if (!Exists(Program()) && symlink(OwnExecutable().c_str(), Program().c_str()) != 0) {
    return FileError("create", Program(), LastError());
  }
  return Words{"-ccbin", Program(),     "-Xcompiler", kOptions.str(),
               "-D",     kMacros.str(), "-include",   kIncludes.str()};
}

Words HostShim::Substitute(ArrayRef<std::string> arguments) const {
  Words words;
  for (const std::string& word : arguments) {
    if (only_files || word == SourcePlaceholder()) {
      words.push_back(word == SourcePlaceholder() ? source : word);
    } else if (word == kOptions) {
      Append(words, options);
    } else if (word.ends_with(kMacros) || word.ends_with(kIncludes)) {
      if (!word.starts_with('-') && !words.empty()) words.pop_back();  // Its -D or -include.
      Append(words, word.ends_with(kMacros) ? macros : forced_includes);
    } else if (StartsWithAny(word, {"-I/", "/"}) && StringRef(word).contains("/bin/../")) {
      // The toolkit's folders, spelled as they are for host sources: Bazel compares the two.
      const size_t slash = word.find('/');
      words.push_back(word.substr(0, slash) + RealPath(word.substr(slash)));
    } else {
      words.push_back(word);
    }
  }
  return words;
}

bool HostShim::HasPlaceholder(StringRef word) { return word.contains("GPUCC_PLACEHOLDER"); }

Status RunHostShim(StringRef program, ArrayRef<std::string> arguments) {
  GPUCC_ASSIGN(const HostShim shim, Load(ParentPath(program)));
  if (!llvm::is_contained(arguments, kOptions))
    return ExecProcess(shim.host.CommandFor(ConcatWords({ProbeOptions(shim.options), arguments})));
  Words words;
  if (llvm::is_contained(arguments, shim.SourcePlaceholder())) {
    for (const std::string& word : shim.depfile_options) {
      words.push_back(word == shim.DepfilePlaceholder() ? NextDepfile(shim) : word);
    }
    if (!shim.stdin_path.empty()) {
      const Descriptor text(open(shim.stdin_path.c_str(), O_RDONLY));
      if (dup2(text.get(), STDIN_FILENO) < 0) return FileError("read", "-", LastError());
    }
  }
  for (std::string& word : shim.Substitute(arguments)) {
    if (word == "-c" && !shim.compile_mode.empty()) {
      Append(words, shim.compile_mode);
    } else {
      words.push_back(word == shim.OutputPlaceholder() && !shim.output.empty() ? shim.output
                                                                               : word);
    }
  }
  return ExecProcess(shim.host.CommandFor(words));
}

}  // namespace gpucc
