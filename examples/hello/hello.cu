// Squares a few numbers on the GPU.
//
//   gpucc examples/hello/hello.cu -o hello && ./hello
//
// Exits with 77, the usual status for "skipped", when there is no GPU.

#include <cstdio>
#include <cstdlib>

constexpr int kCount = 8;
constexpr int kSkipped = 77;

__device__ int squares[kCount];

__global__ void Square() { squares[threadIdx.x] = threadIdx.x * threadIdx.x; }

static void ExitOnError(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "hello: %s\n", cudaGetErrorString(error));
  std::exit(EXIT_FAILURE);
}

int main() {
  cudaDeviceProp device;
  const cudaError_t error = cudaGetDeviceProperties(&device, 0);
  if (error == cudaErrorNoDevice || error == cudaErrorInsufficientDriver ||
      error == cudaErrorStubLibrary) {
    std::printf("Hello from the CPU. There is no usable GPU here, so the kernel did not run.\n");
    std::printf("The CUDA runtime says: %s\n", cudaGetErrorString(error));
    return kSkipped;
  }
  ExitOnError(error);

  Square<<<1, kCount>>>();
  ExitOnError(cudaGetLastError());
  int results[kCount];
  ExitOnError(cudaMemcpyFromSymbol(results, squares, sizeof(results)));

  std::printf("Hello from %s:", device.name);
  for (int result : results) std::printf(" %d", result);
  std::printf("\n");
  return EXIT_SUCCESS;
}
