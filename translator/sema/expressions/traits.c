// The type traits that only a compiler can answer, under GCC's names.
#include "sema/internal.h"

static bool is_trivial_initializer(const Expr *expr) {
    while (expr->kind == EXPR_CAST || expr->kind == EXPR_LOAD || expr->kind == EXPR_TEMPORARY ||
           expr->kind == EXPR_ASSIGN)
        expr = expr->kind == EXPR_CAST     ? expr->cast.operand
               : expr->kind == EXPR_LOAD   ? expr->operand
               : expr->kind == EXPR_ASSIGN ? expr->binary.right
                                           : expr->scoped.body;
    return expr->kind != EXPR_CALL && expr->kind != EXPR_CONSTRUCT && expr->kind != EXPR_AGGREGATE;
}

static Expr *declval(Sema *sema, Type *type, Pos pos) {
    if (type->kind == TYPE_VOID) return fail_silently(sema);
    Expr operand = typed_operand(type_rvalue_reference(sema->types, type), pos);
    return copy_expr(sema, &operand);
}

// Constructs the first type from the others, or assigns the second to it, with no access rights.
static bool is_valid_operation(Sema *sema, Name trait, const Arguments *types, TokenIndex token) {
    Pos pos = pos_of(sema, token);
    Type *target = types->items[0].type;
    Trial trial = {0};
    Frame saved = enter_trial(sema, &trial);
    sema->frame.scope = sema->global;
    sema->frame.access_scope = NULL;
    ExprList values = {0};
    for (uint32_t i = 1; i < types->count; i++)
        PUSH(sema, values, declval(sema, types->items[i].type, pos));
    Expr *result = sema->error;
    if (trait < NAME_IS_CONSTRUCTIBLE && values.count == 1)
        result = build_binary(sema, TOK_ASSIGN, declval(sema, target, pos), values.items[0], token);
    else if (require_concrete(sema, target, pos, "an object") &&
             require_destructor(sema, target, NULL, pos))
        result =
            initialize(sema, target, &(Init){INIT_DIRECT, pos, values.items, values.count, NULL});
    if (!leave_trial(sema, saved) || is_error(result)) return false;
    if (trait == NAME_IS_NOTHROW_ASSIGNABLE || trait == NAME_IS_NOTHROW_CONSTRUCTIBLE)
        return !may_throw(sema, result);
    const Class *record = trait == NAME_IS_TRIVIALLY_CONSTRUCTIBLE ? element_class(target) : NULL;
    if (record && !record->state->has_trivial_destructor) return false;
    return (trait != NAME_IS_TRIVIALLY_ASSIGNABLE && trait != NAME_IS_TRIVIALLY_CONSTRUCTIBLE) ||
           is_trivial_initializer(result);
}

// Whether the class's members of these kinds are all trivial or deleted, and one is not deleted.
static bool has_trivial_members(Sema *sema, Class *record, Special first, Special last) {
    static const Name names[] = {NAME_CONSTRUCTOR, NAME_OP_ASSIGN};
    bool has_usable = false;
    declare_implicit_members(sema, record);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (const Binding *each = scope_find(record->state->members, names[i]); each;
             each = each->next) {
            Function *function = (Function *)each->decl;
            if (each->decl->kind != DECL_FUNCTION || each->is_using ||
                function->state->special < first || function->state->special > last)
                continue;
            analyse_defaulted(sema, function);
            if (!function->state->is_deleted && !function->state->is_trivial) return false;
            has_usable |= !function->state->is_deleted;
        }
    }
    return has_usable;
}

static bool is_trivially_copyable(Sema *sema, Class *record) {
    return record->state->has_trivial_destructor &&
           has_trivial_members(sema, record, SPECIAL_COPY_CONSTRUCTOR, SPECIAL_MOVE_ASSIGNMENT);
}

static bool is_trivial(Sema *sema, Class *record) {
    return is_trivially_copyable(sema, record) &&
           has_trivial_members(sema, record, SPECIAL_DEFAULT_CONSTRUCTOR,
                               SPECIAL_DEFAULT_CONSTRUCTOR);
}

static bool is_standard_layout(const Class *record) {
    uint32_t holders = record->fields.count > 0;
    VEC_EACH (i, record->bases) {
        holders += !record->bases.items[i].record->is_empty;
        if (!is_standard_layout(record->bases.items[i].record)) return false;
    }
    VEC_EACH (i, record->fields) {
        const Decl *field = &record->fields.items[i]->decl;
        if (field->access != record->fields.items[0]->decl.access ||
            type_is_reference(field->type) ||
            (element_class(field->type) && !is_standard_layout(element_class(field->type))))
            return false;
    }
    return !record->has_id && holders <= 1;
}

