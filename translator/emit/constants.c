// Prints literals, exactly, and the initialisers of constant data.
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/real.h"
#include "emit/emitter.h"

enum { LARGEST_DECIMAL_MASK = 1 << 24, SHORT_DECIMALS = 8, ELEMENTS_PER_LINE = 12 };

static void put_integer(Emitter *emitter, const IrType *type, uint64_t value) {
    bool is_long = type->size == sizeof(int64_t);
    bool is_promoted = type->size < sizeof(int32_t);
    if (type->is_signed && (int64_t)value < 0) {
        // The negation of the least value is too large for its type.
        if ((int64_t)value == (is_long ? INT64_MIN : INT32_MIN)) {
            put(emitter, is_long ? "LONG_MIN" : "INT_MIN");
            return;
        }
        put(emitter, "-");
        value = 0 - value;
    }
    if (!type->is_signed && value > LARGEST_DECIMAL_MASK)
        text_printf(emitter->out, "0x%llX", (unsigned long long)value);
    else
        text_add_unsigned(emitter->out, value);
    if (type->is_signed || is_promoted)
        put(emitter, is_long ? "L" : "");
    else
        put(emitter, is_long ? "UL" : "u");
}

// Most literals have a few decimals, and printf is slow. Returns false for the others.
static bool put_short_decimal(Emitter *emitter, double magnitude, bool is_float) {
    uint64_t scale = 10;
    for (int decimals = 1; decimals <= SHORT_DECIMALS; decimals++, scale *= 10) {
        double scaled = round(magnitude * (double)scale);
        if (scaled > UINT32_MAX) return false;
        double read_back = scaled / (double)scale;
        if ((is_float ? (float)read_back : read_back) != magnitude) continue;
        uint64_t digits = (uint64_t)scaled;
        text_add_unsigned(emitter->out, digits / scale);
        put(emitter, ".");
        for (scale /= 10; scale; scale /= 10)
            text_add_char(emitter->out, (char)('0' + digits / scale % 10));
        return true;
    }
    return false;
}

static void put_fewest_digits(Emitter *emitter, double magnitude, bool is_float) {
    char text[3 * DBL_DECIMAL_DIG];
    for (int digits = is_float ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, magnitude);
        if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == magnitude) break;
    }
    put(emitter, text);
    if (!strpbrk(text, ".e")) put(emitter, ".0");
}

static void put_real(Emitter *emitter, const IrType *type, double value) {
    bool is_float = type->size <= sizeof(float);
    note_number_type(emitter, type);
    if (signbit(value)) put(emitter, "-");
    if (type->size == HALF_SIZE) put(emitter, "(half)");
    value = fabs(value);
    if (!isfinite(value)) {
        // OpenCL's NAN is not a constant expression on every driver.
        put(emitter, is_float ? "" : "(double)");
        put(emitter, isinf(value) ? "INFINITY" : "(0.0f / 0.0f)");
        return;
    }
    if (!put_short_decimal(emitter, value, is_float)) put_fewest_digits(emitter, value, is_float);
    if (is_float) put(emitter, "f");
}

void put_constant(Emitter *emitter, const IrExpr *constant) {
    const IrType *type = constant->type;
    if (type->kind == IR_TYPE_FLOAT) {
        put_real(emitter, type, constant->real);
    } else if (type->kind == IR_TYPE_INTEGER) {
        put_integer(emitter, type, constant->integer);
    } else if (type->kind == IR_TYPE_BOOL) {
        put(emitter, constant->integer ? "true" : "false");
    } else if (type->is_immutable) {
        put_name(emitter, sampler_name(emitter, (uint32_t)constant->integer));
    } else if (!ir_is_aggregate(type)) {
        put(emitter, "0");
    } else {
        put(emitter, "(");
        put_type(emitter, type, true);
        put(emitter, "){0}");
    }
}

void put_string(Emitter *emitter, const char *bytes, size_t length) {
    put(emitter, "\"");
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = bytes[i];
        bool could_be_trigraph = byte == '?' && i > 0 && bytes[i - 1] == '?';
        if (byte == '"' || byte == '\\' || could_be_trigraph) text_add_char(emitter->out, '\\');
        if (byte == '\n')
            put(emitter, "\\n");
        else if (byte < ' ' || byte > '~')
            text_printf(emitter->out, "\\%03o", byte);
        else
            text_add_char(emitter->out, (char)byte);
    }
    put(emitter, "\"");
}

// ---- Initialisers

static uint64_t length_without_zeros(const uint8_t *bytes, uint64_t size) {
    while (size && !bytes[size - 1]) size--;
    return size;
}

static void start_line(Emitter *emitter) {
    text_printf(emitter->out, "\n%*s", (int)(4 * emitter->depth), "");
}

static void put_elements(Emitter *emitter, IrType *element, const uint8_t *bytes, uint64_t size) {
    uint64_t used = length_without_zeros(bytes, size);
    if (element == emitter->program.basic[IR_CHAR] && used < size) {
        put_string(emitter, (const char *)bytes, used);
        return;
    }
    put(emitter, "{");
    for (uint64_t i = 0; i == 0 || i * element->size < used; i++) {
        if (i) put(emitter, ",");
        if (i && (ir_is_aggregate(element) || i % ELEMENTS_PER_LINE == 0))
            start_line(emitter);
        else if (i)
            put(emitter, " ");
        put_initializer(emitter, element, bytes + i * element->size);
    }
    put(emitter, "}");
}

// The outermost struct gets a line for each member.
static void put_members(Emitter *emitter, const IrType *type, const uint8_t *bytes) {
    define_struct(emitter, type);
    const TypeText *text = &emitter->type_texts[type->id];
    bool is_first = true;
    put(emitter, "{");
    for (uint32_t i = 0; i < (text->is_union ? 1 : text->members.count); i++) {
        const Member *member = &text->members.items[i];
        if (!length_without_zeros(bytes + member->offset, member->size)) continue;
        if (!is_first) put(emitter, emitter->depth == 1 ? "," : ", ");
        if (emitter->depth == 1) start_line(emitter);
        is_first = false;
        text_printf(emitter->out, ".%s = ", name_text(emitter->context, member->name));
        emitter->depth++;
        if (member->field)
            put_initializer(emitter, member->field->type, bytes + member->offset);
        else
            put_elements(emitter, emitter->program.basic[IR_UCHAR], bytes + member->offset,
                         member->size);
        emitter->depth--;
    }
    put(emitter, is_first ? "0}" : "}");
}

void put_initializer(Emitter *emitter, IrType *type, const uint8_t *bytes) {
    if (type->kind == IR_TYPE_STRUCT) {
        put_members(emitter, type, bytes);
    } else if (type->kind == IR_TYPE_ARRAY) {
        put_elements(emitter, type->element, bytes, type->size);
    } else {
        if (ir_is_word(type)) type = emitter->program.basic[IR_ULONG];
        put_expr(emitter, ir_constant_from_bytes(&emitter->builder, type, bytes));
    }
}
