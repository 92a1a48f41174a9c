// The values of literals. Where it can, the C compiler supplies the expected one.
#include "base/names.h"
#include "lex/literal.h"
#include "lexing.h"

static NumberLiteral number(Context *context, const char *text) {
    NumberLiteral literal;
    assert_true(literal_number(context, lex(context, text), &literal));
    return literal;
}

static CharacterLiteral character(Context *context, const char *text) {
    CharacterLiteral literal;
    assert_true(literal_character(context, lex(context, text), &literal));
    return literal;
}

static bool read_string(Context *context, const Token *tokens, StringLiteral *literal) {
    uint32_t count = 0;
    while (tokens[count].kind == TOK_STRING) count++;
    return literal_string(context, tokens, count, literal);
}

static void check_string(Context *context, const char *text, const void *expected, size_t size) {
    StringLiteral literal;
    assert_true(read_string(context, lex(context, text), &literal));
    assert_int_equal(literal.size, size);
    assert_memory_equal(literal.bytes, expected, size);
}

#define assert_string_value(text, expected) check_string(*state, text, expected, sizeof(expected))
#define assert_real_as_in_c(literal) assert_true(number(*state, #literal).real == (literal))
#define assert_character_as_in_c(literal) \
    assert_int_equal(character(*state, #literal).value, (int64_t)(literal))

static void integers_in_every_base(void **state) {
    assert_int_equal(number(*state, "0").integer, 0);
    assert_int_equal(number(*state, "0'17").integer, 15);
    assert_int_equal(number(*state, "0B1010'1").integer, 21);
    assert_int_equal(number(*state, "0xDead'beEF").integer, 0xDEADBEEF);
    assert_int_equal(number(*state, "18'446'744'073'709'551'615").integer, UINT64_MAX);
    assert_true(number(*state, "10").is_decimal);
    assert_false(number(*state, "010").is_decimal);
}

static void integer_suffixes_come_in_either_order(void **state) {
    assert_true(number(*state, "1LLu").is_unsigned);
    assert_int_equal(number(*state, "1LLu").long_count, 2);
    assert_int_equal(number(*state, "1Ul").long_count, 1);
    assert_false(number(*state, "1l").is_unsigned);
}

static void reals_are_rounded_once(void **state) {
    assert_real_as_in_c(0.1);
    assert_real_as_in_c(0.1f);
    assert_real_as_in_c(09.5e-1);
    assert_real_as_in_c(0x1.8p-3F);
    assert_real_as_in_c(4.9e-324);
    // Just above a tie between two floats, but exactly on it as a double.
    assert_real_as_in_c(1.00000005960464477539062500000000000000000000000000000000000000000001f);
    assert_true(number(*state, "1'000.2'5L").real == 1000.25);
    assert_true(number(*state, "1e3").is_real);
    assert_false(number(*state, "0x1e3f").is_real);
}

static void user_suffixes_are_split_off(void **state) {
    NumberLiteral literal = number(*state, "1'2.5e1_km");
    assert_true(literal.real == 125);
    assert_string_equal(name_text(*state, literal.user_suffix), "_km");
    assert_string_equal(name_text(*state, literal.digits), "1'2.5e1");
    assert_string_equal(name_text(*state, number(*state, "99999999999999999999_big").user_suffix),
                        "_big");
    assert_string_equal(name_text(*state, character(*state, "'a'_c").user_suffix), "_c");
}

static void characters_have_their_types_values(void **state) {
    assert_character_as_in_c('a');
    assert_character_as_in_c('\'');
    assert_character_as_in_c('"');
    assert_character_as_in_c('\0');
    assert_character_as_in_c(u'\xFFFF');
    assert_character_as_in_c(U'\U0001F600');
    assert_character_as_in_c(L'é');
    assert_int_equal(character(*state, "'\\377'").value, -1);
    assert_int_equal(character(*state, "'ab'").value, 0x6162);
    assert_true(character(*state, "'ab'").is_multicharacter);
}

static void strings_are_decoded_then_joined(void **state) {
    assert_string_value("\"\\a\\b\\f\\n\\r\\t\\v\\?\\\\\\\"\"", "\a\b\f\n\r\t\v?\\\"");
    assert_string_value("\"\\x4\" \"1\\1011\\0z\"", "\0041A1\0z");
    assert_string_value("u8\"\\u00e9\" \"é\"", "éé");
    assert_string_value("\"é\" u\"\\U0001F600\"", u"é\U0001F600");
    assert_string_value("L\"a\" \"\\x100\"", U"a\x100");
    assert_string_value("R\"x(a\\n)\"\\\n)x\"", "a\\n)\"\\\n");
    assert_string_value("\"\"", "");
}

static void malformed_literals_are_explained(void **state) {
    static const Fault faults[] = {{"08", "invalid octal digit"},
                                   {"0b12", "invalid binary digit"},
                                   {"0x", "no digits"},
                                   {"1e+", "exponent has no digits"},
                                   {"0x1.8", "missing exponent"},
                                   {"1f", "invalid suffix 'f'"},
                                   {"1lL", "invalid suffix 'lL'"},
                                   {"1.0u", "invalid suffix 'u'"},
                                   {"1.2.3", "invalid suffix '.3'"},
                                   {"0xe+1", "invalid suffix '+1'"},
                                   {"1'u", "digit separator"},
                                   {"18446744073709551616", "too large"},
                                   {"''", "empty character"},
                                   {"u8'é'", "one code unit"},
                                   {"'\\x100'", "out of range"},
                                   {"\"\\xg\"", "no hexadecimal digits"},
                                   {"\"\\u12\"", "incomplete universal"},
                                   {"\"\\uD800\"", "invalid universal"},
                                   {"u\"a\" U\"b\"", "different prefixes"},
                                   {"\"a\"_x \"b\"_y", "different suffixes"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Context *context = new_context();
        const Token *token = lex(context, faults[i].source);
        if (token->kind == TOK_NUMBER)
            assert_false(literal_number(context, token, &(NumberLiteral){0}));
        if (token->kind == TOK_CHARACTER)
            assert_false(literal_character(context, token, &(CharacterLiteral){0}));
        if (token->kind == TOK_STRING)
            assert_false(read_string(context, token, &(StringLiteral){0}));
        assert_contains(log_of(context), faults[i].message);
        delete_context(context);
    }
    number(*state, "1e39f");
    assert_contains(log_of(*state), "warning: '1e39f' exceeds the range of 'float'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(integers_in_every_base),
        CONTEXT_TEST(integer_suffixes_come_in_either_order),
        CONTEXT_TEST(reals_are_rounded_once),
        CONTEXT_TEST(user_suffixes_are_split_off),
        CONTEXT_TEST(characters_have_their_types_values),
        CONTEXT_TEST(strings_are_decoded_then_joined),
        CONTEXT_TEST(malformed_literals_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
