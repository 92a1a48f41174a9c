// C++ types. They are interned, qualifiers included, so equal types are equal pointers.
#ifndef CLF_SEMA_TREE_TYPE_H
#define CLF_SEMA_TREE_TYPE_H

#include "base/context.h"

typedef struct Type Type;
typedef struct Class Class;
typedef struct Enum Enum;
typedef struct Pattern Pattern;

typedef enum TypeKind {
    TYPE_ERROR, // of whatever has been diagnosed already
    TYPE_VOID,
    TYPE_NULLPTR,
    TYPE_BOOL,
    TYPE_CHAR,
    TYPE_SCHAR,
    TYPE_UCHAR,
    TYPE_SHORT,
    TYPE_USHORT,
    TYPE_CHAR16,
    TYPE_WCHAR,
    TYPE_CHAR32,
    TYPE_INT,
    TYPE_UINT,
    TYPE_LONG,
    TYPE_ULONG,
    TYPE_LONG_LONG,
    TYPE_ULONG_LONG,
    TYPE_HALF,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_LONG_DOUBLE, // a type of its own in overloading, stored and computed as double
    TYPE_ENUM,
    TYPE_POINTER,
    TYPE_MEMBER_POINTER,
    TYPE_VECTOR, // `length` lanes of `target`; three take the room of four
    TYPE_OPAQUE, // an OpenCL type that programs only pass around: see OpaqueKind
    TYPE_LVALUE_REFERENCE,
    TYPE_RVALUE_REFERENCE,
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_CLASS,
    // The rest never leave sema.
    TYPE_PATTERN,   // depends on a template parameter, or is an `auto` that awaits deduction
    TYPE_UNRESOLVED // of a braced list or an overload set
} TypeKind;

enum { BASIC_TYPE_COUNT = TYPE_LONG_DOUBLE + 1 };

// These are never fields, results or on the heap. Only events have addresses and form arrays.
typedef enum OpaqueKind {
    OPAQUE_EVENT,
    OPAQUE_SAMPLER,
    OPAQUE_IMAGE1D,
    OPAQUE_IMAGE1D_ARRAY,
    OPAQUE_IMAGE1D_BUFFER,
    OPAQUE_IMAGE2D,
    OPAQUE_IMAGE2D_ARRAY,
    OPAQUE_IMAGE3D
} OpaqueKind;

typedef struct Opaque {
    uint8_t kind;
    bool is_write_only; // of an image, which is otherwise read_only
} Opaque;

// An address space appears in a type only where the user wrote it.
typedef enum Qualifiers {
    QUAL_CONST = 1,
    QUAL_VOLATILE = 2,
    QUAL_CV = 3,
    QUAL_GLOBAL = 1 << 2,
    QUAL_LOCAL = 2 << 2,
    QUAL_CONSTANT = 3 << 2, // always comes with QUAL_CONST
    QUAL_PRIVATE = 4 << 2,
    QUAL_SPACE = 7 << 2
} Qualifiers;

typedef enum RefQualifier { REF_NONE, REF_LVALUE, REF_RVALUE } RefQualifier;

// What a function type has besides its result and parameters.
typedef struct FunctionTraits {
    uint8_t object_qualifiers;
    uint8_t ref_qualifier;
    bool is_variadic;
    bool is_noexcept;
} FunctionTraits;

#define UNKNOWN_LENGTH UINT64_MAX

struct Type {
    uint8_t kind;
    uint8_t qualifiers; // an array has its element's
    bool is_dependent;  // a TYPE_PATTERN occurs in it
    FunctionTraits traits;
    uint32_t parameter_count;
    Type *unqualified;
    Type *target; // what is pointed to, referred to, repeated or returned
    union {
        Class *record;
        Enum *enumeration;
        Type *owner;       // the class of a member pointer
        uint64_t length;   // of an array
        Type **parameters; // after adjustment: no arrays, functions or top-level qualifiers
        Pattern *pattern;
        Opaque opaque;
    };
    Pattern *length_pattern; // of an array whose length depends on a template parameter
    Type *next_variant;      // the same type under other qualifiers
    Type *pointer;           // caches type_pointer
    Type *reference;         // caches type_reference
};

typedef struct Types {
    Context *context;
    Type *basic[BASIC_TYPE_COUNT];
    Type *unresolved;
    Map derived;
} Types;

void types_init(Types *types, Context *context);
Type *type_new(Types *types, TypeKind kind); // a type unequal to all others

Type *type_requalified(Types *types, Type *type, unsigned qualifiers); // replaces its qualifiers
Type *type_qualified(Types *types, Type *type, unsigned qualifiers);   // adds to them
Type *type_pointer(Types *types, Type *target);
Type *type_reference(Types *types, Type *target); // these two collapse references
Type *type_rvalue_reference(Types *types, Type *target);
Type *type_member_pointer(Types *types, Type *owner, Type *target);
Type *type_array(Types *types, Type *element, uint64_t length);
Type *type_vector(Types *types, Type *element, uint64_t lanes);
Type *type_opaque(Types *types, Opaque opaque);
const char *opaque_text(const Type *type); // as OpenCL C spells it: "write_only image2d_t"
Type *type_pattern_array(Types *types, Type *element, Pattern *length);
Type *type_function(Types *types, Type *result, Type **parameters, uint32_t count,
                    FunctionTraits traits);
Type *type_with_traits(Types *types, Type *function, FunctionTraits traits);
Type *type_decayed(Types *types, Type *type); // as a by-value parameter

static inline bool type_is_error(const Type *type) {
    return type->kind == TYPE_ERROR;
}

static inline bool type_is_integer(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_ULONG_LONG;
}

static inline bool type_is_real(const Type *type) {
    return type->kind >= TYPE_HALF && type->kind <= TYPE_LONG_DOUBLE;
}

static inline bool type_is_arithmetic(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_LONG_DOUBLE;
}

static inline bool type_is_integer_or_enum(const Type *type) {
    return type_is_integer(type) || type->kind == TYPE_ENUM;
}

// Vectors and opaque types count: they too are values that are loaded, stored and passed whole.
static inline bool type_is_scalar(const Type *type) {
    return type->kind >= TYPE_NULLPTR && type->kind <= TYPE_OPAQUE;
}

static inline bool type_is_reference(const Type *type) {
    return type->kind == TYPE_LVALUE_REFERENCE || type->kind == TYPE_RVALUE_REFERENCE;
}

static inline bool type_is_const(const Type *type) {
    return type->qualifiers & QUAL_CONST;
}

static inline Type *type_referent(Type *type) {
    return type_is_reference(type) ? type->target : type;
}

// The element of an array of any rank; any other type itself.
static inline Type *type_element(Type *type) {
    while (type->kind == TYPE_ARRAY) type = type->target;
    return type;
}

Type *type_underlying(Type *type);     // of an enum; any other type itself, unqualified
bool type_is_signed(const Type *type); // of an integer or enum

// Of a complete type. References take 8 bytes, as pointers do, and member function pointers 16.
uint64_t type_size(const Type *type);
uint32_t type_alignment(const Type *type);

// `value` as an integer or enum type holds it: truncated, then sign- or zero-extended.
uint64_t type_wrap_integer(const Type *type, uint64_t value);

// A scalar is its own lane.
static inline const Type *lane_type(const Type *type) {
    return type->kind == TYPE_VECTOR ? type->target : type;
}

#endif
