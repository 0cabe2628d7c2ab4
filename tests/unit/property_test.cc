// Runs every fuzz target on its samples, and on seeded random edits of them.

#include <csignal>
#include <random>

#include "gtest/gtest.h"
#include "tests/fuzz/target.h"

namespace gpucc::fuzz {
namespace {

constexpr int kInputsPerTarget = 1500;

// Replaces a few pieces by nothing, a byte, or a piece of any sample.
std::string Edited(const Words& samples, std::mt19937& random) {
  const auto below = [&](size_t bound) { return random() % bound; };
  std::string input = samples[below(samples.size())];
  for (size_t edits = 1 + below(4); edits > 0; --edits) {
    const std::string& other = samples[below(samples.size())];
    const std::string piece = other.substr(below(other.size()), below(16));
    const Words choices = {"", std::string(1, static_cast<char>(random())), piece, piece};
    const size_t at = below(input.size() + 1);
    const size_t length = below(4);
    input.replace(at, length, choices[below(choices.size())]);
  }
  return input;
}

using Properties = testing::TestWithParam<size_t>;

TEST_P(Properties, HoldForEditedSamples) {
  const Target target = AllTargets()[GetParam()];
  // In a child, since a property that fails aborts. Its last words are the input at fault.
  const auto check_all = [&] {
    static std::string input;
    std::signal(SIGABRT, [](int) { llvm::printEscapedString(input, llvm::errs()); });
    for (const std::string& sample : target.samples) target.check(input = sample);
    std::mt19937 random(GetParam());
    for (int i = 0; i < kInputsPerTarget; ++i) target.check(input = Edited(target.samples, random));
    std::_Exit(0);
  };
  EXPECT_EXIT(check_all(), testing::ExitedWithCode(0), "") << target.name;
}

INSTANTIATE_TEST_SUITE_P(, Properties, testing::Range<size_t>(0, AllTargets().size()));

}  // namespace
}  // namespace gpucc::fuzz
