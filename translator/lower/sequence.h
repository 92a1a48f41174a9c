// The order of evaluation.
//
// Lowering an expression appends statements for its effects and gives back an IR expression, which
// reads memory only when it is used. So a value that must survive later effects is *held*: it is
// copied to a temporary, after the fact, only if statements did come between.
#ifndef CLF_LOWER_SEQUENCE_H
#define CLF_LOWER_SEQUENCE_H

#include "lower/state.h"

typedef struct Held {
    const IrExpr *value;
    Anchor anchor;
} Held;

static inline Anchor anchor_here(const Body *body) {
    return (Anchor){body->ir.block, body->ir.block->last};
}

static inline Held hold_value(const Body *body, const IrExpr *value) {
    return (Held){value, anchor_here(body)};
}

// The value, or the location of the place, as it was when held.
const IrExpr *held_value(Body *body, Held held);
const IrExpr *held_place(Body *body, Held held);

// The same value or location in a form that no later effect changes.
const IrExpr *pin_value(Body *body, const IrExpr *value);
const IrExpr *pin_place(Body *body, const IrExpr *place);

// The value in a form that is cheap to use twice, with no effect between.
const IrExpr *reusable_value(Body *body, const IrExpr *value);

// Notes that a named variable keeps its first value, so it needs no pinning.
void mark_fixed(Body *body, const IrExpr *variable);

// Sends statements to `block`, and returns where they went before.
static inline IrBlock *enter_block(Body *body, IrBlock *block) {
    IrBlock *outer = body->ir.block;
    body->ir.block = block;
    return outer;
}

void insert_block(Anchor anchor, IrBlock *block);
const IrExpr *declare_at(Body *body, Anchor anchor, Name name, IrType *type, const IrExpr *value);

// Whether control cannot reach the end of the current block.
bool has_jumped(const Body *body);

// A part of a full-expression that may be skipped. Its statements collect in `block`.
typedef struct Branch {
    IrBlock block;
    Anchor start;
} Branch;

void begin_branch(Body *body, Branch *branch);
void end_branch(Body *body, Branch *branch);

// Appends `if (condition) ... else ...` with the statements of these blocks; `other` may be NULL.
void append_if(Body *body, const IrExpr *condition, IrBlock *block, IrBlock *other);

// Code that runs only where a pointer is not null. The first function returns the pointer to use
// there. The second returns `value` or else null; without a value it returns NULL.
typedef struct NullTest {
    const IrExpr *pointer;
    IrBlock block;
    IrBlock *outer;
} NullTest;

const IrExpr *begin_null_test(Body *body, NullTest *test, const IrExpr *pointer);
const IrExpr *end_null_test(Body *body, NullTest *test, const IrExpr *value);

// A loop in which `index` goes up from `first` to just below `end`, or down from just below `end`
// to 0. The bounds are pinned ulongs.
typedef struct CountedLoop {
    const IrExpr *index;
    IrBlock *outer;
} CountedLoop;

CountedLoop begin_upward_loop(Body *body, const IrExpr *first, const IrExpr *end);
CountedLoop begin_downward_loop(Body *body, const IrExpr *end);
void end_counted_loop(Body *body, CountedLoop loop);

#endif
