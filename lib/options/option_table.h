// The one table of options that gpucc knows: gcc's, clang's CUDA, nvcc's and TensorFlow's.
// Whatever is not in it goes to the host compiler.
#pragma once

#include <string>

#include "lib/support/status.h"

namespace gpucc {

// How an option is written.
enum class Form {
  kFlag,               // -c
  kPrefix,             // -Wl,VALUE
  kSeparate,           // -Xlinker VALUE
  kPrefixAndSeparate,  // -Xsycl-target-backend=TRIPLE VALUE
  kJoinedOrSeparate,   // -DVALUE, -D VALUE
  kEqualsOrSeparate,   // -arch=VALUE, -arch VALUE
};

// What an option is for. `OptionSpec::detail` refines it.
enum class Role {
  // For the host compiler.
  kHost,
  kMacro,          // Preprocessing only.
  kForcedInclude,  // Preprocessing only, after cuda_runtime.h.
  kIncludePath,
  kPreprocessorList,  // -Wp,
  kPreprocessOutput,  // Shapes the output of -E.
  kLink,
  kLinkInput,
  kOutput,
  kLanguage,
  kDepfile,  // detail: gcc's spelling.
  kStandard,
  kInformation,  // Asks the compiler about itself.
  kHostList,
  // For the GPU side, or for both.
  kMode,         // detail: the mode's name.
  kHostAndNvcc,  // detail: nvcc's name for it.
  kNvcc,         // detail: nvcc's name for it, if that is not the first spelling.
  kNvccWhole,    // The same, but its effect shows in no listed step, so nvcc must run whole.
  kNvccByName,
  kToolList,     // A comma-separated list for one tool. detail: nvcc's name for it.
  kToolWord,     // One word for one tool. detail: likewise.
  kTarget,       // detail: the TargetOption kind's name.
  kRelocatable,  // detail: the value, if the option takes none.
  kDeviceLto,
  kRuntime,
  kSide,  // detail: "host", "device" or "both".
  kKeep,
  kDeviceTask,
  kDeviceResult,
  kTaskIndex,
  kNoEffect,   // Changes no code; `explain` lists it. detail: "clang" if it does for clang.
  kClangOnly,  // nvcc refuses it. detail: the remedy, if there is a better one than to remove it.
  kSycl,
  // For gpucc itself.
  kSetting,  // detail: the setting's name, or empty for --gpucc-NAME=VALUE.
  kPrintPlan,
  kPrintCommands,
};

struct OptionSpec {
  const char* spellings;  // Separated by spaces.
  Form form;
  Role role;
  const char* detail = "";
  const char* help = "";  // Empty: not listed by --help.

  StringRef name() const { return StringRef(spellings).split(' ').first; }
  bool concerns_gpu() const { return role >= Role::kMode && role < Role::kSetting; }
};
ArrayRef<OptionSpec> OptionTable();

struct OptionMatch {
  const OptionSpec* spec = nullptr;  // Null if the table does not have the option.
  std::string spelling;
  std::string value;
  size_t word_count = 1;
};

// Reads the option at the front of `words`. Fails if its value is missing.
StatusOr<OptionMatch> MatchOption(ArrayRef<std::string> words);

}  // namespace gpucc
