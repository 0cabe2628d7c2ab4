int Element(const int* values, int index) { return values[index]; }
