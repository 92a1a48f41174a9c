// Declaration specifiers and attributes, and telling declarations from expressions.
#include "parse/internal.h"

static uint32_t specifier_flag(TokenKind kind) {
    switch (kind) {
    case KW_CONST: return SPEC_CONST;
    case KW_VOLATILE: return SPEC_VOLATILE;
    case KW_GLOBAL_SPACE: return SPEC_GLOBAL;
    case KW_LOCAL_SPACE: return SPEC_LOCAL;
    case KW_CONSTANT_SPACE: return SPEC_CONSTANT;
    case KW_PRIVATE_SPACE: return SPEC_PRIVATE;
    case KW_TYPEDEF: return SPEC_TYPEDEF;
    case KW_STATIC: return SPEC_STATIC;
    case KW_EXTERN: return SPEC_EXTERN;
    case KW_THREAD_LOCAL: return SPEC_THREAD_LOCAL;
    case KW_MUTABLE: return SPEC_MUTABLE;
    case KW_INLINE: return SPEC_INLINE;
    case KW_CONSTEXPR: return SPEC_CONSTEXPR;
    case KW_VIRTUAL: return SPEC_VIRTUAL;
    case KW_EXPLICIT: return SPEC_EXPLICIT;
    case KW_FRIEND: return SPEC_FRIEND;
    case KW_KERNEL: return SPEC_KERNEL;
    case KW_SIGNED: return SPEC_SIGNED;
    case KW_UNSIGNED: return SPEC_UNSIGNED;
    case KW_SHORT: return SPEC_SHORT;
    case KW_LONG: return SPEC_LONG;
    case KW_WRITE_ONLY: return SPEC_WRITE_ONLY;
    case KW_READ_ONLY:
    case KW_REGISTER:
    case KW_RESTRICT:
    case KW_GENERIC_SPACE: return SPEC_IGNORED;
    default: return 0;
    }
}

static uint32_t current_flag(const Parser *parser) {
    if (parser->kind == KW_PRIVATE && parser_token(parser)->dialect == DIALECT_CLCPP &&
        parser_peek(parser, 1) != TOK_COLON)
        return SPEC_PRIVATE;
    return specifier_flag(parser->kind);
}

bool is_basic_type_keyword(TokenKind kind) {
    switch (kind) {
    case KW_VOID:
    case KW_BOOL:
    case KW_CHAR:
    case KW_CHAR16:
    case KW_CHAR32:
    case KW_WCHAR:
    case KW_INT:
    case KW_FLOAT:
    case KW_DOUBLE: return true;
    default: return specifier_flag(kind) & SPEC_MODIFIERS;
    }
}

bool is_tag_keyword(TokenKind kind) {
    return kind == KW_STRUCT || kind == KW_CLASS || kind == KW_UNION || kind == KW_ENUM;
}

// attribute: (namespace ::)? name (( balanced-tokens ))?. `__name__` is another spelling of name.
static SynAttribute *parse_attribute(Parser *parser, SynAttribute *earlier) {
    if (parser_peek(parser, 1) == TOK_SCOPE) parser_seek(parser, parser->at + 2);
    if (parser->kind != TOK_NAME && parser->kind < KW_ALIGNAS)
        parser_fail_expecting(parser, "an attribute");
    if (parser->failed) return earlier;
    SynAttribute *attribute = SYN_NEW_NODE(parser, SynAttribute);
    attribute->name = parser_token(parser)->name;
    const char *text = name_text(parser->context, attribute->name);
    size_t length = strlen(text);
    if (length > 4 && strncmp(text, "__", 2) == 0 && strcmp(text + length - 2, "__") == 0)
        attribute->name = name_intern(parser->context, text + 2, length - 4);
    attribute->token = parser_advance(parser);
    if (parser->kind == TOK_LPAREN) attribute->arguments = skip_brackets(parser, TOK_LPAREN);
    attribute->next = earlier;
    return attribute;
}

static SynAttribute *parse_attribute_list(Parser *parser, TokenKind opening, TokenKind closing,
                                          SynAttribute *list) {
    parser_expect(parser, opening);
    parser_expect(parser, opening);
    if (parser_accept(parser, KW_USING)) {
        parser_expect_name(parser);
        parser_expect(parser, TOK_COLON);
    }
    do {
        if (parser->kind != closing && parser->kind != TOK_COMMA)
            list = parse_attribute(parser, list);
    } while (parser_accept(parser, TOK_COMMA));
    parser_expect(parser, closing);
    parser_expect(parser, closing);
    return list;
}

