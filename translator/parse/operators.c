// Expressions from the comma down to the prefix operators.
#include "lex/precedence.h"
#include "parse/internal.h"

bool is_fold_operator(TokenKind kind) {
    return (precedences[kind] && kind != TOK_QUESTION) || is_assignment(kind);
}

// An operator before `...` belongs to a fold, which the enclosing parentheses read.
static bool at_fold(const Parser *parser) {
    return parser_peek(parser, 1) == TOK_ELLIPSIS;
}

SynExpr *syn_expr(Parser *parser, SynExprKind kind, TokenIndex token) {
    SynExpr *expr = SYN_NEW_NODE(parser, SynExpr);
    expr->kind = (uint8_t)kind;
    expr->op = parser->list->tokens[token].kind;
    expr->token = token;
    return expr;
}

// A node for the current token, which it passes.
static SynExpr *take(Parser *parser, SynExprKind kind) {
    return syn_expr(parser, kind, parser_advance(parser));
}

// ( type-id ), or NULL with nothing consumed
static SynType *try_parenthesized_type(Parser *parser) {
    if (parser->kind != TOK_LPAREN) return NULL;
    ParserMark mark = tentative_begin(parser);
    bool angle_closed = open_bracket(parser, TOK_LPAREN);
    SynType *type = try_parse_type(parser);
    parser->angle_closes = angle_closed;
    return tentative_keep_if(parser, mark, type && parser_accept(parser, TOK_RPAREN)) ? type : NULL;
}

// sizeof unary-expression | sizeof ( type-id ) | sizeof ... ( identifier ); and alignof, typeid
// and noexcept alike
static SynExpr *parse_query(Parser *parser) {
    SynExpr *query = take(parser, SYN_QUERY);
    if (query->op == KW_SIZEOF && parser_accept(parser, TOK_ELLIPSIS)) {
        query->kind = SYN_PACK_SIZE;
        parser_expect(parser, TOK_LPAREN);
        query->name = parse_type_name(parser);
        parser_expect(parser, TOK_RPAREN);
        return query;
    }
    if (query->op != KW_NOEXCEPT) query->type = try_parenthesized_type(parser);
    if (!query->type && (query->op == KW_TYPEID || query->op == KW_NOEXCEPT)) {
        bool angle_closed = open_bracket(parser, TOK_LPAREN);
        query->left = parse_expression(parser);
        close_bracket(parser, TOK_RPAREN, angle_closed);
    } else if (!query->type) {
        query->left = parse_cast_expression(parser);
    }
    return query->op == KW_TYPEID ? parse_postfix_operators(parser, query) : query;
}

// new-type-id: type-specifier-seq ptr-operator* ([ expression ] ([ constant-expression ])*)?
static SynType *parse_new_type(Parser *parser) {
    SynType *type = parse_type_without_suffixes(parser);
    SynDerivation **link = &type->declarator.derivations;
    while (*link) link = &(*link)->next;
    while (parser->kind == TOK_LBRACKET) {
        SynDerivation *array = parse_array_suffix(parser);
        array->next = *link;
        *link = array;
    }
    return type;
}

// The outermost bound is no part of the type, since it need not be constant.
static void detach_count(SynExpr *expr) {
    SynDerivation **link = &expr->allocation->type->declarator.derivations;
    while (*link && (*link)->next) link = &(*link)->next;
    if (!*link || (*link)->kind != SYN_ARRAY) return;
    expr->is_array = true;
    expr->allocation->count = (*link)->length;
    *link = NULL;
}

// new new-placement? (new-type-id | ( type-id )) new-initializer?
static SynExpr *parse_new(Parser *parser) {
    SynExpr *expr = take(parser, SYN_NEW);
    SynNew *allocation = expr->allocation = SYN_NEW_NODE(parser, SynNew);
    allocation->type = try_parenthesized_type(parser);
    if (!allocation->type && parser->kind == TOK_LPAREN) {
        allocation->placement = parse_expression_list(parser, TOK_LPAREN);
        allocation->type = try_parenthesized_type(parser);
    }
    if (!allocation->type) allocation->type = parse_new_type(parser);
    detach_count(expr);
    if (parser->kind == TOK_LPAREN || parser->kind == TOK_LBRACE)
        allocation->initializer = parse_direct_initializer(parser);
    return expr;
}

// delete ([ ])? cast-expression
static SynExpr *parse_delete(Parser *parser) {
    SynExpr *expr = take(parser, SYN_DELETE);
    expr->is_array = parser->kind == TOK_LBRACKET && parser_peek(parser, 1) == TOK_RBRACKET;
    if (expr->is_array) skip_brackets(parser, TOK_LBRACKET);
    expr->left = parse_cast_expression(parser);
    return expr;
}

// ( type-id ) cast-expression | ( type-id ) braced-init-list, or NULL with nothing consumed
static SynExpr *try_cast(Parser *parser) {
    ParserMark mark = tentative_begin(parser);
    SynType *type = try_parenthesized_type(parser);
    const SynDerivation *last = type ? outermost_derivation(&type->declarator) : NULL;
    bool is_construction = last && last->kind == SYN_FUNCTION; // as in (T()) + x
    if (!tentative_keep_if(parser, mark, type && !is_construction)) return NULL;
    bool is_literal = parser->kind == TOK_LBRACE;
    SynExpr *cast = syn_expr(parser, is_literal ? SYN_CONSTRUCT : SYN_CAST, mark.at);
    cast->type = type;
    cast->left = is_literal ? parse_direct_initializer(parser) : parse_cast_expression(parser);
    return is_literal ? parse_postfix_operators(parser, cast) : cast;
}

