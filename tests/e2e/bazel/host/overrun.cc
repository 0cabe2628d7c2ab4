// Reads past the end of an array when it is given an argument.

#include <vector>

extern "C" int Forward(const int* values, int index);

int main(int argc, char**) {
  const std::vector<int> values(1);
  return Forward(values.data(), argc - 1);
}
