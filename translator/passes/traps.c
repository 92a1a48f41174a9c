// Turns a trap into a note in the work-item's state and a return, and has every caller that may see
// one return too. The entry point then reports it.
#include "base/names.h"
#include "base/source.h"
#include "passes/barriers.h"

// A block around the current statement that cleans up after a trap.
typedef struct Cleanup {
    const struct Cleanup *outer;
    IrBlock statements;
} Cleanup;

typedef struct Unwinder {
    Pipeline *pipeline;
    IrBuilder builder;
    const Cleanup *cleanup;
    const bool *is_guard; // by target ID, in a function that reaches a barrier; else NULL
    IrStmt *guard;        // what a trap leaves there
    bool *lacks_site; // by function ID: it may trap in the library, with no line of the user's yet
    Map site_numbers;
    Map message_numbers;
} Unwinder;

// Returns the number, from 1, that `key` has in a table of `count` entries, or gives it the next.
static uint32_t number_for(Arena *arena, Map *numbers, uint64_t key, uint32_t count) {
    uint32_t **number = (uint32_t **)map_slot(arena, numbers, key);
    if (!*number) {
        *number = ARENA_NEW(arena, uint32_t);
        **number = count + 1;
    }
    return **number;
}

// 0 for a place in the library.
static uint32_t site_number(Unwinder *unwinder, Pos pos) {
    const Pipeline *pipeline = unwinder->pipeline;
    IrProgram *program = pipeline->program;
    if (!pos || source_is_library(pipeline->context, pos)) {
        unwinder->lacks_site[unwinder->builder.function->id] = true;
        return 0;
    }
    uint32_t number =
        number_for(pipeline->arena, &unwinder->site_numbers, pos, program->trap_sites.count);
    if (number > program->trap_sites.count) {
        Location location = source_locate(pipeline->context, pos);
        VEC_PUSH(pipeline->arena, program->trap_sites, (IrTrapSite){location.file, location.line});
    }
    return number;
}

static uint32_t message_number(Unwinder *unwinder, const IrExpr *message) {
    IrProgram *program = unwinder->pipeline->program;
    Arena *arena = unwinder->pipeline->arena;
    if (!message || !message->name) return 0;
    uint32_t number =
        number_for(arena, &unwinder->message_numbers, message->name, program->trap_messages.count);
    if (number > program->trap_messages.count)
        VEC_PUSH(arena, program->trap_messages, message->name);
    return number;
}

static void unwind(const Unwinder *unwinder, IrBuilder *builder) {
    Arena *arena = unwinder->pipeline->arena;
    for (const Cleanup *cleanup = unwinder->cleanup; cleanup; cleanup = cleanup->outer) {
        IrCopier copier = {.builder = builder};
        copier.targets = ARENA_ARRAY(arena, IrStmt *, builder->function->target_count);
        ir_copy_block(&copier, &cleanup->statements);
    }
    if (unwinder->guard)
        ir_break(builder, unwinder->guard);
    else
        return_anything(builder);
}

static void raise_trap(Unwinder *unwinder, const IrStmt *stmt) {
    IrBuilder *builder = &unwinder->builder;
    const TrapState *trap = &unwinder->pipeline->trap;
    bool is_exit = stmt->kind == IR_EXIT;
    const IrExpr *detail =
        is_exit ? stmt->value : int_constant(builder, message_number(unwinder, stmt->value));
    ir_assign(builder, work_item_field(builder, trap->cause),
              uint_constant(builder, is_exit ? IR_TRAP_EXIT : stmt->trap));
    ir_assign(builder, work_item_field(builder, trap->site),
              uint_constant(builder, site_number(unwinder, stmt->pos)));
    ir_assign(builder, work_item_field(builder, trap->detail), detail);
    unwind(unwinder, builder);
}

// Whether the function returns after the call anyway, without using its result for more than that.
static bool returns_at_once(const Unwinder *unwinder, const IrStmt *call) {
    const IrStmt *next = call->next;
    if (unwinder->cleanup || unwinder->guard) return false;
    if (!next) return unwinder->builder.block == &unwinder->builder.function->body;
    if (next->kind != IR_RETURN) return false;
    return !next->value || (call->place && ir_root(next->value) == call->place &&
                            next->value->kind != IR_ELEMENT && next->value->weight <= 2);
}

