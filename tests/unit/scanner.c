// Tokens as the parser receives them: kinds, keywords, encodings and brackets.
#include "base/names.h"
#include "lexing.h"

#define assert_kinds(tokens, ...)                            \
    do {                                                     \
        const Token *actual = tokens;                        \
        const int expected[] = {__VA_ARGS__, TOK_END};       \
        for (size_t at = 0; at < COUNT_OF(expected); at++)   \
            assert_int_equal(actual[at].kind, expected[at]); \
    } while (0)

static void every_operator_and_keyword_has_its_kind(void **state) {
    Context *context = *state;
    Text source = {.arena = &context->arena};
    for (int kind = TOK_LPAREN; kind < TOKEN_KIND_COUNT; kind++)
        if (kind != TOK_HASH && kind != TOK_HASH_HASH)
            text_printf(&source, "%s ", token_kind_text(kind));
    const Token *token = lex(context, source.bytes);
    for (int kind = TOK_LPAREN; kind < TOKEN_KIND_COUNT; kind++)
        if (kind != TOK_HASH && kind != TOK_HASH_HASH) assert_int_equal(token++->kind, kind);
}

static void longest_token_wins_except_before_a_scope(void **state) {
    assert_kinds(lex(*state, "a+++b>>=c<::d..e"), TOK_NAME, TOK_INCREMENT, TOK_PLUS, TOK_NAME,
                 TOK_SHR_ASSIGN, TOK_NAME, TOK_LT, TOK_SCOPE, TOK_NAME, TOK_DOT, TOK_DOT, TOK_NAME);
}

static void digraphs_and_alternative_tokens_are_operators(void **state) {
    assert_kinds(lex(*state, "<% <::> %> and bitor not_eq compl"), TOK_LBRACE, TOK_LBRACKET,
                 TOK_RBRACKET, TOK_RBRACE, TOK_AND, TOK_PIPE, TOK_NE, TOK_TILDE);
}

static void keywords_follow_the_dialect(void **state) {
    static const char source[] = "kernel __global private class restrict and _Bool";
    assert_kinds(lex_as(*state, source, DIALECT_CPP), TOK_NAME, KW_GLOBAL_SPACE, KW_PRIVATE,
                 KW_CLASS, TOK_NAME, TOK_AND, KW_BOOL);
    assert_kinds(lex_as(*state, source, DIALECT_CLCPP), KW_KERNEL, KW_GLOBAL_SPACE, KW_PRIVATE,
                 KW_CLASS, KW_RESTRICT, TOK_AND, KW_BOOL);
    assert_kinds(lex_as(*state, source, DIALECT_CL), KW_KERNEL, KW_GLOBAL_SPACE, KW_PRIVATE_SPACE,
                 TOK_NAME, KW_RESTRICT, TOK_NAME, KW_BOOL);
}

static void library_is_plain_cpp_in_every_dialect(void **state) {
    const Token *own = lex_as(*state, "#include <initializer_list>\nown", DIALECT_CL);
    assert_int_equal(own[0].dialect, DIALECT_CL);
    assert_int_equal(own[-1].dialect, DIALECT_CPP);
}

static void universal_names_and_utf8_spell_one_name(void **state) {
    const Token *tokens = lex(*state, "größe gr\\u00F6\\U000000dfe π \\u03c0");
    assert_string_equal(name_text(*state, tokens[1].name), "größe");
    assert_int_equal(tokens[0].name, tokens[1].name);
    assert_int_equal(tokens[2].name, tokens[3].name);
}

static void macro_directly_after_a_string_is_no_suffix(void **state) {
    assert_kinds(lex(*state, "#define FORMAT \"d\"\n\"%\"FORMAT \"x\"_km \"\"min"), TOK_STRING,
                 TOK_STRING, TOK_STRING, TOK_STRING);
}

static void files_read_alike_however_they_were_saved(void **state) {
    static const char *const sources[] = {
        "#define A \\\n 1\n// x\nA R\"(\n)\"\n", "#define A \\\r\n 1\r\n// x\r\nA R\"(\r\n)\"\r\n",
        "#define A \\\r 1\r// x\rA R\"(\r)\"",
        "\xEF\xBB\xBF#define\tA \\\n\f1\n// caf\xE9\nA R\"(\n)\" // no final line break"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        const Token *tokens = lex(*state, sources[i]);
        assert_kinds(tokens, TOK_NUMBER, TOK_STRING);
        assert_string_equal(name_text(*state, tokens[1].name), "R\"(\n)\"");
        assert_int_equal(source_locate(*state, tokens[1].pos).line, 4);
    }
}

