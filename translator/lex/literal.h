// The values of literal tokens. Each function reports a malformed literal and returns false.
#ifndef CLF_LEX_LITERAL_H
#define CLF_LEX_LITERAL_H

#include "lex/token.h"

typedef struct NumberLiteral {
    uint64_t integer;
    double real; // already rounded to float where is_float is set
    bool is_real;
    bool is_float;
    bool is_decimal;
    bool is_unsigned;
    uint8_t long_count; // how many `l`s the suffix has
    Name user_suffix;   // of a user-defined literal, else 0
    Name digits;        // with a user suffix: the spelling before it
} NumberLiteral;

typedef enum Encoding {
    ENCODING_PLAIN, // also u8
    ENCODING_UTF16,
    ENCODING_UTF32,
    ENCODING_WIDE
} Encoding;

typedef struct CharacterLiteral {
    int64_t value;
    Encoding encoding;
    bool is_multicharacter;
    Name user_suffix;
} CharacterLiteral;

typedef struct StringLiteral {
    const uint8_t *bytes; // little-endian code units, terminator included
    uint32_t size;        // in bytes
    Encoding encoding;
    Name user_suffix;
} StringLiteral;

bool literal_number(Context *context, const Token *token, NumberLiteral *result);
bool literal_character(Context *context, const Token *token, CharacterLiteral *result);

// Concatenates `count` neighbouring string tokens.
bool literal_string(Context *context, const Token *tokens, uint32_t count, StringLiteral *result);

#endif
