// The scanner. The text ends in zero bytes and holds no others, no carriage returns and no line
// splices, so nothing here tests for those or for the end.
#include "lex/scanner.h"

#include "base/diagnostics.h"
#include "base/names.h"
#include "base/utf8.h"
#include "lex/characters.h"

#define RARELY_CALLED __attribute__((noinline, cold))

enum { MAX_RAW_DELIMITER = 16 };

// A quote makes a name a literal's prefix; a backslash or a non-ASCII byte may continue it.
enum { ANY_OTHER, CONTINUES_NAME, COMPLICATES_NAME, MAY_BE_SPACE };

#define IS_WITHIN(c, first, last) ((c) >= (first) && (c) <= (last))
#define IS_IN_NAMES(c)                                                                           \
    (IS_WITHIN(c, 'a', 'z') || IS_WITHIN(c, 'A', 'Z') || IS_WITHIN(c, '0', '9') || (c) == '_' || \
     (c) == '$')
#define IS_COMPLICATION(c) ((c) == '"' || (c) == '\'' || (c) == '\\' || (c) >= FIRST_NON_ASCII)
#define IS_SPACE_OR_SLASH(c) (IS_WITHIN(c, '\t', '\f') || (c) == ' ' || (c) == '/')
#define BYTE_CLASS(c)                                                          \
    (IS_IN_NAMES(c) * CONTINUES_NAME + IS_COMPLICATION(c) * COMPLICATES_NAME + \
     IS_SPACE_OR_SLASH(c) * MAY_BE_SPACE)
#define CLASSES_4(c) BYTE_CLASS(c), BYTE_CLASS((c) + 1), BYTE_CLASS((c) + 2), BYTE_CLASS((c) + 3)
#define CLASSES_16(c) CLASSES_4(c), CLASSES_4((c) + 4), CLASSES_4((c) + 8), CLASSES_4((c) + 12)
#define CLASSES_64(c) \
    CLASSES_16(c), CLASSES_16((c) + 16), CLASSES_16((c) + 32), CLASSES_16((c) + 48)

static const uint8_t byte_classes[] = {CLASSES_64(0), CLASSES_64(64), CLASSES_64(128),
                                       CLASSES_64(192)};

static inline int byte_class(char c) {
    return byte_classes[(uint8_t)c];
}

// What is found at the cursor. Unlike a Token, it travels in two registers.
typedef struct Lexeme {
    const char *end;
    int kind; // with the token's flags from bit FLAG_SHIFT on
    Name name;
} Lexeme;

enum { FLAG_SHIFT = 16, IS_DIGRAPH = TOKEN_IS_DIGRAPH << FLAG_SHIFT };

Scanner scanner_start(Context *context, const SourceFile *file, Pos first) {
    return (Scanner){.context = context,
                     .file = file,
                     .cursor = file->text,
                     .first = first,
                     .file_flags = file->is_library ? TOKEN_FROM_LIBRARY : 0,
                     .next_flags = TOKEN_STARTS_LINE};
}

void scanner_rewind(Scanner *scanner, Token token) {
    scanner->cursor = scanner->file->text + (token.pos - scanner->first);
    scanner->next_flags = token.flags & TOKEN_SPACING;
}

static inline uint32_t offset_of(const Scanner *scanner, const char *at) {
    return (uint32_t)(at - scanner->file->text);
}

static inline Lexeme spelled(const Scanner *scanner, int kind, const char *end) {
    size_t length = (size_t)(end - scanner->cursor);
    return (Lexeme){end, kind, name_intern_padded(scanner->context, scanner->cursor, length)};
}

static inline Lexeme punctuator(const char *at, int kind, int length) {
    return (Lexeme){at + length, kind, NAME_NONE};
}

static inline Lexeme digraph(const char *at, int kind, int length) {
    return punctuator(at, kind | IS_DIGRAPH, length);
}

static _Noreturn void fail(const Scanner *scanner, const char *at, const char *message) {
    diag_fatal(scanner->context, scanner->first + offset_of(scanner, at), "%s", message);
}

// ---- Literals ----

static const char *skip_name_characters(const char *at) {
    for (size_t length = 1; length; at += length) {
        uint32_t code;
        while (byte_class(*at) == CONTINUES_NAME) at++;
        length =
            byte_class(*at) == COMPLICATES_NAME ? extended_name_character(at, false, &code) : 0;
    }
    return at;
}

