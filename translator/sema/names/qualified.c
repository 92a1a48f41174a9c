// Names as they are written, with qualifiers and template arguments, and the parser's oracle.
#include "sema/internal.h"

Type *dependent_member(Sema *sema, const SynName *name, const Type *owner) {
    Arguments arguments = {0};
    if (!resolve_arguments(sema, name->arguments, &arguments)) return error_type(sema);
    uint64_t identity = hash_combine(pointer_key(owner), name->name);
    return opaque_pattern(sema, hash_arguments(identity, arguments.items, arguments.count))->type;
}

static Type *type_of_template(Sema *sema, const SynName *name, Template *template) {
    if (template->kind > TEMPLATE_ALIAS) return NULL;
    if (!name->has_arguments) return placeholder_type(sema, PATTERN_DEDUCED_CLASS, template);
    Arguments arguments = {0};
    if (!resolve_arguments(sema, name->arguments, &arguments)) return error_type(sema);
    return template_type(sema, template, arguments, pos_of(sema, name->token));
}

static Type *type_of_bound(Sema *sema, const SynName *name, const Bound *bound) {
    if (bound->syntax->kind == PARAMETER_VALUE) return NULL;
    Argument value = bound_value(sema, bound, pos_of(sema, name->token));
    if (value.kind == ARGUMENT_TYPE) return value.type;
    if (value.kind == ARGUMENT_TEMPLATE) return type_of_template(sema, name, value.template);
    Arguments arguments = {0};
    if (value.kind == ARGUMENT_NONE || !resolve_arguments(sema, name->arguments, &arguments))
        return error_type(sema);
    return instance_pattern(sema, NULL, value.pattern, arguments);
}

Type *type_found(Sema *sema, const SynName *name, const Lookup *lookup) {
    if (lookup->failed) return error_type(sema);
    if (name->kind == SYN_DECLTYPE) return resolve_decltype(sema, name);
    if (!lookup->first) return lookup->builtins ? lookup->builtins->type : NULL;
    Decl *decl = lookup->first->decl;
    Pos pos = pos_of(sema, name->token);
    Type *type = NULL;
    if (decl->kind == DECL_ARGUMENT)
        type = type_of_bound(sema, name, (Bound *)decl);
    else if (decl->kind == DECL_TEMPLATE || (name->has_arguments && as_template(decl)))
        type = type_of_template(sema, name, as_template(decl));
    else if ((is_tag(decl) || decl->kind == DECL_TYPEDEF) && name->has_arguments)
        return TYPE_ERROR_AT(sema, pos, "'%s' is not a template", show_decl(sema, decl));
    else if (is_tag(decl) || decl->kind == DECL_TYPEDEF)
        type = decl->type;
    if (type && !check_access(sema, lookup->first, lookup->naming, NULL, pos))
        return error_type(sema);
    return type;
}

Expr *report_not_found(Sema *sema, const SynName *name, const Lookup *lookup) {
    Pos pos = pos_of(sema, name->token);
    const char *text = spelling(sema, name->name);
    if (lookup->failed) return sema->error;

    if (lookup->scope && lookup->scope->owner) {
        if (lookup->scope->owner->is_invalid) return fail_silently(sema);
        return ERROR_AT(sema, pos, "'%s' has no member named '%s'",
                        show_decl(sema, lookup->scope->owner), text);
    }
    for (const Scope *scope = sema->frame.scope; scope; scope = scope->parent)
        if (scope->kind == SCOPE_CLASS && scope->owner->is_invalid) return fail_silently(sema);
    return ERROR_AT(sema, pos, "'%s' is not declared", text);
}

static Type *require_type(Sema *sema, const SynName *name, const Lookup *lookup) {
    if (lookup->dependent) return dependent_member(sema, name, lookup->dependent);
    Type *type = type_found(sema, name, lookup);
    if (type) return type;
    if (!lookup->first && !(lookup->builtins && lookup->builtins->functions.count))
        return report_not_found(sema, name, lookup)->type;
    return TYPE_ERROR_AT(sema, pos_of(sema, name->token), "'%s' is not a type",
                         spelling(sema, name->name));
}

Type *resolve_type_name(Sema *sema, const SynName *name, LookupKind kind) {
    Lookup lookup = lookup_name(sema, name, kind);
    return require_type(sema, name, &lookup);
}

static Scope *members_of(Sema *sema, Type *type, Pos pos) {
    if (type_is_error(type)) return NULL;
    if (type->kind == TYPE_ENUM) {
        const Decl *decl = &type->enumeration->decl;
        if (!type->enumeration->is_complete)
            replay_definitions(sema, scope_class(decl->scope), decl->name);
        return type->enumeration->members;
    }
    if (type->kind != TYPE_CLASS) {
        ERROR_AT(sema, pos, "'%s' is not a class, namespace or enum, so it has no members",
                 show_type(sema, type));
        return NULL;
    }
    if (!type->record->state->is_being_defined &&
        !require_complete(sema, type, pos, "a name before '::'"))
        return NULL;
    return type->record->state->members;
}

