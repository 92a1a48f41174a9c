// Builds a macro's expansion: arguments ([cpp.subst]), # ([cpp.stringize]) and ## ([cpp.concat]).
#include "base/diagnostics.h"
#include "lex/preprocessor/preprocessor.h"

typedef struct Substitution {
    Preprocessor *preprocessor;
    const MacroCall *call;
    TokenBuffer *out;
    bool has_placemarkers;
} Substitution;

static void add_token(Substitution *substitution, Token token) {
    VEC_PUSH(&substitution->preprocessor->context->arena, *substitution->out, token);
}

static void add_argument(Substitution *substitution, uint32_t index, bool as_written) {
    Preprocessor *preprocessor = substitution->preprocessor;
    const MacroCall *call = substitution->call;
    const Argument *argument = as_written
                                   ? &preprocessor->arguments.items[call->first_argument + index]
                                   : expanded_argument(preprocessor, call, index);
    const TokenBuffer *source = as_written ? call->written : call->expanded;
    uint32_t first = as_written ? argument->first : argument->expanded_first;
    uint32_t count = as_written ? argument->count : argument->expanded_count;
    charge_macro_work(preprocessor, count, call->name.pos);
    for (uint32_t i = 0; i < count; i++) add_token(substitution, source->items[first + i]);
}

// Takes them out of the tokens from `first` on. Returns the spacing that the last ones had.
static uint16_t remove_placemarkers(TokenBuffer *buffer, uint32_t first) {
    uint16_t spacing = 0;
    uint32_t kept = first;
    for (uint32_t i = first; i < buffer->count; i++) {
        Token token = buffer->items[i];
        token.flags |= spacing;
        spacing = token.kind == TOK_PLACEMARKER ? token.flags & TOKEN_SPACING : 0;
        if (token.kind != TOK_PLACEMARKER) buffer->items[kept++] = token;
    }
    buffer->count = kept;
    return spacing;
}

// Replaces the tokens from `first` on by one string literal.
static void stringize(Substitution *substitution, uint32_t first, Token result) {
    Preprocessor *preprocessor = substitution->preprocessor;
    TokenBuffer *out = substitution->out;
    Text *text = &preprocessor->scratch;
    remove_placemarkers(out, first);
    text->length = 0;
    text_add_char(text, '"');
    for (uint32_t i = first; i < out->count; i++) {
        Token token = out->items[i];
        const char *spelling = token_spelling(preprocessor->context, token);
        charge_macro_work(preprocessor, strlen(spelling), result.pos);
        if (i > first && (token.flags & TOKEN_SPACING)) text_add_char(text, ' ');
        if (token.kind == TOK_STRAY)
            text_add(text, spelling);
        else
            spell_escaped(text, spelling);
    }
    size_t backslashes = 0;
    while (text->bytes[text->length - 1 - backslashes] == '\\') backslashes++;
    if (backslashes % 2) {
        diag_error(preprocessor->context, result.pos,
                   "'#' gives an invalid string: it ends in a backslash");
        text->length--;
    }
    text_add_char(text, '"');
    result.kind = TOK_STRING;
    result.name = name_intern(preprocessor->context, text->bytes, text->length);
    out->count = first;
    add_token(substitution, result);
}

// False if the two spellings together are not exactly one token.
static bool paste(Preprocessor *preprocessor, Token *left, Token right) {
    Context *context = preprocessor->context;
    Text *text = &preprocessor->scratch;
    text->length = 0;
    text_add(text, token_spelling(context, *left));
    text_add(text, token_spelling(context, right));
    charge_macro_work(preprocessor, text->length, left->pos);
    text_reserve(text, SOURCE_PADDING);
    memset(text->bytes + text->length, 0, SOURCE_PADDING);
    if (left->kind == TOK_SLASH && right.kind != TOK_ASSIGN)
        return false; // it might open a comment

    SourceFile file = {
        .text = text->bytes, .written = text->bytes, .length = (uint32_t)text->length};
    Scanner scanner = scanner_start(context, &file, left->pos);
    Token pasted = scanner_next(&scanner);
    if (*scanner.cursor) return false;
    left->kind = pasted.kind;
    left->name = pasted.name;
    left->flags =
        (left->flags & (TOKEN_SPACING | TOKEN_FROM_LIBRARY)) | (pasted.flags & TOKEN_IS_DIGRAPH);
    return true;
}

