// The built-in meaning of the prefix operators, subscripts and member pointers.
#include "sema/internal.h"

Expr *build_prefix(Sema *sema, TokenKind op, Expr *operand, TokenIndex token) {
    return build_operator(sema, op, &operand, 1, token);
}

Expr *build_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, TokenIndex token) {
    Expr *operands[] = {left, right};
    return build_operator(sema, op, operands, COUNT_OF(operands), token);
}

Expr *check_prefix(Sema *sema, const SynExpr *syntax) {
    const SynExpr *inner = syntax->left;
    if (syntax->op == TOK_AMP && inner->kind == SYN_CONSTRUCT)
        return build_prefix(sema, TOK_AMP, check_construction(sema, inner, true), syntax->token);
    if (syntax->op != TOK_AMP || inner->kind != SYN_NAME || !is_qualified(inner->name))
        return build_prefix(sema, syntax->op, check_expr(sema, inner), syntax->token);
    Lookup lookup = lookup_name(sema, inner->name, LOOKUP_ANY);
    Expr *member = check_member_address(sema, inner->name, &lookup);
    return member ? member
                  : build_prefix(sema, TOK_AMP, check_name(sema, inner->name, lookup, false),
                                 syntax->token);
}

static Expr *take_address(Sema *sema, Expr *operand, Pos pos) {
    if (operand->kind == EXPR_OVERLOADS && !operand->overloads->is_address) {
        operand->overloads->is_address = true;
        operand->flags = 0;
        return operand;
    }
    if (operand->category != LVALUE || operand->kind == EXPR_OVERLOADS)
        return ERROR_AT(sema, pos, "a temporary '%s' has no address", show_operand(sema, operand));
    if (!is_addressable(operand))
        return ERROR_AT(sema, pos, "a bit-field or swizzle has no address");
    return operand->type->kind == TYPE_FUNCTION ? to_prvalue(sema, operand)
                                                : address_of(sema, operand);
}

static Expr *apply_unary(Sema *sema, Operation operation, Expr *operand, Pos pos) {
    if (is_error(operand)) return operand;
    if (operation == OP_NEGATE && operand->kind == EXPR_REAL)
        return real_expr(sema, operand->type, -operand->real, pos);
    if (operation == OP_NEGATE && operand->kind == EXPR_INTEGER && (int64_t)operand->integer >= 0)
        return integer_expr(sema, operand->type,
                            type_wrap_integer(operand->type, -operand->integer), pos);
    Expr *expr = unary_expr(sema, EXPR_UNARY, operand->type, PRVALUE, operand);
    expr->operation = (uint8_t)operation;
    expr->pos = pos;
    return expr;
}

static Expr *builtin_prefix(Sema *sema, TokenKind op, Expr *operand, Pos pos) {
    if (op == TOK_AMP) return take_address(sema, operand, pos);
    if (op == TOK_NOT && operand->type->kind == TYPE_VECTOR)
        return compare_with_zero(sema, TOK_EQ, operand, pos);
    if (op == TOK_NOT) return apply_unary(sema, OP_NOT, to_condition(sema, operand), pos);
    operand = promote(sema, resolve_value(sema, operand));
    const Type *type = operand->type;
    if (is_error(operand)) return operand;
    if (op == TOK_STAR && type->kind == TYPE_POINTER && type->target->kind != TYPE_VOID) {
        Expr *object = dereference(sema, operand);
        object->pos = pos;
        return object;
    }
    const Type *lane = lane_type(type);
    if (op == TOK_PLUS && (type_is_arithmetic(lane) || type->kind == TYPE_POINTER))
        return operand->flags ? cast_expr(sema, CAST_SAME, operand->type, PRVALUE, operand)
                              : operand;
    if (op == TOK_MINUS && type_is_arithmetic(lane))
        return apply_unary(sema, OP_NEGATE, operand, pos);
    if (op == TOK_TILDE && type_is_integer(lane))
        return apply_unary(sema, OP_COMPLEMENT, operand, pos);
    return ERROR_AT(sema, pos, "unary '%s' does not apply to '%s'", token_kind_text(op),
                    show_type(sema, type));
}

