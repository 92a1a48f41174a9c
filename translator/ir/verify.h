// Checks that IR keeps the rules of ir.h and build.h.
#ifndef CLF_IR_VERIFY_H
#define CLF_IR_VERIFY_H

#include "ir/ir.h"

// Reports each broken rule as an internal error that names `stage`. Calls may be operands only
// once `is_folded`.
void ir_verify(const IrProgram *program, const IrFunction *function, const char *stage,
               bool is_folded);

#endif
