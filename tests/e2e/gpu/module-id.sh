#!/usr/bin/env bash
# Kernels and variables whose names hold the module id run, however late that is bound.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/gpu.sh
source "$repo_dir/tests/e2e/lib/gpu.sh"
# shellcheck source=tests/e2e/lib/module_id.sh
source "$repo_dir/tests/e2e/lib/module_id.sh"

cat >m.cc <<'END'
static int (*checks[4])();
static int count;
int run_later(int (*check)()) {
  checks[count++] = check;
  return 0;
}
int main() {
  for (auto check : checks) check();
}
END

while read -ra options; do
  echo "${options[*]}"
  build_private_names "${options[@]}"
  ./app
done <<'END'
--cuda-gpu-arch=native
--cuda-gpu-arch=native -Xfatbin=-compress-all
--cuda-gpu-arch=native -G
--cuda-gpu-arch=native -fgpu-rdc
--cuda-gpu-arch=native -fgpu-rdc -G -Xfatbin=-compress-all
--cuda-gpu-arch=native -fgpu-rdc -dlto
--cuda-gpu-arch=native -flto -O2
-arch=compute_80
END