static bool starts_attribute(const Parser *parser) {
    return parser->kind == KW_ATTRIBUTE || parser->kind == KW_ALIGNAS ||
           (parser->kind == TOK_LBRACKET && parser_peek(parser, 1) == TOK_LBRACKET);
}

// ([[ attribute-list ]] | __attribute__(( attribute-list )) | alignas( balanced-tokens ))*
SynAttribute *parse_attributes(Parser *parser, SynAttribute *earlier) {
    SynAttribute *list = earlier;
    while (starts_attribute(parser)) {
        if (parser->kind == TOK_LBRACKET) {
            list = parse_attribute_list(parser, TOK_LBRACKET, TOK_RBRACKET, list);
        } else if (parser_accept(parser, KW_ATTRIBUTE)) {
            list = parse_attribute_list(parser, TOK_LPAREN, TOK_RPAREN, list);
        } else {
            SynAttribute *alignment = SYN_NEW_NODE(parser, SynAttribute);
            alignment->token = parser_advance(parser);
            alignment->arguments = skip_brackets(parser, TOK_LPAREN);
            alignment->next = list;
            list = alignment;
        }
    }
    return list;
}

uint32_t parse_qualifiers(Parser *parser) {
    uint32_t flags = 0;
    for (; current_flag(parser) & SPEC_QUALIFIERS; parser_advance(parser))
        flags |= current_flag(parser);
    return flags;
}

// Braces among the bases are part of a template argument if the list goes on after them.
static void skip_base_clause(Parser *parser) {
    while (parser->kind != TOK_END && parser->kind != TOK_SEMICOLON &&
           !is_closing_bracket(parser->kind)) {
        if (parser->kind == TOK_LBRACE) {
            TokenKind after = kind_after_brackets(parser);
            if (after != TOK_GT && after != TOK_SHR && after != TOK_COMMA) return;
        }
        if (is_opening_bracket(parser->kind))
            skip_brackets(parser, parser->kind);
        else
            parser_advance(parser);
    }
    parser_fail_expecting(parser, "'{'");
}

static void parse_tag_definition(Parser *parser, SynTag *tag) {
    if (parser->kind == TOK_NAME && parser_token(parser)->name == NAME_FINAL &&
        (parser_peek(parser, 1) == TOK_LBRACE || parser_peek(parser, 1) == TOK_COLON)) {
        tag->is_final = true;
        parser_advance(parser);
    }
    if (parser->kind == TOK_COLON && tag->keyword == KW_ENUM) {
        ParserMark mark = tentative_begin(parser);
        parser_advance(parser);
        if (tentative_keep_if(parser, mark, starts_type(parser))) { // else a bit-field's width
            tag->underlying = SYN_NEW_NODE(parser, SynType);
            tag->underlying->specifiers = parse_type_specifiers(parser);
        }
    } else if (parser->kind == TOK_COLON) {
        tag->bases = parser->at;
        skip_base_clause(parser);
    }
    if (parser->kind != TOK_LBRACE) return;
    tag->body = skip_brackets(parser, TOK_LBRACE);
    if (parser->kind == KW_ATTRIBUTE) tag->attributes = parse_attributes(parser, tag->attributes);
}

// class-key attributes name? final? base-clause? body? | enum class? attributes name? base? body?
static SynTag *parse_tag(Parser *parser, bool may_define) {
    SynTag *tag = SYN_NEW_NODE(parser, SynTag);
    tag->keyword = parser->kind;
    tag->token = parser_advance(parser);
    tag->is_scoped = tag->keyword == KW_ENUM &&
                     (parser_accept(parser, KW_CLASS) || parser_accept(parser, KW_STRUCT));
    tag->attributes = parse_attributes(parser, NULL);
    if (starts_name(parser)) tag->name = parse_type_name(parser);
    if (may_define) parse_tag_definition(parser, tag);
    if (!tag->name && !tag->body) parser_fail_expecting(parser, "a name or '{'");
    tag->stands_alone = parser->kind == TOK_SEMICOLON;
    return tag;
}

