// The built-in names of OpenCL C 1.2, as data.
#ifndef CLF_SEMA_BUILTINS_TABLE_H
#define CLF_SEMA_BUILTINS_TABLE_H

#include "sema/tree/type.h"

// A set of basic types, with one bit for each TypeKind.
typedef uint32_t TypeSet;

#define TYPE_BIT(kind) ((TypeSet)1 << (kind))

// `signed char`, `long long` and `long double` go wherever OpenCL's type of that form does.
enum {
    OVER_NOTHING = TYPE_BIT(TYPE_VOID),
    OVER_FLOAT = TYPE_BIT(TYPE_FLOAT),
    OVER_REALS = OVER_FLOAT | TYPE_BIT(TYPE_DOUBLE) | TYPE_BIT(TYPE_LONG_DOUBLE),
    OVER_INTS = TYPE_BIT(TYPE_INT) | TYPE_BIT(TYPE_UINT),
    OVER_NARROW = OVER_INTS | TYPE_BIT(TYPE_CHAR) | TYPE_BIT(TYPE_SCHAR) | TYPE_BIT(TYPE_UCHAR) |
                  TYPE_BIT(TYPE_SHORT) | TYPE_BIT(TYPE_USHORT),
    OVER_SIGNED = TYPE_BIT(TYPE_CHAR) | TYPE_BIT(TYPE_SCHAR) | TYPE_BIT(TYPE_SHORT) |
                  TYPE_BIT(TYPE_INT) | TYPE_BIT(TYPE_LONG) | TYPE_BIT(TYPE_LONG_LONG),
    OVER_INTEGERS = OVER_NARROW | OVER_SIGNED | TYPE_BIT(TYPE_ULONG) | TYPE_BIT(TYPE_ULONG_LONG),
    OVER_NUMBERS = OVER_INTEGERS | OVER_REALS
};

// How GCC spells the same function after `__builtin_`.
typedef enum GnuSpelling {
    GNU_NONE,
    GNU_SUFFIXED, // as in C: sqrt, sqrtf, sqrtl
    GNU_GENERIC   // one name for all types
} GnuSpelling;

// A signature is a letter for the result, then one for each parameter. It is repeated for each
// type T in `over`:
//   T  that type           S, U  the signed and unsigned integers of its size
//   W  twice as wide as T  i, u, z  int, uint, size_t       *  a pointer to the next letter
typedef struct FunctionRow {
    const char *names;      // separated by spaces
    const char *signatures; // likewise
    TypeSet over;
    GnuSpelling gnu;
} FunctionRow;

typedef struct TypeRow {
    const char *name;
    TypeKind kind;
    bool is_keyword;    // C has it too
    bool is_arithmetic; // it has vectors and convert_ functions
} TypeRow;

// Names that cannot be translated.
typedef struct RefusalRow {
    const char *names;
    const char *subject; // in the plural
    bool is_in_cpp;      // also refused in ordinary C++ files
} RefusalRow;

// Each table ends with a zeroed row.
extern const FunctionRow builtin_functions[];
extern const TypeRow builtin_types[];
extern const RefusalRow builtin_refusals[];
extern const RefusalRow builtin_refused_prefixes[]; // one prefix a row

#endif
