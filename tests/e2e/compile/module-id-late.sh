#!/usr/bin/env bash
# The names that the host code registers are those in the device code, however late the id is bound.
# shellcheck source=tests/e2e/lib/test.sh
source "$(dirname "$0")/../lib/test.sh"
# shellcheck source=tests/e2e/lib/module_id.sh
source "$repo_dir/tests/e2e/lib/module_id.sh"

echo 'template <class... T> void expect(int, T... used) { (void)sizeof...(used); }' >expect.h
cat >m.cc <<'END'
#include <cstdio>
extern "C" {
void __wrap___cudaRegisterFunction(void*, void*, void*, const char* name) { std::puts(name); }
void __wrap___cudaRegisterVar(void*, void*, void*, const char* name) { std::puts(name); }
void __wrap___cudaRegisterManagedVar(void*, void*, void*, const char* name) { std::puts(name); }
}
int run_later(int (*)()) { return 0; }
int main() {}
END
link_options=('-Wl,--wrap=__cudaRegisterFunction,--wrap=__cudaRegisterVar,--wrap=__cudaRegisterManagedVar')

check() {
  build_private_names --cuda-gpu-arch=sm_80 "$@"
  ./app | sort -u >registered
  cuobjdump -symbols app | awk '{ print $NF }' | sort -u >defined
  has registered _gpucc
  equal "$(comm -23 registered defined)" ""
}
check -Xfatbin=-compress-all
check -fgpu-rdc
if [[ -n ${GPUCC_TEST_SLOW:-} ]]; then
  check -G
  check -fgpu-rdc -G
  check -fgpu-rdc -dlto
  check -flto -g -gz
fi
