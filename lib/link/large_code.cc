#include "lib/link/large_code.h"

#include "lib/support/files.h"

namespace gpucc {
namespace {

constexpr uint64_t kLargeBytes = uint64_t{1} << 30;

// .comment is the first section that is not loaded.
constexpr StringRef kScript = R"(SECTIONS {
  __nv_relfatbin : { *(__nv_relfatbin) }
  .nv_fatbin : { *(.nv_fatbin) }
  .hip_fatbin : { *(.hip_fatbin) }
} INSERT BEFORE .comment;
)";

}  // namespace

bool HasLargeDeviceCode(const LinkInputs& inputs) {
  return inputs.needs.fatbin_bytes >= kLargeBytes && !inputs.has_own_layout;
}

StatusOr<Words> LargeCodeOptions(const LinkContext& context) {
  Words question = context.invocation.WordsOf({Argument::kGeneral, Argument::kLink});
  Append(question, {"-Wl,--version", "-o", context.scratch + "/version"});
  GPUCC_ASSIGN(const ProcessResult version, RunProcess(context.HostCommand(question)));
  if (StartsWithAny(version.out, {"GNU gold", "mold"})) return Words{};
  const std::string script = context.scratch + "/fatbins-last.ld";
  GPUCC_TRY(WriteFile(script, kScript));
  return ForLinker({"-T", script});
}

}  // namespace gpucc
