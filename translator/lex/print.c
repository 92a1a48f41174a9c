// The preprocessed program as text, for -E. Scanning that text gives the same tokens again.
#include "base/diagnostics.h"
#include "lex/brackets.h"
#include "lex/lex.h"
#include "lex/preprocessor/preprocessor.h"

// A longer gap gets a line marker instead of blank lines.
enum { MAX_BLANK_LINES = 8 };

typedef struct Printer {
    Context *context;
    Text *out;
    bool writes_markers;
    bool is_line_empty;
    const char *file;
    uint32_t line;
    Token previous;
} Printer;

static void end_line(Printer *printer) {
    text_add_char(printer->out, '\n');
    printer->line++;
    printer->is_line_empty = true;
}

static void move_to_line(Printer *printer, Location location) {
    if (!printer->is_line_empty) end_line(printer);
    if (!printer->writes_markers) return;
    if (location.file == printer->file && location.line - printer->line <= MAX_BLANK_LINES) {
        while (printer->line != location.line) end_line(printer);
        return;
    }
    text_printf(printer->out, "# %u ", location.line);
    spell_string_literal(printer->out, location.file);
    text_add_char(printer->out, '\n');
    printer->file = location.file;
    printer->line = location.line;
}

static bool is_operator(Token token) {
    return token.kind >= TOK_LPAREN && token.kind <= TOK_HASH_HASH;
}

static bool stands_alone(Token token) {
    return !(token.flags & TOKEN_IS_DIGRAPH) &&
           (is_bracket(token.kind) || token.kind == TOK_COMMA || token.kind == TOK_SEMICOLON);
}

// Whether two tokens with no space between them might be read as one.
static bool might_merge(const Context *context, Token left, Token right) {
    if (stands_alone(left) || stands_alone(right)) return false;
    if (left.kind == TOK_NUMBER && is_operator(right)) {
        char last = name_text(context, left.name)[name_length(context, left.name) - 1];
        char first = *token_spelling(context, right);
        return first == '.' || (strchr("eEpP", last) && strchr("+-", first));
    }
    return is_operator(left) == is_operator(right) ||
           (left.kind == TOK_DOT && right.kind == TOK_NUMBER);
}

static void print_token(Printer *printer, Token token) {
    const char *spelling = token_spelling(printer->context, token);
    if (printer->is_line_empty || (token.flags & TOKEN_STARTS_LINE) || token.kind == TOK_PRAGMA) {
        Location location = source_locate(printer->context, token.pos);
        move_to_line(printer, location);
        if (token.kind != TOK_PRAGMA && (token.flags & TOKEN_STARTS_LINE))
            text_printf(printer->out, "%*s", (int)location.column - 1, "");
    } else if ((token.flags & TOKEN_AFTER_SPACE) ||
               might_merge(printer->context, printer->previous, token)) {
        text_add_char(printer->out, ' ');
    }
    text_add(printer->out, spelling);
    if (token.kind == TOK_STRING)
        for (const char *at = spelling; (at = strchr(at, '\n')); at++) printer->line++;
    printer->is_line_empty = false;
    printer->previous = token;
    if (token.kind == TOK_PRAGMA || token.kind == TOK_UNTERMINATED) end_line(printer);
}

void lex_preprocess(Context *context, const LexOptions *options, PathList *dependencies,
                    Text *out) {
    Preprocessor *preprocessor = preprocessor_create(context, options, dependencies);
    Printer printer = {.context = context,
                       .out = out,
                       .writes_markers = !options->omits_line_markers,
                       .is_line_empty = true};
    uint32_t count = 0;
    for (Token token = {0};;) {
        preprocessor_read(preprocessor, &token);
        if (token.kind == TOK_END) break;
        check_token_count(context, count++, token.pos);
        if (out->length > MAX_SOURCE_BYTES)
            diag_fatal(context, token.pos, "the preprocessed text exceeds the limit of %d MiB",
                       MAX_SOURCE_MEBIBYTES);
        // Whoever translates this text will read the prelude anyway.
        if (!preprocessor->is_in_prelude) print_token(&printer, token);
    }
    if (!printer.is_line_empty) end_line(&printer);
    if (diag_error_count(context)) diag_abandon(context);
}
