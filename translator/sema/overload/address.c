// An overloaded name that is not called: the type wanted picks the function ([over.over]).
#include "sema/internal.h"

typedef struct Selection {
    Sema *sema;
    const Overloads *overloads;
    Type *wanted; // a function type, or NULL for any
    bool wants_member;
    Function *best;
    const Binding *binding;
    bool is_ambiguous;
} Selection;

static bool fits(const Selection *selection, Function *function) {
    Sema *sema = selection->sema;
    if (!selection->wanted) return true;
    if (takes_object(function) != selection->wants_member ||
        !same_parameters(function->decl.type, selection->wanted) ||
        !deduce_result(sema, function, pos_of(sema, selection->overloads->token)))
        return false;
    is_noexcept(sema, function);
    return is_reference_related(sema, selection->wanted, function->decl.type);
}

static bool beats(Sema *sema, const Function *left, const Function *right) {
    const Instance *own = left->decl.instance;
    const Instance *other = right->decl.instance;
    if (!own && !other) return right->decl.is_library && !left->decl.is_library;
    return !own || (other && is_more_specialized(sema, own->template, other->template, UINT32_MAX));
}

static void consider(Selection *selection, Function *function, const Binding *binding) {
    if (!function || function == selection->best || type_is_error(function->decl.type) ||
        !fits(selection, function))
        return;
    bool is_comparable = selection->best && selection->wanted;
    if (is_comparable && beats(selection->sema, selection->best, function)) return;
    selection->is_ambiguous =
        selection->best && !(is_comparable && beats(selection->sema, function, selection->best));
    selection->best = function;
    selection->binding = binding;
}

Function *select_overload(Sema *sema, const Overloads *overloads, Type *target,
                          const Binding **binding) {
    Selection selection = {.sema = sema, .overloads = overloads};
    Type *wanted = target ? type_referent(target) : NULL;
    selection.wants_member = wanted && wanted->kind == TYPE_MEMBER_POINTER;
    if (wanted && (wanted->kind == TYPE_POINTER || selection.wants_member)) wanted = wanted->target;
    if (wanted && wanted->kind == TYPE_FUNCTION) selection.wanted = wanted;
    DeductionSource source = {overloads->explicit_arguments, pos_of(sema, overloads->token),
                              .function_type = selection.wanted};
    for (const Binding *each = overloads->lookup.first; each; each = each->next) {
        if (each->decl->kind == DECL_FUNCTION && !overloads->explicit_arguments)
            consider(&selection, (Function *)each->decl, each);
        else if (each->decl->kind != DECL_TEMPLATE || !is_function_or_template(each->decl))
            continue;
        else if (selection.wanted || overloads->explicit_arguments)
            consider(&selection, deduce_function(sema, (Template *)each->decl, &source, NULL),
                     each);
        else
            return NULL;
    }
    if (!selection.best && overloads->lookup.builtins)
        VEC_EACH (i, overloads->lookup.builtins->functions)
            consider(&selection, overloads->lookup.builtins->functions.items[i], NULL);
    if (binding) *binding = selection.binding;
    return selection.is_ambiguous ? NULL : selection.best;
}

Type *overload_type(Sema *sema, const Overloads *overloads, Function *function) {
    if (!deduce_result(sema, function, pos_of(sema, overloads->token))) return error_type(sema);
    is_noexcept(sema, function);
    if (takes_object(function))
        return overloads->is_address ? type_member_pointer(sema->types, function->parent->decl.type,
                                                           function->decl.type)
                                     : error_type(sema);
    return overloads->is_address ? type_pointer(sema->types, function->decl.type)
                                 : function->decl.type;
}

Expr *resolve_overloads(Sema *sema, Expr *expr, Type *target) {
    const Overloads *overloads = expr->overloads;
    const Binding *binding = NULL;
    Function *function = select_overload(sema, overloads, target, &binding);
    const char *name = spelling(sema, overloads->name);
    if (!function && target)
        return ERROR_AT(sema, expr->pos, "no one function '%s' has the type that '%s' needs", name,
                        show_type(sema, target));
    if (!function)
        return ERROR_AT(sema, expr->pos,
                        "'%s' is overloaded, and nothing here says which one is meant", name);
    bool is_method = takes_object(function);
    if (is_method && !(overloads->is_address && overloads->is_qualified && !overloads->object))
        return ERROR_AT(sema, expr->pos, "'%s' is a member function: call it, or write '&%s'", name,
                        show_decl(sema, &function->decl));
    Class *naming = overloads->lookup.naming;
    if (!check_access(sema, binding, naming, is_method ? naming : NULL, expr->pos) ||
        !use_function(sema, function, expr->pos))
        return sema->error;
    Type *type = overload_type(sema, overloads, function);
    if (is_method) {
        Expr *address = new_expr(sema, EXPR_METHOD_ADDRESS, type, PRVALUE, expr->pos);
        address->function = function;
        return address;
    }
    Expr *designator = function_expr(sema, function, expr->pos);
    designator->flags = expr->flags;
    return after_object(sema, overloads->object,
                        overloads->is_address ? address_of(sema, designator) : designator);
}
