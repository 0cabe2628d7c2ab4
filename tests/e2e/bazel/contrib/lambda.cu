template <class F>
__global__ void Apply(F f) {
  f();
}

void Store(int* value) {
  Apply<<<1, 1>>>([=] __device__() { *value = FIRST + SECOND; });
}
