// #pragma and _Pragma: once, pack, unroll, FP_CONTRACT, push_macro, pop_macro, and messages.
// Others are ignored.
#include "base/diagnostics.h"
#include "lex/literal.h"
#include "lex/preprocessor/preprocessor.h"

enum { MAX_PACK = 16 };

typedef struct SavedMacro {
    Macro *macro; // NULL if the name was not defined
    struct SavedMacro *earlier;
} SavedMacro;

static bool is_word(const Context *context, Token token, const char *word) {
    return token.kind == TOK_NAME && strcmp(name_text(context, token.name), word) == 0;
}

// ---- pack ----

typedef struct PackRequest {
    Name label;
    uint32_t limit;
    bool has_limit;
    bool pushes;
    bool pops;
} PackRequest;

static bool read_pack_operand(Context *context, Token token, bool is_first, PackRequest *request) {
    NumberLiteral number;
    if (token.kind == TOK_NUMBER && !request->has_limit &&
        literal_number(context, &token, &number)) {
        request->has_limit = true;
        request->limit = (uint32_t)number.integer;
        bool is_power_of_two = (number.integer & (number.integer - 1)) == 0;
        return !number.is_real && number.integer <= MAX_PACK && is_power_of_two;
    }
    if (is_first) {
        request->pushes = is_word(context, token, "push");
        request->pops = is_word(context, token, "pop");
        return request->pushes || request->pops;
    }
    if (token.kind != TOK_NAME || request->label || !(request->pushes || request->pops))
        return false;
    request->label = token.name;
    return true;
}

// ( ) | ( limit ) | ( push|pop [, label] [, limit] )
static bool read_pack_request(Preprocessor *preprocessor, PackRequest *request) {
    if (read_expanded(preprocessor).kind != TOK_LPAREN) return false;
    Token token = read_expanded(preprocessor);
    if (token.kind == TOK_RPAREN) return request->has_limit = true;
    for (bool is_first = true; read_pack_operand(preprocessor->context, token, is_first, request);
         is_first = false) {
        token = read_expanded(preprocessor);
        if (token.kind != TOK_COMMA) return token.kind == TOK_RPAREN;
        token = read_expanded(preprocessor);
    }
    return false;
}

static void pop_pack(Preprocessor *preprocessor, Name label, Pos pos) {
    uint32_t count = preprocessor->saved_packs.count;
    while (count && label && preprocessor->saved_packs.items[count - 1].label != label) count--;
    if (!count) {
        diag_warning(preprocessor->context, pos, "#pragma pack(pop) has no matching push");
        return;
    }
    preprocessor->saved_packs.count = count - 1;
    preprocessor->pack_limit = preprocessor->saved_packs.items[count - 1].limit;
}

// A malformed one is an error, since ignoring it would change a layout that the host shares.
static void run_pack(Preprocessor *preprocessor, const TokenBuffer *line, Pos pos) {
    Context *context = preprocessor->context;
    PackRequest request = {0};
    begin_line(preprocessor, line);
    read_unexpanded(preprocessor);
    bool is_valid = read_pack_request(preprocessor, &request);
    end_token_list(preprocessor);
    if (!is_valid) {
        diag_error(context, pos,
                   "#pragma pack takes (), (N), (push[, N]) or (pop), where N is 1, 2, 4, 8 or 16");
        return;
    }
    if (request.pushes)
        VEC_PUSH(&context->arena, preprocessor->saved_packs,
                 (SavedPack){request.label, preprocessor->pack_limit});
    if (request.pops) pop_pack(preprocessor, request.label, pos);
    if (request.has_limit) preprocessor->pack_limit = request.limit;
}

// ---- OpenCL ----

// unroll [(] [count] [)]. It is a hint, so one whose count is no plain number is dropped.
static void run_unroll(Preprocessor *preprocessor, const TokenBuffer *line) {
    uint32_t *count = ARENA_NEW(&preprocessor->context->arena, uint32_t);
    bool is_plain = true;
    begin_line(preprocessor, line);
    read_unexpanded(preprocessor);
    for (Token token; (token = read_expanded(preprocessor)).kind != TOK_END;) {
        NumberLiteral number;
        if (token.kind == TOK_NUMBER && !*count &&
            literal_number(preprocessor->context, &token, &number))
            *count = (uint32_t)number.integer;
        else if (token.kind != TOK_LPAREN && token.kind != TOK_RPAREN)
            is_plain = false;
    }
    end_token_list(preprocessor);
    if (is_plain) preprocessor->unroll_count = count;
}

// ---- push_macro and pop_macro ----

