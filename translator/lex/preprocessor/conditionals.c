// #if and its family: choosing groups, skipping the others, and noticing include guards.
#include "base/diagnostics.h"
#include "lex/preprocessor/preprocessor.h"

static bool opens_conditional(Name name) {
    return name == NAME_PP_IF || name == NAME_PP_IFDEF || name == NAME_PP_IFNDEF;
}

bool is_conditional_directive(Name name) {
    return name >= NAME_PP_IF && name <= NAME_PP_ENDIF;
}

// Stops before the directive that ends the group.
static void skip_group(Scanner *scanner) {
    uint32_t depth = 0;
    for (Token token; (token = scanner_next(scanner)).kind != TOK_END;) {
        if (token.kind != TOK_HASH || !(token.flags & TOKEN_STARTS_LINE)) continue;
        scanner->stops_at_line_end = true;
        Name name = scanner_next(scanner).name;
        scanner->stops_at_line_end = false;
        if (opens_conditional(name)) {
            depth++;
        } else if (depth == 0 && is_conditional_directive(name)) {
            scanner_rewind(scanner, token);
            return;
        } else if (name == NAME_PP_ENDIF) {
            depth--;
        }
    }
}

static bool holds(Preprocessor *preprocessor, Token directive, const TokenBuffer *line) {
    if (directive.name == NAME_PP_ELSE) return true;
    if (directive.name == NAME_PP_IF || directive.name == NAME_PP_ELIF) {
        begin_line(preprocessor, line);
        bool value = evaluate_if_directive(preprocessor);
        end_token_list(preprocessor);
        return value;
    }
    if (!check_macro_name(preprocessor, line->items[0])) return false;
    warn_of_extra_tokens(preprocessor, directive, line->items[1]);
    bool wants_defined = directive.name == NAME_PP_IFDEF || directive.name == NAME_PP_ELIFDEF;
    return (find_macro(preprocessor, line->items[0].name) != NULL) == wants_defined;
}

// The NAME of `#ifndef NAME`, `#if !defined NAME` or `#if !defined(NAME)`, else 0.
static Name guard_of(Token directive, const Token *line) {
    if (directive.name == NAME_PP_IFDEF) return NAME_NONE;
    bool has_parentheses = false;
    if (directive.name == NAME_PP_IF) {
        if (line[0].kind != TOK_NOT || !is_name(line[1], NAME_PP_DEFINED)) return NAME_NONE;
        has_parentheses = line[2].kind == TOK_LPAREN;
        line += 2 + has_parentheses;
    }
    if (line[0].kind != TOK_NAME || (has_parentheses && line[1].kind != TOK_RPAREN))
        return NAME_NONE;
    return line[1 + has_parentheses].kind == TOK_END ? line[0].name : NAME_NONE;
}

static void run_endif(Preprocessor *preprocessor) {
    OpenFile *open = preprocessor->open;
    Name guard = VEC_LAST(preprocessor->conditionals).guard;
    preprocessor->conditionals.count--;
    if (guard && scanner_peek(&open->scanner).kind == TOK_END) open->file->guard = guard;
}

void run_conditional(Preprocessor *preprocessor, Token hash, Token directive,
                     const TokenBuffer *line) {
    Context *context = preprocessor->context;
    OpenFile *open = preprocessor->open;
    const char *spelling = name_text(context, directive.name);
    if (opens_conditional(directive.name)) {
        Name guard = hash.pos == open->first_token ? guard_of(directive, line->items) : NAME_NONE;
        VEC_PUSH(&context->arena, preprocessor->conditionals,
                 (Conditional){.directive = directive, .guard = guard});
    } else if (preprocessor->conditionals.count == open->outer_conditionals) {
        diag_error(context, directive.pos, "#%s without #if", spelling);
        return;
    }
    if (directive.name == NAME_PP_ELSE || directive.name == NAME_PP_ENDIF)
        warn_of_extra_tokens(preprocessor, directive, line->items[0]);
    if (directive.name == NAME_PP_ENDIF) {
        run_endif(preprocessor);
        return;
    }

    Conditional *conditional = &VEC_LAST(preprocessor->conditionals);
    if (conditional->has_else) {
        diag_error(context, directive.pos, "#%s after #else", spelling);
        diag_note(context, conditional->directive.pos, "the conditional starts here");
    }
    if (!opens_conditional(directive.name)) conditional->guard = NAME_NONE;
    conditional->has_else |= directive.name == NAME_PP_ELSE;
    if (!conditional->was_taken && holds(preprocessor, directive, line))
        conditional->was_taken = true;
    else
        skip_group(&open->scanner);
}

void close_conditionals(Preprocessor *preprocessor) {
    if (preprocessor->conditionals.count == preprocessor->open->outer_conditionals) return;
    Token directive = VEC_LAST(preprocessor->conditionals).directive;
    diag_fatal(preprocessor->context, directive.pos,
               "unterminated #%s: the file ends before its #endif",
               name_text(preprocessor->context, directive.name));
}
