__device__ __noinline__ int Called(int value) { return 3 * value; }

__global__ void Calls(int* value) { *value = Called(*value); }

void Launch() { Calls<<<1, 1>>>(nullptr); }
