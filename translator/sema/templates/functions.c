// From a function template and a use of it to an instance.
#include "sema/internal.h"

static bool take_explicit_arguments(Deduction *deduction, const DeductionSource *source) {
    const Template *template = deduction->template;
    if (!source->explicit_arguments) return true;
    Argument *values =
        values_of(deduction->sema, template, source->explicit_arguments, source->pos);
    if (!values) return false;
    VEC_EACH (i, template->parameters) {
        values[i].is_explicit = values[i].kind != ARGUMENT_NONE;
        if (values[i].kind == ARGUMENT_PACK)
            VEC_EACH (element, values[i].elements)
                values[i].elements.items[element].is_explicit = true;
    }
    deduction->values = values;
    return convert_values(deduction->sema, template, values, template->parameters.count,
                          source->pos);
}

static uint32_t explicit_pack_length(const Deduction *deduction) {
    VEC_EACH (i, deduction->template->parameters)
        if (deduction->values[i].kind == ARGUMENT_PACK && deduction->values[i].is_explicit)
            return deduction->values[i].elements.count;
    return 0;
}

static bool deduce_operand(Deduction *deduction, Type *pattern, const DeductionSource *source,
                           uint32_t index) {
    Sema *sema = deduction->sema;
    if (deduce_from_expr(deduction, pattern, source->operands[index])) return true;
    ERROR_AT(sema, source->pos, "deduction fails at argument %u, '%s'%s", index + 1,
             show_operand(sema, source->operands[index]),
             deduction->has_conflict ? ", which conflicts with an earlier one" : "");
    return false;
}

static bool deduce_from_call(Deduction *deduction, const Type *function,
                             const DeductionSource *source) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < function->parameter_count && next < source->operand_count; i++) {
        Type *parameter = function->parameters[i];
        if (!is_pattern_of(parameter, PATTERN_EXPANSION)) {
            if (!deduce_operand(deduction, parameter, source, next++)) return false;
        } else if (i + 1 < function->parameter_count) {
            next += explicit_pack_length(deduction); // only a last pack is deduced
        } else {
            for (deduction->element = 0; next < source->operand_count; deduction->element++)
                if (!deduce_operand(deduction, parameter->pattern->element, source, next++))
                    return false;
        }
    }
    return true;
}

// [temp.deduct.conv]
static bool deduce_from_conversion(Deduction *deduction, Type *result, Type *target) {
    Type *pattern = type_referent(result);
    Type *actual = type_referent(target);
    if (!type_is_reference(result) || !type_is_reference(target)) actual = actual->unqualified;
    return deduce_type_loosely(deduction, pattern, actual);
}

static bool deduce_from_source(Deduction *deduction, const DeductionSource *source) {
    Type *type = deduction->template->prototype->decl.type;
    if (source->conversion_type)
        return deduce_from_conversion(deduction, type->target, source->conversion_type);
    if (source->function_type) return deduce_type_loosely(deduction, type, source->function_type);
    return !source->is_call || deduce_from_call(deduction, type, source);
}

Function *substitute_signature(Sema *sema, Template *template, const Argument *values,
                               Class *parent) {
    Frame saved = enter_bound(sema, template, values, template->parameters.count);
    Function *function =
        new_function(sema, template->syntax, guide_result(sema, template, values), parent);
    sema->frame = saved;
    function->decl.scope = template->decl.scope;
    function->decl.access = template->decl.access;
    function->state->lambda = template->lambda;
    return function;
}

static Function *instance_with(Sema *sema, Template *template, Argument *values, Pos pos) {
    uint32_t count = template->parameters.count;
    Arguments arguments = {values, count, count};
    const Instance *known = find_instance(sema, template, &arguments);
    if (known) return (Function *)known->decl;
    sema->frame.origin = new_origin(sema, &template->decl, pos);
    Function *function = substitute_signature(sema, template, values, template->prototype->parent);
    if (sema->frame.trial->failed || type_is_error(function->decl.type)) return NULL;
    function->state->is_deleted = template->prototype->state->is_deleted;
    add_instance(sema, template, arguments, &function->decl);
    return function;
}

Function *deduce_function(Sema *sema, Template *template, const DeductionSource *source,
                          const char **reason) {
    if (type_is_error(template->prototype->decl.type)) return NULL;
    Trial trial = {.wants_reason = reason};
    Frame saved = enter_trial(sema, &trial);
    sema->frame.expansion = NULL;
    Deduction deduction = new_deduction(sema, template);
    Function *function = NULL;
    if (take_explicit_arguments(&deduction, source) && deduce_from_source(&deduction, source)) {
        const Origin *origin = sema->frame.origin;
        if (template->parameters.count &&
            VEC_LAST(template->parameters).default_owner) // can recurse
            sema->frame.origin = new_origin(sema, &template->decl, source->pos);
        bool is_complete = complete_values(sema, template, deduction.values, source->pos);
        sema->frame.origin = origin;
        if (is_complete && !trial.failed)
            function = instance_with(sema, template, deduction.values, source->pos);
    }
    leave_trial(sema, saved);
    if (reason) *reason = trial.reason ? trial.reason : "its template arguments cannot be deduced";
    return function;
}

// The declaration that has the body may name its parameters differently from the first.
void attach_instance_body(Sema *sema, Function *function) {
    const Instance *instance = function->decl.instance;
    Template *definition = instance->template->definition;
    if (!definition || instance->is_specialized) return;
    if (definition != instance->template)
        adopt_definition(function, substitute_signature(sema, definition, instance->arguments.items,
                                                        function->parent));
    function->state->body = definition->body;
}
