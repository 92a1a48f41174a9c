// Building the implicit conversions to scalar types.
#include "sema/internal.h"

static const char *why_no_conversion(Sema *sema, const Expr *from, Type *to) {
    Type *source = type_decayed(sema->types, from->type);
    if (source->kind == TYPE_POINTER && are_similar(source, to))
        return can_requalify(to->target->qualifiers | QUAL_CV, source->target->qualifiers)
                   ? ": the pointer would lose const or volatile"
                   : ": the address space differs";
    if (from->type->kind == TYPE_UNRESOLVED || from->type->kind == TYPE_VOID ||
        to->kind == TYPE_VOID)
        return "";
    Trial trial = {0};
    Frame saved = enter_trial(sema, &trial);
    Expr *operand = copy_expr(sema, from);
    construct_value(sema, to, &(Init){INIT_DIRECT, from->pos, &operand, 1, NULL});
    return leave_trial(sema, saved) ? " without an explicit cast" : "";
}

Expr *report_no_conversion(Sema *sema, const Expr *from, Type *to) {
    const Class *record =
        element_class(from->type->kind == TYPE_POINTER ? from->type->target : from->type);
    if (record && record->decl.is_invalid) return fail_silently(sema);
    return ERROR_AT(sema, from->pos, "'%s' does not convert to '%s'%s", show_operand(sema, from),
                    show_type(sema, to), why_no_conversion(sema, from, to));
}

static Expr *convert_null(Sema *sema, Expr *from, Type *to) {
    Expr *null = new_expr(sema, EXPR_ZERO, to, PRVALUE, from->pos);
    return from->kind == EXPR_ZERO || from->kind == EXPR_INTEGER ? null
                                                                 : after_object(sema, from, null);
}

// The conversion is known to exist.
Expr *apply_standard_conversion(Sema *sema, Expr *from, Type *to) {
    if (from->kind == EXPR_OVERLOADS) from = resolve_overloads(sema, from, to);
    bool is_null = is_null_constant(from);
    from = to_prvalue(sema, from);
    to = to->unqualified;
    if (is_error(from) || from->type == to) return from;
    if (type_is_arithmetic(to)) return convert_arithmetic(sema, from, to);
    if (to->kind == TYPE_VECTOR) return splat(sema, from, to);
    if (to->kind == TYPE_OPAQUE)
        return cast_expr(sema, CAST_ARITHMETIC, to, PRVALUE,
                         convert_arithmetic(sema, from, basic_type(sema, TYPE_UINT)));
    if (is_null) return convert_null(sema, from, to);
    if (sema->is_c && !are_similar(from->type, to) && to->target->kind != TYPE_VOID)
        return cast_expr(sema, CAST_REINTERPRET, to, PRVALUE, from);
    if (to->kind == TYPE_MEMBER_POINTER)
        from = convert_member_pointer(sema, from, to->owner->record, true);
    else if (to->target->kind == TYPE_CLASS)
        from = convert_to_base(sema, from, to->target->record, true);
    return retype(sema, from, to);
}

// The call of the chosen conversion function, or the construction of `to`.
static Expr *call_user_conversion(Sema *sema, const Candidate *chosen, Expr *from, Type *to) {
    if (chosen->function->role == ROLE_CONSTRUCTOR)
        return build_construction(
            sema, to, chosen,
            &(Init){.style = INIT_COPY, .pos = from->pos, .values = &from, .count = 1});
    return call_chosen(sema, chosen, from->type->record, from, (ExprList){0}, from->pos);
}

Expr *try_user_conversion(Sema *sema, Expr *from, Type *to, bool allows_explicit) {
    OverloadSet set;
    Choice choice = choose_user_conversion(sema, &set, &from, to, allows_explicit);
    Expr *result = NULL;
    if (choice.outcome == CHOICE_AMBIGUOUS)
        result =
            report_choice(sema, &set, choice.outcome,
                          arena_printf(sema->arena, "conversion to '%s'", show_type(sema, to)));
    overloads_close(sema, &set);
    return choice.outcome == CHOICE_FOUND ? call_user_conversion(sema, &choice.best, from, to)
                                          : result;
}

Expr *convert_scalar(Sema *sema, Expr *from, Type *to, bool is_direct) {
    if (from->type == to && from->category == PRVALUE && to->kind != TYPE_VOID) return from;
    if (from->type->kind == TYPE_CLASS) {
        Expr *converted = try_user_conversion(sema, from, to, is_direct);
        return converted ? apply_standard_conversion(sema, converted, to)
                         : report_no_conversion(sema, from, to);
    }
    if (is_direct && to->kind == TYPE_BOOL && from->type->kind == TYPE_NULLPTR)
        return after_object(sema, from, bool_expr(sema, false, from->pos));
    if (standard_conversion(sema, from, to).kind != CONVERSION_NONE)
        return apply_standard_conversion(sema, from, to);
    if (from->kind == EXPR_OVERLOADS && is_error(resolve_overloads(sema, from, to)))
        return sema->error;
    return report_no_conversion(sema, from, to);
}
