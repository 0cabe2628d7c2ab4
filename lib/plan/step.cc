#include "lib/plan/step.h"

namespace gpucc {

Step InternalStep(std::string name, Words inputs, Words outputs, std::function<Status()> work) {
  return {.name = std::move(name),
          .inputs = std::move(inputs),
          .outputs = std::move(outputs),
          .action = [work = std::move(work)]() -> StatusOr<std::optional<Step>> {
            GPUCC_TRY(work());
            return std::nullopt;
          }};
}

}  // namespace gpucc
