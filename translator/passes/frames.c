// Keeps large private frames from crashing PoCL, which gives every work-item of a group its own
// copy of whatever is inlined into a kernel, all on one thread's stack. Such frames go in functions
// that it must not inline. It inlines any function that calls get_global_id or its kin, so under
// those the work-item's position is read from its state instead.
#include "base/diagnostics.h"
#include "base/names.h"
#include "passes/pipeline.h"

enum {
    LARGEST_INLINED_BYTES = 1 << 10, // PoCL picks groups of up to 4096, and has 8 MB
    PRIVATE_MEGABYTE_LIMIT = 7,
    DIMENSIONS = 3,
    QUERY_COUNT = NAME_GET_WORK_DIM - NAME_GET_GLOBAL_ID + 1
};

typedef struct Footprint {
    uint64_t inlined; // if every call that may be inlined is
    uint64_t deepest; // along the worst chain of calls
} Footprint;

typedef struct Positions {
    Pipeline *pipeline;
    IrBuilder builder;
    IrType *type;
    const IrField *in_state;
    const IrField *fields[QUERY_COUNT];
    Name queries[QUERY_COUNT]; // by field
} Positions;

// ---- Sizes

static void add_declared_bytes(void *state, IrStmt *stmt) {
    if (stmt->kind == IR_DECLARE &&
        (ir_is_aggregate(stmt->place->type) || stmt->place->variable->is_addressed))
        *(uint64_t *)state += stmt->place->type->size;
}

// PoCL must inline everything on the way to a barrier, so there only its callees can be kept out.
static Footprint *measure_footprints(const Pipeline *pipeline, const CallGraph *graph,
                                     const bool *waits) {
    Footprint *footprints =
        ARENA_ARRAY(pipeline->arena, Footprint, pipeline->program->functions.count);
    VEC_EACH (i, graph->order) {
        const IrFunction *function = graph->order.items[i];
        const FunctionList *callees = &graph->nodes[function->id].callees;
        uint64_t own = function->is_kernel ? pipeline->program->work_item_type->size : 0;
        ir_visit_statements(&function->body, add_declared_bytes, &own);
        Footprint total = {own, own};
        VEC_EACH (j, *callees) {
            const Footprint *callee = &footprints[callees->items[j]->id];
            if (waits[function->id] && !waits[callees->items[j]->id] &&
                callee->inlined > LARGEST_INLINED_BYTES)
                callees->items[j]->owns_large_frame = true;
            if (!callees->items[j]->owns_large_frame && total.inlined <= LARGEST_INLINED_BYTES)
                total.inlined += callee->inlined;
            if (own + callee->deepest > total.deepest) total.deepest = own + callee->deepest;
        }
        footprints[function->id] = total;
    }
    return footprints;
}

// Reports the innermost function that is over the limit.
static void check_private_limit(const Pipeline *pipeline, const CallGraph *graph,
                                const Footprint *footprints) {
    VEC_EACH (i, graph->order) {
        const IrFunction *function = graph->order.items[i];
        uint64_t bytes = footprints[function->id].deepest;
        if (bytes <= (uint64_t)PRIVATE_MEGABYTE_LIMIT << 20) continue;
        diag_error(pipeline->context, function->pos,
                   "this function and those it calls need %llu bytes of private memory; the limit "
                   "is %d MB",
                   (unsigned long long)bytes, PRIVATE_MEGABYTE_LIMIT);
        diag_note(pipeline->context, function->pos,
                  "allocate large arrays with 'new', or give recursion a smaller --max-depth");
        return;
    }
}

// ---- The work-item's position

static void note_query(void *state, const IrExpr *node) {
    Positions *positions = state;
    IrProgram *program = positions->pipeline->program;
    if (node->kind != IR_BUILTIN || node->name < NAME_GET_GLOBAL_ID ||
        node->name > NAME_GET_WORK_DIM)
        return;
    const IrField **field = &positions->fields[node->name - NAME_GET_GLOBAL_ID];
    if (*field) return;
    // One more element holds the answer for any dimension that does not exist.
    IrType *type = node->count ? ir_array_type(program, node->type, DIMENSIONS + 1) : node->type;
    const char *name = name_text(program->context, node->name) + strlen("get_");
    positions->queries[positions->type->field_count] = node->name;
    *field = ir_append_field(program, positions->type, name_of(program->context, name), type, 0);
}

static void note_queries(void *state, IrStmt *stmt) {
    ir_visit_nodes(stmt->value, IR_ASKS_POSITION, note_query, state);
    ir_visit_nodes(ir_stored_place(stmt), IR_ASKS_POSITION, note_query, state);
}

static const IrExpr *read_from_state(void *state, const IrExpr *expr) {
    Positions *positions = state;
    IrBuilder *builder = &positions->builder;
    expr = ir_map_operands(builder, expr, IR_ASKS_POSITION, read_from_state, state);
    if (expr->kind != IR_BUILTIN || expr->name < NAME_GET_GLOBAL_ID ||
        expr->name > NAME_GET_WORK_DIM)
        return expr;
    const IrExpr *answer = ir_field(builder, work_item_field(builder, positions->in_state),
                                    positions->fields[expr->name - NAME_GET_GLOBAL_ID]);
    if (!expr->count) return answer;
    const IrExpr *index = expr->operands[0];
    if (index->kind != IR_INTEGER || index->integer > DIMENSIONS) {
        const IrExpr *bounds[] = {index, ir_integer(builder, index->type, DIMENSIONS)};
        index =
            ir_builtin(builder, name_of(builder->program->context, "min"), index->type, bounds, 2);
    }
    return ir_element(builder, answer, index);
}

