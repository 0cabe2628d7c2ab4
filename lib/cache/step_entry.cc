#include "lib/cache/step_entry.h"

#include "lib/cache/fingerprint.h"
#include "lib/support/files.h"
#include "lib/support/option_paths.h"
#include "lib/support/paths.h"

namespace gpucc {
namespace {

bool AnyFileContains(const Words& paths, StringRef word) {
  return llvm::any_of(paths, [&](const std::string& path) {
    const StatusOr<std::string> text = ReadFile(path);
    return !text.ok() || StringRef(*text).contains(word);
  });
}

}  // namespace

std::string UndeclaredOutput(const Plan& plan, const Step& step, int64_t started) {
  for (const std::string& word : step.command.argv) {
    if (!word.starts_with('-') || word.starts_with("-D")) continue;
    for (const std::string& path : PathsInOption(word)) {
      if (IsWithin(path, plan.scratch) || llvm::is_contained(step.outputs, path)) continue;
      const std::optional<FileStamp> stamp = StampOf(path);
      if (stamp && stamp->is_regular() && ChangedSince(*stamp, started)) return path;
    }
  }
  return "";
}

StepEntry::StepEntry(Cache& cache, const Plan& plan, const Step& step)
    : cache_(cache),
      plan_(plan),
      step_(step),
      started_(FileClockNow()),
      key_(cache.StepKey(plan, step)) {}

StatusOr<Key> StepEntry::KeyWithoutRareMacro() const {
  const StringRef macro = step_.rare_macro;
  Step without = step_;
  Words& argv = without.command.argv;
  const auto is_definition = [&](StringRef word) {
    return word.starts_with(Concat("-D", macro, "="));
  };
  if (macro.empty() || std::erase_if(argv, is_definition) != 1 ||
      llvm::any_of(argv, [&](StringRef word) { return word.contains(macro); })) {
    return Error("the macro counts");
  }
  without.facts.push_back({"unused macro", macro.str()});
  return cache_.StepKey(plan_, without);
}

Lookup StepEntry::Find() {
  if (!key_.ok()) return {.why_not = Message(key_.status()).str()};
  if (!step_.origins) return cache_.FindStep(*key_, plan_, step_);
  const StatusOr<Key> loose_key = KeyWithoutRareMacro();
  if (!loose_key.ok()) return cache_.FindCompile(*key_, Identity());
  Lookup loose = cache_.FindCompile(*loose_key, Identity());
  if (loose.result) return loose;
  const Lookup exact = cache_.FindCompile(*key_, Identity());
  return exact.result ? exact : loose;
}

void StepEntry::Save(const std::string& messages, double cpu_seconds) {
  if (!key_.ok() || !UndeclaredOutput(plan_, step_, started_).empty()) return;
  if (!step_.origins) return cache_.SaveStep(*key_, plan_, step_, messages, cpu_seconds);
  const StatusOr<Origins> origins = step_.origins();
  if (!origins.ok()) return;
  const StatusOr<Key> loose_key = KeyWithoutRareMacro();
  const bool loose = loose_key.ok() && !AnyFileContains(origins->sources, step_.rare_macro);
  // Last, so that it also notices a file that changed while the macro was looked for.
  const StatusOr<Words> fingerprint = TakeFingerprint(*origins, started_);
  if (!fingerprint.ok()) return;
  cache_.SaveCompile(loose ? *loose_key : *key_, Identity(), *fingerprint, step_.outputs, messages,
                     cpu_seconds);
}

}  // namespace gpucc
