// Helpers for the unit tests.
#pragma once

#include <unistd.h>

#include <cstdlib>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "lib/support/files.h"
#include "lib/support/paths.h"
#include "lib/support/temp_dir.h"

namespace gpucc {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The value, or a failed test.
template <typename T>
T Must(StatusOr<T> result) {
  EXPECT_TRUE(result.ok()) << Message(result.status()).str();
  return std::move(result).value();
}

template <typename T>
std::string ErrorOf(const StatusOr<T>& result) {
  return Message(result.status()).str();
}

// Runs each test in an empty working folder.
class InTempDir : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(chdir(folder_.path().c_str()), 0); }
  void TearDown() override { ASSERT_EQ(chdir(previous_.c_str()), 0); }

  static void Put(const std::string& path, StringRef text) {
    ASSERT_TRUE(CreateDirectories(ParentPath(AbsolutePath(path))).ok());
    ASSERT_TRUE(WriteFile(path, text).ok());
  }

  const std::string& folder() const { return folder_.path(); }

 private:
  std::string previous_ = RealPath(".");
  TempDir folder_ = Must(TempDir::Create());
};

}  // namespace gpucc
