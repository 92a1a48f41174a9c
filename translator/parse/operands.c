// Primary and postfix expressions, lists and lambdas.
#include "parse/internal.h"

static bool starts_designator(const Parser *parser) {
    if (parser->kind != TOK_LBRACKET) return parser->kind == TOK_DOT;
    TokenKind after = kind_after_brackets(parser);
    return after == TOK_ASSIGN || after == TOK_DOT || after == TOK_LBRACKET;
}

// (. identifier | [ constant-expression ])+ (= initializer-clause | braced-init-list).
// `.a.b = 1` is read as `.a = {.b = 1}`.
static SynExpr *parse_designated(Parser *parser) {
    SynExpr *expr = syn_expr(parser, SYN_DESIGNATED, parser_advance(parser));
    if (expr->op == TOK_DOT) {
        expr->name = parse_type_name(parser);
    } else {
        expr->right = parse_constant_expression(parser);
        parser_expect(parser, TOK_RBRACKET);
    }
    if (starts_designator(parser)) {
        parser_descend(parser);
        expr->left = syn_expr(parser, SYN_BRACES, parser->at);
        expr->left->left = parse_designated(parser);
        parser_ascend(parser);
        return expr;
    }
    if (parser->kind != TOK_LBRACE) parser_expect(parser, TOK_ASSIGN);
    expr->left = parse_initializer_clause(parser);
    return expr;
}

static SynExpr *parse_list_item(Parser *parser, bool in_braces) {
    if (in_braces && starts_designator(parser)) return parse_designated(parser);
    SynExpr *item = parse_initializer_clause(parser);
    if (parser->kind != TOK_ELLIPSIS) return item;
    SynExpr *expansion = syn_expr(parser, SYN_EXPANSION, parser_advance(parser));
    expansion->left = item;
    return expansion;
}

// ( initializer-list? ) | { initializer-list? ,? }
SynExpr *parse_expression_list(Parser *parser, TokenKind opening) {
    TokenKind closing = opening == TOK_LBRACE ? TOK_RBRACE : TOK_RPAREN;
    SynExpr *first = NULL;
    parser_descend(parser);
    bool angle_closed = open_bracket(parser, opening);
    for (SynExpr **link = &first; parser->kind != closing; link = &(*link)->next) {
        *link = parse_list_item(parser, opening == TOK_LBRACE);
        if (!parser_accept(parser, TOK_COMMA)) break;
        if (parser->kind == TOK_RPAREN) parser_fail_expecting(parser, "an expression");
    }
    close_bracket(parser, closing, angle_closed);
    parser_ascend(parser);
    return first;
}

SynExpr *parse_direct_initializer(Parser *parser) {
    bool is_braced = parser->kind == TOK_LBRACE;
    SynExpr *list = syn_expr(parser, is_braced ? SYN_BRACES : SYN_LIST, parser->at);
    list->left = parse_expression_list(parser, is_braced ? TOK_LBRACE : TOK_LPAREN);
    return list;
}

// capture: &? identifier (initializer | ...)? | this | * this
static SynCapture *parse_capture(Parser *parser) {
    SynCapture *capture = SYN_NEW_NODE(parser, SynCapture);
    capture->token = parser->at;
    if (parser->kind == KW_THIS || parser->kind == TOK_STAR) {
        capture->by_reference = !parser_accept(parser, TOK_STAR);
        parser_expect(parser, KW_THIS);
        return capture;
    }
    capture->by_reference = parser_accept(parser, TOK_AMP);
    capture->token = parser->at;
    capture->name = parser_expect_name(parser);
    if (parser_accept(parser, TOK_ASSIGN))
        capture->initializer = parse_initializer_clause(parser);
    else if (parser->kind == TOK_LPAREN || parser->kind == TOK_LBRACE)
        capture->initializer = parse_direct_initializer(parser);
    else
        capture->is_expansion = parser_accept(parser, TOK_ELLIPSIS);
    return capture;
}

