#include "lib/prune/locator.h"

namespace gpucc::prune {

const Place& Locator::MoveTo(size_t offset) {
  for (; !directives_.empty() && directives_.front().offset < offset;
       directives_ = directives_.drop_front()) {
    const Directive& directive = directives_.front();
    if (directive.role != Directive::kMarker && directive.role != Directive::kIncludeMarker) {
      continue;
    }
    place_ = directive.place;
    --place_.line;  // Its own line feed is still to come.
    at_ = directive.offset;
  }
  while ((at_ = text_.take_front(offset).find('\n', at_)) != StringRef::npos) {
    ++place_.line;
    line_start_ = ++at_;
  }
  at_ = offset;
  return place_;
}

}  // namespace gpucc::prune
