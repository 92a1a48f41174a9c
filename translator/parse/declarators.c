// Declarators, parameter lists and type-ids.
#include "parse/internal.h"

const SynDerivation *outermost_derivation(const SynDeclarator *declarator) {
    const SynDerivation *last = declarator->derivations;
    while (last && last->next) last = last->next;
    return last;
}

static SynDerivation *new_derivation(Parser *parser, SynDerivationKind kind) {
    SynDerivation *derivation = SYN_NEW_NODE(parser, SynDerivation);
    derivation->kind = (uint8_t)kind;
    derivation->token = parser->at;
    return derivation;
}

static SynDerivation **end_of(SynDerivation **link) {
    while (*link) link = &(*link)->next;
    return link;
}

// nested-name-specifier *. Returns the class, or NULL with nothing consumed.
static SynName *try_member_pointer(Parser *parser) {
    if (parser->kind == TOK_NAME) {
        if (parser_peek(parser, 1) != TOK_SCOPE && parser_peek(parser, 1) != TOK_LT) return NULL;
    } else if (parser->kind != TOK_SCOPE && parser->kind != KW_DECLTYPE) {
        return NULL;
    }
    ParserMark mark = tentative_begin(parser);
    SynName *owner = parse_type_name(parser);
    bool found = parser_accept(parser, TOK_SCOPE) && parser_accept(parser, TOK_STAR);
    return tentative_keep_if(parser, mark, found) ? owner : NULL;
}

// ptr-operator: (* | & | && | nested-name-specifier *) qualifiers
static SynDerivation *try_pointer_operator(Parser *parser, SynAttribute **attributes) {
    SynDerivation *derivation;
    if (parser->kind == TOK_STAR || parser->kind == TOK_AMP || parser->kind == TOK_AND) {
        derivation = new_derivation(parser, parser->kind == TOK_STAR  ? SYN_POINTER
                                            : parser->kind == TOK_AMP ? SYN_LVALUE_REFERENCE
                                                                      : SYN_RVALUE_REFERENCE);
        parser_advance(parser);
    } else {
        SynName *owner = try_member_pointer(parser);
        if (!owner) return NULL;
        derivation = new_derivation(parser, SYN_MEMBER_POINTER);
        derivation->owner = owner;
    }
    derivation->flags = parse_qualifiers(parser);
    *attributes = parse_attributes(parser, *attributes);
    return derivation;
}

static SynDerivation **parse_pointer_operators(Parser *parser, SynDerivation **link,
                                               SynAttribute **attributes) {
    for (uint32_t count = 0; (*link = try_pointer_operator(parser, attributes)); count++) {
        if (count > MAX_NESTING) parser_fail(parser, "more than %d levels of pointer", MAX_NESTING);
        link = &(*link)->next;
    }
    return link;
}

// parameter-declaration: decl-specifier-seq declarator? (= initializer-clause)?
static SynParameter *parse_parameter(Parser *parser) {
    SynParameter *parameter = SYN_NEW_NODE(parser, SynParameter);
    parameter->type.specifiers = parse_type_specifiers(parser);
    parameter->type.declarator = parse_declarator(parser, DECLARATOR_OPTIONAL);
    if (parser_accept(parser, TOK_ASSIGN)) parameter->default_argument = skip_initializer(parser);
    return parameter;
}

// ( parameter-declaration-list? ,? ...? ). A tentative one insists that each starts with a type.
static void parse_parameters(Parser *parser, SynDerivation *function) {
    bool angle_closed = open_bracket(parser, TOK_LPAREN);
    SynParameter **link = &function->parameters;
    if (parser->kind == KW_VOID && parser_peek(parser, 1) == TOK_RPAREN) parser_advance(parser);
    while (parser->kind != TOK_RPAREN && parser->kind != TOK_ELLIPSIS && !parser->failed) {
        if (parser->tentative && starts_name(parser) && !starts_type(parser))
            parser_fail_expecting(parser, "a type");
        *link = parse_parameter(parser);
        link = &(*link)->next;
        if (!parser_accept(parser, TOK_COMMA)) break;
        if (parser->kind == TOK_RPAREN) parser_fail_expecting(parser, "a parameter");
    }
    function->is_variadic = parser_accept(parser, TOK_ELLIPSIS);
    close_bracket(parser, TOK_RPAREN, angle_closed);
}

