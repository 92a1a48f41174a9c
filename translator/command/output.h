// Writes files whole or not at all.
#ifndef CLF_COMMAND_OUTPUT_H
#define CLF_COMMAND_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

// Replaces the file at `path`, or the one that a link there leads to; "-" is standard output.
// On failure it returns false with errno set, and the old file is as it was.
bool write_output(const char *path, const char *bytes, size_t length);

// Whether both paths lead to one regular file.
bool is_same_file(const char *first, const char *second);

#endif
