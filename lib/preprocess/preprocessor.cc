#include "lib/preprocess/preprocessor.h"

#include "lib/preprocess/pass.h"

namespace gpucc::preprocess {
namespace {

// Each answer can lead to another branch of an #if, with new questions.
constexpr int kMaxRounds = 8;

}  // namespace

StatusOr<Preprocessor> Preprocessor::Make(Gcc gcc) {
  GPUCC_ASSIGN(Dialect dialect, gcc.Describe());
  return Preprocessor(std::move(gcc), std::move(dialect));
}

Preprocessor::Preprocessor(Gcc gcc, Dialect dialect)
    : gcc_(std::move(gcc)), shared_(std::make_unique<Shared>(std::move(dialect))) {}
Preprocessor::Preprocessor(Preprocessor&&) noexcept = default;
Preprocessor::~Preprocessor() = default;

StatusOr<Output> Preprocessor::Run(const Request& request, bool expands_text) {
  for (int round = 0; round < kMaxRounds; ++round) {
    StatusOr<Output> output = RunPass(*shared_, request, expands_text);
    if (shared_->guesses.empty()) return output;
    const auto guesses = std::exchange(shared_->guesses, {});
    const auto questions = llvm::make_first_range(guesses);
    GPUCC_ASSIGN(const Words answers, gcc_.Answer({questions.begin(), questions.end()}));
    bool were_guessed = true;
    for (const auto& [guess, answer] : llvm::zip_equal(guesses, answers)) {
      shared_->answers[guess.first] = answer;
      were_guessed &= answer == guess.second;
    }
    if (were_guessed) return output;
  }
  return Error("the headers have too many questions for gcc");
}

}  // namespace gpucc::preprocess
