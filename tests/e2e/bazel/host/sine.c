#include <math.h>

int main(int argc, char** argv) { return (int)sin(argc) + !argv; }
