// Builds what the kernel ABI asks for around the user's code: clf_init, clf_main, the start of each
// work-item's state, and the report of a trap.
#include "base/names.h"

#include "passes/barriers.h"
#include "passes/initial_values.h"

enum { DIMENSIONS = 3 };

typedef struct Entries {
    Pipeline *pipeline;
    bool *uses_work_item; // by function ID
    const bool *waits_for_group;
    IrFunction *report_trap;
} Entries;

static Name name(const Entries *entries, const char *text) {
    return name_of(entries->pipeline->context, text);
}

static bool may_trap(const Entries *entries, const IrFunction *function) {
    return function && entries->pipeline->may_trap[function->id];
}

static bool uses_work_item(const Entries *entries, const IrFunction *function) {
    return function && entries->uses_work_item[function->id];
}

static bool agrees_at_barriers(const Entries *entries, const IrFunction *function) {
    return function && entries->pipeline->agreement.functions[function->id];
}

// Sets up as much as is needed to run `first` and then `second`. Either may be NULL.
static void start_work_item(const Entries *entries, IrBuilder *builder, const IrFunction *first,
                            const IrFunction *second) {
    const Pipeline *pipeline = entries->pipeline;
    if (!uses_work_item(entries, first) && !uses_work_item(entries, second)) return;
    if (agrees_at_barriers(entries, first) || agrees_at_barriers(entries, second))
        start_agreement(pipeline, builder);
    if (pipeline->trap.cause)
        ir_assign(builder, work_item_field(builder, pipeline->trap.cause),
                  uint_constant(builder, 0));
    VEC_EACH (i, pipeline->globals) {
        IrGlobal *global = pipeline->globals.items[i];
        if (global->space != IR_SPACE_PRIVATE) continue;
        if (!global->image)
            store_zeros(builder, global_home(pipeline, builder, global), global->type->size);
        store_initial_value(pipeline, builder, global);
    }
}

// ---- Traps

// Returns the heap's earlier cause, which is 0 if this trap is the first.
static const IrExpr *claim_trap(const Entries *entries, IrBuilder *builder, const IrExpr *cause) {
    const Pipeline *pipeline = entries->pipeline;
    const IrExpr *arguments[] = {
        ir_address(builder, heap_field(pipeline, builder, pipeline->heap.trap_cause)),
        uint_constant(builder, 0), cause};
    return ir_call_builtin(builder, name(entries, "atomic_cmpxchg"), cause->type, arguments,
                           COUNT_OF(arguments));
}

static const IrExpr *cause_is(const Entries *entries, IrBuilder *builder, uint32_t cause) {
    return ir_binary(builder, IR_EQUAL, work_item_field(builder, entries->pipeline->trap.cause),
                     uint_constant(builder, cause));
}

static IrFunction *new_trap_reporter(const Entries *entries) {
    const Pipeline *pipeline = entries->pipeline;
    const HeapLayout *heap = &pipeline->heap;
    const TrapState *trap = &pipeline->trap;
    IrProgram *program = pipeline->program;
    IrFunction *function =
        ir_new_function(program, name(entries, "clf_report_trap"), program->basic[IR_VOID], 0);
    IrBuilder builder = ir_builder_for(program, function);
    const IrExpr *zero = uint_constant(&builder, 0);
    const IrExpr *earlier = claim_trap(entries, &builder, work_item_field(&builder, trap->cause));
    IrBuilder first = builder_if(&builder, ir_binary(&builder, IR_EQUAL, earlier, zero));
    ir_assign(&first, heap_field(pipeline, &first, heap->trap_site),
              work_item_field(&first, trap->site));
    const IrExpr *message = ir_cast(&first, zero->type, work_item_field(&first, trap->detail));
    ir_assign(&first, heap_field(pipeline, &first, heap->trap_message),
              ir_select(&first, cause_is(entries, &first, IR_TRAP_EXIT), zero, message));
    for (uint32_t i = 0; i < DIMENSIONS; i++) {
        const IrExpr *dimension = uint_constant(&first, i);
        ir_assign(&first,
                  ir_element(&first, heap_field(pipeline, &first, heap->trap_work_item),
                             int_constant(&first, i)),
                  ir_builtin(&first, NAME_GET_GLOBAL_ID, program->basic[IR_ULONG], &dimension, 1));
    }
    return function;
}

