// Lowers expressions for their value or for their effects alone.
#include "lower/expression.h"

#include "base/names.h"
#include "lower/cleanup.h"
#include "lower/function_pointers.h"
#include "lower/routines.h"
#include "lower/sequence.h"
#include "lower/types.h"

void lower_refusal(Body *body, const Expr *expr) {
    refuse_reached(body->lowering, (Reason){body->routine, expr->pos}, "%s", expr->refusal);
}

const Expr *lower_prefix(Body *body, const Expr *expr) {
    if (expr->kind == EXPR_COMMA) {
        lower_effects(body, expr->binary.left);
        return expr->binary.right;
    }
    lower_local(body, expr->scoped.variable);
    return expr->scoped.body;
}

static void assign_in(Body *body, IrBlock *block, const IrExpr *place, const IrExpr *value) {
    IrBlock *outer = enter_block(body, block);
    ir_assign(&body->ir, place, value);
    enter_block(body, outer);
}

const IrExpr *lower_conditional(Body *body, const Expr *expr, ArmLowering *lower_arm,
                                const void *detail) {
    const Expr *arms[] = {expr->conditional.if_true, expr->conditional.if_false};
    const IrExpr *condition = lower_value(body, expr->conditional.condition);
    if (condition->kind == IR_INTEGER) return lower_arm(body, arms[!condition->integer], detail);

    Branch branches[2];
    const IrExpr *values[2];
    for (int i = 0; i < 2; i++) {
        begin_branch(body, &branches[i]);
        values[i] = lower_arm(body, arms[i], detail);
        end_branch(body, &branches[i]);
    }
    const IrExpr *result = NULL;
    if (values[0]) {
        bool has_effects = branches[0].block.first || branches[1].block.first;
        if (!has_effects && !ir_is_aggregate(values[0]->type))
            return ir_select(&body->ir, condition, values[0], values[1]);
        result = ir_declare(&body->ir, NAME_NONE, values[0]->type, NULL);
        for (int i = 0; i < 2; i++) assign_in(body, &branches[i].block, result, values[i]);
    }
    append_if(body, condition, &branches[0].block, &branches[1].block);
    return result;
}

static const IrExpr *value_of_arm(Body *body, const Expr *arm, const void *detail) {
    (void)detail;
    return lower_value(body, arm);
}

static const IrExpr *effects_of_arm(Body *body, const Expr *arm, const void *detail) {
    (void)detail;
    lower_effects(body, arm);
    return NULL;
}

static const IrExpr *build_value(Body *body, const Expr *expr) {
    const IrExpr *place =
        ir_declare(&body->ir, NAME_NONE, lower_type(body->lowering, expr->type), NULL);
    lower_into_place(body, place, expr->type, expr);
    return place;
}

const IrExpr *lower_value(Body *body, const Expr *expr) {
    Lowering *lowering = body->lowering;
    switch (expr->kind) {
    case EXPR_INTEGER:
        return ir_integer(&body->ir, lower_type(lowering, expr->type), expr->integer);
    case EXPR_REAL: return ir_real(&body->ir, lower_type(lowering, expr->type), expr->real);
    case EXPR_THIS: return body->self;
    case EXPR_ADDRESS:
        return ir_cast(&body->ir, lower_type(lowering, expr->type),
                       lower_address(body, expr->operand));
    case EXPR_LOAD: return lower_load(body, expr->operand);
    case EXPR_CAST: return lower_cast_value(body, expr);
    case EXPR_UNARY: return lower_unary(body, expr);
    case EXPR_BINARY: return lower_binary(body, expr);
    case EXPR_AND:
    case EXPR_OR: return lower_logical(body, expr);
    case EXPR_COMMA:
    case EXPR_LET: return lower_value(body, lower_prefix(body, expr));
    case EXPR_CONDITIONAL:
        if (expr->type->kind == TYPE_CLASS) return build_value(body, expr);
        return lower_conditional(body, expr, value_of_arm, NULL);
    case EXPR_UPDATE: return lower_postfix(body, expr);
    case EXPR_CALL:
        if (is_passed_by_address(expr->type)) return build_value(body, expr);
        return lower_call(body, expr, NULL, true);
    case EXPR_VECTOR: return lower_vector(body, expr);
    case EXPR_SWIZZLE: return lower_swizzle(body, expr);
    case EXPR_NEW: return lower_new(body, expr);
    case EXPR_METHOD_ADDRESS: return method_pointer(body, expr);
    case EXPR_STRING:
    case EXPR_CONSTRUCT:
    case EXPR_AGGREGATE:
    case EXPR_ARRAY_LOOP: return build_value(body, expr);
    case EXPR_REFUSED: lower_refusal(body, expr); break;
    default: break;
    }
    return ir_zero(&body->ir, lower_type(lowering, expr->type));
}

const IrExpr *lower_initial_value(Body *body, const Type *type, const Expr *expr) {
    if (!type_is_reference(type)) return lower_value(body, expr);
    return ir_cast(&body->ir, lower_type(body->lowering, type), lower_address(body, expr));
}

static void lower_logical_effects(Body *body, const Expr *expr) {
    const IrExpr *condition = lower_value(body, expr->binary.left);
    Branch branch;
    begin_branch(body, &branch);
    lower_effects(body, expr->binary.right);
    end_branch(body, &branch);
    if (expr->kind == EXPR_OR) condition = ir_unary(&body->ir, IR_NOT, condition);
    append_if(body, condition, &branch.block, NULL);
}

void lower_effects(Body *body, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_ASSIGN:
    case EXPR_UPDATE: lower_assignment(body, expr, false); return;
    case EXPR_COMMA:
    case EXPR_LET: lower_effects(body, lower_prefix(body, expr)); return;
    case EXPR_CONDITIONAL: lower_conditional(body, expr, effects_of_arm, NULL); return;
    case EXPR_AND:
    case EXPR_OR: lower_logical_effects(body, expr); return;
    case EXPR_DELETE: lower_delete(body, expr); return;
    case EXPR_REFUSED: lower_refusal(body, expr); return;
    case EXPR_VARIABLE:
    case EXPR_FUNCTION: return;
    case EXPR_TEMPORARY:
        if (needs_destruction(body->lowering, expr->type)) break;
        lower_effects(body, expr->scoped.body);
        return;
    case EXPR_CALL:
        if (!expr_is_glvalue(expr) && is_passed_by_address(expr->type)) break;
        lower_call(body, expr, NULL, false);
        return;
    case EXPR_CAST:
        if (expr->operation != CAST_DISCARD && expr->operation != CAST_SAME) break;
        lower_effects(body, expr->cast.operand);
        return;
    default: break;
    }
    if (expr_is_glvalue(expr))
        lower_place(body, expr);
    else if (expr->type->kind != TYPE_VOID)
        lower_value(body, expr);
}
