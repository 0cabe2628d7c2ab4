// What the manual says, drawn from the tables of options, settings and subcommands.
#pragma once

#include <string>
#include <vector>

#include "driver/subcommands.h"
#include "lib/options/option_table.h"
#include "lib/options/settings.h"

namespace gpucc {

inline constexpr StringRef kSummary =
    "Compiles and links C, C++, CUDA, HIP and SYCL. It takes gcc's options, clang's\n"
    "for GPU code and nvcc's. Any that it does not know go to the host compiler.";

struct ManualEntry {
  Words terms;
  std::string text;
};

struct ManualSection {
  std::string title;
  std::string introduction;
  std::vector<ManualEntry> entries;
};

std::vector<ManualSection> ManualSections();

std::string Usage(const OptionSpec& spec, StringRef spelling);
std::string Usage(const SettingSpec& spec);
std::string Usage(const Subcommand& subcommand);

}  // namespace gpucc
