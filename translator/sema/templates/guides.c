// Class template argument deduction ([over.match.class.deduct]). Each constructor and each written
// guide becomes a function template that returns the class.
#include "sema/internal.h"

void declare_guide(Sema *sema, Declaration *declaration) {
    const SynName *name = declaration->syntax.declarator.name;
    Lookup lookup = lookup_name(sema, name, LOOKUP_TYPE);
    Template *owner = lookup.first ? as_template(lookup.first->decl) : NULL;
    if (!owner || owner->kind != TEMPLATE_CLASS) {
        ERROR_AT(sema, pos_of(sema, name->token),
                 "'%s' has no type, and is no class template's guide", spelling(sema, name->name));
        return;
    }
    Template *guide = declaration->header ? declaration->header : new_template(sema, name->token);
    SynType *syntax = arena_copy(sema->arena, &declaration->syntax, sizeof *syntax);
    syntax->specifiers.kind = SYN_AUTO;
    guide->kind = TEMPLATE_FUNCTION;
    guide->syntax = syntax;
    make_prototype(sema, guide, NULL);
    PUSH(sema, owner->guides, guide);
}

Type *guide_result(Sema *sema, const Template *guide, const Argument *values) {
    Template *definition = guide->guided;
    if (!definition) return NULL;
    Arguments arguments = flatten_values(sema, values, definition->parameters.count);
    if (VEC_LAST(definition->parameters).syntax->is_pack &&
        values[definition->parameters.count - 1].kind != ARGUMENT_PACK)
        VEC_LAST(arguments).is_expansion = true;
    return template_type(sema, guide->primary, arguments, guide->decl.pos);
}

// A member type that fails matters only to the guides that name it.
static void declare_member_alias(Sema *sema, TokenIndex token) {
    Trial trial = {0};
    Frame saved = enter_trial(sema, &trial);
    Parser parser = parser_for(sema, token);
    parser.tentative++;
    check_declaration(sema, &parser, &(Declaration){0});
    leave_trial(sema, saved);
}

Scope *guide_members(Sema *sema, const Template *guide, const Argument *values, Scope *outer) {
    Frame saved = enter_scope(sema, new_scope(sema, SCOPE_BLOCK, outer, NULL));
    Scope *members = sema->frame.scope;
    Decl *injected = NEW(sema, Decl);
    *injected = (Decl){.kind = DECL_TYPEDEF, .name = guide->primary->decl.name};
    injected->type = guide_result(sema, guide, values);
    injected->instance = NEW(sema, Instance);
    injected->instance->template = guide->primary;
    bind_decl(sema, members, injected, 0);
    VEC_EACH (i, guide->guided->member_aliases)
        declare_member_alias(sema, guide->guided->member_aliases.items[i]);
    sema->frame = saved;
    return members;
}

// A guide with the class's parameters, which are made current.
static Template *begin_guide(Sema *sema, Template *primary) {
    Template *definition = primary->definition;
    Template *guide = new_template(sema, 0);
    *guide = (Template){.decl = definition->decl,
                        .kind = TEMPLATE_FUNCTION,
                        .outer = definition->outer,
                        .guided = definition,
                        .primary = primary};
    VEC_EACH (i, definition->parameters) {
        PUSH(sema, guide->parameters, definition->parameters.items[i]);
        VEC_LAST(guide->parameters).default_owner = primary->parameters.items[i].default_owner;
    }
    enter_bound(sema, guide, placeholder_values(sema, guide), guide->parameters.count);
    return guide;
}

