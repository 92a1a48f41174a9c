// Keeps a trapped work-item on its group's way to the next barrier, without its effects.
//
// That way is steered by the conditions around barriers and jumps. The assignments that feed those
// still run after a trap; every other statement is skipped. Once the group has agreed to leave, all
// its work-items go on in that way, and take the first exit of each loop. No jump past a barrier is
// added: PoCL 3.1 miscompiles the branches after one, even in runs without a trap.
#include "passes/barriers.h"

#include "base/names.h"

enum { LOCAL_MEM_FENCE = 1 };

typedef struct Steering {
    Pipeline *pipeline;
    IrBuilder builder;
    bool *steers; // by variable ID
    bool has_grown;
    bool misses_pointer; // the statement just skipped may set one that steers
    VEC(const IrStmt *) guards;
    const IrStmt *loop; // the innermost that has a barrier
} Steering;

// ---- What steers

static bool is_barrier(const IrStmt *stmt) {
    return stmt->value && stmt->value->kind == IR_BUILTIN && stmt->value->name == NAME_BARRIER;
}

// The other functions that a whole group must call count too, though it does not agree at them.
static bool reaches_barrier(const Steering *steering, const IrStmt *stmt) {
    const IrFunction *callee = ir_callee(stmt);
    if (callee) return steering->pipeline->agreement.functions[callee->id];
    return stmt->value && stmt->value->kind == IR_BUILTIN &&
           facts_of_builtin(steering->pipeline->context, stmt->value->name) & WAITS_FOR_GROUP;
}

static void note_steering(void *state, const IrExpr *node) {
    Steering *steering = state;
    if (node->kind != IR_VARIABLE || steering->steers[node->variable->id]) return;
    steering->steers[node->variable->id] = steering->has_grown = true;
}

static void steer_by(Steering *steering, const IrExpr *expr) {
    ir_visit_nodes(expr, IR_USES_VARIABLE, note_steering, steering);
}

static bool is_part_of_steering(const Steering *steering, const IrExpr *place) {
    const IrExpr *root = ir_root(place);
    if (root->kind == IR_DEREF && root->operands[0]->type->space == IR_SPACE_PRIVATE)
        root = root->operands[0]; // such as a member of `self`
    return root->kind == IR_VARIABLE && steering->steers[root->variable->id];
}

// The place that steers which a store or a call may set, or NULL.
static const IrExpr *steering_target(const Steering *steering, const IrStmt *stmt) {
    if (stmt->kind > IR_ASSIGN || !stmt->value) return NULL;
    const IrExpr *place = stmt->place;
    if (!place && ir_callee(stmt) && stmt->value->count &&
        stmt->value->operands[0]->kind == IR_ADDRESS)
        place = stmt->value->operands[0]->operands[0];
    return place && is_part_of_steering(steering, place) ? place : NULL;
}

// A call that can trap is never made after a trap.
static bool feeds_steering(const Steering *steering, const IrStmt *stmt) {
    const IrFunction *callee = ir_callee(stmt);
    return !(callee && steering->pipeline->may_trap[callee->id]) && steering_target(steering, stmt);
}

enum { HAS_BARRIER = 1, HAS_JUMP = 2, FEEDS = 4, IS_SKIPPED = 8 };

static unsigned content_of(const Steering *steering, const IrStmt *stmt);

static unsigned block_content(const Steering *steering, const IrBlock *block) {
    unsigned content = 0;
    for (const IrStmt *stmt = block->first; stmt; stmt = stmt->next)
        content |= content_of(steering, stmt);
    return content;
}

static unsigned content_of(const Steering *steering, const IrStmt *stmt) {
    if (reaches_barrier(steering, stmt)) return HAS_BARRIER;
    if (stmt->kind <= IR_ASSIGN)
        return !stmt->value ? 0 : feeds_steering(steering, stmt) ? FEEDS : IS_SKIPPED;
    if (stmt->kind == IR_TRAP || stmt->kind == IR_EXIT) return IS_SKIPPED;
    if (!ir_has_blocks(stmt)) return HAS_JUMP;
    return block_content(steering, &stmt->body) | block_content(steering, &stmt->other);
}

