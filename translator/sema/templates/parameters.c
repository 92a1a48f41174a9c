// Binding template parameters to their arguments, and filling in the defaults.
#include "sema/internal.h"

Argument placeholder_argument(Sema *sema, const SynTemplateParameter *syntax, uint32_t index) {
    Pattern *pattern = parameter_pattern(sema, index, syntax->is_pack, syntax->name);
    if (syntax->kind == PARAMETER_TYPE) return type_argument(pattern->type);
    return (Argument){.kind = ARGUMENT_PATTERN, .pattern = pattern};
}

Argument *placeholder_values(Sema *sema, const Template *template) {
    Argument *values = ARENA_ARRAY(sema->arena, Argument, template->parameters.count);
    VEC_EACH (i, template->parameters)
        values[i] = placeholder_argument(sema, template->parameters.items[i].syntax, i);
    return values;
}

void bind_parameter(Sema *sema, Scope *scope, const SynTemplateParameter *syntax, Argument value) {
    Bound *bound = NEW(sema, Bound);
    bound->decl =
        (Decl){.kind = DECL_ARGUMENT, .name = syntax->name, .pos = pos_of(sema, syntax->token)};
    bound->syntax = syntax;
    bound->value = value;
    bind_decl(sema, scope, &bound->decl, 0);
}

Scope *bind_parameters(Sema *sema, const Template *template, const Argument *values,
                       uint32_t count) {
    Scope *scope = new_scope(sema, SCOPE_TEMPLATE, template->outer, NULL);
    scope->has_auto_parameters = template->lambda;
    for (uint32_t i = 0; i < count; i++) {
        bind_parameter(sema, scope, template->parameters.items[i].syntax, values[i]);
        if (template->guided && i + 1 == template->guided->parameters.count)
            scope =
                new_scope(sema, SCOPE_TEMPLATE, guide_members(sema, template, values, scope), NULL);
    }
    return scope;
}

Frame enter_bound(Sema *sema, const Template *template, const Argument *values, uint32_t count) {
    Frame saved = sema->frame;
    sema->frame = (Frame){.trial = saved.trial,
                          .origin = saved.origin,
                          .expansion = expansion_of(sema, template->lambda),
                          .this_type = template->lambda ? template->lambda->this_type : NULL,
                          .is_unevaluated = saved.trial,
                          .is_pattern = any_dependent(values, count)};
    sema->frame.scope = bind_parameters(sema, template, values, count);
    return saved;
}

// In `template <Types... values>`, each element has a type of its own.
static Type *parameter_type(Sema *sema, const Template *template, const Argument *values,
                            uint32_t index, uint32_t element) {
    const TemplateParameter *parameter = &template->parameters.items[index];
    if (!parameter->type || !parameter->type->is_dependent || find_placeholder(parameter->type))
        return parameter->type;
    Frame saved = enter_bound(sema, template, values, index);
    Expansion expansion = {.index = element};
    sema->frame.expansion = &expansion;
    Type *type = type_decayed(sema->types, resolve_type(sema, parameter->syntax->type));
    sema->frame = saved;
    return expansion.is_void ? NULL : type;
}

static bool convert_argument(Sema *sema, const SynTemplateParameter *syntax, Type *type,
                             Argument *argument, Pos pos) {
    static const char *const kinds[] = {"a type", "a value", "a template"};
    ArgumentKind kind = argument->kind;
    if (syntax->kind == PARAMETER_TYPE && kind == ARGUMENT_TYPE) return true;
    if (syntax->kind != PARAMETER_TYPE && kind == ARGUMENT_PATTERN) return true;
    if (syntax->kind == PARAMETER_VALUE && (kind == ARGUMENT_VALUE || kind == ARGUMENT_EXPRESSION))
        return convert_value_argument(sema, type, argument, pos);
    if (syntax->kind == PARAMETER_TEMPLATE && kind == ARGUMENT_TEMPLATE) return true;
    if (syntax->kind == PARAMETER_TEMPLATE && kind == ARGUMENT_TYPE &&
        argument->type->kind == TYPE_CLASS && argument->type->record->decl.instance) {
        // Inside a class template, its own name also names the template.
        *argument = (Argument){.kind = ARGUMENT_TEMPLATE,
                               .template = argument->type->record->decl.instance->template};
        return true;
    }
    ERROR_AT(sema, pos, "the argument for template parameter '%s' must be %s",
             spelling(sema, syntax->name), kinds[syntax->kind]);
    return false;
}

