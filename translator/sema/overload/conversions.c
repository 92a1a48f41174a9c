// Finding implicit conversion sequences ([over.best.ics]). Nothing is built here.
#include "sema/internal.h"

static const Conversion no_conversion = {.kind = CONVERSION_NONE};

static Conversion ranked(Rank rank, Type *target) {
    return (Conversion){.kind = CONVERSION_STANDARD, .rank = (uint8_t)rank, .target = target};
}

static Conversion across(Class *from, Class *to, Type *target) {
    Conversion conversion = ranked(from == to ? RANK_EXACT : RANK_CONVERSION, target);
    conversion.from_class = from;
    conversion.to_class = to;
    return conversion;
}

static Conversion arithmetic_conversion(Sema *sema, const Expr *from, Type *source, Type *to) {
    if (!is_arithmetic_operand(source)) return no_conversion;
    Conversion conversion = ranked(RANK_CONVERSION, to);
    conversion.is_to_underlying = source->kind == TYPE_ENUM && source->enumeration->is_fixed &&
                                  source->enumeration->underlying == to;
    if (conversion.is_to_underlying || promoted_type_of(sema, from) == to ||
        (source->kind == TYPE_FLOAT && to->kind == TYPE_DOUBLE))
        conversion.rank = RANK_PROMOTION;
    return conversion;
}

static Conversion pointer_conversion(Sema *sema, const Type *source, Type *to) {
    Type *own = source->target;
    Type *wanted = to->target;
    // C converts any pointer to any other in the same space, at most with a warning.
    if (sema->is_c)
        return can_requalify(wanted->qualifiers | QUAL_CV, own->qualifiers)
                   ? ranked(RANK_CONVERSION, to)
                   : no_conversion;
    if (!can_requalify(wanted->qualifiers, own->qualifiers)) return no_conversion;
    Conversion conversion;
    if (wanted->kind == TYPE_VOID && own->kind != TYPE_FUNCTION) {
        conversion = ranked(RANK_CONVERSION, to);
        conversion.is_to_void_pointer = true;
        if (own->kind == TYPE_CLASS) conversion.from_class = own->record;
    } else if (own->kind == TYPE_CLASS && wanted->kind == TYPE_CLASS &&
               is_derived(sema, own->record, wanted->record)) {
        conversion = across(own->record, wanted->record, to);
    } else {
        return no_conversion;
    }
    conversion.adds_qualifiers = wanted->qualifiers != own->qualifiers;
    return conversion;
}

static Conversion member_pointer_conversion(Sema *sema, const Type *source, Type *to) {
    Type *moved = type_member_pointer(sema->types, to->owner, source->target);
    bool converts = is_derived(sema, to->owner->record, source->owner->record) &&
                    is_qualification_conversion(sema, moved, to);
    return converts ? ranked(RANK_CONVERSION, to) : no_conversion;
}

// The type of the overload that `to` selects, as an operand. False if it selects none.
static bool selected_operand(Sema *sema, const Expr *from, Type *to, Expr *operand) {
    Function *function = select_overload(sema, from->overloads, to, NULL);
    if (function)
        *operand = typed_operand(overload_type(sema, from->overloads, function), from->pos);
    return function;
}

// Old code passes literals as `char *`, and g++ lets it. A deduction may not rely on that.
static bool drops_const_of_string(const Sema *sema, const Expr *from, const Type *to) {
    return from->kind == EXPR_STRING && to->target == from->type->target->unqualified &&
           !sema->frame.trial;
}

// A sampler is made from its flags, and the null event from 0.
static bool makes_opaque(const Expr *from, const Type *to) {
    if (to->opaque.kind == OPAQUE_EVENT) return from->flags & EXPR_IS_NULL_CONSTANT;
    return to->opaque.kind == OPAQUE_SAMPLER && is_integer_operand(from->type);
}

