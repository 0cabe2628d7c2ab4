// The precompiled headers in the cache, each under the digest of its boundary.
#pragma once

#include "lib/cache/store.h"
#include "lib/support/status.h"

namespace gpucc::warm {

class HeaderStore {
 public:
  explicit HeaderStore(Store& store) : store_(store) {}

  bool Has(const std::string& digest) const;
  // A path for gcc to write a new header to.
  std::string TemporaryPath() const;
  // Takes over that file, which was made with the placeholder for the module id. Fails with
  // kFailedPrecondition if no other id can be put in its place.
  Status Add(const std::string& digest, const std::string& path);
  // Verifies the header, and makes it appear at `path`, with `id` as its module id.
  Status Provide(const std::string& digest, StringRef id, const std::string& path) const;

  // A refusal says that no header may end at this boundary, or at any after it.
  void Refuse(const std::string& digest);
  bool IsRefused(const std::string& digest) const;
  // Gives false if too many compiles with this header have had to be done again without it.
  bool CountUse(const std::string& digest, bool was_in_vain);

 private:
  Store& store_;
};

}  // namespace gpucc::warm
