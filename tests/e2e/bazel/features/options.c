const char* FromC(void) { return LANGUAGE; }
