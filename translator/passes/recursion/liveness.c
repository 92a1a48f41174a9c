// Finds the variables that are live across recursive calls, and the calls in tail position.
#include "passes/recursion/recursion.h"

enum { LARGEST_COPIED_VARIABLE = 64 };

typedef uint64_t *VariableSet; // a bit for each variable ID

// What holds at a point of the function, seen from what follows it.
typedef struct Flow {
    VariableSet live;
    bool is_returning;      // nothing follows but a return...
    const IrExpr *returned; // ...of this variable, or of nothing
} Flow;

typedef struct Target {
    Flow after;
    VariableSet entry; // of a label, a loop's body or a switch's cases
    VariableSet step;
} Target;

typedef struct Liveness {
    Arena *arena;
    const CallGraph *graph;
    const IrFunction *function;
    FrameNeeds needs;
    uint32_t words;
    Target *targets;
    IrStmtStack stack;
    VEC(VariableSet) spare_sets;
    bool has_grown;
} Liveness;

static bool is_recursive_call(const Liveness *liveness, const IrStmt *stmt) {
    const CallNode *nodes = liveness->graph->nodes;
    const IrFunction *callee = ir_callee(stmt);
    return callee && nodes[callee->id].component == nodes[liveness->function->id].component;
}

// ---- Residents

// Clears the marks of variables whose lives hold no recursive call. Returns whether the block does.
static bool release_short_lived(Liveness *liveness, const IrBlock *block) {
    uint32_t bottom = liveness->stack.count;
    ir_push_statements(liveness->arena, &liveness->stack, block);
    bool call_follows = false;
    while (liveness->stack.count > bottom) {
        const IrStmt *stmt = liveness->stack.items[--liveness->stack.count];
        if (stmt->kind == IR_DECLARE && !call_follows)
            liveness->needs.is_resident[stmt->place->variable->id] = false;
        call_follows |= is_recursive_call(liveness, stmt);
        if (!ir_has_blocks(stmt)) continue;
        call_follows |= release_short_lived(liveness, &stmt->body);
        call_follows |= release_short_lived(liveness, &stmt->other);
    }
    return call_follows;
}

// ---- Sets

static VariableSet set_copy(Liveness *liveness, const uint64_t *set) {
    size_t bytes = liveness->words * sizeof *set;
    if (!liveness->spare_sets.count) return arena_copy(liveness->arena, set, bytes);
    return memcpy(liveness->spare_sets.items[--liveness->spare_sets.count], set, bytes);
}

// Adds `from` to a set that may not exist yet. Returns whether it grew.
static bool set_add(const Liveness *liveness, VariableSet *set, const uint64_t *from) {
    if (!*set) *set = ARENA_ARRAY(liveness->arena, uint64_t, liveness->words);
    uint64_t added = 0;
    for (uint32_t i = 0; from && i < liveness->words; i++) {
        added |= from[i] & ~(*set)[i];
        (*set)[i] |= from[i];
    }
    return added;
}

static void jump_to(const Liveness *liveness, Flow *flow, const uint64_t *live) {
    memset(flow->live, 0, liveness->words * sizeof *flow->live);
    set_add(liveness, &flow->live, live);
    flow->is_returning = false;
}

static void add_read(void *state, const IrExpr *node) {
    VariableSet live = state;
    if (node->kind == IR_VARIABLE)
        live[node->variable->id / 64] |= (uint64_t)1 << node->variable->id % 64;
}

// ---- The backward walk

static void flow_through_block(Liveness *liveness, const IrBlock *block, Flow *flow,
                               const IrStmt *parent);

static void note_call(Liveness *liveness, const IrStmt *stmt, const Flow *flow) {
    void **slot = map_slot(liveness->arena, &liveness->needs.calls, pointer_key(stmt));
    if (!*slot) *slot = ARENA_NEW(liveness->arena, RecursiveCall);
    RecursiveCall *call = *slot;
    call->live.count = 0;
    for (uint32_t i = 0; i < liveness->words; i++)
        for (uint64_t bits = flow->live[i]; bits; bits &= bits - 1)
            VEC_PUSH(liveness->arena, call->live,
                     liveness->function->variables.items[64 * i + __builtin_ctzll(bits)]);
    call->is_tail = flow->is_returning && (!flow->returned || flow->returned == stmt->place);
}

static void flow_through_store(Liveness *liveness, const IrStmt *stmt, Flow *flow) {
    const IrExpr *place = stmt->place;
    if (place && place->kind == IR_VARIABLE)
        flow->live[place->variable->id / 64] &= ~((uint64_t)1 << place->variable->id % 64);
    else
        ir_visit_nodes(place, IR_USES_VARIABLE, add_read, flow->live);
    if (is_recursive_call(liveness, stmt)) note_call(liveness, stmt, flow);
    if (!stmt->value) return;
    flow->is_returning &= place && place == flow->returned && stmt->value->kind == IR_VARIABLE;
    flow->returned = stmt->value;
}

