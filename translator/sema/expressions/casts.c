// Explicit conversions. Each `try_` function returns NULL where its kind of cast does not apply.
#include "sema/internal.h"

typedef struct Cast {
    Type *type;
    Expr *operand;
    bool is_c_style; // may also drop qualifiers, and cross private bases
    Pos pos;
} Cast;

// A glvalue as what the reference type names.
static Expr *as_reference(Sema *sema, Expr *glvalue, Type *reference) {
    Category category = typed_operand(reference, glvalue->pos).category;
    if (glvalue->type == reference->target && glvalue->category == category && !glvalue->flags)
        return glvalue;
    return cast_expr(sema, CAST_SAME, reference->target, category, glvalue);
}

static bool keeps_qualifiers(const Cast *cast, const Type *from, const Type *to) {
    return cast->is_c_style || !(from->qualifiers & ~to->qualifiers & QUAL_CV);
}

static bool can_be_referred_to(const Cast *cast) {
    if (!is_addressable(cast->operand)) return false;
    if (cast->type->kind == TYPE_LVALUE_REFERENCE) return cast->operand->category == LVALUE;
    return expr_is_glvalue(cast->operand) || cast->operand->type->kind == TYPE_CLASS;
}

static Expr *try_const_cast(Sema *sema, const Cast *cast) {
    Type *type = cast->type;
    if (type_is_reference(type))
        return can_be_referred_to(cast) && are_similar(type->target, cast->operand->type)
                   ? as_reference(sema, to_glvalue(sema, cast->operand), type)
                   : NULL;
    bool is_pointer = type->kind == TYPE_POINTER || type->kind == TYPE_MEMBER_POINTER;
    if (!is_pointer || !are_similar(type, type_decayed(sema->types, cast->operand->type)))
        return NULL;
    return retype(sema, to_prvalue(sema, cast->operand), type->unqualified);
}

// Up or down a hierarchy, where `from` and `to` are what the operand and result point or refer to.
static Expr *try_hierarchy(Sema *sema, const Cast *cast, Expr *operand, Type *from, Type *to) {
    if (from->kind != TYPE_CLASS || to->kind != TYPE_CLASS || !keeps_qualifiers(cast, from, to))
        return NULL;
    if (is_same_or_derived(sema, from->record, to->record))
        return convert_to_base(sema, operand, to->record, !cast->is_c_style);
    return is_derived(sema, to->record, from->record)
               ? convert_to_derived(sema, operand, to->record, !cast->is_c_style)
               : NULL;
}

static Expr *try_static_reference(Sema *sema, const Cast *cast) {
    Type *referent = cast->type->target;
    Expr *operand = cast->operand;
    Expr *result = NULL;
    if (can_be_referred_to(cast) && operand->kind != EXPR_OVERLOADS) {
        if (is_reference_compatible(sema, referent, operand->type) && referent->kind != TYPE_CLASS)
            result = operand;
        else if (operand->type->kind == TYPE_CLASS)
            result = try_hierarchy(sema, cast, to_glvalue(sema, operand), operand->type, referent);
    }
    if (result) return as_reference(sema, result, cast->type);
    if (!is_addressable(operand) && cast->type->kind == TYPE_RVALUE_REFERENCE)
        operand = to_prvalue(sema, operand);
    Trial trial = {0};
    Frame saved = enter_trial(sema, &trial);
    bind_reference(sema, cast->type, operand, true);
    return leave_trial(sema, saved)
               ? as_reference(sema, bind_reference(sema, cast->type, operand, true), cast->type)
               : NULL;
}

static Expr *try_static_pointer(Sema *sema, const Cast *cast, Expr *operand) {
    Type *from = operand->type;
    Type *to = cast->type->unqualified;
    if (from->kind != to->kind) return NULL;
    Expr *result = NULL;
    if (to->kind == TYPE_MEMBER_POINTER) {
        Class *owner = to->owner->record;
        bool are_related = is_derived(sema, from->owner->record, owner) ||
                           is_derived(sema, owner, from->owner->record);
        if (are_related && from->target->unqualified == to->target->unqualified &&
            keeps_qualifiers(cast, from->target, to->target))
            result = convert_member_pointer(sema, operand, owner, !cast->is_c_style);
    } else if (from->target->kind == TYPE_VOID && to->target->kind != TYPE_FUNCTION &&
               keeps_qualifiers(cast, from->target, to->target)) {
        result = cast_expr(sema, CAST_REINTERPRET, to, PRVALUE, operand);
    } else {
        result = try_hierarchy(sema, cast, operand, from->target, to->target);
    }
    return result ? retype(sema, result, to) : NULL;
}

