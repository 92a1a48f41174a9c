// Instances of class, alias and variable templates.
#include "sema/internal.h"

static uint64_t instance_key(const Template *template, const Arguments *arguments) {
    return hash_arguments(pointer_key(template), arguments->items, arguments->count);
}

Instance *find_instance(Sema *sema, Template *template, const Arguments *arguments) {
    Instance *each = map_get(&sema->instances, instance_key(template, arguments));
    while (each && (each->template != template || !same_arguments(&each->arguments, arguments)))
        each = each->next;
    return each;
}

Instance *add_instance(Sema *sema, Template *template, Arguments arguments, Decl *decl) {
    Instance *instance = decl->instance = NEW(sema, Instance);
    void **slot = map_slot(sema->arena, &sema->instances, instance_key(template, &arguments));
    *instance =
        (Instance){.template = template, .arguments = arguments, .decl = decl, .next = *slot};
    *slot = instance;
    decl->scope = template->decl.scope;
    decl->access = template->decl.access;
    decl->is_library = template->decl.is_library;
    return instance;
}

Template *as_template(Decl *decl) {
    if (decl->kind == DECL_TEMPLATE) return (Template *)decl;
    bool is_injected_name = decl->kind == DECL_CLASS || decl->kind == DECL_TYPEDEF;
    return is_injected_name && decl->instance ? decl->instance->template : NULL;
}

// Whether an unexpanded pack meets a parameter that is none, so that nothing lines up.
static bool is_misaligned(const Template *template, const Arguments *arguments) {
    VEC_EACH (i, *arguments)
        if (arguments->items[i].is_expansion && i < template->parameters.count &&
            !template->parameters.items[i].syntax->is_pack)
            return true;
    return false;
}

static Type *opaque_instance(Sema *sema, const Template *template, const Arguments *arguments) {
    return opaque_pattern(sema, instance_key(template, arguments))->type;
}

static Type *alias_type(Sema *sema, Template *template, const Arguments *arguments,
                        const Argument *values, Pos pos) {
    bool is_dependent = any_dependent(arguments->items, arguments->count);
    const Instance *known = is_dependent ? NULL : find_instance(sema, template, arguments);
    if (known) return known->decl->type;
    Frame saved = enter_bound(sema, template, values, template->parameters.count);
    sema->frame.origin = new_origin(sema, &template->decl, pos);
    Trial *outer = sema->frame.trial;
    bool had_failed = outer && outer->failed;
    Type *type = resolve_type(sema, template->syntax);
    sema->frame = saved;
    if (type_is_error(type)) return type;
    if (is_dependent && !type->is_dependent) {
        // As with void_t, the arguments must still be valid even where the result ignores them.
        Type *guarded = opaque_instance(sema, template, arguments);
        guarded->pattern->element = type;
        return guarded;
    }
    if (is_dependent) return type;
    if (had_failed || (outer && outer->failed)) return type;
    Decl *decl = NEW(sema, Decl);
    decl->type = type;
    add_instance(sema, template, *arguments, decl);
    return type;
}

Type *template_type(Sema *sema, Template *template, Arguments arguments, Pos pos) {
    if (template->decl.is_invalid) return fail_silently(sema)->type;
    if (is_misaligned(template, &arguments))
        return template->kind == TEMPLATE_CLASS ? instance_pattern(sema, template, NULL, arguments)
                                                : opaque_instance(sema, template, &arguments);
    const Argument *values = complete_arguments(sema, template, &arguments, pos);
    if (!values) return fail_silently(sema)->type;
    if (template->kind == TEMPLATE_ALIAS)
        return alias_type(sema, template, &arguments, values, pos);
    if (any_dependent(arguments.items, arguments.count))
        return instance_pattern(sema, template, NULL, arguments);
    const Instance *known = find_instance(sema, template, &arguments);
    if (known) return known->decl->type;
    const SynTag *tag = template->tag;
    Class *record =
        new_class(sema, template->decl.name, tag->name->token, tag->keyword == KW_UNION);
    add_instance(sema, template, arguments, &record->decl);
    return record->decl.type;
}

static void replay(Sema *sema, const OutOfLine *member, const Instance *instance) {
    const Template *header = member->header;
    Scope *scope = bind_parameters(sema, header, instance->values, header->parameters.count);
    Frame saved = enter_definition(sema, scope, NULL, 0);
    Parser parser = parser_for(sema, member->declaration);
    check_declaration(sema, &parser, &(Declaration){.is_replayed = true});
    sema->frame = saved;
}

