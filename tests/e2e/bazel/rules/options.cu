#include <cuda.h>
#include <thrust/version.h>

#include <cstdio>

#include "rules/factor.cuh"

static_assert(FROM_COPTS == 1 && FROM_DEFINES == 2 && FROM_FLAG == 3 && kFactor == 3);

constexpr int OnlyForTheHost(int value) { return value + THRUST_VERSION; }

__global__ void Options(int* value) { *value = OnlyForTheHost(*value); }

int main() { return cuInit(printf("%s", FROM_HOST_COPTS)); }