// Whether this name, just read, is being declared and is no type: that of a constructor,
// destructor, conversion function or deduction guide.
static bool is_declarator_name(const Parser *parser, const SynName *name) {
    if (name->kind != SYN_IDENTIFIER) return name->kind != SYN_DECLTYPE;
    if (parser->kind != TOK_LPAREN) return false;
    if (name->qualifier) return name->qualifier->name == name->name;
    TokenKind inside = parser_peek(parser, 1);
    if (name->name != parser->class_name) return kind_after_brackets(parser) == TOK_ARROW;
    bool opens_member_pointer =
        parser_peek(parser, 2) == TOK_SCOPE && parser_peek(parser, 3) == TOK_STAR;
    return inside != TOK_STAR && inside != TOK_AMP && !opens_member_pointer;
}

static bool parse_named_type(Parser *parser, SynSpecifiers *specifiers, bool in_declaration) {
    bool is_marked = parser_accept(parser, KW_TYPENAME);
    TokenIndex first = parser->at;
    SynName *name = parse_type_name(parser);
    if (!is_marked && in_declaration && is_declarator_name(parser, name)) {
        parser_seek(parser, first);
        return false;
    }
    specifiers->kind = SYN_NAMED;
    specifiers->says_typename = is_marked;
    specifiers->name = name;
    return true;
}

static void add_flag(Parser *parser, SynSpecifiers *specifiers, uint32_t flag) {
    if (flag == SPEC_LONG && (specifiers->flags & SPEC_LONG)) flag = SPEC_LONG_LONG;
    if (specifiers->flags & flag & ~(uint32_t)SPEC_QUALIFIERS)
        parser_fail(parser, "duplicate '%s'", token_kind_text(parser->kind));
    if ((flag & SPEC_STORAGE) && (specifiers->flags & SPEC_STORAGE))
        parser_fail(parser, "a declaration has only one storage class");
    specifiers->flags |= flag;
    parser_advance(parser);
}

static bool starts_type_operator(const Parser *parser) {
    return parser->kind == KW_TYPEOF ||
           (parser->kind == TOK_NAME && parser_token(parser)->name == NAME_UNDERLYING_TYPE);
}

// One type-specifier other than a qualifier or modifier. False if there is none here.
static bool parse_type_itself(Parser *parser, SynSpecifiers *specifiers, bool in_declaration) {
    bool has_type = specifiers->kind != SYN_NO_TYPE;
    if (is_basic_type_keyword(parser->kind) || is_tag_keyword(parser->kind)) {
        if (has_type && specifiers->kind == SYN_TAG)
            parser_expect(parser, TOK_SEMICOLON);
        else if (has_type)
            parser_fail(parser, "two types in one declaration");
    } else if (has_type || (specifiers->flags & SPEC_MODIFIERS)) {
        return false;
    }
    if (is_basic_type_keyword(parser->kind)) {
        specifiers->kind = SYN_BASIC;
        specifiers->keyword = parser->kind;
        parser_advance(parser);
    } else if (is_tag_keyword(parser->kind)) {
        specifiers->kind = SYN_TAG;
        specifiers->tag = parse_tag(parser, in_declaration);
    } else if (parser_accept(parser, KW_AUTO)) {
        specifiers->kind = SYN_AUTO;
    } else if (parser->kind == KW_DECLTYPE && parser_peek(parser, 2) == KW_AUTO) {
        specifiers->kind = SYN_DECLTYPE_AUTO;
        parser_advance(parser);
        skip_brackets(parser, TOK_LPAREN);
    } else if (starts_type_operator(parser)) {
        specifiers->kind = parser->kind == KW_TYPEOF ? SYN_TYPEOF : SYN_UNDERLYING_TYPE;
        parser_advance(parser);
        bool angle_closed = open_bracket(parser, TOK_LPAREN);
        specifiers->operand = parse_type_or_expression(parser);
        close_bracket(parser, TOK_RPAREN, angle_closed);
    } else if (parser->kind == KW_TYPENAME ||
               (starts_name(parser) && parser->kind != KW_OPERATOR)) {
        return parse_named_type(parser, specifiers, in_declaration);
    } else {
        return false;
    }
    return true;
}

static void imply_int(SynSpecifiers *specifiers) {
    if (specifiers->kind != SYN_NO_TYPE || !(specifiers->flags & SPEC_MODIFIERS)) return;
    specifiers->kind = SYN_BASIC;
    specifiers->keyword = KW_INT;
}

