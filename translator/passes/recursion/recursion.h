// What a recursive function must keep across each of its calls into its own cycle.
#ifndef CLF_PASSES_RECURSION_RECURSION_H
#define CLF_PASSES_RECURSION_RECURSION_H

#include "passes/pipeline.h"

typedef struct RecursiveCall {
    VEC(const IrVariable *) live; // read after the call returns, apart from its result
    bool is_tail;                 // nothing follows but returning its result
} RecursiveCall;

typedef struct FrameNeeds {
    // By variable ID: stays in the frame for its whole life, as pointers to it may be held during
    // a call, or as it is too large to copy.
    bool *is_resident;
    Map calls; // a RecursiveCall for each statement that is one
} FrameNeeds;

typedef struct Escapes {
    Arena *arena;
    bool **kept_parameters; // by function ID and index; NULL where any may be kept
} Escapes;

Escapes find_escapes(Arena *arena, const CallGraph *graph, uint32_t function_count);
bool *find_escaping_locals(Escapes *escapes, const IrFunction *function); // by variable ID

FrameNeeds find_frame_needs(Escapes *escapes, const CallGraph *graph, IrFunction *function);

#endif
