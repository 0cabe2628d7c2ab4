#include "lib/warm/host_compile.h"

#include <fcntl.h>
#include <sys/file.h>

#include "lib/formats/code_lines.h"
#include "lib/formats/module_id_text.h"
#include "lib/run/host_messages.h"
#include "lib/support/file_lock.h"
#include "lib/support/find_word.h"
#include "lib/support/paths.h"
#include "lib/warm/diagnostic_pragmas.h"
#include "lib/warm/header_cuts.h"
#include "lib/warm/header_store.h"
#include "lib/warm/history.h"
#include "lib/warm/lambda_wrappers.h"
#include "lib/warm/protocol.h"

namespace gpucc::warm {
namespace {

// Costs, in the time that gcc takes to parse one byte. For each byte of the prefix:
constexpr double kCostOfWriting = 2.0;
constexpr double kCostOfLoading = 0.3;
// And for each header:
constexpr double kFixedCost = 500'000;
constexpr size_t kHeaderBytesPerTextByte = 40;

std::string FirstMessage(StringRef messages) {
  const Words lines = Split(messages, "\n");
  const auto first =
      llvm::find_if(lines, [](StringRef line) { return ContainsAny(line, {"error", "warning"}); });
  return first == lines.end() ? "" : *first;
}

StatusOr<std::string> Family(const Attempt& attempt) {
  Action action = attempt.step.action;
  action.inputs.erase(action.inputs.begin());
  const StatusOr<Key> key = attempt.cache.ActionKey(action, attempt.plan.scratch);
  if (!key.ok()) return Error("it has no key", {Message(key.status()).str()});
  return key->Digest();
}

class HostCompile {
 public:
  HostCompile(Attempt& attempt, const PrefixText& text, History history)
      : attempt_(attempt),
        text_(text.text),
        boundaries_(text.boundaries),
        history_(std::move(history)),
        headers_(attempt.cache.store()) {
    history_.Leave();
  }

  // `main_file` has its quotes.
  StatusOr<Success> Run(StringRef main_file, StringRef id, StringRef wrappers) {
    GPUCC_ASSIGN(const size_t index, FindOrMakeHeader());
    const std::string header = JoinPath(attempt_.folder, "prefix.gch");
    GPUCC_TRY(headers_.Provide(Digest(index), id, header));
    const std::string rest =
        Concat("# 0 ", main_file, "\n#pragma GCC pch_preprocess \"", header, "\"\n# 1 ", main_file,
               "\n", DiagnosticPragmas(Prefix(index)),
               ReplaceAll(WithLambdaWrappers(text_.substr(Offset(index)), wrappers),
                          PlaceholderModuleId(), id));
    Command command = attempt_.command;
    command.argv.emplace_back("-Wno-error");  // A warning that is true leads to a cold run anyway.
    GPUCC_ASSIGN(ProcessResult result, Compile(command, rest));
    if (result.ok() && AreAllIgnored(result.err, text_)) result.err.clear();
    const bool has_messages = !result.err.empty() || !result.out.empty();
    // An error is most likely the source's own, and says nothing about the header.
    if (result.ok() && !headers_.CountUse(Digest(index), has_messages))
      headers_.Refuse(Digest(DeepestHeader(index - 1) + 1));
    if (!result.ok() || has_messages)
      return Error("the host compiler has messages", {FirstMessage(result.err)});
    return Success{std::move(result), Offset(index)};
  }

 private:
  const std::string& Digest(size_t index) const { return boundaries_[index].digest; }
  size_t Offset(size_t index) const { return boundaries_[index].offset; }
  StringRef Prefix(size_t index) const { return text_.take_front(Offset(index)); }

  size_t DeepestHeader(size_t index) const {
    while (index > 0 && !headers_.Has(Digest(index))) --index;
    return index;
  }

  size_t DeepestAllowed() const {
    size_t index = 0;
    const uint64_t room = attempt_.cache.store().max_large_bytes() / kHeaderBytesPerTextByte;
    while (index + 1 < boundaries_.size() && Offset(index + 1) <= room &&
           !headers_.IsRefused(Digest(index + 1)))
      ++index;
    return index;
  }

  // The boundary at which a new header would save the most, or `existing` if none would pay. As
  // many compiles are expected to come as have shared the prefix so far.
  size_t BestNewHeader(size_t existing, size_t allowed) const {
    size_t best = existing;
    double best_profit = 0;
    for (size_t index = existing + 1; index <= allowed; ++index) {
      const auto size = static_cast<double>(Offset(index));
      const auto forgone = static_cast<double>(Offset(existing));
      // Nearly every text shares a short prefix, but most have a longer header to start from.
      if (size - forgone < kFixedCost) continue;
      // Those that shared nearly all the text count twice: they are edits, or close siblings.
      const bool is_nearly_all = size > 0.9 * static_cast<double>(text_.size());
      const double expected =
          static_cast<double>(history_.Sharers(index)) * (is_nearly_all ? 2 : 1);
      const double profit = expected * (1 - kCostOfLoading) * (size - forgone) -
                            (kCostOfWriting * size + forgone + kFixedCost);
      if (profit > best_profit) std::tie(best, best_profit) = std::pair(index, profit);
    }
    return best;
  }

