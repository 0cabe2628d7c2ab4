__device__ int scale(int n);

__global__ void apply(int* p) { *p = scale(*p); }

void launch(int* p) { apply<<<1, 1>>>(p); }
