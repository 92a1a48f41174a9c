// Choosing constructors and conversion functions.
#include "sema/internal.h"

static Function *function_or_prototype(Decl *decl) {
    return decl->kind == DECL_TEMPLATE ? ((Template *)decl)->prototype : (Function *)decl;
}

bool is_list_constructor(Sema *sema, const Function *constructor) {
    const Type *type = constructor->decl.type;
    return type->parameter_count && constructor->state->required <= 1 &&
           initializer_list_element(sema, type_referent(type->parameters[0]));
}

void add_constructors(Sema *sema, OverloadSet *set, Class *record, ConstructorFilter filter) {
    declare_implicit_members(sema, record);
    set->has_invalid |= record->decl.is_invalid;
    for (const Binding *each = scope_find(record->state->members, NAME_CONSTRUCTOR); each;
         each = each->next)
        if (filter == ALL_CONSTRUCTORS ||
            is_list_constructor(sema, function_or_prototype(each->decl)))
            add_candidate(sema, set, each->decl, each);
    Class *outer = set->inheritor;
    if (!outer) set->inheritor = record;
    VEC_EACH (i, record->state->constructor_bases)
        add_constructors(sema, set, record->state->constructor_bases.items[i], filter);
    set->inheritor = outer;
}

static bool is_hidden(const BindingList *nearer, uint32_t count, Decl *decl) {
    for (uint32_t i = 0; i < count; i++)
        if (function_or_prototype(nearer->items[i]->decl)->decl.type->target ==
            function_or_prototype(decl)->decl.type->target)
            return true;
    return false;
}

static void collect_conversions(Sema *sema, BindingList *list, const Class *record) {
    if (!record->state->has_conversion) return;
    uint32_t nearer = list->count;
    for (const Binding *each = scope_find(record->state->members, NAME_CONVERSION); each;
         each = each->next)
        if (!type_is_error(function_or_prototype(each->decl)->decl.type) &&
            !is_hidden(list, nearer, each->decl))
            PUSH(sema, *list, each);
    VEC_EACH (i, record->bases) collect_conversions(sema, list, record->bases.items[i].record);
}

BindingList conversion_functions(Sema *sema, Class *record, Type *target) {
    BindingList list = {0};
    if (!try_complete(sema, record->decl.type, record->decl.pos)) return list;
    if (record->state->lambda) declare_lambda_conversion(sema, record->state->lambda, target);
    collect_conversions(sema, &list, record);
    return list;
}

// [over.match.copy], [over.match.conv], [over.match.ref]
Choice choose_user_conversion(Sema *sema, OverloadSet *set, Expr **from, Type *to,
                              bool allows_explicit) {
    *set = overloads_open(sema, FORM_OPERATOR, from, 1, (*from)->pos);
    set->first_is_standard = true;
    set->excludes_explicit = true;
    set->target = to;
    if (to->kind == TYPE_CLASS && try_complete(sema, to, set->pos))
        add_constructors(sema, set, to->record, ALL_CONSTRUCTORS);
    set->excludes_explicit = !allows_explicit;
    if ((*from)->type->kind == TYPE_CLASS) {
        BindingList functions =
            conversion_functions(sema, (*from)->type->record, type_referent(to));
        VEC_EACH (i, functions)
            add_candidate(sema, set, functions.items[i]->decl, functions.items[i]);
    }
    return choose_candidate(sema, set);
}

static Choice choose_with(Sema *sema, OverloadSet *set, Type *type, Expr **braces,
                          ConstructorFilter filter) {
    Aggregate *list = &(*braces)->aggregate;
    bool is_whole = filter == LIST_CONSTRUCTORS;
    *set = overloads_open(sema, FORM_PLAIN, is_whole ? braces : list->elements,
                          is_whole ? 1 : list->count, (*braces)->pos);
    set->is_from_nested_list =
        !is_whole && list->count == 1 && list->elements[0]->kind == EXPR_BRACES;
    set->object_space = type->qualifiers & QUAL_SPACE;
    add_constructors(sema, set, type->record, filter);
    return choose_candidate(sema, set);
}

// An empty list prefers the default constructor; any other, one that takes an initializer_list.
Choice choose_list_constructor(Sema *sema, OverloadSet *set, Type *type, Expr **braces) {
    if (!(*braces)->aggregate.count) {
        Choice choice = choose_with(sema, set, type, braces, ALL_CONSTRUCTORS);
        if (choice.outcome != CHOICE_NONE) return choice;
        overloads_close(sema, set);
    }
    Choice choice = choose_with(sema, set, type, braces, LIST_CONSTRUCTORS);
    if (choice.outcome != CHOICE_NONE) return choice;
    overloads_close(sema, set);
    return choose_with(sema, set, type, braces, ALL_CONSTRUCTORS);
}
