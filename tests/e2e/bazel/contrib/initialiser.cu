extern int initialised;

__global__ void Unused(int* value) { *value = FIRST + SECOND; }

static const int kDone = initialised = 1;
