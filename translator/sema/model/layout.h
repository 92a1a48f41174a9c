// Class layout: g++'s on x86-64, with a 4-byte class ID where g++ has a table pointer.
#ifndef CLF_SEMA_MODEL_LAYOUT_H
#define CLF_SEMA_MODEL_LAYOUT_H

#include "sema/tree/decl.h"

#define MAX_OBJECT_SIZE ((uint64_t)1 << 40)

// Fills in what decl.h marks as layout. False if the class is larger than MAX_OBJECT_SIZE.
bool layout_class(Context *context, Class *record);

// Whether an object of `type` is, or has as a base, member or element, a `wanted` at `offset`.
bool layout_has_subobject(const Type *type, const Class *wanted, uint64_t offset);

// Whether part of an object of `type` can change even where the object is const.
bool layout_has_mutable_member(const Type *type);

#endif
