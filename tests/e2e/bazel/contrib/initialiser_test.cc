#ifdef FOR_CUDA_ONLY
#error "a CUDA target's defines have reached host code"
#endif

int initialised = 0;

int main() { return initialised == 1 ? 0 : 1; }
