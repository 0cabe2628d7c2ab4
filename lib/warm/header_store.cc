#include "lib/warm/header_store.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/formats/module_id_text.h"
#include "lib/support/files.h"
#include "lib/support/find_word.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "llvm/Support/xxhash.h"

// Beside each header is a record: the file's checksum, and then the offsets of the module id in it.
namespace gpucc::warm {
namespace {

// A compile that is done again wastes a third of what one that succeeds saves.
constexpr int kCreditForUse = 2;
constexpr int kMaxCredit = 8;
constexpr int kMinCredit = -1;

std::string Checksum(StringRef bytes) { return Concat(llvm::xxh3_64bits(bytes)); }
std::string RecordName(StringRef kind, const std::string& digest) {
  return HashWords({kind.str(), digest});
}

}  // namespace

bool HeaderStore::Has(const std::string& digest) const {
  return Exists(JoinPath(store_.LargeFolder(), digest));
}

std::string HeaderStore::TemporaryPath() const {
  CreateDirectories(store_.LargeFolder()).IgnoreError();
  return Concat(store_.LargeFolder(), "/.gpucc-", RandomName());
}

Status HeaderStore::Add(const std::string& digest, const std::string& path) {
  const auto file = MapFile(path);
  if (!file.ok()) return Error("the cache cannot be written");
  const StringRef bytes = (*file)->getBuffer();
  Words record = {Checksum(bytes)};
  const std::string id = PlaceholderModuleId();
  for (size_t at = 0; (at = FindWord(bytes, id, at)) != StringRef::npos; at += id.size()) {
    // That is the text of a __PRETTY_FUNCTION__, from which a constant may have been computed.
    if (bytes.substr(at + id.size()).starts_with("::"))
      return absl::FailedPreconditionError("its headers read the name of an anonymous namespace");
    record.push_back(Concat(at));
  }
  store_.Save(RecordName("header", digest), record);
  if (rename(path.c_str(), JoinPath(store_.LargeFolder(), digest).c_str()) != 0)
    return Error("the cache cannot be written");
  store_.TrimLargeFiles();
  return OkStatus();
}

Status HeaderStore::Provide(const std::string& digest, StringRef id,
                            const std::string& path) const {
  const std::string stored = AbsolutePath(JoinPath(store_.LargeFolder(), digest));
  const std::optional<Words> record = store_.Load(RecordName("header", digest));
  const auto file = MapFile(stored);
  if (!file.ok() || !record || record->empty() ||
      record->front() != Checksum((*file)->getBuffer())) {
    RemoveRegularFile(stored);
    return Error("its precompiled header was damaged or removed");
  }
  utimensat(AT_FDCWD, stored.c_str(), nullptr, 0);
  bool is_written = true;
  if (record->size() == 1 || id == PlaceholderModuleId()) {
    is_written = symlink(stored.c_str(), path.c_str()) == 0;
  } else {
    const Descriptor copy(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    is_written = WriteAll(copy.get(), (*file)->getBuffer());
    for (const std::string& offset : llvm::drop_begin(*record))
      is_written &=
          std::cmp_equal(pwrite(copy.get(), id.data(), id.size(), std::stoll(offset)), id.size());
  }
  return is_written ? OkStatus() : Error("a temporary file cannot be written");
}

void HeaderStore::Refuse(const std::string& digest) {
  store_.Save(RecordName("refused header", digest), {digest});
}

bool HeaderStore::IsRefused(const std::string& digest) const {
  return store_.Load(RecordName("refused header", digest)).has_value();
}

bool HeaderStore::CountUse(const std::string& digest, bool was_in_vain) {
  const std::string name = RecordName("header's credit", digest);
  int credit = 0;
  llvm::to_integer(llvm::join(store_.Load(name).value_or(Words{}), ""), credit);
  credit = std::min(credit + (was_in_vain ? -1 : kCreditForUse), kMaxCredit);
  store_.Save(name, {Concat(credit)});
  return credit >= kMinCredit;
}

}  // namespace gpucc::warm
