// The parser's position: errors, tentative parses and the limit on nesting.
#include "parse/internal.h"

Parser parser_at(Context *context, const TokenList *list, const Oracle *oracle, TokenIndex at) {
    Parser parser = {.context = context, .list = list, .oracle = oracle};
    parser_seek(&parser, at);
    return parser;
}

static void stop(Parser *parser) {
    parser_seek(parser, parser->list->count - 1);
    parser->failed = true;
}

static bool is_silent(const Parser *parser) {
    return parser->failed || parser->tentative;
}

void parser_fail(Parser *parser, const char *format, ...) {
    if (!is_silent(parser)) {
        va_list arguments;
        va_start(arguments, format);
        diag_report(parser->context, SEVERITY_ERROR, parser_token(parser)->pos, format, arguments);
        va_end(arguments);
    }
    stop(parser);
}

void parser_fail_expecting(Parser *parser, const char *expected) {
    if (is_silent(parser)) {
        stop(parser);
    } else if (parser->kind == TOK_END) {
        parser_seek(parser, parser->at - (parser->at > 0));
        parser_fail(parser, "expected %s at the end of the input", expected);
    } else {
        const char *found = parser->kind <= TOK_STRING
                                ? name_text(parser->context, parser_token(parser)->name)
                                : token_kind_text(parser->kind);
        parser_fail(parser, "expected %s before '%.40s'", expected, found);
    }
}

bool parser_expect(Parser *parser, TokenKind kind) {
    if (parser_accept(parser, kind)) return true;
    if (is_silent(parser)) {
        stop(parser);
    } else if (kind == TOK_SEMICOLON) {
        // The semicolon is missing from the line before, which is where the user must look.
        parser_seek(parser, parser->at - 1);
        parser_fail(parser, "expected ';' after this");
    } else {
        parser_fail_expecting(parser,
                              arena_printf(&parser->context->arena, "'%s'", token_kind_text(kind)));
    }
    return false;
}

Name parser_expect_name(Parser *parser) {
    if (parser->kind == TOK_NAME) return parser->list->tokens[parser_advance(parser)].name;
    parser_fail_expecting(parser, "a name");
    return NAME_NONE;
}

void parser_descend(Parser *parser) {
    if (++parser->depth > MAX_NESTING)
        diag_fatal(parser->context, parser_token(parser)->pos,
                   "nesting is deeper than the limit of %d", MAX_NESTING);
}

void parser_ascend(Parser *parser) {
    parser->depth--;
}

ParserMark tentative_begin(Parser *parser) {
    parser->tentative++;
    return mark_of(parser);
}

void tentative_rewind(Parser *parser, ParserMark mark) {
    parser->tentative--;
    parser->at = mark.at;
    parser->kind = mark.kind;
    parser->failed = mark.failed;
}

bool tentative_keep_if(Parser *parser, ParserMark mark, bool condition) {
    if (parser->failed || !condition) {
        tentative_rewind(parser, mark);
        return false;
    }
    parser->tentative--;
    return true;
}

bool open_bracket(Parser *parser, TokenKind opening) {
    bool angle_closed = parser->angle_closes;
    parser_expect(parser, opening);
    parser->angle_closes = false;
    return angle_closed;
}

void close_bracket(Parser *parser, TokenKind closing, bool angle_closed) {
    parser_expect(parser, closing);
    parser->angle_closes = angle_closed;
}

bool parse_closing_angle(Parser *parser) {
    if (parser->kind != TOK_SHR) return parser_expect(parser, TOK_GT);
    parser->kind = TOK_GT;
    return true;
}