Conversion standard_conversion(Sema *sema, Expr *from, Type *to) {
    Expr selected;
    if (from->kind == EXPR_OVERLOADS) {
        if (!selected_operand(sema, from, to, &selected)) return no_conversion;
        from = &selected;
    }
    to = to->unqualified;
    Type *source = type_decayed(sema->types, from->type);
    if (source->kind == TYPE_CLASS && to->kind == TYPE_CLASS)
        return is_same_or_derived(sema, source->record, to->record)
                   ? across(source->record, to->record, to)
                   : no_conversion;
    if (source == to) return to->kind == TYPE_VOID ? no_conversion : ranked(RANK_EXACT, to);
    if (to->kind == TYPE_BOOL &&
        (source->kind == TYPE_POINTER || source->kind == TYPE_MEMBER_POINTER)) {
        Conversion conversion = ranked(RANK_CONVERSION, to);
        conversion.is_pointer_to_bool = true;
        return conversion;
    }
    if (type_is_arithmetic(to)) return arithmetic_conversion(sema, from, source, to);
    if (to->kind == TYPE_VECTOR)
        return is_arithmetic_operand(source) ? ranked(RANK_SPLAT, to) : no_conversion;
    if (to->kind == TYPE_OPAQUE)
        return makes_opaque(from, to) ? ranked(RANK_CONVERSION, to) : no_conversion;
    if (to->kind != TYPE_POINTER && to->kind != TYPE_MEMBER_POINTER && to->kind != TYPE_NULLPTR)
        return no_conversion;
    if (is_null_constant(from)) return ranked(RANK_CONVERSION, to);
    if (source->kind != to->kind) return no_conversion;
    if (drops_const_of_string(sema, from, to)) return ranked(RANK_CONVERSION, to);
    if (is_qualification_conversion(sema, source, to)) {
        Conversion conversion = ranked(RANK_EXACT, to);
        conversion.adds_qualifiers = true;
        return conversion;
    }
    return to->kind == TYPE_POINTER ? pointer_conversion(sema, source, to)
                                    : member_pointer_conversion(sema, source, to);
}

static bool may_convert_by_user(Sema *sema, const Expr *from, Type *to) {
    if (from->type->kind == TYPE_CLASS && try_complete(sema, from->type, from->pos)) {
        const ClassState *state = from->type->record->state;
        if (state->has_conversion || state->lambda) return true;
    }
    if (to->kind != TYPE_CLASS || !try_complete(sema, to, from->pos)) return false;
    return from->type->kind == TYPE_CLASS ? to->record->state->converts_from_class
                                          : to->record->state->has_converting_constructor;
}

static Conversion conversion_by(const Choice *choice, Type *target) {
    if (choice->outcome == CHOICE_NONE) return no_conversion;
    bool is_by_function =
        choice->outcome == CHOICE_FOUND && choice->best.function->role == ROLE_CONVERSION;
    Conversion conversion = is_by_function ? choice->best.result : ranked(RANK_EXACT, target);
    conversion.kind = CONVERSION_USER;
    conversion.gives_lvalue =
        is_by_function && choice->best.function->decl.type->target->kind == TYPE_LVALUE_REFERENCE;
    conversion.user = choice->outcome == CHOICE_FOUND ? choice->best.function : NULL;
    return conversion;
}

static Conversion user_conversion(Sema *sema, Expr *from, Type *to) {
    if (!may_convert_by_user(sema, from, to)) return no_conversion;
    OverloadSet set;
    Choice choice = choose_user_conversion(sema, &set, &from, to, false);
    overloads_close(sema, &set);
    return conversion_by(&choice, to);
}

static bool takes_rvalues(const Type *reference) {
    return reference->kind == TYPE_RVALUE_REFERENCE ||
           (reference->target->qualifiers & QUAL_CV) == QUAL_CONST;
}

bool binds_directly(Sema *sema, const Expr *from, Type *reference) {
    if (!is_reference_compatible(sema, reference->target, from->type)) return false;
    if (from->category != LVALUE) return takes_rvalues(reference);
    return reference->kind == TYPE_LVALUE_REFERENCE || from->type->kind == TYPE_FUNCTION;
}

static Conversion as_binding(Conversion conversion, const Type *reference) {
    conversion.binds_reference = true;
    conversion.binds_rvalue_reference =
        (reference->kind == TYPE_RVALUE_REFERENCE) != (reference->target->kind == TYPE_FUNCTION);
    conversion.referent = reference->target;
    return conversion;
}

// [over.ics.ref]
static Conversion reference_conversion(Sema *sema, Expr *from, Type *reference, bool allows_user) {
    Type *referent = reference->target;
    Expr selected;
    if (from->kind == EXPR_OVERLOADS && referent->kind == TYPE_FUNCTION) {
        if (!selected_operand(sema, from, reference, &selected)) return no_conversion;
        from = &selected;
    }
    if (binds_directly(sema, from, reference))
        return as_binding(referent->kind == TYPE_CLASS
                              ? across(from->type->record, referent->record, referent->unqualified)
                              : ranked(RANK_EXACT, referent->unqualified),
                          reference);
    if (is_reference_related(sema, referent, from->type)) return no_conversion;
    if (allows_user && from->type->kind == TYPE_CLASS) {
        Conversion conversion = user_conversion(sema, from, reference);
        if (conversion.kind != CONVERSION_NONE) return as_binding(conversion, reference);
    }
    if (!takes_rvalues(reference)) return no_conversion;
    Conversion conversion = implicit_conversion(sema, from, referent->unqualified, allows_user);
    // An rvalue reference does not bind to a copy of the lvalue that a conversion gives.
    if (reference->kind == TYPE_RVALUE_REFERENCE && conversion.gives_lvalue &&
        conversion.rank == RANK_EXACT)
        return no_conversion;
    return as_binding(conversion, reference);
}

