#include <iostream>

extern "C" const char* FromC();

int main() { std::cout << FromC() << " " << LANGUAGE << " " << __cplusplus << "\n"; }
