// Moving past code without parsing it: for what is read later, and after errors.
#include "parse/internal.h"

// Passes one token, or one bracketed group.
static void skip_one(Parser *parser) {
    if (is_opening_bracket(parser->kind)) parser_seek(parser, parser_token(parser)->partner);
    parser_advance(parser);
}

static bool at_end_of_group(const Parser *parser) {
    return parser->kind == TOK_END || is_closing_bracket(parser->kind);
}

TokenIndex skip_brackets(Parser *parser, TokenKind opening) {
    TokenIndex first = parser->at;
    if (parser->kind == opening)
        skip_one(parser);
    else
        parser_expect(parser, opening);
    return first;
}

static bool ends_initializer(const Parser *parser) {
    return parser->kind == TOK_COMMA || parser->kind == TOK_SEMICOLON || at_end_of_group(parser);
}

TokenIndex skip_initializer(Parser *parser) {
    TokenIndex first = parser->at;
    bool saw_angle = false;
    for (; !ends_initializer(parser); skip_one(parser)) saw_angle |= parser->kind == TOK_LT;
    if (parser->at == first) parser_fail_expecting(parser, "an expression");
    if (saw_angle && parser->kind == TOK_COMMA) {
        // Only a real parse can tell whether this comma separates template arguments.
        ParserMark comma = tentative_begin(parser);
        parser_seek(parser, first);
        parse_initializer_clause(parser);
        tentative_keep_if(parser, comma, ends_initializer(parser));
    }
    return first;
}

static void skip_handlers(Parser *parser) {
    while (parser_accept(parser, KW_CATCH)) {
        skip_brackets(parser, TOK_LPAREN);
        skip_brackets(parser, TOK_LBRACE);
    }
}

// Among constructor initializers, a brace after a name or template arguments is not the body.
static bool at_body_after_initializers(const Parser *parser) {
    TokenKind before = parser->list->tokens[parser->at - 1].kind;
    return parser->kind == TOK_LBRACE && before != TOK_NAME && before != TOK_GT &&
           before != TOK_SHR;
}

void skip_function_body(Parser *parser) {
    parser_accept(parser, KW_TRY);
    if (parser_accept(parser, TOK_COLON))
        while (!at_body_after_initializers(parser) && parser->kind != TOK_SEMICOLON &&
               !at_end_of_group(parser))
            skip_one(parser);
    skip_brackets(parser, TOK_LBRACE);
    skip_handlers(parser);
}

// Whether the token after a braced group still belongs to the same declaration.
static bool continues_after_braces(const Parser *parser, bool has_parameters) {
    switch (parser->kind) {
    case TOK_SEMICOLON:
    case TOK_COMMA:
    case TOK_LBRACE:
    case TOK_LPAREN:
    case TOK_DOT:
    case TOK_ELLIPSIS:
    case TOK_GT:
    case KW_CATCH: return true;
    default: return !has_parameters;
    }
}

void skip_declaration(Parser *parser) {
    bool has_parameters = parser->kind == KW_NAMESPACE;
    bool has_initializer = false;
    for (TokenKind before = TOK_END; !at_end_of_group(parser);) {
        TokenKind kind = parser->kind;
        skip_one(parser);
        if (kind == TOK_SEMICOLON) return;
        has_parameters |= kind == TOK_LPAREN && before != KW_ALIGNAS && before != KW_ATTRIBUTE;
        has_initializer |= kind == TOK_ASSIGN && before != KW_OPERATOR && !has_parameters &&
                           parser->kind == TOK_LBRACKET;
        if (kind == TOK_LBRACE && !has_initializer &&
            !continues_after_braces(parser, has_parameters))
            return;
        before = kind;
    }
}

static void skip_simple_statement(Parser *parser) {
    while (!at_end_of_group(parser) && !parser_accept(parser, TOK_SEMICOLON)) skip_one(parser);
}

static void skip_head_and_body(Parser *parser) {
    parser_advance(parser);
    parser_accept(parser, KW_CONSTEXPR);
    if (parser->kind == TOK_LPAREN) skip_one(parser);
    skip_statement(parser);
}

static void skip_if(Parser *parser) {
    do {
        skip_head_and_body(parser);
        if (!parser_accept(parser, KW_ELSE)) return;
    } while (parser->kind == KW_IF);
    skip_statement(parser);
}

void skip_statement(Parser *parser) {
    parser_descend(parser);
    while (parser->kind == TOK_LBRACKET && parser_peek(parser, 1) == TOK_LBRACKET) skip_one(parser);
    switch (parser->kind) {
    case TOK_LBRACE: skip_one(parser); break;
    case KW_IF: skip_if(parser); break;
    case KW_FOR:
    case KW_WHILE:
    case KW_SWITCH: skip_head_and_body(parser); break;
    case KW_TRY: skip_function_body(parser); break;
    case KW_DO:
        parser_advance(parser);
        skip_statement(parser);
        skip_simple_statement(parser);
        break;
    default: skip_simple_statement(parser);
    }
    parser_ascend(parser);
}

bool colon_precedes_semicolon(const Parser *parser) {
    Parser scan = *parser;
    for (uint32_t open_questions = 0; !at_end_of_group(&scan); skip_one(&scan)) {
        if (scan.kind == TOK_SEMICOLON) return false;
        if (scan.kind == TOK_QUESTION) open_questions++;
        if (scan.kind == TOK_COLON && open_questions-- == 0) return true;
    }
    return false;
}

bool semicolon_follows(const Parser *parser) {
    Parser scan = *parser;
    while (!at_end_of_group(&scan) && scan.kind != TOK_SEMICOLON) skip_one(&scan);
    return scan.kind == TOK_SEMICOLON;
}

void parser_recover(Parser *parser, TokenIndex first, void (*skip)(Parser *)) {
    parser->failed = false;
    parser->angle_closes = false;
    parser->within = NULL;
    parser_seek(parser, first);
    parser->tentative++;
    skip(parser);
    parser->tentative--;
    if (!parser->failed && parser->at != first) return;
    parser->failed = false;
    parser_seek(parser, first);
    skip_simple_statement(parser);
}
