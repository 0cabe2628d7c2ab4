#include "lib/cache/remote_health.h"

#include <ctime>

#include "lib/support/hash.h"

namespace gpucc {
namespace {

constexpr int64_t kPauseSeconds = 60;
// Longer, since a slow server gives no warning and uploads go on all the same.
constexpr int64_t kSlowSeconds = 600;

}  // namespace

RemoteHealth::RemoteHealth(Store& local, std::string destination, std::string url)
    : local_(local), destination_(std::move(destination)), url_(std::move(url)) {}

Status RemoteHealth::CheckReading() {
  const std::optional<std::string> reason = Recall(kCannotRead);
  return reason ? Error("paused, since " + *reason) : OkStatus();
}

bool RemoteHealth::MayUpload() { return !Recall(kCannotRead) && !Recall(kCannotWrite); }

bool RemoteHealth::IsSlow() { return Recall(kSlow).has_value(); }

void RemoteHealth::NoteSlow() {
  if (!IsSlow()) Note(kSlow, "");
}

std::optional<std::string> RemoteHealth::NoteFailure(Trouble trouble, const Status& reason) {
  const std::scoped_lock lock(mutex_);
  if (Recall(trouble) || Recall(kCannotRead)) return std::nullopt;
  Note(trouble, Message(reason));
  if (trouble == kRefusedOne)
    return Concat("the remote cache ", url_, " refused an upload: ", Message(reason));
  return Concat(trouble == kCannotRead ? "not using" : "not uploading to", " the remote cache ",
                url_, " for ", kPauseSeconds, " seconds: ", Message(reason));
}

// A note is a record of its time and its reason.
void RemoteHealth::Note(Trouble trouble, StringRef reason) {
  const std::scoped_lock lock(mutex_);
  own_notes_[trouble] = {std::to_string(std::time(nullptr)), reason.str()};
  local_.Save(KeyOf(trouble), own_notes_[trouble]);
}

std::optional<std::string> RemoteHealth::Recall(Trouble trouble) {
  const std::scoped_lock lock(mutex_);
  const int64_t lifetime = trouble == kSlow ? kSlowSeconds : kPauseSeconds;
  for (const Words& note : {own_notes_[trouble], local_.Load(KeyOf(trouble)).value_or(Words{})}) {
    int64_t start = 0;
    if (note.size() != 2 || !llvm::to_integer(note[0], start)) continue;
    const int64_t now = std::time(nullptr);
    if (start <= now && start > now - lifetime) return note[1];
  }
  return std::nullopt;
}

std::string RemoteHealth::KeyOf(Trouble trouble) const {
  return HashWords({"remote trouble", std::to_string(trouble), destination_});
}

}  // namespace gpucc
