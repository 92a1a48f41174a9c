// Statements in sequence, and telling one kind from another.
#include "sema/internal.h"

static void refuse(Sema *sema, const char *message, Pos pos) {
    append_expression(sema, refused_expr(sema, basic_type(sema, TYPE_VOID), message, pos));
}

void refuse_try(Sema *sema, Pos pos) {
    refuse(sema, "'try' is not supported, because a device has no exceptions", pos);
}

// try compound-statement handler+. Its block may still say what an `auto` function returns.
static void check_try(Sema *sema, Parser *parser) {
    TokenIndex first = parser_advance(parser);
    refuse_try(sema, pos_of(sema, first));
    check_statement(sema, parser);
    parser_seek(parser, first);
    skip_function_body(parser);
}

// asm qualifiers ( balanced-tokens ) ;
static void check_asm(Sema *sema, Parser *parser) {
    refuse(sema, "'asm' is not supported: inline assembly cannot run on a device",
           pos_of(sema, parser_advance(parser)));
    while (parser->kind == KW_VOLATILE || parser->kind == KW_INLINE || parser->kind == KW_GOTO)
        parser_advance(parser);
    skip_brackets(parser, TOK_LPAREN);
    parser_expect(parser, TOK_SEMICOLON);
}

static void check_compound(Sema *sema, Parser *parser) {
    Block block = open_block(sema, parser_token(parser)->pos);
    check_statements(sema, parser);
    append_block(sema, &block);
}

void check_simple_statement(Sema *sema, Parser *parser) {
    if (parser_accept(parser, TOK_SEMICOLON)) return;
    if (starts_declaration(parser)) {
        check_simple_declaration(sema, parser, &(Declaration){0});
        return;
    }
    const SynExpr *syntax = parse_expression(parser);
    if (parser_expect(parser, TOK_SEMICOLON)) append_expression(sema, check_expr(sema, syntax));
}

// Attributes of a statement are hints. Those of a declaration are left for it to read.
static void skip_statement_attributes(Parser *parser) {
    TokenIndex first = parser->at;
    if (parse_attributes(parser, NULL) && starts_declaration(parser)) parser_seek(parser, first);
}

static bool check_any_label(Sema *sema, Parser *parser) {
    skip_statement_attributes(parser);
    if (parser->kind == KW_CASE || parser->kind == KW_DEFAULT)
        check_case(sema, parser);
    else if (parser->kind == TOK_NAME && parser_peek(parser, 1) == TOK_COLON)
        check_label(sema, parser);
    else
        return false;
    return true;
}

static void check_unlabelled(Sema *sema, Parser *parser) {
    switch (parser->kind) {
    case TOK_LBRACE: check_compound(sema, parser); break;
    case KW_IF: check_if(sema, parser); break;
    case KW_SWITCH: check_switch(sema, parser); break;
    case KW_WHILE: check_while(sema, parser); break;
    case KW_DO: check_do(sema, parser); break;
    case KW_FOR: check_for(sema, parser); break;
    case KW_BREAK:
    case KW_CONTINUE:
    case KW_GOTO: check_jump(sema, parser); break;
    case KW_RETURN: check_return(sema, parser); break;
    case KW_TRY: check_try(sema, parser); break;
    case KW_ASM: check_asm(sema, parser); break;
    case KW_NAMESPACE:
    case KW_USING:
    case KW_STATIC_ASSERT:
    case KW_TEMPLATE: check_declaration(sema, parser, &(Declaration){0}); break;
    default: check_simple_statement(sema, parser);
    }
}

// A syntax error costs one statement.
void check_statement(Sema *sema, Parser *parser) {
    if (parser->failed) return;
    TokenIndex first = parser->at;
    SyntaxMark mark = mark_syntax(sema);
    parser_descend(parser);
    while (check_any_label(sema, parser) && !parser->failed) first = parser->at;
    if (!parser->failed) check_unlabelled(sema, parser);
    release_syntax(sema, parser, mark);
    if (parser->failed) parser_recover(parser, first, skip_statement);
    parser_ascend(parser);
}

// { statement* }
void check_statements(Sema *sema, Parser *parser) {
    parser_expect(parser, TOK_LBRACE);
    while (parser->kind != TOK_RBRACE && parser->kind != TOK_END) check_statement(sema, parser);
    parser_expect(parser, TOK_RBRACE);
}

Stmt *check_substatement(Sema *sema, Parser *parser) {
    Block block = (sema->is_c ? open_block : open_inner_block)(sema, parser_token(parser)->pos);
    if (parser->kind == TOK_LBRACE)
        check_statements(sema, parser);
    else
        check_statement(sema, parser);
    return close_block(sema, &block);
}
