// Integer and floating literals ([lex.icon], [lex.fcon]).
#include <math.h>
#include <stdlib.h>

#include "base/diagnostics.h"
#include "base/names.h"
#include "lex/characters.h"
#include "lex/literal.h"

enum { BINARY = 2, OCTAL = 8, DECIMAL = 10, HEXADECIMAL = 16, SHORT_SPELLING = 64 };

typedef struct NumberReader {
    Context *context;
    const Token *token;
    const char *spelling;
    const char *cursor;
    unsigned base;
} NumberReader;

static bool reject(const NumberReader *reader, const char *fault) {
    diag_error(reader->context, reader->token->pos, "%s in '%s'", fault, reader->spelling);
    return false;
}

// Passes digits and the separators between them, and tells whether there were any.
static bool skip_digits(NumberReader *reader, unsigned base) {
    const char *first = reader->cursor;
    const char *at = first;
    while (digit_value(*at) < base || (*at == '\'' && at > first && digit_value(at[1]) < base))
        at++;
    reader->cursor = at;
    return at > first;
}

static bool read_integer(const NumberReader *reader, const char *digits, NumberLiteral *result) {
    bool overflows = false;
    for (const char *at = digits; at < reader->cursor; at++) {
        if (*at == '\'') continue;
        if (digit_value(*at) >= reader->base)
            return reject(reader,
                          reader->base == OCTAL ? "invalid octal digit" : "invalid binary digit");
        overflows |= __builtin_mul_overflow(result->integer, reader->base, &result->integer);
        overflows |= __builtin_add_overflow(result->integer, digit_value(*at), &result->integer);
    }
    // A raw literal operator can take any number of digits.
    if (!overflows || result->user_suffix) return true;
    diag_error(reader->context, reader->token->pos,
               "the integer literal '%s' is too large for any integer type", reader->spelling);
    return false;
}

static void read_real(const NumberReader *reader, NumberLiteral *result) {
    char short_copy[SHORT_SPELLING];
    size_t size = (size_t)(reader->cursor - reader->spelling) + 1;
    char *copy =
        size <= sizeof short_copy ? short_copy : arena_alloc(&reader->context->arena, size);
    char *end = copy;
    for (const char *at = reader->spelling; at < reader->cursor; at++)
        if (*at != '\'') *end++ = *at;
    *end = '\0';
    result->real = result->is_float ? strtof(copy, NULL) : strtod(copy, NULL);
    if (isinf(result->real) && !result->user_suffix)
        diag_warning(reader->context, reader->token->pos, "'%s' exceeds the range of '%s'",
                     reader->spelling, result->is_float ? "float" : "double");
}

// Whether all of `suffix` is one of the language's own.
static bool read_standard_suffix(const char *suffix, NumberLiteral *result) {
    const char *at = suffix;
    bool is_float = result->is_real && to_lower(*at) == 'f';
    bool is_unsigned = !result->is_real && to_lower(*at) == 'u';
    at += is_float || is_unsigned;
    uint8_t long_count = 0;
    if (!is_float && to_lower(*at) == 'l') long_count = !result->is_real && at[1] == at[0] ? 2 : 1;
    at += long_count;
    if (!result->is_real && !is_unsigned && to_lower(*at) == 'u') {
        is_unsigned = true;
        at++;
    }
    if (*at) return false;
    result->is_float = is_float;
    result->is_unsigned = is_unsigned;
    result->long_count = long_count;
    return true;
}

static bool is_user_suffix(const char *suffix) {
    static const char library_suffixes[][sizeof "min"] = {"h",  "min", "s",  "ms", "us",
                                                          "ns", "i",   "if", "il"};
    if (*suffix == '_') return !strpbrk(suffix, ".+-'");
    for (size_t i = 0; i < COUNT_OF(library_suffixes); i++)
        if (strcmp(suffix, library_suffixes[i]) == 0) return true;
    return false;
}

static bool read_suffix(const NumberReader *reader, NumberLiteral *result) {
    const char *suffix = reader->cursor;
    if (read_standard_suffix(suffix, result)) return true;
    if (*suffix == '\'') return reject(reader, "misplaced digit separator");
    if (!is_user_suffix(suffix))
        return reject(reader, arena_printf(&reader->context->arena, "invalid suffix '%s'", suffix));
    result->user_suffix = name_of(reader->context, suffix);
    result->digits =
        name_intern(reader->context, reader->spelling, (size_t)(suffix - reader->spelling));
    return true;
}

// Passes the digits, fraction and exponent.
static bool skip_value(NumberReader *reader, NumberLiteral *result) {
    bool is_hexadecimal = reader->base == HEXADECIMAL;
    unsigned widest = is_hexadecimal ? HEXADECIMAL : DECIMAL;
    bool has_digits = skip_digits(reader, widest);
    if (*reader->cursor == '.' && reader->base != BINARY) {
        reader->cursor++;
        result->is_real = true;
        has_digits |= skip_digits(reader, widest);
    }
    if (!has_digits) return reject(reader, "no digits");
    if (reader->base == BINARY || to_lower(*reader->cursor) != (is_hexadecimal ? 'p' : 'e'))
        return !(is_hexadecimal && result->is_real) || reject(reader, "missing exponent");
    result->is_real = true;
    reader->cursor++;
    if (*reader->cursor == '+' || *reader->cursor == '-') reader->cursor++;
    return skip_digits(reader, DECIMAL) || reject(reader, "the exponent has no digits");
}

bool literal_number(Context *context, const Token *token, NumberLiteral *result) {
    const char *spelling = name_text(context, token->name);
    NumberReader reader = {context, token, spelling, spelling, DECIMAL};
    if (spelling[0] == '0') {
        char marker = to_lower(spelling[1]);
        reader.base = marker == 'x' ? HEXADECIMAL : marker == 'b' ? BINARY : OCTAL;
        if (reader.base != OCTAL) reader.cursor += 2;
    }
    const char *digits = reader.cursor;
    *result = (NumberLiteral){0};
    if (!skip_value(&reader, result) || !read_suffix(&reader, result)) return false;
    result->is_decimal = reader.base == DECIMAL || (reader.base == OCTAL && result->is_real);
    if (!result->is_real) return read_integer(&reader, digits, result);
    read_real(&reader, result);
    return true;
}