static void check_after_call(Unwinder *unwinder, IrStmt *call) {
    IrBuilder *builder = &unwinder->builder;
    const TrapState *trap = &unwinder->pipeline->trap;
    IrType *bool_type = builder->program->basic[IR_BOOL];
    uint32_t site =
        unwinder->lacks_site[ir_callee(call)->id] ? site_number(unwinder, call->pos) : 0;
    bool goes_on = unwinder->is_guard && !unwinder->guard; // to a barrier
    bool needs_check = site || (!goes_on && !returns_at_once(unwinder, call));
    ir_append(builder, call);
    if (!needs_check) return;
    IrBuilder trapped =
        builder_if(builder, ir_cast(builder, bool_type, work_item_field(builder, trap->cause)));
    if (site) {
        const IrExpr *field = work_item_field(builder, trap->site);
        IrBuilder unknown =
            builder_if(&trapped, ir_binary(builder, IR_EQUAL, field, uint_constant(builder, 0)));
        ir_assign(&unknown, field, uint_constant(builder, site));
    }
    if (!goes_on) unwind(unwinder, &trapped);
}

static void unwind_statement(void *state, IrStmt *stmt) {
    Unwinder *unwinder = state;
    IrBuilder *builder = &unwinder->builder;
    const IrFunction *callee = ir_callee(stmt);
    if (stmt->kind == IR_TRAP || stmt->kind == IR_EXIT) {
        raise_trap(unwinder, stmt);
        return;
    }
    if (callee && unwinder->pipeline->may_trap[callee->id]) {
        check_after_call(unwinder, stmt);
        return;
    }
    ir_append(builder, stmt);
    if (!ir_has_blocks(stmt)) return;
    IrStmt *outer_guard = unwinder->guard;
    if (stmt->kind == IR_BLOCK && unwinder->is_guard && unwinder->is_guard[stmt->id])
        unwinder->guard = stmt;
    Cleanup cleanup = {unwinder->cleanup, stmt->other};
    if (stmt->kind == IR_BLOCK && stmt->other.first) {
        unwinder->cleanup = &cleanup;
        stmt->other = (IrBlock){0};
    }
    ir_rewrite_block(builder, &stmt->body, unwind_statement, state);
    ir_rewrite_block(builder, &stmt->other, unwind_statement, state);
    unwinder->cleanup = cleanup.outer;
    unwinder->guard = outer_guard;
}

static const IrField *add_state_field(const Pipeline *pipeline, const char *name, IrBasic type) {
    IrProgram *program = pipeline->program;
    return ir_append_field(program, program->work_item_type, name_of(pipeline->context, name),
                           program->basic[type], 0);
}

void propagate_traps(Pipeline *pipeline) {
    IrProgram *program = pipeline->program;
    const CallGraph *graph = call_graph_update(&pipeline->calls, program);
    pipeline->may_trap = call_graph_find_reaching(graph, TRAPS);
    plan_agreement(pipeline, graph);

    Unwinder unwinder = {.pipeline = pipeline};
    unwinder.lacks_site = ARENA_ARRAY(pipeline->arena, bool, program->functions.count);
    VEC_EACH (i, graph->order) {
        IrFunction *function = graph->order.items[i];
        if (!pipeline->may_trap[function->id]) continue;
        if (!pipeline->trap.cause) {
            pipeline->trap.cause = add_state_field(pipeline, "trap", IR_UINT);
            pipeline->trap.site = add_state_field(pipeline, "trap_site", IR_UINT);
            pipeline->trap.detail = add_state_field(pipeline, "trap_detail", IR_INT);
        }
        unwinder.is_guard = pipeline->agreement.functions[function->id]
                                ? carry_traps_to_barriers(pipeline, function)
                                : NULL;
        unwinder.builder = ir_builder_for(program, function);
        ir_rewrite_block(&unwinder.builder, &function->body, unwind_statement, &unwinder);
    }
}
