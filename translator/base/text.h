// A growable, always terminated string in an arena. Start one as `Text text = {.arena = arena}`.
#ifndef CLF_BASE_TEXT_H
#define CLF_BASE_TEXT_H

#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include "base/arena.h"

#define PRINTF_LIKE(format_index, first_argument) \
    __attribute__((format(printf, format_index, first_argument)))

typedef struct Text {
    Arena *arena;
    char *bytes; // NULL while empty; text_string never is
    size_t length;
    size_t capacity;
} Text;

void text_reserve(Text *text, size_t extra); // room for `extra` more bytes and the terminator
void text_add_unsigned(Text *text, uint64_t value);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

static inline void text_add_bytes(Text *text, const char *bytes, size_t length) {
    if (text->capacity - text->length <= length) text_reserve(text, length);
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

static inline void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

static inline void text_add_char(Text *text, char c) {
    text_add_bytes(text, &c, 1);
}

static inline const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

#endif
