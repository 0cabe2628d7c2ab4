#include "features/answer.h"

int Answer() { return 42; }
