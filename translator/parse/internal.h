// What the parser's files share.
#ifndef CLF_PARSE_INTERNAL_H
#define CLF_PARSE_INTERNAL_H

#include "base/diagnostics.h"
#include "base/names.h"
#include "parse/parser.h"

#define SYN_NEW_NODE(parser, T) ARENA_NEW(&(parser)->context->syntax, T)

static inline ParserMark mark_of(const Parser *parser) {
    return (ParserMark){parser->at, parser->kind, parser->failed};
}

// A tentative parse reports nothing. It ends in one of the two calls below.
ParserMark tentative_begin(Parser *parser);
void tentative_rewind(Parser *parser, ParserMark mark);
bool tentative_keep_if(Parser *parser, ParserMark mark, bool condition); // else rewinds

// Angle brackets mean nothing inside other brackets. Returns what close_bracket restores.
bool open_bracket(Parser *parser, TokenKind opening);
void close_bracket(Parser *parser, TokenKind closing, bool angle_closed);

static inline bool starts_name(const Parser *parser) {
    return parser->kind == TOK_NAME || parser->kind == TOK_SCOPE || parser->kind == KW_DECLTYPE ||
           parser->kind == KW_OPERATOR;
}

static inline TokenKind kind_after_brackets(const Parser *parser) {
    return parser->list->tokens[parser_token(parser)->partner + 1].kind;
}

SynName *parse_expression_name(Parser *parser);
SynName *parse_member_name(Parser *parser, const SynExpr *object, TokenKind op);
SynArgument *parse_arguments_until(Parser *parser, TokenKind closing);

bool is_basic_type_keyword(TokenKind kind);
bool is_tag_keyword(TokenKind kind);
bool starts_type(Parser *parser);
uint32_t parse_qualifiers(Parser *parser);
SynSpecifiers parse_type_specifiers(Parser *parser);
SynSpecifiers parse_simple_type_specifier(Parser *parser);

SynType *try_parse_type(Parser *parser); // NULL, with nothing consumed, if there is none
SynType *parse_type_without_suffixes(Parser *parser);
SynDerivation *parse_array_suffix(Parser *parser);
SynDerivation *parse_function_suffix(Parser *parser, SynAttribute **attributes);

SynExpr *syn_expr(Parser *parser, SynExprKind kind, TokenIndex token);
SynExpr *parse_cast_expression(Parser *parser);
SynExpr *parse_postfix_expression(Parser *parser);
SynExpr *parse_postfix_operators(Parser *parser, SynExpr *operand);
SynExpr *parse_expression_list(Parser *parser, TokenKind opening);
SynExpr *parse_lambda(Parser *parser);
bool is_fold_operator(TokenKind kind);

#endif