static SynSpecifiers parse_specifier_sequence(Parser *parser, bool in_declaration) {
    SynSpecifiers specifiers = {.token = parser->at};
    uint32_t allowed = in_declaration ? UINT32_MAX : SPEC_QUALIFIERS | SPEC_MODIFIERS;
    for (;;) {
        uint32_t flag = current_flag(parser) & allowed;
        if (flag)
            add_flag(parser, &specifiers, flag);
        else if (starts_attribute(parser))
            specifiers.attributes = parse_attributes(parser, specifiers.attributes);
        else if (!parse_type_itself(parser, &specifiers, in_declaration))
            break;
    }
    imply_int(&specifiers);
    return specifiers;
}

// decl-specifier-seq
SynSpecifiers parse_specifiers(Parser *parser) {
    return parse_specifier_sequence(parser, true);
}

// type-specifier-seq
SynSpecifiers parse_type_specifiers(Parser *parser) {
    SynSpecifiers specifiers = parse_specifier_sequence(parser, false);
    if (specifiers.kind == SYN_NO_TYPE) parser_fail_expecting(parser, "a type");
    return specifiers;
}

// simple-type-specifier | typename-specifier, as before the parenthesis of a cast
SynSpecifiers parse_simple_type_specifier(Parser *parser) {
    SynSpecifiers specifiers = {.token = parser->at};
    if (current_flag(parser))
        add_flag(parser, &specifiers, current_flag(parser));
    else
        parse_type_itself(parser, &specifiers, false);
    imply_int(&specifiers);
    return specifiers;
}

// An undeclared name before a declarator is taken for a type, so that sema can say which it is.
static bool names_type(Parser *parser) {
    ParserMark mark = tentative_begin(parser);
    const SynName *name = parse_expression_name(parser);
    bool is_type = false;
    if (!parser->failed && name->kind == SYN_IDENTIFIER) {
        NameClass meaning = parser->oracle->classify(parser->oracle->self, name, parser->within);
        is_type =
            meaning == MEANS_TYPE || meaning == MEANS_TYPE_TEMPLATE || parser->kind == TOK_NAME;
    } else if (!parser->failed) {
        is_type = name->kind == SYN_DECLTYPE;
    }
    tentative_rewind(parser, mark);
    return is_type;
}

bool starts_type(Parser *parser) {
    if (parser->kind == KW_DECLTYPE && parser_peek(parser, 2) == KW_AUTO) return true;
    if (starts_type_operator(parser)) return true;
    if (starts_name(parser)) return names_type(parser);
    return (current_flag(parser) & SPEC_QUALIFIERS) || is_basic_type_keyword(parser->kind) ||
           is_tag_keyword(parser->kind) || parser->kind == KW_AUTO || parser->kind == KW_TYPENAME;
}

static bool may_follow_declarator(const Parser *parser) {
    TokenKind kind = parser->kind;
    if (kind == TOK_LPAREN || kind == TOK_LBRACE) kind = kind_after_brackets(parser);
    return kind == TOK_SEMICOLON || kind == TOK_COMMA || kind == TOK_ASSIGN;
}

static bool starts_initializer(const Parser *parser) {
    return parser->kind == TOK_ASSIGN || parser->kind == TOK_LBRACE;
}

// `T(x)` and `T{x}` also start expressions. What can be a declaration is one ([stmt.ambig]).
static bool starts_declaration_followed_by(Parser *parser, bool (*fits)(const Parser *)) {
    if (!starts_type(parser)) return current_flag(parser) || starts_attribute(parser);
    if (parser->kind == KW_AUTO || is_tag_keyword(parser->kind)) return true;
    ParserMark mark = tentative_begin(parser);
    bool is_qualified = current_flag(parser) & SPEC_QUALIFIERS;
    parse_simple_type_specifier(parser);
    bool is_declaration = is_qualified || parser->kind != TOK_LBRACE;
    if (!is_qualified && parser->kind == TOK_LPAREN) {
        parse_declarator(parser, DECLARATOR_NAMED);
        is_declaration = !parser->failed && fits(parser);
    }
    tentative_rewind(parser, mark);
    return is_declaration;
}

bool starts_declaration(Parser *parser) {
    return starts_declaration_followed_by(parser, may_follow_declarator);
}

bool starts_condition_declaration(Parser *parser) {
    return starts_declaration_followed_by(parser, starts_initializer);
}

bool starts_structured_binding(const Parser *parser) {
    uint32_t ahead = parser->kind == TOK_AMP || parser->kind == TOK_AND;
    return parser_peek(parser, ahead) == TOK_LBRACKET && parser_peek(parser, ahead + 1) == TOK_NAME;
}
