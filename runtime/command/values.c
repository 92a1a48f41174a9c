// Reads and prints numbers, sizes and type names.
#include "values.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"

// Integers are narrowed and widened by copying their low bytes.
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the host must be little-endian");

enum { DECIMAL = 10, HEXADECIMAL = 16, BITS_PER_UNIT_STEP = 10 };

static const Scalar scalars[] = {
    {"char", SIGNED_INTEGER, sizeof(cl_char)},   {"uchar", UNSIGNED_INTEGER, sizeof(cl_uchar)},
    {"short", SIGNED_INTEGER, sizeof(cl_short)}, {"ushort", UNSIGNED_INTEGER, sizeof(cl_ushort)},
    {"int", SIGNED_INTEGER, sizeof(cl_int)},     {"uint", UNSIGNED_INTEGER, sizeof(cl_uint)},
    {"long", SIGNED_INTEGER, sizeof(cl_long)},   {"ulong", UNSIGNED_INTEGER, sizeof(cl_ulong)},
    {"float", FLOATING, sizeof(cl_float)},       {"double", FLOATING, sizeof(cl_double)},
};

bool spells(const char *name, const char *text, size_t length) {
    return strlen(name) == length && strncmp(name, text, length) == 0;
}

bool find_type(const char *name, size_t length, ValueType *type) {
    static const size_t lane_counts[] = {1, 2, 3, 4, 8, 16};
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        for (size_t j = 0; j < COUNT_OF(lane_counts); j++) {
            char spelling[CLF_NAME_SIZE];
            snprintf(spelling, sizeof spelling, j == 0 ? "%s" : "%s%zu", scalars[i].name,
                     lane_counts[j]);
            if (!spells(spelling, name, length)) continue;
            *type = (ValueType){&scalars[i], lane_counts[j]};
            return true;
        }
    }
    return false;
}

size_t type_size(ValueType type) {
    return type.scalar->size * (type.lanes == 3 ? 4 : type.lanes);
}

size_t offset_of_lane(ValueType type, size_t lane) {
    return lane / type.lanes * type_size(type) + lane % type.lanes * type.scalar->size;
}

static unsigned unused_bits(const Scalar *scalar) {
    return CHAR_BIT * (unsigned)(sizeof(uint64_t) - scalar->size);
}

static bool parse_floating(const char *text, char **end, const Scalar *scalar, void *bytes) {
    if (scalar->size == sizeof(float)) {
        float value = strtof(text, end);
        memcpy(bytes, &value, sizeof value);
        return errno != ERANGE || isfinite(value);
    }
    double value = strtod(text, end);
    memcpy(bytes, &value, sizeof value);
    return errno != ERANGE || isfinite(value);
}

static bool parse_integer(const char *text, char **end, const Scalar *scalar, void *bytes) {
    bool is_negative = *text == '-';
    const char *digits = text + is_negative;
    if (!isdigit((unsigned char)*digits)) return false;
    bool is_hexadecimal = digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x';
    uint64_t magnitude = strtoull(digits, end, is_hexadecimal ? HEXADECIMAL : DECIMAL);
    uint64_t limit = UINT64_MAX >> unused_bits(scalar);
    if (scalar->kind == SIGNED_INTEGER)
        limit = limit / 2 + is_negative;
    else if (is_negative)
        limit = 0;
    uint64_t bits = is_negative ? 0 - magnitude : magnitude;
    memcpy(bytes, &bits, scalar->size);
    return errno != ERANGE && magnitude <= limit;
}

static bool parse_number(const char *text, size_t length, const Scalar *scalar, void *bytes) {
    char *end = NULL;
    errno = 0;
    bool fits = scalar->kind == FLOATING ? parse_floating(text, &end, scalar, bytes)
                                         : parse_integer(text, &end, scalar, bytes);
    if (fits && length > 0 && end == text + length) return true;
    return complain("'%.*s' is not a value of type %s", (int)length, text, scalar->name);
}

bool parse_values(const char *text, ValueType type, size_t count, void *values) {
    char *bytes = values;
    size_t wanted = count * type.lanes, given = 1;
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++) given++;
    if (wanted % given != 0)
        return complain("'%s' has %zu numbers, which do not fill %zu evenly", text, given, wanted);

    for (size_t lane = 0; lane < given; lane++) {
        size_t length = strcspn(text, ",");
        if (!parse_number(text, length, type.scalar, bytes + offset_of_lane(type, lane)))
            return false;
        text += length + 1;
    }
    for (size_t lane = given; lane < wanted; lane++)
        memcpy(bytes + offset_of_lane(type, lane), bytes + offset_of_lane(type, lane - given),
               type.scalar->size);
    return true;
}

