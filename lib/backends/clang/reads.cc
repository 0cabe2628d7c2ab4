#include "lib/backends/clang/reads.h"

#include "lib/action/builtin.h"
#include "lib/action/read_set.h"
#include "lib/formats/depfile.h"
#include "lib/support/files.h"
#include "lib/support/make_quoting.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

bool IsInAny(StringRef path, const Words& folders) {
  return llvm::any_of(folders, [&](const std::string& folder) {
    return folder == "." ? !path.starts_with("/") : IsWithin(path, folder);
  });
}

struct HeaderSearch {
  Words user_dirs;
  Words system_dirs;
  Words macro_options;
  std::string unknown;  // An option that changes the search in a way not followed here.
};

HeaderSearch SearchOf(const Words& argv) {
  HeaderSearch search;
  for (size_t i = 2; i < argv.size(); ++i) {
    const StringRef word = argv[i];
    const StringRef next = i + 1 < argv.size() ? StringRef(argv[i + 1]) : "";
    if (word == "-x") {
      search.user_dirs.push_back(AsInDepfile(ParentPath(i + 2 < argv.size() ? argv[i + 2] : "")));
    } else if (word.starts_with("-D")) {
      search.macro_options.emplace_back(word == "-D" ? next : word);
    } else if (word.starts_with("-I")) {
      search.user_dirs.push_back(AsInDepfile(word == "-I" ? next : word.drop_front(2)));
    } else if (word == "-iquote") {
      search.user_dirs.push_back(AsInDepfile(next));
    } else if (word.ends_with("-isystem") || IsOneOf(word, {"-idirafter", "-isystem-after"})) {
      search.system_dirs.push_back(AsInDepfile(next));
    } else if (StartsWithAny(word, {"-iwith", "-iframework", "-F", "-isystem", "-iquote",
                                    "-idirafter", "-working-directory"})) {
      search.unknown = word.str();
    }
  }
  for (const std::string& folder : ConcatWords({search.user_dirs, search.system_dirs})) {
    if (StartsWithAny(folder, {"=", "$SYSROOT"}) || IsRegularFile(folder)) search.unknown = folder;
  }
  return search;
}

// Turns clang's list of the files that it read into a read set and two make rules. The first
// argument is that list, which is rewritten without temporary files. The second gets the rule for
// -MMD. clang writes only one list for each run, and the cache needs the full one, so system
// headers are told by their folders. A header that may be the user's stays in the rule.
Status SortReadFiles(BuiltinCall& call) {
  const HeaderSearch search = SearchOf(call.step.action.command.argv);
  GPUCC_ASSIGN(const std::string list, ReadFile(call.arguments[0]));
  ReadSet read{PrerequisiteFiles(list), search.user_dirs, {}, search.macro_options, true};
  std::erase_if(read.sources,
                [&](StringRef path) { return IsWithin(path, ParentPath(call.arguments[0])); });
  Append(read.search_dirs, search.system_dirs);
  if (!search.unknown.empty()) read.why_incomplete = "gpucc cannot follow " + search.unknown;
  std::string all = "pass:";
  std::string users = all;
  for (const std::string& path : read.sources) {
    all += " " + QuoteForMake(path);
    if (!IsInAny(path, search.system_dirs) || IsInAny(path, search.user_dirs))
      users += " " + QuoteForMake(path);
  }
  GPUCC_TRY(WriteFile(call.arguments[0], all));
  GPUCC_TRY(WriteFile(call.arguments[1], users));
  return WriteReadSet(call.step.action.read_set, read);
}
const Builtin kSortReadFiles("sort read files", SortReadFiles);

}  // namespace

std::string ListReadFiles(const GpuJob& job, const std::string& target, Action& action) {
  const std::string stem = Concat(job.scratch, "/", target);
  const Words rules = {stem + ".d", stem + ".user.d"};
  Append(action.command.argv, {"-dependency-file", rules[0], "-MT", "pass", "-sys-header-deps"});
  if (job.depfile.missing_headers_are_generated) action.command.argv.emplace_back("-MG");
  action.filters.push_back(kSortReadFiles.With(rules));
  action.read_set = stem + ".read";
  Append(action.outputs, {rules[0], rules[1], action.read_set});
  action.properties = {{"source", job.source}};
  return rules[job.depfile.user_headers_only ? 1 : 0];
}

}  // namespace gpucc
