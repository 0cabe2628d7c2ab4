#include "lib/cache/fingerprint.h"

#include <map>
#include <set>

#include "lib/action/builtin.h"
#include "lib/cache/fingerprint_format.h"
#include "lib/formats/directive_scan.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "lib/support/record.h"
#include "llvm/ADT/StringSet.h"

namespace gpucc {
namespace {

using namespace fingerprint_format;

Status Unpredictable(const std::string& why) { return absl::FailedPreconditionError(why); }

class Recorder {
 public:
  explicit Recorder(int64_t started) : started_(started), ways_(started) {}

  StatusOr<Words> Record(const ReadSet& read) {
    for (const std::string& path : std::set(read.tools.begin(), read.tools.end())) {
      const FileStamp stamp = StampOf(path).value_or(FileStamp{});
      if (IsRecent(stamp) || ways_.Changed(path)) return ChangedMeanwhile(path);
      Append(record_, {kTool, path, stamp.ToString(), ""});
    }
    // A forced include is looked for in the working folder first.
    search_dirs_ = {read.search_dirs.begin(), read.search_dirs.end()};
    search_dirs_.insert(".");
    for (const std::string& name : read.forced_includes) names_.try_emplace(name);
    precompiled_headers_ = read.takes_precompiled_headers;
    for (StringRef option : read.macro_options) {
      option.consume_front("-D");
      // Bazel defines __DATE__ and its kin as constants.
      const auto [name, value] = option.split('=');
      if (!value.empty()) constants_.insert(name);
    }
    for (const StringRef option : read.macro_options) {
      GPUCC_TRY(AddDirectives(DefinitionsOf(option), "the command line"));
    }
    for (const std::string& path : read.sources) {
      GPUCC_ASSIGN(const std::string text, AddFile(path));
      if (read.assembles_sources && AssemblerReadsFiles(text)) {
        return Unpredictable(Concat(path, " has assembly code that reads other files"));
      }
      GPUCC_TRY(AddDirectives(text, path));
    }
    if (const std::string why = macros_.Unpredictable(); !why.empty()) return Unpredictable(why);
    // The scan of directives cannot see the name in `#include MACRO` or -include. So each file that
    // was read is taken to have been looked up by its path below any search folder that holds it.
    for (const std::string& path : read.sources) {
      for (const std::string& folder : read.search_dirs) AddNameWithin(path, folder);
    }
    for (const auto& [name, only_asked] : names_) {
      for (const std::string& folder : search_dirs_) GPUCC_TRY(Look(folder, name, only_asked));
    }
    for (const auto& [folder, header] : beside_)
      GPUCC_TRY(Look(folder, header.name, header.only_asked));
    for (const auto& [path, folder] : folders_) {
      if (folder.lacks.empty()) continue;
      const std::string stamp =
          folder.stamp && !IsRecent(*folder.stamp) ? folder.stamp->ToString() : "";
      Append(record_, {kFolder, path, stamp, llvm::join(folder.lacks, "/")});
    }
    return std::move(record_);
  }

 private:
  struct Folder {
    std::optional<FileStamp> stamp;
    Words names;
    std::set<std::string> lacks;
  };

  bool IsRecent(const FileStamp& stamp) const { return ChangedSince(stamp, started_); }

  StatusOr<std::string> AddFile(const std::string& path) {
    if (!IsRegularFile(path)) return Error(Concat(path, " is not a regular file"));
    GPUCC_ASSIGN(std::string text, ReadFile(path));
    const std::optional<FileStamp> stamp = StampOf(path);  // After the read, to catch any write.
    if (!stamp || IsRecent(*stamp) || ways_.Changed(path)) return ChangedMeanwhile(path);
    Append(record_, {kFile, path, stamp->ToString(), HashText(text)});
    seen_.insert(path);
    sizes_.insert(stamp->size);
    return text;
  }

  Status AddDirectives(StringRef text, const std::string& path) {
    const Directives directives = ScanDirectives(text, macros_);
    if (!directives.unpredictable.empty())
      return Unpredictable(Concat(path, " uses ", directives.unpredictable));
    for (const std::string& macro : directives.clock_macros) {
      if (!constants_.contains(macro)) return Unpredictable(Concat(path, " uses ", macro));
    }
    const std::string own_folder = StringRef(path).contains('/') ? ParentPath(path) : ".";
    if (directives.has_computed_include) search_dirs_.insert(own_folder);
    for (const HeaderName& header : directives.headers) {
      names_[header.name] |= header.only_asked;
      if (header.quoted && header.only_asked) {
        search_dirs_.insert(own_folder);
      } else if (header.quoted) {
        beside_.emplace(own_folder, header);
      }
    }
    return OkStatus();
  }

