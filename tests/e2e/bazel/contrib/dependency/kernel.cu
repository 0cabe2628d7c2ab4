__global__ void InDependency(int* value) { *value = 1; }
