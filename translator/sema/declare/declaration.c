// Reads a declaration, in any scope, and hands it to whatever declares that kind of entity.
#include "lex/literal.h"
#include "sema/internal.h"

Type *specified_type(Sema *sema, Declaration *declaration) {
    if (!declaration->specified)
        declaration->specified = resolve_specifiers(sema, &declaration->syntax.specifiers);
    return declaration->specified;
}

Scope *declarator_scope(Sema *sema, const SynName *name) {
    if (!is_qualified(name)) return declaring_scope(sema);
    // A member's definition may name its class however private that is.
    Frame saved = sema->frame;
    sema->frame.ignores_access = true;
    Lookup qualifier = lookup_qualifier(sema, name);
    sema->frame = saved;
    if (qualifier.dependent)
        ERROR_AT(sema, pos_of(sema, name->token), "'%s' depends on a template parameter here",
                 show_type(sema, qualifier.dependent));
    return qualifier.scope;
}

static void name_unnamed_tag(Type *type, Name name) {
    Decl *tag = type->kind == TYPE_CLASS  ? &type->record->decl
                : type->kind == TYPE_ENUM ? &type->enumeration->decl
                                          : NULL;
    if (tag && !tag->name) tag->name = name;
}

void declare_typedef(Sema *sema, const SynName *name, Type *type, Access access) {
    Decl *alias = NEW(sema, Decl);
    init_decl(sema, alias, DECL_TYPEDEF, name->name, name->token);
    alias->type = find_placeholder(type) ? without_pattern(sema, type, alias->pos) : type;
    alias->access = (uint8_t)access;
    name_unnamed_tag(type, name->name);
    const Binding *earlier = scope_find(alias->scope, name->name);
    if (earlier && earlier->decl->type == type &&
        ((is_tag(earlier->decl) && !sema->is_c) || earlier->decl->kind == DECL_TYPEDEF))
        return;
    bind_unique(sema, alias->scope, alias, name->token);
}

// static_assert ( constant-expression (, string-literal)? ) ;
static void check_static_assert(Sema *sema, Parser *parser) {
    Pos pos = pos_of(sema, parser_advance(parser));
    parser_expect(parser, TOK_LPAREN);
    const SynExpr *condition = parse_constant_expression(parser);
    StringLiteral message = {0};
    if (parser_accept(parser, TOK_COMMA)) {
        const Token *first = parser_token(parser);
        uint32_t count = parser_expect(parser, TOK_STRING);
        while (parser_accept(parser, TOK_STRING)) count++;
        if (count) literal_string(sema->context, first, count, &message);
    }
    parser_expect(parser, TOK_RPAREN);
    bool holds = true;
    if (parser_expect(parser, TOK_SEMICOLON) &&
        check_bool_constant(sema, condition, "the condition of static_assert", &holds) && !holds)
        ERROR_AT(sema, pos, "static_assert failed%s%s", message.bytes ? ": " : "",
                 message.bytes ? (const char *)message.bytes : "");
}

// extern string-literal (declaration | { declaration* }). Linkage means nothing in one program.
static void check_linkage(Sema *sema, Parser *parser) {
    parser_advance(parser);
    const char *language = spelling(sema, parser_token(parser)->name);
    if (strcmp(language, "\"C\"") != 0 && strcmp(language, "\"C++\"") != 0)
        parser_fail(parser, "unknown language %s", language);
    parser_advance(parser);
    parser_descend(parser);
    if (parser_accept(parser, TOK_LBRACE)) {
        check_declarations(sema, parser);
        parser_expect(parser, TOK_RBRACE);
    } else {
        check_declaration(sema, parser, &(Declaration){.is_extern = true});
    }
    parser_ascend(parser);
}

