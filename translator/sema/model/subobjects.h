// The base subobjects of a complete object, and which function a virtual call on each one reaches.
#ifndef CLF_SEMA_MODEL_SUBOBJECTS_H
#define CLF_SEMA_MODEL_SUBOBJECTS_H

#include "sema/tree/decl.h"

struct Subobject {
    Class *record;
    uint64_t offset;   // within the complete object
    Subobject **bases; // one for each of record->bases; a virtual base is shared
    Subobject *next;   // lists each subobject once, the complete object first
};

// The complete object of a class that has been laid out.
Subobject *class_subobjects(Context *context, Class *record);

typedef struct Overrider {
    Function *function;   // may be pure
    Subobject *subobject; // the one that is its `this`
    Function *rival;      // set if there is no unique final overrider
} Overrider;

// What a virtual call of `function`, a member of `subobject`'s class, reaches while `dynamic` is
// the most derived object. That is the complete object, or a base during its construction.
Overrider final_overrider(Subobject *dynamic, Subobject *subobject, Function *function);

typedef struct VirtualSummary {
    Function *pure;      // a pure final overrider, which makes the class abstract; or NULL
    Function *ambiguous; // a function with no unique final overrider; or NULL
} VirtualSummary;

VirtualSummary summarize_virtuals(Context *context, Class *record);

#endif
