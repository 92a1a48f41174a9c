// Template argument deduction ([temp.deduct.type], [temp.deduct.call]). Only a pattern's own
// parameters are deduced: those in an actual type, during partial ordering, are ordinary types.
#include "sema/internal.h"

static uint32_t value_count(const Deduction *deduction) {
    return deduction->template ? deduction->template->parameters.count : 1;
}

Deduction new_deduction(Sema *sema, const Template *template) {
    Deduction deduction = {.sema = sema, .template = template};
    deduction.values = ARENA_ARRAY(sema->arena, Argument, value_count(&deduction));
    return deduction;
}

static Deduction copy_of(const Deduction *deduction) {
    Deduction copy = *deduction;
    copy.values = arena_copy(deduction->sema->arena, deduction->values,
                             value_count(deduction) * sizeof(Argument));
    // Without spare room, a pack that grows in the copy moves away from the original.
    for (uint32_t i = 0; i < value_count(deduction); i++)
        if (copy.values[i].kind == ARGUMENT_PACK)
            copy.values[i].elements.capacity = copy.values[i].elements.count;
    return copy;
}

static bool is_parameter(const Deduction *deduction, const Pattern *pattern) {
    if (!deduction->template) return pattern->kind == PATTERN_AUTO;
    return pattern->kind == PATTERN_PARAMETER && pattern->index < value_count(deduction);
}

// The parameter's value so far, or NULL.
static const Argument *known_value(const Deduction *deduction, const Pattern *parameter) {
    const Argument *value = &deduction->values[parameter->index];
    if (value->kind != ARGUMENT_PACK) return value->kind ? value : NULL;
    return deduction->element < value->elements.count ? &value->elements.items[deduction->element]
                                                      : NULL;
}

// An array's bound and a parameter's value may differ in type.
static bool agree(const Argument *left, const Argument *right) {
    if (left->kind == ARGUMENT_VALUE && right->kind == ARGUMENT_VALUE)
        return left->integer == right->integer && left->entity == right->entity;
    return same_argument(left, right);
}

static bool deduce_parameter(Deduction *deduction, const Pattern *parameter, Argument actual) {
    const Argument *known = known_value(deduction, parameter);
    if (known) return !(deduction->has_conflict = !agree(known, &actual));
    Argument *value = &deduction->values[parameter->index];
    actual.is_expansion = actual.is_explicit = false;
    if (!parameter->is_pack) {
        *value = actual;
        return true;
    }
    value->kind = ARGUMENT_PACK;
    if (deduction->element != value->elements.count) return false;
    PUSH(deduction->sema, value->elements, actual);
    return true;
}

static bool deduce_value(Deduction *deduction, const Pattern *pattern, Argument actual) {
    if (!is_parameter(deduction, pattern)) return true;
    Type *type = deduction->template->parameters.items[pattern->index].type;
    if (type && is_pattern_of(type, PATTERN_PARAMETER) && actual.kind == ARGUMENT_VALUE &&
        !known_value(deduction, type->pattern))
        deduce_type(deduction, type, actual.type);
    return deduce_parameter(deduction, pattern, actual);
}

static bool deduce_argument(Deduction *deduction, const Argument *pattern, const Argument *actual) {
    if (pattern->kind == ARGUMENT_PATTERN)
        return actual->kind != ARGUMENT_TYPE && deduce_value(deduction, pattern->pattern, *actual);
    if (pattern->kind != ARGUMENT_TYPE) return agree(pattern, actual);
    return actual->kind == ARGUMENT_TYPE && deduce_type(deduction, pattern->type, actual->type);
}

static bool deduce_expansion(Deduction *deduction, const Argument *pattern, const Argument *actuals,
                             uint32_t count) {
    uint32_t outer = deduction->element;
    bool matches = true;
    for (uint32_t i = 0; i < count && matches; i++) {
        deduction->element = i;
        matches = deduce_argument(deduction, pattern, &actuals[i]);
    }
    deduction->element = outer;
    return matches;
}

bool deduce_arguments(Deduction *deduction, const Arguments *patterns, const Arguments *actuals) {
    VEC_EACH (i, *patterns) {
        const Argument *pattern = &patterns->items[i];
        if (pattern->is_expansion)
            return i + 1 < patterns->count || i == actuals->count ||
                   deduce_expansion(deduction, pattern, actuals->items + i, actuals->count - i);
        if (i == actuals->count || actuals->items[i].is_expansion ||
            !deduce_argument(deduction, pattern, &actuals->items[i]))
            return false;
    }
    return actuals->count == patterns->count;
}

