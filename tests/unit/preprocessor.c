// The preprocessor's faults, limits and pragmas. Expansion itself is compared with g++'s in
// tests/command/test_preprocessor.py.
#include "base/names.h"
#include "lexing.h"

static const char *repeated(Context *context, const char *piece, int count) {
    Text text = {.arena = &context->arena};
    for (int i = 0; i < count; i++) text_add(&text, piece);
    return text.bytes;
}

static void faulty_directives_give_one_error(void **state) {
    (void)state;
    static const Fault faults[] = {
        {"#frobnicate\n", "1:2: error: unknown directive '#frobnicate'"},
        {"#error don't   do \"that\"\n", "error: #error don't   do \"that\""},
        {"\n#ifdef A\n#else\n", "2:2: error: unterminated #ifdef"},
        {"#endif\n", "#endif without #if"},
        {"#if 1\n#else\n#elif 1\n#endif\n", "3:2: error: #elif after #else"},
        {"#ifdef 3\n#endif\n", "expected a macro name"},
        {"#include nothing\n", "expected a header name"},
        {"#include <thread>\n",
         "1:10: error: the device library lacks the standard header <thread>; work-items are"},
        {"#include <signal.h>\n", "lacks the standard header <signal.h>; return an <optional>"},
        {"#include \"absent.h\"\n", "header 'absent.h' not found"},
        {"#line 0x10\n", "decimal number"},
        {"#line 7 \"other\"\n@", "other:7:1: error"},
        {"# 7 \"other\" 1 3\n\n@", "other:8:1: error"},
        {"#pragma pack(3)\n", "#pragma pack takes"},
        {"#pragma GCC error \"stop\"\n", "error: stop"},
        {"_Pragma(pack)", "_Pragma takes a string literal"}};
    assert_faults(faults, COUNT_OF(faults));
}

static void faulty_conditions_give_one_error(void **state) {
    (void)state;
    static const Fault faults[] = {
        {"#if\n#endif", "1:4: error: expected an integer value"},
        {"#if (1 +\n#endif", "expected an integer value"},
        {"#if (1\n#endif", "expected ')'"},
        {"#if 1 2\n#endif", "1:7: error: expected an operator"},
        {"#if 1 ? 2\n#endif", "expected ':'"},
        {"#if 1 % (2 - 2)\n#endif", "1:7: error: division by zero"},
        {"#if 1.5\n#endif", "floating-point"},
        {"#if defined()\n#endif", "macro name after 'defined'"},
        {"#if VERSION(1, 2)\n#endif", "'VERSION', which is not a macro"},
        {"#if __has_include(<a>\n#endif", "expected ')' in '__has_include(...)'"}};
    assert_faults(faults, COUNT_OF(faults));
}

static void faulty_macros_give_one_error(void **state) {
    (void)state;
    static const Fault faults[] = {
        {"#define\n", "expected a macro name"},
        {"#define defined 1\n", "'defined' cannot be"},
        {"#define F(a, a)\n", "1:14: error: duplicate macro parameter"},
        {"#define F(a,)\n", "expected the name of a macro parameter"},
        {"#define F(..., a)\n", "expected ')'"},
        {"#define F(a) #b\n", "'#' must be followed"},
        {"#define F(a) ## a\n", "'##' needs a token before"},
        {"#define F(...) __VA_OPT__(a ##) b\n", "'##' needs a token after"},
        {"#define F(...) __VA_OPT__(a\n", "unterminated __VA_OPT__"},
        {"#define F(a, b)\nF(1)", "2:1: error: macro 'F' takes 2 arguments, but is given 1"},
        {"#define F()\nF(1)", "takes 0 arguments, but is given 1"},
        {"#define F(a)\nF(1;\nint x;", "2:1: error: expected ')' in the call of macro 'F'"},
        {"#define F(a, b) a ## b\nF(/, *)", "pasting '/' and '*'"},
        {"#define F(a) #a\nF(\\)", "ends in a backslash"}};
    assert_faults(faults, COUNT_OF(faults));
}

