// Destruction: what is pending at each point of a function, and the code that runs it.
#ifndef CLF_LOWER_CLEANUP_H
#define CLF_LOWER_CLEANUP_H

#include "lower/state.h"

// Pending cleanups form a list whose tails are shared, so a pointer to one is a saved state.
struct Cleanup {
    const Cleanup *outer;
    const IrExpr *place;
    Type *type;
    const IrExpr *flag; // says whether the object was constructed, or NULL if it surely was
    const Base *base;   // set where the object is this base of *this
    Pos pos;
};

bool needs_destruction(Lowering *lowering, Type *type);

// Call these once the object is constructed. They do nothing if its destruction is trivial.
void destroy_with_block(Body *body, const IrExpr *place, Type *type);
void destroy_with_full_expression(Body *body, const IrExpr *place, Type *type);
void destroy_base_with_block(Body *body, const Base *base);

// Writes the code for the cleanups from `newest` up to, but without, `remaining`.
void run_cleanups(Body *body, const Cleanup *newest, const Cleanup *remaining);

void destroy_object(Body *body, const IrExpr *place, Type *type);
void destroy_elements(Body *body, const IrExpr *first, Type *element, const IrExpr *count);

typedef struct FullExpression {
    const Cleanup *temporaries;
    const Anchor *branch_point;
} FullExpression;

FullExpression begin_full_expression(Body *body);
void end_full_expression(Body *body, FullExpression outer);

#endif