static void parse_exception_specification(Parser *parser, SynDerivation *function) {
    if (parser_accept(parser, KW_NOEXCEPT)) {
        if (parser->kind == TOK_LPAREN)
            function->noexcept_condition = skip_brackets(parser, TOK_LPAREN);
        else
            function->is_noexcept = true;
    } else if (parser_accept(parser, KW_THROW)) {
        function->is_noexcept = parser_peek(parser, 1) == TOK_RPAREN;
        skip_brackets(parser, TOK_LPAREN);
    }
}

// parameters qualifiers ref-qualifier? noexcept-specifier? attributes trailing-return-type?
// A lambda may leave out the parameters, and has mutable and constexpr for qualifiers.
SynDerivation *parse_function_suffix(Parser *parser, SynAttribute **attributes) {
    SynDerivation *function = new_derivation(parser, SYN_FUNCTION);
    if (parser->kind == TOK_LPAREN) parse_parameters(parser, function);
    function->flags = parse_qualifiers(parser);
    for (; parser->kind == KW_MUTABLE || parser->kind == KW_CONSTEXPR; parser_advance(parser))
        function->flags |= parser->kind == KW_MUTABLE ? SPEC_MUTABLE : SPEC_CONSTEXPR;
    if (parser->kind == TOK_AMP || parser->kind == TOK_AND) {
        function->ref_qualifier = (uint8_t)parser->kind;
        parser_advance(parser);
    }
    parse_exception_specification(parser, function);
    *attributes = parse_attributes(parser, *attributes);
    if (parser_accept(parser, TOK_ARROW)) function->trailing_result = parse_type(parser);
    return function;
}

// [ constant-expression? ]
SynDerivation *parse_array_suffix(Parser *parser) {
    SynDerivation *array = new_derivation(parser, SYN_ARRAY);
    bool angle_closed = open_bracket(parser, TOK_LBRACKET);
    if (parser->kind != TOK_RBRACKET) array->length = parse_expression(parser);
    close_bracket(parser, TOK_RBRACKET, angle_closed);
    return array;
}

// Whether the parenthesis here opens parameters and not an initializer ([dcl.ambig.res]).
static bool opens_parameters(Parser *parser) {
    switch (kind_after_brackets(parser)) {
    case TOK_LBRACE:
    case TOK_COLON:
    case TOK_ARROW:
    case TOK_ASSIGN:
    case KW_CONST:
    case KW_NOEXCEPT: return true;
    default: break;
    }
    ParserMark mark = tentative_begin(parser);
    SynDerivation scratch = {0};
    parse_parameters(parser, &scratch);
    bool parsed = !parser->failed;
    tentative_rewind(parser, mark);
    return parsed;
}

// The suffixes, in the order in which they apply: last written first.
static SynDerivation *parse_suffixes(Parser *parser, DeclaratorForm form,
                                     SynAttribute **attributes) {
    SynDerivation *first = NULL;
    for (uint32_t count = 0;; count++) {
        *attributes = parse_attributes(parser, *attributes);
        if (count > MAX_NESTING) parser_fail(parser, "more than %d dimensions", MAX_NESTING);
        SynDerivation *suffix;
        if (parser->kind == TOK_LBRACKET)
            suffix = parse_array_suffix(parser);
        else if (parser->kind == TOK_LPAREN &&
                 (form != DECLARATOR_NAMED || opens_parameters(parser)))
            suffix = parse_function_suffix(parser, attributes);
        else
            return first;
        suffix->next = first;
        first = suffix;
    }
}

