// Qualified names, operator names and template arguments.
#include <stdio.h>

#include "parse/internal.h"

// Decides whether a `<` after a name opens template arguments.
typedef struct NameContext {
    bool in_expression;
    const SynExpr *object; // before `.` or `->`
    TokenKind access_operator;
} NameContext;

Name operator_name(Context *context, TokenKind op) {
    char spelling[sizeof "operator->*"];
    int length = snprintf(spelling, sizeof spelling, "operator%s", token_kind_text(op));
    return name_intern(context, spelling, (size_t)length);
}

static bool ends_argument(TokenKind kind) {
    return kind == TOK_COMMA || kind == TOK_GT || kind == TOK_SHR || kind == TOK_ELLIPSIS ||
           kind == TOK_RPAREN;
}

// template-argument: type-id | constant-expression. What can be a type is one ([temp.arg]).
SynArgument *parse_type_or_expression(Parser *parser) {
    SynArgument *argument = SYN_NEW_NODE(parser, SynArgument);
    argument->first = parser->at;
    ParserMark mark = tentative_begin(parser);
    argument->type = try_parse_type(parser);
    if (!tentative_keep_if(parser, mark, argument->type && ends_argument(parser->kind))) {
        argument->type = NULL;
        argument->expr = parse_constant_expression(parser);
    }
    argument->end = parser->at;
    return argument;
}

// template-argument-list: template-argument ...? (, template-argument ...?)*
SynArgument *parse_arguments_until(Parser *parser, TokenKind closing) {
    SynArgument *first = NULL;
    if (parser->kind == closing || parser->kind == TOK_SHR) return NULL;
    SynArgument **link = &first;
    do {
        *link = parse_type_or_expression(parser);
        (*link)->is_expansion = parser_accept(parser, TOK_ELLIPSIS);
        link = &(*link)->next;
    } while (parser_accept(parser, TOK_COMMA));
    return first;
}

static void parse_template_arguments(Parser *parser, SynName *name) {
    bool angle_closed = parser->angle_closes;
    parser_descend(parser);
    parser_advance(parser);
    parser->angle_closes = true;
    name->has_arguments = true;
    name->arguments = parse_arguments_until(parser, TOK_GT);
    parse_closing_angle(parser);
    parser->angle_closes = angle_closed;
    parser_ascend(parser);
}

// The token after the `>` that could match the `<` here, or TOK_END.
static TokenKind kind_after_angles(const Parser *parser) {
    const Token *tokens = parser->list->tokens;
    int depth = 0;
    for (TokenIndex at = parser->at;; at++) {
        TokenKind kind = tokens[at].kind;
        if (kind == TOK_END || kind == TOK_SEMICOLON || is_closing_bracket(kind)) return TOK_END;
        if (is_opening_bracket(kind)) at = tokens[at].partner;
        depth += (kind == TOK_LT) - (kind == TOK_GT) - 2 * (kind == TOK_SHR);
        if (depth <= 0) return tokens[at + 1].kind;
    }
}

static bool takes_template_arguments(Parser *parser, const SynName *name, NameContext where) {
    if (!where.in_expression) return true;
    const Oracle *oracle = parser->oracle;
    if (where.object && !name->qualifier) {
        // Checking the object is costly, and most comparisons are told apart without it.
        TokenKind after = kind_after_angles(parser);
        if (after <= TOK_STRING || after >= KW_ALIGNAS) return false;
        if (oracle->is_member_template(oracle->self, where.object, where.access_operator,
                                       name->name))
            return true;
        return oracle->classify(oracle->self, name, parser->within) == MEANS_TYPE_TEMPLATE;
    }
    NameClass meaning = oracle->classify(oracle->self, name, parser->within);
    if (meaning == MEANS_NOTHING) return kind_after_angles(parser) == TOK_LPAREN;
    return meaning == MEANS_TYPE_TEMPLATE || meaning == MEANS_VALUE_TEMPLATE;
}

static bool accept_pair(Parser *parser, TokenKind opening, TokenKind closing) {
    if (parser->kind != opening || parser_peek(parser, 1) != closing) return false;
    parser_seek(parser, parser->at + 2);
    return true;
}

// literal-operator-id: operator "" identifier, with or without the space
static Name parse_literal_operator(Parser *parser) {
    const char *text = name_text(parser->context, parser_token(parser)->name);
    if (strncmp(text, "\"\"", 2) != 0) parser_fail(parser, "a literal operator needs \"\"");
    parser_advance(parser);
    const char *suffix =
        text[2] ? text + 2 : name_text(parser->context, parser_expect_name(parser));
    return name_of(parser->context,
                   arena_printf(&parser->context->arena, "operator\"\"%s", suffix));
}

static bool is_overloadable(TokenKind kind) {
    return kind == TOK_COMMA || kind == TOK_ARROW || kind == TOK_ARROW_STAR ||
           (kind >= TOK_PLUS && kind <= TOK_DECREMENT);
}

// operator-function-id | conversion-function-id | literal-operator-id, after `operator`
static void parse_operator(Parser *parser, SynName *name) {
    name->kind = SYN_OPERATOR;
    name->operator_token = (uint8_t)parser->kind;
    if (parser_accept(parser, KW_NEW)) {
        bool is_array = accept_pair(parser, TOK_LBRACKET, TOK_RBRACKET);
        name->name = is_array ? NAME_OP_NEW_ARRAY : NAME_OP_NEW;
    } else if (parser_accept(parser, KW_DELETE)) {
        bool is_array = accept_pair(parser, TOK_LBRACKET, TOK_RBRACKET);
        name->name = is_array ? NAME_OP_DELETE_ARRAY : NAME_OP_DELETE;
    } else if (accept_pair(parser, TOK_LPAREN, TOK_RPAREN)) {
        name->name = NAME_OP_CALL;
    } else if (accept_pair(parser, TOK_LBRACKET, TOK_RBRACKET)) {
        name->name = NAME_OP_INDEX;
    } else if (parser->kind == TOK_STRING) {
        name->name = parse_literal_operator(parser);
    } else if (is_overloadable(parser->kind)) {
        name->name = operator_name(parser->context, parser->kind);
        parser_advance(parser);
    } else {
        const SynName *outer = parser->within;
        if (name->qualifier) parser->within = name->qualifier;
        name->kind = SYN_CONVERSION;
        name->name = NAME_CONVERSION;
        name->type = parse_type_without_suffixes(parser);
        parser->within = outer;
    }
}

