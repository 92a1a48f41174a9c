// Reachability and the calling convention.
//
// An IR function's parameters are, in order and where they apply: the address of a result that is
// built in place, `this`, a base form's first class ID, and those of the source.
#ifndef CLF_LOWER_ROUTINES_H
#define CLF_LOWER_ROUTINES_H

#include "lower/state.h"

enum { MAX_HIDDEN_PARAMETERS = 2 };

// These queue the function for lowering, the first time.
IrFunction *reach_routine(Lowering *lowering, Function *function, Reason reason);
IrFunction *reach_function(Body *body, Function *function);
IrFunction *reach_base_form(Body *body, Function *function); // the plain one, if there is no other

const IrExpr *call_routine(Body *body, IrFunction *function, const IrExpr *const *arguments);

// Calls a function of the prelude, converting the arguments to its parameters' types.
const IrExpr *call_library(Body *body, const char *name, const IrExpr *const *arguments);
Function *library_function(Lowering *lowering, const char *name);

// A new function with the result and hidden parameters that the C++ type `signature` calls for.
// `self` is the type of `this`, or NULL.
IrFunction *new_routine(Lowering *lowering, Name name, const Type *signature, IrType *self,
                        Pos pos);

// Adds the parameters of `signature`, named after those of `model` if that is not NULL.
void add_parameters(Lowering *lowering, IrFunction *function, const Type *signature,
                    const Function *model);

// Whether the callee gets the address of its argument. A kernel's come from the host as bytes.
bool takes_address_of(const Function *function, const Type *parameter);

// Traps at run time. The message may be NULL.
void trap_with(Body *body, IrTrap cause, const char *message);

// Reports an error in reachable code, with notes on how it is reached.
void refuse_reached(Lowering *lowering, Reason reason, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
