// Leaves just the reachable functions, callees first, each marked with the hidden state it needs.

#include "passes/pipeline.h"

typedef struct Collector {
    Arena *arena;
    IrFunction *function;
    const IrFunction **last_user; // by global ID
} Collector;

static void add_group_variable(Collector *collector, IrGlobal *global) {
    if (collector->last_user[global->id] == collector->function) return;
    collector->last_user[global->id] = collector->function;
    VEC_PUSH(collector->arena, collector->function->group_variables, global);
}

static void note_node(void *collector, const IrExpr *node) {
    if (node->kind == IR_GLOBAL && node->global->space == IR_SPACE_LOCAL)
        add_group_variable(collector, node->global);
}

static void note_statement(void *collector, IrStmt *stmt) {
    ir_visit_nodes(stmt->value, IR_USES_POINTER, note_node, collector);
    ir_visit_nodes(ir_stored_place(stmt), IR_USES_POINTER, note_node, collector);
}

static void collect_group_variables(const IrProgram *program, const CallGraph *graph) {
    Collector collector = {graph->arena, NULL,
                           ARENA_ARRAY(graph->arena, const IrFunction *, program->globals.count)};
    VEC_EACH (i, graph->order) {
        collector.function = graph->order.items[i];
        ir_visit_statements(&collector.function->body, note_statement, &collector);
        const FunctionList *callees = &graph->nodes[collector.function->id].callees;
        VEC_EACH (j, *callees)
            VEC_EACH (k, callees->items[j]->group_variables)
                add_group_variable(&collector, callees->items[j]->group_variables.items[k]);
    }
}

void link_functions(Pipeline *pipeline) {
    IrProgram *program = pipeline->program;
    const CallGraph *graph = call_graph_update(&pipeline->calls, program);
    bool has_group_variables = false;
    VEC_EACH (i, program->globals)
        has_group_variables |= program->globals.items[i]->space == IR_SPACE_LOCAL;
    if (has_group_variables) collect_group_variables(program, graph);
    // PoCL 3.1 miscompiles a static function that it does not inline, if that prints or if the
    // address of a kernel's local variable is propagated into it.
    const bool *prints = call_graph_find_reaching(graph, PRINTS);
    VEC_EACH (i, graph->order) {
        IrFunction *function = graph->order.items[i];
        const CallNode *node = &graph->nodes[function->id];
        function->uses_heap_base = node->traits & IR_USES_HEAP_BASE;
        function->uses_work_item = node->traits & IR_USES_WORK_ITEM;
        function->is_external = has_group_variables || prints[function->id];
        VEC_EACH (j, node->callees) {
            const IrFunction *callee = node->callees.items[j];

            function->is_scalar_only |= callee->is_scalar_only;
            function->uses_heap_base |= callee->uses_heap_base;
            function->uses_work_item |= callee->uses_work_item && !callee->owns_work_item;
        }
        function->owns_work_item |= function->is_kernel;
        if (!function->is_kernel && function->uses_heap_base)
            function->heap_parameter = IR_HEAP_FIRST;
    }
    program->functions.count = 0;
    VEC_EACH (i, graph->order) {
        graph->order.items[i]->id = i;
        graph->order.items[i]->is_scanned = false; // the graph knew it by its old ID
        VEC_PUSH(pipeline->arena, program->functions, graph->order.items[i]);
    }
}
