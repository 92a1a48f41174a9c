// Who calls whom, among the functions that the program's entry points can reach.
#ifndef CLF_PASSES_CALL_GRAPH_H
#define CLF_PASSES_CALL_GRAPH_H

#include "ir/walk.h"

typedef VEC(IrFunction *) FunctionList;

// What a function does in its own body.
enum {
    TRAPS = 1 << 0, // or exits
    PRINTS = 1 << 1,
    WAITS_FOR_GROUP = 1 << 2 // at a barrier, an asynchronous copy or a sub-group function
};

typedef struct CallNode {
    FunctionList callees; // one entry for each call
    uint32_t component;   // shared by the functions of a recursive cycle; 0 if unreachable
    Pos first_wait;
    uint8_t traits; // of all the function's own expressions
    uint8_t facts;
    bool is_recursive;
} CallNode;

typedef struct CallGraph {
    Arena *arena;
    FunctionList order; // callees before callers, with the members of a cycle together
    CallNode *nodes;    // by function ID
    uint32_t function_count;
    uint32_t capacity;
} CallGraph;

unsigned facts_of_builtin(const Context *context, Name name);

// The kernels, and the functions that clf_init and clf_main will call while those do not exist.
FunctionList program_roots(const IrProgram *program);

// Brings the graph up to date. It reads again only the bodies that have changed.
const CallGraph *call_graph_update(CallGraph *graph, const IrProgram *program);

// Reads one body ahead of the next update, which is cheaper while it is still in the cache.
void call_graph_scan(CallGraph *graph, const IrProgram *program, IrFunction *function);

// Marks, by function ID, the functions that have one of `facts` and all their callers.
bool *call_graph_find_reaching(const CallGraph *graph, unsigned facts);

// Extends `marks`, by function ID, to every caller, or to every callee, of a marked function.
void call_graph_mark_callers(const CallGraph *graph, bool *marks);
void call_graph_mark_callees(const CallGraph *graph, bool *marks);

// The index in `order` just past the component that starts at `first`.
uint32_t call_graph_component_end(const CallGraph *graph, uint32_t first);

#endif