static void report_any_trap(Entries *entries, IrBuilder *builder) {
    if (!entries->report_trap) entries->report_trap = new_trap_reporter(entries);
    IrBuilder trapped =
        builder_if(builder, ir_unary(builder, IR_NOT, cause_is(entries, builder, 0)));
    ir_call(&trapped, entries->report_trap, NULL);
}

// Globals lie outside a heap that was too small for them.
static void require_ready_heap(const Entries *entries, IrBuilder *builder) {
    const Pipeline *pipeline = entries->pipeline;
    const IrExpr *is_ready = heap_field(pipeline, builder, pipeline->heap.is_ready);
    IrBuilder refuse =
        builder_if(builder, ir_binary(builder, IR_EQUAL, is_ready, uint_constant(builder, 0)));
    claim_trap(entries, &refuse, uint_constant(builder, IR_TRAP_HEAP_EXHAUSTED));
    ir_return(&refuse, NULL);
}

// ---- Kernels

const IrExpr *split_kernel(Pipeline *pipeline, IrFunction *kernel, const char *suffix,
                           const IrExpr *extra) {
    IrProgram *program = pipeline->program;
    Context *context = pipeline->context;
    const char *text =
        arena_printf(pipeline->arena, "%s%s", name_text(context, kernel->name), suffix);
    IrFunction *body =
        ir_new_function(program, name_of(context, text), kernel->result, kernel->pos);
    IrBuilder builder = ir_builder_for(program, body);
    IrCopier copier = {.builder = &builder};
    copier.variables = ARENA_ARRAY(pipeline->arena, const IrExpr *, kernel->variables.count);
    copier.targets = ARENA_ARRAY(pipeline->arena, IrStmt *, kernel->target_count);
    const IrExpr **arguments =
        ARENA_ARRAY(pipeline->arena, const IrExpr *, kernel->parameter_count + 1);
    for (uint32_t i = 0; i < kernel->parameter_count; i++) {
        const IrVariable *parameter = kernel->variables.items[i];
        copier.variables[i] =
            ir_add_parameter(program, body, parameter->name, parameter->type)->place;
        arguments[i] = parameter->place;
    }
    if (extra) ir_add_parameter(program, body, extra->variable->name, extra->type);
    arguments[kernel->parameter_count] = extra;
    for (uint32_t i = kernel->parameter_count; i < kernel->variables.count; i++)
        copier.variables[i] = ir_add_variable_like(&builder, kernel->variables.items[i])->place;
    ir_copy_block(&copier, &kernel->body);
    kernel->body = (IrBlock){0};
    return ir_call_value(&builder, body, arguments);
}

static void wrap_kernel(Entries *entries, IrFunction *kernel) {
    IrBuilder builder = ir_builder_for(entries->pipeline->program, kernel);
    if (may_trap(entries, kernel)) {
        ir_assign(&builder, NULL, split_kernel(entries->pipeline, kernel, "_body", NULL));
        if (kernel->heap_parameter) report_any_trap(entries, &builder);
    }
    if (agrees_at_barriers(entries, kernel)) finish_agreement(&builder);
    IrBlock start = {0};
    builder.block = &start;
    // A return that skips barriers is not safe on PoCL.
    if (kernel->heap_parameter && !entries->waits_for_group[kernel->id])
        require_ready_heap(entries, &builder);
    start_work_item(entries, &builder, kernel, NULL);
    ir_prepend_block(&kernel->body, start);
}

static IrBuilder new_kernel(const Entries *entries, const char *text, IrHeapParameter heap) {
    IrProgram *program = entries->pipeline->program;
    IrFunction *kernel = ir_new_function(program, name(entries, text), program->basic[IR_VOID], 0);
    kernel->is_kernel = true;
    kernel->heap_parameter = heap;
    VEC_PUSH(entries->pipeline->arena, program->kernels, kernel);
    return ir_builder_for(program, kernel);
}

static void refuse_small_heap(const Pipeline *pipeline, IrBuilder *builder, const IrExpr *size) {
    const HeapLayout *heap = &pipeline->heap;
    IrBuilder refuse = builder_if(
        builder, ir_binary(builder, IR_LESS, size, ulong_constant(builder, heap->first_free)));
    const IrField *fields[] = {heap->trap_cause, heap->is_ready, heap->trap_site,
                               heap->trap_message};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const IrExpr *end = ulong_constant(builder, fields[i]->offset + fields[i]->type->size);
        IrBuilder fits = builder_if(&refuse, ir_binary(builder, IR_GREATER_EQUAL, size, end));
        ir_assign(&fits, heap_field(pipeline, &fits, fields[i]),
                  uint_constant(&fits, i ? 0 : IR_TRAP_HEAP_EXHAUSTED));
    }
    ir_return(&refuse, NULL);
}

