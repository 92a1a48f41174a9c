// The table of interned spellings: open addressing, at most half full.
#include "base/names.h"

enum { FIRST_SLOT_COUNT = 2048, BITS_PER_BYTE = 8 };

static inline uint64_t whole_word(const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// The first `count` bytes, 1 to 8, with zeros after them.
static inline uint64_t partial_word(const char *bytes, size_t count, bool is_padded) {
    uint64_t word = 0;
    if (is_padded && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        return whole_word(bytes) & UINT64_MAX >> BITS_PER_BYTE * (NAME_WORD_SIZE - count);
    memcpy(&word, bytes, count);
    return word;
}

static inline uint64_t mix_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

static inline uint32_t finish_hash(uint64_t hash, uint64_t last_word) {
    return (uint32_t)(mix_word(hash, last_word) * 0x9E3779B97F4A7C15U >> 32);
}

static void place(NameTable *table, Name name) {
    const Spelling *spelling = &table->spellings.items[name];
    uint32_t index = spelling->hash & table->slot_mask;
    while (table->slots[index].name) index = (index + 1) & table->slot_mask;
    table->slots[index] = (NameSlot){whole_word(spelling->text), spelling->length, name};
}

static void resize(Context *context, uint32_t slot_count) {
    NameTable *table = context->names;
    table->slots = ARENA_ARRAY(&context->arena, NameSlot, slot_count);
    table->slot_mask = slot_count - 1;
    for (Name name = 1; name < table->spellings.count; name++) place(table, name);
}

__attribute__((noinline)) static Name add_name(Context *context, const char *bytes, size_t length,
                                               uint32_t hash) {
    NameTable *table = context->names;
    Name name = table->spellings.count;
    if (name > table->slot_mask / 2) resize(context, 2 * (table->slot_mask + 1));
    Spelling spelling = {arena_string(&context->arena, bytes, length), (uint32_t)length, hash};
    VEC_PUSH(&context->arena, table->spellings, spelling);
    place(table, name);
    return name;
}

// Compares all words but the first. The last one starts at offset `last`.
static inline bool has_same_tail(const char *stored, const char *bytes, size_t last,
                                 uint64_t last_word) {
    for (size_t at = NAME_WORD_SIZE; at < last; at += NAME_WORD_SIZE)
        if (whole_word(stored + at) != whole_word(bytes + at)) return false;
    return whole_word(stored + last) == last_word;
}

__attribute__((always_inline)) static inline Name intern(Context *context, const char *bytes,
                                                         size_t length, bool is_padded) {
    const NameTable *table = context->names;
    size_t last = (length - 1) / NAME_WORD_SIZE * NAME_WORD_SIZE;
    uint64_t last_word = partial_word(bytes + last, length - last, is_padded);
    uint64_t first_word = last ? whole_word(bytes) : last_word;
    uint64_t running = 0;
    for (size_t at = 0; at < last; at += NAME_WORD_SIZE)
        running = mix_word(running, whole_word(bytes + at));
    uint32_t hash = finish_hash(running, last_word);

    for (uint32_t index = hash;; index++) {
        const NameSlot *slot = &table->slots[index & table->slot_mask];
        if (slot->first_word == first_word && slot->length == length &&
            (!last || has_same_tail(name_text(context, slot->name), bytes, last, last_word)))
            return slot->name;
        if (!slot->name) return add_name(context, bytes, length, hash);
    }
}

Name name_intern_padded(Context *context, const char *bytes, size_t length) {
    return intern(context, bytes, length, true);
}

Name name_intern(Context *context, const char *bytes, size_t length) {
    return length ? intern(context, bytes, length, false) : NAME_NONE;
}

Name name_of(Context *context, const char *string) {
    return name_intern(context, string, strlen(string));
}

void names_init(Context *context) {
    NameTable *table = context->names = ARENA_NEW(&context->arena, NameTable);
    table->spellings.capacity = FIRST_SLOT_COUNT;
    table->spellings.items = ARENA_ARRAY(&context->arena, Spelling, FIRST_SLOT_COUNT);
    VEC_PUSH(&context->arena, table->spellings, (Spelling){.text = ""});
    resize(context, FIRST_SLOT_COUNT);
#define X(id, spelling) name_of(context, spelling);
    KNOWN_NAMES(X)
#undef X
}
