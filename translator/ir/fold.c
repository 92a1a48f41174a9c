// Folds constants and identities as nodes are made. What C++ leaves undefined is left alone.
#include <math.h>

#include "base/names.h"
#include "base/real.h"
#include "ir/node.h"

static const IrExpr *truth(IrBuilder *builder, bool value) {
    return ir_integer(builder, builder->program->basic[IR_BOOL], value);
}

static const IrExpr *real_to_integer(IrBuilder *builder, IrType *type, double value) {
    double limit = ldexp(1, (int)(8 * type->size) - type->is_signed);
    value = trunc(value);
    if (!(value < limit && value >= (type->is_signed ? -limit : 0))) return NULL;
    return ir_integer(builder, type, value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value);
}

// Whether converting to `middle` on the way from `from` to `to` changes nothing.
static bool is_needless_step(const IrType *from, const IrType *middle, const IrType *to) {
    return from->kind == IR_TYPE_INTEGER &&
           (middle->kind == IR_TYPE_INTEGER || ir_is_word(middle)) && to->kind == IR_TYPE_INTEGER &&
           to->size <= middle->size;
}

const IrExpr *ir_fold_cast(IrBuilder *builder, IrType *type, const IrExpr *value) {
    if (value->kind == IR_REAL)
        return type->kind == IR_TYPE_FLOAT ? ir_real(builder, type, value->real)
                                           : real_to_integer(builder, type, value->real);
    if (value->kind == IR_INTEGER) {
        if (type->kind == IR_TYPE_FLOAT)
            return ir_real(builder, type,
                           real_from_integer(value->integer, value->type->is_signed, type->size));
        if (type->kind == IR_TYPE_POINTER && value->integer) return NULL;
        return ir_integer(builder, type, value->integer);
    }
    if (value->kind != IR_CAST) return NULL;
    const IrExpr *inner = value->operands[0];
    bool all_pointers = type->kind == IR_TYPE_POINTER && value->type->kind == IR_TYPE_POINTER &&
                        inner->type->kind == IR_TYPE_POINTER;
    if (all_pointers || is_needless_step(inner->type, value->type, type))
        return ir_cast(builder, type, inner);
    return NULL;
}

static const IrExpr *fold_not(IrBuilder *builder, const IrExpr *operand) {
    static const IrOp opposite[] = {
        [IR_EQUAL] = IR_NOT_EQUAL,    [IR_NOT_EQUAL] = IR_EQUAL,    [IR_LESS] = IR_GREATER_EQUAL,
        [IR_LESS_EQUAL] = IR_GREATER, [IR_GREATER] = IR_LESS_EQUAL, [IR_GREATER_EQUAL] = IR_LESS};
    if (operand->kind != IR_BINARY || !ir_is_comparison(operand->op)) return NULL;
    bool may_be_unordered = operand->operands[0]->type->kind == IR_TYPE_FLOAT;
    if (may_be_unordered && operand->op > IR_NOT_EQUAL) return NULL;
    return ir_binary(builder, opposite[operand->op], operand->operands[0], operand->operands[1]);
}

// Whether each lane is evidently 0 or -1.
static bool is_mask(const IrExpr *expr) {
    if (expr->type->kind != IR_TYPE_VECTOR) return false;
    if (expr->kind == IR_UNARY) return expr->op == IR_COMPLEMENT && is_mask(expr->operands[0]);
    if (expr->kind != IR_BINARY || expr->op < IR_BIT_AND) return false;
    return ir_is_comparison(expr->op) || (is_mask(expr->operands[1]) && is_mask(expr->operands[0]));
}

static bool is_zero_vector(const IrExpr *expr) {
    return expr->kind == IR_VECTOR && expr->count == 1 && expr->operands[0]->kind == IR_INTEGER &&
           expr->operands[0]->integer == 0;
}

// The same value. Oclgrind miscomputes what its optimiser makes of subtracting a bare mask.
static const IrExpr *disguised_mask(IrBuilder *builder, const IrExpr *mask) {
    const IrExpr *operands[] = {mask, ir_zero(builder, mask->type)};
    return ir_builtin(builder, name_of(builder->program->context, "min"), mask->type, operands,
                      COUNT_OF(operands));
}

const IrExpr *ir_fold_unary(IrBuilder *builder, IrOp op, const IrExpr *operand) {
    if (op == IR_NEGATE && is_mask(operand))
        return ir_unary(builder, op, disguised_mask(builder, operand));
    if (operand->kind == IR_REAL) return ir_real(builder, operand->type, -operand->real);
    if (operand->kind == IR_INTEGER) {
        uint64_t value = operand->integer;
        value = op == IR_NEGATE ? 0 - value : op == IR_COMPLEMENT ? ~value : !value;
        return ir_integer(builder, operand->type, value);
    }
    if (operand->kind == IR_UNARY && operand->op == op) return operand->operands[0];
    return op == IR_NOT ? fold_not(builder, operand) : NULL;
}

