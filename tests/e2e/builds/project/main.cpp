#include <cuda_runtime_api.h>

#include <cstdio>

extern "C" int answer();
void launch(int* p);

// Prints the answer, and with an argument also what the GPU makes of it.
int main(int argc, char** /*argv*/) {
  int* value = new int(answer());
  std::printf("%d\n", *value);
  delete value;
  if (argc == 1) return 0;
  if (cudaMallocManaged(reinterpret_cast<void**>(&value), sizeof(int)) != cudaSuccess) return 1;
  *value = answer();
  launch(value);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  std::printf("%d\n", *value);
}
