// Namespaces, and all that starts with `using`.
#include "sema/internal.h"

static void nominate(Sema *sema, Scope *user, Scope *nominated, TokenIndex token, bool is_inline) {
    VEC_EACH (i, user->directives)
        if (user->directives.items[i].nominated == nominated) return;
    PUSH(sema, user->directives, (UsingDirective){nominated, token, is_inline});
}

static Namespace *find_namespace(const Scope *scope, Name name) {
    if (name) {
        const Binding *found = scope_find(scope, name);
        return found && found->decl->kind == DECL_NAMESPACE ? (Namespace *)found->decl : NULL;
    }
    VEC_EACH (i, scope->directives) {
        const Scope *nominated = scope->directives.items[i].nominated;
        if (nominated->parent == scope && !nominated->owner->name)
            return (Namespace *)nominated->owner;
    }
    return NULL;
}

static void open_namespace(Sema *sema, Name name, TokenIndex token, bool is_inline) {
    Scope *outer = sema->frame.scope;
    Namespace *space = find_namespace(outer, name);
    if (!space) {
        space = NEW(sema, Namespace);
        init_decl(sema, &space->decl, DECL_NAMESPACE, name, token);
        space->members = new_scope(sema, SCOPE_NAMESPACE, outer, &space->decl);
        space->is_inline = is_inline;
        bind_unique(sema, outer, &space->decl, token);
        if (is_inline || !name) nominate(sema, outer, space->members, token, is_inline);
    }
    sema->frame.scope = space->members;
}

static Namespace *parse_namespace_name(Sema *sema, Parser *parser) {
    const SynName *name = parse_type_name(parser);
    if (!parser_expect(parser, TOK_SEMICOLON)) return NULL;
    Lookup lookup = lookup_name(sema, name, LOOKUP_QUALIFIER);
    if (lookup.first && lookup.first->decl->kind == DECL_NAMESPACE)
        return (Namespace *)lookup.first->decl;
    if (!lookup.failed)
        ERROR_AT(sema, pos_of(sema, name->token), "'%s' is not a namespace",
                 spelling(sema, name->name));
    return NULL;
}

// inline? namespace (identifier (:: identifier)*)? { declaration* } | namespace identifier = name ;
void check_namespace(Sema *sema, Parser *parser) {
    bool is_inline = parser_accept(parser, KW_INLINE);
    TokenIndex token = parser_advance(parser);
    if (parser_peek(parser, 1) == TOK_ASSIGN) {
        Name alias = parser_expect_name(parser);
        parser_advance(parser);
        Namespace *space = parse_namespace_name(sema, parser);
        if (space) bind_as(sema, sema->frame.scope, alias, &space->decl, token);
        return;
    }
    if (sema->frame.scope->kind != SCOPE_NAMESPACE) {
        parser_fail(parser, "a namespace can be defined only in another namespace");
        return;
    }
    Frame saved = sema->frame;
    parse_attributes(parser, NULL);
    do
        open_namespace(sema, parser->kind == TOK_LBRACE ? NAME_NONE : parser_expect_name(parser),
                       token, is_inline);
    while (parser_accept(parser, TOK_SCOPE));
    parse_attributes(parser, NULL);
    parser_descend(parser);
    if (parser_expect(parser, TOK_LBRACE)) check_declarations(sema, parser);
    parser_expect(parser, TOK_RBRACE);
    parser_ascend(parser);
    sema->frame = saved;
}

// identifier attributes = type-id ;
static void check_alias(Sema *sema, Parser *parser, Declaration *declaration) {
    const SynName *name = parse_type_name(parser);
    parse_attributes(parser, NULL);
    parser_expect(parser, TOK_ASSIGN);
    const SynType *type = parse_defining_type(parser);
    if (!parser_expect(parser, TOK_SEMICOLON)) return;
    declared_attributes(sema, type);
    if (declaration->header)
        declare_alias_template(sema, declaration, name, type);
    else
        declare_typedef(sema, name, resolve_type(sema, type), declaration->access);
}