// The type of an empty pack is checked too, since `enable_if_t<...>...` relies on that.
static bool convert_value(Sema *sema, const Template *template, Argument *values, uint32_t index,
                          Pos pos) {
    const SynTemplateParameter *syntax = template->parameters.items[index].syntax;
    Argument *value = &values[index];
    Arguments elements = value->kind == ARGUMENT_PACK ? value->elements : (Arguments){value, 1, 1};
    for (uint32_t i = 0; i < elements.count || !i; i++) {
        Type *type = parameter_type(sema, template, values, index, i);
        if (type ? type_is_error(type) : syntax->type && elements.count) return false;
        if (elements.count && !convert_argument(sema, syntax, type, &elements.items[i], pos))
            return false;
    }
    return true;
}

bool convert_values(Sema *sema, const Template *template, Argument *values, uint32_t count,
                    Pos pos) {
    for (uint32_t i = 0; i < count && values[i].kind != ARGUMENT_NONE; i++)
        if (!convert_value(sema, template, values, i, pos)) return false;
    return true;
}

static bool fill_in_default(Sema *sema, const Template *template, Argument *values, uint32_t index,
                            Pos pos) {
    const TemplateParameter *parameter = &template->parameters.items[index];
    const Template *owner = parameter->default_owner;
    if (parameter->syntax->is_pack) {
        values[index].kind = ARGUMENT_PACK;
        return true;
    }
    if (!owner) {
        ERROR_AT(sema, pos,
                 template->kind == TEMPLATE_FUNCTION
                     ? "template parameter '%s' of '%s' cannot be deduced"
                     : "template parameter '%s' of '%s' has no argument",
                 spelling(sema, parameter->syntax->name), show_decl(sema, &template->decl));
        return false;
    }
    Frame saved = enter_bound(sema, owner, values, index);
    Arguments resolved = {0};
    bool is_valid =
        resolve_arguments(sema, owner->parameters.items[index].syntax->default_argument, &resolved);
    sema->frame = saved;
    if (is_valid) values[index] = resolved.items[0];
    return is_valid;
}

bool complete_values(Sema *sema, const Template *template, Argument *values, Pos pos) {
    VEC_EACH (i, template->parameters) {
        if (values[i].kind == ARGUMENT_NONE && !fill_in_default(sema, template, values, i, pos))
            return false;
        if (!convert_value(sema, template, values, i, pos)) return false;
    }
    return true;
}

// The first pack takes all that are left.
Argument *values_of(Sema *sema, const Template *template, const Arguments *arguments, Pos pos) {
    Argument *values = ARENA_ARRAY(sema->arena, Argument, template->parameters.count);
    uint32_t index = 0;
    VEC_EACH (i, *arguments) {
        if (index == template->parameters.count) {
            ERROR_AT(sema, pos, "too many template arguments for '%s'",
                     show_decl(sema, &template->decl));
            return NULL;
        }
        if (template->parameters.items[index].syntax->is_pack) {
            values[index].kind = ARGUMENT_PACK;
            PUSH(sema, values[index].elements, arguments->items[i]);
        } else {
            values[index++] = arguments->items[i];
        }
    }
    return values;
}

Arguments flatten_values(Sema *sema, const Argument *values, uint32_t count) {
    Arguments flat = {0};
    for (const Argument *value = values; count--; value++) {
        if (value->kind != ARGUMENT_PACK)
            PUSH(sema, flat, *value);
        else
            VEC_EACH (i, value->elements) PUSH(sema, flat, value->elements.items[i]);
    }
    return flat;
}

Argument *complete_arguments(Sema *sema, const Template *template, Arguments *arguments, Pos pos) {
    Argument *values = values_of(sema, template, arguments, pos);
    if (!values || !complete_values(sema, template, values, pos)) return NULL;
    uint32_t count = template->parameters.count;
    if (count && values[count - 1].kind == ARGUMENT_PACK)
        *arguments = flatten_values(sema, values, count);
    else
        *arguments = (Arguments){values, count, count};
    return values;
}
