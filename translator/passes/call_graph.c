// Finds calls and recursive cycles, by Tarjan's algorithm on an explicit stack, since call chains
// can be deeper than the C stack.
#include "passes/call_graph.h"

#include "base/names.h"

typedef struct Visit {
    IrFunction *function;
    uint32_t next_callee;
    uint32_t lowest; // the earliest unfinished function that it reaches
} Visit;

typedef struct Search {
    Arena *arena;
    const IrProgram *program;
    CallGraph graph;
    uint32_t *arrival; // by function ID, from 1
    uint32_t arrival_count;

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

// ---- Bodies

typedef struct Scan {
    Context *context;
    CallNode *node;
    Pos pos;
} Scan;

unsigned facts_of_builtin(const Context *context, Name name) {
    static const char *const waiting[] = {"async_work_group", "wait_group", "work_group_",
                                          "sub_group_"};
    if (name == NAME_PRINTF) return PRINTS;
    if (name == NAME_BARRIER) return WAITS_FOR_GROUP;
    for (size_t i = 0; i < COUNT_OF(waiting); i++)
        if (strncmp(name_text(context, name), waiting[i], strlen(waiting[i])) == 0)
            return WAITS_FOR_GROUP;
    return 0;
}

static void note_call(void *state, const IrExpr *expr) {
    const Scan *scan = state;
    CallNode *node = scan->node;
    if (expr->kind == IR_CALL) VEC_PUSH(&scan->context->arena, node->callees, expr->function);
    if (expr->kind != IR_BUILTIN) return;
    node->facts |= facts_of_builtin(scan->context, expr->name);
    if (node->facts & WAITS_FOR_GROUP && !node->first_wait) node->first_wait = scan->pos;
}

static void note_statement(void *state, IrStmt *stmt) {
    Scan *scan = state;
    unsigned traits = ir_statement_traits(stmt);
    scan->node->traits |= traits;
    if (stmt->kind == IR_TRAP || stmt->kind == IR_EXIT) scan->node->facts |= TRAPS;
    if (!(traits & (IR_HAS_CALL | IR_HAS_EFFECT))) return;
    scan->pos = stmt->pos;
    ir_visit_nodes(stmt->value, IR_HAS_CALL | IR_HAS_EFFECT, note_call, scan);
    ir_visit_nodes(ir_stored_place(stmt), IR_HAS_CALL | IR_HAS_EFFECT, note_call, scan);
}

static void make_room(CallGraph *graph, const IrProgram *program) {
    graph->arena = &program->context->arena;
    graph->function_count = program->functions.count;
    while (graph->capacity < graph->function_count) {
        if (graph->capacity) {
            graph->nodes = vec_grow(graph->arena, graph->nodes, &graph->capacity, sizeof(CallNode));
        } else {
            graph->capacity = 2 * graph->function_count;
            graph->nodes = ARENA_ARRAY(graph->arena, CallNode, graph->capacity);
        }
    }
}

void call_graph_scan(CallGraph *graph, const IrProgram *program, IrFunction *function) {
    make_room(graph, program);
    CallNode *node = &graph->nodes[function->id];
    *node = (CallNode){.callees = {node->callees.items, 0, node->callees.capacity}};
    ir_visit_statements(&function->body, note_statement, &(Scan){program->context, node, 0});
    function->is_scanned = true;
}

// ---- Cycles

static void arrive(Search *search, IrFunction *function) {
    search->arrival[function->id] = ++search->arrival_count;
    if (!function->is_scanned) call_graph_scan(&search->graph, search->program, function);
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

const CallGraph *call_graph_update(CallGraph *graph, const IrProgram *program) {
    make_room(graph, program);
    VEC_EACH (i, program->functions) {
        graph->nodes[i].component = 0;
        graph->nodes[i].is_recursive = false;
    }
    graph->order.count = 0;
    Search search = {.arena = graph->arena, .program = program, .graph = *graph};
    search.arrival = ARENA_ARRAY(search.arena, uint32_t, program->functions.count);
    FunctionList roots = program_roots(program);
    VEC_EACH (i, roots) {
        if (!search.arrival[roots.items[i]->id]) arrive(&search, roots.items[i]);
        while (search.path.count) step(&search);
    }
    *graph = search.graph;
    return graph;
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

bool *call_graph_find_reaching(const CallGraph *graph, unsigned facts) {
    bool *marks = ARENA_ARRAY(graph->arena, bool, graph->function_count);
    bool any = false;
    VEC_EACH (i, graph->order)
        any |= marks[graph->order.items[i]->id] = node_at(graph, i)->facts & facts;
    if (any) call_graph_mark_callers(graph, marks);
    return marks;
}