static SynExpr *parse_unary_expression(Parser *parser) {
    bool is_global = parser->kind == TOK_SCOPE &&
                     (parser_peek(parser, 1) == KW_NEW || parser_peek(parser, 1) == KW_DELETE);
    if (is_global) parser_advance(parser);
    SynExpr *expr = NULL;
    switch (parser->kind) {
    case TOK_INCREMENT:
    case TOK_DECREMENT:
    case TOK_STAR:
    case TOK_AMP:
    case TOK_PLUS:
    case TOK_MINUS:
    case TOK_NOT:
    case TOK_TILDE:
        expr = take(parser, SYN_PREFIX);
        expr->left = parse_cast_expression(parser);
        return expr;
    case KW_SIZEOF:
    case KW_ALIGNOF:
    case KW_TYPEID:
    case KW_NOEXCEPT: return parse_query(parser);
    case KW_NEW:
    case KW_DELETE:
        expr = parser->kind == KW_NEW ? parse_new(parser) : parse_delete(parser);
        expr->is_global = is_global;
        return expr;
    case TOK_LPAREN: expr = try_cast(parser); break;
    default: break;
    }
    return expr ? expr : parse_postfix_expression(parser);
}

SynExpr *parse_cast_expression(Parser *parser) {
    parser_descend(parser);
    SynExpr *expr = parse_unary_expression(parser);
    parser_ascend(parser);
    return expr;
}

static Precedence current_precedence(const Parser *parser) {
    Precedence precedence = precedences[parser->kind];
    if (precedence < LOGICAL_OR || at_fold(parser)) return NOT_BINARY;
    bool is_angle = parser->kind == TOK_GT || parser->kind == TOK_SHR;
    return is_angle && parser->angle_closes ? NOT_BINARY : precedence;
}

static SynExpr *extend_chain(Parser *parser, SynExpr *left, uint32_t *length) {
    if (++*length > MAX_OPERATOR_CHAIN)
        parser_fail(parser, "an expression chains more than %d operators", MAX_OPERATOR_CHAIN);
    SynExpr *expr = take(parser, SYN_BINARY);
    expr->left = left;
    return expr;
}

static SynExpr *parse_binary(Parser *parser, Precedence weakest) {
    SynExpr *expr = parse_cast_expression(parser);
    uint32_t length = 0;
    for (Precedence own; (own = current_precedence(parser)) >= weakest;) {
        expr = extend_chain(parser, expr, &length);
        expr->right = parse_binary(parser, own + 1);
    }
    return expr;
}

// throw assignment-expression?
static SynExpr *parse_throw(Parser *parser) {
    SynExpr *expr = take(parser, SYN_THROW);
    if (parser->kind != TOK_SEMICOLON && parser->kind != TOK_COLON && parser->kind != TOK_COMMA &&
        !is_closing_bracket(parser->kind))
        expr->left = parse_initializer_clause(parser);
    return expr;
}

// conditional-expression: logical-or-expression (? expression : assignment-expression)?
SynExpr *parse_constant_expression(Parser *parser) {
    SynExpr *condition = parse_binary(parser, LOGICAL_OR);
    if (parser->kind != TOK_QUESTION) return condition;
    SynExpr *expr = take(parser, SYN_CONDITIONAL);
    parser_descend(parser);
    expr->left = condition;
    expr->right = parse_expression(parser);
    parser_expect(parser, TOK_COLON);
    expr->right->next = parse_initializer_clause(parser);
    parser_ascend(parser);
    return expr;
}

// assignment-expression: conditional-expression (assignment-operator initializer-clause)?
static SynExpr *parse_assignment(Parser *parser) {
    parser_descend(parser);
    SynExpr *expr =
        parser->kind == KW_THROW ? parse_throw(parser) : parse_constant_expression(parser);
    if (is_assignment(parser->kind) && !at_fold(parser)) {
        SynExpr *target = expr;
        expr = take(parser, SYN_BINARY);
        expr->left = target;
        expr->right = parse_initializer_clause(parser);
    }
    parser_ascend(parser);
    return expr;
}

SynExpr *parse_initializer_clause(Parser *parser) {
    return parser->kind == TOK_LBRACE ? parse_direct_initializer(parser) : parse_assignment(parser);
}

// expression: assignment-expression (, assignment-expression)*
SynExpr *parse_expression(Parser *parser) {
    SynExpr *expr = parse_assignment(parser);
    uint32_t length = 0;
    while (parser->kind == TOK_COMMA && !at_fold(parser)) {
        expr = extend_chain(parser, expr, &length);
        expr->right = parse_assignment(parser);
    }
    return expr;
}

SynExpr *parse_expression_or_braces(Parser *parser) {
    return parser->kind == TOK_LBRACE ? parse_direct_initializer(parser) : parse_expression(parser);
}
