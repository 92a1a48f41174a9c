// The constant evaluator: an interpreter of the typed tree.
#ifndef CLF_SEMA_CONSTANT_CONSTANT_H
#define CLF_SEMA_CONSTANT_CONSTANT_H

#include "sema/sema.h"

typedef enum RelocationKind {
    RELOCATE_VARIABLE,  // 8 bytes: the address of a static `variable`, plus `addend`
    RELOCATE_STRING,    // 8 bytes: the address of the EXPR_STRING `string`, plus `addend`
    RELOCATE_FUNCTION,  // 8 bytes: a pointer to `function`
    RELOCATE_METHOD,    // 16 bytes: a pointer to member `function`; `addend` adjusts the object
    RELOCATE_TYPE_INFO, // 8 bytes: the address of `type`'s type_info
    RELOCATE_CLASS_ID   // 4 bytes: the ID of the subobject at `addend` in a complete `record`
} RelocationKind;

// A part of a constant whose bytes only lowering can choose.
typedef struct Relocation {
    RelocationKind kind;
    uint64_t offset;
    int64_t addend;
    union {
        Variable *variable;
        const Expr *string;
        Function *function;
        Type *type;
        Class *record;
    };
} Relocation;

// An object as it lies in memory. A reference is a pointer. Padding and relocated bytes are zero.
struct Constant {
    const uint8_t *bytes; // NULL where all are zero
    uint64_t size;
    VEC(Relocation) relocations; // by offset
};

// Why an expression is no constant.
typedef struct NotConstant {
    Pos pos;
    const char *reason; // reads as a note: "'count' is not const"; NULL after an earlier error
} NotConstant;

// These report nothing. On failure they fill in `why`, which may be NULL.

// The value of an integer or enum prvalue, as type_wrap_integer gives it.
bool constant_integer(Program *program, const Expr *expr, uint64_t *value, NotConstant *why);
bool constant_real(Program *program, const Expr *expr, double *value, NotConstant *why);

// The value of a prvalue, or the address of a glvalue; NULL on failure.
const Constant *constant_evaluate(Program *program, const Expr *expr, NotConstant *why);

// The variable's initial value if its initialisation is constant, whether or not it is const;
// else NULL. Temporaries that it extends get their own `value`.
const Constant *constant_of_variable(Program *program, Variable *variable, NotConstant *why);

#endif
