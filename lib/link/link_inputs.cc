#include "lib/link/link_inputs.h"

#include <future>

#include "lib/formats/linker_script.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/resources.h"
#include "llvm/ADT/StringSet.h"

namespace gpucc {
namespace {

constexpr size_t kFilesPerThread = 64;
constexpr size_t kMaxThreads = 8;
constexpr size_t kMaxScriptBytes = 64 << 20;

// What the options before an input say about it.
struct InputState {
  bool only_static = false;
  bool lazy = false;  // After --start-lib.
};

struct Input {
  enum Kind { kFile, kLibrary, kMainScript };  // The last is from -T.
  Kind kind;
  std::string name;
  InputState state;
  std::optional<LinkNeeds> needs;  // If it is a file that has been scanned.
};

bool IsRuntimeFile(const std::string& path) {
  return StartsWithAny(FileName(path), {"libcudart.so", "libcudart_static.a"});
}

// libcudadevrt.a holds relocatable device code, but is not scanned: nvlink links it by itself.
bool IsDeviceRuntimeFile(const std::string& path) { return FileName(path) == "libcudadevrt.a"; }

// The compiler's own libraries are large, and hold no GPU code.
bool IsCompilersLibrary(StringRef name) {
  return IsOneOf(name, {"c", "stdc++", "stdc++fs", "c++", "gcc", "gcc_s", "gcc_eh", "gomp",
                        "gfortran", "quadmath"});
}

// The system's libraries of these names hold no GPU code either, but a project may have its own
// libutil.a, say, that does.
bool IsUsuallySystemLibrary(StringRef name) {
  return IsOneOf(name, {"m", "dl", "rt", "pthread", "util", "atomic"});
}

// The link cannot start before the scan ends, so a long list of inputs is split among threads.
void ForEachInParallel(ArrayRef<Input*> inputs, llvm::function_ref<void(Input&)> work) {
  const auto run = [&](ArrayRef<Input*> part) {
    for (Input* input : part) work(*input);
  };
  if (inputs.size() < 2 * kFilesPerThread) return run(inputs);
  const size_t threads =
      std::min({inputs.size() / kFilesPerThread, UsableCpus().size(), kMaxThreads});
  const size_t share = (inputs.size() + threads - 1) / threads;
  std::vector<std::future<void>> others;
  for (size_t at = share; at < inputs.size(); at += share) {
    others.push_back(std::async(run, inputs.drop_front(at).take_front(share)));
  }
  run(inputs.take_front(share));
  for (auto& other : others) other.get();
}

class Reader {
 public:
  Reader(const Invocation& invocation, const Toolchain& toolchain, const ObjectSources& sources,
         LibrarySearch& search)
      : invocation_(invocation), toolchain_(toolchain), sources_(sources), search_(search) {
    for (StringRef option : invocation.WordsOf({Argument::kLink})) {
      if (option.consume_front("-fuse-ld=") || option.consume_front("--ld-path="))
        linker_ = FileName(option);
    }
  }

  LinkInputs Read(ArrayRef<LinkerOption> options) {
    std::vector<Input> inputs = InputsOf(options);
    // The linker reads -T scripts while it parses its options, so their SEARCH_DIR folders also
    // apply to libraries that come earlier on the line.
    for (const Input& input : inputs) {
      if (input.kind == Input::kMainScript) AddFoldersOf(FindScript(input.name));
    }
    ScanAhead(inputs);
    for (Input& input : inputs) {
      if (input.kind == Input::kMainScript) {
        AddScript(FindScript(input.name), input.state, /*is_main=*/true);
      } else if (input.kind == Input::kLibrary) {
        AddLibrary(input.name, input.state);
      } else {
        AddFile(std::move(input));
      }
    }
    return std::move(result_);
  }

 private:
  std::vector<Input> InputsOf(ArrayRef<LinkerOption> options) {
    std::vector<Input> inputs;
    InputState state{.only_static = invocation_.is_static()};
    llvm::SmallVector<bool> saved;
    bool is_data = false;
    const bool has_main_script = !LastValue(options, "script").empty();
    for (const auto& [name, value] : options) {
      if (name.empty() && !is_data) {
        inputs.push_back({Input::kFile, search_.WithSysroot(value), state});
      } else if (name == "library" && !is_data) {
        inputs.push_back({Input::kLibrary, value, state});
      } else if (name == "script" || (name == "default-script" && !has_main_script)) {
        inputs.push_back({Input::kMainScript, value, state});
      }
      if (name == "format") is_data = value == "binary";
      if (IsOneOf(name, {"start-lib", "end-lib"})) state.lazy = name == "start-lib";
      if (IsOneOf(name, {"Bstatic", "static", "dn", "non_shared"})) state.only_static = true;
      if (IsOneOf(name, {"Bdynamic", "dy", "call_shared"})) state.only_static = false;
      if (name == "a") state.only_static = value == "archive";
      if (name == "push-state") saved.push_back(state.only_static);
      if (name == "pop-state" && !saved.empty()) state.only_static = saved.pop_back_val();
      result_.is_partial |= name == "relocatable";
    }
    return inputs;
  }

  // Scans in parallel the inputs whose paths are known already. The other libraries are looked up
  // later and in order, since a linker script may add a search folder for those after it.
  void ScanAhead(std::vector<Input>& inputs) {
    std::vector<Input*> files;
    llvm::StringSet<> paths;
    for (Input& input : inputs) {
      if (input.kind == Input::kLibrary && !IsCompilersLibrary(input.name)) {
        const std::string path =
            search_.FindEarly(LibrarySearch::LibraryFiles(input.name, input.state.only_static));
        if (!path.empty()) input = {Input::kFile, path, input.state};
      }
      if (input.kind == Input::kFile && !IsRuntimeFile(input.name) &&
          !IsDeviceRuntimeFile(input.name) && paths.insert(input.name).second) {
        files.push_back(&input);
      }
    }
    ForEachInParallel(files, [&](Input& file) { file.needs = Scan(file); });
  }

