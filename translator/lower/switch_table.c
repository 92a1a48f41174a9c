// Writes a switch from a table of IDs and outcomes.
#include "lower/switch_table.h"

#include <stdlib.h>

#include "lower/sequence.h"

typedef struct Case {
    Outcome outcome;
    VEC(uint32_t) ids;
} Case;

typedef VEC(Case *) Cases;

static int compare_ids(const void *left, const void *right) {
    uint32_t left_id = ((const Choice *)left)->id;
    uint32_t right_id = ((const Choice *)right)->id;
    return (left_id > right_id) - (left_id < right_id);
}

static Case *case_for(Arena *arena, Map *known, Cases *cases, Outcome outcome) {
    for (uint64_t key = hash_combine(hash_combine(1, pointer_key(outcome.target)), outcome.offset);;
         key = hash_combine(key, 1)) {
        void **slot = map_slot(arena, known, key);
        Case *found = *slot;
        if (!found) {
            *slot = found = ARENA_NEW(arena, Case);
            found->outcome = outcome;
            VEC_PUSH(arena, *cases, found);
        }
        if (found->outcome.target == outcome.target && found->outcome.offset == outcome.offset)
            return found;
    }
}

static Cases group_choices(Arena *arena, SwitchTable *table) {
    qsort(table->choices.items, table->choices.count, sizeof(Choice), compare_ids);
    Cases cases = {0};
    Map known = {0};
    VEC_EACH (i, table->choices) {
        Case *group = case_for(arena, &known, &cases, table->choices.items[i].outcome);
        VEC_PUSH(arena, group->ids, table->choices.items[i].id);
    }
    return cases;
}

void write_switch(Body *body, const IrExpr *selector, SwitchTable *table) {
    if (!table->choices.count) return;
    Cases cases = group_choices(body->lowering->arena, table);
    if (cases.count == 1 && !table->is_partial) {
        table->write_case(body, cases.items[0]->outcome, table->detail);
        return;
    }
    IrStmt *selection = ir_switch(&body->ir, selector);
    IrBlock *outer = enter_block(body, &selection->body);
    VEC_EACH (i, cases) {
        const Case *group = cases.items[i];
        if (i + 1 == cases.count && !table->is_partial)
            ir_case(&body->ir, selection, NULL);
        else
            VEC_EACH (j, group->ids)
                ir_case(&body->ir, selection,
                        ir_integer(&body->ir, selector->type, group->ids.items[j]));
        table->write_case(body, group->outcome, table->detail);
    }
    enter_block(body, outer);
}

const IrExpr *forward_call(Body *body, IrFunction *callee, uint32_t self_index, int64_t offset) {
    const IrExpr **arguments =
        ARENA_ARRAY(body->lowering->arena, const IrExpr *, callee->parameter_count);
    for (uint32_t i = 0; i < callee->parameter_count; i++) arguments[i] = own_parameter(body, i);
    if (self_index != NO_SELF)
        arguments[self_index] =
            ir_object_cast(&body->ir, callee->variables.items[self_index]->type,
                           arguments[self_index], basic_constant(body, IR_LONG, offset));
    return ir_call(&body->ir, callee, arguments);
}