// A declaration with no declarator: it defines a class or enum, or names a friend.
static void declare_without_declarator(Sema *sema, Declaration *declaration) {
    const SynSpecifiers *specifiers = &declaration->syntax.specifiers;
    if (declaration->header && specifiers->kind == SYN_TAG) {
        declare_class_template(sema, declaration);
        return;
    }
    if (has_specifier(declaration, SPEC_FRIEND)) {
        declare_friend_class(sema, declaration);
        return;
    }
    Type *type = specified_type(sema, declaration);
    if (specifiers->kind != SYN_TAG && !type_is_error(type))
        ERROR_AT(sema, pos_of(sema, specifiers->token), "this declaration declares nothing");
    if (specifiers->kind != SYN_TAG || specifiers->tag->name || type->kind != TYPE_CLASS) return;
    if (scope_class(sema->frame.scope)) {
        declare_anonymous_member(sema, type->record, declaration->access);
        return;
    }
    Variable *variable = variable_from(sema, &declaration->syntax, type);
    initialize_variable(sema, variable, &(Init){.pos = variable->decl.pos});
    define_variable(sema, variable);
    inject_anonymous_members(sema, type->record, variable, NULL, ACCESS_PUBLIC);
}

static bool is_guide(const Sema *sema, const Declaration *declaration) {
    const SynDerivation *function = outermost_derivation(&declaration->syntax.declarator);
    const Class *record = scope_class(declaring_scope(sema));
    const SynName *name = declaration->syntax.declarator.name;
    return declaration->syntax.specifiers.kind == SYN_NO_TYPE && function &&
           function->trailing_result && name->kind == SYN_IDENTIFIER &&
           !(record && record->decl.name == name->name);
}

// The declarator of a member that is defined outside its class sees that class's names.
static Type *declared_type(Sema *sema, Declaration *declaration) {
    const SynDeclarator *declarator = &declaration->syntax.declarator;
    Frame saved = sema->frame;
    Scope *home = declarator->name && is_qualified(declarator->name)
                      ? declarator_scope(sema, declarator->name)
                      : NULL;
    if (home) sema->frame.access_scope = home;
    Type *specified = specified_type(sema, declaration);
    if (home) sema->frame.scope = scope_within(sema, home);
    Type *type = resolve_declarator(sema, specified, declarator, NULL);
    sema->frame = saved;
    return type;
}

static void check_typedef(Sema *sema, const Declaration *declaration, Type *type) {
    const SynName *name = declaration->syntax.declarator.name;
    Attributes attributes = declared_attributes(sema, &declaration->syntax);
    if (attributes.alignment && try_complete(sema, type, pos_of(sema, name->token)) &&
        attributes.alignment != type_alignment(type))
        ERROR_AT(sema, pos_of(sema, name->token),
                 "a typedef cannot change alignment; align the class, field or variable");
    declare_typedef(sema, name, type, declaration->access);
}

// Returns whether a function's body ended the declaration.
static bool declare_one(Sema *sema, Parser *parser, Declaration *declaration) {
    const SynDerivation *outermost = outermost_derivation(&declaration->syntax.declarator);
    bool is_typedef = has_specifier(declaration, SPEC_TYPEDEF);
    if (is_guide(sema, declaration)) {
        declare_guide(sema, declaration);
        return false;
    }
    const SynName *name = declaration->syntax.declarator.name;
    if (name && name->qualifier && has_specifier(declaration, SPEC_STATIC))
        ERROR_AT(sema, pos_of(sema, name->token),
                 "'static' belongs on the first declaration, not on this one");
    if (declaration->header) return declare_templated(sema, parser, declaration);
    if (!is_typedef && outermost && outermost->kind == SYN_FUNCTION)
        return declare_function(sema, parser, declaration);
    Type *type = declared_type(sema, declaration);
    if (name && name->kind != SYN_IDENTIFIER && type->kind != TYPE_FUNCTION)
        parser_fail_expecting(parser, "parameters");
    else if (is_typedef && name)
        check_typedef(sema, declaration, type);
    else if (type->kind == TYPE_FUNCTION && name)
        return declare_function(sema, parser, declaration);
    else if (scope_class(sema->frame.scope) && !has_specifier(declaration, SPEC_STATIC))
        declare_field(sema, parser, declaration, type);
    else if (name)
        declare_variable(sema, parser, declaration, type);
    return false;
}

