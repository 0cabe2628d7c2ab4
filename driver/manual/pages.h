// The manual as docs/reference.md and as gpucc(1).
#pragma once

#include <string>

namespace gpucc {

std::string MarkdownReference();
std::string ManPage();

}  // namespace gpucc
