// A parsed command line.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/options/settings.h"
#include "lib/options/targets.h"

namespace gpucc {

// In rising precedence: as in gcc, the option that stops earliest wins, wherever it stands.
enum class Mode {
  kLink,
  kDeviceLink,
  kObject,
  kAssembly,
  kFatbin,
  kCubin,
  kPtx,
  kOptixIr,
  kLtoIr,
  kSyntaxOnly,
  kPreprocess,
  kDependencies,
};

// Whether the mode's output is device code, so that a host source has no part in it.
inline bool IsDeviceOnly(Mode mode) {
  return mode == Mode::kDeviceLink || (mode >= Mode::kFatbin && mode <= Mode::kLtoIr);
}

enum class GpuLanguage { kCuda, kHip, kSycl };
const char* NameOf(GpuLanguage language);

// An option with its value, or an input, as the host compiler takes it.
struct Argument {
  enum Kind {
    kGeneral,
    kMacro,
    kForcedInclude,
    kIncludePath,
    kPreprocessOutput,
    kDepfile,
    kMode,
    kOutput,
    kLanguage,
    kLink,
    kLinkInput,  // -l and options for the linker itself.
    kLinkFile,
    kHostSource,
    kGpuSource,
  };
  Kind kind;
  Words words;
  std::string language;  // For an input: what the -x before it tells the host compiler.

  GpuLanguage gpu_language = GpuLanguage::kCuda;
  bool cuda_only = false;  // From NVCC_PREPEND_FLAGS or NVCC_APPEND_FLAGS.
  // Whether the user passed it through -Xcompiler or -Xarch_host, and so meant it for host code
  // only.
  enum Address { kNotAddressed, kByXcompiler, kByXarchHost };
  Address address = kNotAddressed;

  bool is_source() const { return kind == kHostSource || kind == kGpuSource; }
};

struct DepfileOptions {
  bool wanted = false;
  bool user_headers_only = false;
  bool phony_targets = false;
  bool missing_headers_are_generated = false;
  bool nvcc_layout = false;  // "target : source", which CMake's FindCUDA searches for.
  std::string path;
  std::string append_to;  // From DEPENDENCIES_OUTPUT: the rule in `path` is appended to this file.
  Words targets;          // Quoted for make already.
};

enum class Runtime { kDefault, kStatic, kShared, kNone };
enum class Side { kBoth, kHost, kDevice };

// An option for nvcc, by its long name.
struct NvccOption {
  std::string name;
  std::optional<std::string> value;
  bool is_tool_word = false;  // `value` is one word for a tool, whatever it holds.
  Words written;              // The option as the user wrote it.
};

struct CudaOptions {
  std::vector<TargetOption> targets;
  std::vector<NvccOption> nvcc;
  bool relocatable = false;
  bool lto = false;
  Runtime runtime = Runtime::kDefault;
  Side side = Side::kBoth;
  bool keep = false;
  std::string keep_dir;
  // For a compile whose targets are built apart: see backends/nvcc/device_tasks.h.
  std::map<std::string, std::string> device_tasks;  // The file for "compute_80" or "host".
  Words device_results;
  std::string task_index;        // Written along with the tasks, and else read.
  std::string needs_whole_nvcc;  // The first option that only nvcc itself can carry out.
  Status refusal;                // Why nvcc cannot be used with this line.
  Words clang_only;              // Options that only the compilers made from clang understand.
  Words without_effect;
  Words written;  // The options behind the fields above, as the user wrote them.

  bool Has(StringRef nvcc_name) const;
  bool is_split() const {
    return !device_tasks.empty() || !device_results.empty() || !task_index.empty();
  }
};

// A command line in nvcc's own syntax. Its compile steps come from giving `words` to `nvcc
// --dryrun`, so the rest of the Invocation serves only to tell which files the compile reads and
// writes.
struct NvccLine {
  Words words;                // For nvcc, less the sources and the names of the outputs.
  Words forwarded;            // Those of `words` that gpucc takes to be the host compiler's.
  std::string host_compiler;  // From -ccbin or NVCC_CCBIN.
  std::string output_dir;
};

struct Invocation {
  std::optional<NvccLine> nvcc_line;  // Empty for a gcc-style line.
  bool cxx_driver = false;            // Called as gpu++.
  Mode mode = Mode::kLink;
  Mode device_link_product =
      Mode::kObject;                // What -dlink gives: -fatbin, -cubin or -ptx change it.
  std::vector<Argument> arguments;  // In the user's order, without the GPU-only ones.
  std::string output;
  std::string standard;
  DepfileOptions depfile;
  CudaOptions cuda;
  std::vector<SettingValue> setting_flags;
  bool asks_information = false;
  bool print_plan = false;
  bool plan_as_json = false;
  bool print_commands = false;

  bool Has(Argument::Kind kind) const;
  bool Has(GpuLanguage language) const;
  // Whether `option` is on the line as an argument of its own, not as another option's value.
  bool HasFlag(StringRef option) const;
  bool is_32_bit() const { return HasFlag("-m32") || HasFlag("-mx32"); }
  bool is_static() const {
    return HasFlag("-static") || HasFlag("--static") || HasFlag("-static-pie");
  }
  // The words of the arguments of these kinds, in order.
  Words WordsOf(std::initializer_list<Argument::Kind> kinds) const;
};

}  // namespace gpucc
