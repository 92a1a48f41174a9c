// Who calls whom, among the functions that the program's entry points can reach.
#ifndef CLF_PASSES_CALL_GRAPH_H
#define CLF_PASSES_CALL_GRAPH_H

#include "ir/walk.h"

typedef VEC(IrFunction *) FunctionList;

typedef struct CallNode {
    FunctionList callees; // one entry for each call
    uint32_t component;   // shared by the functions of a recursive cycle; 0 if unreachable
    uint8_t traits;       // of all the function's own expressions
    bool is_recursive;
    bool traps; // holds a trap or an exit
} CallNode;

typedef struct CallGraph {
    FunctionList order; // callees before callers, with the members of a cycle together
    CallNode *nodes;    // by function ID, for the functions that existed when it was built
} CallGraph;

// The kernels, and the functions that clf_init and clf_main will call while those do not exist.
FunctionList program_roots(const IrProgram *program);

CallGraph call_graph_build(const IrProgram *program);

// Extends `marks`, by function ID, to every caller, or to every callee, of a marked function.
void call_graph_mark_callers(const CallGraph *graph, bool *marks);
void call_graph_mark_callees(const CallGraph *graph, bool *marks);

// The index in `order` just past the component that starts at `first`.
uint32_t call_graph_component_end(const CallGraph *graph, uint32_t first);

#endif
