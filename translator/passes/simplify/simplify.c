// Simplifies each function once, after its callees, so that what is inlined is already small.
#include "passes/simplify/simplify.h"

enum { ROUND_LIMIT = 3 };

static void simplify(Simplifier *simplifier) {
    IrFunction *function = simplifier->builder.function;
    inline_calls(simplifier);
    ir_count_uses(function);
    bool may_gain = true;
    for (int round = 0; may_gain && round < ROUND_LIMIT; round++) {
        if (split_structs(simplifier)) ir_count_uses(function);
        may_gain = propagate_values(simplifier);
        remove_dead_stores(simplifier);
        if (may_gain) ir_count_uses(function);
    }
    summarise_function(simplifier);
}

// A dispatcher serves many calls, so its own statements belong to no line.
static void forget_position(void *unused, IrStmt *stmt) {
    (void)unused;
    stmt->pos = 0;
}

// At -O0 this only prepares for the passes that follow.
void simplify_functions(Pipeline *pipeline) {
    IrProgram *program = pipeline->program;
    Simplifier simplifier = {
        .pipeline = pipeline,
        .summaries = ARENA_ARRAY(pipeline->arena, Summary, program->functions.count),
        .split_verdicts = ARENA_ARRAY(pipeline->arena, uint8_t, program->types.count)};
    VEC_EACH (i, pipeline->calls.order) {
        simplifier.builder = ir_builder_for(program, pipeline->calls.order.items[i]);
        if (simplifier.builder.function->is_dispatcher)
            ir_visit_statements(&simplifier.builder.function->body, forget_position, NULL);
        if (pipeline->context->settings.optimize)
            simplify(&simplifier);
        else
            ir_count_uses(simplifier.builder.function);
    }
}
