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

// At -O0 this only counts uses, which inference needs.
void simplify_functions(Pipeline *pipeline) {
    IrProgram *program = pipeline->program;
    Simplifier simplifier = {
        .pipeline = pipeline,
        .summaries = ARENA_ARRAY(pipeline->arena, Summary, program->functions.count),
        .split_verdicts = ARENA_ARRAY(pipeline->arena, uint8_t, program->types.count)};
    VEC_EACH (i, pipeline->calls.order) {
        simplifier.builder = ir_builder_for(program, pipeline->calls.order.items[i]);
        if (pipeline->context->settings.optimize)
            simplify(&simplifier);
        else
            ir_count_uses(simplifier.builder.function);
    }
}