  LinkNeeds Scan(const Input& file) const {
    const auto source = sources_.find(file.name);
    return ScanLinkInput(file.name, source == sources_.end() ? file.name : source->second,
                         file.state.lazy);
  }

  void AddFile(Input file) {
    if (IsRuntimeFile(file.name)) {
      result_.needs.has_runtime = result_.needs.cxx = true;
      result_.names_static_runtime |= file.name.ends_with(".a");
    } else if (!IsDeviceRuntimeFile(file.name) && seen_.insert(file.name).second) {
      LinkNeeds needs = file.needs ? *std::move(file.needs) : Scan(file);
      if (needs.is_script) AddScript(file.name, file.state, /*is_main=*/false);
      result_.needs.Merge(std::move(needs));
    }
  }

  void AddLibrary(StringRef name, InputState state) {
    const Words files = LibrarySearch::LibraryFiles(name, state.only_static);
    if (IsCompilersLibrary(name) || (IsUsuallySystemLibrary(name) && !search_.UserMayHave(files)))
      return;
    std::string path = search_.Find(files);
    // As for nvcc, the chosen toolkit's library wins over another toolkit's.
    const std::string own = FindInToolkit(name, state);
    if (!own.empty() && !IsSameFile(own, path) && search_.FindInNamedFolders(files).empty()) {
      path = result_.toolkit_libraries[name.str()] = own;
    }
    if (!path.empty()) return AddFile({Input::kFile, path, state});
    result_.has_unknown = true;
    result_.needs.has_runtime |= IsOneOf(name, {"cudart", "cudart_static"});
  }

  std::string FindInToolkit(StringRef name, InputState state) {
    if (!StartsWithAny(name, {"cu", "nv", "npp", "nccl"})) return "";
    const StatusOr<CudaToolkit> toolkit = ToolkitFor(search_.platform(), toolchain_.cuda);
    if (!toolkit.ok()) return "";
    const std::string shared = state.only_static ? "" : toolkit->SharedLibrary(name);
    return shared.empty() ? toolkit->StaticLibrary(name) : shared;
  }

  // For -T and INCLUDE.
  std::string FindScript(const std::string& name) {
    const std::string path = search_.WithSysroot(name);
    return Exists(path) ? path : search_.Find({path});
  }

  static std::string ReadScript(const std::string& path) {
    return IsRegularFile(path) ? ReadTextFile(path, kMaxScriptBytes).value_or("") : "";
  }

  void AddFoldersOf(const std::string& path) {
    if (!scripts_with_known_folders_.insert(RealPath(path)).second) return;
    for (const auto& [kind, name] : ParseLinkerScript(ReadScript(path)).commands) {
      if (kind == ScriptCommand::kSearchFolder) search_.AddFolder(name);
      if (kind == ScriptCommand::kInclude) AddFoldersOf(FindScript(name));
    }
  }

  void AddScript(const std::string& path, InputState state, bool is_main) {
    if (!scripts_.insert(RealPath(path)).second) return;  // A script may name itself.
    const std::string text = ReadScript(path);
    const LinkerScript script = ParseLinkerScript(text);
    result_.has_own_layout |= script.has_sections && ((is_main && !script.has_insert) ||
                                                      StringRef(text).contains("fatbin"));
    for (const auto& [kind, name] : script.commands) {
      switch (kind) {
        case ScriptCommand::kSearchFolder:
          search_.AddFolder(name);
          break;
        case ScriptCommand::kInclude:
          AddScript(FindScript(name), state, is_main);
          break;
        case ScriptCommand::kLibrary:
          AddLibrary(name, state);
          break;
        case ScriptCommand::kFile:
          const std::string file = FindScriptInput(name, path, is_main);
          result_.has_unknown |= file.empty();
          if (!file.empty()) AddFile({Input::kFile, file, state});
          break;
      }
    }
  }

  // The linkers look beside the script, in the working folder, and on the library path. gold leaves
  // out the working folder, and GNU ld does not look beside a script from -T.
  std::string FindScriptInput(const std::string& name, const std::string& script, bool is_main) {
    if (std::string path = search_.WithSysroot(name); path != name) return path;
    if (name.starts_with("/")) {
      const std::string& sysroot = search_.sysroot();
      const bool inside = !sysroot.empty() && IsWithin(RealPath(script), RealPath(sysroot));
      return inside ? sysroot + name : name;
    }
    const StringRef linker = linker_;
    std::string beside = JoinPath(ParentPath(script), name);
    if ((!is_main || ContainsAny(linker, {"lld", "gold", "mold"})) && Exists(beside)) return beside;
    if (!linker.contains("gold") && Exists(name)) return name;
    return search_.Find({name});
  }

  const Invocation& invocation_;
  const Toolchain& toolchain_;
  const ObjectSources& sources_;
  LibrarySearch& search_;
  std::string linker_;  // As the line names it, if it does.
  llvm::StringSet<> seen_;
  llvm::StringSet<> scripts_;
  llvm::StringSet<> scripts_with_known_folders_;
  LinkInputs result_;
};

}  // namespace

LinkInputs ReadLinkInputs(const Invocation& invocation, const Toolchain& toolchain,
                          ArrayRef<LinkerOption> options, const ObjectSources& sources,
                          LibrarySearch& search) {
  return Reader(invocation, toolchain, sources, search).Read(options);
}

}  // namespace gpucc
