// Initialising a class by one of its constructors.
#include "sema/internal.h"

static bool is_prvalue_of(const Expr *expr, const Class *record) {
    return expr->category == PRVALUE && expr->type->kind == TYPE_CLASS &&
           expr->type->record == record;
}

// A function's result is a whole object, so it cannot be built in place as a base.
static bool can_elide(const Expr *prvalue, const Init *init) {
    return !init->derived || prvalue->kind == EXPR_CONSTRUCT || prvalue->kind == EXPR_AGGREGATE;
}

static Expr *trivial_copy(Sema *sema, Type *type, Expr *source) {
    return unary_expr(sema, EXPR_LOAD, type->unqualified, PRVALUE, source);
}

// The prvalue that was materialised only to be copied or moved from, or NULL.
static Expr *elidable_source(Expr *argument, const Expr *written, const Class *record) {
    if (expr_is_glvalue(written) && written->type->kind == TYPE_CLASS &&
        written->type->record == record)
        return NULL;
    while (argument->kind == EXPR_CAST && argument->operation == CAST_SAME)
        argument = argument->cast.operand;
    return argument->kind == EXPR_TEMPORARY && is_prvalue_of(argument->scoped.body, record)
               ? argument->scoped.body
               : NULL;
}

static bool is_copy_or_move(const Function *constructor) {
    return constructor->state->special == SPECIAL_COPY_CONSTRUCTOR ||
           constructor->state->special == SPECIAL_MOVE_CONSTRUCTOR;
}

Expr *build_construction(Sema *sema, Type *type, const Candidate *chosen, const Init *init) {
    Class *record = type->record;
    Function *constructor = chosen->function;
    Class *object = init->derived ? init->derived : record;
    Call call = {0};
    if (!pass_arguments(sema, constructor, constructor->decl.type,
                        (ExprList){init->values, init->count, init->count}, &call, init->pos))
        return sema->error;
    Expr *elided = is_copy_or_move(constructor) && init->count == 1
                       ? elidable_source(call.arguments[0], init->values[0], record)
                       : NULL;
    if (elided && can_elide(elided, init)) return elided;
    if (!check_access(sema, chosen->binding, constructor->parent, object, init->pos) ||
        !use_function(sema, constructor, init->pos))
        return sema->error;
    bool zeroes = !init->count && init->style != INIT_DEFAULT &&
                  !constructor->state->is_user_provided && !constructor->decl.instance;
    if (chosen->is_inherited) {
        constructor = inherit_constructor(sema, record, constructor);
        mark_used(sema, constructor, init->pos);
    }
    if (constructor->state->is_trivial)
        return init->count ? trivial_copy(sema, type, call.arguments[0])
                           : new_expr(sema, zeroes ? EXPR_ZERO : EXPR_UNINITIALIZED,
                                      type->unqualified, PRVALUE, init->pos);
    Expr *expr = new_expr(sema, EXPR_CONSTRUCT, type->unqualified, PRVALUE, init->pos);
    expr->call = call;
    expr->call.function = constructor;
    if (zeroes) expr->flags |= EXPR_ZEROES_FIRST;
    return expr;
}

Expr *report_no_constructor(Sema *sema, const OverloadSet *set, Outcome outcome, const Type *type) {
    if (!wants_message(sema)) return fail_silently(sema);
    return report_choice(
        sema, set, outcome,
        arena_printf(sema->arena, "construction of '%s'", show_type(sema, type->unqualified)));
}

static bool can_construct(Sema *sema, Type *type, const Init *init) {
    return init->derived ? require_complete(sema, type, init->pos, "a base")
                         : require_concrete(sema, type, init->pos, "an object");
}

Expr *construct(Sema *sema, Type *type, const Init *init) {
    Class *record = type->record;
    Expr *only = init->count == 1 ? init->values[0] : NULL;
    if (only && is_prvalue_of(only, record) && can_elide(only, init)) return only;
    if (!can_construct(sema, type, init)) return sema->error;
    if (only && record->state->is_plain && only->type->unqualified == type->unqualified)
        return trivial_copy(sema, type, to_glvalue(sema, only));
    OverloadSet set = overloads_open(sema, FORM_PLAIN, init->values, init->count, init->pos);
    set.excludes_explicit = init->style == INIT_COPY;
    set.object_space = type->qualifiers & QUAL_SPACE;
    add_constructors(sema, &set, record, ALL_CONSTRUCTORS);
    Choice choice = choose_candidate(sema, &set);
    Expr *result = NULL;
    // Direct initialisation may also use an explicit conversion function.
    if (choice.outcome == CHOICE_NONE && only && init->style == INIT_DIRECT &&
        only->type->kind == TYPE_CLASS && !is_reference_related(sema, type, only->type))
        result = try_user_conversion(sema, only, type->unqualified, true);
    if (result)
        result = direct_initialize(sema, type, result);
    else if (choice.outcome != CHOICE_FOUND)
        result = report_no_constructor(sema, &set, choice.outcome, type);
    overloads_close(sema, &set);
    return result ? result : build_construction(sema, type, &choice.best, init);
}

// Copy-initialisation from another type ([over.match.copy]).
Expr *convert_to_class(Sema *sema, Type *type, Expr *from) {
    if (!require_concrete(sema, type, from->pos, "an object")) return sema->error;
    Expr *converted = try_user_conversion(sema, from, type->unqualified, false);
    if (converted) return direct_initialize(sema, type, converted);
    return type->record->decl.is_invalid ? fail_silently(sema)
                                         : report_no_conversion(sema, from, type);
}
