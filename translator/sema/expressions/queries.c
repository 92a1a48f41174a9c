// The operators that ask about a type or expression: sizeof, alignof, noexcept, typeid, offsetof.
#include "sema/internal.h"

static bool any_may_throw(Sema *sema, Expr *const *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (may_throw(sema, values[i])) return true;
    return false;
}

static bool call_may_throw(Sema *sema, const Call *call) {
    if (call->function ? !is_noexcept(sema, call->function)
                       : !call->pointer->type->target->traits.is_noexcept)
        return true;
    return may_throw(sema, call->pointer) || may_throw(sema, call->object) ||
           any_may_throw(sema, call->arguments, call->count);
}

static bool destruction_may_throw(Sema *sema, Type *type) {
    Class *record = element_class(type);
    return record && record->is_complete && !record->state->has_trivial_destructor &&
           !is_noexcept(sema, destructor_of(sema, record));
}

// Nothing throws on a device, but noexcept must answer as on any target: code selects by it.
bool may_throw(Sema *sema, const Expr *expr) {
    switch (expr ? expr->kind : EXPR_ERROR) {
    case EXPR_CALL:
    case EXPR_CONSTRUCT: return call_may_throw(sema, &expr->call);
    case EXPR_SWIZZLE: return may_throw(sema, expr->swizzle.object);
    case EXPR_FIELD: return may_throw(sema, expr->member.object);
    case EXPR_DEREF:
    case EXPR_ADDRESS:
    case EXPR_LOAD:
    case EXPR_UNARY:
    case EXPR_DEFAULT_MEMBER: return may_throw(sema, expr->operand);
    case EXPR_CAST:
        return (expr->operation == CAST_DYNAMIC && expr_is_glvalue(expr)) ||
               may_throw(sema, expr->cast.operand);
    case EXPR_INDEX:
    case EXPR_BINARY:
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_COMMA:
    case EXPR_ASSIGN:
    case EXPR_UPDATE:
    case EXPR_MEMBER_AT:
        return may_throw(sema, expr->binary.left) || may_throw(sema, expr->binary.right);
    case EXPR_CONDITIONAL:
        return may_throw(sema, expr->conditional.condition) ||
               may_throw(sema, expr->conditional.if_true) ||
               may_throw(sema, expr->conditional.if_false);
    case EXPR_VECTOR:
    case EXPR_AGGREGATE:
        return any_may_throw(sema, expr->aggregate.elements, expr->aggregate.count) ||
               (expr->type->kind == TYPE_ARRAY && may_throw(sema, expr->aggregate.filler));
    case EXPR_TEMPORARY:
        return destruction_may_throw(sema, expr->type) || may_throw(sema, expr->scoped.body);
    case EXPR_ARRAY_LOOP:
    case EXPR_LET: return may_throw(sema, expr->scoped.body);
    case EXPR_NEW:
        return !is_noexcept(sema, expr->allocation->allocator) ||
               may_throw(sema, expr->allocation->initializer);
    case EXPR_DELETE: return may_throw(sema, expr->deallocation->pointer);
    case EXPR_REFUSED: return expr->type->kind == TYPE_VOID;
    default: return false;
    }
}

static Expr *check_typeid(Sema *sema, const SynExpr *syntax, Type *type, const Expr *operand) {
    Pos pos = pos_of(sema, syntax->token);
    const Decl *type_info = lookup_std(sema, NAME_TYPE_INFO);
    if (!type_info || type_info->kind != DECL_CLASS)
        return ERROR_AT(sema, pos, "typeid needs '#include <typeinfo>'");
    if (type->kind == TYPE_CLASS && !require_complete(sema, type, pos, "the operand of typeid"))
        return sema->error;
    Expr *expr = new_expr(sema, EXPR_TYPEID,
                          type_qualified(sema->types, type_info->type, QUAL_CONST), LVALUE, pos);
    expr->type_id.type = type->unqualified;
    if (operand && expr_is_glvalue(operand) && type->kind == TYPE_CLASS &&
        type->record->is_polymorphic)
        expr->type_id.object = check_value(sema, syntax->left); // it is evaluated after all
    return expr;
}

