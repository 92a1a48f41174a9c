// Leaves just the reachable functions, callees first, each marked with the hidden state it needs.
#include "passes/pipeline.h"

void link_functions(Pipeline *pipeline) {
    IrProgram *program = pipeline->program;
    CallGraph graph = call_graph_build(program);
    VEC_EACH (i, graph.order) {
        IrFunction *function = graph.order.items[i];
        const CallNode *node = &graph.nodes[function->id];
        function->uses_heap_base = node->traits & IR_USES_HEAP_BASE;
        function->uses_work_item = node->traits & IR_USES_WORK_ITEM;
        VEC_EACH (j, node->callees) {
            const IrFunction *callee = node->callees.items[j];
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
