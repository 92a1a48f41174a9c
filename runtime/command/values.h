// OpenCL's scalar and vector types, and their values as text.
#ifndef CLF_COMMAND_VALUES_H
#define CLF_COMMAND_VALUES_H

#include "clfront_runtime.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef enum NumberKind { SIGNED_INTEGER, UNSIGNED_INTEGER, FLOATING } NumberKind;

typedef struct Scalar {
    const char *name;
    NumberKind kind;
    size_t size;
} Scalar;

typedef struct ValueType {
    const Scalar *scalar;
    size_t lanes; // 1 for a scalar
} ValueType;

// Every OpenCL device takes this many bytes of kernel arguments.
enum { MAX_VALUE_SIZE = 1024 };

// Room for an argument of any type.
typedef struct AnyValue {
    _Alignas(cl_double) char bytes[MAX_VALUE_SIZE];
} AnyValue;

// Whether the first `length` bytes of `text` are all of `name`.
bool spells(const char *name, const char *text, size_t length);

// Recognises names such as "uint" and "float4".
bool find_type(const char *name, size_t length, ValueType *type);

// A three-lane vector takes up the room of four.
size_t type_size(ValueType type);

// In an array of values, counting the lanes of all of them.
size_t offset_of_lane(ValueType type, size_t lane);

// Fills `count` values from numbers separated by commas, repeating the list as needed. Complains
// about a bad number, and about a list that does not divide the values evenly.
bool parse_values(const char *text, ValueType type, size_t count, void *values);

// Lays out fields such as "int:3/float2:1,2" as C lays out a struct, or complains.
bool parse_fields(const char *text, AnyValue *value, size_t *size);

// One to a line. Floating values get enough digits to be read back exactly.
void print_values(ValueType type, size_t count, const void *values);

double scalar_value(const Scalar *scalar, const void *bytes);

// Reads decimal digits and advances `cursor`. Fails if there are none, or too many.
bool parse_count(const char **cursor, size_t *count);

// Reads positive sizes such as "640x360" and advances `cursor`. Absent dimensions become 0.
bool parse_sizes(const char **cursor, size_t sizes[CLF_DIMENSIONS]);

// Accepts a positive number, perhaps followed by K, M or G for powers of 1024.
bool parse_byte_size(const char *text, size_t *size);

#endif
