// The IR as text, for dumps and for the verifier's messages.
#ifndef CLF_IR_PRINT_H
#define CLF_IR_PRINT_H

#include "ir/ir.h"

const char *ir_op_spelling(IrOp op);                // as in C
const char *ir_scalar_spelling(const IrType *type); // void, bool, an integer or a float, in OpenCL

void ir_print_expr(const Context *context, const IrExpr *expr, Text *out);
void ir_print_program(const IrProgram *program, Text *out);

#endif