// [expr.static.cast]
static Expr *try_static_cast(Sema *sema, const Cast *cast) {
    Type *type = cast->type;
    Expr *operand = cast->operand;
    if (type->kind == TYPE_VOID) return discard(sema, operand);
    if (type_is_reference(type)) return try_static_reference(sema, cast);
    if (type->kind == TYPE_CLASS || operand->type->kind == TYPE_CLASS ||
        operand->kind == EXPR_BRACES ||
        (type->kind == TYPE_BOOL && operand->type->kind == TYPE_NULLPTR))
        return direct_initialize(sema, type, operand);
    if (operand->kind == EXPR_OVERLOADS) operand = resolve_overloads(sema, operand, type);
    if (is_error(operand)) return operand;
    Expr *value = to_prvalue(sema, operand);
    bool is_number = type_is_arithmetic(value->type) || value->type->kind == TYPE_ENUM;
    if (is_number && (type_is_arithmetic(type) || type->kind == TYPE_ENUM))
        return convert_arithmetic(sema, value, type->unqualified);
    Expr *pointer = type->kind == TYPE_POINTER || type->kind == TYPE_MEMBER_POINTER
                        ? try_static_pointer(sema, cast, value)
                        : NULL;
    if (pointer) return pointer;
    return standard_conversion(sema, operand, type).kind == CONVERSION_NONE
               ? NULL
               : apply_standard_conversion(sema, operand, type);
}

static Expr *reinterpret_value(Sema *sema, const Cast *cast, Expr *value) {
    Type *from = value->type;
    Type *to = cast->type->unqualified;
    if (from == to && type_is_scalar(to) && !type_is_real(to)) return value;
    if (to->kind == TYPE_POINTER && type_is_integer_or_enum(from))
        value = convert_arithmetic(sema, value,
                                   basic_type(sema, type_is_signed(from) ? TYPE_LONG : TYPE_ULONG));
    else if (type_is_integer(to) && (from->kind == TYPE_POINTER || from->kind == TYPE_NULLPTR)) {
        if (type_size(to) < type_size(from) && sema->is_c)
            return convert_arithmetic(
                sema,
                cast_expr(sema, CAST_REINTERPRET, basic_type(sema, TYPE_ULONG), PRVALUE, value),
                to);
        if (type_size(to) < type_size(from))
            return ERROR_AT(sema, cast->pos, "'%s' is too small for a pointer; use uintptr_t",
                            show_type(sema, to));
    } else if (to->kind != TYPE_POINTER || from->kind != TYPE_POINTER ||
               !keeps_qualifiers(cast, from->target, to->target))
        return NULL;
    return cast_expr(sema, CAST_REINTERPRET, to, PRVALUE, value);
}

// [expr.reinterpret.cast]
static Expr *try_reinterpret_cast(Sema *sema, const Cast *cast) {
    Expr *operand = resolve_value(sema, cast->operand);
    if (is_error(operand)) return operand;
    if (!type_is_reference(cast->type))
        return reinterpret_value(sema, cast, to_prvalue(sema, operand));
    Type *referent = cast->type->target;
    if (!expr_is_glvalue(operand) || !is_addressable(operand) ||
        !keeps_qualifiers(cast, operand->type, referent))
        return NULL;
    Expr *pointer = cast_expr(sema, CAST_REINTERPRET, type_pointer(sema->types, referent), PRVALUE,
                              address_of(sema, operand));
    return as_reference(sema, dereference(sema, pointer), cast->type);
}