// Whether a trapped work-item enters a compound statement. A loop that skipped part of its work
// might never end, unless a barrier ends it.
static bool is_entered(const Steering *steering, const IrStmt *stmt) {
    unsigned content = content_of(steering, stmt);
    if (content & HAS_BARRIER) return true;
    if (stmt->kind == IR_LOOP) return content & FEEDS && !(content & IS_SKIPPED);
    return content & (HAS_JUMP | FEEDS) && !(stmt->kind == IR_BLOCK && stmt->other.first);
}

static void find_steering(Steering *steering, const IrBlock *block) {
    for (const IrStmt *stmt = block->first; stmt; stmt = stmt->next) {
        const IrFunction *callee = ir_callee(stmt);
        if (callee && reaches_barrier(steering, stmt)) {
            const bool *steers = steering->pipeline->agreement.steering[callee->id];
            for (uint32_t i = 0; i < stmt->value->count; i++)
                if (steers[i]) steer_by(steering, stmt->value->operands[i]);
        } else if (reaches_barrier(steering, stmt)) {
            steer_by(steering, stmt->value);
        } else if (stmt->kind <= IR_ASSIGN && feeds_steering(steering, stmt)) {
            steer_by(steering, stmt->value);
            steer_by(steering, stmt->place);
        } else if (ir_has_blocks(stmt) && is_entered(steering, stmt)) {
            steer_by(steering, stmt->value);
            find_steering(steering, &stmt->body);
            find_steering(steering, &stmt->other);
        }
    }
}

// ---- Rewriting

static const IrExpr *is_set(IrBuilder *builder, const IrExpr *place) {
    return ir_cast(builder, builder->program->basic[IR_BOOL], place);
}

static const IrExpr *is_skipping(const Pipeline *pipeline, IrBuilder *builder) {
    return is_set(builder,
                  ir_binary(builder, IR_BIT_OR, work_item_field(builder, pipeline->trap.cause),
                            work_item_field(builder, pipeline->agreement.is_leaving)));
}

static void call_barrier(IrBuilder *builder, const IrExpr *flags) {
    ir_call_builtin(builder, NAME_BARRIER, builder->program->basic[IR_VOID], &flags, 1);
}

// Many work-items may store at once, which only an atomic store makes well defined.
static void set_group_flag(const Pipeline *pipeline, IrBuilder *builder, uint32_t value) {
    const IrExpr *arguments[] = {
        ir_address(builder, ir_global(builder, pipeline->agreement.group_flag)),
        uint_constant(builder, value)};
    ir_call_builtin(builder, name_of(pipeline->context, "atomic_xchg"), arguments[1]->type,
                    arguments, COUNT_OF(arguments));
}

// The second barrier keeps a later trap from changing the flag before all have read it.
static void agree_at_barrier(Steering *steering, const IrStmt *barrier) {
    const Pipeline *pipeline = steering->pipeline;
    IrBuilder *builder = &steering->builder;
    // In a register, PoCL may take a flag that is only ever set to constants to be the whole
    // group's.
    const IrExpr *cause = ir_volatile(builder, work_item_field(builder, pipeline->trap.cause));
    IrBuilder trapped = builder_if(builder, is_set(builder, cause));
    set_group_flag(pipeline, &trapped, 1);
    const IrExpr *flags = barrier->value->operands[0];
    const IrExpr *local_fence = ir_integer(builder, flags->type, LOCAL_MEM_FENCE);
    call_barrier(builder, ir_binary(builder, IR_BIT_OR, flags, local_fence));
    ir_assign(builder, work_item_field(builder, pipeline->agreement.is_leaving),
              ir_global(builder, pipeline->agreement.group_flag));
    call_barrier(builder, local_fence);
}

// Leaves just the assignment in `stmt`, so that it can be skipped.
static void declare_ahead(IrBuilder *builder, IrStmt *stmt) {
    if (stmt->kind != IR_DECLARE) return;
    IrType *type = stmt->place->type;
    ir_add_statement(builder, IR_DECLARE, ir_is_aggregate(type) ? NULL : ir_zero(builder, type))
        ->place = stmt->place;
    stmt->kind = IR_ASSIGN;
}

