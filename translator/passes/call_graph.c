// Finds calls and recursive cycles, by Tarjan's algorithm on an explicit stack, since call chains
// can be deeper than the C stack.
#include "passes/call_graph.h"

typedef struct Visit {
    IrFunction *function;
    uint32_t next_callee;
    uint32_t lowest; // the earliest unfinished function that it reaches
} Visit;

typedef struct Search {
    Arena *arena;
    CallGraph graph;
    uint32_t *arrival; // by function ID, from 1
    uint32_t arrival_count;
    CallNode *current;
    VEC(Visit) path;
    FunctionList unfinished;
} Search;

FunctionList program_roots(const IrProgram *program) {
    Arena *arena = &program->context->arena;
    FunctionList roots = {0};
    IrFunction *special[] = {program->construct_globals, program->main, program->destroy_globals};
    for (size_t i = 0; i < COUNT_OF(special); i++)
        if (special[i]) VEC_PUSH(arena, roots, special[i]);
    VEC_EACH (i, program->kernels) VEC_PUSH(arena, roots, program->kernels.items[i]);
    return roots;
}

static void note_call(void *state, const IrExpr *node) {
    Search *search = state;
    if (node->kind == IR_CALL) VEC_PUSH(search->arena, search->current->callees, node->function);
}

static void note_statement(void *state, IrStmt *stmt) {
    Search *search = state;
    unsigned traits = ir_statement_traits(stmt);
    search->current->traits |= traits;
    search->current->traps |= stmt->kind == IR_TRAP || stmt->kind == IR_EXIT;
    if (!(traits & IR_HAS_CALL)) return;
    ir_visit_nodes(stmt->value, IR_HAS_CALL, note_call, search);
    ir_visit_nodes(ir_stored_place(stmt), IR_HAS_CALL, note_call, search);
}

static void arrive(Search *search, IrFunction *function) {
    search->arrival[function->id] = ++search->arrival_count;
    search->current = &search->graph.nodes[function->id];
    ir_visit_statements(&function->body, note_statement, search);
    VEC_PUSH(search->arena, search->path, (Visit){function, 0, search->arrival_count});
    VEC_PUSH(search->arena, search->unfinished, function);
}

static void close_component(Search *search, const IrFunction *first) {
    bool is_cycle = VEC_LAST(search->unfinished) != first;
    for (IrFunction *member = NULL; member != first;) {
        member = search->unfinished.items[--search->unfinished.count];
        CallNode *node = &search->graph.nodes[member->id];
        node->component = search->arrival[first->id];
        node->is_recursive |= is_cycle;
        VEC_PUSH(search->arena, search->graph.order, member);
    }
}

static void step(Search *search) {
    Visit *visit = &VEC_LAST(search->path);
    CallNode *node = &search->graph.nodes[visit->function->id];
    if (visit->next_callee < node->callees.count) {
        IrFunction *callee = node->callees.items[visit->next_callee++];
        uint32_t arrival = search->arrival[callee->id];
        node->is_recursive |= callee == visit->function;
        if (!arrival)
            arrive(search, callee);
        else if (!search->graph.nodes[callee->id].component && arrival < visit->lowest)
            visit->lowest = arrival;
        return;
    }
    search->path.count--;
    if (visit->lowest == search->arrival[visit->function->id])
        close_component(search, visit->function);
    else if (visit->lowest < visit[-1].lowest)
        visit[-1].lowest = visit->lowest;
}

CallGraph call_graph_build(const IrProgram *program) {
    Search search = {.arena = &program->context->arena};
    search.graph.nodes = ARENA_ARRAY(search.arena, CallNode, program->functions.count);
    search.arrival = ARENA_ARRAY(search.arena, uint32_t, program->functions.count);
    FunctionList roots = program_roots(program);
    VEC_EACH (i, roots) {
        if (!search.arrival[roots.items[i]->id]) arrive(&search, roots.items[i]);
        while (search.path.count) step(&search);
    }
    return search.graph;
}

static const CallNode *node_at(const CallGraph *graph, uint32_t index) {
    return &graph->nodes[graph->order.items[index]->id];
}

uint32_t call_graph_component_end(const CallGraph *graph, uint32_t first) {
    uint32_t end = first + 1;
    while (end < graph->order.count &&
           node_at(graph, end)->component == node_at(graph, first)->component)
        end++;
    return end;
}

void call_graph_mark_callers(const CallGraph *graph, bool *marks) {
    for (uint32_t first = 0, end; first < graph->order.count; first = end) {
        end = call_graph_component_end(graph, first);
        bool is_marked = false;
        for (uint32_t i = first; i < end; i++) {
            const FunctionList *callees = &node_at(graph, i)->callees;
            is_marked |= marks[graph->order.items[i]->id];
            VEC_EACH (j, *callees) is_marked |= marks[callees->items[j]->id];
        }
        for (uint32_t i = first; i < end; i++) marks[graph->order.items[i]->id] = is_marked;
    }
}

void call_graph_mark_callees(const CallGraph *graph, bool *marks) {
    for (uint32_t end = graph->order.count, first; end > 0; end = first) {
        uint32_t component = node_at(graph, end - 1)->component;
        bool is_marked = false;
        for (first = end; first > 0 && node_at(graph, first - 1)->component == component; first--)
            is_marked |= marks[graph->order.items[first - 1]->id];
        for (uint32_t i = first; is_marked && i < end; i++) {
            const FunctionList *callees = &node_at(graph, i)->callees;
            VEC_EACH (j, *callees) marks[callees->items[j]->id] = true;
        }
    }
}
