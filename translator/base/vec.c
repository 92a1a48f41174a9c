// Growth of arrays in an arena.
#include "base/vec.h"

#include <string.h>

enum { FIRST_CAPACITY = 4 };

void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t item_size) {
    if (*capacity > UINT32_MAX / 2) longjmp(*arena->unwind, UNWIND_OUT_OF_MEMORY);
    uint32_t larger = *capacity ? 2 * *capacity : FIRST_CAPACITY;
    void *copy = arena_alloc(arena, larger * item_size);
    if (*capacity) memcpy(copy, items, *capacity * item_size);
    *capacity = larger;
    return copy;
}
