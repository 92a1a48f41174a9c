// Macros whose value is computed: __LINE__ and its kin, and the __has_ tests.
#include "base/diagnostics.h"
#include "lex/preprocessor/preprocessor.h"

static Text *start_spelling(Preprocessor *preprocessor) {
    preprocessor->scratch.length = 0;
    return &preprocessor->scratch;
}

static Token finish_token(Preprocessor *preprocessor, Token name, TokenKind kind) {
    name.kind = (uint8_t)kind;
    name.name = name_intern(preprocessor->context, preprocessor->scratch.bytes,
                            preprocessor->scratch.length);
    return name;
}

static Token number_token(Preprocessor *preprocessor, Token name, uint32_t value) {
    text_add_unsigned(start_spelling(preprocessor), value);
    return finish_token(preprocessor, name, TOK_NUMBER);
}

static Token string_token(Preprocessor *preprocessor, Token name, const char *content) {
    spell_string_literal(start_spelling(preprocessor), content);
    return finish_token(preprocessor, name, TOK_STRING);
}

static Token expand_line(Preprocessor *preprocessor, Token name) {
    return number_token(preprocessor, name, source_locate(preprocessor->context, name.pos).line);
}

static Token expand_file(Preprocessor *preprocessor, Token name) {
    return string_token(preprocessor, name, source_locate(preprocessor->context, name.pos).file);
}

static Token expand_file_name(Preprocessor *preprocessor, Token name) {
    const char *path = source_locate(preprocessor->context, name.pos).file;
    const char *slash = strrchr(path, '/');
    return string_token(preprocessor, name, slash ? slash + 1 : path);
}

static Token expand_counter(Preprocessor *preprocessor, Token name) {
    return number_token(preprocessor, name, preprocessor->counter++);
}

static Token expand_include_level(Preprocessor *preprocessor, Token name) {
    return number_token(preprocessor, name, preprocessor->open->depth);
}

// ---- Tests ----

static void expect_in_test(Preprocessor *preprocessor, Token test, Token token, TokenKind kind) {
    if (token.kind == kind) return;
    diag_fatal(preprocessor->context, test.pos, "expected %s%s%s in '%s(...)'",
               kind == TOK_NAME ? "" : "'", token_kind_text(kind), kind == TOK_NAME ? "" : "'",
               name_text(preprocessor->context, test.name));
}

static Token expand_has_include(Preprocessor *preprocessor, Token test) {
    HeaderName header = {0};
    enter_macro_nesting(preprocessor, test.pos);
    expect_in_test(preprocessor, test, read_unexpanded(preprocessor), TOK_LPAREN);
    if (!read_header_name(preprocessor, &header)) diag_abandon(preprocessor->context);
    expect_in_test(preprocessor, test, read_expanded(preprocessor), TOK_RPAREN);
    preprocessor->nesting--;
    const File *file = files_find_header(&preprocessor->files, header, preprocessor->open->file);
    return number_token(preprocessor, test, file != NULL);
}

// ( name ) | ( name :: name ), without the underscores of `__name__`, and with a space at each end
static const char *read_tested_name(Preprocessor *preprocessor, Token test) {
    Context *context = preprocessor->context;
    Text tested = {.arena = &context->arena};
    Token token = read_unexpanded(preprocessor);
    expect_in_test(preprocessor, test, token, TOK_LPAREN);
    do {
        text_add(&tested, tested.length ? "::" : " ");
        token = read_unexpanded(preprocessor);
        expect_in_test(preprocessor, test, token, TOK_NAME);
        const char *word = name_text(context, token.name);
        size_t length = name_length(context, token.name);
        size_t trim =
            length > 4 && strncmp(word, "__", 2) == 0 && strcmp(word + length - 2, "__") == 0 ? 2
                                                                                              : 0;
        text_add_bytes(&tested, word + trim, length - 2 * trim);
        token = read_unexpanded(preprocessor);
    } while (token.kind == TOK_SCOPE);
    expect_in_test(preprocessor, test, token, TOK_RPAREN);
    text_add_char(&tested, ' ');
    return tested.bytes;
}

// Those that are honoured, or that lose nothing by being ignored.
static const char gnu_attributes[] =
    " aligned always_inline cold const deprecated fallthrough format hot noinline nonnull noreturn"
    " packed pure reqd_work_group_size unused used warn_unused_result ";

static Token expand_has_attribute(Preprocessor *preprocessor, Token test) {
    return number_token(preprocessor, test,
                        strstr(gnu_attributes, read_tested_name(preprocessor, test)) != NULL);
}

static Token expand_has_cpp_attribute(Preprocessor *preprocessor, Token test) {
    enum { SINCE_CPP11 = 200809, SINCE_CPP14 = 201309, SINCE_CPP17 = 201603 };
    static const char gnu_scope[] = " gnu::";
    const char *name = read_tested_name(preprocessor, test);
    uint32_t version = 0;
    if (strstr(" noreturn carries_dependency ", name)) version = SINCE_CPP11;
    if (strstr(" deprecated ", name)) version = SINCE_CPP14;
    if (strstr(" fallthrough maybe_unused nodiscard ", name)) version = SINCE_CPP17;
    if (strncmp(name, gnu_scope, strlen(gnu_scope)) == 0)
        version = strstr(gnu_attributes, arena_printf(&preprocessor->context->arena, " %s",
                                                      name + strlen(gnu_scope))) != NULL;
    return number_token(preprocessor, test, version);
}

// Every built-in is either a known name or declared in the prelude, so no list is needed.
static Token expand_has_builtin(Preprocessor *preprocessor, Token test) {
    const char *tested = read_tested_name(preprocessor, test) + 1;
    Name name = name_intern(preprocessor->context, tested, strlen(tested) - 1);
    bool has_prefix = strstr(tested, "__builtin_") == tested || strstr(tested, "__is_") == tested;
    return number_token(preprocessor, test, has_prefix && name < preprocessor->first_program_name);
}

static void define_builtin(Preprocessor *preprocessor, const char *name, BuiltinMacro *builtin) {
    Macro *macro = ARENA_NEW(&preprocessor->context->arena, Macro);
    macro->name = name_of(preprocessor->context, name);
    macro->builtin = builtin;
    set_macro(preprocessor, macro->name, macro, true);
}

void define_builtin_macros(Preprocessor *preprocessor) {
    define_builtin(preprocessor, "__LINE__", expand_line);
    define_builtin(preprocessor, "__FILE__", expand_file);
    define_builtin(preprocessor, "__FILE_NAME__", expand_file_name);
    define_builtin(preprocessor, "__COUNTER__", expand_counter);
    define_builtin(preprocessor, "__INCLUDE_LEVEL__", expand_include_level);
    define_builtin(preprocessor, "__has_include", expand_has_include);
    define_builtin(preprocessor, "__has_attribute", expand_has_attribute);
    define_builtin(preprocessor, "__has_cpp_attribute", expand_has_cpp_attribute);
    define_builtin(preprocessor, "__has_builtin", expand_has_builtin);
}
