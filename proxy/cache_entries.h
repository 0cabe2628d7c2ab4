// gpucc's own cache entries, kept in the cluster's action cache. Each is the one output of a
// made-up action whose command holds the entry's key.
#pragma once

#include "proxy/storage.h"

namespace gpucc::proxy {

StatusOr<std::string> GetEntry(Connection& connection, Storage& storage, const Caller& caller,
                               const std::string& key);
Status PutEntry(Connection& connection, Storage& storage, const Caller& caller,
                const std::string& key, std::string entry);

}  // namespace gpucc::proxy
