// Partial ordering of function templates ([temp.func.order]) and of partial specialisations.
#include "sema/internal.h"

typedef VEC(Type *) TypeList;

static Type *element_of(Type *type) {
    return is_pattern_of(type, PATTERN_EXPANSION) ? type->pattern->element : type;
}

// The types that take part. A member meets a free operator with its object as a first parameter.
static TypeList ordering_types(Sema *sema, const Function *function, const Function *other,
                               uint32_t operand_count) {
    TypeList types = {0};
    Type *type = function->decl.type;
    if (operand_count == UINT32_MAX || function->role == ROLE_CONVERSION)
        PUSH(sema, types, type->target);
    if (function->role == ROLE_METHOD && !other->parent) {
        Type *object = type_qualified(sema->types, function->parent->decl.type,
                                      type->traits.object_qualifiers);
        PUSH(sema, types, type_reference(sema->types, object));
    } else if (function->role == ROLE_METHOD && operand_count != UINT32_MAX) {
        operand_count--;
    }
    for (uint32_t i = 0; i < type->parameter_count && types.count < operand_count; i++)
        PUSH(sema, types, type->parameters[i]);
    return types;
}

static bool deduce_pair(Deduction *deduction, Type *pattern, Type *actual) {
    pattern = type_referent(pattern)->unqualified;
    actual = type_referent(actual)->unqualified;
    if (find_placeholder(pattern)) return true;
    return pattern->is_dependent ? deduce_type(deduction, pattern, actual) : !actual->is_dependent;
}

// Between references that are otherwise alike, the lvalue or more qualified one is the special one.
static bool loses_as_reference(Sema *sema, const Template *own, Type *actual, Type *pattern) {
    if (!type_is_reference(actual) || !type_is_reference(pattern)) return false;
    Deduction reverse = new_deduction(sema, own);
    if (!deduce_pair(&reverse, actual, pattern)) return false;
    if (actual->kind != pattern->kind) return pattern->kind == TYPE_LVALUE_REFERENCE;
    return pattern->target->qualifiers != actual->target->qualifiers &&
           qualifiers_include(pattern->target->qualifiers, actual->target->qualifiers);
}

static bool is_at_least_as_specialized(Sema *sema, const Template *own, const Template *other,
                                       uint32_t operand_count) {
    TypeList actuals = ordering_types(sema, own->prototype, other->prototype, operand_count);
    TypeList patterns = ordering_types(sema, other->prototype, own->prototype, operand_count);
    Deduction deduction = new_deduction(sema, other);
    uint32_t next = 0;
    for (uint32_t i = 0; i < actuals.count && next < patterns.count; i++) {
        bool is_pack = is_pattern_of(patterns.items[next], PATTERN_EXPANSION);
        Type *pattern = element_of(patterns.items[next]);
        Type *actual = element_of(actuals.items[i]);
        if (actual != actuals.items[i] && !is_pack) return false;
        if (!deduce_pair(&deduction, pattern, actual) ||
            loses_as_reference(sema, own, actual, pattern))
            return false;
        if (is_pack)
            deduction.element++;
        else
            next++;
    }
    return true;
}

static bool ends_in_pack(const Template *template) {
    const Type *type = template->prototype->decl.type;
    return type->parameter_count &&
           is_pattern_of(type->parameters[type->parameter_count - 1], PATTERN_EXPANSION);
}

bool is_more_specialized(Sema *sema, const Template *left, const Template *right,
                         uint32_t operand_count) {
    if (!is_at_least_as_specialized(sema, left, right, operand_count)) return false;
    return !is_at_least_as_specialized(sema, right, left, operand_count) ||
           (ends_in_pack(right) && !ends_in_pack(left));
}

static const Arguments *pattern_arguments(const Template *partial) {
    return &partial->pattern->pattern->arguments;
}

static bool partial_covers(Sema *sema, const Template *general, const Template *special) {
    Deduction deduction = new_deduction(sema, general);
    return deduce_arguments(&deduction, pattern_arguments(general), pattern_arguments(special));
}

static bool is_better_partial(Sema *sema, const Template *left, const Template *right) {
    return partial_covers(sema, right, left) && !partial_covers(sema, left, right);
}

// Deduction passes over what it cannot see into, so the arguments are then checked for real.
static Argument *match_partial(Sema *sema, const Template *partial, const Instance *instance,
                               Pos pos) {
    Deduction deduction = new_deduction(sema, partial);
    if (!deduce_arguments(&deduction, pattern_arguments(partial), &instance->arguments))
        return NULL;
    Trial trial = {0};
    Frame saved = enter_trial(sema, &trial);
    bool matches = complete_values(sema, partial, deduction.values, pos);
    if (matches) {
        Arguments arguments = {0};
        enter_bound(sema, partial, deduction.values, partial->parameters.count);
        matches = resolve_arguments(sema, partial->specialized->arguments, &arguments) &&
                  complete_arguments(sema, instance->template, &arguments, pos) &&
                  same_arguments(&arguments, &instance->arguments);
    }
    return leave_trial(sema, saved) && matches ? deduction.values : NULL;
}

Template *choose_partial(Sema *sema, Instance *instance, Argument **values, Pos pos) {
    Template *primary = instance->template;
    Template *best = NULL;
    VEC(Template *) matches = {0};
    VEC_EACH (i, primary->partials) {
        Template *partial = primary->partials.items[i];
        Argument *deduced = match_partial(sema, partial, instance, pos);
        if (!deduced) continue;
        PUSH(sema, matches, partial);
        if (best && !is_better_partial(sema, partial, best)) continue;
        best = partial;
        *values = deduced;
    }
    VEC_EACH (i, matches) {
        if (matches.items[i] == best || is_better_partial(sema, best, matches.items[i])) continue;
        ERROR_AT(sema, pos, "the partial specialisation of '%s' is ambiguous",
                 show_decl(sema, instance->decl));
        NOTE_AT(sema, best->decl.pos, "this one matches");
        NOTE_AT(sema, matches.items[i]->decl.pos, "and so does this one");
        break;
    }
    if (!best) *values = values_of(sema, primary, &instance->arguments, pos);
    if (!best && primary->parameters.count && !(*values)[primary->parameters.count - 1].kind)
        (*values)[primary->parameters.count - 1].kind = ARGUMENT_PACK;
    return best ? best : primary;
}
