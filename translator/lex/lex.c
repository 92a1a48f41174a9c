// Turns the preprocessor's tokens into the parser's: keywords by dialect, and paired brackets.
#include "lex/lex.h"

#include "base/diagnostics.h"
#include "base/utf8.h"
#include "lex/brackets.h"
#include "lex/preprocessor/preprocessor.h"

// Room that goes unused is never touched, so a generous guess is free and saves a copy.
enum { BYTES_PER_TOKEN_GUESS = 2, SPARE_TOKENS = 16 << 10 };

static void report_stray(Context *context, Token token) {
    const char *spelling = token_spelling(context, token);
    uint32_t code;
    if (token.kind == TOK_UNTERMINATED)
        diag_error(context, token.pos, "unterminated %s literal",
                   *strpbrk(spelling, "\"'") == '"' ? "string" : "character");
    else if (!utf8_decode(spelling, &code))
        diag_error(context, token.pos, "stray byte 0x%02X in the program; save the file as UTF-8",
                   (uint8_t)*spelling);
    else if (code >= FIRST_NON_ASCII)
        diag_error(context, token.pos, "stray character '%s' (U+%04X) in the program", spelling,
                   code);
    else
        diag_error(context, token.pos, "stray '%s' in the program", spelling);
}

static void note_pack_limit(const Preprocessor *preprocessor, TokenList *list) {
    uint32_t limit = preprocessor->pack_limit;
    if (limit == (list->pack_changes.count ? VEC_LAST(list->pack_changes).limit : 0)) return;
    VEC_PUSH(&preprocessor->context->arena, list->pack_changes, (PackChange){list->count, limit});
}

// Returns the new capacity.
static uint32_t make_room(Preprocessor *preprocessor, TokenList *list) {
    Context *context = preprocessor->context;
    if (list->count) check_token_count(context, list->count, list->tokens[list->count - 1].pos);
    size_t capacity =
        2 * (size_t)list->count + SPARE_TOKENS + preprocessor->source_bytes / BYTES_PER_TOKEN_GUESS;
    if (capacity > MAX_PROGRAM_TOKENS) capacity = MAX_PROGRAM_TOKENS;
    Token *tokens = ARENA_ARRAY(&context->arena, Token, capacity);
    if (list->count) memcpy(tokens, list->tokens, list->count * sizeof *tokens);
    list->tokens = tokens;
    return (uint32_t)capacity;
}

const TokenList *lex_program(Context *context, const LexOptions *options, PathList *dependencies) {
    Preprocessor *preprocessor = preprocessor_create(context, options, dependencies);
    TokenList *list = ARENA_NEW(&context->arena, TokenList);
    BracketMatcher brackets = {NO_BRACKET, NO_BRACKET};
    for (uint32_t capacity = 0, kind = TOK_NAME; kind != TOK_END;) {
        if (list->count == capacity) capacity = make_room(preprocessor, list);
        Token *token = &list->tokens[list->count];
        preprocessor_read(preprocessor, token);
        token->dialect = token_dialect(preprocessor, token);
        kind = token->kind;
        if (kind == TOK_NAME) {
            token->kind = keyword_kind(&preprocessor->keywords, token->name, token->dialect);
        } else if (is_bracket(kind)) {
            brackets_match(&brackets, list->tokens, list->count);
        } else if (kind == TOK_PRAGMA) {
            note_pack_limit(preprocessor, list);
            if (preprocessor->unroll_count)
                *map_slot(&context->arena, &list->unroll_counts, list->count + 1) =
                    preprocessor->unroll_count;
            continue;
        } else if (kind >= TOK_HASH) {
            report_stray(context, *token);
        }
        list->count++;
    }
    if (diag_error_count(context)) diag_abandon(context);
    brackets_finish(context, brackets, list);
    return list;
}
