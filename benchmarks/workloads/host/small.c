// A small C file: a growing byte buffer. Its compile is so short that a cache's fixed costs show.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct buffer {
  char* bytes;
  size_t size;
  size_t capacity;
};

int revision(void) { return 0; }

int buffer_append(struct buffer* buffer, const void* bytes, size_t size) {
  if (size > buffer->capacity - buffer->size) {
    const size_t capacity = 2 * (buffer->size + size);
    char* grown = realloc(buffer->bytes, capacity);
    if (grown == NULL) return -1;
    buffer->bytes = grown;
    buffer->capacity = capacity;
  }
  if (size > 0) memcpy(buffer->bytes + buffer->size, bytes, size);
  buffer->size += size;
  return 0;
}

int buffer_append_file(struct buffer* buffer, FILE* file) {
  char block[4096];
  size_t size;
  while ((size = fread(block, 1, sizeof block, file)) > 0) {
    if (buffer_append(buffer, block, size) != 0) return -1;
  }
  return ferror(file) ? -1 : 0;
}

size_t buffer_count_lines(const struct buffer* buffer) {
  size_t lines = 0;
  for (size_t i = 0; i < buffer->size; ++i) lines += buffer->bytes[i] == '\n';
  return lines;
}
