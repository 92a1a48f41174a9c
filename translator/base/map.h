// A hash map from non-zero 64-bit keys to pointers, in an arena. A zeroed Map is empty.
// It has no iteration, so that no output can depend on addresses.
#ifndef CLF_BASE_MAP_H
#define CLF_BASE_MAP_H

#include <stdint.h>

#include "base/arena.h"

typedef struct MapEntry {
    uint64_t key;
    void *value;
} MapEntry;

typedef struct Map {
    MapEntry *entries;
    uint32_t count;
    uint32_t capacity;
} Map;

// NULL where the key is absent.
void *map_get(const Map *map, uint64_t key);

// The key's value, added as NULL if absent. Valid until the next call that adds a key.
void **map_slot(Arena *arena, Map *map, uint64_t key);

static inline uint64_t pointer_key(const void *pointer) {
    return (uint64_t)(uintptr_t)pointer;
}

// Folds `value` into a running hash. Never zero, so the result can be a key.
static inline uint64_t hash_combine(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return (hash ^ (hash >> 29)) | 1U << 31;
}

#endif