// alignof(expression) is GCC's, and sees what a declaration asked for.
static uint32_t alignment_of(const Type *type, const Expr *operand) {
    uint32_t requested = !operand                         ? 0
                         : operand->kind == EXPR_VARIABLE ? operand->variable->alignment
                         : operand->kind == EXPR_FIELD    ? operand->member.field->alignment
                                                          : 0;
    return requested > type_alignment(type) ? requested : type_alignment(type);
}

Expr *check_query(Sema *sema, const SynExpr *syntax) {
    Pos pos = pos_of(sema, syntax->token);
    Expr *operand = syntax->left ? check_unevaluated(sema, syntax->left) : NULL;
    Type *type = type_referent(operand ? operand->type : resolve_operand_type(sema, syntax->type));
    if (type_is_error(type)) return sema->error;
    if (syntax->op == KW_TYPEID) return check_typeid(sema, syntax, type, operand);
    if (operand && syntax->op == KW_NOEXCEPT)
        return bool_expr(sema,
                         !may_throw(sema, operand) &&
                             (expr_is_glvalue(operand) || !destruction_may_throw(sema, type)),
                         pos);
    if (operand && bit_field_of(operand))
        return ERROR_AT(sema, pos, "a bit-field has no size or alignment in bytes");
    if (syntax->op == KW_ALIGNOF) type = type_element(type);
    if (!require_complete(sema, type, pos,
                          syntax->op == KW_SIZEOF ? "the operand of sizeof"
                                                  : "the operand of alignof"))
        return sema->error;
    return size_expr(sema, syntax->op == KW_SIZEOF ? type_size(type) : alignment_of(type, operand),
                     pos);
}

static Expr *designated_member(Sema *sema, Expr *object, const SynExpr *syntax) {
    if (syntax->kind == SYN_NAME) return member_named(sema, object, syntax->name);
    if (syntax->kind == SYN_MEMBER && syntax->op == TOK_DOT)
        return member_named(sema, designated_member(sema, object, syntax->left), syntax->name);
    if (syntax->kind != SYN_INDEX)
        return ERROR_AT(sema, pos_of(sema, syntax->token),
                        "offsetof takes only members and subscripts");
    Expr *array = designated_member(sema, object, syntax->left);
    return build_binary(sema, TOK_LBRACKET, array, check_value(sema, syntax->right), syntax->token);
}

static Expr *offset_within(Sema *sema, const Expr *part, const Expr *whole, Pos pos) {
    if (part == whole) return size_expr(sema, 0, pos);
    const Expr *outer;
    Expr *offset;
    if (part->kind == EXPR_FIELD && !part->member.field->is_bit_field) {
        outer = part->member.object;
        offset = size_expr(sema, part->member.field->offset, pos);
    } else if (part->kind == EXPR_CAST &&
               (part->operation == CAST_DECAY ||
                (part->operation == CAST_TO_BASE && !part->cast.base->is_virtual))) {
        outer = part->cast.operand;
        offset = size_expr(sema, part->operation == CAST_DECAY ? 0 : part->cast.base->offset, pos);
    } else if (part->kind == EXPR_INDEX) {
        outer = part->binary.left;
        offset = builtin_binary(sema, TOK_STAR, part->binary.right,
                                size_expr(sema, type_size(part->type), pos), pos);
    } else {
        return ERROR_AT(sema, pos, "this member has no fixed offset in bytes");
    }
    return builtin_binary(sema, TOK_PLUS, offset_within(sema, outer, whole, pos), offset, pos);
}

Expr *check_offsetof(Sema *sema, const SynExpr *syntax) {
    Pos pos = pos_of(sema, syntax->token);
    Type *type = resolve_operand_type(sema, syntax->type);
    if (!require_complete(sema, type, pos, "the operand of offsetof")) return sema->error;
    Expr whole = typed_operand(type_reference(sema->types, type), pos);
    Expr *part = designated_member(sema, &whole, syntax->left);
    return is_error(part) ? part : offset_within(sema, part, &whole, pos);
}
