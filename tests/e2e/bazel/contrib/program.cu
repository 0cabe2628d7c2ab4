#include <cstdio>

#include "contrib/program.h"

int main() { std::puts(QUOTED "/" SPELL(HOST) "/" SPELL(LOCAL)); }
