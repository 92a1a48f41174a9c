// Objects with static or thread storage, and their initial bytes.
#ifndef CLF_LOWER_GLOBALS_H
#define CLF_LOWER_GLOBALS_H

#include "lower/state.h"

typedef struct StaticInfo {
    const Constant *value; // NULL where code has to initialise it
    IrGlobal *global;      // made on first use
    IrGlobal *guard;       // of a local static; lifetimes.c's
    bool is_hoisted;       // lifetimes.c's
} StaticInfo;

StaticInfo *static_info(Lowering *lowering, Variable *variable);

// The variable itself: for a reference, the pointer that it holds.
const IrExpr *static_storage(Body *body, Variable *variable);

// Whether the variable has a constant value that nothing can change.
bool is_constant_object(Lowering *lowering, Variable *variable);

// The value of such a variable, if it is a plain number; else NULL.
const IrExpr *folded_variable(Body *body, Variable *variable);

IrGlobal *string_global(Lowering *lowering, const Expr *string);
IrGlobal *text_global(Lowering *lowering, const char *text); // keeps the pointer
IrGlobal *type_info_global(Lowering *lowering, Type *type);

// Device bytes are little-endian.
void integer_to_bytes(uint8_t *bytes, uint64_t value, size_t size);

#endif