static Conversion worst_conversion(Sema *sema, const Aggregate *list, Type *element) {
    Conversion worst = ranked(RANK_EXACT, element);
    for (uint32_t i = 0; i < list->count && worst.kind != CONVERSION_NONE; i++) {
        Conversion each = implicit_conversion(sema, list->elements[i], element, true);
        if (each.kind > worst.kind || (each.kind == worst.kind && each.rank > worst.rank))
            worst = each;
    }
    return worst;
}

static Conversion aggregate_conversion(Sema *sema, Expr *braces, Type *to) {
    Trial trial = {.allows_narrowing = true};
    Frame saved = enter_trial(sema, &trial);
    copy_initialize(sema, to, braces);
    if (!leave_trial(sema, saved)) return no_conversion;
    Conversion conversion = ranked(RANK_EXACT, to);
    conversion.kind = CONVERSION_USER;
    conversion.user = to->unqualified;
    return conversion;
}

static Conversion class_list_conversion(Sema *sema, Expr *braces, Type *to) {
    if (!try_complete(sema, to, braces->pos)) return no_conversion;
    if (is_aggregate(sema, to)) return aggregate_conversion(sema, braces, to);
    if (braces->aggregate.designators) return no_conversion;
    OverloadSet set;
    Choice choice = choose_list_constructor(sema, &set, to, &braces);
    overloads_close(sema, &set);
    return conversion_by(&choice, to);
}

// [over.ics.list]
static Conversion list_conversion(Sema *sema, Expr *braces, Type *to, bool allows_user) {
    const Aggregate *list = &braces->aggregate;
    Expr *only = list->count == 1 && !list->designators ? list->elements[0] : NULL;
    if (only && (is_reference_related(sema, type_referent(to), only->type) ||
                 is_string_for(type_referent(to), only)))
        return implicit_conversion(sema, only, to, allows_user);
    if (type_is_reference(to))
        return takes_rvalues(to)
                   ? as_binding(list_conversion(sema, braces, to->target->unqualified, allows_user),
                                to)
                   : no_conversion;
    Type *element = initializer_list_element(sema, to);
    if (element) {
        Conversion conversion = worst_conversion(sema, list, element);
        conversion.is_to_initializer_list = true;
        return conversion;
    }
    if (to->kind == TYPE_VECTOR && list->count > 1) return aggregate_conversion(sema, braces, to);
    if (to->kind == TYPE_ARRAY)
        return list->count <= to->length ? worst_conversion(sema, list, to->target) : no_conversion;
    if (to->kind == TYPE_CLASS)
        return allows_user ? class_list_conversion(sema, braces, to->unqualified) : no_conversion;
    if (!list->count) return ranked(RANK_EXACT, to);
    return only && only->kind != EXPR_BRACES ? implicit_conversion(sema, only, to, allows_user)
                                             : no_conversion;
}

Conversion implicit_conversion(Sema *sema, Expr *from, Type *to, bool allows_user) {
    if (from->kind == EXPR_BRACES) return list_conversion(sema, from, to, allows_user);
    if (type_is_reference(to)) return reference_conversion(sema, from, to, allows_user);
    Conversion conversion = standard_conversion(sema, from, to);
    if (conversion.kind != CONVERSION_NONE || !allows_user) return conversion;
    return user_conversion(sema, from, to->unqualified);
}

// [over.match.funcs]/4
Conversion object_conversion(Sema *sema, Expr *object, const Function *method, Class *member_of) {
    if (!object || method->role == ROLE_FREE || method->role == ROLE_DESTRUCTOR)
        return (Conversion){.is_ignored = true};
    FunctionTraits traits = method->decl.type->traits;
    if (!can_requalify(traits.object_qualifiers, object->type->qualifiers)) return no_conversion;
    bool is_lvalue = object->category == LVALUE;
    if (traits.ref_qualifier == REF_RVALUE ? is_lvalue
                                           : traits.ref_qualifier == REF_LVALUE && !is_lvalue &&
                                                 traits.object_qualifiers != QUAL_CONST)
        return no_conversion;
    Conversion conversion = across(object->type->record, member_of, member_of->decl.type);
    conversion.binds_reference = true;
    conversion.binds_rvalue_reference = traits.ref_qualifier == REF_RVALUE;
    conversion.is_unqualified_object = traits.ref_qualifier == REF_NONE;
    conversion.referent =
        type_qualified(sema->types, member_of->decl.type, traits.object_qualifiers);
    fit_space(&conversion, object, traits.object_qualifiers, false);
    return conversion;
}