static void only_a_changed_definition_warns(void **state) {
    lex(*state, "#define A(x) x + 1\n#define A(x)  x /**/ + 1\n#include <cmath>\n#define M_PI 3\n");
    assert_string_equal(log_of(*state), "");
    lex(*state, "#define A(x) x + 1\n#define A(x) x+1\n");
    assert_contains(log_of(*state), "test:2:9: warning: macro 'A' is redefined");
}

static void program_macros_leave_the_library_alone(void **state) {
    Context *context = *state;
    const Token *own =
        lex(context,
            "#define namespace @\n#undef __CLF_BUILTIN\n#include <cstdio>\n#include <cmath>\nown");
    assert_string_equal(name_text(context, own->name), "own");
    for (const Token *token = own - 1; token->kind != KW_NAMESPACE; token--)
        assert_false(token->kind == TOK_NAME && token->name == name_of(context, "__CLF_BUILTIN"));
}

static void pack_changes_are_recorded_by_token(void **state) {
    static const char source[] = "a\n#pragma pack(2)\nb\n#pragma pack(push, outer, 1)\nc\n"
                                 "#define WIDE 8\n_Pragma(\"pack(push, WIDE)\") d\n#pragma unroll\n"
                                 "#pragma pack(pop, outer)\ne\n#pragma pack()\nf";
    static const uint32_t limits[] = {2, 1, 8, 2, 0};
    const TokenList *list = lex_bytes(*state, source, strlen(source), DIALECT_CPP);
    assert_int_equal(list->pack_changes.count, COUNT_OF(limits));
    VEC_EACH (i, list->pack_changes) {
        assert_int_equal(list->pack_changes.items[i].first, first_own_token(*state, list) + 1 + i);
        assert_int_equal(list->pack_changes.items[i].limit, limits[i]);
    }
}

static void runaway_input_meets_a_limit(void **state) {
    Context *context = *state;
    Arena *arena = &context->arena;
    const char *calls = repeated(context, "F(", 40);
    const char *closes = repeated(context, ")", 40);
    Text parameters = {.arena = arena};
    for (int i = 0; i < 1100; i++) text_printf(&parameters, "p%d, ", i);
    const Fault faults[] = {
        {arena_printf(arena, "#define F(x) x x\n%s1%s", calls, closes),
         "expansion exceeds the limit"},
        {arena_printf(arena, "#define G(x) x##x\n#define F(x) G(x)\n%sa%s", calls, closes),
         "expansion exceeds the limit"},
        {arena_printf(arena, "#define G(x) #x\n#define F(x) G(x)\n%sa%s", calls, closes),
         "expansion exceeds the limit"},
        {arena_printf(arena, "#define F(x) x\n%s1%s", repeated(context, calls, 30),
                      repeated(context, closes, 30)),
         "nested deeper than the limit of 1024"},
        {arena_printf(arena, "#if %s1\n#endif", repeated(context, "(", 2000)),
         "nested deeper than the limit of 1024"},
        {arena_printf(arena, "#if %s", repeated(context, "__has_include(", 2000)),
         "nested deeper than the limit of 1024"},
        {arena_printf(arena, "#define F(%s...)", parameters.bytes), "limit of 1024 parameters"},
        {arena_printf(arena, "#define A %s\n%s", repeated(context, ";", 5000),
                      repeated(context, "A ", 5000)),
         "limit of 16777216 tokens"},
        {arena_printf(arena, "#define F(x)\n#define A F(%s)\n%s", repeated(context, ";", 10000),
                      repeated(context, "A ", 10000)),
         "tokens in all"}};
    assert_faults(faults, COUNT_OF(faults));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faulty_directives_give_one_error),
        cmocka_unit_test(faulty_conditions_give_one_error),
        cmocka_unit_test(faulty_macros_give_one_error),
        CONTEXT_TEST(only_a_changed_definition_warns),
        CONTEXT_TEST(program_macros_leave_the_library_alone),
        CONTEXT_TEST(pack_changes_are_recorded_by_token),
        CONTEXT_TEST(runaway_input_meets_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
