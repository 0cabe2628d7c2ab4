#include "lib/warm/self_check.h"

#include "lib/formats/generated_c.h"
#include "lib/support/files.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"

namespace gpucc::warm {
namespace {

constexpr int kRunsToAgree = 3;
constexpr const char* kDiffered = "differed";
constexpr size_t kBytesShown = 160;

// A run from the start tests the rewritten text, and a fork tests the pause.
std::string KindOf(const Success& warm) { return warm.bytes_skipped == 0 ? "whole" : "resumed"; }

std::string Excerpt(StringRef text, size_t at) {
  std::string excerpt;
  llvm::raw_string_ostream stream(excerpt);
  llvm::printEscapedString(text.substr(at - std::min(at, kBytesShown / 2), kBytesShown), stream);
  return excerpt;
}

}  // namespace

Observation Observe(const Attempt& attempt, const ProcessResult& result, bool takes_outputs) {
  Observation seen = {{"the exit code", Concat(result.exit_code, " ", result.signal)},
                      {"the messages", result.err},
                      {"the standard output", result.out}};
  for (const std::string& path : attempt.step.action.outputs) {
    const std::string bytes = result.ok() ? ReadFile(path).value_or("") : "";
    // No compiler reads the .gpu file, whose names of local variables count the text's lines.
    seen[FileName(path)] = path.ends_with(".gpu") ? WithoutPositions(bytes) : bytes;
    if (takes_outputs) RemoveRegularFile(path);
  }
  return seen;
}

std::string FirstDifference(const Observation& warm, const Observation& cold) {
  for (const auto& [name, bytes] : warm) {
    const std::string& right = cold.at(name);
    if (bytes == right) continue;
    const size_t at = std::ranges::mismatch(bytes, right).in1 - bytes.begin();
    return Concat("in ", name, ", at byte ", at, ": \"", Excerpt(bytes, at), "\" instead of \"",
                  Excerpt(right, at), "\"");
  }
  return "";
}

SelfCheck::SelfCheck(const Attempt& attempt) : store_(attempt.cache.store()) {
  const Action& action = attempt.step.action;
  if (attempt.step.hints.is_verified_version) return;
  // For gcc, an input names the programs that it starts.
  Action program{.command = {{action.command.argv[0]}}};
  if (attempt.step.hints.warm_start == WarmStart::kGcc) program.inputs = {action.inputs.back()};
  const StatusOr<Key> key = attempt.cache.ActionKey(program, attempt.plan.scratch);
  name_ = HashWords({"self-check", key.ok() ? key->Digest() : RandomName()});
  runs_ = store_.Load(name_).value_or(Words{});
}

bool SelfCheck::HasFailed() const { return llvm::is_contained(runs_, kDiffered); }

bool SelfCheck::IsNeededFor(const Success& warm) const {
  return !name_.empty() && llvm::count(runs_, KindOf(warm)) < kRunsToAgree;
}

void SelfCheck::Record(const Success& warm, bool agrees) {
  if (!IsNeededFor(warm)) return;
  runs_ = store_.Load(name_).value_or(Words{});
  runs_.push_back(agrees ? KindOf(warm) : kDiffered);
  store_.Save(name_, runs_);
}

}  // namespace gpucc::warm
