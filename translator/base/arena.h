// A bump allocator. A translation frees nothing until it ends, and then everything at once.
#ifndef CLF_BASE_ARENA_H
#define CLF_BASE_ARENA_H

#include <setjmp.h>
#include <stddef.h>

typedef struct ArenaChunk ArenaChunk;

typedef struct Arena {
    char *next;
    size_t left;
    ArenaChunk *chunks;
    jmp_buf *unwind; // taken with UNWIND_OUT_OF_MEMORY, so that no caller tests for NULL
} Arena;

enum { UNWIND_OUT_OF_MEMORY = 1, UNWIND_FATAL_ERROR };

void *arena_alloc_in_new_chunk(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_string(Arena *arena, const char *bytes, size_t length); // adds the terminator
void arena_free(Arena *arena);

// Takes back what was allocated since the arena had these `chunks` and this `next`, unless it has
// taken another chunk.
void arena_rewind(Arena *arena, const ArenaChunk *chunks, char *mark);

// Zeroed and 8-byte aligned.
static inline void *arena_alloc(Arena *arena, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (size >= arena->left) return arena_alloc_in_new_chunk(arena, size);
    void *block = arena->next;
    arena->next += size;
    arena->left -= size;
    return block;
}

#define ARENA_NEW(arena, T) ((T *)arena_alloc(arena, sizeof(T)))
#define ARENA_ARRAY(arena, T, count) ((T *)arena_alloc(arena, sizeof(T) * (size_t)(count)))

#endif
