#include "driver/subcommands.h"

#include "driver/cache_command.h"

namespace gpucc {

ArrayRef<Subcommand> Subcommands() {
  static constexpr Subcommand kSubcommands[] = {
      {"cache", "stats|clear|trim", "show, empty or shrink the cache", RunCacheCommand},
  };
  return kSubcommands;
}

}  // namespace gpucc
