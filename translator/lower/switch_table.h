// The generated functions that stand in for tables: each switches on an ID and returns.
#ifndef CLF_LOWER_SWITCH_TABLE_H
#define CLF_LOWER_SWITCH_TABLE_H

#include "lower/state.h"

// What to do for an ID. IDs with equal outcomes share a case.
typedef struct Outcome {
    void *target;
    int64_t offset;
} Outcome;

typedef struct Choice {
    uint32_t id;
    Outcome outcome;
} Choice;

typedef struct SwitchTable {
    VEC(Choice) choices;
    bool is_partial; // other IDs go on after the switch; otherwise the last case is the default
    void (*write_case)(Body *body, Outcome outcome, const void *detail);
    const void *detail;
} SwitchTable;

void write_switch(Body *body, const IrExpr *selector, SwitchTable *table);

// Calls `callee` with the current function's own parameters, but with the one at `self_index`
// moved by `offset` bytes and retyped. Returns the call's value.
const IrExpr *forward_call(Body *body, IrFunction *callee, uint32_t self_index, int64_t offset);

#define NO_SELF UINT32_MAX

static inline const IrExpr *own_parameter(const Body *body, uint32_t index) {
    return body->ir.function->variables.items[index]->place;
}

#endif
