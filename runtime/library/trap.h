// The record that a trap leaves at the start of the heap, and its meaning (see docs/abi.md).
#ifndef CLF_RUNTIME_TRAP_H
#define CLF_RUNTIME_TRAP_H

#include "error.h"

enum { HEAP_HEADER_SIZE = 64 };

typedef struct TrapRecord {
    cl_uint cause; // 0 while there is no trap
    cl_uint heap_is_ready;
    cl_uint site;
    cl_uint message;
    cl_ulong work_item[CLF_DIMENSIONS];
} TrapRecord;

// Returns the end of `source` from the first line that describes a trap site or message.
const char *clf_find_trap_table(const char *source);

void clf_describe_trap(const TrapRecord *record, const char *table, clf_error *error);

#endif
