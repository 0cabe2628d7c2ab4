# The registry's machines have no gpucc, so this checks what needs none.
matrix:
  platform: ["debian11", "ubuntu2204"]
  bazel: ["7.x", "8.x", "9.x"]
tasks:
  verify_targets:
    name: Load the module and its extension
    platform: ${{ platform }}
    bazel: ${{ bazel }}
    build_targets:
      - "@gpucc//bazel:cache_dir"
      - "@gpucc//bazel:cuda_in_cc_rules"
