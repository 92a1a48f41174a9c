// Class IDs.
//
// An object holds one ID for itself, shared with its chain of primary bases, and one for each other
// base that needs any. An ID says which subobject it sits in, and of which *phase*: the class that
// is the most derived at the moment, and the complete class whose layout places the virtual bases.
// A class without virtual bases looks the same in every complete object, so it has a single phase.
#ifndef CLF_LOWER_CLASS_IDS_H
#define CLF_LOWER_CLASS_IDS_H

#include "lower/state.h"

// How much of the program can meet a phase.
typedef enum Exposure {
    EXPOSURE_NONE,     // it is stamped, but no call is made before it ends
    EXPOSURE_OBSERVED, // a constructor or destructor makes calls during it
    EXPOSURE_COMPLETE  // there are complete objects of the class
} Exposure;

typedef struct Phase Phase;

// What an ID means to code that holds a pointer to `subobject`'s class.
typedef struct View {
    const Phase *phase;
    Subobject *subobject;
    uint32_t slot;
} View;

struct Phase {
    Subobject *dynamic;
    ClassIds *owner;
    uint32_t first_slot; // among the owner's IDs
    Exposure exposure;
    VEC(View) views;
};

typedef struct Part Part;
typedef VEC(Part) Parts;

struct ClassIds {
    Class *record;
    VEC(View) views;               // of this class, phase by phase
    VEC(Dispatcher *) dispatchers; // of its virtual functions
    bool calls_own_methods;        // during construction or destruction

    // class_ids.c's own.
    Parts parts;
    uint32_t slot_count; // of one phase
    uint32_t block_size; // the IDs that its base form uses, its bases' included
    uint32_t id_count;   // 0 while nothing stamps it
    uint32_t first_id;
    uint32_t next_id; // while numbering
    bool is_observed;
    Phase *own_phase;
    VEC(Phase *) phases;
};

ClassIds *class_ids(Lowering *lowering, Class *record);

void note_instantiated(Lowering *lowering, Class *record);
void note_observed(Lowering *lowering, Class *record);
void note_observers(const Body *body); // once a constructor or destructor has been lowered

// In a constructor or destructor: store the ID at offset 0, or all of the object's.
void stamp_own_id(Body *body);
void stamp_ids(Body *body);

// The argument for the base form of this base's constructor or destructor; NULL if it has none.
const IrExpr *first_id_of_base(Body *body, const Base *base);

// Has `bytes` filled in with the ID at `offset` in a complete object.
void stamp_constant(Lowering *lowering, uint8_t *bytes, Class *record, uint64_t offset);

// Numbers the classes in hierarchy order and fills in every use. Only then may view_id be called.
void assign_class_ids(Lowering *lowering);
uint32_t view_id(View view);

#endif