static void skip_if_trapped(Steering *steering, IrStmt *stmt) {
    IrBuilder *builder = &steering->builder;
    declare_ahead(builder, stmt);
    // Neighbours share a guard, since a trap leaves it.
    IrStmt *guard = builder->block->last;
    if (!steering->guards.count || guard != VEC_LAST(steering->guards)) {
        guard = ir_block(builder);
        VEC_PUSH(steering->pipeline->arena, steering->guards, guard);
        IrBuilder test = ir_builder_in(builder, &guard->body);
        IrBuilder trapped = builder_if(&test, is_skipping(steering->pipeline, builder));
        ir_break(&trapped, guard);
    }
    IrBuilder inside = ir_builder_in(builder, &guard->body);
    ir_append(&inside, stmt);
}

// ---- A work-item that has missed the setting of a pointer is lost, and follows no more pointers.

static const IrExpr *is_lost(const Pipeline *pipeline, IrBuilder *builder) {
    return is_set(builder, work_item_field(builder, pipeline->agreement.is_lost));
}

static void note_missed_pointer(void *state, IrStmt *stmt) {
    Steering *steering = state;
    const IrExpr *place = steering_target(steering, stmt);
    steering->misses_pointer |= place && place->type->holds_pointer;
}

static void mark_if_lost(Steering *steering, IrStmt *skipped) {
    steering->misses_pointer = false;
    note_missed_pointer(steering, skipped);
    if (ir_has_blocks(skipped)) {
        ir_visit_statements(&skipped->body, note_missed_pointer, steering);
        ir_visit_statements(&skipped->other, note_missed_pointer, steering);
    }
    if (!steering->misses_pointer) return;
    IrBuilder *builder = &steering->builder;
    const IrExpr *flag = work_item_field(builder, steering->pipeline->agreement.is_lost);
    ir_assign(builder, flag,
              ir_cast(builder, flag->type, is_skipping(steering->pipeline, builder)));
}

static void skip_if_lost(Steering *steering, IrStmt *stmt) {
    IrBuilder *builder = &steering->builder;
    declare_ahead(builder, stmt);
    IrBuilder inside =
        builder_if(builder, ir_unary(builder, IR_NOT, is_lost(steering->pipeline, builder)));
    ir_append(&inside, stmt);
}

static const IrExpr *zero_if_lost(void *state, const IrExpr *value) {
    Steering *steering = state;
    IrBuilder *builder = &steering->builder;
    if (!(value->traits & IR_READS_MEMORY) || ir_is_aggregate(value->type)) return value;
    return ir_select(builder, is_lost(steering->pipeline, builder), ir_zero(builder, value->type),
                     value);
}

// ---- Statements

// Whether an `if` ends by leaving the innermost loop that has a barrier.
static bool is_loop_exit(const Steering *steering, const IrStmt *stmt) {
    const IrStmt *last = stmt->kind == IR_IF && steering->loop ? stmt->body.last : NULL;
    return last &&
           (last->kind == IR_RETURN || (last->kind == IR_BREAK && last->target == steering->loop));
}

// Unlike ||, this is no second branch.
static const IrExpr *or_leaving(const Pipeline *pipeline, IrBuilder *builder,
                                const IrExpr *condition) {
    const IrExpr *is_leaving = work_item_field(builder, pipeline->agreement.is_leaving);
    return is_set(builder, ir_binary(builder, IR_BIT_OR,
                                     ir_cast(builder, is_leaving->type, condition), is_leaving));
}