void replay_definitions(Sema *sema, Class *record, Name name) {
    if (!record) return;
    replay_definitions(sema, scope_class(record->decl.scope), name);
    Instance *instance = record->decl.instance;
    if (!instance || !instance->source || !instance->source->out_of_line.count) return;
    void **slot = map_slot(sema->arena, &instance->replayed, name);
    if (!*slot) *slot = NEW(sema, uint32_t);
    for (uint32_t *next = *slot; *next < instance->source->out_of_line.count;) {
        OutOfLine member = instance->source->out_of_line.items[(*next)++];
        if (member.name == name) replay(sema, &member, instance);
    }
}

// Chooses what the instance is made from, and makes that declaration's parameters current.
static Template *enter_source(Sema *sema, Instance *instance, Pos pos) {
    replay_definitions(sema, scope_class(instance->decl->scope), instance->decl->name);
    Template *source = choose_partial(sema, instance, &instance->values, pos);
    Template *definition = source->definition;
    if (!definition) return NULL;
    instance->source = source;
    sema->frame.scope =
        bind_parameters(sema, definition, instance->values, definition->parameters.count);
    return definition;
}

void instantiate_class(Sema *sema, Class *record, Pos pos) {
    ClassState *state = record->state;
    Instance *instance = record->decl.instance;
    if (instance ? instance->is_specialized : !record->decl.scope->is_templated) return;
    Frame saved = enter_definition(sema, record->decl.scope, &record->decl, pos);
    if (instance) {
        const Template *definition = enter_source(sema, instance, pos);
        if (definition && !record->is_complete)
            define_class(sema, record, definition->tag, sema->frame.scope);
    } else if (state->deferred_tag) {
        define_class(sema, record, state->deferred_tag, state->deferred_scope);
    } else if (record->decl.name) {
        replay_definitions(sema, scope_class(record->decl.scope), record->decl.name);
    }
    sema->frame = saved;
}

static void make_variable(Sema *sema, Variable *variable, const Template *definition) {
    Decl identity = variable->decl;
    *variable = *variable_from(sema, definition->syntax, resolve_type(sema, definition->syntax));
    identity.type = variable->decl.type;
    variable->decl = identity;
    if (variable->storage == STORAGE_AUTOMATIC) variable->storage = STORAGE_STATIC;
    variable->deferred = defer(sema, definition->body);
}

Variable *template_variable(Sema *sema, Template *template, Arguments arguments, Pos pos) {
    if (any_dependent(arguments.items, arguments.count) ||
        !complete_arguments(sema, template, &arguments, pos)) {
        fail_silently(sema);
        return NULL;
    }
    const Instance *known = find_instance(sema, template, &arguments);
    if (known) return (Variable *)known->decl;
    Variable *variable = hidden_variable(sema, "", error_type(sema), template->decl.pos);
    variable->decl.name = template->decl.name;
    Instance *instance = add_instance(sema, template, arguments, &variable->decl);
    Frame saved = enter_definition(sema, template->outer, &variable->decl, pos);
    const Template *definition = enter_source(sema, instance, pos);
    if (definition)
        make_variable(sema, variable, definition);
    else
        ERROR_AT(sema, pos, "'%s' is not defined", show_decl(sema, &variable->decl));
    sema->frame = saved;
    return variable;
}

void specialize_variable(Sema *sema, const SynName *name, Variable *variable) {
    Lookup lookup = lookup_name(sema, name, LOOKUP_ANY);
    Template *template = lookup.first ? as_template(lookup.first->decl) : NULL;
    Pos pos = variable->decl.pos;
    Arguments arguments = {0};
    if (!template || template->kind != TEMPLATE_VARIABLE) {
        ERROR_AT(sema, pos, "'%s' is not a variable template", spelling(sema, name->name));
    } else if (resolve_arguments(sema, name->arguments, &arguments) &&
               complete_arguments(sema, template, &arguments, pos)) {
        if (find_instance(sema, template, &arguments))
            ERROR_AT(sema, pos, "'%s' is specialised after it was instantiated",
                     spelling(sema, name->name));
        add_instance(sema, template, arguments, &variable->decl)->is_specialized = true;
    }
}
