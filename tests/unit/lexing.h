// Runs the first stage on text in memory.
#ifndef CLF_TESTS_UNIT_LEXING_H
#define CLF_TESTS_UNIT_LEXING_H

#include "base/source.h"
#include "lex/lex.h"
#include "testing.h"

static inline const char *padded(Context *context, const char *text, size_t length) {
    return memcpy(arena_alloc(&context->arena, length + SOURCE_PADDING), text, length);
}

static inline const TokenList *try_lex(Context *context, const LexOptions *options) {
    PathList dependencies = {0};
    if (setjmp(context->unwind)) return NULL;
    return lex_program(context, options, &dependencies);
}

// The whole program, prelude included, or NULL after an error. The file is named "test".
static inline const TokenList *lex_bytes(Context *context, const char *text, size_t length,
                                         Dialect dialect) {
    LexOptions options = {0};
    VEC_PUSH(&context->arena, options.inputs,
             (Input){"test", padded(context, text, length), length, dialect});
    return try_lex(context, &options);
}

static inline uint32_t first_own_token(Context *context, const TokenList *list) {
    uint32_t first = 0;
    while (source_is_library(context, list->tokens[first].pos)) first++;
    return first;
}

// The tokens of `text` itself, which must have no errors.
static inline const Token *lex_as(Context *context, const char *text, Dialect dialect) {
    const TokenList *list = lex_bytes(context, text, strlen(text), dialect);
    if (!list) {
        fail_msg("%s", log_of(context));
        abort();
    }
    return list->tokens + first_own_token(context, list);
}

static inline const Token *lex(Context *context, const char *text) {
    return lex_as(context, text, DIALECT_CPP);
}

// A source, and a part of the log that it must give.
typedef struct Fault {
    const char *source;
    const char *message;
} Fault;

static inline void assert_faults(const Fault *faults, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Context *context = new_context();
        const TokenList *list =
            lex_bytes(context, faults[i].source, strlen(faults[i].source), DIALECT_CPP);
        assert_contains(log_of(context), faults[i].message);
        assert_null(list);
        assert_int_equal(diag_error_count(context), 1);
        delete_context(context);
    }
}

#endif
