// What the files that make expression nodes share.
#ifndef CLF_IR_NODE_H
#define CLF_IR_NODE_H

#include "ir/build.h"

// A node as given, with the traits and weight of its operands.
IrExpr *ir_new_node(IrProgram *program, IrExprKind kind, IrType *type,
                    const IrExpr *const *operands, uint32_t count);

IrExpr *ir_builtin_node(IrProgram *program, Name name, IrType *result,
                        const IrExpr *const *arguments, uint32_t count);

// These return something simpler than the operation, or NULL.
const IrExpr *ir_fold_cast(IrBuilder *builder, IrType *type, const IrExpr *value);
const IrExpr *ir_fold_unary(IrBuilder *builder, IrOp op, const IrExpr *operand);
const IrExpr *ir_fold_binary(IrBuilder *builder, IrOp op, const IrExpr *left, const IrExpr *right);

static inline bool ir_is_comparison(IrOp op) {
    return op >= IR_EQUAL && op <= IR_GREATER_EQUAL;
}

static inline bool ir_is_integer(const IrExpr *expr, uint64_t value) {
    return expr->kind == IR_INTEGER && expr->integer == value;
}

#endif
