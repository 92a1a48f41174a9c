// The start and end of a translation's state.
#include "base/context.h"

#include "base/diagnostics.h"
#include "base/names.h"
#include "base/source.h"

void context_init(Context *context) {
    context->arena.unwind = context->syntax.unwind = &context->unwind;
    context->diagnostics = ARENA_NEW(&context->arena, Diagnostics);
    source_map_init(context);
    names_init(context);
}

void context_free(Context *context) {
    arena_free(&context->arena);
    arena_free(&context->syntax);
}
