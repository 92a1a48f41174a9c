// Leaves just the reachable functions, callees first, each marked with the hidden state it needs.
#include "base/names.h"
#include "passes/pipeline.h"

static void note_printf(void *function, const IrExpr *node) {
    if (node->kind == IR_BUILTIN && node->name == NAME_PRINTF)
        ((IrFunction *)function)->prints = true;
}

static void note_printing(void *function, IrStmt *stmt) {
    ir_visit_nodes(stmt->value, IR_HAS_EFFECT, note_printf, function);
    ir_visit_nodes(ir_stored_place(stmt), IR_HAS_EFFECT, note_printf, function);
}

void link_functions(Pipeline *pipeline) {
    IrProgram *program = pipeline->program;
    CallGraph graph = call_graph_build(program);
    bool any_prints = ir_calls_builtin(program, "printf");
    VEC_EACH (i, graph.order) {
        IrFunction *function = graph.order.items[i];
        const CallNode *node = &graph.nodes[function->id];
        function->uses_heap_base = node->traits & IR_USES_HEAP_BASE;
        function->uses_work_item = node->traits & IR_USES_WORK_ITEM;
        if (any_prints) ir_visit_statements(&function->body, note_printing, function);
        VEC_EACH (j, node->callees) {
            const IrFunction *callee = node->callees.items[j];
            function->prints |= callee->prints;
            function->uses_heap_base |= callee->uses_heap_base;
            function->uses_work_item |= callee->uses_work_item && !callee->owns_work_item;
        }
        function->owns_work_item |= function->is_kernel;
        if (!function->is_kernel && function->uses_heap_base)
            function->heap_parameter = IR_HEAP_FIRST;
    }
    program->functions.count = 0;
    VEC_EACH (i, graph.order) {
        graph.order.items[i]->id = i;
        VEC_PUSH(pipeline->arena, program->functions, graph.order.items[i]);
    }
}