static size_t round_up(size_t size, size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static bool add_field(const char *field, AnyValue *value, size_t *size, size_t *alignment) {
    ValueType type;
    size_t length = strcspn(field, ":");
    if (!field[length] || !find_type(field, length, &type))
        return complain("'%s' is not a field: write TYPE:VALUE, such as float:2.5", field);
    size_t offset = round_up(*size, type_size(type));
    *size = offset + type_size(type);
    if (*size > MAX_VALUE_SIZE) return complain("the fields exceed %d bytes", MAX_VALUE_SIZE);
    if (*alignment < type_size(type)) *alignment = type_size(type);
    return parse_values(field + length + 1, type, 1, value->bytes + offset);
}

bool parse_fields(const char *text, AnyValue *value, size_t *size) {
    char *fields = strdup(text), *rest = NULL;
    if (!fields) return complain("out of memory");
    size_t alignment = 1;
    *size = 0;
    bool is_valid = true;
    for (char *field = strtok_r(fields, "/", &rest); is_valid && field;
         field = strtok_r(NULL, "/", &rest))
        is_valid = add_field(field, value, size, &alignment);
    free(fields);
    *size = round_up(*size, alignment);
    return is_valid && (*size > 0 || complain("'%s' has no fields", text));
}

static uint64_t unsigned_value(const Scalar *scalar, const void *bytes) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, scalar->size);
    return bits;
}

static int64_t signed_value(const Scalar *scalar, const void *bytes) {
    return (int64_t)(unsigned_value(scalar, bytes) << unused_bits(scalar)) >> unused_bits(scalar);
}

double scalar_value(const Scalar *scalar, const void *bytes) {
    if (scalar->kind == SIGNED_INTEGER) return (double)signed_value(scalar, bytes);
    if (scalar->kind == UNSIGNED_INTEGER) return (double)unsigned_value(scalar, bytes);
    return scalar->size == sizeof(float) ? *(const float *)bytes : *(const double *)bytes;
}

static void print_number(const Scalar *scalar, const void *bytes) {
    int digits = scalar->size == sizeof(float) ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    switch (scalar->kind) {
    case SIGNED_INTEGER: printf("%" PRId64, signed_value(scalar, bytes)); break;
    case UNSIGNED_INTEGER: printf("%" PRIu64, unsigned_value(scalar, bytes)); break;
    case FLOATING: printf("%.*g", digits, scalar_value(scalar, bytes)); break;
    }
}

void print_values(ValueType type, size_t count, const void *values) {
    for (size_t lane = 0; lane < count * type.lanes; lane++) {
        print_number(type.scalar, (const char *)values + offset_of_lane(type, lane));
        putchar((lane + 1) % type.lanes ? ' ' : '\n');
    }
}

bool parse_count(const char **cursor, size_t *count) {
    if (!isdigit((unsigned char)**cursor)) return false;
    char *end;
    errno = 0;
    unsigned long long value = strtoull(*cursor, &end, DECIMAL);
    *cursor = end;
    *count = value;
    return errno != ERANGE && *count == value;
}

bool parse_sizes(const char **cursor, size_t sizes[CLF_DIMENSIONS]) {
    memset(sizes, 0, CLF_DIMENSIONS * sizeof *sizes);
    size_t product = 1;
    for (int i = 0; i < CLF_DIMENSIONS; i++) {
        if (!parse_count(cursor, &sizes[i]) || sizes[i] == 0 ||
            __builtin_mul_overflow(product, sizes[i], &product))
            return false;
        if (**cursor != 'x') return true;
        ++*cursor;
    }
    return false;
}

bool parse_byte_size(const char *text, size_t *size) {
    static const char units[] = "KMG";
    if (!parse_count(&text, size) || *size == 0) return false;
    if (!*text) return true;
    const char *unit = strchr(units, toupper((unsigned char)*text));
    if (!unit || text[1]) return false;
    size_t unit_size = (size_t)1 << BITS_PER_UNIT_STEP * (unit - units + 1);
    return !__builtin_mul_overflow(*size, unit_size, size);
}
