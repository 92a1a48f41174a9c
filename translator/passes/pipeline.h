// The passes, in order, and what they hand on to one another beside the program.
#ifndef CLF_PASSES_PIPELINE_H
#define CLF_PASSES_PIPELINE_H

#include "passes/call_graph.h"

// The start of the heap, as a struct, and its header's fields (ir/heap_header.h).
typedef struct HeapLayout {
    IrType *type;
    const IrField *trap_cause;
    const IrField *is_ready;
    const IrField *trap_site;
    const IrField *trap_message;
    const IrField *trap_work_item;
    const IrField *size;
    uint64_t first_free;
} HeapLayout;

// The fields of a work-item's state that a trap fills in.
typedef struct TrapState {
    const IrField *cause;
    const IrField *site;
    const IrField *detail; // a message's number, or the status given to exit
} TrapState;

// How a group leaves a kernel with barriers together (barriers.h).
typedef struct Agreement {
    bool *functions; // by ID: those that take part
    bool **steering; // by function and variable ID
    IrGlobal *group_flag;
    const IrField *is_leaving;
    const IrField *is_lost;
} Agreement;

typedef struct Inference Inference;

typedef struct Pipeline {
    Context *context;
    Arena *arena;
    IrProgram *program;
    CallGraph calls; // as of its last update
    HeapLayout heap;
    VEC(IrGlobal *) globals; // those that are reachable
    bool main_needs_heap;
    Inference *inference;
    TrapState trap;
    Agreement agreement;
    bool *may_trap; // by function ID, for those that exist after the traps pass
    bool is_folded;
} Pipeline;

void copy_local_constants(Pipeline *pipeline);
void lay_out_storage(Pipeline *pipeline);
void check_calls(Pipeline *pipeline);
void simplify_functions(Pipeline *pipeline);
void infer_spaces(Pipeline *pipeline);
void check_kept_buffers(Pipeline *pipeline);
void specialise_spaces(Pipeline *pipeline);
void remove_recursion(Pipeline *pipeline);
void propagate_traps(Pipeline *pipeline);
void build_entry_points(Pipeline *pipeline);
void tidy_functions(Pipeline *pipeline);
void protect_large_frames(Pipeline *pipeline);
void link_functions(Pipeline *pipeline);

// Places in the storage that lay_out_storage arranged, for code that has spaces.
const IrExpr *heap_field(const Pipeline *pipeline, IrBuilder *builder, const IrField *field);
const IrExpr *work_item_field(IrBuilder *builder, const IrField *field);
const IrExpr *global_home(const Pipeline *pipeline, IrBuilder *builder, IrGlobal *global);

// Moves a kernel's statements into a new function, whose name ends in `suffix` and which has one
// more parameter if `extra` is set. Returns the call that forwards the kernel's parameters, and
// `extra`. The kernel is left empty.
const IrExpr *split_kernel(Pipeline *pipeline, IrFunction *kernel, const char *suffix,
                           const IrExpr *extra);

static inline const IrExpr *uint_constant(IrBuilder *builder, uint64_t value) {
    return ir_integer(builder, builder->program->basic[IR_UINT], value);
}

static inline const IrExpr *ulong_constant(IrBuilder *builder, uint64_t value) {
    return ir_integer(builder, builder->program->basic[IR_ULONG], value);
}

static inline const IrExpr *int_constant(IrBuilder *builder, uint64_t value) {
    return ir_integer(builder, builder->program->basic[value > INT32_MAX ? IR_LONG : IR_INT],
                      value);
}

static inline void return_anything(IrBuilder *builder) {
    IrType *result = builder->function->result;
    ir_return(builder, result->kind == IR_TYPE_VOID ? NULL : ir_zero(builder, result));
}

// A builder for the body of a new `if`.
static inline IrBuilder builder_if(IrBuilder *builder, const IrExpr *condition) {
    return ir_builder_in(builder, &ir_if(builder, condition)->body);
}

#endif