// [expr.dynamic.cast]
static Expr *try_dynamic_cast(Sema *sema, const Cast *cast) {
    Type *type = cast->type->unqualified;
    bool is_pointer = type->kind == TYPE_POINTER;
    if (!is_pointer && !(type_is_reference(type) && can_be_referred_to(cast))) return NULL;
    Expr *operand = is_pointer ? to_prvalue(sema, cast->operand) : to_glvalue(sema, cast->operand);
    if (is_pointer && operand->type->kind != TYPE_POINTER) return NULL;
    Type *from = is_pointer ? operand->type->target : operand->type;
    Type *to = type->target;
    if (from->kind != TYPE_CLASS ||
        !(to->kind == TYPE_CLASS || (is_pointer && to->kind == TYPE_VOID)) ||
        !keeps_qualifiers(cast, from, to))
        return NULL;
    if (!require_complete(sema, from, cast->pos, "the operand of dynamic_cast") ||
        (to->kind == TYPE_CLASS &&
         !require_complete(sema, to, cast->pos, "the target of dynamic_cast")))
        return sema->error;
    if (is_reference_related(sema, to, from)) return try_static_cast(sema, cast);
    if (!from->record->is_polymorphic)
        return ERROR_AT(sema, cast->pos,
                        "'%s' has no virtual function, so dynamic_cast cannot know its object",
                        show_type(sema, from));
    Expr shape = typed_operand(type, cast->pos);
    Expr *expr = cast_expr(sema, CAST_DYNAMIC, shape.type, shape.category, operand);
    expr->pos = cast->pos;
    return expr;
}

static Expr *try_cast(Sema *sema, const Cast *cast, TokenKind keyword) {
    switch (keyword) {
    case KW_CONST_CAST: return try_const_cast(sema, cast);
    case KW_STATIC_CAST: return try_static_cast(sema, cast);
    case KW_REINTERPRET_CAST: return try_reinterpret_cast(sema, cast);
    case KW_DYNAMIC_CAST: return try_dynamic_cast(sema, cast);
    default: break;
    }
    Expr *result = try_const_cast(sema, cast);
    if (!result) result = try_static_cast(sema, cast);
    return result ? result : try_reinterpret_cast(sema, cast);
}

static Expr *build_cast(Sema *sema, TokenKind keyword, Type *type, Expr *operand, Pos pos) {
    if (type_is_error(type) || is_error(operand)) return sema->error;
    Cast cast = {type, operand, keyword == TOK_LPAREN, pos};
    Expr *result = type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION
                       ? NULL
                       : try_cast(sema, &cast, keyword);
    if (!result)
        return ERROR_AT(sema, pos, "%s cannot convert '%s' to '%s'",
                        cast.is_c_style ? "a cast" : token_kind_text(keyword),
                        show_operand(sema, operand), show_type(sema, type));
    unsigned lost = EXPR_IS_NULL_CONSTANT | EXPR_IS_NAME | EXPR_IS_BINDING;
    if (!(result->flags & lost)) return result;
    result = copy_expr(sema, result);
    result->flags &= (uint8_t)~lost;
    return result;
}

Expr *check_cast(Sema *sema, const SynExpr *syntax) {
    Type *type = resolve_operand_type(sema, syntax->type);
    Expr *literal = type->kind == TYPE_VECTOR && syntax->op == TOK_LPAREN
                        ? try_vector_literal(sema, type, syntax)
                        : NULL;
    if (literal) return literal;
    return build_cast(sema, syntax->op, type, check_expr(sema, syntax->left),
                      pos_of(sema, syntax->token));
}

// [expr.type.conv]
Expr *construct_value(Sema *sema, Type *type, const Init *init) {
    if (is_pattern_of(type, PATTERN_DEDUCED_CLASS)) type = deduce_declared_type(sema, type, init);
    type = without_pattern(sema, type, init->pos);
    if (type_is_error(type) || any_error(init->values, init->count)) return sema->error;
    if (init->style == INIT_DIRECT && init->count == 1 && type->kind != TYPE_CLASS)
        return build_cast(sema, TOK_LPAREN, type, init->values[0], init->pos);
    bool is_empty =
        !init->count || (init->style == INIT_DIRECT_LIST && !init->values[0]->aggregate.count);
    if (type->kind == TYPE_VOID && is_empty)
        return discard(sema, bool_expr(sema, false, init->pos));
    Expr *value = initialize(sema, type, init);
    if (is_error(value)) return value;
    if (type_is_reference(type)) return as_reference(sema, value, type);
    value = copy_expr(sema, value);
    value->flags &= (uint8_t) ~(EXPR_IS_NULL_CONSTANT | EXPR_IS_NAME);
    if (type->kind == TYPE_CLASS) value->type = type;
    return value;
}
