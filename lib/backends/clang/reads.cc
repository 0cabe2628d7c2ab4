#include "lib/backends/clang/reads.h"

#include "lib/backends/depfile.h"
#include "lib/options/parser.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// Spelled as the front end's list spells the files in it.
std::string AsListed(StringRef folder) {
  while (folder.consume_front("./")) folder = folder.ltrim('/');
  if (folder.size() > 1) folder = folder.rtrim('/');
  return folder.empty() ? "." : folder.str();
}

bool IsInAny(StringRef path, const Words& folders) {
  return llvm::any_of(folders, [&](const std::string& folder) {
    return folder == "." ? !path.starts_with("/") : IsWithin(path, folder);
  });
}

}  // namespace

FrontEndReads::FrontEndReads(ClangCommand& command, const std::string& scratch,
                             bool missing_headers_are_generated)
    : scratch_(scratch), list_path_(Concat(scratch, "/", command.target, ".d")) {
  const Words& argv = command.argv;
  for (size_t i = 2; i < argv.size(); ++i) {
    const StringRef word = argv[i];
    const StringRef next = i + 1 < argv.size() ? StringRef(argv[i + 1]) : "";
    if (word == "-x") {
      user_dirs_.push_back(AsListed(ParentPath(i + 2 < argv.size() ? argv[i + 2] : "")));
    } else if (word.starts_with("-D")) {
      macro_options_.emplace_back(word == "-D" ? next : word);
    } else if (word.starts_with("-I")) {
      user_dirs_.push_back(AsListed(word == "-I" ? next : word.drop_front(2)));
    } else if (word == "-iquote") {
      user_dirs_.push_back(AsListed(next));
    } else if (word.ends_with("-isystem") || IsOneOf(word, {"-idirafter", "-isystem-after"})) {
      system_dirs_.push_back(AsListed(next));
    } else if (StartsWithAny(word, {"-iwith", "-iframework", "-F", "-isystem", "-iquote",
                                    "-idirafter", "-working-directory"})) {
      unknown_search_ = word.str();
    }
  }
  for (const std::string& folder : llvm::concat<const std::string>(user_dirs_, system_dirs_)) {
    if (StartsWithAny(folder, {"=", "$SYSROOT"}) || IsRegularFile(folder)) unknown_search_ = folder;
  }
  Append(command.argv, {"-dependency-file", list_path_, "-MT", "pass", "-sys-header-deps"});
  if (missing_headers_are_generated) command.argv.emplace_back("-MG");
  command.outputs.push_back(list_path_);
}

StatusOr<Words> FrontEndReads::Files() const {
  GPUCC_ASSIGN(const std::string rule, ReadFile(list_path_));
  Words files = PrerequisiteFiles(rule);
  std::erase_if(files, [&](StringRef path) { return IsWithin(path, scratch_); });
  return files;
}

Status FrontEndReads::AddTo(Origins& origins) const {
  if (!unknown_search_.empty()) return Error(Concat("gpucc cannot follow ", unknown_search_));
  GPUCC_ASSIGN(const Words files, Files());
  Append(origins.sources, files);
  Append(origins.search_dirs, user_dirs_);
  Append(origins.search_dirs, system_dirs_);
  Append(origins.macro_options, macro_options_);
  for (Words* words : {&origins.sources, &origins.search_dirs, &origins.macro_options}) {
    llvm::sort(*words);
    words->erase(std::unique(words->begin(), words->end()), words->end());
  }
  origins.assembles_sources = true;
  return OkStatus();
}

// clang writes one list for each run, and the cache needs the full one. So -MMD's is worked out
// from the folders, and a header that may be the user's is kept.
bool FrontEndReads::IsSystemHeader(StringRef path) const {
  return IsInAny(path, system_dirs_) && !IsInAny(path, user_dirs_);
}

StatusOr<std::string> FrontEndReads::MakeRule(bool user_headers_only) const {
  GPUCC_ASSIGN(const Words files, Files());
  std::string rule = "pass:";
  for (const std::string& path : files) {
    if (!user_headers_only || !IsSystemHeader(path)) rule += " " + QuoteForMake(path);
  }
  return rule;
}

}  // namespace gpucc
