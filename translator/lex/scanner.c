// The scanner. The text ends in zero bytes and holds no others, no carriage returns and no line
// splices, so nothing here tests for those or for the end.
#include "lex/scanner.h"

#include "base/diagnostics.h"
#include "base/names.h"
#include "base/utf8.h"
#include "lex/characters.h"

#define RARELY_CALLED __attribute__((noinline, cold))

enum { MAX_RAW_DELIMITER = 16 };

// What a byte means directly after the characters of a name.
enum { ENDS_NAME, CONTINUES_NAME, COMPLICATES_NAME };

#define BYTE_CLASS(c)                                                                            \
    ((((c) | 0x20) >= 'a' && ((c) | 0x20) <= 'z') || ((c) >= '0' && (c) <= '9') || (c) == '_' || \
             (c) == '$'                                                                          \
         ? CONTINUES_NAME                                                                        \
     : (c) == '"' || (c) == '\'' || (c) == '\\' || (c) >= FIRST_NON_ASCII ? COMPLICATES_NAME     \
                                                                          : ENDS_NAME)
#define CLASSES_4(c) BYTE_CLASS(c), BYTE_CLASS((c) + 1), BYTE_CLASS((c) + 2), BYTE_CLASS((c) + 3)
#define CLASSES_16(c) CLASSES_4(c), CLASSES_4((c) + 4), CLASSES_4((c) + 8), CLASSES_4((c) + 12)
#define CLASSES_64(c) \
    CLASSES_16(c), CLASSES_16((c) + 16), CLASSES_16((c) + 32), CLASSES_16((c) + 48)

static const uint8_t byte_classes[] = {CLASSES_64(0), CLASSES_64(64), CLASSES_64(128),
                                       CLASSES_64(192)};

static inline int byte_class(char c) {
    return byte_classes[(uint8_t)c];
}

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

// The token that starts at the cursor and ends before `end`.
static inline Token take(Scanner *scanner, int kind, const char *end, Name name) {
    Token token = {.kind = (uint8_t)kind,
                   .flags = scanner->next_flags | scanner->file_flags,
                   .pos = scanner->first + offset_of(scanner, scanner->cursor),
                   .name = name};
    scanner->cursor = end;
    scanner->next_flags = 0;
    return token;
}

static inline Token take_spelled(Scanner *scanner, int kind, const char *end) {
    size_t length = (size_t)(end - scanner->cursor);
    return take(scanner, kind, end, name_intern_padded(scanner->context, scanner->cursor, length));
}

static inline Token take_punctuator(Scanner *scanner, int kind, int length) {
    return take(scanner, kind, scanner->cursor + length, NAME_NONE);
}

static Token take_digraph(Scanner *scanner, int kind, int length) {
    scanner->next_flags |= TOKEN_IS_DIGRAPH;
    return take_punctuator(scanner, kind, length);
}

static _Noreturn void fail(const Scanner *scanner, const char *at, const char *message) {
    diag_fatal(scanner->context, scanner->first + offset_of(scanner, at), "%s", message);
}

// ---- Literals ----

