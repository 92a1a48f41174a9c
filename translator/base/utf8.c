// The C library's converters depend on the process's locale, which a library may not set.
#include "base/utf8.h"

enum { MAX_LENGTH = 4, TRAIL_BITS = 6, TRAIL_MASK = 0x3F, TRAIL_MARK = 0x80 };

// Both by the length of the encoding.
static const uint32_t smallest_code[MAX_LENGTH + 1] = {0, 0, 0x80, 0x800, 0x10000};
static const uint8_t lead_mark[MAX_LENGTH + 1] = {0, 0, 0xC0, 0xE0, 0xF0};

bool code_is_among(uint32_t code, const CodeRange *ranges, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (code >= ranges[i].first && code <= ranges[i].last) return true;
    return false;
}

bool unicode_is_valid(uint32_t code) {
    return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

size_t utf8_decode(const char *bytes, uint32_t *code) {
    uint8_t lead = (uint8_t)bytes[0];
    size_t length = MAX_LENGTH;
    while (lead < lead_mark[length]) length--;
    if (length == 1 && lead >= FIRST_NON_ASCII) return 0;
    *code = (uint32_t)(lead - lead_mark[length]);
    for (size_t i = 1; i < length; i++) {
        uint8_t trail = (uint8_t)bytes[i];
        if ((trail & ~TRAIL_MASK) != TRAIL_MARK) return 0;
        *code = *code << TRAIL_BITS | (trail & TRAIL_MASK);
    }
    return *code >= smallest_code[length] && unicode_is_valid(*code) ? length : 0;
}

void utf8_encode(Text *text, uint32_t code) {
    size_t length = MAX_LENGTH;
    while (code < smallest_code[length]) length--;
    text_add_char(text, (char)(lead_mark[length] | code >> TRAIL_BITS * (length - 1)));
    for (size_t left = length - 1; left > 0; left--)
        text_add_char(text, (char)(TRAIL_MARK | (code >> TRAIL_BITS * (left - 1) & TRAIL_MASK)));
}
