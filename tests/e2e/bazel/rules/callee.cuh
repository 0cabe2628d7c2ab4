__device__ int Triple(int value);