static void replace_queries(void *state, IrStmt *stmt) {
    if (!(ir_statement_traits(stmt) & IR_ASKS_POSITION)) return;
    stmt->value = read_from_state(state, stmt->value);
    if (ir_stored_place(stmt)) stmt->place = read_from_state(state, stmt->place);
}

static void ask_position(const Positions *positions, IrBuilder *builder, const IrExpr *place) {
    for (uint32_t i = 0; i < positions->type->field_count; i++) {
        const IrExpr *field = ir_field(builder, place, &positions->type->fields[i]);
        Name query = positions->queries[i];
        if (query == NAME_GET_WORK_DIM) {
            ir_assign(builder, field, ir_builtin(builder, query, field->type, NULL, 0));
            continue;
        }
        bool is_size = query == NAME_GET_GLOBAL_SIZE || query == NAME_GET_LOCAL_SIZE ||
                       query == NAME_GET_NUM_GROUPS;
        for (uint32_t j = 0; j <= DIMENSIONS; j++) {
            const IrExpr *dimension = uint_constant(builder, j);
            const IrExpr *element = ir_element(builder, field, int_constant(builder, j));
            ir_assign(builder, element,
                      j < DIMENSIONS ? ir_builtin(builder, query, element->type, &dimension, 1)
                                     : ir_integer(builder, element->type, is_size));
        }
    }
}

// Moves the whole kernel, with the work-item's state, into a function that is not inlined.
static void isolate_kernel(const Positions *positions, IrFunction *kernel, bool needs_position) {
    Pipeline *pipeline = positions->pipeline;
    IrBuilder builder = ir_builder_for(pipeline->program, kernel);
    const IrExpr *position = NULL;
    if (needs_position)
        position =
            ir_add_variable(pipeline->program, kernel, positions->in_state->name, positions->type)
                ->place;
    const IrExpr *call = split_kernel(pipeline, kernel, "_work_item", position);
    IrFunction *body = call->function;
    body->owns_large_frame = body->owns_work_item = true;
    if (position) {
        ir_add_statement(&builder, IR_DECLARE, NULL)->place = position;
        ask_position(positions, &builder, position);
        IrBlock start = {0};
        IrBuilder first = ir_builder_in(&builder, &start);
        ir_assign(&first, work_item_field(&first, positions->in_state),
                  body->variables.items[call->count - 1]->place);
        ir_prepend_block(&body->body, start);
    }
    ir_assign(&builder, NULL, call);
}

// Makes the marked functions read the position from the state. Then marks just those that do, and
// their callers.
static void redirect_queries(Positions *positions, const CallGraph *graph, bool *marks) {
    IrProgram *program = positions->pipeline->program;
    VEC_EACH (i, graph->order) {
        const IrFunction *function = graph->order.items[i];
        marks[function->id] &= (graph->nodes[function->id].traits & IR_ASKS_POSITION) != 0;
        if (marks[function->id]) ir_visit_statements(&function->body, note_queries, positions);
    }
    if (!positions->type->field_count) return;
    positions->in_state =
        ir_append_field(program, program->work_item_type, name_of(program->context, "position"),
                        positions->type, 0);
    VEC_EACH (i, graph->order) {
        IrFunction *function = graph->order.items[i];
        if (!marks[function->id]) continue;
        ir_visit_statements(&function->body, replace_queries, positions);
        function->is_scanned = false;
    }
    call_graph_mark_callers(graph, marks);
}

void protect_large_frames(Pipeline *pipeline) {
    IrProgram *program = pipeline->program;
    const CallGraph *graph = call_graph_update(&pipeline->calls, program);
    const bool *waits = call_graph_find_reaching(graph, WAITS_FOR_GROUP);
    const Footprint *footprints = measure_footprints(pipeline, graph, waits);
    check_private_limit(pipeline, graph, footprints);

    bool *is_isolated = ARENA_ARRAY(pipeline->arena, bool, program->functions.count);
    VEC_EACH (i, graph->order) {
        const IrFunction *function = graph->order.items[i];
        is_isolated[function->id] =
            function->is_kernel
                ? !waits[function->id] && footprints[function->id].inlined > LARGEST_INLINED_BYTES
                : function->owns_large_frame;
    }
    bool *needs_position = arena_copy(pipeline->arena, is_isolated, program->functions.count);
    call_graph_mark_callees(graph, needs_position);
    Positions positions = {.pipeline = pipeline, .builder = {.program = program}};
    positions.type = ir_new_struct(program, name_of(pipeline->context, "clf_position"));
    redirect_queries(&positions, graph, needs_position);

    VEC_EACH (i, program->kernels) {
        IrFunction *kernel = program->kernels.items[i];
        if (is_isolated[kernel->id]) {
            isolate_kernel(&positions, kernel, needs_position[kernel->id]);
        } else if (needs_position[kernel->id]) {
            IrBlock start = {0};
            IrBuilder builder = {program, kernel, &start, 0};
            ask_position(&positions, &builder, work_item_field(&builder, positions.in_state));
            ir_prepend_block(&kernel->body, start);
        }
    }
}