// [ (& | =)? capture-list? ] lambda-declarator? compound-statement
SynExpr *parse_lambda(Parser *parser) {
    SynExpr *expr = syn_expr(parser, SYN_LAMBDA, parser->at);
    SynLambda *lambda = expr->lambda = SYN_NEW_NODE(parser, SynLambda);
    bool angle_closed = open_bracket(parser, TOK_LBRACKET);
    if (parser->kind == TOK_ASSIGN ||
        (parser->kind == TOK_AMP && parser_peek(parser, 1) != TOK_NAME)) {
        lambda->default_capture = parser->kind;
        parser_advance(parser);
        if (parser->kind != TOK_RBRACKET) parser_expect(parser, TOK_COMMA);
    }
    for (SynCapture **link = &lambda->captures; parser->kind != TOK_RBRACKET;
         link = &(*link)->next) {
        *link = parse_capture(parser);
        if (!parser_accept(parser, TOK_COMMA)) break;
    }
    close_bracket(parser, TOK_RBRACKET, angle_closed);
    if (parser->kind == TOK_LT)
        parser_fail(parser, "a lambda's template parameters are C++20; use 'auto' parameters");
    SynAttribute *ignored = parse_attributes(parser, NULL);
    lambda->function = parse_function_suffix(parser, &ignored);
    lambda->body = skip_brackets(parser, TOK_LBRACE);
    return expr;
}

// (cast-expression op)? ... (op cast-expression)?, from the first operator or the ellipsis on
static void parse_fold(Parser *parser, SynExpr *fold) {
    fold->kind = SYN_FOLD;
    if (fold->left) fold->op = parser->list->tokens[parser_advance(parser)].kind;
    parser_expect(parser, TOK_ELLIPSIS);
    if (fold->left && parser->kind == TOK_RPAREN) return;
    if (!is_fold_operator(parser->kind) || (fold->left && parser->kind != fold->op))
        parser_fail_expecting(parser, "the fold's operator");
    fold->op = parser->list->tokens[parser_advance(parser)].kind;
    fold->right = parse_cast_expression(parser);
}

// ( expression ) | fold-expression
static SynExpr *parse_parentheses(Parser *parser) {
    SynExpr *expr = syn_expr(parser, SYN_PARENTHESES, parser->at);
    bool angle_closed = open_bracket(parser, TOK_LPAREN);
    if (parser->kind == TOK_LBRACE)
        parser_fail(parser, "statement expressions are not supported; use a lambda");
    if (parser->kind != TOK_ELLIPSIS) expr->left = parse_expression(parser);
    if (!expr->left || is_fold_operator(parser->kind)) parse_fold(parser, expr);
    close_bracket(parser, TOK_RPAREN, angle_closed);
    return expr;
}

// cast-keyword < type-id > ( expression )
static SynExpr *parse_named_cast(Parser *parser) {
    SynExpr *cast = syn_expr(parser, SYN_CAST, parser_advance(parser));
    parser_expect(parser, TOK_LT);
    cast->type = parse_type(parser);
    parse_closing_angle(parser);
    bool angle_closed = open_bracket(parser, TOK_LPAREN);
    cast->left = parse_expression(parser);
    close_bracket(parser, TOK_RPAREN, angle_closed);
    return cast;
}

static SynExpr *parse_construction(Parser *parser, SynSpecifiers specifiers) {
    SynExpr *expr = syn_expr(parser, SYN_CONSTRUCT, specifiers.token);
    expr->type = SYN_NEW_NODE(parser, SynType);
    expr->type->specifiers = specifiers;
    expr->type->declarator.token = specifiers.token;
    expr->left = parse_direct_initializer(parser);
    return expr;
}

// trait ( template-argument-list ) | __builtin_offsetof ( type-id , member-designator )
static SynExpr *parse_trait(Parser *parser) {
    bool is_offsetof = parser_token(parser)->name == NAME_BUILTIN_OFFSETOF;
    SynExpr *expr =
        syn_expr(parser, is_offsetof ? SYN_OFFSETOF : SYN_TRAIT, parser_advance(parser));
    bool angle_closed = open_bracket(parser, TOK_LPAREN);
    if (is_offsetof) {
        expr->type = parse_type(parser);
        parser_expect(parser, TOK_COMMA);
        expr->left = parse_postfix_expression(parser);
    } else {
        expr->arguments = parse_arguments_until(parser, TOK_RPAREN);
    }
    close_bracket(parser, TOK_RPAREN, angle_closed);
    return expr;
}

