// A pointer's one canonical form: a 2-bit tag above a signed 62-bit offset.
//
//     tag 0   global memory, as an offset from the heap; negative for a buffer that lies below it
//     tag 1   a private address
//     tag 2   constant memory, as an offset from the pool
//     tag 3   a local address
#ifndef CLF_PASSES_WORD_H
#define CLF_PASSES_WORD_H

#include "ir/ir.h"

enum { WORD_TAG_SHIFT = 62, WORD_BYTES = 8 };

static inline uint64_t word_tag(IrSpace space) {
    switch (space) {
    case IR_SPACE_PRIVATE: return 1;
    case IR_SPACE_CONSTANT: return 2;
    case IR_SPACE_LOCAL: return 3;
    default: return 0;
    }
}

// The word at offset 0 of a space.
static inline uint64_t word_origin(IrSpace space) {
    return word_tag(space) << WORD_TAG_SHIFT;
}

#endif