static void inherit_constructors(Sema *sema, Class *record, Class *base, Pos pos) {
    VEC_EACH (i, record->bases) {
        if (record->bases.items[i].record != base) continue;
        PUSH(sema, record->state->constructor_bases, base);
        record->state->has_converting_constructor |= base->state->has_converting_constructor;
        record->state->converts_from_class |= base->state->converts_from_class;
        record->state->has_non_aggregate_constructor = true;
        return;
    }
    ERROR_AT(sema, pos, "'%s' is not a direct base", show_decl(sema, &base->decl));
}

static void bind_used(Sema *sema, Name name, Decl *decl, TokenIndex token, Access access) {
    for (const Binding *each = scope_find(sema->frame.scope, name); each; each = each->next)
        if (each->decl == decl) return;
    Binding *binding = bind_as(sema, sema->frame.scope, name, decl, token);
    binding->access = (uint8_t)access;
    binding->is_using = true;
}

static void bind_all_used(Sema *sema, const SynName *name, const Lookup *lookup, Access access) {
    bool are_functions = lookup->first && is_function_or_template(lookup->first->decl);
    for (const Binding *each = lookup->first; each; each = are_functions ? each->next : NULL)
        bind_used(sema, name->name, each->decl, name->token, access);
    if (lookup->builtins && !lookup->first)
        VEC_EACH (i, lookup->builtins->functions)
            bind_used(sema, name->name, &lookup->builtins->functions.items[i]->decl, name->token,
                      access);
}

static void check_using_name(Sema *sema, const SynName *name, Access access) {
    Pos pos = pos_of(sema, name->token);
    Class *record = scope_class(sema->frame.scope);
    Scope *source = lookup_qualifier(sema, name).scope;
    if (!source) return;
    Class *base = scope_class(source);
    if (record && base && (name->name == name->qualifier->name || name->name == base->decl.name)) {
        inherit_constructors(sema, record, base, pos);
        return;
    }
    if (record ? !base || !is_derived(sema, record, base) : base != NULL) {
        ERROR_AT(sema, pos, "only a class can use a member, and only one of its bases'");
        return;
    }
    Lookup lookup = lookup_in(sema, source, name->name, name->token, LOOKUP_ANY);
    if (lookup.builtins && lookup.builtins->type && !lookup.first)
        declare_typedef(sema, name, lookup.builtins->type, access);
    else if (!lookup.first && !lookup.builtins)
        report_not_found(sema, name, &lookup);
    else if (check_access(sema, lookup.first, lookup.naming, NULL, pos))
        bind_all_used(sema, name, &lookup, access);
}

// using namespace name ; | using alias-declaration | using (typename? qualified-name ...?),+ ;
void check_using(Sema *sema, Parser *parser, Declaration *declaration) {
    TokenIndex token = parser_advance(parser);
    if (parser_accept(parser, KW_NAMESPACE)) {
        const Namespace *space = parse_namespace_name(sema, parser);
        if (space) nominate(sema, sema->frame.scope, space->members, token, false);
        return;
    }
    TokenKind after_name = parser_peek(parser, 1);
    if (parser->kind == TOK_NAME &&
        (after_name == TOK_ASSIGN || after_name == TOK_LBRACKET || after_name == KW_ATTRIBUTE)) {
        check_alias(sema, parser, declaration);
        return;
    }
    do {
        parser_accept(parser, KW_TYPENAME);
        const SynName *name = parse_type_name(parser);
        if (!is_qualified(name)) parser_fail_expecting(parser, "'::'");
        if (parser->failed) return;
        if (!parser_accept(parser, TOK_ELLIPSIS)) {
            check_using_name(sema, name, declaration->access);
            continue;
        }
        Expansion expansion;
        for (expansion_begin(sema, &expansion, pos_of(sema, token));
             expansion_next(sema, &expansion);)
            check_using_name(sema, name, declaration->access);
    } while (parser_accept(parser, TOK_COMMA));
    parser_expect(parser, TOK_SEMICOLON);
}
