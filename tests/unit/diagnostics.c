// Locations, and how messages are collected and shown.
#include "lexing.h"

static Pos add_file(Context *context, const char *name, const char *text) {
    uint32_t length = (uint32_t)strlen(text);
    return source_add_inclusion(
        context, source_file_new(context, name, padded(context, text, length), length), 0);
}

static void message_has_place_line_caret_and_notes(void **state) {
    Context *context = *state;
    Pos first = add_file(context, "a.cpp", "int x;\nint x = 2;");
    diag_error(context, first + 11, "'%s' again", "x");
    diag_note(context, first + 4, "first here");
    diag_warning(context, 0, "nowhere");
    assert_string_equal(log_of(context), "a.cpp:2:5: error: 'x' again\n"
                                         "int x = 2;\n"
                                         "    ^\n"
                                         "a.cpp:1:5: note: first here\n"
                                         "int x;\n"
                                         "    ^\n"
                                         "clfront: warning: nowhere\n");
}

static void caret_allows_for_tabs_and_wide_characters(void **state) {
    Context *context = *state;
    diag_error(context, add_file(context, "a", "\té\t光 x") + 8, "here");
    assert_string_equal(log_of(context), "a:1:9: error: here\n"
                                         "    é   光 x\n"
                                         "           ^\n");
}

static void control_and_invalid_bytes_are_spelled_out(void **state) {
    Context *context = *state;
    diag_error(context, add_file(context, "a\nb", "\033[m\xE9 x") + 5, "\a");
    assert_string_equal(log_of(context), "a<U+000A>b:1:6: error: <U+0007>\n"
                                         "<U+001B>[m<E9> x\n"
                                         "               ^\n");
}

static void long_line_is_cut_around_the_caret(void **state) {
    Context *context = *state;
    const char *line = arena_printf(&context->arena, "%5000s%5000s", "x", "y");
    diag_error(context, add_file(context, "a", line) + 4999, "here");
    assert_string_equal(log_of(context),
                        arena_printf(&context->arena,
                                     "a:1:5000: error: here\n...%81s%79s...\n%84s\n", "x", "",
                                     "^"));
}

static void repeat_is_dropped_with_its_notes(void **state) {
    Context *context = *state;
    for (int i = 0; i < 2; i++) {
        diag_error(context, 0, "same");
        diag_note(context, 0, "round %d", i);
    }
    assert_string_equal(log_of(context), "clfront: error: same\nclfront: note: round 0\n");
    assert_int_equal(diag_error_count(context), 1);
}

static void flood_of_errors_ends_the_translation(void **state) {
    Context *context = *state;
    if (!setjmp(context->unwind))
        for (int i = 1; i <= 100; i++) diag_error(context, 0, "number %d", i);
    assert_contains(log_of(context), "number 20\nclfront: error: too many errors");
    assert_null(strstr(log_of(context), "number 21"));
}

static void lines_count_through_splices(void **state) {
    Context *context = *state;
    const Token *tokens = lex(context, "ab\\\ncd \\\n\\ \n  e\nf");
    assert_int_equal(source_locate(context, tokens[0].pos).line, 1);
    assert_int_equal(source_locate(context, tokens[1].pos).line, 4);
    assert_int_equal(source_locate(context, tokens[1].pos).column, 3);
    assert_int_equal(source_locate(context, tokens[2].pos).line, 5);
}

static void macro_tokens_locate_at_the_call_or_the_argument(void **state) {
    Context *context = *state;
    const Token *tokens = lex(context, "#define INNER(x) body x\n"
                                       "#define OUTER(x) INNER(x)\n"
                                       " OUTER(\n"
                                       "argument)");
    diag_error(context, tokens[0].pos, "one");
    diag_error(context, tokens[1].pos, "two");
    assert_string_equal(log_of(context), "test:3:2: error: one\n"
                                         " OUTER(\n"
                                         " ^\n"
                                         "test:1:18: note: expanded from macro 'INNER'\n"
                                         "#define INNER(x) body x\n"
                                         "                 ^\n"
                                         "test:2:18: note: expanded from macro 'OUTER'\n"
                                         "#define OUTER(x) INNER(x)\n"
                                         "                 ^\n"
                                         "test:4:1: error: two\n"
                                         "argument)\n"
                                         "^\n");
}

static void error_in_the_library_leads_to_the_include(void **state) {
    Context *context = *state;
    const Token *own = lex(context, "\n#include <initializer_list>\nown");
    diag_error(context, own[-1].pos, "inside");
    assert_contains(log_of(context), "<clfront>/include/initializer_list:");
    assert_contains(log_of(context), "test:2:10: note: in the device library, included from here");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(message_has_place_line_caret_and_notes),
        CONTEXT_TEST(caret_allows_for_tabs_and_wide_characters),
        CONTEXT_TEST(control_and_invalid_bytes_are_spelled_out),
        CONTEXT_TEST(long_line_is_cut_around_the_caret),
        CONTEXT_TEST(repeat_is_dropped_with_its_notes),
        CONTEXT_TEST(flood_of_errors_ends_the_translation),
        CONTEXT_TEST(lines_count_through_splices),
        CONTEXT_TEST(macro_tokens_locate_at_the_call_or_the_argument),
        CONTEXT_TEST(error_in_the_library_leads_to_the_include),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