static Expr *builtin_index(Sema *sema, Expr *left, Expr *right, Pos pos) {
    bool is_of_temporary = (left->type->kind == TYPE_ARRAY || left->type->kind == TYPE_VECTOR) &&
                           (left->category != LVALUE || !is_addressable(left));
    if (left->type->kind == TYPE_VECTOR) left = vector_as_array(sema, left);
    left = promote(sema, resolve_value(sema, left));
    right = promote(sema, resolve_value(sema, right));
    if (is_error(left) || is_error(right)) return sema->error;
    bool is_reversed = right->type->kind == TYPE_POINTER;
    Type *pointer = is_reversed ? right->type : left->type;
    if (pointer->kind != TYPE_POINTER || !type_is_integer(is_reversed ? left->type : right->type))
        return ERROR_AT(sema, pos, "'%s' cannot be subscripted with '%s'",
                        show_type(sema, left->type), show_type(sema, right->type));
    if (!require_object_pointer(sema, pointer, pos)) return sema->error;
    Expr *element = binary_expr(sema, EXPR_INDEX, pointer->target, left, right, pos);
    element->category = is_of_temporary ? XVALUE : LVALUE;
    return element;
}

static bool can_call_on(const Type *method, const Expr *object) {
    FunctionTraits traits = method->traits;
    if (!can_requalify(traits.object_qualifiers, object->type->qualifiers)) return false;
    if (traits.ref_qualifier == REF_RVALUE) return object->category != LVALUE;
    return traits.ref_qualifier == REF_NONE || object->category == LVALUE ||
           traits.object_qualifiers == QUAL_CONST;
}

// object .* pointer, pointer ->* pointer. A bound member function keeps its function type.
static Expr *bind_member_pointer(Sema *sema, TokenKind op, Expr *left, Expr *right, Pos pos) {
    left = resolve_value(sema, left);
    right = to_prvalue(sema, resolve_value(sema, right));
    if (op == TOK_ARROW_STAR) left = to_pointer(sema, left);
    if (is_error(left) || is_error(right)) return sema->error;
    Expr *object = op == TOK_ARROW_STAR ? dereference(sema, left) : left;
    const Type *pointer = right->type;
    if (pointer->kind != TYPE_MEMBER_POINTER ||
        !is_reference_related(sema, pointer->owner, object->type) ||
        (pointer->target->kind == TYPE_FUNCTION && !can_call_on(pointer->target, object)))
        return ERROR_AT(sema, pos, "'%s' points to no member of this '%s'",
                        show_type(sema, pointer), show_type(sema, object->type));
    object = convert_to_base(sema, to_glvalue(sema, object), pointer->owner->record, true);
    Expr *member = binary_expr(
        sema, EXPR_MEMBER_AT,
        type_qualified(sema->types, pointer->target, object->type->qualifiers), object, right, pos);
    member->category = object->category;
    return member;
}

Expr *builtin_operator(Sema *sema, TokenKind op, Expr **operands, uint32_t count, Pos pos) {
    if (op == TOK_INCREMENT || op == TOK_DECREMENT)
        return builtin_increment(sema, op, operands[0], count == 2, pos);
    if (count == 1) return builtin_prefix(sema, op, operands[0], pos);
    if (op == TOK_LBRACKET) return builtin_index(sema, operands[0], operands[1], pos);
    if (op == TOK_DOT_STAR || op == TOK_ARROW_STAR)
        return bind_member_pointer(sema, op, operands[0], operands[1], pos);
    if (op >= TOK_PLUS_ASSIGN && op <= TOK_ASSIGN)
        return builtin_assignment(sema, op, operands[0], operands[1], pos);
    return builtin_binary(sema, op, operands[0], operands[1], pos);
}
