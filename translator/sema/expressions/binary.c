// The built-in meaning of the binary operators, assignments and increments.
#include "sema/internal.h"

static Operation operation_of(TokenKind op) {
    switch (op) {
    case TOK_PLUS:
    case TOK_PLUS_ASSIGN:
    case TOK_INCREMENT: return OP_ADD;
    case TOK_MINUS:
    case TOK_MINUS_ASSIGN:
    case TOK_DECREMENT: return OP_SUBTRACT;
    case TOK_STAR:
    case TOK_STAR_ASSIGN: return OP_MULTIPLY;
    case TOK_SLASH:
    case TOK_SLASH_ASSIGN: return OP_DIVIDE;
    case TOK_PERCENT:
    case TOK_PERCENT_ASSIGN: return OP_REMAINDER;
    case TOK_AMP:
    case TOK_AMP_ASSIGN: return OP_BIT_AND;
    case TOK_PIPE:
    case TOK_PIPE_ASSIGN: return OP_BIT_OR;
    case TOK_CARET:
    case TOK_CARET_ASSIGN: return OP_BIT_XOR;
    case TOK_SHL:
    case TOK_SHL_ASSIGN: return OP_SHIFT_LEFT;
    case TOK_SHR:
    case TOK_SHR_ASSIGN: return OP_SHIFT_RIGHT;
    case TOK_EQ: return OP_EQUAL;
    case TOK_NE: return OP_NOT_EQUAL;
    case TOK_LT: return OP_LESS;
    case TOK_GT: return OP_GREATER;
    case TOK_LE: return OP_LESS_EQUAL;
    default: return OP_GREATER_EQUAL;
    }
}

static bool is_shift(Operation operation) {
    return operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT;
}

static bool is_comparison(Operation operation) {
    return operation >= OP_EQUAL;
}

bool require_object_pointer(Sema *sema, Type *pointer, Pos pos) {
    return require_complete(sema, pointer->target, pos, "what this pointer steps over");
}

static Expr *report_operands(Sema *sema, TokenKind op, const Expr *left, const Expr *right,
                             Pos pos) {
    return ERROR_AT(sema, pos, "'%s' does not apply to '%s' and '%s'", token_kind_text(op),
                    show_operand(sema, left), show_operand(sema, right));
}

static bool has_vector(const Expr *left, const Expr *right) {
    return left->type->kind == TYPE_VECTOR || right->type->kind == TYPE_VECTOR;
}

static Expr *convert_operand(Sema *sema, Expr *operand, Type *computed) {
    return (computed->kind == TYPE_VECTOR ? to_vector : convert_arithmetic)(sema, operand,
                                                                            computed);
}

// The type that two numbers are combined in, or NULL if this operation does not take them.
static Type *computed_type(Sema *sema, Operation operation, const Expr *left, const Expr *right) {
    if (has_vector(left, right)) return computed_vector_type(operation, left->type, right->type);
    bool needs_integers = operation >= OP_REMAINDER && !is_comparison(operation);
    bool (*fits)(const Type *) = needs_integers ? is_integer_operand : is_arithmetic_operand;
    if (!fits(left->type) || !fits(right->type)) return NULL;
    Type *promoted = promoted_type_of(sema, left);
    return is_shift(operation)
               ? promoted
               : common_arithmetic_type(sema, promoted, promoted_type_of(sema, right));
}

static Expr *right_operand(Sema *sema, Operation operation, Expr *right, Type *computed) {
    bool keeps_type =
        computed->kind == TYPE_POINTER || (is_shift(operation) && computed->kind != TYPE_VECTOR);
    return keeps_type ? promote(sema, right) : convert_operand(sema, right, computed);
}

static Expr *combine(Sema *sema, Operation operation, Type *type, Expr *left, Expr *right,
                     Pos pos) {
    if (is_comparison(operation))
        type = left->type->kind == TYPE_VECTOR ? mask_type(sema, left->type)
                                               : basic_type(sema, TYPE_BOOL);
    Expr *expr = binary_expr(sema, EXPR_BINARY, type, left, right, pos);
    expr->operation = (uint8_t)operation;
    return expr;
}

// NULL where the operands cannot be compared.
static Expr *compare(Sema *sema, Operation operation, Expr *left, Expr *right, Pos pos) {
    if (left->type->kind == TYPE_ENUM && left->type == right->type)
        return combine(sema, operation, NULL, left, right, pos);
    Type *common = composite_pointer_type(sema, left, right);
    if (!common && sema->is_c && left->type->kind == TYPE_POINTER &&
        right->type->kind == TYPE_POINTER)
        common = left->type;
    if (!common || (common->kind != TYPE_POINTER && operation > OP_NOT_EQUAL)) return NULL;
    return combine(sema, operation, NULL, apply_standard_conversion(sema, left, common),
                   apply_standard_conversion(sema, right, common), pos);
}

// NULL where this is no pointer arithmetic.
static Expr *step_pointer(Sema *sema, Operation operation, Expr *left, Expr *right, Pos pos) {
    Type *own = left->type;
    Type *other = right->type;
    bool is_difference = operation == OP_SUBTRACT && own->kind == TYPE_POINTER &&
                         other->kind == TYPE_POINTER &&
                         own->target->unqualified == other->target->unqualified;
    bool is_reversed =
        operation == OP_ADD && other->kind == TYPE_POINTER && is_integer_operand(own);
    if (!is_difference && !is_reversed &&
        !(operation <= OP_SUBTRACT && own->kind == TYPE_POINTER && is_integer_operand(other)))
        return NULL;
    Type *pointer = is_reversed ? other : own;
    if (!require_object_pointer(sema, pointer, pos)) return sema->error;
    if (is_difference)
        return combine(sema, operation, basic_type(sema, TYPE_LONG), left, retype(sema, right, own),
                       pos);
    return combine(sema, operation, pointer, promote(sema, left), promote(sema, right), pos);
}

