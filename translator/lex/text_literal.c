// Character and string literals ([lex.ccon], [lex.string]). Source text and plain literals are
// UTF-8.
#include "base/diagnostics.h"
#include "base/names.h"
#include "base/utf8.h"
#include "lex/characters.h"
#include "lex/literal.h"

enum { BITS_PER_BYTE = 8, MAX_OCTAL_DIGITS = 3 };

// A literal's spelling, taken apart.
typedef struct Quoted {
    const char *content;
    const char *end;
    const char *suffix;
    Encoding encoding;
    bool has_prefix; // tells u8 from plain
    bool is_raw;
} Quoted;

typedef struct Encoder {
    Context *context;
    Pos pos;
    Encoding encoding;
    Text units;
} Encoder;

static Quoted take_apart(const Context *context, const Token *token) {
    const char *spelling = name_text(context, token->name);
    const char *open = strpbrk(spelling, "\"'");
    const char *close = strrchr(open, *open);
    Quoted quoted = {.content = open + 1, .end = close, .suffix = close + 1};
    quoted.is_raw = open > spelling && open[-1] == 'R';
    quoted.has_prefix = open - spelling > quoted.is_raw;
    if (spelling[0] == 'L') quoted.encoding = ENCODING_WIDE;
    if (spelling[0] == 'U') quoted.encoding = ENCODING_UTF32;
    if (spelling[0] == 'u' && spelling[1] != '8') quoted.encoding = ENCODING_UTF16;
    if (quoted.is_raw) {
        size_t fence = strcspn(quoted.content, "(") + 1;
        quoted.content += fence;
        quoted.end -= fence;
    }
    return quoted;
}

static size_t unit_size(Encoding encoding) {
    return encoding == ENCODING_PLAIN ? 1 : encoding == ENCODING_UTF16 ? 2 : 4;
}

static bool reject(const Encoder *encoder, const char *message) {
    diag_error(encoder->context, encoder->pos, "%s", message);
    return false;
}

static void add_unit(Encoder *encoder, uint32_t unit) {
    for (size_t i = 0; i < unit_size(encoder->encoding); i++)
        text_add_char(&encoder->units, (char)(unit >> BITS_PER_BYTE * i));
}

static void add_character(Encoder *encoder, uint32_t code) {
    enum { FIRST_PAIRED = 0x10000, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, HALF = 0x400 };
    if (encoder->encoding == ENCODING_PLAIN) {
        utf8_encode(&encoder->units, code);
    } else if (encoder->encoding == ENCODING_UTF16 && code >= FIRST_PAIRED) {
        add_unit(encoder, HIGH_SURROGATE + (code - FIRST_PAIRED) / HALF);
        add_unit(encoder, LOW_SURROGATE + (code - FIRST_PAIRED) % HALF);
    } else {
        add_unit(encoder, code);
    }
}

// Each add_ function from here on moves the cursor past what it has read.
static bool add_source_character(Encoder *encoder, const char **cursor) {
    if (encoder->encoding == ENCODING_PLAIN) { // any byte, as in GCC
        text_add_char(&encoder->units, *(*cursor)++);
        return true;
    }
    uint32_t code;
    size_t length = utf8_decode(*cursor, &code);
    if (!length) return reject(encoder, "a wide literal must be written in UTF-8");
    add_character(encoder, code);
    *cursor += length;
    return true;
}

static bool add_numeric_escape(Encoder *encoder, const char **cursor, unsigned base,
                               size_t max_digits) {
    uint64_t value = 0;
    size_t count = 0;
    for (; count < max_digits && digit_value((*cursor)[count]) < base; count++) {
        value = value * base + digit_value((*cursor)[count]);
        if (value >> BITS_PER_BYTE * unit_size(encoder->encoding))
            return reject(encoder, "the escape sequence is out of range for its character type");
    }
    if (!count) return reject(encoder, "the escape sequence '\\x' has no hexadecimal digits");
    add_unit(encoder, (uint32_t)value);
    *cursor += count;
    return true;
}

static bool add_universal_name(Encoder *encoder, const char **cursor) {
    uint32_t code;
    size_t length = universal_name_decode(*cursor, &code);
    if (!length) return reject(encoder, "incomplete universal character name");
    if (!unicode_is_valid(code)) return reject(encoder, "invalid universal character name");
    add_character(encoder, code);
    *cursor += length;
    return true;
}

