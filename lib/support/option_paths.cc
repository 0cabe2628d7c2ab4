#include "lib/support/option_paths.h"

#include <climits>

namespace gpucc {

Words PathsInOption(StringRef option) {
  if (option.starts_with("-frandom-seed=")) return {};  // Often the output's name, but only a seed.
  constexpr StringRef kSeparators = "=,";
  Words paths;
  for (size_t at = option.find_first_of(kSeparators); at != StringRef::npos;
       at = option.find_first_of(kSeparators, at + 1)) {
    const StringRef rest = option.substr(at + 1);
    const StringRef item = rest.substr(0, rest.find_first_of(kSeparators));
    if (item.size() < rest.size() && rest.size() < PATH_MAX) paths.push_back(rest.str());
    if (!item.empty()) paths.push_back(item.str());
  }
  return paths;
}

}  // namespace gpucc
