// Arena chunks come straight from the kernel, already zeroed.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS and madvise

#include "base/arena.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

struct ArenaChunk {
    ArenaChunk *previous;
    size_t size;
};

// Page faults are a large part of a translation's time. A small program stays within the first
// chunk and touches only what it needs; a large one goes on in huge pages.
enum { HUGE_PAGE_SIZE = 2 << 20, FIRST_CHUNK_SIZE = 1 << 20, CHUNK_SIZE = 8 * HUGE_PAGE_SIZE };

static char *map_chunk(Arena *arena, size_t size) {
    ArenaChunk *chunk =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (chunk == MAP_FAILED) longjmp(*arena->unwind, UNWIND_OUT_OF_MEMORY);
#ifdef MADV_HUGEPAGE
    if (size > HUGE_PAGE_SIZE) (void)madvise(chunk, size, MADV_HUGEPAGE);
#endif
    *chunk = (ArenaChunk){.previous = arena->chunks, .size = size};
    arena->chunks = chunk;
    return (char *)(chunk + 1);
}

void *arena_alloc_in_new_chunk(Arena *arena, size_t size) {
    if (size > SIZE_MAX / 2) longjmp(*arena->unwind, UNWIND_OUT_OF_MEMORY);
    size_t chunk_size = arena->chunks ? CHUNK_SIZE : FIRST_CHUNK_SIZE;
    if (size > chunk_size / 2) return map_chunk(arena, sizeof(ArenaChunk) + size);
    char *block = map_chunk(arena, chunk_size);
    arena->next = block + size;
    arena->left = chunk_size - sizeof(ArenaChunk) - size;
    return block;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_alloc(arena, size);
    if (size) memcpy(copy, bytes, size);
    return copy;
}

char *arena_string(Arena *arena, const char *bytes, size_t length) {
    char *copy = arena_alloc(arena, length + 1);
    if (length) memcpy(copy, bytes, length);
    return copy;
}

void arena_rewind(Arena *arena, const ArenaChunk *chunks, char *mark) {
    if (!chunks || arena->chunks != chunks) return;
    size_t used = (size_t)(arena->next - mark);
    arena->next = memset(mark, 0, used);
    arena->left += used;
}

void arena_free(Arena *arena) {
    for (ArenaChunk *chunk = arena->chunks, *previous; chunk; chunk = previous) {
        previous = chunk->previous;
        munmap(chunk, chunk->size);
    }
    *arena = (Arena){.unwind = arena->unwind};
}