// Code from before C++11 puts macros directly after strings, as in "%"PRIu64. So a name there is
// a suffix only if it could be one: it has one leading underscore, or is the standard library's.
static const char *skip_literal_suffix(const char *at, bool is_empty_string) {
    const char *end = skip_name_characters(at);
    bool is_users = at[0] == '_' && at[1] != '_';
    bool is_standard = at[0] == 's' && (end == at + 1 || (end == at + 2 && at[1] == 'v'));
    bool is_declared = is_empty_string && at[0] >= 'a' && at[0] <= 'z'; // operator""min
    return is_users || is_standard || is_declared ? end : at;
}

static Lexeme scan_quoted(const Scanner *scanner, const char *quote) {
    const char *at = quote + 1;
    for (; *at != *quote; at++) {
        if (*at == '\\') at++;
        if (*at == '\n' || !*at) return spelled(scanner, TOK_UNTERMINATED, at);
    }
    const char *end = skip_literal_suffix(at + 1, at == quote + 1);
    return spelled(scanner, *quote == '"' ? TOK_STRING : TOK_CHARACTER, end);
}

// Works on the text as it was written, because a raw string keeps its line splices.
static Lexeme scan_raw_string(const Scanner *scanner, const char *quote) {
    const SourceFile *file = scanner->file;
    const char *delimiter =
        file->written + source_written_offset(file, offset_of(scanner, quote)) + 1;
    size_t length = strcspn(delimiter, "() \\\t\v\f\n");
    if (delimiter[length] != '(' || length > MAX_RAW_DELIMITER)
        fail(scanner, scanner->cursor,
             "a raw string needs '(' after a delimiter of at most 16 characters");

    const char *close = delimiter + length;
    do {
        close = strchr(close + 1, ')');
        if (!close) fail(scanner, scanner->cursor, "unterminated raw string literal");
    } while (strncmp(close + 1, delimiter, length) != 0 || close[1 + length] != '"');
    const char *written_end = close + length + 2;

    const char *suffix =
        file->text + source_joined_offset(file, (uint32_t)(written_end - file->written));
    const char *end = skip_literal_suffix(suffix, false);
    Text spelling = {.arena = &scanner->context->arena};
    text_add_bytes(&spelling, scanner->cursor, (size_t)(quote + 1 - scanner->cursor));
    text_add_bytes(&spelling, delimiter, (size_t)(written_end - delimiter));
    text_add_bytes(&spelling, suffix, (size_t)(end - suffix));
    return (Lexeme){end, TOK_STRING,
                    name_intern(scanner->context, spelling.bytes, spelling.length)};
}

// pp-number: digit | . digit | pp-number (name-character | ' name-character | [eEpP] sign | .)
static Lexeme scan_number(const Scanner *scanner) {
    const char *at = scanner->cursor + 1;
    for (;; at++) {
        at = skip_name_characters(at);
        if (*at == '+' || *at == '-') {
            if (to_lower(at[-1]) != 'e' && to_lower(at[-1]) != 'p') break;
        } else if (*at != '.' && (*at != '\'' || byte_class(at[1]) != CONTINUES_NAME)) {
            break;
        }
    }
    return spelled(scanner, TOK_NUMBER, at);
}

// ---- Names ----

// Interns universal character names as UTF-8, so that both spellings give one name.
RARELY_CALLED static Lexeme scan_extended_name(const Scanner *scanner) {
    uint32_t code;
    const char *at = scanner->cursor;
    if (byte_class(*at) != CONTINUES_NAME && !extended_name_character(at, true, &code)) {
        size_t length = utf8_decode(at, &code);
        return spelled(scanner, TOK_STRAY, at + (length ? length : 1));
    }
    const char *end = skip_name_characters(at);
    if (!memchr(at, '\\', (size_t)(end - at))) return spelled(scanner, TOK_NAME, end);
    Text name = {.arena = &scanner->context->arena};
    while (at < end) {
        size_t length = universal_name_decode(at, &code);
        if (length)
            utf8_encode(&name, code);
        else
            text_add_char(&name, *at++);
        at += length;
    }
    return (Lexeme){end, TOK_NAME, name_intern(scanner->context, name.bytes, name.length)};
}