  // Held while the header for this boundary is being made.
  std::string LockPath(size_t index) const { return JoinPath(history_.folder(), Digest(index)); }

  bool IsAnyBeingMade(size_t after, size_t allowed) const {
    for (size_t index = after + 1; index <= allowed; ++index) {
      const Descriptor lock(open(LockPath(index).c_str(), O_RDONLY | O_CLOEXEC));
      if (lock && flock(lock.get(), LOCK_SH | LOCK_NB) != 0) return true;
    }
    return false;
  }

  // A compile does not wait for another's header: making one takes longer than it saves.
  StatusOr<size_t> FindOrMakeHeader() {
    const size_t allowed = DeepestAllowed();
    size_t existing = 0;
    size_t best = 0;
    bool is_coming = false;
    Descriptor lock;
    history_.Exclusively([&] {
      best = existing = DeepestHeader(allowed);
      is_coming = IsAnyBeingMade(existing, allowed);
      if (!is_coming) best = BestNewHeader(existing, allowed);
      if (best == existing) return;
      lock = Descriptor(open(LockPath(best).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
      TryLock(lock);
    });
    if (best == 0) {
      return Error(is_coming ? "its precompiled header is still being made"
                             : "no precompiled header would pay");
    }
    if (best == existing) return existing;
    const Status status = MakeHeader(existing, best);
    RemoveRegularFile(LockPath(best));
    GPUCC_TRY(status);
    return best;
  }

  Status MakeHeader(size_t existing, size_t index) {
    const std::string path = headers_.TemporaryPath();
    Command command = attempt_.command;
    std::ranges::replace(command.argv, attempt_.step.action.outputs[0], path);
    std::ranges::replace(command.argv, std::string("c++-cpp-output"), "c++-header");
    command.argv.emplace_back("-fpreprocessed");
    const StatusOr<ProcessResult> result = Compile(command, Prefix(index));
    Status status = result.status();
    if (result.ok() && result->ok() && result->err.empty()) {
      attempt_.cache.Count(kHeadersMadeCounter);
      status = headers_.Add(Digest(index), path);
    } else if (result.ok()) {
      status = Error("its headers cannot be precompiled", {FirstMessage(result->err)});
      if (!ContainsAny(result->err, {"No space left", "uota exceeded", "Killed", "memory"}))
        headers_.Refuse(Digest(existing + 1));
    }
    if (absl::IsFailedPrecondition(status)) {
      const size_t first_id = FindWord(text_, PlaceholderModuleId());
      headers_.Refuse(
          llvm::find_if(boundaries_, [&](auto& b) { return b.offset > first_id; })->digest);
    }
    RemoveRegularFile(path);
    return status;
  }

  StatusOr<ProcessResult> Compile(Command command, StringRef text) {
    const std::string path = JoinPath(attempt_.folder, RandomName() + ".ii");
    if (!WriteFile(path, text).ok()) return Error("a temporary file cannot be written");
    std::ranges::replace(command.argv, attempt_.step.action.inputs[0], path);
    GPUCC_ASSIGN(ProcessResult result, RunProcess(command, Capture::kText, &attempt_.cancel));
    attempt_.cpu_seconds += result.cpu_seconds;
    return result;
  }

  Attempt& attempt_;
  StringRef text_;
  ArrayRef<Boundary> boundaries_;
  History history_;
  HeaderStore headers_;
};

}  // namespace

StatusOr<Success> RunHostCompile(Attempt& attempt) {
  if (HostCompileHadMessages(attempt.cache.store(), attempt.plan))
    return Error("the host compiler has messages");
  GPUCC_ASSIGN(const auto file, MapFile(attempt.step.action.inputs[0]));
  std::string id = ModuleIdIn(file->getBuffer()).str();
  if (id.empty()) id = PlaceholderModuleId();
  std::string given = ReplaceAll(file->getBuffer(), id, PlaceholderModuleId());
  const bool has_debug_information = attempt.step.hints.has_debug_information;
  const std::string wrappers = has_debug_information ? "" : TakeLambdaWrappers(given);

  const std::optional<HeaderCuts> cuts = HeaderCuts::Find(given);
  const auto may_cut = [&](const char* place) { return cuts && cuts->IsAllowed(place); };
  // Before the first header is only code of nvcc's own, whose file nothing but debug information
  // and sanitizers can show.
  PrefixOptions options{.keeps_markers = has_debug_information,
                        .main_file = kPlaceholderMark,
                        .renames = PrefixOptions::kBeforeHeaders,
                        .may_cut = may_cut};
  GPUCC_ASSIGN(options.family, Family(attempt));
  const std::optional<PrefixText> text = MakePrefixText(given, options);
  if (!cuts || !text) return Error("the preprocessed text has an unusual form");
  GPUCC_ASSIGN(History history, History::Join(attempt.settings.cache_dir, text->boundaries));
  return HostCompile(attempt, *text, std::move(history)).Run(MainFileOf(given), id, wrappers);
}

}  // namespace gpucc::warm