static bool holds(IrOp op, bool is_less, bool is_equal, bool is_greater) {
    switch (op) {
    case IR_EQUAL: return is_equal;
    case IR_NOT_EQUAL: return !is_equal;
    case IR_LESS: return is_less;
    case IR_LESS_EQUAL: return is_less || is_equal;
    case IR_GREATER: return is_greater;
    default: return is_greater || is_equal;
    }
}

// A double holds the exact-enough result of any of these on floats, so one rounding is right.
static const IrExpr *fold_reals(IrBuilder *builder, IrOp op, IrType *type, double left,
                                double right) {
    switch (op) {
    case IR_ADD: return ir_real(builder, type, left + right);
    case IR_SUBTRACT: return ir_real(builder, type, left - right);
    case IR_MULTIPLY: return ir_real(builder, type, left * right);
    case IR_DIVIDE: return ir_real(builder, type, left / right);
    default: return truth(builder, holds(op, (left < right), left == right, (left > right)));
    }
}

static const IrExpr *fold_division(IrBuilder *builder, IrOp op, IrType *type, uint64_t left,
                                   uint64_t right) {
    if (right == 0 || (type->is_signed && right == UINT64_MAX)) return NULL;
    uint64_t quotient = type->is_signed ? (uint64_t)((int64_t)left / (int64_t)right) : left / right;
    return ir_integer(builder, type, op == IR_DIVIDE ? quotient : left - quotient * right);
}

static const IrExpr *fold_shift(IrBuilder *builder, IrOp op, IrType *type, uint64_t value,
                                uint64_t count) {
    if (count >= 8 * type->size) return NULL;
    if (op == IR_SHIFT_LEFT) return ir_integer(builder, type, value << count);
    bool is_negative = type->is_signed && (int64_t)value < 0;
    return ir_integer(builder, type, is_negative ? ~(~value >> count) : value >> count);
}

static const IrExpr *fold_integers(IrBuilder *builder, IrOp op, IrType *type, uint64_t left,
                                   uint64_t right) {
    if (ir_is_comparison(op)) {
        bool is_less = type->is_signed ? (int64_t)left < (int64_t)right : left < right;
        return truth(builder, holds(op, is_less, left == right, !is_less && left != right));
    }
    if (type->kind == IR_TYPE_POINTER) type = builder->program->basic[IR_LONG];
    switch (op) {
    case IR_ADD: return ir_integer(builder, type, left + right);
    case IR_SUBTRACT: return ir_integer(builder, type, left - right);
    case IR_MULTIPLY: return ir_integer(builder, type, left * right);
    case IR_DIVIDE:
    case IR_REMAINDER: return fold_division(builder, op, type, left, right);
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: return fold_shift(builder, op, type, left, right);
    case IR_AND:
    case IR_BIT_AND: return ir_integer(builder, type, left & right);
    case IR_OR:
    case IR_BIT_OR: return ir_integer(builder, type, left | right);
    default: return ir_integer(builder, type, left ^ right);
    }
}

static const IrExpr *fold_test_against_zero(IrBuilder *builder, IrOp op, const IrExpr *value) {
    if (value->kind == IR_ADDRESS && ir_root(value->operands[0])->kind != IR_DEREF)
        return truth(builder, op == IR_NOT_EQUAL);
    if (value->kind == IR_CAST && value->operands[0]->type->kind == IR_TYPE_BOOL)
        value = value->operands[0];
    if (value->type->kind != IR_TYPE_BOOL) return NULL;
    return op == IR_NOT_EQUAL ? value : ir_unary(builder, IR_NOT, value);
}

static const IrExpr *fold_constant_right(IrBuilder *builder, IrOp op, const IrExpr *left,
                                         uint64_t right) {
    if (op == IR_EQUAL || op == IR_NOT_EQUAL)
        return right == 0 ? fold_test_against_zero(builder, op, left) : NULL;
    if (ir_is_comparison(op) || left->type->kind == IR_TYPE_POINTER) return NULL;
    if (op == IR_REMAINDER || op == IR_BIT_AND) return NULL;
    uint64_t identity = op == IR_MULTIPLY || op == IR_DIVIDE || op == IR_AND;
    return right == identity ? left : NULL;
}

const IrExpr *ir_fold_binary(IrBuilder *builder, IrOp op, const IrExpr *left, const IrExpr *right) {
    if (left->kind == IR_REAL && right->kind == IR_REAL)
        return fold_reals(builder, op, left->type, left->real, right->real);
    if (left->kind == IR_INTEGER && right->kind == IR_INTEGER)
        return fold_integers(builder, op, left->type, left->integer, right->integer);
    if (left->kind == IR_INTEGER && op >= IR_AND)
        return left->integer == (op == IR_AND) ? right : left;
    if (right->kind == IR_INTEGER) return fold_constant_right(builder, op, left, right->integer);
    if (op == IR_NOT_EQUAL && is_zero_vector(right) && is_mask(left)) return left;
    if (op == IR_SUBTRACT && is_mask(right))
        return ir_binary(builder, op, left, disguised_mask(builder, right));
    if (op == IR_ADD && right->kind == IR_UNARY && right->op == IR_NEGATE &&
        right->type->kind == IR_TYPE_FLOAT)
        return ir_binary(builder, IR_SUBTRACT, left, right->operands[0]);
    return NULL;
}
