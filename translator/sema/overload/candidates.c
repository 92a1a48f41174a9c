// Collecting the candidates of an overload resolution, and finding which are viable.
#include "sema/internal.h"

OverloadSet overloads_open(Sema *sema, CallForm form, Expr **operands, uint32_t count, Pos pos) {
    return (OverloadSet){.form = form,
                         .pos = pos,
                         .operands = operands,
                         .count = count,
                         .first_candidate = sema->candidates.count,
                         .first_conversion = sema->conversions.count};
}

void overloads_close(Sema *sema, const OverloadSet *set) {
    sema->candidates.count = set->first_candidate;
    sema->conversions.count = set->first_conversion;
}

bool takes_object(const Function *function) {
    return function->role != ROLE_FREE && function->role != ROLE_CONSTRUCTOR;
}

uint32_t first_argument(const OverloadSet *set, const Function *function) {
    return set->form == FORM_MEMBER || (set->form == FORM_OPERATOR && takes_object(function));
}

DeductionSource deduction_source(const OverloadSet *set, const Function *prototype) {
    uint32_t first = first_argument(set, prototype);
    return (DeductionSource){.explicit_arguments = set->explicit_arguments,
                             .pos = set->pos,
                             .operands = set->operands + first,
                             .operand_count = set->count - first,
                             .is_call = true,
                             .conversion_type =
                                 prototype->role == ROLE_CONVERSION ? set->target : NULL};
}

static bool has_pack(const Type *function) {
    for (uint32_t i = 0; function->is_dependent && i < function->parameter_count; i++)
        if (is_pattern_of(function->parameters[i], PATTERN_EXPANSION)) return true;
    return false;
}

static Rejection check_shape(const OverloadSet *set, const Function *function) {
    const Type *type = function->decl.type;
    uint32_t count = set->count - first_argument(set, function);
    uint32_t required = function->state ? function->state->required : type->parameter_count;
    if (!has_pack(type) &&
        (count < required || (count > type->parameter_count && !type->traits.is_variadic)))
        return REJECTED_COUNT;
    unsigned space =
        function->role == ROLE_CONSTRUCTOR ? type->traits.object_qualifiers & QUAL_SPACE : 0;
    if (space && space != (set->object_space ? set->object_space : QUAL_PRIVATE))
        return REJECTED_SPACE;
    return set->excludes_explicit && function->state && function->state->is_explicit
               ? REJECTED_EXPLICIT
               : REJECTED_NOT;
}

static bool allows_user_conversion(const OverloadSet *set, const Function *function,
                                   uint32_t index) {
    if (index || function->role != ROLE_CONSTRUCTOR) return true;
    if (set->first_is_standard) return false;
    return !set->is_from_nested_list ||
           type_referent(function->decl.type->parameters[0])->unqualified !=
               function->parent->decl.type;
}

static Conversion operand_conversion(Sema *sema, const OverloadSet *set, const Candidate *candidate,
                                     uint32_t operand) {
    const Function *function = candidate->function;
    Expr *value = set->operands[operand];
    if (!function) return implicit_conversion(sema, value, candidate->operand_types[operand], true);
    uint32_t first = first_argument(set, function);
    if (operand < first) {
        // A conversion function, or one named by `using`, counts as the derived class's own.
        Class *member_of = function->role == ROLE_CONVERSION && value ? value->type->record
                           : candidate->binding ? scope_class(candidate->binding->scope)
                                                : function->parent;
        return object_conversion(sema, value, function, member_of);
    }
    uint32_t index = operand - first;
    if (index >= function->decl.type->parameter_count)
        return (Conversion){.kind =
                                value->kind == EXPR_BRACES ? CONVERSION_NONE : CONVERSION_ELLIPSIS};
    Type *parameter = function->decl.type->parameters[index];
    Conversion conversion =
        implicit_conversion(sema, value, parameter, allows_user_conversion(set, function, index));
    if (parameter->target)
        fit_space(&conversion, value, parameter->target->qualifiers,
                  parameter->kind == TYPE_POINTER);
    return conversion;
}

static Rejection check_operands(Sema *sema, const OverloadSet *set, Candidate *candidate) {
    candidate->conversions = sema->conversions.count;
    for (uint32_t i = 0; i < set->count; i++) {
        Conversion conversion = operand_conversion(sema, set, candidate, i);
        if (conversion.kind == CONVERSION_NONE) {
            candidate->rejected_operand = i;
            sema->conversions.count = candidate->conversions;
            return REJECTED_OPERAND;
        }
        PUSH(sema, sema->conversions, conversion);
    }
    return REJECTED_NOT;
}

static Rejection check_result(Sema *sema, const OverloadSet *set, Candidate *candidate) {
    Function *function = candidate->function;
    if (!deduce_result(sema, function, set->pos)) return REJECTED_RESULT;
    Expr result = typed_operand(function->decl.type->target, set->pos);
    if (type_is_reference(set->target) &&
        (!binds_directly(sema, &result, set->target) ||
         (result.category == PRVALUE && result.type->kind != TYPE_CLASS)))
        return REJECTED_RESULT;
    candidate->result = implicit_conversion(sema, &result, set->target, false);
    bool fits = candidate->result.kind == CONVERSION_STANDARD &&
                (!function->state->is_explicit || candidate->result.rank == RANK_EXACT ||
                 candidate->result.to_class);
    return fits ? REJECTED_NOT : REJECTED_RESULT;
}

