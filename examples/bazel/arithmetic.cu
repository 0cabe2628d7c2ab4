#include "arithmetic.cuh"

__device__ float MultiplyAdd(float a, float x, float y) { return a * x + y; }
