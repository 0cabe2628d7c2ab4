int Element(const int* values, int index);

int Forward(const int* values, int index) { return Element(values, index); }