// ( "name" )
static void run_macro_stack(Preprocessor *preprocessor, const Token *line, bool pushes, Pos pos) {
    Context *context = preprocessor->context;
    StringLiteral literal;
    if (line[1].kind != TOK_LPAREN || line[2].kind != TOK_STRING || line[3].kind != TOK_RPAREN) {
        diag_error(context, pos, "expected (\"NAME\") after #pragma %s",
                   name_text(context, line[0].name));
        return;
    }
    if (!literal_string(context, &line[2], 1, &literal)) return;
    Name name = name_of(context, (const char *)literal.bytes);
    void **top = map_slot(&context->arena, &preprocessor->saved_macros, name + 1);
    SavedMacro *saved = *top;
    if (pushes) {
        SavedMacro pushed = {find_macro(preprocessor, name), saved};
        *top = arena_copy(&context->arena, &pushed, sizeof pushed);
    } else if (saved) {
        *top = saved->earlier;
        set_macro(preprocessor, name, saved->macro, false);
    }
}

// ---- Dispatch ----

// GCC error "text" | GCC warning "text"
static void run_gcc_message(Context *context, const Token *line, Pos pos) {
    bool is_error = is_name(line[1], NAME_PP_ERROR);
    StringLiteral message;
    if ((is_error || is_name(line[1], NAME_PP_WARNING)) && line[2].kind == TOK_STRING &&
        literal_string(context, &line[2], 1, &message))
        (is_error ? diag_error : diag_warning)(context, pos, "%s", (const char *)message.bytes);
}

// Returns false for a pragma whose whole effect is on the preprocessor.
static bool carry_out(Preprocessor *preprocessor, const TokenBuffer *line, Pos pos) {
    Context *context = preprocessor->context;
    Token word = line->items[0];
    bool pushes = is_word(context, word, "push_macro");
    if (is_word(context, word, "once")) {
        preprocessor->open->file->original->is_once = true;
        return false;
    }
    if (pushes || is_word(context, word, "pop_macro")) {
        run_macro_stack(preprocessor, line->items, pushes, pos);
        return false;
    }
    if (is_word(context, word, "pack")) run_pack(preprocessor, line, pos);
    preprocessor->unroll_count = NULL;
    if (is_word(context, word, "unroll")) run_unroll(preprocessor, line);
    if (is_word(context, word, "OPENCL") && is_word(context, line->items[1], "FP_CONTRACT") &&
        is_word(context, line->items[2], "OFF"))
        context->settings.forbids_contraction = true;
    if (is_word(context, word, "GCC")) run_gcc_message(context, line->items, pos);
    return true;
}

bool run_pragma(Preprocessor *preprocessor, Scanner *scanner, Token *pragma) {
    Context *context = preprocessor->context;
    TokenBuffer *line = buffer_take(preprocessor);
    read_line(preprocessor, scanner, NAME_PP_PRAGMA, line);
    bool remains = carry_out(preprocessor, line, pragma->pos);
    if (remains) {
        Text *text = &preprocessor->scratch;
        text->length = 0;
        text_add(text, "#pragma ");
        tokens_spell(context, line->items, line->count - 1, text);
        *pragma = (Token){.kind = TOK_PRAGMA,
                          .pos = pragma->pos,
                          .name = name_intern(context, text->bytes, text->length)};
    }
    buffer_give_back(preprocessor, line);
    return remains;
}

// [cpp.pragma.op]: the quotes go, and so does the backslash of \" and \\.
static const char *destringize(Context *context, Token string) {
    const char *spelling = name_text(context, string.name);
    const char *end = strrchr(spelling, '"');
    Text text = {.arena = &context->arena};
    for (const char *at = strchr(spelling, '"') + 1; at < end; at++) {
        if (at[0] == '\\' && (at[1] == '"' || at[1] == '\\')) at++;
        text_add_char(&text, *at);
    }
    return text_string(&text);
}

// _Pragma ( string-literal )
bool run_pragma_operator(Preprocessor *preprocessor, Token *pragma) {
    Context *context = preprocessor->context;
    Token open = read_expanded(preprocessor);
    Token string = read_expanded(preprocessor);
    Token close = read_expanded(preprocessor);
    if (open.kind != TOK_LPAREN || string.kind != TOK_STRING || close.kind != TOK_RPAREN)
        diag_fatal(context, pragma->pos, "_Pragma takes a string literal in parentheses");
    charge_macro_work(preprocessor, name_length(context, string.name), pragma->pos);
    File *file =
        files_from_text(&preprocessor->files, "<_Pragma>", destringize(context, string), false);
    SourceFile *source = file_source(context, file, pragma->pos);
    Scanner scanner =
        scanner_start(context, source, source_add_inclusion(context, source, pragma->pos));
    return run_pragma(preprocessor, &scanner, pragma);
}