// A base's constructor never copies or moves the derived class ([over.match.funcs]/8).
static bool is_base_copy(Sema *sema, const OverloadSet *set, const Function *constructor) {
    const Type *type = constructor->decl.type;
    if (set->count != 1 || !type->parameter_count || !type_is_reference(type->parameters[0]))
        return false;
    Type *referent = type->parameters[0]->target;
    return referent->kind == TYPE_CLASS &&
           is_same_or_derived(sema, referent->record, constructor->parent) &&
           is_same_or_derived(sema, set->inheritor, referent->record);
}

// A move that the language would have to delete takes no part, so that a copy is used.
static bool is_abandoned_move(Sema *sema, Function *function) {
    const FunctionState *state = function->state;
    if (!state || !state->is_defaulted) return false;
    if (state->special != SPECIAL_MOVE_CONSTRUCTOR && state->special != SPECIAL_MOVE_ASSIGNMENT)
        return false;
    analyse_defaulted(sema, function);
    return state->is_deleted;
}

static bool is_viable_already(const Sema *sema, const OverloadSet *set, const Function *function) {
    for (uint32_t i = set->first_candidate; set->viable_count && i < sema->candidates.count; i++)
        if (sema->candidates.items[i].function == function && !sema->candidates.items[i].rejection)
            return true;
    return false;
}

static Rejection check_candidate(Sema *sema, const OverloadSet *set, Candidate *candidate) {
    Rejection rejection = check_shape(set, candidate->function);
    if (!rejection && candidate->decl->kind == DECL_TEMPLATE) {
        DeductionSource source = deduction_source(set, candidate->function);
        Function *instance = deduce_function(sema, (Template *)candidate->decl, &source, NULL);
        if (!instance) return REJECTED_DEDUCTION;
        candidate->function = instance;
        rejection = check_shape(set, instance);
    }
    if (!rejection && set->target && candidate->function->role == ROLE_CONVERSION)
        rejection = check_result(sema, set, candidate);
    return rejection ? rejection : check_operands(sema, set, candidate);
}

void add_candidate(Sema *sema, OverloadSet *set, Decl *decl, const Binding *binding) {
    Function *function =
        decl->kind == DECL_TEMPLATE ? ((Template *)decl)->prototype : (Function *)decl;
    if (set->explicit_arguments && decl->kind != DECL_TEMPLATE) return;
    if (type_is_error(function->decl.type)) {
        set->has_invalid = true;
        return;
    }
    Candidate candidate = {
        .decl = decl, .function = function, .binding = binding, .is_inherited = set->inheritor};
    candidate.rejection = (uint8_t)check_candidate(sema, set, &candidate);
    if (copies_by_value(candidate.function)) return; // only a template could give one
    if (set->inheritor && is_base_copy(sema, set, candidate.function)) return;
    if (!candidate.rejection && (is_viable_already(sema, set, candidate.function) ||
                                 is_abandoned_move(sema, candidate.function)))
        return;
    set->viable_count += !candidate.rejection;
    PUSH(sema, sema->candidates, candidate);
}

void add_candidates(Sema *sema, OverloadSet *set, const Binding *first) {
    for (const Binding *each = first; each; each = each->next)
        if (is_function_or_template(each->decl)) add_candidate(sema, set, each->decl, each);
}

static bool is_of_halves(const Type *type) {
    return lane_type(type)->kind == TYPE_HALF;
}

// Few devices compute with halves, so no other argument may select such an overload.
static bool takes_half_value(const Type *signature) {
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        if (is_of_halves(signature->parameters[i])) return true;
    return false;
}

// An ordinary C++ file means what it does to any other compiler, so built-ins are its last resort.
void add_builtin_functions(Sema *sema, OverloadSet *set, const Lookup *lookup, TokenIndex token) {
    if (!lookup->builtins || (set->viable_count && dialect_at(sema, token) == DIALECT_CPP)) return;
    // Braces are for the program's own classes, as in `normalize({x, y, z})`.
    for (uint32_t i = 0; set->viable_count && i < set->count; i++)
        if (set->operands[i]->kind == EXPR_BRACES) return;
    bool has_half = false;
    for (uint32_t i = 0; i < set->count; i++) has_half |= is_of_halves(set->operands[i]->type);
    VEC_EACH (i, lookup->builtins->functions) {
        Decl *function = &lookup->builtins->functions.items[i]->decl;
        if (has_half || !takes_half_value(function->type)) add_candidate(sema, set, function, NULL);
    }
}

void add_associated_candidates(Sema *sema, OverloadSet *set, Name name, const Binding *known) {
    ScopeList scopes = associated_scopes(sema, set->operands, set->count);
    VEC_EACH (i, scopes) {
        const Binding *found = scope_find(scopes.items[i], name);
        for (; found && found != known; found = found->next)
            if (is_function_or_template(found->decl)) add_candidate(sema, set, found->decl, found);
    }
}

void add_builtin_candidate(Sema *sema, OverloadSet *set, Type *left, Type *right) {
    for (uint32_t i = set->first_candidate; i < sema->candidates.count; i++) {
        const Candidate *other = &sema->candidates.items[i];
        if (!other->function && other->operand_types[0] == left && other->operand_types[1] == right)
            return;
    }
    Candidate candidate = {.operand_types = {left, right}};
    if (check_operands(sema, set, &candidate)) return;
    set->viable_count++;
    PUSH(sema, sema->candidates, candidate);
}