// The traits that look through arrays, and hold for every scalar.
static bool element_has(Sema *sema, Name trait, Class *record) {
    switch (trait) {
    case NAME_IS_TRIVIAL: return is_trivial(sema, record);
    case NAME_IS_POD: return is_trivial(sema, record) && is_standard_layout(record);
    case NAME_IS_STANDARD_LAYOUT: return is_standard_layout(record);
    case NAME_IS_TRIVIALLY_COPYABLE: return is_trivially_copyable(sema, record);
    default: return record->state->has_trivial_destructor;
    }
}

static bool class_has(Name trait, const Class *record) {
    switch (trait) {
    case NAME_IS_EMPTY: return record->is_empty && !record->is_union;
    case NAME_IS_POLYMORPHIC: return record->is_polymorphic;
    case NAME_IS_ABSTRACT: return record->state->pure;
    case NAME_IS_FINAL: return record->is_final;
    case NAME_IS_AGGREGATE: return record->state->is_aggregate;
    default: return record->state->destructor && record->state->destructor->is_virtual;
    }
}

static bool type_has(Sema *sema, Name trait, Type *type, Pos pos) {
    Class *record = element_class(type);
    bool is_class = type->kind == TYPE_CLASS;
    if (trait == NAME_IS_ENUM) return type->kind == TYPE_ENUM;
    if (trait == NAME_IS_CLASS || trait == NAME_IS_UNION)
        return is_class && record->is_union == (trait == NAME_IS_UNION);
    if (record && !require_complete(sema, record->decl.type, pos, "the operand of this trait"))
        return false;
    if (trait < NAME_IS_TRIVIAL || trait > NAME_HAS_TRIVIAL_DESTRUCTOR)
        return is_class ? class_has(trait, record)
                        : trait == NAME_IS_AGGREGATE && type->kind == TYPE_ARRAY;
    if (record) return element_has(sema, trait, record);
    return type_is_scalar(type_element(type)) ||
           (trait == NAME_HAS_TRIVIAL_DESTRUCTOR && type_is_reference(type));
}

static Expr *check_expression_trait(Sema *sema, Name trait, const SynArgument *operand, Pos pos) {
    if (!operand || !operand->expr || operand->next)
        return ERROR_AT(sema, pos, "'%s' takes one expression", spelling(sema, trait));
    if (trait == NAME_BUILTIN_ADDRESSOF) {
        Expr *object = check_value(sema, operand->expr);
        return is_error(object) ? object : builtin_operator(sema, TOK_AMP, &object, 1, pos);
    }
    Expr *value = to_prvalue(sema, check_unevaluated(sema, operand->expr));
    return is_error(value) ? value
                           : bool_expr(sema, constant_evaluate(sema->program, value, NULL), pos);
}

Expr *check_trait(Sema *sema, const SynExpr *syntax) {
    Name trait = sema->tokens->tokens[syntax->token].name;
    Pos pos = pos_of(sema, syntax->token);
    if (trait == NAME_BUILTIN_VEC_STEP && syntax->arguments)
        return check_vec_step(sema, syntax->arguments, pos);
    if (trait < NAME_IS_SAME) return check_expression_trait(sema, trait, syntax->arguments, pos);
    Arguments types = {0};
    if (!resolve_arguments(sema, syntax->arguments, &types) ||
        any_dependent(types.items, types.count))
        return fail_silently(sema);
    bool takes_two =
        trait <= NAME_IS_BASE_OF || (trait >= NAME_IS_ASSIGNABLE && trait < NAME_IS_CONSTRUCTIBLE);
    bool is_valid =
        trait >= NAME_IS_CONSTRUCTIBLE ? types.count > 0 : types.count == 1U + takes_two;
    VEC_EACH (i, types) is_valid &= types.items[i].kind == ARGUMENT_TYPE;
    if (!is_valid)
        return ERROR_AT(sema, pos, "these are not the types that '%s' takes",
                        spelling(sema, trait));
    Type *first = types.items[0].type;
    Type *last = VEC_LAST(types).type;
    if (trait == NAME_IS_SAME) return bool_expr(sema, first == last, pos);
    if (trait == NAME_IS_BASE_OF)
        return bool_expr(sema,
                         first->kind == TYPE_CLASS && !first->record->is_union &&
                             is_reference_related(sema, first, last),
                         pos);
    return bool_expr(sema,
                     trait >= NAME_IS_ASSIGNABLE
                         ? is_valid_operation(sema, trait, &types, syntax->token)
                         : type_has(sema, trait, first, pos),
                     pos);
}