// Where the name is optional, a parenthesis may instead open the parameters of a function type.
static bool opens_nested_declarator(Parser *parser, DeclaratorForm form) {
    if (parser->kind != TOK_LPAREN) return false;
    if (form != DECLARATOR_OPTIONAL && form != DECLARATOR_ABSTRACT) return true;
    ParserMark mark = tentative_begin(parser);
    parser_advance(parser);
    SynAttribute *ignored = NULL;
    bool is_nested =
        try_pointer_operator(parser, &ignored) || parser->kind == TOK_LPAREN ||
        (form == DECLARATOR_OPTIONAL && parser->kind == TOK_NAME && !starts_type(parser));
    tentative_rewind(parser, mark);
    return is_nested;
}

static void parse_declarator_name(Parser *parser, DeclaratorForm form, SynDeclarator *declarator) {
    if (form == DECLARATOR_ABSTRACT) return;
    if (form == DECLARATOR_OPTIONAL) {
        declarator->is_pack = parser_accept(parser, TOK_ELLIPSIS);
        if (parser->kind != TOK_NAME) return;
    } else if (!starts_name(parser) && parser->kind != TOK_TILDE) {
        parser_fail_expecting(parser, "a name");
    }
    declarator->name = parse_type_name(parser);
    declarator->token = declarator->name->token;
    if (declarator->name->kind == SYN_DECLTYPE) parser_fail_expecting(parser, "a name");
    if (declarator->name->qualifier) parser->within = declarator->name->qualifier;
}

// declarator: ptr-operator* (...? declarator-id | ( declarator )) (parameters | [ bound ])*
static SynDerivation *parse_derivations(Parser *parser, DeclaratorForm form,
                                        SynDeclarator *declarator) {
    SynDerivation *first = NULL;
    SynDerivation *nested = NULL;
    parser_descend(parser);
    SynDerivation **link = parse_pointer_operators(parser, &first, &declarator->attributes);
    if (opens_nested_declarator(parser, form)) {
        bool angle_closed = open_bracket(parser, TOK_LPAREN);
        nested = parse_derivations(parser, form == DECLARATOR_NAMED ? DECLARATOR_MEMBER : form,
                                   declarator);
        if (form != DECLARATOR_UP_TO_NAME) close_bracket(parser, TOK_RPAREN, angle_closed);
    } else {
        parse_declarator_name(parser, form, declarator);
    }
    if (form != DECLARATOR_UP_TO_NAME)
        *link = parse_suffixes(parser, form, &declarator->attributes);
    *end_of(link) = nested;
    parser_ascend(parser);
    return first;
}

SynDeclarator parse_declarator(Parser *parser, DeclaratorForm form) {
    const SynName *outer = parser->within;
    SynDeclarator declarator = {.token = parser->at};
    declarator.derivations = parse_derivations(parser, form, &declarator);
    parser->within = outer;
    return declarator;
}

// type-id: type-specifier-seq abstract-declarator?
SynType *parse_type(Parser *parser) {
    SynType *type = SYN_NEW_NODE(parser, SynType);
    type->specifiers = parse_type_specifiers(parser);
    type->declarator = parse_declarator(parser, DECLARATOR_ABSTRACT);
    return type;
}

SynType *try_parse_type(Parser *parser) {
    if (!starts_type(parser)) return NULL;
    ParserMark mark = tentative_begin(parser);
    SynType *type = parse_type(parser);
    return tentative_keep_if(parser, mark, true) ? type : NULL;
}

// conversion-type-id, and the start of a new-type-id: type-specifier-seq ptr-operator*
SynType *parse_type_without_suffixes(Parser *parser) {
    SynType *type = SYN_NEW_NODE(parser, SynType);
    type->specifiers = parse_type_specifiers(parser);
    type->declarator.token = parser->at;
    parse_pointer_operators(parser, &type->declarator.derivations, &type->declarator.attributes);
    return type;
}

// defining-type-id: as a type-id, but it may define a class or enum
SynType *parse_defining_type(Parser *parser) {
    if (!is_tag_keyword(parser->kind)) return parse_type(parser);
    SynType *type = SYN_NEW_NODE(parser, SynType);
    type->specifiers = parse_specifiers(parser);
    if (type->specifiers.kind == SYN_TAG) type->specifiers.tag->stands_alone = false;
    type->declarator = parse_declarator(parser, DECLARATOR_ABSTRACT);
    return type;
}