// A name that runs into a quote, and so may be a literal's prefix, or into a non-ASCII character.
RARELY_CALLED static Lexeme scan_complicated_name(const Scanner *scanner, const char *end) {
    if (*end != '"' && *end != '\'') return scan_extended_name(scanner);
    const char *at = scanner->cursor;
    if (at[0] == 'u' && at[1] == '8')
        at += 2;
    else if (*at == 'u' || *at == 'U' || *at == 'L')
        at++;
    if (at == end) return scan_quoted(scanner, end);
    if (at[0] == 'R' && at[1] == '"') return scan_raw_string(scanner, end);
    return spelled(scanner, TOK_NAME, end);
}

static inline Lexeme scan_name(const Scanner *scanner) {
    const char *end = scanner->cursor + 1;
    while (byte_class(*end) == CONTINUES_NAME) end++;
    if (byte_class(*end) == COMPLICATES_NAME) return scan_complicated_name(scanner, end);
    return spelled(scanner, TOK_NAME, end);
}

// ---- Punctuators ----

// An operator such as `*`, which also has a form with `=`.
static inline Lexeme scan_operator(const char *at, int plain, int with_equals) {
    bool has_equals = at[1] == '=';
    return punctuator(at, has_equals ? with_equals : plain, 1 + has_equals);
}

// An operator such as `+`, which can also be doubled.
static inline Lexeme scan_doubling(const char *at, int plain, int with_equals, int doubled) {
    if (at[1] == at[0]) return punctuator(at, doubled, 2);
    return scan_operator(at, plain, with_equals);
}

static Lexeme scan_less(const char *at) {
    if (at[1] == '<' && at[2] == '=') return punctuator(at, TOK_SHL_ASSIGN, 3);
    if (at[1] == '%') return digraph(at, TOK_LBRACE, 2);
    // [lex.pptoken]: `<::` opens template arguments, unless `:` or `>` follows.
    if (at[1] == ':' && (at[2] != ':' || at[3] == ':' || at[3] == '>'))
        return digraph(at, TOK_LBRACKET, 2);
    return scan_doubling(at, TOK_LT, TOK_LE, TOK_SHL);
}

static Lexeme scan_greater(const char *at) {
    if (at[1] == '>' && at[2] == '=') return punctuator(at, TOK_SHR_ASSIGN, 3);
    return scan_doubling(at, TOK_GT, TOK_GE, TOK_SHR);
}

static Lexeme scan_percent(const char *at) {
    if (at[1] == '>') return digraph(at, TOK_RBRACE, 2);
    if (at[1] != ':') return scan_operator(at, TOK_PERCENT, TOK_PERCENT_ASSIGN);
    if (at[2] == '%' && at[3] == ':') return digraph(at, TOK_HASH_HASH, 4);
    return digraph(at, TOK_HASH, 2);
}

static Lexeme scan_minus(const char *at) {
    if (at[1] != '>') return scan_doubling(at, TOK_MINUS, TOK_MINUS_ASSIGN, TOK_DECREMENT);
    if (at[2] == '*') return punctuator(at, TOK_ARROW_STAR, 3);
    return punctuator(at, TOK_ARROW, 2);
}

static Lexeme scan_dot(const Scanner *scanner, const char *at) {
    if (is_digit(at[1])) return scan_number(scanner);
    if (at[1] == '*') return punctuator(at, TOK_DOT_STAR, 2);
    if (at[1] == '.' && at[2] == '.') return punctuator(at, TOK_ELLIPSIS, 3);
    return punctuator(at, TOK_DOT, 1);
}

static Lexeme scan_colon(const char *at) {
    if (at[1] == ':') return punctuator(at, TOK_SCOPE, 2);
    if (at[1] == '>') return digraph(at, TOK_RBRACKET, 2);
    return punctuator(at, TOK_COLON, 1);
}

static Lexeme scan_hash(const char *at) {
    if (at[1] == '#') return punctuator(at, TOK_HASH_HASH, 2);
    return punctuator(at, TOK_HASH, 1);
}

// ---- The main loop ----

static const char *skip_comment(const Scanner *scanner, const char *start) {
    if (start[1] == '/') {
        const char *end = strchr(start, '\n');
        return end ? end : scanner->file->text + scanner->file->length;
    }
    const char *at = start + 2;
    do {
        at = *at ? strchr(at + 1, '/') : NULL;
        if (!at) fail(scanner, start, "unterminated comment");
    } while (at[-1] != '*');
    return at + 1;
}

