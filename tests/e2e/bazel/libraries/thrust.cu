#include <thrust/version.h>

__global__ void Version(int* result) { *result = THRUST_VERSION; }

int main() {
  int version = 0;
  return cudaRuntimeGetVersion(&version) != cudaSuccess || version != CUDART_VERSION;
}
