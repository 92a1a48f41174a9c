// Unicode characters, and UTF-8 one character at a time.
#ifndef CLF_BASE_UTF8_H
#define CLF_BASE_UTF8_H

#include <stdbool.h>

#include "base/text.h"
#include "base/vec.h"

enum { FIRST_NON_ASCII = 0x80 };

typedef struct CodeRange {
    uint32_t first;
    uint32_t last;
} CodeRange;

bool code_is_among(uint32_t code, const CodeRange *ranges, size_t count);
#define CODE_IS_AMONG(code, ranges) code_is_among(code, ranges, COUNT_OF(ranges))

// Whether `code` is a Unicode scalar value: in range, and not a surrogate.
bool unicode_is_valid(uint32_t code);

// The length of the well-formed character at `bytes`, or 0. A terminator stops the reading.
size_t utf8_decode(const char *bytes, uint32_t *code);

void utf8_encode(Text *text, uint32_t code);

#endif
