// The conditional operator ([expr.cond]).
#include "sema/internal.h"

static Expr *choose(Sema *sema, Expr *condition, Expr *if_true, Expr *if_false, Pos pos) {
    if (is_error(if_true) || is_error(if_false)) return sema->error;
    Expr *expr = new_expr(sema, EXPR_CONDITIONAL, if_true->type, if_true->category, pos);
    expr->conditional.condition = condition;
    expr->conditional.if_true = if_true;
    expr->conditional.if_false = if_false;
    return expr;
}

// The type through which `from` converts to match `other`, or NULL.
static Type *matching_type(Sema *sema, Expr *from, const Expr *other) {
    if (expr_is_glvalue(other)) {
        Type *reference = type_with_category(sema, other);
        if (from->category == other->category && binds_directly(sema, from, reference))
            return reference;
    }
    Type *target = other->type;
    if (from->type->kind != TYPE_CLASS && target->kind != TYPE_CLASS) return NULL;
    if (is_reference_related(sema, target, from->type))
        return qualifiers_include(target->qualifiers & QUAL_CV, from->type->qualifiers) ? target
                                                                                        : NULL;
    if (is_reference_related(sema, from->type, target)) return NULL;
    target = type_decayed(sema->types, target);
    return implicit_conversion(sema, from, target, true).kind == CONVERSION_NONE ? NULL : target;
}

// Makes one arm like the other, where exactly one can be.
static bool match_arms(Sema *sema, Expr **left, Expr **right, Pos pos) {
    if ((*left)->type->unqualified == (*right)->type->unqualified &&
        ((*left)->category != (*right)->category || (*left)->category == PRVALUE))
        return true;
    if (((*left)->type->qualifiers ^ (*right)->type->qualifiers) & QUAL_SPACE) {
        *left = retype(sema, *left, without_space(sema, (*left)->type));
        *right = retype(sema, *right, without_space(sema, (*right)->type));
    }
    if ((*left)->type == (*right)->type) return true;
    Type *for_left = matching_type(sema, *left, *right);
    Type *for_right = matching_type(sema, *right, *left);
    if (for_left && for_right) {
        ERROR_AT(sema, pos,
                 "the arms of '?:' are ambiguous: '%s' and '%s' each convert to the other",
                 show_type(sema, (*left)->type), show_type(sema, (*right)->type));
        return false;
    }
    if (for_left) *left = copy_initialize(sema, for_left, *left);
    if (for_right) *right = copy_initialize(sema, for_right, *right);
    return !is_error(*left) && !is_error(*right);
}

static Type *common_type(Sema *sema, const Expr *left, const Expr *right) {
    if (left->type->unqualified == right->type->unqualified) return left->type->unqualified;
    if (is_arithmetic_operand(left->type) && is_arithmetic_operand(right->type))
        return common_arithmetic_type(sema, promoted_type_of(sema, left),
                                      promoted_type_of(sema, right));
    if (left->type->kind == TYPE_VECTOR || right->type->kind == TYPE_VECTOR)
        return computed_vector_type(OP_EQUAL, left->type, right->type);
    return composite_pointer_type(sema, left, right);
}

static Expr *choose_value(Sema *sema, Expr *condition, Expr *left, Expr *right, Pos pos) {
    left = to_prvalue(sema, left);
    right = to_prvalue(sema, right);
    if (is_error(left) || is_error(right)) return sema->error;
    Type *type = common_type(sema, left, right);
    if (!type && left->type->kind == TYPE_CLASS && left->type->record->is_closure &&
        right->type->kind == TYPE_CLASS &&
        right->type->record->is_closure) // two lambdas meet as function pointers
        return choose_value(sema, condition, to_pointer(sema, left), to_pointer(sema, right), pos);
    if (!type)
        return ERROR_AT(sema, pos, "the arms of '?:' have no common type: '%s' and '%s'",
                        show_type(sema, left->type), show_type(sema, right->type));
    left = copy_initialize(sema, type, left);
    return choose(sema, condition, left, copy_initialize(sema, type, right), pos);
}

// A `throw` takes on the type of the other arm.
static Expr *like(Sema *sema, const Expr *refused, const Expr *other) {
    Expr *expr = copy_expr(sema, refused);
    expr->type = other->type;
    expr->category = other->category;
    return expr;
}

Expr *check_conditional(Sema *sema, const SynExpr *syntax) {
    Pos pos = pos_of(sema, syntax->token);
    Expr *condition = check_expr(sema, syntax->left);
    if (condition->type->kind != TYPE_VECTOR) condition = to_condition(sema, condition);
    Expr *left = check_value(sema, syntax->right);
    Expr *right = check_value(sema, syntax->right->next);
    if (is_error(condition) || is_error(left) || is_error(right)) return sema->error;
    if (condition->type->kind == TYPE_VECTOR)
        return vector_conditional(sema, condition, left, right, pos);
    if (left->kind == EXPR_REFUSED) left = like(sema, left, right);
    if (right->kind == EXPR_REFUSED) right = like(sema, right, left);
    if (left->type->kind == TYPE_VOID && right->type->kind == TYPE_VOID)
        return choose(sema, condition, left, right, pos);
    bool is_assignable =
        left->category == LVALUE && right->category == LVALUE && left->type == right->type;
    if (!is_assignable && !is_addressable(left)) left = to_prvalue(sema, left);
    if (!is_assignable && !is_addressable(right)) right = to_prvalue(sema, right);
    if (!match_arms(sema, &left, &right, pos)) return sema->error;
    if (expr_is_glvalue(left) && left->category == right->category && left->type == right->type)
        return choose(sema, condition, left, right, pos);
    return choose_value(sema, condition, left, right, pos);
}
