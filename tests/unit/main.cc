// Runs the unit tests, and ends as gpucc does: a test may have left a request to a server behind.

#include "gmock/gmock.h"
#include "lib/support/abandonable.h"

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  const int exit_code = RUN_ALL_TESTS();
  gpucc::ExitIfWorkWasAbandoned(exit_code);
  return exit_code;
}
