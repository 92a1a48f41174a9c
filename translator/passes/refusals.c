// Refuses the calls that OpenCL cannot make: some recursion, and waiting without the whole group.
#include "base/diagnostics.h"
#include "base/names.h"
#include "passes/pipeline.h"

// Follows the calls from a function that reaches a barrier or its kin, and returns where that is.
static Pos find_wait(const CallGraph *graph, const bool *waits, const IrFunction *start,
                     Arena *arena) {
    bool *is_seen = ARENA_ARRAY(arena, bool, graph->function_count);
    VEC(const IrFunction *) queue = {0};
    VEC_PUSH(arena, queue, start);
    VEC_EACH (i, queue) {
        const CallNode *node = &graph->nodes[queue.items[i]->id];
        if (node->facts & WAITS_FOR_GROUP) return node->first_wait;
        VEC_EACH (j, node->callees) {
            const IrFunction *callee = node->callees.items[j];
            if (waits[callee->id] && !is_seen[callee->id]) VEC_PUSH(arena, queue, callee);
            is_seen[callee->id] = true;
        }
    }
    return start->pos;
}

static bool takes_image_or_sampler(const IrFunction *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (function->variables.items[i]->type->is_immutable) return true;
    return false;
}

static void check_recursion(Pipeline *pipeline, const bool *waits) {
    const CallGraph *graph = &pipeline->calls;
    Context *context = pipeline->context;

    for (uint32_t first = 0, end; first < graph->order.count; first = end) {
        end = call_graph_component_end(graph, first);
        const IrFunction *head = graph->order.items[end - 1];
        if (!graph->nodes[head->id].is_recursive) continue;
        if (waits[head->id]) {
            diag_error(context, find_wait(graph, waits, head, pipeline->arena),
                       "a barrier or other work-group function cannot be used inside recursion");
            diag_note(context, head->pos, "it is reached from this recursive call or function");
        }
        for (uint32_t i = first; i < end; i++)
            if (takes_image_or_sampler(graph->order.items[i]))
                diag_error(context, graph->order.items[i]->pos,
                           "a recursive function cannot take an image or a sampler, which OpenCL "
                           "cannot store");
    }
}

typedef struct LeaderCheck {
    Pipeline *pipeline;
    const bool *waits;
    Pos object;
} LeaderCheck;

static void check_leader_call(void *state, const IrExpr *call) {
    const LeaderCheck *check = state;
    if (call->kind != IR_CALL || !check->waits[call->function->id]) return;
    Pipeline *pipeline = check->pipeline;
    diag_error(pipeline->context, check->object,
               "one work-item constructs and destroys an object in local memory, so no barrier or "
               "other work-group function can be used for that");
    diag_note(pipeline->context,
              find_wait(&pipeline->calls, check->waits, call->function, pipeline->arena),
              "it is used here");
}

static void check_leader_statement(void *state, IrStmt *stmt) {
    ir_visit_nodes(stmt->value, IR_HAS_CALL, check_leader_call, state);
}

static void check_leader_branch(void *state, IrStmt *stmt) {
    if (stmt->kind != IR_IF || !stmt->is_for_leader) return;
    ((LeaderCheck *)state)->object = stmt->pos;
    ir_visit_statements(&stmt->body, check_leader_statement, state);
}

void check_calls(Pipeline *pipeline) {
    const CallGraph *graph = &pipeline->calls;
    LeaderCheck check = {pipeline, call_graph_find_reaching(graph, WAITS_FOR_GROUP), 0};
    check_recursion(pipeline, check.waits);
    VEC_EACH (i, graph->order) {
        const IrFunction *function = graph->order.items[i];
        if (check.waits[function->id])
            ir_visit_statements(&function->body, check_leader_branch, &check);
    }
}
