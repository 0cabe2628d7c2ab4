#include <curand.h>

int main() {
  int version = 0;
  return curandGetVersion(&version) != CURAND_STATUS_SUCCESS || version == 0;
}
