#include "factor.h"

__device__ int scale(int n) { return FACTOR * n; }
