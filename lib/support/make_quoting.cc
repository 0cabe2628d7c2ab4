#include "lib/support/make_quoting.h"

namespace gpucc {

std::string QuoteForMake(StringRef path) {
  std::string text;
  size_t backslashes = 0;
  for (const char c : path) {
    if (c == ' ' || c == '\t') text.append(backslashes + 1, '\\');
    if (c == '#') text += '\\';
    if (c == '$') text += '$';
    backslashes = c == '\\' ? backslashes + 1 : 0;
    text += c;
  }
  return text;
}

std::string UnquoteFromMake(StringRef quoted) {
  std::string name;
  size_t backslashes = 0;
  for (const char c : ReplaceAll(quoted, "$$", "$")) {
    if (c == ' ' || c == '\t') name.erase(name.size() - ((backslashes + 1) / 2));
    if (c == '#' && backslashes > 0) name.pop_back();
    backslashes = c == '\\' ? backslashes + 1 : 0;
    name += c;
  }
  return name;
}

}  // namespace gpucc
