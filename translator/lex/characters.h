// Classes of source characters, independent of the locale.
#ifndef CLF_LEX_CHARACTERS_H
#define CLF_LEX_CHARACTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NOT_A_DIGIT = 16 };

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char to_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

// The value of a digit in any base up to 16, else NOT_A_DIGIT.
static inline unsigned digit_value(char c) {
    if (is_digit(c)) return (unsigned)(c - '0');
    c = to_lower(c);
    return c >= 'a' && c <= 'f' ? (unsigned)(c - 'a' + 10) : NOT_A_DIGIT;
}

// The length of the complete \uXXXX or \UXXXXXXXX at `text`, or 0.
size_t universal_name_decode(const char *text, uint32_t *code);

// The length of the UTF-8 sequence or universal character name at `text`, if it may stand at that
// place in an identifier; else 0.
size_t extended_name_character(const char *text, bool is_first, uint32_t *code);

#endif
