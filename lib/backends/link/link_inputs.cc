#include "lib/backends/link/link_inputs.h"

#include <future>

#include "lib/options/option_table.h"
#include "lib/options/response_files.h"
#include "lib/support/environment.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/resources.h"
#include "llvm/ADT/StringSet.h"

namespace gpucc {
namespace {

constexpr size_t kFilesPerThread = 64;
constexpr size_t kMaxThreads = 8;

bool TakesValue(StringRef word) {
  static const Words options = Split(
      "-l -L -o -z -u -e -m -y -rpath --rpath -rpath-link --rpath-link --exclude-libs "
      "--dynamic-linker -dynamic-linker --dynamic-list --wrap -T -R -h -soname --soname -Map "
      "--version-script --out-implib --just-symbols -plugin",
      " ");
  return word.starts_with("-") && llvm::is_contained(options, word);
}

// The line as the linker sees it, with -l and -L joined to their values.
Words LinkerWords(const Invocation& invocation) {
  Words words;
  for (const Argument& argument : invocation.arguments) {
    StringRef first = argument.words[0];
    if (argument.kind == Argument::kLinkFile) {
      words.push_back(argument.words[0]);
    } else if (argument.kind != Argument::kLinkInput && !first.starts_with("-L")) {
      continue;
    } else if (first.consume_front("-Wl,")) {
      Append(words, Split(first, ","));
    } else {
      words.push_back(first == "-Xlinker" ? argument.words[1] : llvm::join(argument.words, ""));
    }
  }
  Words joined;
  for (std::string& word : ExpandResponseFiles(words).value_or(words)) {
    if (!joined.empty() && TakesValue(joined.back())) {
      joined.back() += word;
    } else {
      joined.push_back(std::move(word));
    }
  }
  return joined;
}

Words UserFolders(const Words& linker_words) {
  Words folders;
  for (StringRef word : linker_words) {
    if (word.consume_front("-L") || word.consume_front("--library-path="))
      folders.emplace_back(word);
  }
  return folders;
}

Words SystemFolders() {
  Words folders = Split(GetEnv("LIBRARY_PATH"), ":");

  for (const char* prefix : {"/usr", "", "/usr/local"}) {
    Append(folders, {Concat(prefix, "/lib/", MachineName(), "-linux-gnu"), Concat(prefix, "/lib64"),
                     Concat(prefix, "/lib")});
  }
  return folders;
}

struct InputFile {
  std::string path;
  bool lazy;
};

// The linker waits for this, so a long list is shared out.
LinkNeeds ScanAll(ArrayRef<InputFile> files) {
  const auto scan = [](ArrayRef<InputFile> part) {
    LinkNeeds needs;
    for (const InputFile& file : part) needs.Merge(ScanLinkInput(file.path, file.lazy));
    return needs;
  };
  if (files.size() < 2 * kFilesPerThread) return scan(files);
  const size_t threads =
      std::min({files.size() / kFilesPerThread, UsableCpus().size(), kMaxThreads});
  const size_t share = (files.size() + threads - 1) / threads;
  std::vector<std::future<LinkNeeds>> others;
  for (size_t at = share; at < files.size(); at += share) {
    others.push_back(std::async(scan, files.drop_front(at).take_front(share)));
  }
  LinkNeeds needs = scan(files.take_front(share));
  for (auto& other : others) needs.Merge(other.get());
  return needs;
}

class Reader {
 public:
  Reader(const Invocation& invocation, const CudaToolkit* toolkit)
      : words_(LinkerWords(invocation)),
        user_folders_(UserFolders(words_)),
        toolkit_(toolkit),
        only_static_(invocation.HasFlag("-static") || invocation.HasFlag("-static-pie")) {}

  LinkInputs Read() {
    while (!words_.empty()) {
      for (const std::string& word : words_) Add(word);
      result_.needs.Merge(ScanAll(std::exchange(files_, {})));
      words_ = std::exchange(result_.needs.script_inputs, {});
    }
    return std::move(result_);
  }

 private:
  void Add(StringRef word) {
    if (!word.starts_with("-")) return AddFile(word.str());
    if (word.consume_front("-l") || word.consume_front("--library=")) return AddLibrary(word);
    word = word.ltrim('-');
    if (IsOneOf(word, {"start-lib", "end-lib"})) lazy_ = word == "start-lib";
    if (IsOneOf(word, {"Bstatic", "static", "dn", "non_shared"})) only_static_ = true;
    if (IsOneOf(word, {"Bdynamic", "dy", "call_shared"})) only_static_ = false;
    result_.is_partial |= IsOneOf(word, {"r", "relocatable"});
    if (word == "push-state") saved_states_.push_back(only_static_);
    if (word == "pop-state" && !saved_states_.empty()) only_static_ = saved_states_.pop_back_val();
  }

  void AddFile(const std::string& path) {
    const StringRef name = StringRef(path).substr(path.rfind('/') + 1);
    if (StartsWithAny(name, {"libcudart.so", "libcudart_static.a"})) {
      result_.needs.has_runtime = result_.needs.cxx = true;
      result_.names_static_runtime |= name.ends_with(".a");
    } else if (name != "libcudadevrt.a" && seen_.insert(path).second) {  // nvlink adds that itself.
      files_.push_back({path, lazy_});
    }
  }

  void AddLibrary(StringRef name) {
    if (IsOneOf(name, {"c", "m", "dl", "rt", "pthread", "util", "stdc++", "stdc++fs", "c++", "gcc",
                       "gcc_s", "gcc_eh", "atomic", "gomp", "gfortran", "quadmath"})) {
      return;
    }
    std::string path = FindLibrary(name, user_folders_);
    if (path.empty()) {
      path = FindLibrary(name, system_folders_);
      // As for nvcc, the chosen toolkit's library wins over another toolkit's.
      if (const std::string own = FindInToolkit(name); !own.empty() && !IsSameFile(own, path)) {
        path = result_.toolkit_libraries[name.str()] = own;
      }
    }
    if (!path.empty()) return AddFile(path);
    result_.has_unknown = true;
    result_.needs.has_runtime |= IsOneOf(name, {"cudart", "cudart_static"});
  }

  std::string FindLibrary(StringRef name, const Words& folders) const {
    Words files = {Concat("lib", name, ".so"), Concat("lib", name, ".a")};
    if (only_static_) files.erase(files.begin());
    if (name.consume_front(":")) files = {name.str()};
    for (const std::string& folder : folders) {
      for (const std::string& file : files) {
        if (std::string path = JoinPath(folder, file); Exists(path)) return path;
      }
    }
    return "";
  }

  std::string FindInToolkit(StringRef name) const {
    if (toolkit_ == nullptr || !StartsWithAny(name, {"cu", "nv", "npp", "nccl"})) return "";
    const std::string shared = only_static_ ? "" : toolkit_->SharedLibrary(name);
    return shared.empty() ? toolkit_->StaticLibrary(name) : shared;
  }

  Words words_;
  Words user_folders_;
  Words system_folders_ = SystemFolders();
  const CudaToolkit* toolkit_;
  bool only_static_;
  llvm::SmallVector<bool> saved_states_;
  bool lazy_ = false;
  llvm::StringSet<> seen_;
  std::vector<InputFile> files_;
  LinkInputs result_;
};

}  // namespace

LinkInputs ReadLinkInputs(const Invocation& invocation, const CudaToolkit* toolkit) {
  return Reader(invocation, toolkit).Read();
}

}  // namespace gpucc
