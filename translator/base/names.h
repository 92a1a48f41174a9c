// Interned spellings: equal text gives the same 32-bit Name.
#ifndef CLF_BASE_NAMES_H
#define CLF_BASE_NAMES_H

#include "base/context.h"
#include "base/known_names.h"

// Spellings are stored word-aligned and zero-padded, and are hashed and compared a word at a time.
enum { NAME_WORD_SIZE = sizeof(uint64_t) };

typedef struct Spelling {
    const char *text;
    uint32_t length;
    uint32_t hash;
} Spelling;

// Holds the first word, so that finding a short name touches nothing else.
typedef struct NameSlot {
    uint64_t first_word;
    uint32_t length;
    Name name;
} NameSlot;

struct NameTable {
    VEC(Spelling) spellings;
    NameSlot *slots;
    uint32_t slot_mask;
};

void names_init(Context *context);

Name name_intern(Context *context, const char *bytes, size_t length);
Name name_of(Context *context, const char *string);

// A faster name_intern, for non-empty text that is followed by NAME_WORD_SIZE readable bytes.
Name name_intern_padded(Context *context, const char *bytes, size_t length);

// Terminated; "" for no name.
static inline const char *name_text(const Context *context, Name name) {
    return context->names->spellings.items[name].text;
}

static inline uint32_t name_length(const Context *context, Name name) {
    return context->names->spellings.items[name].length;
}

// Every Name so far is below this.
static inline uint32_t name_count(const Context *context) {
    return context->names->spellings.count;
}

#endif