static const char *skip_name_characters(const char *at) {
    for (size_t length = 1; length; at += length) {
        uint32_t code;
        while (byte_class(*at) == CONTINUES_NAME) at++;
        length = byte_class(*at) == ENDS_NAME ? 0 : extended_name_character(at, false, &code);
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

static Token scan_quoted(Scanner *scanner, const char *quote) {
    const char *at = quote + 1;
    for (; *at != *quote; at++) {
        if (*at == '\\') at++;
        if (*at == '\n' || !*at) return take_spelled(scanner, TOK_UNTERMINATED, at);
    }
    const char *end = skip_literal_suffix(at + 1, at == quote + 1);
    return take_spelled(scanner, *quote == '"' ? TOK_STRING : TOK_CHARACTER, end);
}

// Works on the text as it was written, because a raw string keeps its line splices.
static Token scan_raw_string(Scanner *scanner, const char *quote) {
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
    return take(scanner, TOK_STRING, end,
                name_intern(scanner->context, spelling.bytes, spelling.length));
}

// pp-number: digit | . digit | pp-number (name-character | ' name-character | [eEpP] sign | .)
static Token scan_number(Scanner *scanner) {
    const char *at = scanner->cursor + 1;
    for (;; at++) {
        at = skip_name_characters(at);
        if (*at == '+' || *at == '-') {
            if (to_lower(at[-1]) != 'e' && to_lower(at[-1]) != 'p') break;
        } else if (*at != '.' && (*at != '\'' || byte_class(at[1]) != CONTINUES_NAME)) {
            break;
        }
    }
    return take_spelled(scanner, TOK_NUMBER, at);
}

// ---- Names ----

// Interns universal character names as UTF-8, so that both spellings give one name.
RARELY_CALLED static Token scan_extended_name(Scanner *scanner) {
    uint32_t code;
    const char *at = scanner->cursor;
    if (byte_class(*at) != CONTINUES_NAME && !extended_name_character(at, true, &code)) {
        size_t length = utf8_decode(at, &code);
        return take_spelled(scanner, TOK_STRAY, at + (length ? length : 1));
    }
    const char *end = skip_name_characters(at);
    if (!memchr(at, '\\', (size_t)(end - at))) return take_spelled(scanner, TOK_NAME, end);
    Text name = {.arena = &scanner->context->arena};
    while (at < end) {
        size_t length = universal_name_decode(at, &code);
        if (length)
            utf8_encode(&name, code);
        else
            text_add_char(&name, *at++);
        at += length;
    }
    return take(scanner, TOK_NAME, end, name_intern(scanner->context, name.bytes, name.length));
}

// A name that runs into a quote, and so may be a literal's prefix, or into a non-ASCII character.
RARELY_CALLED static Token scan_complicated_name(Scanner *scanner, const char *end) {
    if (*end != '"' && *end != '\'') return scan_extended_name(scanner);
    const char *at = scanner->cursor;
    if (at[0] == 'u' && at[1] == '8')
        at += 2;
    else if (*at == 'u' || *at == 'U' || *at == 'L')
        at++;
    if (at == end) return scan_quoted(scanner, end);
    if (at[0] == 'R' && at[1] == '"') return scan_raw_string(scanner, end);
    return take_spelled(scanner, TOK_NAME, end);
}

static inline Token scan_name(Scanner *scanner) {
    const char *end = scanner->cursor + 1;
    while (byte_class(*end) == CONTINUES_NAME) end++;
    if (byte_class(*end) == COMPLICATES_NAME) return scan_complicated_name(scanner, end);
    return take_spelled(scanner, TOK_NAME, end);
}

// ---- Punctuators ----

// An operator such as `*`, which also has a form with `=`.
static inline Token scan_operator(Scanner *scanner, int plain, int with_equals) {
    bool has_equals = scanner->cursor[1] == '=';
    return take_punctuator(scanner, has_equals ? with_equals : plain, 1 + has_equals);
}

// An operator such as `+`, which can also be doubled.
static inline Token scan_doubling(Scanner *scanner, int plain, int with_equals, int doubled) {
    if (scanner->cursor[1] == scanner->cursor[0]) return take_punctuator(scanner, doubled, 2);
    return scan_operator(scanner, plain, with_equals);
}

static Token scan_less(Scanner *scanner, const char *at) {
    if (at[1] == '<' && at[2] == '=') return take_punctuator(scanner, TOK_SHL_ASSIGN, 3);
    if (at[1] == '%') return take_digraph(scanner, TOK_LBRACE, 2);
    // [lex.pptoken]: `<::` opens template arguments, unless `:` or `>` follows.
    if (at[1] == ':' && (at[2] != ':' || at[3] == ':' || at[3] == '>'))
        return take_digraph(scanner, TOK_LBRACKET, 2);
    return scan_doubling(scanner, TOK_LT, TOK_LE, TOK_SHL);
}

static Token scan_greater(Scanner *scanner, const char *at) {
    if (at[1] == '>' && at[2] == '=') return take_punctuator(scanner, TOK_SHR_ASSIGN, 3);
    return scan_doubling(scanner, TOK_GT, TOK_GE, TOK_SHR);
}

static Token scan_percent(Scanner *scanner, const char *at) {
    if (at[1] == '>') return take_digraph(scanner, TOK_RBRACE, 2);
    if (at[1] != ':') return scan_operator(scanner, TOK_PERCENT, TOK_PERCENT_ASSIGN);
    if (at[2] == '%' && at[3] == ':') return take_digraph(scanner, TOK_HASH_HASH, 4);
    return take_digraph(scanner, TOK_HASH, 2);
}

static Token scan_minus(Scanner *scanner, const char *at) {
    if (at[1] != '>') return scan_doubling(scanner, TOK_MINUS, TOK_MINUS_ASSIGN, TOK_DECREMENT);
    if (at[2] == '*') return take_punctuator(scanner, TOK_ARROW_STAR, 3);
    return take_punctuator(scanner, TOK_ARROW, 2);
}

static Token scan_dot(Scanner *scanner, const char *at) {
    if (is_digit(at[1])) return scan_number(scanner);
    if (at[1] == '*') return take_punctuator(scanner, TOK_DOT_STAR, 2);
    if (at[1] == '.' && at[2] == '.') return take_punctuator(scanner, TOK_ELLIPSIS, 3);
    return take_punctuator(scanner, TOK_DOT, 1);
}

static Token scan_colon(Scanner *scanner, const char *at) {
    if (at[1] == ':') return take_punctuator(scanner, TOK_SCOPE, 2);
    if (at[1] == '>') return take_digraph(scanner, TOK_RBRACKET, 2);
    return take_punctuator(scanner, TOK_COLON, 1);
}

static Token scan_hash(Scanner *scanner, const char *at) {
    if (at[1] == '#') return take_punctuator(scanner, TOK_HASH_HASH, 2);
    return take_punctuator(scanner, TOK_HASH, 1);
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

Token scanner_next(Scanner *scanner) {
    for (const char *at = scanner->cursor;;) {
        if (*at == ' ') {
            while (*++at == ' ') {
            }
            scanner->next_flags |= TOKEN_AFTER_SPACE;
        }
        scanner->cursor = at;
        if (byte_class(*at) == CONTINUES_NAME)
            return is_digit(*at) ? scan_number(scanner) : scan_name(scanner);

        switch (*at) {
        case '\0': return take_punctuator(scanner, TOK_END, 0);
        case '\n':
            if (scanner->stops_at_line_end) return take_punctuator(scanner, TOK_END, 0);
            scanner->next_flags |= TOKEN_STARTS_LINE;
            at++;
            break;
        case '\t':
        case '\v':
        case '\f': at++; break;
        case '/':
            if (at[1] != '/' && at[1] != '*')
                return scan_operator(scanner, TOK_SLASH, TOK_SLASH_ASSIGN);
            at = skip_comment(scanner, at);
            break;
        case '(': return take_punctuator(scanner, TOK_LPAREN, 1);
        case ')': return take_punctuator(scanner, TOK_RPAREN, 1);
        case '[': return take_punctuator(scanner, TOK_LBRACKET, 1);
        case ']': return take_punctuator(scanner, TOK_RBRACKET, 1);
        case '{': return take_punctuator(scanner, TOK_LBRACE, 1);
        case '}': return take_punctuator(scanner, TOK_RBRACE, 1);
        case ';': return take_punctuator(scanner, TOK_SEMICOLON, 1);
        case ',': return take_punctuator(scanner, TOK_COMMA, 1);
        case '?': return take_punctuator(scanner, TOK_QUESTION, 1);
        case '~': return take_punctuator(scanner, TOK_TILDE, 1);
        case '*': return scan_operator(scanner, TOK_STAR, TOK_STAR_ASSIGN);
        case '^': return scan_operator(scanner, TOK_CARET, TOK_CARET_ASSIGN);
        case '=': return scan_operator(scanner, TOK_ASSIGN, TOK_EQ);
        case '!': return scan_operator(scanner, TOK_NOT, TOK_NE);
        case '+': return scan_doubling(scanner, TOK_PLUS, TOK_PLUS_ASSIGN, TOK_INCREMENT);
        case '&': return scan_doubling(scanner, TOK_AMP, TOK_AMP_ASSIGN, TOK_AND);
        case '|': return scan_doubling(scanner, TOK_PIPE, TOK_PIPE_ASSIGN, TOK_OR);
        case '<': return scan_less(scanner, at);
        case '>': return scan_greater(scanner, at);
        case '%': return scan_percent(scanner, at);
        case '-': return scan_minus(scanner, at);
        case '.': return scan_dot(scanner, at);
        case ':': return scan_colon(scanner, at);
        case '#': return scan_hash(scanner, at);
        case '"':
        case '\'': return scan_quoted(scanner, at);
        default: return scan_extended_name(scanner);
        }
        scanner->next_flags |= TOKEN_AFTER_SPACE;
    }
}

Token scanner_next_header_name(Scanner *scanner) {
    Token token = scanner_peek(scanner);
    const char *start = scanner->cursor;
    if (token.kind == TOK_END || (*start != '<' && *start != '"')) return scanner_next(scanner);
    const char *close = start + 1 + strcspn(start + 1, *start == '<' ? ">\n" : "\"\n");
    if (*close == '\n' || !*close) return scanner_next(scanner);
    return take_spelled(scanner, TOK_HEADER_NAME, close + 1);
}
