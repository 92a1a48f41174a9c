// UTF-8, one character at a time.
#ifndef CLF_BASE_UTF8_H
#define CLF_BASE_UTF8_H

#include <stdbool.h>

#include "base/text.h"

enum { FIRST_NON_ASCII = 0x80 };

// Whether `code` is a Unicode scalar value: in range, and not a surrogate.
bool unicode_is_valid(uint32_t code);

// The length of the well-formed character at `bytes`, or 0. A terminator stops the reading.
size_t utf8_decode(const char *bytes, uint32_t *code);

void utf8_encode(Text *text, uint32_t code);

#endif
