// The steps that make abstraction free. Each works on the builder's function.
#ifndef CLF_PASSES_SIMPLIFY_SIMPLIFY_H
#define CLF_PASSES_SIMPLIFY_SIMPLIFY_H

#include "passes/pipeline.h"

// What inlining a function would take.
typedef struct Summary {
    uint32_t size; // in nodes; 0 if it is never inlined
    bool returns_early;
    bool is_library;
} Summary;

// What propagation knows about a variable.
typedef struct Binding {
    const IrExpr *value; // what it holds, or NULL
    uint32_t written;    // when it was last written
    uint32_t writes_seen;
    bool is_cheap;
} Binding;

typedef struct Part Part;

// The vectors are working space that every function reuses.
typedef struct Simplifier {
    Pipeline *pipeline;
    IrBuilder builder;
    Summary *summaries;      // by function ID
    uint8_t *split_verdicts; // by type ID
    VEC(const IrExpr *) substitutes;
    VEC(IrStmt *) targets;
    VEC(Part *) parts;
    VEC(Binding) bindings;
    VEC(uint32_t) bound;
    IrStmtStack stack;
} Simplifier;

void inline_calls(Simplifier *simplifier);
void summarise_function(Simplifier *simplifier);

// These need the variables' counts. Splitting returns whether it has changed anything, and so
// spoilt them; propagation, whether some variable's address may no longer be taken.
bool split_structs(Simplifier *simplifier);
bool propagate_values(Simplifier *simplifier);
void remove_dead_stores(Simplifier *simplifier);

#endif