static void wide_encodings_and_binary_files_are_named(void **state) {
    assert_null(lex_bytes(*state, "\xFF\xFEi\0n\0t\0", 8, DIALECT_CPP));
    assert_null(lex_bytes(*state, "\xFF\xFE\0\0i\0\0\0", 8, DIALECT_CPP));
    assert_null(lex_bytes(*state, "int\n x\0;", 8, DIALECT_CPP));
    assert_contains(log_of(*state), "test:1:1: error: the file is encoded in UTF-16");
    assert_contains(log_of(*state), "encoded in UTF-32");
    assert_contains(log_of(*state), "test:2:3: error: the file holds a NUL byte");
}

static void lexical_faults_give_one_error(void **state) {
    (void)state;
    static const Fault faults[] = {{"a\n/* b\nc", "2:1: error: unterminated comment"},
                                   {"/*/", "1:1: error: unterminated comment"},
                                   {"f(\"abc);\n", "1:3: error: unterminated string"},
                                   {"L'a;\n", "1:1: error: unterminated character"},
                                   {"\"a\\", "1:1: error: unterminated string"},
                                   {"R\"x(a)y\"", "unterminated raw string"},
                                   {"R\"a b(c)a b\"", "delimiter"},
                                   {"a @ b", "1:3: error: stray '@'"},
                                   {"a # b", "1:3: error: stray '#'"},
                                   {"a\xC2\xA0=", "(U+00A0)"},
                                   {"caf\xE9", "1:4: error: stray byte 0xE9"},
                                   {"\\u0041", "stray '\\'"}};
    assert_faults(faults, COUNT_OF(faults));
}

static void brackets_know_their_partners(void **state) {
    static const char source[] = "{ ( [ ] ) ( ) }";
    static const uint32_t partners[] = {7, 4, 3, 2, 1, 6, 5, 0};
    const TokenList *list = lex_bytes(*state, source, strlen(source), DIALECT_CPP);
    uint32_t first = first_own_token(*state, list);
    for (uint32_t i = 0; i < COUNT_OF(partners); i++)
        assert_int_equal(list->tokens[first + i].partner, first + partners[i]);
    assert_int_equal(list->count, first + COUNT_OF(partners) + 1);
}

static void unbalanced_brackets_are_blamed_on_the_likeliest_line(void **state) {
    (void)state;
    static const Fault faults[] = {
        {"void f() {\n  if (a) {\n    b();\n  c();\n}\nvoid g() {\n}\n", "2:10: error: this '{'"},
        {"struct A {\npublic:\n  void f() {\n    b();\n};\n", "3:12: error: this '{'"},
        {"namespace n {\nvoid f() {\n  a();\nvoid g() {}\n}\n", "2:10: error: this '{'"},
        {"void f() {\n  if (a)\n    b();\n  }\n  c();\n}\n", "4:3: error: this '}'"},
        {"int x;\nvoid f()\n  a();\n  b();\n}\n", "2:1: note: going by the indentation, a '{'"},
        {"void f() {\n  g(h(1);\n  k();\n}\n", "2:9: error: expected ')' before ';'"},
        {"void f() {\n  for (a; b; c {\n  }\n}\n", "2:16: error: expected ')' before '{'"},
        {"void f() {\n  g(1));\n}\n", "2:7: error: this ')' has no matching '('"},
        {"a = b[1);", "1:8: error: expected ']' before ')'"},
        {"f({1, 2);", "1:8: error: expected '}' before ')'"},
        {"f(1", "expected ')' before the end of input"}};
    assert_faults(faults, COUNT_OF(faults));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(every_operator_and_keyword_has_its_kind),
        CONTEXT_TEST(longest_token_wins_except_before_a_scope),
        CONTEXT_TEST(digraphs_and_alternative_tokens_are_operators),
        CONTEXT_TEST(keywords_follow_the_dialect),
        CONTEXT_TEST(library_is_plain_cpp_in_every_dialect),
        CONTEXT_TEST(universal_names_and_utf8_spell_one_name),
        CONTEXT_TEST(macro_directly_after_a_string_is_no_suffix),
        CONTEXT_TEST(files_read_alike_however_they_were_saved),
        CONTEXT_TEST(wide_encodings_and_binary_files_are_named),
        cmocka_unit_test(lexical_faults_give_one_error),
        CONTEXT_TEST(brackets_know_their_partners),
        cmocka_unit_test(unbalanced_brackets_are_blamed_on_the_likeliest_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
