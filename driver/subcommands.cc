#include "driver/subcommands.h"

#include "driver/cache_command.h"
#include "driver/compare_command.h"
#include "driver/compdb_command.h"
#include "driver/compile_task_command.h"
#include "driver/configure/configure_command.h"
#include "driver/doctor/doctor_command.h"
#include "driver/inspect_command.h"
#include "driver/report/report_command.h"

namespace gpucc {

ArrayRef<Subcommand> Subcommands() {
  static constexpr Subcommand kSubcommands[] = {
      {"cache", "stats|zero|clear|trim|flush|stop [--json]",
       "show the cache's statistics, or look after it", RunCacheCommand},
      {"compare", "BUILD_DIR [--jobs=N] [--filter=REGEX] [--sample=N] [--json] [-o FILE]",
       "compare a build's code and CPU time with its own compiler's", RunCompareCommand},
      {"compdb", "[FILE|DIR] [-o FILE]", "translate a compile_commands.json for clangd",
       RunCompdbCommand},
      {"compile-task", "TASK -o RESULT", "compile one target's code, from --write-device-task",
       RunCompileTaskCommand},
      {"configure",
       "[--yes] [--cuda=BOOL] [--rocm=BOOL] [--sycl=BOOL] [--cudnn-path=DIR] [SETTING...]",
       "write the project's .gpucc.conf, and its lines in .bazelrc", RunConfigureCommand},
      {"doctor", "[--json] [host|cuda|hip|sycl|cluster]",
       "show the compilers, toolkits and GPUs, and try them", RunDoctorCommand},
      {"inspect", "FILE... [--sort=COLUMN] [--diff] [--json] [-o FILE]",
       "list a built file's kernels, and the GPUs that can run it", RunInspectCommand},
      {"report", "[TRACE...] [--top=N] [--html=PAGE] [-o TIMELINE]",
       "show where a build's time went, as text or a web page", RunReportCommand},
  };
  return kSubcommands;
}

}  // namespace gpucc