  // gcc may name a system header by its resolved path.
  void AddNameWithin(StringRef path, const std::string& folder) {
    const auto [real, is_new] = real_paths_.try_emplace(folder);
    if (is_new) real->second = RealPath(folder);
    for (const StringRef spelling : {StringRef(folder), StringRef(real->second)}) {
      if (IsWithin(path, spelling))
        names_.try_emplace(path.substr(spelling.size()).ltrim('/').str());
    }
    if (folder == "." && !path.starts_with("/")) names_.try_emplace(path.str());
  }

  Folder& FolderAt(const std::string& path) {
    const auto [entry, is_new] = folders_.try_emplace(path);
    if (is_new) {
      entry->second.names = ListDirectory(path);
      entry->second.stamp = StampOf(path);  // After the listing, to catch any change.
    }
    return entry->second;
  }

  // An empty listing may only mean that the folder cannot be listed.
  static bool Holds(const Folder& folder, const std::string& path, std::string_view name) {
    return folder.names.empty() ? Exists(JoinPath(path, name))
                                : std::ranges::binary_search(folder.names, name);
  }

  // Looks for the header `name` in the folder `start`, one path component at a time, and records
  // the first component that is missing. If that appears later, the header may shadow another.
  Status Look(const std::string& start, StringRef name, bool only_asked) {
    std::string path = name.starts_with("/") ? "/" : start;
    for (const StringRef part : llvm::split(name, '/')) {
      if (part.empty() || part == ".") continue;
      Folder& folder = FolderAt(path);
      if (!folder.stamp || !folder.stamp->is_directory()) return AddPlace(path, folder.stamp);
      if (precompiled_headers_ && part.end() == name.end()) {
        const std::string precompiled = Concat(part, ".gch");
        if (Holds(folder, path, precompiled))
          return Error("it may use a precompiled header", {JoinPath(path, precompiled)});
        folder.lacks.insert(precompiled);
      }
      if (part != ".." && !Holds(folder, path, part)) {
        folder.lacks.emplace(part);
        return OkStatus();
      }
      path = JoinPath(path, part);
    }
    if (seen_.contains(path)) return OkStatus();

    // The file exists, but the compile did not read it under this path.
    const std::optional<FileStamp> stamp = StampOf(path);
    if (!stamp || stamp->is_directory()) return AddPlace(path, stamp);
    if (IsRecent(*stamp) || ways_.Changed(path)) return ChangedMeanwhile(path);
    // #pragma once also skips a copy of a file that was already read. An edit to that copy would
    // bring it into the compile, so any file that could be such a copy is hashed too.
    if (stamp->is_regular() && sizes_.contains(stamp->size)) return AddFile(path).status();
    return only_asked ? AddPlace(path, stamp) : OkStatus();
  }

  Status AddPlace(const std::string& path, const std::optional<FileStamp>& stamp) {
    if (places_.insert(path).second) Append(record_, {kPlace, path, "", TypeOf(stamp)});
    return OkStatus();
  }

  int64_t started_;
  PathWatch ways_;
  bool precompiled_headers_ = false;
  Words record_;
  std::set<std::string> search_dirs_;
  std::map<std::string, bool> names_;  // With whether __has_include asks for it.
  std::set<std::pair<std::string, HeaderName>> beside_;
  std::map<std::string, Folder> folders_;
  std::map<std::string, std::string> real_paths_;
  MacroNames macros_;
  llvm::StringSet<> constants_;
  llvm::StringSet<> seen_;
  llvm::StringSet<> places_;
  std::set<uint64_t> sizes_;
};

// Having no fingerprint does not fail the compile, so the output holds either it or the reason.
Status WriteFingerprint(BuiltinCall& call) {
  const StatusOr<ReadSet> read = LoadReadSets(call.inputs);
  const StatusOr<Words> fingerprint =
      read.ok() ? TakeFingerprint(*read, std::stoll(call.arguments[0])) : read.status();
  return WriteFile(call.outputs[0], fingerprint.ok() ? PackRecord(*fingerprint)
                                                     : Concat("!", Message(fingerprint.status())));
}
const Builtin kFingerprint("fingerprint", WriteFingerprint);

}  // namespace

StatusOr<Words> TakeFingerprint(const ReadSet& read, int64_t started) {
  return Recorder(started).Record(read);
}

Step FingerprintStep(const Words& read_sets, const std::string& output, int64_t started) {
  return kFingerprint.MakeStep(read_sets, {output}, std::to_string(started));
}

StatusOr<Words> LoadFingerprint(const std::string& path) {
  GPUCC_ASSIGN(const std::string bytes, ReadFile(path));
  std::optional<Words> fingerprint = UnpackRecord(bytes);
  if (!fingerprint) return Error(StringRef(bytes).substr(1));
  return *std::move(fingerprint);
}

}  // namespace gpucc
