// The named buffers of a command line.
#ifndef CLF_COMMAND_BUFFER_H
#define CLF_COMMAND_BUFFER_H

#include "values.h"

typedef struct Buffer {
    char name[CLF_NAME_SIZE];
    ValueType type;
    size_t shape[CLF_DIMENSIONS]; // ends at the first 0
    size_t count;                 // of values
    size_t size;                  // in bytes
    void *content;                // on the host; owned
    cl_mem memory;                // on the device; owned
} Buffer;

// Reads NAME:TYPE:SIZES, NAME:TYPE:SIZES=VALUES or NAME:TYPE[:SIZES]@FILE into a zeroed buffer.
bool parse_buffer(const char *description, Buffer *buffer);

void release_buffer(Buffer *buffer);

#endif
