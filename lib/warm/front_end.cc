#include "lib/warm/front_end.h"

#include <thread>

#include "lib/formats/elf.h"
#include "lib/support/daemon.h"
#include "lib/support/interrupt.h"
#include "lib/support/resources.h"
#include "lib/warm/history.h"
#include "lib/warm/neutral_run.h"
#include "lib/warm/parsed_code.h"
#include "lib/warm/paused.h"
#include "lib/warm/worker.h"

namespace gpucc::warm {
namespace {

using namespace std::chrono_literals;

// A fork costs about as much as parsing a quarter of this.
constexpr size_t kMinGain = 128 << 10;
// More new processes than this that nobody has used mean a build whose files share nothing.
constexpr size_t kMaxUnusedPauses = 16;

Status CheckSteerable(const Command& command) {
  if (const std::string why = WhyNothingMayStay(); !why.empty()) return Error(why);
  if (!GetEnv("LD_PRELOAD").empty()) return Error("LD_PRELOAD is set");
  const auto program = MapFile(command.argv[0]);
  if (!program.ok() || !(*program)->getBuffer().starts_with(kElfMagic))
    return Error("the front end is a script");
  return OkStatus();
}

// A failure is passed on only if it is the source's fault. Any other may be gpucc's.
bool IsVerdictOnSource(StringRef messages) {
  return messages.contains("detected in the compilation of") && !messages.contains("catastrophic");
}

class FrontEnd {
 public:
  FrontEnd(Attempt& attempt, const NeutralRun& run, History history)
      : attempt_(attempt),
        run_(run),
        boundaries_(run.text().boundaries),
        history_(std::move(history)),
        paused_(attempt.settings.cache_dir) {}

  StatusOr<Success> Run() {
    GPUCC_TRY(paused_.Prepare());
    GPUCC_TRY(WaitForEarlierRuns());
    size_t index = DeepestPause();
    Descriptor connection;
    while (index > 0 && !(connection = paused_.Connect(boundaries_[index].digest)))
      index = DeepestPause(index - 1);
    if (index == 0) {
      GPUCC_ASSIGN(connection, LaunchFrontEnd(run_.command()));
    }
    Worker worker(std::move(connection), attempt_.cancel);
    if (Status status = worker.Start(attempt_.folder); !status.ok()) {
      if (index > 0 && !absl::IsCancelled(status)) PausedProcesses::Stop(Marker(index));
      return status;
    }
    StatusOr<Success> success = Steer(worker, index);
    attempt_.cpu_seconds += worker.report().cpu_seconds;
    if (has_paused_) {
      worker.End();
      Trim();
    }
    return success;
  }

 private:
  std::string Marker(size_t index) const { return paused_.Marker(boundaries_[index].digest); }
  size_t Distance(size_t from, size_t to) const {
    return to > from ? boundaries_[to].offset - boundaries_[from].offset : 0;
  }

  size_t DeepestPause(size_t index = SIZE_MAX) const {
    index = std::min(index, boundaries_.size() - 1);
    while (index > 0 && !Exists(Marker(index))) --index;
    return index;
  }

  // Another run that is on its way through the same prefix will pause where the texts part. Waiting
  // for it takes no longer than parsing, and leaves the core to others.
  Status WaitForEarlierRuns() {
    while (!attempt_.cancel && !WasInterrupted()) {
      size_t to_come = 0;
      history_.Exclusively([&] { to_come = history_.DeepestToCome(); });
      if (Distance(DeepestPause(), to_come) < kMinGain) return OkStatus();
      history_.SetProgress(0);
      std::this_thread::sleep_for(25ms);
    }
    return absl::CancelledError("interrupted");
  }

  bool IsWorthAPause(size_t last_pause, size_t index) const {
    if (Distance(last_pause, index) < kMinGain) return false;
    if (history_.IsBranchPoint(index)) return true;
    // A file that is compiled alone is likely to be edited next, and after its last header.
    const bool ends_headers =
        boundaries_[index].enters_main_file &&
        llvm::none_of(boundaries_.drop_front(index + 1), std::mem_fn(&Boundary::enters_main_file));
    return ends_headers && history_.Sharers(0) == 0 &&
           paused_.CountNewAndUnused() < kMaxUnusedPauses;
  }

  void Trim() const {
    const uint64_t given = attempt_.settings.warm_memory;
    paused_.Trim(given != 0 ? given : MemoryLimit() / 4);
  }

  // Leads the worker from boundary to boundary, until no more pauses can be made.
  Status ReadPrefixes(Worker& worker, size_t index) {
    history_.SetProgress(index);
    for (size_t last_pause = index; ++index < boundaries_.size();) {
      if (worker.report().kind != Report::kWaiting) break;
      GPUCC_TRY(worker.ReadUpTo(boundaries_[index].offset));
      bool pauses = false;
      history_.Exclusively([&] {
        pauses = worker.report().kind == Report::kWaiting && IsWorthAPause(last_pause, index);
        if (!pauses) history_.SetProgress(index);
      });
      if (!pauses) continue;
      GPUCC_TRY(worker.Pause(Marker(index), attempt_.settings.warm_idle));
      history_.SetProgress(index);
      has_paused_ = true;
      last_pause = index;
      Trim();
      if (!Exists(Marker(index))) break;
    }
    return OkStatus();
  }

  StatusOr<Success> Steer(Worker& worker, size_t start) {
    GPUCC_TRY(ReadPrefixes(worker, start));
    history_.Leave();
    Success success{.bytes_skipped = boundaries_[start].offset};
    std::optional<ParsedCode> parsed;
    while (worker.report().kind != Report::kExited && !success.is_cut_off) {
      GPUCC_TRY(worker.ReadUpTo(UINT64_MAX));
      if (worker.report().kind != Report::kParsed) continue;
      GPUCC_ASSIGN(const ProcessResult so_far, worker.Result());
      parsed = ParsedCode::Read(attempt_, run_.text(), so_far);
      success.is_cut_off = parsed && parsed->RestoreRest();
    }
    ProcessResult& process = success.process;
    GPUCC_ASSIGN(process, worker.Result());
    if (process.ok()) {
      GPUCC_TRY(run_.DeliverOutputs());
      if (parsed && !success.is_cut_off) parsed->SaveRest(process);
    } else if (!IsVerdictOnSource(process.err)) {
      return Error("the warm run failed");
    }
    process.out = run_.WithRealNames(process.out);
    process.err = run_.WithRealNames(process.err);
    return success;
  }

  Attempt& attempt_;
  const NeutralRun& run_;
  ArrayRef<Boundary> boundaries_;
  History history_;
  PausedProcesses paused_;
  bool has_paused_ = false;
};

}  // namespace

StatusOr<Success> RunFrontEnd(Attempt& attempt) {
  GPUCC_TRY(CheckSteerable(attempt.command));
  GPUCC_ASSIGN(const NeutralRun run, NeutralRun::Prepare(attempt));
  GPUCC_ASSIGN(History history, History::Join(attempt.settings.cache_dir, run.text().boundaries));
  return FrontEnd(attempt, run, std::move(history)).Run();
}

}  // namespace gpucc::warm
