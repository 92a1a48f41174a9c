// Pairs up ( ) [ ] { }, and explains where they fail to pair.
#ifndef CLF_LEX_BRACKETS_H
#define CLF_LEX_BRACKETS_H

#include "lex/token.h"

enum { NO_BRACKET = INT32_MAX };

// While a bracket is open, its `partner` is the open bracket around it, so the tokens themselves
// are the stack.
typedef struct BracketMatcher {
    uint32_t innermost;
    uint32_t first_mismatch; // a closing bracket; nothing is paired after it
} BracketMatcher;

_Static_assert(TOK_RPAREN == TOK_LPAREN + 1 && TOK_RBRACKET == TOK_LBRACKET + 1 &&
                   TOK_RBRACE == TOK_LBRACE + 1 && TOK_RBRACE == TOK_LPAREN + 5,
               "brackets come in neighbouring pairs");

static inline bool is_bracket(int kind) {
    return kind >= TOK_LPAREN && kind <= TOK_RBRACE;
}

// To be called for each bracket in turn. Doing so as tokens are made saves a pass over them.
static inline void brackets_match(BracketMatcher *matcher, Token *tokens, uint32_t index) {
    uint32_t open = matcher->innermost;
    if (matcher->first_mismatch != NO_BRACKET) return;
    tokens[index].partner = open;
    if (is_opening_bracket(tokens[index].kind)) {
        matcher->innermost = index;
    } else if (open != NO_BRACKET && tokens[open].kind + 1 == tokens[index].kind) {
        matcher->innermost = tokens[open].partner;
        tokens[open].partner = index;
    } else {
        matcher->first_mismatch = index;
    }
}

// Unless all have paired, reports the likeliest cause and ends the translation.
void brackets_finish(Context *context, BracketMatcher matcher, const TokenList *list);

#endif
