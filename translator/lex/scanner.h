// Splits one file's text into preprocessing tokens.
#ifndef CLF_LEX_SCANNER_H
#define CLF_LEX_SCANNER_H

#include "base/source.h"
#include "lex/token.h"

// Kinds that never reach the parser. Keywords are still TOK_NAME at this stage.
enum {
    TOK_STRAY = TOKEN_KIND_COUNT, // a character that starts no token
    TOK_UNTERMINATED,             // a quote with the rest of its line
    TOK_HEADER_NAME,              // <name> or "name", brackets included
    TOK_PRAGMA,                   // a whole pragma, kept for -E
    TOK_PARAMETER,                // in a macro's body; `partner` is its index
    TOK_VA_OPT,                   // in a macro's body; the next `partner` tokens are its content
    TOK_PLACEMARKER               // an empty argument, during substitution
};

enum {
    TOKEN_AFTER_SPACE = 1 << 0,
    TOKEN_STARTS_LINE = 1 << 1,
    TOKEN_FROM_LIBRARY = 1 << 2,
    TOKEN_IS_DIGRAPH = 1 << 3,
    TOKEN_NEVER_EXPANDS = 1 << 4, // a macro's name, met while that macro was being expanded
    TOKEN_BEFORE_PASTE = 1 << 5,  // in a macro's body, followed by ##
    TOKEN_STRINGIZED = 1 << 6,    // in a macro's body, preceded by #
    TOKEN_SPACING = TOKEN_AFTER_SPACE | TOKEN_STARTS_LINE
};

typedef struct Scanner {
    Context *context;
    const SourceFile *file;
    const char *cursor;
    Pos first;           // of the file's first byte
    uint16_t file_flags; // of every token
    uint16_t next_flags;
    bool stops_at_line_end; // in a directive: a line break gives TOK_END and stays unread
} Scanner;

Scanner scanner_start(Context *context, const SourceFile *file, Pos first);

// Only an unterminated comment or raw string is an error here, as other faults are harmless in a
// skipped group or an unused macro.
// The busiest loops read in place, because copying a token that was just written stalls the CPU.
void scanner_read(Scanner *scanner, Token *token);

static inline Token scanner_next(Scanner *scanner) {
    Token token = {0};
    scanner_read(scanner, &token);
    return token;
}

// Like scanner_next, but takes <...> and "..." as a header's name.
Token scanner_next_header_name(Scanner *scanner);

// Goes back to just before `token`.
void scanner_rewind(Scanner *scanner, Token token);

static inline Token scanner_peek(Scanner *scanner) {
    Token token = scanner_next(scanner);
    scanner_rewind(scanner, token);
    return token;
}

// The token as it was written. Empty for the end of input and for a placemarker.
const char *token_spelling(const Context *context, Token token);

// Appends the tokens, with one space wherever any separated them.
void tokens_spell(const Context *context, const Token *tokens, uint32_t count, Text *text);

// Appends `content` as it must be written inside a string literal; the second adds the quotes.
void spell_escaped(Text *text, const char *content);
void spell_string_literal(Text *text, const char *content);

#endif
