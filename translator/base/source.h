// The source map. Each file and macro expansion owns a range of positions; lines and columns are
// worked out only when someone asks.
#ifndef CLF_BASE_SOURCE_H
#define CLF_BASE_SOURCE_H

#include "base/context.h"

typedef struct Location {
    const char *file;
    uint32_t line;
    uint32_t column;
} Location;

// Where the user wrote the token, or the macro call that produced it.
Location source_locate(Context *context, Pos pos);

// Whether that place is in the device library.
bool source_is_library(Context *context, Pos pos);

#endif
