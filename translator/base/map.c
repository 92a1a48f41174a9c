// Open addressing with linear probing, at most three quarters full.
#include "base/map.h"

enum { FIRST_CAPACITY = 8 };

// The key's entry, or the empty one where it belongs.
static MapEntry *find_entry(const Map *map, uint64_t key) {
    uint32_t mask = map->capacity - 1;
    // The top bits of the product depend on every bit of the key.
    uint64_t spread = (key * 0x9E3779B97F4A7C15U) >> 32;
    uint32_t index = (uint32_t)(spread * map->capacity >> 32);
    while (map->entries[index].key != key && map->entries[index].key) index = (index + 1) & mask;
    return &map->entries[index];
}

static void grow(Arena *arena, Map *map) {
    if (map->capacity > UINT32_MAX / 2) longjmp(*arena->unwind, UNWIND_OUT_OF_MEMORY);
    Map larger = {.count = map->count};
    larger.capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY;
    larger.entries = ARENA_ARRAY(arena, MapEntry, larger.capacity);
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key) *find_entry(&larger, map->entries[i].key) = map->entries[i];
    *map = larger;
}

void *map_get(const Map *map, uint64_t key) {
    return map->count ? find_entry(map, key)->value : NULL;
}

void **map_slot(Arena *arena, Map *map, uint64_t key) {
    if (!map->capacity) grow(arena, map);
    MapEntry *entry = find_entry(map, key);
    if (entry->key) return &entry->value;
    if (map->count >= map->capacity / 4 * 3) {
        grow(arena, map);
        entry = find_entry(map, key);
    }
    entry->key = key;
    map->count++;
    return &entry->value;
}
