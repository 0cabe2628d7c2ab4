#include "rules/callee.cuh"

extern "C" __global__ void Loaded(int* value) { *value = 1; }
