#!/usr/bin/env bash
# Pruned code still has what the language, the front end and the generated stub look up unasked,
# and the program gives the right results.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/prune.sh
source "$repo_dir/tests/e2e/lib/prune.sh"

cat >a.cu <<'EOF'
#include <array>
#include <chrono>
#include <compare>
#include <coroutine>
#include <system_error>
#include <typeinfo>

using namespace std::chrono_literals;

struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};
Task Set(int& value) { value = 7; co_return; }

struct Key {
  int value;
  auto operator<=>(const Key&) const = default;
};

__device__ float only_on_device(float x) { return rsqrtf(x); }
__managed__ int managed;
template <class F> __global__ void apply(F f) { f(); }
void Launch() {
  apply<<<1, 1>>>([] __device__() { managed = only_on_device(threadIdx.x); });
  apply<<<1, 1>>>([] __host__ __device__() {});
}

int main() {
  int sum = 0;
  Set(sum);
  for (int x : {1, 2}) sum += x;
  auto [a, b] = std::array{10, 20};
  sum += a + b + (2min).count();
  // Only a conversion leads to this operator.
  const bool right = std::error_code(EDOM, std::generic_category()) == std::errc::argument_out_of_domain;
  return !(sum == 42 && right && Key{1} < Key{2} && typeid(a) == typeid(int));
}
EOF
options=(--cuda-gpu-arch=sm_80 -std=c++20 --extended-lambda)
verified "${options[@]}" -c a.cu
gpucc "${options[@]}" --gpucc-prune=1 --gpucc-explain=1 --keep a.cu -o app 2>why
lacks why 'unpruned rerun'
./app
(($(wc -c <a.compute_80.pruned.ii) * 2 < $(wc -c <a.compute_80.ii))) || fail "little was pruned"
