// Lowers the built-in operators: arithmetic, comparisons, logic and assignment.
#include "lower/expression.h"

#include "base/names.h"
#include "lower/function_pointers.h"
#include "lower/routines.h"
#include "lower/sequence.h"
#include "lower/types.h"

static const uint8_t ir_operators[] = {[OP_ADD] = IR_ADD,
                                       [OP_SUBTRACT] = IR_SUBTRACT,
                                       [OP_MULTIPLY] = IR_MULTIPLY,
                                       [OP_DIVIDE] = IR_DIVIDE,
                                       [OP_REMAINDER] = IR_REMAINDER,
                                       [OP_BIT_AND] = IR_BIT_AND,
                                       [OP_BIT_OR] = IR_BIT_OR,
                                       [OP_BIT_XOR] = IR_BIT_XOR,
                                       [OP_SHIFT_LEFT] = IR_SHIFT_LEFT,
                                       [OP_SHIFT_RIGHT] = IR_SHIFT_RIGHT,
                                       [OP_EQUAL] = IR_EQUAL,
                                       [OP_NOT_EQUAL] = IR_NOT_EQUAL,
                                       [OP_LESS] = IR_LESS,
                                       [OP_GREATER] = IR_GREATER,
                                       [OP_LESS_EQUAL] = IR_LESS_EQUAL,
                                       [OP_GREATER_EQUAL] = IR_GREATER_EQUAL,
                                       [OP_NEGATE] = IR_NEGATE,
                                       [OP_COMPLEMENT] = IR_COMPLEMENT,
                                       [OP_NOT] = IR_NOT};

const IrExpr *lower_unary(Body *body, const Expr *expr) {
    return ir_unary(&body->ir, ir_operators[expr->operation], lower_value(body, expr->operand));
}

static const IrExpr *combine(Body *body, Operation operation, const IrExpr *left,
                             const IrExpr *right) {
    IrBuilder *builder = &body->ir;
    bool is_left_pointer = left->type->kind == IR_TYPE_POINTER;
    bool is_right_pointer = right->type->kind == IR_TYPE_POINTER;
    if (is_right_pointer && !is_left_pointer) return ir_offset(builder, right, left);
    if (is_left_pointer && !is_right_pointer) {
        if (operation == OP_SUBTRACT)
            right =
                ir_unary(builder, IR_NEGATE, ir_cast(builder, basic_type(body, IR_LONG), right));
        return ir_offset(builder, left, right);
    }
    if (left->type == body->lowering->method_pointer) {
        const IrExpr *are_equal = method_pointers_equal(body, left, right);
        return operation == OP_EQUAL ? are_equal : ir_unary(builder, IR_NOT, are_equal);
    }
    return ir_binary(builder, ir_operators[operation], left, right);
}

const IrExpr *lower_binary(Body *body, const Expr *expr) {
    Held left = hold_value(body, lower_value(body, expr->binary.left));
    const IrExpr *right = lower_value(body, expr->binary.right);
    return combine(body, expr->operation, held_value(body, left), right);
}

const IrExpr *lower_logical(Body *body, const Expr *expr) {
    bool is_and = expr->kind == EXPR_AND;
    const IrExpr *left = lower_value(body, expr->binary.left);
    if (left->kind == IR_INTEGER)
        return (left->integer != 0) == is_and ? lower_value(body, expr->binary.right) : left;
    Branch branch;
    begin_branch(body, &branch);
    const IrExpr *right = lower_value(body, expr->binary.right);
    end_branch(body, &branch);
    if (!branch.block.first) return ir_binary(&body->ir, is_and ? IR_AND : IR_OR, left, right);

    const IrExpr *result = ir_declare(&body->ir, NAME_NONE, left->type, left);
    IrBlock *outer = enter_block(body, &branch.block);
    ir_assign(&body->ir, result, right);
    enter_block(body, outer);
    append_if(body, is_and ? result : ir_unary(&body->ir, IR_NOT, result), &branch.block, NULL);
    return result;
}

typedef struct Operands {
    Place left;
    const IrExpr *right;
} Operands;

static Operands lower_operands(Body *body, const Expr *expr) {
    const Expr *source = expr->binary.right;
    // A class is copied from a reference, so its content is read after both operands' effects.
    bool is_by_reference = expr_is_glvalue(source) && source->kind != EXPR_TEMPORARY;
    Held right = hold_value(body, is_by_reference           ? lower_object(body, source)
                                  : expr_is_glvalue(source) ? lower_load(body, source)
                                                            : lower_value(body, source));
    Place left = lower_place(body, expr->binary.left);
    body->ir.pos = expr->pos;
    return (Operands){left, is_by_reference ? held_place(body, right) : held_value(body, right)};
}

static const IrExpr *updated_value(Body *body, const Expr *expr, const IrExpr *old,
                                   const IrExpr *right) {
    IrType *computed = lower_type(body->lowering, expr->binary.computed);
    const IrExpr *left = ir_cast(&body->ir, computed, old);
    return ir_cast(&body->ir, old->type, combine(body, expr->operation, left, right));
}

Place lower_assignment(Body *body, const Expr *expr, bool is_used) {
    const Type *type = expr->binary.left->type;
    if (is_sampler_or_image(type))
        refuse_reached(body->lowering, (Reason){body->routine, expr->pos},
                       "a sampler or image cannot be assigned to");
    Operands operands = lower_operands(body, expr);
    Place place = operands.left;
    if (is_used) place.ir = pin_place(body, place.ir);
    const IrExpr *value = operands.right;
    if (expr->kind == EXPR_UPDATE)
        value = updated_value(body, expr, load_place(body, place, type), value);
    if (type->kind == TYPE_CLASS && !is_complete_object(place.ir))
        store_base_data(body, place.ir, type->record, value);
    else
        store_place(body, place, type, value);
    return place;
}

const IrExpr *lower_postfix(Body *body, const Expr *expr) {
    const Type *type = expr->binary.left->type;
    Operands operands = lower_operands(body, expr);
    const IrExpr *old = ir_snapshot(&body->ir, load_place(body, operands.left, type));
    store_place(body, operands.left, type, updated_value(body, expr, old, operands.right));
    return old;
}
