// Declaring templates. Only their headers and signatures are read here.
#include "sema/internal.h"

Template *new_template(Sema *sema, TokenIndex token) {
    Template *template = NEW(sema, Template);
    sema->syntax_keepers++;
    init_decl(sema, &template->decl, DECL_TEMPLATE, NAME_NONE, token);
    template->outer = sema->frame.scope;
    return template;
}

// In the scope of the parameters before it.
void add_template_parameter(Sema *sema, Template *template, const SynTemplateParameter *syntax) {
    TemplateParameter parameter = {syntax, NULL, syntax->default_argument ? template : NULL};
    if (syntax->type) parameter.type = type_decayed(sema->types, resolve_type(sema, syntax->type));
    bind_parameter(sema, sema->frame.scope, syntax,
                   placeholder_argument(sema, syntax, template->parameters.count));
    PUSH(sema, template->parameters, parameter);
}

// template < template-parameter-list? >
Template *parse_template_header(Sema *sema, Parser *parser) {
    Template *template = new_template(sema, parser_advance(parser));
    parser_expect(parser, TOK_LT);
    if (parser_accept(parser, TOK_GT)) return template;
    sema->frame.scope = new_scope(sema, SCOPE_TEMPLATE, template->outer, NULL);
    sema->frame.is_pattern = true;
    do {
        const SynTemplateParameter *syntax = parse_template_parameter(parser);
        if (!parser->failed) add_template_parameter(sema, template, syntax);
    } while (parser_accept(parser, TOK_COMMA));
    parse_closing_angle(parser);
    return template;
}

static const SynName *peek_declared_name(const Parser *parser) {
    Parser ahead = *parser;
    ahead.tentative++;
    SynSpecifiers specifiers = parse_specifiers(&ahead);
    if (specifiers.kind == SYN_TAG && ahead.kind == TOK_SEMICOLON) return specifiers.tag->name;
    const SynName *name = parse_declarator(&ahead, DECLARATOR_UP_TO_NAME).name;
    return ahead.failed ? NULL : name;
}

// The outermost of these qualifiers that depends on a template parameter, or NULL.
static Type *dependent_qualifier(Sema *sema, const SynName *name) {
    if (!name->qualifier) return NULL;
    Type *outer = dependent_qualifier(sema, name->qualifier);
    return outer || !name->qualifier->has_arguments ? outer
                                                    : lookup_qualifier(sema, name).dependent;
}

static Name member_key(const SynName *name) {
    if (name->kind == SYN_DESTRUCTOR) return NAME_DESTRUCTOR;
    return name->name == name->qualifier->name ? NAME_CONSTRUCTOR : name->name;
}

// Keeps the definition of a class template's member for each instance to read.
static bool postpone_member(Sema *sema, Parser *parser, Template *header, TokenIndex declaration) {
    const SynName *name = peek_declared_name(parser);
    Type *owner = name ? dependent_qualifier(sema, name) : NULL;
    if (!owner) return false;
    skip_declaration(parser);
    Template *primary = is_pattern_of(owner, PATTERN_INSTANCE) ? owner->pattern->template : NULL;
    Template *source = primary;
    for (uint32_t i = 0; primary && i < primary->partials.count; i++)
        if (primary->partials.items[i]->pattern == owner) source = primary->partials.items[i];
    if (source && source->parameters.count == header->parameters.count)
        PUSH(sema, source->out_of_line, (OutOfLine){member_key(name), header, declaration});
    else
        ERROR_AT(sema, pos_of(sema, name->token), "'%s' matches no class template",
                 show_type(sema, owner));
    return true;
}

void check_template_declaration(Sema *sema, Parser *parser, Declaration *declaration) {
    if (parser_peek(parser, 1) != TOK_LT) { // an explicit instantiation changes nothing here
        skip_declaration(parser);
        return;
    }
    if (sema->frame.body && !scope_class(sema->frame.scope))
        parser_fail(parser, "a template cannot be declared inside a function");
    Frame saved = sema->frame;
    Template *first = NULL;
    TokenIndex after_first = 0;
    while (parser->kind == KW_TEMPLATE) {
        Template *header = parse_template_header(sema, parser);
        declaration->is_specialization |= !header->parameters.count;
        if (header->parameters.count) declaration->header = header;
        if (first || !header->parameters.count) continue;
        first = header;
        after_first = parser->at;
    }
    bool is_member = scope_class(declaring_scope(sema));
    if (parser->kind == KW_USING)
        check_using(sema, parser, declaration);
    else if (!first || is_member || !postpone_member(sema, parser, first, after_first))
        check_simple_declaration(sema, parser, declaration);
    sema->frame = saved;
}

static bool same_head(const Template *left, const Template *right) {
    if (left->parameters.count != right->parameters.count) return false;
    VEC_EACH (i, left->parameters) {
        const TemplateParameter *own = &left->parameters.items[i];
        const TemplateParameter *other = &right->parameters.items[i];
        if (own->syntax->kind != other->syntax->kind || own->type != other->type ||
            own->syntax->is_pack != other->syntax->is_pack)
            return false;
    }
    return true;
}

