#include "lib/action/read_set.h"

#include "lib/support/files.h"
#include "lib/support/record.h"
#include "llvm/ADT/StringSet.h"

namespace gpucc {
namespace {

constexpr StringRef kMagic = "\177gpucc read set\n";
constexpr std::array kLists = {&ReadSet::sources, &ReadSet::search_dirs, &ReadSet::tools,
                               &ReadSet::macro_options, &ReadSet::forced_includes};

}  // namespace

Status WriteReadSet(const std::string& path, const ReadSet& set) {
  Words record = {set.why_incomplete, set.assembles_sources ? "1" : "",
                  set.takes_precompiled_headers ? "1" : ""};
  for (const auto list : kLists) record.push_back(PackRecord(set.*list));
  return WriteFile(path, Concat(kMagic, PackRecord(record)));
}

bool IsReadSet(StringRef bytes) { return bytes.starts_with(kMagic); }

StatusOr<ReadSet> LoadReadSets(ArrayRef<std::string> paths) {
  ReadSet all;
  for (const std::string& path : paths) {
    GPUCC_ASSIGN(const std::string bytes, ReadFile(path));
    const Words record = UnpackRecord(StringRef(bytes).substr(kMagic.size())).value_or(Words{});
    if (record.size() != 3 + kLists.size()) return Error("its list of headers is damaged");
    if (!record[0].empty()) return Error(record[0]);
    all.assembles_sources |= !record[1].empty();
    all.takes_precompiled_headers |= !record[2].empty();
    for (const auto& [i, list] : llvm::enumerate(kLists))
      Append(all.*list, UnpackRecord(record[3 + i]).value_or(Words{}));
  }
  for (const auto list : kLists) {
    llvm::StringSet<> seen;
    std::erase_if(all.*list, [&](StringRef word) { return !seen.insert(word).second; });
  }
  return all;
}

}  // namespace gpucc