static bool has_default(const IrStmt *switch_stmt) {
    for (const IrStmt *stmt = switch_stmt->body.first; stmt; stmt = stmt->next)
        if (stmt->kind == IR_CASE && !stmt->value) return true;
    return false;
}

// `after` is a copy of the flow that follows the statement.
static void flow_through_compound(Liveness *liveness, const IrStmt *stmt, Flow *flow, Flow after) {
    if (stmt->kind == IR_IF) {
        flow_through_block(liveness, &stmt->body, flow, stmt);
        flow_through_block(liveness, &stmt->other, &after, stmt);
        set_add(liveness, &flow->live, after.live);
        flow->is_returning = false;
        return;
    }
    Target *target = &liveness->targets[stmt->id];
    target->after = after;
    if (stmt->kind == IR_LOOP) {
        jump_to(liveness, flow, target->entry);
        flow_through_block(liveness, &stmt->other, flow, stmt);
        set_add(liveness, &target->step, flow->live);
    }
    flow_through_block(liveness, &stmt->body, flow, stmt);
    if (stmt->kind == IR_LOOP) {
        liveness->has_grown |= set_add(liveness, &target->entry, flow->live);
        flow->is_returning = false;
    } else if (stmt->kind == IR_SWITCH) {
        jump_to(liveness, flow, target->entry);
        if (!has_default(stmt)) set_add(liveness, &flow->live, after.live);
    }
}

static void flow_through_statement(Liveness *liveness, const IrStmt *stmt, Flow *flow,
                                   const IrStmt *parent) {
    Target *targets = liveness->targets;
    switch ((IrStmtKind)stmt->kind) {
    case IR_DECLARE:
    case IR_ASSIGN: flow_through_store(liveness, stmt, flow); break;
    case IR_CASE: set_add(liveness, &targets[parent->id].entry, flow->live); break;
    case IR_LABEL:
        liveness->has_grown |= set_add(liveness, &targets[stmt->id].entry, flow->live);
        break;
    case IR_GOTO: jump_to(liveness, flow, targets[stmt->target->id].entry); break;
    case IR_CONTINUE: jump_to(liveness, flow, targets[stmt->target->id].step); break;
    case IR_BREAK: {
        const Flow *after = &targets[stmt->target->id].after;
        jump_to(liveness, flow, after->live);
        flow->is_returning = after->is_returning;
        flow->returned = after->returned;
        break;
    }
    case IR_RETURN:
    case IR_TRAP:
    case IR_EXIT:
        jump_to(liveness, flow, NULL);
        flow->is_returning = stmt->kind == IR_RETURN;
        flow->returned = stmt->value;
        break;
    default: {
        Flow after = {set_copy(liveness, flow->live), flow->is_returning, flow->returned};
        flow_through_compound(liveness, stmt, flow, after);
        VEC_PUSH(liveness->arena, liveness->spare_sets, after.live);
    }
    }
    ir_visit_nodes(stmt->value, IR_USES_VARIABLE, add_read, flow->live);
}

static void flow_through_block(Liveness *liveness, const IrBlock *block, Flow *flow,
                               const IrStmt *parent) {
    uint32_t bottom = liveness->stack.count;
    ir_push_statements(liveness->arena, &liveness->stack, block);
    while (liveness->stack.count > bottom)
        flow_through_statement(liveness, liveness->stack.items[--liveness->stack.count], flow,
                               parent);
}

FrameNeeds find_frame_needs(Escapes *escapes, const CallGraph *graph, IrFunction *function) {
    Arena *arena = escapes->arena;
    Liveness liveness = {arena, graph, function, .words = function->variables.count / 64 + 1};
    liveness.targets = ARENA_ARRAY(arena, Target, function->target_count);
    liveness.needs.is_resident = find_escaping_locals(escapes, function);
    ir_count_uses(function);
    VEC_EACH (i, function->variables) {
        const IrVariable *variable = function->variables.items[i];
        liveness.needs.is_resident[i] |=
            variable->reads && variable->type->size > LARGEST_COPIED_VARIABLE;
    }
    release_short_lived(&liveness, &function->body);
    do {
        liveness.has_grown = false;
        Flow flow = {ARENA_ARRAY(arena, uint64_t, liveness.words), .is_returning = true};
        flow_through_block(&liveness, &function->body, &flow, NULL);
    } while (liveness.has_grown);
    return liveness.needs;
}