static void rewrite_statement(void *state, IrStmt *stmt) {
    Steering *steering = state;
    IrBuilder *builder = &steering->builder;
    if (is_barrier(stmt)) {
        agree_at_barrier(steering, stmt);
        return;
    }
    if (ir_has_blocks(stmt) ? !is_entered(steering, stmt)
                            : content_of(steering, stmt) == IS_SKIPPED) {
        skip_if_trapped(steering, stmt);
        mark_if_lost(steering, stmt);
        return;
    }
    bool waits = content_of(steering, stmt) & HAS_BARRIER;
    if (!waits && (stmt->kind == IR_LOOP ||
                   (stmt->kind <= IR_ASSIGN && ir_statement_traits(stmt) & IR_READS_MEMORY))) {
        skip_if_lost(steering, stmt);
        return;
    }
    if (ir_has_blocks(stmt) && stmt->value) stmt->value = zero_if_lost(steering, stmt->value);
    if (ir_callee(stmt))
        stmt->value =
            ir_map_operands(builder, stmt->value, IR_READS_MEMORY, zero_if_lost, steering);
    if (stmt->kind == IR_RETURN && ir_statement_traits(stmt) & IR_READS_MEMORY) {
        IrBuilder skipping = builder_if(builder, is_skipping(steering->pipeline, builder));
        return_anything(&skipping);
    }
    if (is_loop_exit(steering, stmt))
        stmt->value = or_leaving(steering->pipeline, builder, stmt->value);
    ir_append(builder, stmt);
    if (waits && stmt->kind <= IR_ASSIGN && stmt->place) mark_if_lost(steering, stmt);
    if (!ir_has_blocks(stmt)) return;
    const IrStmt *outer_loop = steering->loop;
    if (stmt->kind == IR_LOOP) steering->loop = stmt;
    ir_rewrite_block(builder, &stmt->body, rewrite_statement, state);
    ir_rewrite_block(builder, &stmt->other, rewrite_statement, state);
    steering->loop = outer_loop;
}

bool *carry_traps_to_barriers(Pipeline *pipeline, IrFunction *function) {
    Steering steering = {pipeline, ir_builder_for(pipeline->program, function), .has_grown = true};
    steering.steers = ARENA_ARRAY(pipeline->arena, bool, function->variables.count);
    pipeline->agreement.steering[function->id] = steering.steers;
    while (steering.has_grown) {
        steering.has_grown = false;
        find_steering(&steering, &function->body);
    }
    ir_rewrite_block(&steering.builder, &function->body, rewrite_statement, &steering);
    bool *is_guard = ARENA_ARRAY(pipeline->arena, bool, function->target_count);
    VEC_EACH (i, steering.guards) is_guard[steering.guards.items[i]->id] = true;
    return is_guard;
}

void plan_agreement(Pipeline *pipeline, const CallGraph *graph) {
    IrProgram *program = pipeline->program;
    Agreement *agreement = &pipeline->agreement;
    agreement->functions = ARENA_ARRAY(pipeline->arena, bool, program->functions.count);
    bool *has_barrier = call_graph_find_reaching(graph, WAITS_FOR_GROUP);
    bool is_needed = false;
    VEC_EACH (i, program->kernels) {
        uint32_t id = program->kernels.items[i]->id;
        is_needed |= has_barrier[id] && pipeline->may_trap[id];
    }
    if (!is_needed) return;

    agreement->functions = has_barrier;
    VEC_EACH (i, program->functions) pipeline->may_trap[i] |= has_barrier[i];
    agreement->steering = ARENA_ARRAY(pipeline->arena, bool *, program->functions.count);
    IrType *uint_type = program->basic[IR_UINT];
    agreement->is_leaving = ir_append_field(program, program->work_item_type,
                                            name_of(pipeline->context, "is_leaving"), uint_type, 0);
    agreement->is_lost = ir_append_field(program, program->work_item_type,
                                         name_of(pipeline->context, "is_lost"), uint_type, 0);
    agreement->group_flag = ir_new_global(program, name_of(pipeline->context, "clf_group_trapped"),
                                          uint_type, IR_STORAGE_GROUP, 0);
    agreement->group_flag->space = IR_SPACE_LOCAL;
}

void start_agreement(const Pipeline *pipeline, IrBuilder *builder) {
    ir_assign(builder, work_item_field(builder, pipeline->agreement.is_leaving),
              uint_constant(builder, 0));
    ir_assign(builder, work_item_field(builder, pipeline->agreement.is_lost),
              uint_constant(builder, 0));
    set_group_flag(pipeline, builder, 0);
    call_barrier(builder, uint_constant(builder, LOCAL_MEM_FENCE));
}

void finish_agreement(IrBuilder *builder) {
    call_barrier(builder, uint_constant(builder, LOCAL_MEM_FENCE));
}