static bool deduce_instance(Deduction *deduction, const Pattern *pattern, const Type *actual) {
    Argument head = {.kind = ARGUMENT_TEMPLATE};
    const Arguments *arguments;
    if (actual->kind == TYPE_CLASS && actual->record->decl.instance) {
        head.template = actual->record->decl.instance->template;
        arguments = &actual->record->decl.instance->arguments;
    } else if (is_pattern_of(actual, PATTERN_INSTANCE)) {
        head.template = actual->pattern->template;
        if (!head.template)
            head = (Argument){.kind = ARGUMENT_PATTERN, .pattern = actual->pattern->head};
        arguments = &actual->pattern->arguments;
    } else {
        return false;
    }
    if (pattern->head ? !deduce_value(deduction, pattern->head, head)
                      : head.kind != ARGUMENT_TEMPLATE || head.template != pattern->template)
        return false;
    // `Container<T>` also matches a template whose further parameters have defaults.
    Arguments given = *arguments;
    uint32_t count = pattern->arguments.count;
    if (pattern->head && head.kind == ARGUMENT_TEMPLATE && count &&
        !VEC_LAST(pattern->arguments).is_expansion && count < head.template->parameters.count &&
        head.template->parameters.items[count].default_owner)
        given.count = count;
    return deduce_arguments(deduction, &pattern->arguments, &given);
}

static Arguments parameters_as_arguments(Sema *sema, const Type *function) {
    Arguments arguments = {0};
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        Type *type = function->parameters[i];
        bool is_expansion = is_pattern_of(type, PATTERN_EXPANSION);
        PUSH(sema, arguments, type_argument(is_expansion ? type->pattern->element : type));
        VEC_LAST(arguments).is_expansion = is_expansion;
    }
    return arguments;
}

// noexcept is left to the check that follows each deduction.
static bool deduce_function_type(Deduction *deduction, const Type *pattern, const Type *actual) {
    if (pattern->traits.object_qualifiers != actual->traits.object_qualifiers ||
        pattern->traits.ref_qualifier != actual->traits.ref_qualifier ||
        pattern->traits.is_variadic != actual->traits.is_variadic)
        return false;
    Arguments patterns = parameters_as_arguments(deduction->sema, pattern);
    Arguments actuals = parameters_as_arguments(deduction->sema, actual);
    bool is_result_known = !deduction->template || !find_placeholder(pattern->target);
    return (!is_result_known || deduce_type(deduction, pattern->target, actual->target)) &&
           deduce_arguments(deduction, &patterns, &actuals);
}

static bool deduce_length(Deduction *deduction, const Type *pattern, const Type *actual) {
    if (!pattern->length_pattern)
        return !actual->length_pattern && pattern->length == actual->length;
    Argument length = {.kind = ARGUMENT_PATTERN, .pattern = actual->length_pattern};
    if (!actual->length_pattern) {
        if (actual->length == UNKNOWN_LENGTH) return false;
        length = (Argument){.kind = ARGUMENT_VALUE,
                            .type = basic_type(deduction->sema, TYPE_ULONG),
                            .integer = actual->length};
    }
    return deduce_value(deduction, pattern->length_pattern, length);
}

static bool deduce_type_parameter(Deduction *deduction, const Type *pattern, Type *actual,
                                  unsigned dropped) {
    Type *value = type_requalified(deduction->sema->types, actual, actual->qualifiers & ~dropped);
    return deduce_parameter(deduction, pattern->pattern, type_argument(value));
}

static bool is_type_parameter(const Deduction *deduction, const Type *type) {
    return type->kind == TYPE_PATTERN && is_parameter(deduction, type->pattern);
}