static bool add_escape(Encoder *encoder, const char **cursor) {
    static const char letters[] = "'\"?\\abfnrtveE";
    static const char meanings[] = "'\"?\\\a\b\f\n\r\t\v\033\033";
    if (to_lower((*cursor)[1]) == 'u') return add_universal_name(encoder, cursor);
    char letter = *++*cursor;
    if (digit_value(letter) < 8) return add_numeric_escape(encoder, cursor, 8, MAX_OCTAL_DIGITS);
    const char *simple = strchr(letters, letter);
    if (!simple && letter != 'x') {
        diag_warning(encoder->context, encoder->pos, "unknown escape sequence '\\%c'", letter);
        return add_source_character(encoder, cursor);
    }
    ++*cursor;
    if (!simple) return add_numeric_escape(encoder, cursor, 16, SIZE_MAX);
    add_unit(encoder, (uint8_t)meanings[simple - letters]);
    return true;
}

static bool add_content(Encoder *encoder, Quoted quoted) {
    for (const char *cursor = quoted.content; cursor < quoted.end;) {
        bool is_escape = *cursor == '\\' && !quoted.is_raw;
        if (!(is_escape ? add_escape : add_source_character)(encoder, &cursor)) return false;
    }
    return true;
}

// 'ab' is an int whose first character is the most significant, as in GCC.
static int32_t multicharacter_value(const Encoder *encoder) {
    diag_warning(encoder->context, encoder->pos, "%s",
                 encoder->units.length > sizeof(int32_t)
                     ? "the character literal is too long for an 'int'"
                     : "multi-character literal");
    uint32_t value = 0;
    for (size_t i = 0; i < encoder->units.length; i++)
        value = value << BITS_PER_BYTE | (uint8_t)encoder->units.bytes[i];
    return (int32_t)value;
}

bool literal_character(Context *context, const Token *token, CharacterLiteral *result) {
    Quoted quoted = take_apart(context, token);
    Encoder encoder = {context, token->pos, quoted.encoding, {.arena = &context->arena}};
    *result = (CharacterLiteral){.encoding = quoted.encoding,
                                 .user_suffix = name_of(context, quoted.suffix)};
    if (!add_content(&encoder, quoted)) return false;
    if (!encoder.units.length) return reject(&encoder, "empty character literal");
    if (encoder.units.length > unit_size(quoted.encoding)) {
        if (quoted.has_prefix)
            return reject(&encoder, "the character literal does not fit in one code unit");
        result->is_multicharacter = true;
        result->value = multicharacter_value(&encoder);
        return true;
    }
    uint32_t unit = 0;
    for (size_t i = encoder.units.length; i-- > 0;)
        unit = unit << BITS_PER_BYTE | (uint8_t)encoder.units.bytes[i];
    result->value = unit;
    if (quoted.encoding == ENCODING_PLAIN) result->value = (int64_t)(int8_t)unit;
    if (quoted.encoding == ENCODING_WIDE) result->value = (int32_t)unit;
    return true;
}

// Finds the one prefix and the one suffix that the pieces share.
static bool merge_affixes(Encoder *encoder, const Token *tokens, uint32_t count, Name *suffix) {
    bool has_prefix = false;
    for (uint32_t i = 0; i < count; i++) {
        Quoted quoted = take_apart(encoder->context, &tokens[i]);
        Name own_suffix = name_of(encoder->context, quoted.suffix);
        encoder->pos = tokens[i].pos;
        if (quoted.has_prefix && has_prefix && quoted.encoding != encoder->encoding)
            return reject(encoder, "string literals with different prefixes cannot be joined");
        if (own_suffix && *suffix && own_suffix != *suffix)
            return reject(encoder, "string literals with different suffixes cannot be joined");
        if (quoted.has_prefix) encoder->encoding = quoted.encoding;
        has_prefix |= quoted.has_prefix;
        if (own_suffix) *suffix = own_suffix;
    }
    return true;
}

bool literal_string(Context *context, const Token *tokens, uint32_t count, StringLiteral *result) {
    enum { MAX_STRING_SIZE = 256 << 20 };
    Encoder encoder = {.context = context, .units = {.arena = &context->arena}};
    *result = (StringLiteral){0};
    if (!merge_affixes(&encoder, tokens, count, &result->user_suffix)) return false;
    for (uint32_t i = 0; i < count; i++) {
        encoder.pos = tokens[i].pos;
        if (!add_content(&encoder, take_apart(context, &tokens[i]))) return false;
        if (encoder.units.length > MAX_STRING_SIZE)
            return reject(&encoder, "the string literal exceeds the limit of 256 MiB");
    }
    add_unit(&encoder, 0);
    result->bytes = (const uint8_t *)encoder.units.bytes;
    result->size = (uint32_t)encoder.units.length;
    result->encoding = encoder.encoding;
    return true;
}
