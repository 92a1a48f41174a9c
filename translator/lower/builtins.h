// Functions without a body: OpenCL's built-ins, and the intrinsics that the library declares.
#ifndef CLF_LOWER_BUILTINS_H
#define CLF_LOWER_BUILTINS_H

#include "lower/state.h"

// False, with nothing done, if the callee is an ordinary function.
bool lower_builtin_call(Body *body, const Expr *expr, bool is_used, const IrExpr **value);

// The body of a built-in whose address is taken.
void lower_builtin_body(Body *body);

// Whether it is a built-in whose result depends on nothing but its arguments. It may be NULL.
bool is_mathematical(Lowering *lowering, const Function *function);

// Writes the call that hands the spare heap to the allocator.
void start_allocator(Body *body);

#endif