Lookup lookup_qualifier(Sema *sema, const SynName *name) {
    if (!name->qualifier) return (Lookup){.scope = sema->global};
    Lookup outer = lookup_name(sema, name->qualifier, LOOKUP_QUALIFIER);
    if (!outer.failed && outer.first && outer.first->decl->kind == DECL_NAMESPACE)
        return (Lookup){.scope = ((Namespace *)outer.first->decl)->members};
    Type *type = require_type(sema, name->qualifier, &outer);
    Pos pos = pos_of(sema, name->qualifier->token);
    if (is_pattern_of(type, PATTERN_DEDUCED_CLASS))
        type = TYPE_ERROR_AT(sema, pos, "'%s' needs template arguments", show_type(sema, type));
    if (type->is_dependent) return (Lookup){.dependent = type->unqualified};
    Scope *scope = members_of(sema, type, pos);
    return (Lookup){.scope = scope, .failed = !scope};
}

Lookup lookup_name(Sema *sema, const SynName *name, LookupKind kind) {
    if (name->kind == SYN_DECLTYPE) return (Lookup){0};
    Name key = name->kind == SYN_DESTRUCTOR ? NAME_DESTRUCTOR : name->name;
    if (!is_qualified(name)) return lookup_unqualified(sema, key, name->token, kind);
    Lookup qualifier = lookup_qualifier(sema, name);
    return qualifier.scope ? lookup_in(sema, qualifier.scope, key, name->token, kind) : qualifier;
}

static NameClass classify_decl(Decl *decl) {
    if (decl->kind == DECL_ARGUMENT) {
        TemplateParameterKind kind = ((Bound *)decl)->syntax->kind;
        return kind == PARAMETER_VALUE  ? MEANS_VALUE
               : kind == PARAMETER_TYPE ? MEANS_TYPE
                                        : MEANS_TYPE_TEMPLATE;
    }
    const Template *template = as_template(decl);
    if (template)
        return template->kind <= TEMPLATE_ALIAS ? MEANS_TYPE_TEMPLATE : MEANS_VALUE_TEMPLATE;
    return is_tag(decl) || decl->kind == DECL_TYPEDEF ? MEANS_TYPE : MEANS_VALUE;
}

static NameClass classify_found(const Lookup *lookup) {
    if (lookup->dependent) return MEANS_VALUE;
    if (!lookup->first && !lookup->builtins) return MEANS_NOTHING;
    if (!lookup->first) return lookup->builtins->type ? MEANS_TYPE : MEANS_VALUE;
    NameClass meaning = classify_decl(lookup->first->decl);
    if (lookup->first->decl->kind != DECL_FUNCTION) return meaning;
    for (const Binding *each = lookup->first; each; each = each->next)
        if (each->decl->kind == DECL_TEMPLATE) return MEANS_VALUE_TEMPLATE;
    return meaning;
}

// The parser reads an expansion before sema expands it, so here a pack stands for any element.
static Frame enter_oracle(Sema *sema, Trial *trial) {
    Frame saved = enter_trial(sema, trial);
    sema->frame.is_pattern = true;
    sema->frame.expansion = NULL;
    return saved;
}

static NameClass classify(void *self, const SynName *name, const SynName *within) {
    Sema *sema = self;
    Trial trial = {0};
    Frame saved = enter_oracle(sema, &trial);
    if (within) {
        Scope *scope = lookup_qualifier(sema, &(SynName){.qualifier = (SynName *)within}).scope;
        if (scope) sema->frame.scope = scope_within(sema, scope);
    }
    Lookup lookup = lookup_name(sema, name, LOOKUP_ANY);
    leave_trial(sema, saved);
    return classify_found(&lookup);
}

static bool is_member_template(void *self, const SynExpr *object, TokenKind op, Name member) {
    Sema *sema = self;
    Trial trial = {0};
    Frame saved = enter_oracle(sema, &trial);
    Type *type = object_of_access(sema, check_value(sema, object), op, object->token)->type;
    Lookup lookup = {0};
    if (type->kind == TYPE_CLASS && try_complete(sema, type, pos_of(sema, object->token)))
        lookup = lookup_member(sema, type->record, member, object->token);
    leave_trial(sema, saved);
    NameClass meaning = classify_found(&lookup);
    return meaning == MEANS_VALUE_TEMPLATE || meaning == MEANS_TYPE_TEMPLATE;
}

Oracle sema_oracle(Sema *sema) {
    return (Oracle){sema, classify, is_member_template};
}
