// One C or C++ source on its way through the cache.
//
// A miss runs the user's own command, and takes the headers that it read from a depfile. The
// preprocessor runs by itself only where the files alone cannot tell: when a source names __DATE__,
// say, or when the result of a compile with other macros or include folders may do.
#pragma once

#include <optional>

#include "driver/step_log.h"
#include "lib/cache/cache.h"
#include "lib/job/host_job.h"
#include "lib/support/temp_dir.h"

namespace gpucc {

class HostUnit {
 public:
  HostUnit(HostJob job, const Settings& settings, Cache& cache, StepLog& step_log, bool coloured);

  // Asks the compiler what it is, and makes the key. Fails, saying why, if no result may be reused.
  Status Prepare();
  // Leaves what the compiler would have left, and gives the status that it would have ended with.
  Status Run();

 private:
  struct Preprocessed {
    std::string digest;  // Of the text, the list of headers and the messages.
    ReadSet read;
  };

  bool Deliver(const Lookup& lookup);
  bool AreUnused(const Words& macros);
  Lookup ConfirmNear(const NearResult& near);
  Status Compile(const Lookup& lookup);
  Status Save(const ProcessResult& process);

  StatusOr<std::string> ScratchPath(StringRef name);
  StatusOr<Preprocessed> Preprocess(const Words& preprocessor_options);
  StatusOr<Query> QueryByText();
  StatusOr<ReadSet> ReadSetOfCompile();
  StatusOr<Words> FilesToStore();

  HostJob job_;
  const Settings& settings_;
  Cache& cache_;
  StepLog& step_log_;
  bool coloured_;
  HostDetails details_;
  std::optional<Query> query_;
  std::optional<Query> text_query_;  // Set if the result is keyed by the preprocessed text.
  std::optional<TempDir> scratch_;
  std::chrono::system_clock::time_point start_ = std::chrono::system_clock::now();
  int64_t started_ = 0;  // By FileClockNow(), before any file was read.
};

}  // namespace gpucc
