// Recognises directives, and carries out #include, #line, #undef, #error and #warning.
#include "base/diagnostics.h"
#include "lex/characters.h"
#include "lex/literal.h"
#include "lex/preprocessor/preprocessor.h"

void read_line(Preprocessor *preprocessor, Scanner *scanner, Name directive, TokenBuffer *line) {
    bool expects_header = directive == NAME_PP_INCLUDE || directive == NAME_PP_INCLUDE_NEXT;
    bool is_condition = directive == NAME_PP_IF || directive == NAME_PP_ELIF;
    Token previous = {0};
    do {
        Token token = expects_header ? scanner_next_header_name(scanner) : scanner_next(scanner);
        expects_header =
            is_condition && token.kind == TOK_LPAREN && is_name(previous, NAME_PP_HAS_INCLUDE);
        VEC_PUSH(&preprocessor->context->arena, *line, token);
        previous = token;
    } while (previous.kind != TOK_END);
}

void begin_line(Preprocessor *preprocessor, const TokenBuffer *line) {
    begin_token_list(preprocessor, line->items, line->count - 1, VEC_LAST(*line).pos);
}

void warn_of_extra_tokens(Preprocessor *preprocessor, Token directive, Token next) {
    if (next.kind == TOK_END) return;
    diag_warning(preprocessor->context, next.pos, "extra tokens at the end of #%s",
                 name_text(preprocessor->context, directive.name));
}

// header-name, or the tokens that a macro spells one with: string-literal | < tokens >
bool read_header_name(Preprocessor *preprocessor, HeaderName *header) {
    Context *context = preprocessor->context;
    Token token = read_expanded(preprocessor);
    Text text = {.arena = &context->arena};
    text_add(&text, token_spelling(context, token));
    header->pos = token.pos;
    header->is_quoted = text.bytes[0] == '"';
    if (token.kind == TOK_LT) {
        while (token.kind != TOK_GT && token.kind != TOK_END) {
            token = read_expanded(preprocessor);
            if (token.flags & TOKEN_SPACING) text_add_char(&text, ' ');
            text_add(&text, token_spelling(context, token));
        }
    }
    if (text.length <= 2 || (text.bytes[0] != '<' && !header->is_quoted) ||
        text.bytes[text.length - 1] != (header->is_quoted ? '"' : '>')) {
        diag_error(context, header->pos, "expected a header name, as \"FILE\" or <FILE>");
        return false;
    }
    text.bytes[text.length - 1] = '\0';
    header->text = text.bytes + 1;
    return true;
}

static void run_include(Preprocessor *preprocessor, Token directive, const TokenBuffer *line) {
    HeaderName header = {.is_next = directive.name == NAME_PP_INCLUDE_NEXT};
    begin_line(preprocessor, line);
    if (!read_header_name(preprocessor, &header)) diag_abandon(preprocessor->context);
    warn_of_extra_tokens(preprocessor, directive, read_expanded(preprocessor));
    end_token_list(preprocessor);
    const File *includer = preprocessor->open->file;
    File *file = files_find_header(&preprocessor->files, header, includer);
    if (!file) files_report_missing(&preprocessor->files, header, includer);
    enter_file(preprocessor, file, header.pos);
}

// Decimal, even with a leading zero.
static bool read_line_number(Context *context, Token token, uint32_t *number) {
    uint64_t value = 0;
    const char *digit = token.kind == TOK_NUMBER ? name_text(context, token.name) : "none";
    for (; (is_digit(*digit) || *digit == '\'') && value <= INT32_MAX; digit++)
        if (*digit != '\'') value = value * 10 + digit_value(*digit);
    *number = (uint32_t)value;
    if (!*digit && value <= INT32_MAX) return true;
    diag_error(context, token.pos, "#line needs a decimal number up to %d", INT32_MAX);
    return false;
}

// `#line 12 "file"`, or the marker `# 12 "file" flags` that preprocessors write.
static void run_line(Preprocessor *preprocessor, const TokenBuffer *line) {
    Context *context = preprocessor->context;
    begin_line(preprocessor, line);
    Token number_token = read_expanded(preprocessor);
    Token name = read_expanded(preprocessor);
    end_token_list(preprocessor);

    uint32_t number;
    StringLiteral file = {0};
    if (!read_line_number(context, number_token, &number)) return;
    if (name.kind != TOK_END && (name.kind != TOK_STRING || *name_text(context, name.name) != '"'))
        diag_error(context, name.pos, "the file name of #line must be a plain string literal");
    else if (name.kind == TOK_END || literal_string(context, &name, 1, &file))
        source_renumber(context, VEC_LAST(*line).pos, number, (const char *)file.bytes);
}

static void run_undef(Preprocessor *preprocessor, Token directive, const Token *line) {
    if (!check_macro_name(preprocessor, line[0])) return;
    set_macro(preprocessor, line[0].name, NULL, line[0].flags & TOKEN_FROM_LIBRARY);
    warn_of_extra_tokens(preprocessor, directive, line[1]);
}

static void run_message(Context *context, Token directive, const TokenBuffer *line) {
    Text message = {.arena = &context->arena};
    text_printf(&message, line->count > 1 ? "#%s " : "#%s", name_text(context, directive.name));
    tokens_spell(context, line->items, line->count - 1, &message);
    (directive.name == NAME_PP_ERROR ? diag_error : diag_warning)(context, directive.pos, "%s",
                                                                  message.bytes);
}

static void run_named_directive(Preprocessor *preprocessor, Token hash, Token directive,
                                const TokenBuffer *line) {
    Context *context = preprocessor->context;
    switch (directive.name) {
    case NAME_PP_DEFINE: define_macro(preprocessor, line->items); break;
    case NAME_PP_UNDEF: run_undef(preprocessor, directive, line->items); break;
    case NAME_PP_INCLUDE:
    case NAME_PP_INCLUDE_NEXT: run_include(preprocessor, directive, line); break;
    case NAME_PP_LINE: run_line(preprocessor, line); break;
    case NAME_PP_ERROR:
    case NAME_PP_WARNING: run_message(context, directive, line); break;
    default:
        if (is_conditional_directive(directive.name))
            run_conditional(preprocessor, hash, directive, line);
        else
            diag_error(context, directive.pos, "unknown directive '#%s'",
                       token_spelling(context, directive));
    }
}

bool run_directive(Preprocessor *preprocessor, Token *hash) {
    Scanner *scanner = &preprocessor->open->scanner;
    scanner->stops_at_line_end = true;
    preprocessor->work_before_call = preprocessor->work;
    Token directive = scanner_next(scanner);
    if (is_name(directive, NAME_PP_PRAGMA)) {
        bool remains = run_pragma(preprocessor, scanner, hash);
        scanner->stops_at_line_end = false;
        return remains;
    }

    TokenBuffer *line = buffer_take(preprocessor);
    if (directive.kind == TOK_NUMBER) scanner_rewind(scanner, directive);
    read_line(preprocessor, scanner, directive.name, line);
    scanner->stops_at_line_end = false;
    if (directive.kind == TOK_NUMBER)
        run_line(preprocessor, line);
    else if (directive.kind != TOK_END)
        run_named_directive(preprocessor, *hash, directive, line);
    buffer_give_back(preprocessor, line);
    return false;
}
