int SyclSquare(int value);

int main() { return SyclSquare(12) == 144 ? 0 : 1; }