bool deduce_type(Deduction *deduction, Type *pattern, Type *actual) {
    if (is_pattern_of(actual, PATTERN_OPAQUE) && actual->pattern->element)
        actual = actual->pattern->element;
    if (!pattern->is_dependent) return pattern == actual;
    if (is_pattern_of(pattern, PATTERN_OPAQUE)) return true;
    if (is_type_parameter(deduction, pattern)) {
        unsigned space = pattern->qualifiers & QUAL_SPACE;
        if ((pattern->qualifiers & ~actual->qualifiers & QUAL_CV) ||
            (space && space != (actual->qualifiers & QUAL_SPACE)))
            return false;
        return deduce_type_parameter(deduction, pattern, actual, pattern->qualifiers);
    }
    if (pattern->kind == TYPE_ARRAY)
        return actual->kind == TYPE_ARRAY && deduce_length(deduction, pattern, actual) &&
               deduce_type(deduction, pattern->target, actual->target);
    if (pattern->qualifiers != actual->qualifiers) return false;
    if (pattern->kind == TYPE_PATTERN)
        return pattern->pattern->kind == PATTERN_INSTANCE &&
               deduce_instance(deduction, pattern->pattern, actual);
    if (pattern->kind != actual->kind) return false;
    if (pattern->kind == TYPE_FUNCTION) return deduce_function_type(deduction, pattern, actual);
    if (pattern->kind == TYPE_MEMBER_POINTER &&
        !deduce_type(deduction, pattern->owner, actual->owner))
        return false;
    return deduce_type(deduction, pattern->target, actual->target);
}

typedef struct BaseMatch {
    Class *record;
    Deduction deduction;
    bool is_ambiguous;
} BaseMatch;

static void match_bases(const Deduction *deduction, const Pattern *pattern, Class *record,
                        BaseMatch *match) {
    Deduction attempt = record->decl.instance ? copy_of(deduction) : *deduction;
    if (deduce_instance(&attempt, pattern, record->decl.type)) {
        match->is_ambiguous |= match->record && match->record != record;
        match->record = record;
        match->deduction = attempt;
        return;
    }
    try_complete(deduction->sema, record->decl.type, record->decl.pos);
    VEC_EACH (i, record->bases)
        match_bases(deduction, pattern, record->bases.items[i].record, match);
}

static bool deduce_from_class(Deduction *deduction, const Pattern *pattern, Class *record) {
    BaseMatch match = {0};
    match_bases(deduction, pattern, record, &match);
    if (!match.record || match.is_ambiguous) return false;
    *deduction = match.deduction;
    return true;
}

// An unqualified pointer or reference serves every address space, so a space is never deduced.
bool deduce_type_loosely(Deduction *deduction, Type *pattern, Type *actual) {
    if (!pattern->is_dependent) return true;
    if (is_type_parameter(deduction, pattern))
        return deduce_type_parameter(deduction, pattern, actual, pattern->qualifiers | QUAL_SPACE);
    if (is_pattern_of(pattern, PATTERN_INSTANCE) && actual->kind == TYPE_CLASS)
        return deduce_from_class(deduction, pattern->pattern, actual->record);
    if (pattern->kind == actual->kind) {
        if (pattern->kind == TYPE_ARRAY && !deduce_length(deduction, pattern, actual)) return false;
        if (pattern->kind == TYPE_MEMBER_POINTER && pattern->owner->is_dependent &&
            !deduce_type(deduction, pattern->owner, actual->owner))
            return false;
        if (pattern->kind == TYPE_ARRAY || pattern->kind == TYPE_POINTER ||
            pattern->kind == TYPE_MEMBER_POINTER)
            return deduce_type_loosely(deduction, pattern->target, actual->target);
    }
    return deduce_type(deduction, pattern->unqualified, actual->unqualified);
}

static bool is_open(const Deduction *deduction, const Pattern *pattern) {
    if (!pattern || !is_parameter(deduction, pattern)) return false;
    const Argument *known = known_value(deduction, pattern);
    return !known || !known->is_explicit;
}

// A parameter with nothing left to deduce takes any implicit conversion ([temp.arg.explicit]).
static bool can_deduce_from(const Deduction *deduction, const Type *type) {
    if (!type->is_dependent) return false;
    if (type->kind != TYPE_PATTERN) {
        for (uint32_t i = 0; i < type->parameter_count; i++)
            if (can_deduce_from(deduction, type->parameters[i])) return true;
        return (type->kind == TYPE_ARRAY && is_open(deduction, type->length_pattern)) ||
               (type->kind == TYPE_MEMBER_POINTER && can_deduce_from(deduction, type->owner)) ||
               can_deduce_from(deduction, type->target);
    }
    const Pattern *pattern = type->pattern;
    if (pattern->kind == PATTERN_EXPANSION) return can_deduce_from(deduction, pattern->element);
    VEC_EACH (i, pattern->arguments) {
        const Argument *each = &pattern->arguments.items[i];
        if (each->kind == ARGUMENT_TYPE
                ? can_deduce_from(deduction, each->type)
                : each->kind == ARGUMENT_PATTERN && is_open(deduction, each->pattern))
            return true;
    }
    return is_open(deduction, pattern) || is_open(deduction, pattern->head);
}

