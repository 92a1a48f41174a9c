// The spellings of tokens.
#include "lex/token.h"

const char *token_kind_text(TokenKind kind) {
    // Arrays rather than pointers, which the loader would have to relocate at every start.
    static const char texts[TOKEN_KIND_COUNT][sizeof "a character literal"] = {
        [TOK_END] = "the end of input",
        [TOK_NAME] = "a name",
        [TOK_NUMBER] = "a number",
        [TOK_CHARACTER] = "a character literal",
        [TOK_STRING] = "a string literal",
#define X(id, spelling) [TOK_##id] = {spelling},
        PUNCTUATORS(X)
#undef X
#define X(id, spelling) [KW_##id] = {spelling},
            KEYWORDS(X)
#undef X
    };
    return texts[kind];
}
