// The built-in names of OpenCL C 1.2, as data.
#ifndef CLF_SEMA_BUILTINS_TABLE_H
#define CLF_SEMA_BUILTINS_TABLE_H

#include "sema/tree/type.h"

#define BIT(number) ((uint32_t)1 << (number))

// Sets of basic types, by TypeKind.
enum {
    OVER_NOTHING = BIT(TYPE_VOID),
    OVER_FLOAT = BIT(TYPE_FLOAT),
    OVER_WIDE_REALS = OVER_FLOAT | BIT(TYPE_DOUBLE) | BIT(TYPE_LONG_DOUBLE),
    OVER_REALS = OVER_WIDE_REALS | BIT(TYPE_HALF),
    OVER_INTS = BIT(TYPE_INT) | BIT(TYPE_UINT),
    OVER_LONGS = BIT(TYPE_LONG) | BIT(TYPE_ULONG) | BIT(TYPE_LONG_LONG) | BIT(TYPE_ULONG_LONG),
    OVER_NARROW = OVER_INTS | BIT(TYPE_CHAR) | BIT(TYPE_SCHAR) | BIT(TYPE_UCHAR) | BIT(TYPE_SHORT) |
                  BIT(TYPE_USHORT),
    OVER_SIGNED = BIT(TYPE_CHAR) | BIT(TYPE_SCHAR) | BIT(TYPE_SHORT) | BIT(TYPE_INT) |
                  BIT(TYPE_LONG) | BIT(TYPE_LONG_LONG),
    OVER_INTEGERS = OVER_NARROW | OVER_LONGS,
    OVER_NUMBERS = OVER_INTEGERS | OVER_REALS,
    // These go wherever OpenCL's scalar of the same form does, but have no vectors.
    CPP_ONLY_TYPES =
        BIT(TYPE_SCHAR) | BIT(TYPE_LONG_LONG) | BIT(TYPE_ULONG_LONG) | BIT(TYPE_LONG_DOUBLE)
};

// Sets of lane counts.
enum {
    SCALAR = BIT(1),
    UP_TO_FOUR = SCALAR | BIT(2) | BIT(3) | BIT(4),
    EVEN_WIDTHS = BIT(2) | BIT(4) | BIT(8) | BIT(16),
    VECTORS = EVEN_WIDTHS | BIT(3),
    ALL_WIDTHS = SCALAR | VECTORS
};

// How GCC spells the same function after `__builtin_`.
typedef enum GnuSpelling {
    GNU_NONE,
    GNU_SUFFIXED, // as in C: sqrt, sqrtf, sqrtl
    GNU_GENERIC   // one name for all types
} GnuSpelling;

// The signatures are repeated for each type T that `over` and `widths` make. Beside the names of
// types they use these letters, which have T's width unless a number follows:
//   T  that type            S, U  the signed and unsigned integers of its lanes' size
//   W  lanes twice as wide  I     int       M  a truth value: int for a scalar, else S
typedef struct FunctionRow {
    const char *names;      // separated by spaces; `#` stands for T's width
    const char *signatures; // each ends with `;`
    uint32_t over;
    uint32_t widths;
    GnuSpelling gnu;
} FunctionRow;

typedef struct TypeRow {
    const char *name;
    TypeKind kind;
    bool has_vectors; // and convert_ functions
    OpaqueKind opaque;
} TypeRow;

// Each table ends with a zeroed row.
extern const FunctionRow builtin_functions[];
extern const TypeRow builtin_types[];

#endif
