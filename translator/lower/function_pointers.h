// Pointers to functions and to member functions. Each function whose address is taken gets a
// number, and a call switches over those of the same type.
#ifndef CLF_LOWER_FUNCTION_POINTERS_H
#define CLF_LOWER_FUNCTION_POINTERS_H

#include "lower/state.h"

uint32_t callee_number(Lowering *lowering, Function *function, Reason reason); // never 0

// It takes a function's arguments, with a byte pointer for `this`, and then the number.
IrFunction *pointer_dispatcher(Body *body, Type *type, bool is_method);

// A pointer to a member function is a number and the bytes to add to `this`.
const IrExpr *method_pointer(Body *body, const Expr *expr);
const IrExpr *method_pointer_part(Body *body, const IrExpr *pointer, uint32_t part);
const IrExpr *shift_method_pointer(Body *body, const IrExpr *pointer, const IrExpr *shift);
const IrExpr *method_pointers_equal(Body *body, const IrExpr *left, const IrExpr *right);
const IrExpr *method_receiver(Body *body, const IrExpr *object, const IrExpr *pointer);

void write_pointer_dispatchers(Lowering *lowering);

#endif