static bool deduce_from_braces(Deduction *deduction, Type *pattern, const Expr *braces) {
    Sema *sema = deduction->sema;
    const Aggregate *list = &braces->aggregate;
    Type *element =
        pattern->kind == TYPE_ARRAY ? pattern->target : initializer_list_element(sema, pattern);
    if (!element || !list->count) return true;
    for (uint32_t i = 0; i < list->count; i++)
        if (!deduce_from_expr(deduction, element, list->elements[i])) return false;
    return pattern->kind != TYPE_ARRAY || !pattern->length_pattern ||
           deduce_length(deduction, pattern,
                         type_array(sema->types, basic_type(sema, TYPE_INT), list->count));
}

// An overload set says something only if exactly one of its functions fits.
static bool deduce_from_overloads(Deduction *deduction, Type *pattern, const Expr *expr) {
    Sema *sema = deduction->sema;
    const Overloads *overloads = expr->overloads;
    Function *only = select_overload(sema, overloads, NULL, NULL);
    Deduction match = *deduction;
    uint32_t matches = 0;
    for (const Binding *each = overloads->lookup.first; each || only; each = each->next) {
        if (!only && each->decl->kind == DECL_TEMPLATE) return true;
        if (!only && each->decl->kind != DECL_FUNCTION) continue;
        Type *type = overload_type(sema, overloads, only ? only : (Function *)each->decl);
        Expr operand = typed_operand(type, expr->pos);
        Deduction attempt = copy_of(deduction);
        if (!type_is_error(type) && deduce_from_expr(&attempt, pattern, &operand)) {
            match = attempt;
            matches++;
        }
        if (only) break;
    }
    if (matches == 1) *deduction = match;
    return true;
}

static bool is_forwarding_reference(const Deduction *deduction, const Type *type) {
    if (type->kind != TYPE_RVALUE_REFERENCE || type->target->qualifiers ||
        !is_type_parameter(deduction, type->target))
        return false;
    const Template *guided = deduction->template ? deduction->template->guided : NULL;
    return !guided || type->target->pattern->index >= guided->parameters.count;
}

bool deduce_from_expr(Deduction *deduction, Type *pattern, Expr *argument) {
    if (!can_deduce_from(deduction, pattern)) return true;
    if (argument->kind == EXPR_BRACES)
        return deduce_from_braces(deduction, type_referent(pattern), argument);
    if (argument->kind == EXPR_OVERLOADS)
        return deduce_from_overloads(deduction, pattern, argument);
    Sema *sema = deduction->sema;
    Type *actual = argument->type;
    if (!type_is_reference(pattern))
        actual = type_decayed(sema->types, actual);
    else if (argument->category == LVALUE && is_forwarding_reference(deduction, pattern))
        actual = type_reference(sema->types, without_space(sema, actual));
    return deduce_type_loosely(deduction, type_referent(pattern), actual);
}

static Type *replace_auto(Sema *sema, Type *declared, Type *value) {
    Types *types = sema->types;
    if (declared->kind == TYPE_PATTERN) return type_qualified(types, value, declared->qualifiers);
    Type *target = replace_auto(sema, declared->target, value);
    switch (declared->kind) {
    case TYPE_LVALUE_REFERENCE: return type_reference(types, target);
    case TYPE_RVALUE_REFERENCE: return type_rvalue_reference(types, target);
    case TYPE_ARRAY: return type_array(types, target, declared->length);
    case TYPE_FUNCTION:
        return type_function(types, target, declared->parameters, declared->parameter_count,
                             declared->traits);
    case TYPE_MEMBER_POINTER:
        return type_qualified(types, type_member_pointer(types, declared->owner, target),
                              declared->qualifiers);
    default: return type_qualified(types, type_pointer(types, target), declared->qualifiers);
    }
}

Type *deduce_placeholder(Sema *sema, Type *declared, Expr *value, Pos pos) {
    if (is_error(value)) return value->type;
    if (is_pattern_of(declared, PATTERN_DECLTYPE_AUTO))
        return declared_type_of(sema, resolve_value(sema, value));
    Argument deduced = {0};
    Deduction deduction = {.sema = sema, .values = &deduced};
    if (deduce_from_expr(&deduction, declared, value) && deduction.values[0].kind == ARGUMENT_TYPE)
        return replace_auto(sema, declared, deduction.values[0].type);
    return TYPE_ERROR_AT(sema, pos, "'%s' cannot be deduced from '%s'", show_type(sema, declared),
                         show_operand(sema, value));
}
