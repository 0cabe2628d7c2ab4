#include "lib/job/module_id.h"

#include "lib/formats/id_replacement.h"
#include "lib/job/gpu_job.h"
#include "lib/options/base_dir.h"
#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "lib/support/prefix_map.h"

namespace gpucc {
namespace {

// The same for build-a/../k.cu and build-b/../k.cu.
std::string PlainAbsolutePath(const std::string& path) { return PlainPath(AbsolutePath(path)); }

}  // namespace

IdParts IdPartsOf(const GpuJob& job) {
  const Invocation& invocation = *job.invocation;
  const std::string& base_dir = job.settings->base_dir;
  const Words options = invocation.WordsOf({Argument::kGeneral});
  IdParts parts;
  for (const std::string& option : options) {
    if (option.starts_with("-frandom-seed=")) parts.seed += option;
  }
  const std::string source = PlainAbsolutePath(job.source);
  parts.source = PathBelow(source, base_dir) ? job.source : MapPath(source, options);

  // Prefix maps apply to the output only together with -frandom-seed, by which the user promises
  // that the object is unique. Otherwise, with -ffile-prefix-map=$PWD=. in each folder of one
  // project, a/k.o and b/k.o would count as the same.
  const std::string output =
      PlainAbsolutePath(job.output_is_temporary ? invocation.output : job.output);
  const std::optional<std::string> below_base = PathBelow(output, base_dir);
  parts.output = parts.seed.empty() ? output : MapPath(output, options);
  if (below_base) parts.output = "." + *below_base;
  parts.local_output = parts.output;
  // The source's place tells a/k.o from b/k.o, where each is compiled in its own folder.
  if (below_base) {
    parts.local_output = Concat(RelativeToBase(output, base_dir), " from ",
                                PathBelow(source, base_dir).value_or(source));
  }
  if (job.output_is_temporary) {
    // The scratch folder is named after the source's position on the line, which tells apart two
    // compiles of one source for the same program.
    parts.output += " " + FileName(job.scratch);
    parts.local_output += " " + FileName(job.scratch);
  }
  return parts;
}

std::string WithOwnSymbols(std::string object, const std::string& shared_id, const IdParts& parts) {
  return ReplaceIdInSymbols(std::move(object), shared_id, MakeModuleId({shared_id, parts.output}));
}

StatusOr<std::string> ClangModuleId(const GpuJob& job) {
  // Without relocatable code, no CUDA name shows the id.
  if (job.language == GpuLanguage::kCuda && !job.invocation->cuda.relocatable)
    return MakeModuleId({});
  Words parts = {job.id_parts.seed, job.id_parts.source, job.id_parts.output};
  Append(parts, job.invocation->WordsOf({Argument::kMacro}));
  GPUCC_ASSIGN(parts.emplace_back(),
               HashFile(job.stdin_path.empty() ? job.source : job.stdin_path));
  return MakeModuleId(parts);
}

}  // namespace gpucc
