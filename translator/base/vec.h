// Growable arrays in an arena. A zeroed VEC is empty. Macro arguments are evaluated more than once.
#ifndef CLF_BASE_VEC_H
#define CLF_BASE_VEC_H

#include <stdint.h>

#include "base/arena.h"

#define VEC(T)             \
    struct {               \
        T *items;          \
        uint32_t count;    \
        uint32_t capacity; \
    }

// Returns a larger copy of `items` and updates `capacity`. The old items stay readable.
void *vec_grow(Arena *arena, void *items, uint32_t *capacity, size_t item_size);

// The value is evaluated before the count changes, and must not itself push onto `vec`.
#define VEC_PUSH(arena, vec, ...)                                                             \
    do {                                                                                      \
        if ((vec).count == (vec).capacity)                                                    \
            (vec).items = vec_grow(arena, (vec).items, &(vec).capacity, sizeof *(vec).items); \
        (vec).items[(vec).count] = (__VA_ARGS__);                                             \
        (vec).count++;                                                                        \
    } while (0)

#define VEC_LAST(vec) ((vec).items[(vec).count - 1])

// Declares `index`, and sees items that the loop's body appends.
#define VEC_EACH(index, vec) for (uint32_t index = 0; (index) < (vec).count; (index)++)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#endif