static SynExpr *parse_named_operand(Parser *parser) {
    Name first = parser_token(parser)->name;
    if (parser->kind == TOK_NAME && first >= NAME_BUILTIN_OFFSETOF &&
        first <= NAME_IS_NOTHROW_CONSTRUCTIBLE && parser_peek(parser, 1) == TOK_LPAREN)
        return parse_trait(parser);
    TokenIndex token = parser->at;
    SynName *name = parse_expression_name(parser);
    if (parser->kind == TOK_LBRACE)
        return parse_construction(parser,
                                  (SynSpecifiers){.token = token, .kind = SYN_NAMED, .name = name});
    SynExpr *expr = syn_expr(parser, SYN_NAME, name->token);
    expr->name = name;
    return expr;
}

static SynExpr *parse_primary(Parser *parser) {
    switch (parser->kind) {
    case TOK_NUMBER:
    case TOK_CHARACTER:
    case KW_TRUE:
    case KW_FALSE:
    case KW_NULLPTR:
    case KW_THIS: return syn_expr(parser, SYN_LITERAL, parser_advance(parser));
    case TOK_STRING: {
        SynExpr *string = syn_expr(parser, SYN_LITERAL, parser->at);
        while (parser_accept(parser, TOK_STRING)) string->count++;
        return string;
    }
    case TOK_LPAREN: return parse_parentheses(parser);
    case TOK_LBRACKET: return parse_lambda(parser);
    case KW_STATIC_CAST:
    case KW_DYNAMIC_CAST:
    case KW_CONST_CAST:
    case KW_REINTERPRET_CAST: return parse_named_cast(parser);
    default: break;
    }
    if (starts_name(parser)) return parse_named_operand(parser);
    if (is_basic_type_keyword(parser->kind) || parser->kind == KW_TYPENAME)
        return parse_construction(parser, parse_simple_type_specifier(parser));
    parser_fail_expecting(parser, "an expression");
    return syn_expr(parser, SYN_LITERAL, parser->at);
}

// [ expr-or-braces ] | ( expression-list ) | (. | ->) name | ++ | --; NULL if none is here
static SynExpr *try_postfix_operator(Parser *parser, const SynExpr *operand) {
    SynExpr *expr;
    switch (parser->kind) {
    case TOK_LBRACKET: {
        expr = syn_expr(parser, SYN_INDEX, parser->at);
        bool angle_closed = open_bracket(parser, TOK_LBRACKET);
        expr->right = parse_expression_or_braces(parser);
        close_bracket(parser, TOK_RBRACKET, angle_closed);
        return expr;
    }
    case TOK_LPAREN:
        expr = syn_expr(parser, SYN_CALL, operand->token);
        expr->right = parse_expression_list(parser, TOK_LPAREN);
        return expr;
    case TOK_DOT:
    case TOK_ARROW:
        expr = syn_expr(parser, SYN_MEMBER, parser_advance(parser));
        expr->name = parse_member_name(parser, operand, expr->op);
        expr->token = expr->name->token;
        return expr;
    case TOK_INCREMENT:
    case TOK_DECREMENT: return syn_expr(parser, SYN_POSTFIX, parser_advance(parser));
    default: return NULL;
    }
}

SynExpr *parse_postfix_operators(Parser *parser, SynExpr *operand) {
    uint32_t length = 0;
    for (SynExpr *expr; (expr = try_postfix_operator(parser, operand)); operand = expr) {
        expr->left = operand;
        if (++length > MAX_OPERATOR_CHAIN)
            parser_fail(parser, "an expression chains more than %d operators", MAX_OPERATOR_CHAIN);
    }
    return operand;
}

SynExpr *parse_postfix_expression(Parser *parser) {
    return parse_postfix_operators(parser, parse_primary(parser));
}
