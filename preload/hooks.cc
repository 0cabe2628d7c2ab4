// The functions of libc that gpucc replaces in cicc and cudafe++.
//
// Both programs read their text through fopen, from start to end. They get a stream that stops at
// gpucc's limit. So when a worker waits there, its whole state follows from the bytes before that
// limit, and a fork of it can go on with any text that starts with them.

#include <dlfcn.h>
#include <stdio_ext.h>

#include <cstdio>
#include <cstdlib>

#include "preload/worker.h"

namespace gpucc::warm {
namespace {

uint64_t limit = 0;
FILE* parsed_output = nullptr;

template <typename Function>
Function* Original(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

bool IsValueOf(const char* variable, const char* text) {
  const char* value = getenv(variable);
  return value != nullptr && strcmp(value, text) == 0;
}

// A stream's cookie is its position. The program opens a second stream to quote an earlier line.
ssize_t ReadText(void* cookie, char* buffer, size_t size) {
  uint64_t& position = *static_cast<uint64_t*>(cookie);
  while (position >= limit) limit = ReportAndObey(Report::kWaiting);
  if (size > limit - position) size = limit - position;
  const ssize_t count = pread(kText, buffer, size, static_cast<off_t>(position));
  if (count < 0) GiveUp();
  position += count;
  return count;
}

int SeekText(void* cookie, off64_t* offset, int whence) {
  uint64_t& position = *static_cast<uint64_t*>(cookie);
  if (whence == SEEK_END) GiveUp();  // The length is not part of the prefix.
  position = (whence == SEEK_CUR ? position : 0) + *offset;
  *offset = static_cast<off64_t>(position);
  return 0;
}

int CloseText(void* cookie) {
  free(cookie);
  return 0;
}

FILE* Open(const char* path, const char* mode) {
  if (IsValueOf(kTextVariable, path)) {
    void* position = calloc(1, sizeof(uint64_t));
    FILE* stream = fopencookie(position, "r", {ReadText, nullptr, SeekText, CloseText});
    if (position == nullptr || stream == nullptr) GiveUp();
    // Or each getc would take a lock, which it does not for a plain file.
    __fsetlocking(stream, FSETLOCKING_BYCALLER);
    return stream;
  }
  if (strstr(path, kPlaceholderMark) != nullptr) GiveUp();
  ForbidPauses();
  FILE* stream = Original<FILE*(const char*, const char*)>("fopen64")(path, mode);
  if (IsValueOf(kParsedVariable, path)) parsed_output = stream;
  return stream;
}

int Close(FILE* stream) {
  const bool has_parsed = stream == parsed_output;
  const int result = Original<int(FILE*)>("fclose")(stream);
  if (has_parsed) {
    parsed_output = nullptr;
    if (result != 0 || fflush(nullptr) != 0) GiveUp();
    ReportAndObey(Report::kParsed);
  }
  return result;
}

int IsTerminal(int fd) {
  if (fd == STDERR_FILENO && getenv(kColourVariable) != nullptr) return 1;
  return Original<int(int)>("isatty")(fd);
}

// Runs before main, so its exit handler runs after all of the program's own.
[[gnu::constructor]] void Load() {
  StartFirstWorker();
  on_exit([](int exit_code, void*) { ReportExit(exit_code); }, nullptr);
}

}  // namespace
}  // namespace gpucc::warm

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved.
extern "C" {
[[gnu::visibility("default")]] FILE* fopen(const char* path, const char* mode) {
  return gpucc::warm::Open(path, mode);
}
[[gnu::visibility("default")]] FILE* fopen64(const char* path, const char* mode) {
  return gpucc::warm::Open(path, mode);
}
[[gnu::visibility("default")]] int fclose(FILE* stream) { return gpucc::warm::Close(stream); }
[[gnu::visibility("default")]] int isatty(int fd) noexcept { return gpucc::warm::IsTerminal(fd); }
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
