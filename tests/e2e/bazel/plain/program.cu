__global__ void Program(int* value) { *value = 1; }

int main() {}