static void merge_redeclaration(Sema *sema, const Declaration *declaration, Template *first) {
    Template *again = declaration->header;
    if (first->kind != again->kind || !same_head(first, again)) {
        ERROR_AT(sema, again->decl.pos, "'%s' is declared again as a different template",
                 show_decl(sema, &first->decl));
        NOTE_AT(sema, first->decl.pos, "it was first declared here");
        return;
    }
    VEC_EACH (i, again->parameters)
        if (again->parameters.items[i].default_owner)
            first->parameters.items[i].default_owner = again;
    if (!again->definition) return;
    bool replaces_library = first->decl.is_library && !again->decl.is_library;
    if (!first->definition || declaration->is_specialization || replaces_library)
        first->definition = again;
    else if (!declaration->is_replayed)
        report_redefinition(sema, again->decl.pos, &first->decl);
}

static Template *name_template(Sema *sema, const Declaration *declaration, TemplateKind kind,
                               const SynName *name, Scope *home) {
    Template *template = declaration->header;
    template->kind = kind;
    template->decl.name = name->name;
    template->decl.pos = pos_of(sema, name->token);
    template->decl.access = (uint8_t)declaration->access;
    template->decl.scope = home;
    if (is_qualified(name) && !has_specifier(declaration, SPEC_FRIEND)) {
        Frame saved = enter_scope(sema, template->outer);
        template->outer = scope_within(sema, home);
        sema->frame = saved;
    }
    return template;
}

static Template *template_in(const Scope *scope, Name name) {
    const Binding *found = scope ? scope_find(scope, name) : NULL;
    return found && found->decl->kind == DECL_TEMPLATE ? (Template *)found->decl : NULL;
}

static void declare_partial(Sema *sema, const Declaration *declaration, const SynName *name) {
    Template *partial = declaration->header;
    Lookup lookup = lookup_name(sema, name, LOOKUP_ANY);
    Template *primary = lookup.first ? as_template(lookup.first->decl) : NULL;
    Pos pos = partial->decl.pos;
    Arguments arguments = {0};
    if (!primary || primary->kind != partial->kind) {
        ERROR_AT(sema, pos, "'%s' is not a template that this can specialise",
                 spelling(sema, name->name));
        return;
    }
    if (!resolve_arguments(sema, name->arguments, &arguments)) return;
    bool has_expansion = arguments.count && VEC_LAST(arguments).is_expansion;
    if (!(has_expansion && !VEC_LAST(primary->parameters).syntax->is_pack) &&
        !complete_arguments(sema, primary, &arguments, pos))
        return;
    partial->specialized = name;
    partial->pattern = instance_pattern(sema, primary, NULL, arguments);
    if (type_is_error(partial->pattern)) return;
    VEC_EACH (i, primary->partials) {
        Template *earlier = primary->partials.items[i];
        if (earlier->pattern != partial->pattern || !same_head(earlier, partial)) continue;
        merge_redeclaration(sema, declaration, earlier);
        return;
    }
    PUSH(sema, primary->partials, partial);
}

// A class, alias or variable template, which unlike a function has its name to itself.
static void declare_unique(Sema *sema, const Declaration *declaration, Template *template,
                           const SynName *name) {
    if (name->has_arguments) {
        declare_partial(sema, declaration, name);
        return;
    }
    Scope *home = template->decl.scope;
    Template *first = template_in(home, name->name);
    Template *hidden = first ? NULL : template_in(home->hidden, name->name);
    if (first || hidden) merge_redeclaration(sema, declaration, first ? first : hidden);
    if (!first && is_qualified(name))
        ERROR_AT(sema, template->decl.pos, "'%s' is not declared there",
                 spelling(sema, name->name));
    else if (!first)
        bind_unique(sema, home, hidden ? &hidden->decl : &template->decl, name->token);
}

static void befriend_class_template(Sema *sema, const Declaration *declaration, const SynTag *tag) {
    Lookup lookup = lookup_name(sema, tag->name, LOOKUP_TYPE);
    Scope *home = enclosing_namespace(sema->frame.scope);
    Template *template =
        lookup.first ? as_template(lookup.first->decl) : template_in(home, tag->name->name);
    if (!template) template = template_in(home->hidden, tag->name->name);
    if (!template) {
        template = name_template(sema, declaration, TEMPLATE_CLASS, tag->name, home);
        template->tag = tag;
        template->decl.access = ACCESS_PUBLIC;
        bind_decl(sema, hidden_scope(sema, home), &template->decl, 0);
    }
    befriend(sema, &template->decl);
}

void declare_class_template(Sema *sema, Declaration *declaration) {
    const SynTag *tag = declaration->syntax.specifiers.tag;
    if (!tag->name || tag->keyword == KW_ENUM) {
        ERROR_AT(sema, pos_of(sema, tag->token), "only a named class can be a template");
        return;
    }
    if (has_specifier(declaration, SPEC_FRIEND)) {
        befriend_class_template(sema, declaration, tag);
        return;
    }
    Scope *home = declarator_scope(sema, tag->name);
    if (!home) return;
    Template *template = name_template(sema, declaration, TEMPLATE_CLASS, tag->name, home);
    template->tag = tag;
    if (tag->body) template->definition = template;
    declare_unique(sema, declaration, template, tag->name);
}

