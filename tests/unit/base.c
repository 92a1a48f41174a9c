// The arena, the containers, interned names and UTF-8.
#include "base/names.h"
#include "base/utf8.h"
#include "testing.h"

static void arena_blocks_are_zeroed_aligned_and_apart(void **state) {
    Context *context = *state;
    static const size_t sizes[] = {1, 7, 8, 4097, 400000, 400000, 400000, 3, 20000000, 9};
    uint8_t *blocks[COUNT_OF(sizes)];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        blocks[i] = arena_alloc(&context->arena, sizes[i]);
        assert_int_equal((uintptr_t)blocks[i] % 8, 0);
        assert_int_equal(blocks[i][0] | blocks[i][sizes[i] - 1], 0);
        memset(blocks[i], (int)i + 1, sizes[i]);
    }
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_int_equal(blocks[i][0], i + 1);
        assert_int_equal(blocks[i][sizes[i] - 1], i + 1);
    }
}

static void impossible_allocation_unwinds(void **state) {
    Context *context = *state;
    switch (setjmp(context->unwind)) {
    case UNWIND_OUT_OF_MEMORY: return;
    case 0: arena_alloc(&context->arena, SIZE_MAX / 4); break;
    default: break;
    }
    fail();
}

static void vector_keeps_its_items_as_it_grows(void **state) {
    Context *context = *state;
    VEC(uint32_t) squares = {0};
    for (uint32_t i = 0; i < 1000; i++) VEC_PUSH(&context->arena, squares, i * i);
    assert_int_equal(squares.count, 1000);
    VEC_EACH (i, squares) assert_int_equal(squares.items[i], i * i);
}

static void map_finds_keys_that_differ_in_any_bits(void **state) {
    Context *context = *state;
    static char values[5000];
    for (unsigned shift = 0; shift <= 48; shift += 16) {
        Map map = {0};
        assert_null(map_get(&map, 1));
        for (uint64_t i = 1; i < sizeof values; i++)
            *map_slot(&context->arena, &map, i << shift) = &values[i];
        for (uint64_t i = 1; i < sizeof values; i++)
            assert_ptr_equal(map_get(&map, i << shift), &values[i]);
        assert_ptr_equal(*map_slot(&context->arena, &map, UINT64_C(7) << shift), &values[7]);
        assert_null(map_get(&map, (uint64_t)sizeof values << shift));
        assert_int_equal(map.count, sizeof values - 1);
    }
}

static void text_formats_past_its_capacity(void **state) {
    Context *context = *state;
    Text text = {.arena = &context->arena};
    assert_string_equal(text_string(&text), "");
    text_add_unsigned(&text, 0);
    text_add_unsigned(&text, UINT64_MAX);
    text_printf(&text, "%500s|", "end");
    assert_memory_equal(text.bytes, "018446744073709551615 ", 22);
    assert_int_equal(text.length, 21 + 501);
    assert_string_equal(text.bytes + text.length - 4, "end|");
}

// Fails if two known names share a spelling, which would shift all later ones.
static void known_names_have_their_constants(void **state) {
#define X(id, spelling) assert_int_equal(name_of(*state, spelling), NAME_##id);
    KNOWN_NAMES(X)
#undef X
    assert_int_equal(name_count(*state), KNOWN_NAME_COUNT);
}

static void names_differ_by_length_and_by_any_byte(void **state) {
    Context *context = *state;
    char text[64];
    memset(text, '@', sizeof text);
    for (size_t length = 1; length <= 40; length++) {
        Name fresh = name_count(context);
        assert_int_equal(name_intern(context, text, length), fresh);
        for (size_t changed = 0; changed < length; changed++) {
            text[changed] = '`';
            assert_int_equal(name_intern_padded(context, text, length), fresh + 1 + changed);
            text[changed] = '@';
        }
        assert_int_equal(name_intern_padded(context, text, length), fresh);
        assert_int_equal(strlen(name_text(context, fresh)), length);
    }
    assert_int_equal(name_of(context, ""), NAME_NONE);
}

static void names_survive_the_growth_of_their_table(void **state) {
    Context *context = *state;
    for (int round = 0; round < 2; round++)
        for (unsigned i = 0; i < 20000; i++)
            assert_int_equal(name_of(context, arena_printf(&context->arena, "variable_%u", i)),
                             KNOWN_NAME_COUNT + i);
}

static void utf8_round_trips_and_rejects_malformed_bytes(void **state) {
    Context *context = *state;
    static const uint32_t codes[] = {0x7F, 0x80, 0x7FF, 0x800, 0xFFFF, 0x10000, 0x10FFFF};
    static const char *const malformed[] = {"\x80",         "\xC0\x80",         "\xE2\x82",
                                            "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF\xBF\xBF\xBF"};
    Text text = {.arena = &context->arena};
    uint32_t code;
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        size_t start = text.length;
        utf8_encode(&text, codes[i]);
        assert_int_equal(utf8_decode(text.bytes + start, &code), text.length - start);
        assert_int_equal(code, codes[i]);
    }
    assert_string_equal(
        text.bytes, "\x7F\xC2\x80\xDF\xBF\xE0\xA0\x80\xEF\xBF\xBF\xF0\x90\x80\x80\xF4\x8F\xBF\xBF");
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        assert_int_equal(utf8_decode(malformed[i], &code), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(arena_blocks_are_zeroed_aligned_and_apart),
        CONTEXT_TEST(impossible_allocation_unwinds),
        CONTEXT_TEST(vector_keeps_its_items_as_it_grows),
        CONTEXT_TEST(map_finds_keys_that_differ_in_any_bits),
        CONTEXT_TEST(text_formats_past_its_capacity),
        CONTEXT_TEST(known_names_have_their_constants),
        CONTEXT_TEST(names_differ_by_length_and_by_any_byte),
        CONTEXT_TEST(names_survive_the_growth_of_their_table),
        CONTEXT_TEST(utf8_round_trips_and_rejects_malformed_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