// decl-specifier-seq init-declarator-list? ; | function-definition | a structured binding
void check_simple_declaration(Sema *sema, Parser *parser, Declaration *declaration) {
    SynSpecifiers *specifiers = &declaration->syntax.specifiers;
    *specifiers = parse_specifiers(parser);
    if (parser_accept(parser, TOK_SEMICOLON)) {
        if (specifiers->kind || !specifiers->attributes)
            declare_without_declarator(sema, declaration);
        return;
    }
    if (parser->failed) return;
    if (specifiers->kind == SYN_AUTO && starts_structured_binding(parser)) {
        BindingSyntax names = parse_binding_names(sema, parser, specifiers);
        Init init = parse_init(sema, parser);
        if (parser_expect(parser, TOK_SEMICOLON)) declare_bindings(sema, &names, &init);
        return;
    }
    // A class that is defined here is in scope for the declarators.
    if (specifiers->kind == SYN_TAG && !declaration->header) specified_type(sema, declaration);
    bool is_member = scope_class(declaring_scope(sema));
    do {
        bool is_unnamed_bit_field = is_member && parser->kind == TOK_COLON;
        DeclaratorForm form = is_member && !has_specifier(declaration, SPEC_STATIC)
                                  ? DECLARATOR_MEMBER
                                  : DECLARATOR_NAMED;
        declaration->syntax.declarator =
            parse_declarator(parser, is_unnamed_bit_field ? DECLARATOR_ABSTRACT : form);
        if (parser->failed || declare_one(sema, parser, declaration)) return;
    } while (parser_accept(parser, TOK_COMMA));
    parser_expect(parser, TOK_SEMICOLON);
}

void check_declaration(Sema *sema, Parser *parser, Declaration *declaration) {
    TokenKind next = parser_peek(parser, 1);
    if (parser_accept(parser, TOK_SEMICOLON)) return;
    if (parser->kind == KW_NAMESPACE || (parser->kind == KW_INLINE && next == KW_NAMESPACE))
        check_namespace(sema, parser);
    else if (parser->kind == KW_USING)
        check_using(sema, parser, declaration);
    else if (parser->kind == KW_STATIC_ASSERT)
        check_static_assert(sema, parser);
    else if (parser->kind == KW_TEMPLATE)
        check_template_declaration(sema, parser, declaration);
    else if (parser->kind == KW_EXTERN && next == KW_TEMPLATE)
        skip_declaration(parser);
    else if (parser->kind == KW_EXTERN && next == TOK_STRING)
        check_linkage(sema, parser);
    else if (parser->kind == KW_ASM)
        parser_fail(parser, "'asm' is not supported: inline assembly cannot run on a device");
    else
        check_simple_declaration(sema, parser, declaration);
}

// access-specifier :
static bool accept_access(Parser *parser, Class *record) {
    if (!record || parser_peek(parser, 1) != TOK_COLON) return false;
    switch (parser->kind) {
    case KW_PUBLIC: record->state->access = ACCESS_PUBLIC; break;
    case KW_PROTECTED: record->state->access = ACCESS_PROTECTED; break;
    case KW_PRIVATE: record->state->access = ACCESS_PRIVATE; break;
    default: return false;
    }
    parser_seek(parser, parser->at + 2);
    return true;
}

void check_declarations(Sema *sema, Parser *parser) {
    Class *record = scope_class(sema->frame.scope);
    while (parser->kind != TOK_RBRACE && parser->kind != TOK_END) {
        if (accept_access(parser, record)) continue;
        TokenIndex first = parser->at;
        SyntaxMark mark = mark_syntax(sema);
        if (!record) sema->is_c = dialect_at(sema, first) == DIALECT_CL;
        check_declaration(sema, parser,
                          &(Declaration){.access = record ? record->state->access : ACCESS_PUBLIC});
        release_syntax(sema, parser, mark);
        if (!parser->failed) continue;
        if (record) record->decl.is_invalid = true; // it may lack a member
        parser_recover(parser, first, skip_declaration);
    }
}