// unqualified-id | decltype ( expression )
static void parse_name_part(Parser *parser, SynName *name, NameContext where) {
    bool is_template = parser_accept(parser, KW_TEMPLATE);
    name->token = parser->at;
    if (parser_accept(parser, KW_DECLTYPE)) {
        name->kind = SYN_DECLTYPE;
        bool angle_closed = open_bracket(parser, TOK_LPAREN);
        name->expr = parse_expression(parser);
        close_bracket(parser, TOK_RPAREN, angle_closed);
        return;
    }
    if (parser_accept(parser, KW_OPERATOR)) {
        parse_operator(parser, name);
        if (name->kind == SYN_CONVERSION) return;
    } else {
        if (parser_accept(parser, TOK_TILDE)) name->kind = SYN_DESTRUCTOR;
        name->name = parser_expect_name(parser);
    }
    if (parser->kind == TOK_LT && (is_template || name->kind == SYN_DESTRUCTOR ||
                                   takes_template_arguments(parser, name, where)))
        parse_template_arguments(parser, name);
}

// ::? (name-part ::)* name-part. It stops before the `::*` of a member pointer.
static SynName *parse_name(Parser *parser, NameContext where) {
    SynName *name = SYN_NEW_NODE(parser, SynName);
    name->is_global = parser_accept(parser, TOK_SCOPE);
    for (uint32_t parts = 1;; parts++) {
        parse_name_part(parser, name, where);
        bool can_qualify = name->kind == SYN_IDENTIFIER || name->kind == SYN_DECLTYPE;
        if (!can_qualify || parser->kind != TOK_SCOPE || parser_peek(parser, 1) == TOK_STAR)
            return name;
        if (parts > MAX_NESTING) parser_fail(parser, "a name has more than %d parts", MAX_NESTING);
        parser_advance(parser);
        SynName *qualifier = name;
        name = SYN_NEW_NODE(parser, SynName);
        name->qualifier = qualifier;
    }
}

static SynName *recall_name(Parser *parser) {
    if (!parser->memo.name || parser->memo.first != parser->at) return NULL;
    parser->at = parser->memo.end.at;
    parser->kind = parser->memo.end.kind;
    return parser->memo.name;
}

SynName *parse_type_name(Parser *parser) {
    ParserMark mark = mark_of(parser);
    SynName *name = recall_name(parser);
    if (name && parser->kind != TOK_LT) return name;
    parser->at = mark.at;
    parser->kind = mark.kind;
    return parse_name(parser, (NameContext){0});
}

SynName *parse_expression_name(Parser *parser) {
    SynName *name = recall_name(parser);
    if (name) return name;
    TokenIndex first = parser->at;
    name = parse_name(parser, (NameContext){.in_expression = true});
    if (!parser->failed) {
        parser->memo.name = name;
        parser->memo.first = first;
        parser->memo.end = mark_of(parser);
    }
    return name;
}

SynName *parse_member_name(Parser *parser, const SynExpr *object, TokenKind op) {
    return parse_name(parser, (NameContext){true, object, op});
}

// template-parameter: (class | typename) ...? identifier? (= type-id)?
//                   | template < template-parameter-list > (class | typename) ...? identifier? ...
//                   | parameter-declaration
SynTemplateParameter *parse_template_parameter(Parser *parser) {
    SynTemplateParameter *parameter = SYN_NEW_NODE(parser, SynTemplateParameter);
    bool angle_closed = parser->angle_closes;
    parser_descend(parser);
    parser->angle_closes = true;
    parameter->token = parser->at;
    if (parser_accept(parser, KW_TEMPLATE)) {
        parameter->kind = PARAMETER_TEMPLATE;
        parser_expect(parser, TOK_LT);
        do parse_template_parameter(parser);
        while (parser_accept(parser, TOK_COMMA));
        parse_closing_angle(parser);
    }
    TokenKind after_name = parser_peek(parser, parser_peek(parser, 1) == TOK_NAME ? 2 : 1);
    bool names_type = parser->kind == KW_CLASS || parser->kind == KW_TYPENAME;
    if (names_type && after_name != TOK_SCOPE && after_name != TOK_LT) {
        parser_advance(parser);
        parameter->is_pack = parser_accept(parser, TOK_ELLIPSIS);
        if (parser->kind == TOK_NAME) parameter->name = parser_expect_name(parser);
    } else {
        SynType *type = parameter->type = SYN_NEW_NODE(parser, SynType);
        parameter->kind = PARAMETER_VALUE;
        type->specifiers = parse_type_specifiers(parser);
        type->declarator = parse_declarator(parser, DECLARATOR_OPTIONAL);
        parameter->is_pack = type->declarator.is_pack;
        if (type->declarator.name) parameter->name = type->declarator.name->name;
    }
    if (parser_accept(parser, TOK_ASSIGN))
        parameter->default_argument = parse_type_or_expression(parser);
    parser->angle_closes = angle_closed;
    parser_ascend(parser);
    return parameter;
}