static Expr *sequence(Sema *sema, Expr *left, Expr *right, Pos pos) {
    Expr *discarded = discard(sema, left);
    right = resolve_value(sema, right);
    Expr *expr = binary_expr(sema, EXPR_COMMA, right->type, discarded, right, pos);
    expr->category = right->category;
    return expr;
}

// A function is compared with a pointer as the overload that has that pointer's type.
static Expr *operand_value(Sema *sema, Expr *operand, const Expr *other) {
    if (operand->kind == EXPR_OVERLOADS &&
        select_overload(sema, operand->overloads, other->type, NULL))
        operand = resolve_overloads(sema, operand, other->type);
    return to_prvalue(sema, resolve_value(sema, operand));
}

Expr *builtin_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Pos pos) {
    if (op == TOK_COMMA) return sequence(sema, left, right, pos);
    if (op == TOK_AND || op == TOK_OR) {
        if (has_vector(left, right)) return vector_logic(sema, op, left, right, pos);
        left = to_condition(sema, left);
        return binary_expr(sema, op == TOK_AND ? EXPR_AND : EXPR_OR, basic_type(sema, TYPE_BOOL),
                           left, to_condition(sema, right), pos);
    }
    left = operand_value(sema, left, right);
    right = operand_value(sema, right, left);
    if (is_error(left) || is_error(right)) return sema->error;
    Operation operation = operation_of(op);
    Type *computed = computed_type(sema, operation, left, right);
    if (computed)
        return combine(sema, operation, computed, convert_operand(sema, left, computed),
                       right_operand(sema, operation, right, computed), pos);
    Expr *expr = is_comparison(operation) ? compare(sema, operation, left, right, pos)
                                          : step_pointer(sema, operation, left, right, pos);
    return expr ? expr : report_operands(sema, op, left, right, pos);
}

static const char *target_text(Sema *sema, const Expr *target) {
    if (target->kind == EXPR_VARIABLE)
        return arena_printf(sema->arena, "'%s'", show_decl(sema, &target->variable->decl));
    if (target->kind == EXPR_FIELD)
        return arena_printf(sema->arena, "'%s'", spelling(sema, target->member.field->decl.name));
    return arena_printf(sema->arena, "this '%s'", show_operand(sema, target));
}

static bool require_modifiable(Sema *sema, const Expr *target, Pos pos) {
    const char *fault = target->category != LVALUE      ? "it is not an lvalue"
                        : !type_is_scalar(target->type) ? "it is an array or function"
                        : type_is_const(target->type)   ? "it is const here"
                                                        : NULL;
    if (fault)
        ERROR_AT(sema, pos, "%s cannot be changed, because %s", target_text(sema, target), fault);
    return !fault;
}

static Expr *update(Sema *sema, TokenKind op, Expr *left, Expr *right, Pos pos) {
    Operation operation = operation_of(op);
    Type *computed =
        left->type->kind == TYPE_ENUM ? NULL : computed_type(sema, operation, left, right);
    if (operation <= OP_SUBTRACT && left->type->kind == TYPE_POINTER &&
        is_integer_operand(right->type)) {
        computed = left->type->unqualified;
        if (!require_object_pointer(sema, computed, pos)) return sema->error;
    }
    if (!computed || (computed->kind == TYPE_VECTOR && left->type->kind != TYPE_VECTOR))
        return report_operands(sema, op, left, right, pos);
    Expr *expr = binary_expr(sema, EXPR_UPDATE, left->type, left,
                             right_operand(sema, operation, right, computed), pos);
    expr->operation = (uint8_t)operation;
    expr->category = LVALUE;
    expr->binary.computed = computed;
    return expr;
}

Expr *builtin_assignment(Sema *sema, TokenKind op, Expr *left, Expr *right, Pos pos) {
    if (!require_modifiable(sema, left, pos)) return sema->error;
    if (op != TOK_ASSIGN) {
        right = to_prvalue(sema, resolve_value(sema, right));
        return is_error(right) ? right : update(sema, op, left, right, pos);
    }
    return assignment_expr(sema, left, copy_initialize(sema, left->type->unqualified, right), pos);
}

Expr *builtin_increment(Sema *sema, TokenKind op, Expr *operand, bool is_postfix, Pos pos) {
    if (!require_modifiable(sema, operand, pos)) return sema->error;
    Type *type = operand->type->unqualified;
    if (type->kind == TYPE_BOOL ||
        !(type_is_arithmetic(type) || type->kind == TYPE_POINTER || type->kind == TYPE_VECTOR))
        return ERROR_AT(sema, pos, "'%s' does not apply to '%s'", token_kind_text(op),
                        show_type(sema, type));
    Expr *expr =
        update(sema, op, operand, integer_expr(sema, basic_type(sema, TYPE_INT), 1, pos), pos);
    if (is_postfix && !is_error(expr)) {
        expr->flags |= EXPR_IS_POSTFIX;
        expr->category = PRVALUE;
        expr->type = type;
    }
    return expr;
}