static void build_init(Entries *entries) {
    const Pipeline *pipeline = entries->pipeline;
    IrProgram *program = pipeline->program;
    const HeapLayout *heap = &pipeline->heap;
    IrBuilder builder = new_kernel(entries, "clf_init", IR_HEAP_FIRST);
    const IrExpr *size =
        ir_add_parameter(program, builder.function, name(entries, "size"), program->basic[IR_ULONG])
            ->place;
    refuse_small_heap(pipeline, &builder, size);
    store_zeros(&builder, ir_deref(&builder, ir_intrinsic(&builder, IR_HEAP_BASE, NULL)),
                heap->first_free);
    ir_assign(&builder, heap_field(pipeline, &builder, heap->size), size);
    ir_assign(&builder, heap_field(pipeline, &builder, heap->is_ready), uint_constant(&builder, 1));
    VEC_EACH (i, pipeline->globals)
        if (pipeline->globals.items[i]->space == IR_SPACE_HEAP)
            store_initial_value(pipeline, &builder, pipeline->globals.items[i]);
    start_work_item(entries, &builder, program->construct_globals, NULL);
    if (program->construct_globals) ir_call(&builder, program->construct_globals, NULL);
    if (may_trap(entries, program->construct_globals)) report_any_trap(entries, &builder);
}

// Under main an exit is no trap: it sets the status. After a real one, nothing else runs.
static void settle_exit(Entries *entries, IrBuilder *builder, const IrExpr *status) {
    const TrapState *trap = &entries->pipeline->trap;
    IrBuilder exited = builder_if(builder, cause_is(entries, builder, IR_TRAP_EXIT));
    ir_assign(&exited, status, work_item_field(&exited, trap->detail));
    ir_assign(&exited, work_item_field(&exited, trap->cause), uint_constant(&exited, 0));
    report_any_trap(entries, builder);
    IrBuilder trapped = ir_builder_in(builder, &builder->block->last->body);
    ir_return(&trapped, NULL);
}

static void build_main(Entries *entries) {
    const Pipeline *pipeline = entries->pipeline;
    IrProgram *program = pipeline->program;
    IrBuilder builder = new_kernel(entries, "clf_main",
                                   pipeline->main_needs_heap ? IR_HEAP_LAST : IR_HEAP_NOT_PASSED);
    IrType *pointer = ir_pointer_type_in(program, program->basic[IR_INT], IR_SPACE_GLOBAL);
    const IrExpr *status = ir_deref(
        &builder,
        ir_add_parameter(program, builder.function, name(entries, "status"), pointer)->place);
    if (pipeline->main_needs_heap) require_ready_heap(entries, &builder);
    start_work_item(entries, &builder, program->main, program->destroy_globals);
    ir_assign(&builder, status, ir_call(&builder, program->main, NULL));
    if (may_trap(entries, program->main)) settle_exit(entries, &builder, status);
    if (program->destroy_globals) ir_call(&builder, program->destroy_globals, NULL);
    if (may_trap(entries, program->destroy_globals)) settle_exit(entries, &builder, status);
}

void build_entry_points(Pipeline *pipeline) {
    IrProgram *program = pipeline->program;
    const CallGraph *graph = call_graph_update(&pipeline->calls, program);
    Entries entries = {pipeline, ARENA_ARRAY(pipeline->arena, bool, program->functions.count),
                       call_graph_find_reaching(graph, WAITS_FOR_GROUP), NULL};
    VEC_EACH (i, graph->order) {
        uint32_t id = graph->order.items[i]->id;
        entries.uses_work_item[id] = graph->nodes[id].traits & IR_USES_WORK_ITEM;
    }
    call_graph_mark_callers(graph, entries.uses_work_item);
    program->is_only_main = program->main && !program->kernels.count;
    VEC_EACH (i, program->kernels) wrap_kernel(&entries, program->kernels.items[i]);
    if (program->has_heap) build_init(&entries);
    if (program->main) build_main(&entries);
    program->construct_globals = program->main = program->destroy_globals = NULL;
}
