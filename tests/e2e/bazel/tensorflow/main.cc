// Prints what the BUILD file and each library were told.

#include <cstdio>

#ifdef WITH_ROCM
#include <hip/hip_runtime_api.h>
#endif

const char* CudaCompiler();
int RocmMajor();
int SyclSquare(int value);

int main() {
  printf("%s; %s", FACTS, CudaCompiler());
#ifdef WITH_CUDA
  printf(" if_cuda");
#endif
#ifdef WITH_CLANG
  printf(" if_cuda_clang");
#endif
#ifdef WITH_ROCM
  printf(" %s %d", hipGetErrorName(hipSuccess), RocmMajor() == HIP_VERSION_MAJOR);
#endif
#ifdef WITH_SYCL
  printf(" %d", SyclSquare(7));
#endif
}
