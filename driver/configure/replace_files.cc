#include "driver/configure/replace_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <deque>

#include "lib/support/files.h"
#include "lib/support/interrupt.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

// A file beside `path` that can take its place. It is removed if it never does.
class Draft {
 public:
  explicit Draft(const std::string& path)
      : path_(path), temporary_(JoinPath(ParentPath(path), ".gpucc-" + RandomName())) {}
  Draft(const Draft&) = delete;
  ~Draft() { RemoveRegularFile(temporary_); }

  Status Write(StringRef text) const {
    struct stat old{};
    const bool exists = stat(path_.c_str(), &old) == 0;
    const Descriptor file(
        open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666));
    bool ok = file && WriteAll(file.get(), text);
    if (ok && exists) {
      // Only root may give a file away, but its group can be kept by any member.
      [[maybe_unused]] const bool kept = fchown(file.get(), old.st_uid, old.st_gid) == 0 ||
                                         fchown(file.get(), geteuid(), old.st_gid) == 0;
      ok = fchmod(file.get(), old.st_mode & ALLPERMS) == 0;
    }
    return Result(ok && fsync(file.get()) == 0);
  }

  Status Install() const { return Result(std::rename(temporary_.c_str(), path_.c_str()) == 0); }

 private:
  Status Result(bool ok) const { return ok ? OkStatus() : FileError("write", path_, LastError()); }

  std::string path_;
  std::string temporary_;
};

// Both texts are on the disk before anything is renamed, so that undoing needs no space.
struct Change {
  explicit Change(const std::string& real_path)
      : path(real_path), existed(Exists(path)), next(path), previous(path) {}

  void Undo() const {
    if (!existed) {
      RemoveRegularFile(path);
    } else if (const Status status = previous.Install(); !status.ok()) {
      Say("warning", Concat("'", path, "' has its new lines all the same: ", Message(status)));
    }
  }

  std::string path;
  bool existed;
  Draft next;
  Draft previous;
};

Status Prepare(const NewText& file, std::deque<Change>& changes) {
  const std::string path = RealPath(file.path);
  struct stat link{};
  const bool exists = lstat(path.c_str(), &link) == 0;
  if (exists && S_ISLNK(link.st_mode)) {
    return Error(Concat("'", path, "' is a link to nothing"),
                 {.hint = "remove it, or create the file that it names"});
  }
  if (!exists) return changes.emplace_back(path).next.Write(file.text);
  GPUCC_ASSIGN(const std::string old_text, ReadFile(path));
  if (old_text == file.text) return OkStatus();
  // A rename would get round a file's being read-only.
  if (access(path.c_str(), W_OK) != 0) return FileError("write", path, LastError());
  const Change& change = changes.emplace_back(path);
  GPUCC_TRY(change.next.Write(file.text));
  return change.previous.Write(old_text);
}

}  // namespace

Status ReplaceFiles(ArrayRef<NewText> files) {
  CatchInterrupts();
  std::deque<Change> changes;
  for (const NewText& file : files) GPUCC_TRY(Prepare(file, changes));
  for (size_t i = 0; i < changes.size(); ++i) {
    if (Status status = changes[i].next.Install(); !status.ok()) {
      while (i-- > 0) changes[i].Undo();
      return status;
    }
  }
  return OkStatus();
}

}  // namespace gpucc