static void try_constructor(Sema *sema, Parser parser, Template *primary) {
    Trial trial = {0};
    Frame saved = enter_trial(sema, &trial);
    Template *guide = begin_guide(sema, primary);
    if (parser_accept(&parser, KW_TEMPLATE) && parser_accept(&parser, TOK_LT)) {
        do {
            const SynTemplateParameter *syntax = parse_template_parameter(&parser);
            if (!parser.failed) add_template_parameter(sema, guide, syntax);
        } while (parser_accept(&parser, TOK_COMMA));
        parse_closing_angle(&parser);
    }
    SynType *syntax = NEW(sema, SynType);
    syntax->specifiers = parse_specifiers(&parser);
    if (syntax->specifiers.kind == SYN_NO_TYPE && parser.kind == TOK_NAME) {
        syntax->declarator = parse_declarator(&parser, DECLARATOR_MEMBER);
        guide->decl.pos = pos_of(sema, syntax->declarator.token);
        guide->syntax = syntax;
        if (!parser.failed) make_prototype(sema, guide, NULL);
    }
    if (leave_trial(sema, saved) && guide->prototype) PUSH(sema, primary->guides, guide);
}

static bool may_be_constructor(Parser parser) {
    TokenIndex first = parser.at;
    skip_declaration(&parser);
    const Token *tokens = parser.list->tokens;
    for (TokenIndex at = first; at < parser.at && tokens[at].kind != TOK_LBRACE; at++)
        if (tokens[at].kind == TOK_NAME && tokens[at].name == parser.class_name &&
            (tokens[at + 1].kind == TOK_LPAREN || tokens[at + 1].kind == TOK_LT))
            return true;
    return false;
}

static void add_implicit_guides(Sema *sema, Template *primary) {
    Template *definition = primary->definition;
    primary->has_implicit_guides = true;
    Parser parser = parser_for(sema, definition->tag->body + 1);
    parser.class_name = primary->decl.name;
    parser.tentative++;
    while (parser.kind != TOK_RBRACE && !parser.failed) {
        if (parser_peek(&parser, 1) == TOK_COLON) {
            parser_seek(&parser, parser.at + 2);
            continue;
        }
        if (parser.kind == KW_TYPEDEF ||
            (parser.kind == KW_USING && parser_peek(&parser, 2) == TOK_ASSIGN))
            PUSH(sema, definition->member_aliases, parser.at);
        else if (may_be_constructor(parser))
            try_constructor(sema, parser, primary);
        skip_declaration(&parser);
    }
}

// NULL, with no message, if `only_lists` is set and none fits.
static Type *choose_guide(Sema *sema, Template *template, const Init *init, Expr **values,
                          uint32_t count, bool only_lists) {
    OverloadSet set = overloads_open(sema, FORM_PLAIN, values, count, init->pos);
    set.excludes_explicit = init->style == INIT_COPY;
    VEC_EACH (i, template->guides) {
        Template *guide = template->guides.items[i];
        if (!only_lists || is_list_constructor(sema, guide->prototype))
            add_candidate(sema, &set, &guide->decl, NULL);
    }
    Choice choice = choose_candidate(sema, &set);
    Type *type = NULL;
    if (choice.outcome == CHOICE_FOUND)
        type = choice.best.function->decl.type->target;
    else if (!only_lists && !count)
        type = template_type(sema, template, (Arguments){0}, init->pos);
    else if (!only_lists)
        type = report_choice(sema, &set, choice.outcome,
                             arena_printf(sema->arena, "deduction of the arguments of '%s'",
                                          show_decl(sema, &template->decl)))
                   ->type;
    overloads_close(sema, &set);
    return type;
}

Type *deduce_class(Sema *sema, Template *template, const Init *init) {
    if (template->kind != TEMPLATE_CLASS)
        return TYPE_ERROR_AT(sema, init->pos, "'%s' needs template arguments",
                             show_decl(sema, &template->decl));
    bool is_list =
        init->count == 1 && init->values[0]->kind == EXPR_BRACES && init->style != INIT_DIRECT;
    Expr **values = is_list ? init->values[0]->aggregate.elements : init->values;
    uint32_t count = is_list ? init->values[0]->aggregate.count : init->count;
    if (count == 1 && values[0]->type->kind == TYPE_CLASS &&
        as_template(&values[0]->type->record->decl) == template)
        return values[0]->type->unqualified; // a copy
    if (template->definition && !template->has_implicit_guides) add_implicit_guides(sema, template);
    Type *type =
        is_list && count ? choose_guide(sema, template, init, init->values, 1, true) : NULL;
    return type ? type : choose_guide(sema, template, init, values, count, false);
}
