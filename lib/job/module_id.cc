#include "lib/job/module_id.h"

#include "lib/support/hash.h"
#include "lib/support/paths.h"
#include "lib/support/prefix_map.h"

namespace gpucc {

StatusOr<std::string> ModuleId(const GpuJob& job) {
  const Invocation& invocation = *job.invocation;
  const Words options = invocation.WordsOf({Argument::kGeneral});
  Words parts;
  llvm::copy_if(options, std::back_inserter(parts),
                [](StringRef option) { return option.starts_with("-frandom-seed="); });

  // Prefix maps apply to the id only together with -frandom-seed, by which the user promises that
  // the object is unique. Otherwise, with -ffile-prefix-map=$PWD=. in each folder of one project,
  // a/k.cu and b/k.cu would get the same id.
  const PrefixMap map = parts.empty() ? PrefixMap() : PrefixMap::FromArguments(options);
  const auto portable = [&](const std::string& path) {
    const std::optional<std::string> rest = PathBelow(path, job.settings->base_dir);
    return rest ? "." + *rest : map.Apply(path);
  };

  parts.push_back(portable(AbsolutePath(job.source)));
  if (job.output_is_temporary) {
    // The scratch folder is named after the source's position on the line, which tells apart two
    // compiles of one source for the same program.
    Append(parts, {portable(AbsolutePath(invocation.output)), FileName(job.scratch)});
  } else {
    parts.push_back(portable(AbsolutePath(job.output)));
  }
  Append(parts, invocation.WordsOf({Argument::kMacro}));
  for (const std::string& word :
       invocation.WordsOf({Argument::kIncludePath, Argument::kForcedInclude})) {
    const size_t slash = std::min(word.find('/'), word.size());
    Append(parts, {word.substr(0, slash), portable(word.substr(slash))});
  }
  if (!job.stdin_path.empty()) {
    GPUCC_ASSIGN(parts.emplace_back(), HashFile(job.stdin_path));
  }
  return Concat("_", HashWords(parts).substr(0, 20), "_gpucc");
}

}  // namespace gpucc
