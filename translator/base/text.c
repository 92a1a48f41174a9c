// Growth and formatting of strings in an arena.
#include "base/text.h"

#include <stdio.h>

enum { FIRST_CAPACITY = 64, MAX_DECIMAL_DIGITS = 20 };

void text_reserve(Text *text, size_t extra) {
    if (text->capacity - text->length > extra) return;
    size_t capacity = text->capacity ? 2 * text->capacity : FIRST_CAPACITY;
    if (capacity <= text->length + extra) capacity = text->length + extra + 1;
    char *bytes = arena_alloc(text->arena, capacity);
    if (text->length) memcpy(bytes, text->bytes, text->length);
    text->bytes = bytes;
    text->capacity = capacity;
}

void text_add_unsigned(Text *text, uint64_t value) {
    char digits[MAX_DECIMAL_DIGITS];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    text_add_bytes(text, digits + first, sizeof digits - first);
}

void text_vprintf(Text *text, const char *format, va_list arguments) {
    text_reserve(text, 0);
    size_t room = text->capacity - text->length;
    va_list first_try;
    va_copy(first_try, arguments);
    int length = vsnprintf(text->bytes + text->length, room, format, first_try);
    va_end(first_try);
    if (length < 0) longjmp(*text->arena->unwind, UNWIND_OUT_OF_MEMORY);
    if ((size_t)length >= room) {
        text_reserve(text, (size_t)length);
        (void)vsnprintf(text->bytes + text->length, (size_t)length + 1, format, arguments);
    }
    text->length += (size_t)length;
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

char *arena_printf(Arena *arena, const char *format, ...) {
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.bytes;
}