void declare_alias_template(Sema *sema, Declaration *declaration, const SynName *name,
                            const SynType *type) {
    Template *template =
        name_template(sema, declaration, TEMPLATE_ALIAS, name, declaring_scope(sema));
    template->syntax = type;
    template->decl.is_invalid = type_is_error(resolve_type(sema, type));
    declare_unique(sema, declaration, template, name);
}

static const SynType *keep_syntax(Sema *sema, const Declaration *declaration) {
    return arena_copy(sema->arena, &declaration->syntax, sizeof declaration->syntax);
}

static void declare_variable_template(Sema *sema, Parser *parser, Declaration *declaration) {
    const SynName *name = declaration->syntax.declarator.name;
    Scope *home = declarator_scope(sema, name);
    TokenIndex initializer = parser->at;
    skip_variable_initializer(parser);
    // A template has one declarator, so any comma is inside template arguments.
    while (parser->at != initializer && parser_accept(parser, TOK_COMMA)) skip_initializer(parser);
    if (!home) return;
    Template *template = name_template(sema, declaration, TEMPLATE_VARIABLE, name, home);
    template->syntax = keep_syntax(sema, declaration);
    template->body = initializer;
    bool is_in_class = scope_class(home) && !is_qualified(name);
    if (parser->at != initializer || !(is_in_class || has_specifier(declaration, SPEC_EXTERN)))
        template->definition = template;
    declare_unique(sema, declaration, template, name);
}

void make_prototype(Sema *sema, Template *template, Class *parent) {
    template->prototype =
        substitute_signature(sema, template, placeholder_values(sema, template), parent);
    template->decl.name = template->prototype->decl.name;
}

static Template *find_function_template(const Scope *scope, const Template *template) {
    for (const Binding *each = scope ? scope_find(scope, template->decl.name) : NULL; each;
         each = each->next) {
        Template *other = (Template *)each->decl;
        if (each->is_using || each->decl->kind != DECL_TEMPLATE || other->kind != TEMPLATE_FUNCTION)
            continue;
        if (same_head(other, template) && same_signature(other->prototype, template->prototype) &&
            other->prototype->decl.type->target == template->prototype->decl.type->target)
            return other;
    }
    return NULL;
}

// Returns the template's first declaration, or NULL after an error.
static Template *enter_function_template(Sema *sema, const Declaration *declaration,
                                         Template *template) {
    const SynName *name = declaration->syntax.declarator.name;
    Scope *home = template->decl.scope;
    bool is_friend = has_specifier(declaration, SPEC_FRIEND);
    Template *visible = find_function_template(home, template);
    Template *first = visible ? visible : find_function_template(home->hidden, template);
    if (first) {
        merge_redeclaration(sema, declaration, first);
    } else if (is_qualified(name)) {
        ERROR_AT(sema, template->decl.pos, "this template matches no declaration of '%s'",
                 show_decl(sema, &template->decl));
        return NULL;
    } else if (is_friend) {
        bind_decl(sema, hidden_scope(sema, home), &template->decl, 0);
    }
    if (!first) first = template;
    if (!visible && !is_friend) bind_unique(sema, home, &first->decl, name->token);
    return first;
}

static bool declare_function_template(Sema *sema, Parser *parser, Declaration *declaration) {
    const SynName *name = declaration->syntax.declarator.name;
    FunctionEnding ending = parse_function_ending(parser);
    Scope *home = function_home(sema, declaration);
    if (!home || parser->failed) return ending.kind == DEFINITION_BODY;
    Template *template = name_template(sema, declaration, TEMPLATE_FUNCTION, name, home);
    template->syntax = keep_syntax(sema, declaration);
    template->body = ending.body;
    if (ending.body) template->definition = template;
    make_prototype(sema, template, scope_class(home));
    template->prototype->state->is_deleted = ending.kind == DEFINITION_DELETE;
    if (name->has_arguments)
        ERROR_AT(sema, template->decl.pos, "a function template cannot be partially specialised");
    if (has_specifier(declaration, SPEC_VIRTUAL | SPEC_KERNEL))
        ERROR_AT(sema, template->decl.pos, "a template cannot be %s",
                 has_specifier(declaration, SPEC_KERNEL) ? "a kernel; call it from one"
                                                         : "virtual");
    Template *first = enter_function_template(sema, declaration, template);
    if (first && has_specifier(declaration, SPEC_FRIEND))
        befriend(sema, &first->decl);
    else if (first == template && scope_class(home))
        register_member_function(template->prototype, true);
    return ending.kind == DEFINITION_BODY;
}

bool declare_templated(Sema *sema, Parser *parser, Declaration *declaration) {
    const SynDerivation *outermost = outermost_derivation(&declaration->syntax.declarator);
    if (outermost && outermost->kind == SYN_FUNCTION)
        return declare_function_template(sema, parser, declaration);
    declare_variable_template(sema, parser, declaration);
    return false;
}
