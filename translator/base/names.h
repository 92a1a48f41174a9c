// Interned spellings: equal text gives the same 32-bit Name.
#ifndef CLF_BASE_NAMES_H
#define CLF_BASE_NAMES_H

#include "base/context.h"
#include "base/known_names.h"

Name name_intern(Context *context, const char *bytes, size_t length);
Name name_of(Context *context, const char *string);
const char *name_text(const Context *context, Name name); // terminated; "" for no name
uint32_t name_length(const Context *context, Name name);
uint32_t name_count(const Context *context); // every Name so far is below this

#endif
