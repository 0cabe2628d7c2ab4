// Checks that two libraries and the program share one CUDA runtime. With --gpu, also checks that
// an error raised in one library is seen in the other, and that both kernels run.

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "plain/libraries.h"

static void Require(bool condition, const char* what) {
  std::printf("%s: %s\n", condition ? "ok" : "FAILED", what);
  if (!condition) std::exit(EXIT_FAILURE);
}

int main(int argc, char** argv) {
  Require(FirstErrorGetter() == SecondErrorGetter(), "the libraries have one runtime");
  Require(FirstErrorGetter() == cudaGetLastError, "the program has that runtime too");
  if (argc < 2 || std::strcmp(argv[1], "--gpu") != 0) return EXIT_SUCCESS;

  int* value = nullptr;
  Require(cudaMallocManaged(reinterpret_cast<void**>(&value), sizeof(int)) == cudaSuccess,
          "there is a GPU");
  *value = 0;
  constexpr int kTooManyThreads = 1 << 20;
  LaunchFirst(value, kTooManyThreads);
  Require(SecondErrorGetter()() != cudaSuccess, "the second library sees the first one's error");
  Require(FirstErrorGetter()() == cudaSuccess, "that cleared it for the first");
  LaunchFirst(value, 1);
  LaunchSecond(value, 1);
  Require(cudaDeviceSynchronize() == cudaSuccess && *value == 11, "both kernels ran");
}
