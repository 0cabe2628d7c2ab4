#include <cstdio>
#include <cstdlib>

#include "features/answer.h"

// With an argument, it loses memory.
int main(int argc, char**) {
  for (int i = 0; argc > 1 && i < 10; ++i) std::printf("%p\n", std::malloc(100));
  return Answer() - 42;
}
