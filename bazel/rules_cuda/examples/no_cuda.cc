#include <cstdio>

int main() {
  std::puts("Hello from the CPU. Pass --@rules_cuda//cuda:enable_cuda to use the GPU.");
}
