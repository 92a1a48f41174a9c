// if, switch and the loops. Each has a block of its own for what its head declares.
#include "sema/internal.h"

// condition: expression | decl-specifier-seq declarator (= initializer-clause | braced-init-list)
static Expr *check_condition(Sema *sema, Parser *parser, Variable **declared) {
    if (!starts_condition_declaration(parser)) {
        const SynExpr *syntax = parse_expression(parser);
        return parser->failed ? sema->error : check_expr(sema, syntax);
    }
    SynType syntax = {.specifiers = parse_specifiers(parser)};
    syntax.declarator = parse_declarator(parser, DECLARATOR_NAMED);
    if (parser->kind != TOK_ASSIGN && parser->kind != TOK_LBRACE)
        parser_fail_expecting(parser, "'='");
    if (parser->failed) return sema->error;
    Variable *variable = declare_local(sema, &syntax, resolve_type(sema, &syntax));
    Init init = parse_init(sema, parser);
    initialize_variable(sema, variable, &init);
    *declared = variable;
    return variable_expr(sema, variable, variable->decl.pos);
}

// ( init-statement? condition )
static Expr *check_head(Sema *sema, Parser *parser) {
    parser_expect(parser, TOK_LPAREN);
    if (semicolon_follows(parser)) check_simple_statement(sema, parser);
    Variable *variable = NULL;
    Expr *condition = check_condition(sema, parser, &variable);
    if (variable) append_declaration(sema, variable);
    return parser_expect(parser, TOK_RPAREN) ? condition : sema->error;
}

static void check_if_taken(Sema *sema, Parser *parser, bool is_taken) {
    if (!is_taken) {
        skip_statement(parser);
        return;
    }
    Block block = open_block(sema, parser_token(parser)->pos);
    check_statement(sema, parser);
    append_block(sema, &block);
}

static void check_if_constexpr(Sema *sema, Parser *parser) {
    bool was_constant = sema->frame.is_constant;
    sema->frame.is_constant = true;
    Expr *condition = to_condition(sema, check_head(sema, parser));
    sema->frame.is_constant = was_constant;
    uint64_t value = 0;
    bool is_known = require_integer(sema, condition, "the condition of 'if constexpr'", &value);
    sema->frame.body->function->decl.is_invalid |= !is_known;
    check_if_taken(sema, parser, is_known && value);
    if (parser_accept(parser, KW_ELSE)) check_if_taken(sema, parser, is_known && !value);
}

// A chain of else-ifs is long rather than deep, and has the limit of a chain.
static Stmt *check_else(Sema *sema, Parser *parser) {
    if (parser->kind != KW_IF) return check_substatement(sema, parser);
    Body *body = sema->frame.body;
    if (++body->else_depth > MAX_OPERATOR_CHAIN)
        diag_fatal(sema->context, parser_token(parser)->pos, "more than %d else-ifs are chained",
                   MAX_OPERATOR_CHAIN);
    Block block = open_block(sema, parser_token(parser)->pos);
    check_if(sema, parser);
    body->else_depth--;
    return close_block(sema, &block);
}

// if constexpr? ( init-statement? condition ) statement (else statement)?
void check_if(Sema *sema, Parser *parser) {
    Pos pos = pos_of(sema, parser_advance(parser));
    Block head = open_block(sema, pos);
    if (parser_accept(parser, KW_CONSTEXPR)) {
        check_if_constexpr(sema, parser);
    } else {
        Expr *condition = to_condition(sema, check_head(sema, parser));
        Stmt *statement = append_stmt(sema, STMT_IF, pos);
        statement->branch.condition = condition;
        statement->branch.if_true = check_substatement(sema, parser);
        if (parser_accept(parser, KW_ELSE)) statement->branch.if_false = check_else(sema, parser);
    }
    append_block(sema, &head);
}

// switch ( init-statement? condition ) statement
void check_switch(Sema *sema, Parser *parser) {
    Pos pos = pos_of(sema, parser_advance(parser));
    Body *body = sema->frame.body;
    Block head = open_block(sema, pos);
    Expr *value = to_integer(sema, check_head(sema, parser));
    Switch selection = {.statement = append_stmt(sema, STMT_SWITCH, pos), .guards = body->guards};
    selection.case_type = promoted_type_of(sema, value);
    selection.statement->selection.value =
        value->type->kind == TYPE_ENUM
            ? convert_arithmetic(sema, value, value->type->enumeration->promoted)
            : promote(sema, value);
    Switch *outer = body->selection;
    body->selection = &selection;
    selection.statement->selection.body = check_substatement(sema, parser);
    body->selection = outer;
    append_block(sema, &head);
}

Stmt *check_loop_body(Sema *sema, Parser *parser) {
    sema->frame.body->loop_depth++;
    Stmt *statement = check_substatement(sema, parser);
    sema->frame.body->loop_depth--;
    return statement;
}

Stmt *append_loop(Sema *sema, TokenIndex keyword) {
    Stmt *loop = append_stmt(sema, STMT_LOOP, pos_of(sema, keyword));
    const uint32_t *count = map_get(&sema->tokens->unroll_counts, keyword + 1);
    if (count) loop->loop.unroll = *count ? *count : UNROLL_FULLY;
    return loop;
}

static Stmt *begin_loop(Sema *sema, Parser *parser, TokenKind after_condition, TokenIndex keyword) {
    Stmt *loop = append_loop(sema, keyword);
    if (after_condition == TOK_RPAREN || parser->kind != after_condition)
        loop->loop.condition =
            to_condition(sema, check_condition(sema, parser, &loop->loop.variable));
    if (loop->loop.variable) guard_variable(sema, loop->loop.variable);
    parser_expect(parser, after_condition);
    return loop;
}

// while ( condition ) statement
void check_while(Sema *sema, Parser *parser) {
    TokenIndex token = parser_advance(parser);
    Block head = open_block(sema, pos_of(sema, token));
    parser_expect(parser, TOK_LPAREN);
    Stmt *loop = begin_loop(sema, parser, TOK_RPAREN, token);
    loop->loop.body = check_loop_body(sema, parser);
    append_block(sema, &head);
}

// do statement while ( expression ) ;
void check_do(Sema *sema, Parser *parser) {
    TokenIndex token = parser_advance(parser);
    Block head = open_block(sema, pos_of(sema, token));
    Stmt *loop = append_loop(sema, token);
    loop->loop.tests_last = true;
    loop->loop.body = check_loop_body(sema, parser);
    parser_expect(parser, KW_WHILE);
    parser_expect(parser, TOK_LPAREN);
    const SynExpr *condition = parse_expression(parser);
    if (parser_expect(parser, TOK_RPAREN) && parser_expect(parser, TOK_SEMICOLON))
        loop->loop.condition = to_condition(sema, check_expr(sema, condition));
    append_block(sema, &head);
}

// for ( init-statement condition? ; expression? ) statement
void check_for(Sema *sema, Parser *parser) {
    TokenIndex token = parser_advance(parser);
    Block head = open_block(sema, pos_of(sema, token));
    parser_expect(parser, TOK_LPAREN);
    if (colon_precedes_semicolon(parser)) {
        check_range_for(sema, parser, token);
    } else {
        check_simple_statement(sema, parser);
        Stmt *loop = begin_loop(sema, parser, TOK_SEMICOLON, token);
        const SynExpr *step = parser->kind == TOK_RPAREN ? NULL : parse_expression(parser);
        if (parser_expect(parser, TOK_RPAREN) && step)
            loop->loop.step = discard(sema, check_expr(sema, step));
        loop->loop.body = check_loop_body(sema, parser);
    }
    append_block(sema, &head);
}
