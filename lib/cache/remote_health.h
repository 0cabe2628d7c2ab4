// What has lately gone wrong with a remote cache. It is noted in the local store, so that one
// process's timeout spares all the others theirs, and the user gets one warning and not hundreds.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "lib/cache/store.h"
#include "lib/support/status.h"

namespace gpucc {

// Safe to use from several threads.
class RemoteHealth {
 public:
  enum Trouble {
    kCannotRead,   // Pauses all requests.
    kCannotWrite,  // Pauses uploads.
    kRefusedOne,   // Pauses nothing.
    kSlow,         // Compiles do not wait for their uploads.
  };

  // Notes are kept for each `destination` (see DestinationOf), so correcting a setting ends a pause
  // at once. `url` is for warnings.
  RemoteHealth(Store& local, std::string destination, std::string url);

  // Fails, saying why, during a pause.
  Status CheckReading();
  bool MayUpload();
  bool IsSlow();

  // Gives the warning for the user, unless the trouble is already known.
  std::optional<std::string> NoteFailure(Trouble trouble, const Status& reason);
  void NoteSlow();

 private:
  // The reason for the trouble, if it is recent.
  std::optional<std::string> Recall(Trouble trouble);
  void Note(Trouble trouble, StringRef reason);
  std::string KeyOf(Trouble trouble) const;

  Store& local_;
  std::string destination_;
  std::string url_;
  std::recursive_mutex mutex_;
  std::map<Trouble, Words> own_notes_;  // The local store may be read-only.
};

}  // namespace gpucc