// Moves the cursor over blanks and comments, and returns the flags that they give the next token.
static inline unsigned skip_space(Scanner *scanner) {
    unsigned flags = scanner->next_flags;
    const char *at = scanner->cursor;
    for (; byte_class(*at) == MAY_BE_SPACE; flags |= TOKEN_AFTER_SPACE) {
        if (*at == '/') {
            if (at[1] != '/' && at[1] != '*') break;
            at = skip_comment(scanner, at);
        } else if (*at == '\n') {
            if (scanner->stops_at_line_end) break;
            flags |= TOKEN_STARTS_LINE;
            while (*++at == ' ') {
            }
        } else {
            at++;
        }
    }
    scanner->cursor = at;
    return flags;
}

static inline Lexeme scan_lexeme(const Scanner *scanner) {
    const char *at = scanner->cursor;
    if (byte_class(*at) == CONTINUES_NAME)
        return is_digit(*at) ? scan_number(scanner) : scan_name(scanner);
    switch (*at) {
    case '\0':
    case '\n': return punctuator(at, TOK_END, 0);
    case '/': return scan_operator(at, TOK_SLASH, TOK_SLASH_ASSIGN);
    case '(': return punctuator(at, TOK_LPAREN, 1);
    case ')': return punctuator(at, TOK_RPAREN, 1);
    case '[': return punctuator(at, TOK_LBRACKET, 1);
    case ']': return punctuator(at, TOK_RBRACKET, 1);
    case '{': return punctuator(at, TOK_LBRACE, 1);
    case '}': return punctuator(at, TOK_RBRACE, 1);
    case ';': return punctuator(at, TOK_SEMICOLON, 1);
    case ',': return punctuator(at, TOK_COMMA, 1);
    case '?': return punctuator(at, TOK_QUESTION, 1);
    case '~': return punctuator(at, TOK_TILDE, 1);
    case '*': return scan_operator(at, TOK_STAR, TOK_STAR_ASSIGN);
    case '^': return scan_operator(at, TOK_CARET, TOK_CARET_ASSIGN);
    case '=': return scan_operator(at, TOK_ASSIGN, TOK_EQ);
    case '!': return scan_operator(at, TOK_NOT, TOK_NE);
    case '+': return scan_doubling(at, TOK_PLUS, TOK_PLUS_ASSIGN, TOK_INCREMENT);
    case '&': return scan_doubling(at, TOK_AMP, TOK_AMP_ASSIGN, TOK_AND);
    case '|': return scan_doubling(at, TOK_PIPE, TOK_PIPE_ASSIGN, TOK_OR);
    case '<': return scan_less(at);
    case '>': return scan_greater(at);
    case '%': return scan_percent(at);
    case '-': return scan_minus(at);
    case '.': return scan_dot(scanner, at);
    case ':': return scan_colon(at);
    case '#': return scan_hash(at);
    case '"':
    case '\'': return scan_quoted(scanner, at);
    default: return scan_extended_name(scanner);
    }
}

void scanner_read(Scanner *scanner, Token *token) {
    unsigned flags = skip_space(scanner) | scanner->file_flags;
    token->pos = scanner->first + offset_of(scanner, scanner->cursor);
    Lexeme lexeme = scan_lexeme(scanner);
    token->kind = (uint8_t)lexeme.kind;
    token->flags = (uint16_t)(flags | (unsigned)lexeme.kind >> FLAG_SHIFT);
    token->name = lexeme.name;
    scanner->cursor = lexeme.end;
    scanner->next_flags = 0;
}

Token scanner_next_header_name(Scanner *scanner) {
    Token token = scanner_peek(scanner);
    const char *start = scanner->cursor;
    if (*start != '<' && *start != '"') return scanner_next(scanner);
    const char *close = start + 1 + strcspn(start + 1, *start == '<' ? ">\n" : "\"\n");
    if (*close == '\n' || !*close) return scanner_next(scanner);
    Name name = spelled(scanner, TOK_HEADER_NAME, close + 1).name;
    scanner->cursor = close + 1;
    scanner->next_flags = 0;
    return (Token){.kind = TOK_HEADER_NAME,
                   .flags = token.flags & ~TOKEN_IS_DIGRAPH,
                   .pos = token.pos,
                   .name = name};
}