// Joins the token at `index` to the one before it.
static void paste_at(Substitution *substitution, uint32_t index) {
    Context *context = substitution->preprocessor->context;
    TokenBuffer *out = substitution->out;
    Token *left = &out->items[index - 1];
    Token right = out->items[index];
    if (left->kind == TOK_PLACEMARKER) {
        right.flags = (right.flags & ~TOKEN_SPACING) | (left->flags & TOKEN_SPACING);
        *left = right;
    } else if (right.kind != TOK_PLACEMARKER && !paste(substitution->preprocessor, left, right)) {
        diag_error(context, left->pos, "pasting '%s' and '%s' does not give one valid token",
                   token_spelling(context, *left), token_spelling(context, right));
        return;
    }
    out->count--;
    memmove(left + 1, left + 2, (out->count - index) * sizeof *left);
}

static void add_sequence(Substitution *substitution, const Token *operand, const Token *end);

// Adds at least one token: a placemarker, if the operand comes to nothing.
static void add_operand(Substitution *substitution, const Token *operand, bool is_after_paste) {
    const MacroCall *call = substitution->call;
    TokenBuffer *out = substitution->out;
    uint32_t first = out->count;
    Token token = *operand;
    token.pos += call->shift;
    token.flags &= ~(TOKEN_BEFORE_PASTE | TOKEN_STRINGIZED);
    if (operand->kind == TOK_PARAMETER) {
        add_argument(substitution, operand->partner,
                     is_after_paste || (operand->flags & (TOKEN_BEFORE_PASTE | TOKEN_STRINGIZED)));
    } else if (operand->kind != TOK_VA_OPT) {
        add_token(substitution, token);
        return;
    } else if (expanded_argument(substitution->preprocessor, call, call->macro->parameter_count - 1)
                   ->expanded_count) {
        add_sequence(substitution, operand + 1, operand + 1 + operand->partner);
    }

    if (operand->flags & TOKEN_STRINGIZED) {
        stringize(substitution, first, token);
    } else if (out->count == first) {
        add_token(substitution,
                  (Token){.kind = TOK_PLACEMARKER, .flags = token.flags, .pos = token.pos});
        substitution->has_placemarkers = true;
    } else {
        out->items[first].flags =
            (out->items[first].flags & ~TOKEN_SPACING) | (token.flags & TOKEN_SPACING);
    }
}

// GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma if there are no such arguments.
static bool is_optional_comma(const Macro *macro, const Token *left, const Token *right) {
    return left->kind == TOK_COMMA && macro->is_variadic && right->kind == TOK_PARAMETER &&
           right->partner == macro->parameter_count - 1 && !(right->flags & TOKEN_STRINGIZED);
}

static void add_sequence(Substitution *substitution, const Token *operand, const Token *end) {
    const MacroCall *call = substitution->call;
    TokenBuffer *out = substitution->out;
    const Token *left = NULL; // the operand before a ##
    while (operand < end) {
        uint32_t first = out->count;
        add_operand(substitution, operand, left != NULL);
        if (left && !is_optional_comma(call->macro, left, operand))
            paste_at(substitution, first);
        else if (left && call->omits_variadic)
            out->items[first - 1] = out->items[--out->count];
        left = operand->flags & TOKEN_BEFORE_PASTE ? operand : NULL;
        operand += 1 + (operand->kind == TOK_VA_OPT ? operand->partner : 0);
    }
}

uint16_t build_expansion(Preprocessor *preprocessor, const MacroCall *call, TokenBuffer *out) {
    Substitution substitution = {.preprocessor = preprocessor, .call = call, .out = out};
    add_sequence(&substitution, call->macro->body, call->macro->body + call->macro->body_count);
    return substitution.has_placemarkers ? remove_placemarkers(out, 0) : 0;
}
