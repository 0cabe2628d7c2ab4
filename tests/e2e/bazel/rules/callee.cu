#include "rules/callee.cuh"
#include "rules/factor.cuh"

__device__ int Triple(int value) { return kFactor * value; }
