#include "lib/backends/pass_steps.h"

#include "lib/backends/depfile.h"
#include "lib/support/files.h"

namespace gpucc {

StatusOr<Words> ReadFiles(const Words& paths) {
  Words texts;
  for (const std::string& path : paths) {
    GPUCC_ASSIGN(texts.emplace_back(), ReadFile(path));
  }
  return texts;
}

void AddDepfileStep(const GpuJob& job, const Words& after,
                    const std::function<StatusOr<Words>()>& rules, Plan& plan) {
  const std::string merged = job.scratch + "/depfile";
  plan.steps.push_back(
      InternalStep("write depfile", after, {merged},
                   [=, options = job.depfile, from_stdin = job.source == "-"]() -> Status {
                     GPUCC_ASSIGN(const Words texts, rules());
                     return WriteFile(merged, MergeDepfiles(texts, options, from_stdin));
                   }));
  plan.deliveries.push_back({merged, job.depfile.path});
}

Step JoinTextsStep(const Words& texts, const std::string& output) {
  return InternalStep("join passes", texts, {output}, [=]() -> Status {
    std::string all;
    for (const std::string& path : texts) {
      GPUCC_ASSIGN(const auto text, MapFile(path));
      all += text->getBuffer();
    }
    return WriteFile(output, all);
  });
}

}  // namespace gpucc
