// Decides, before any optimisation, which kernels get the heap and where each global lives, so that
// neither the ABI nor the heap's bytes depend on the -O level.
#include "base/names.h"
#include "ir/heap_header.h"
#include "passes/pipeline.h"
#include "passes/word.h"

enum {
    POOL_BYTES = 60 << 10,    // every device has 64 KB, which printf's formats share
    SMALL_CONSTANT = 1 << 10, // these get their room in the pool first
    SMALL_IMAGE = 32,         // fewer non-zero initial bytes than this are stored one by one
    FIRST_FREE_ALIGNMENT = 64
};

// Functions and globals as the nodes of one graph, with edges from what is used to its users.
typedef VEC(uint32_t) NodeList;

typedef struct Survey {
    Pipeline *pipeline;
    NodeList *users;
    bool *needs_heap;
    NodeList pending; // need the heap, and their users have not been told
    bool *is_reached; // by global ID
    VEC(IrGlobal *) reached;
    uint32_t current;
} Survey;

static uint32_t node_of_global(const Survey *survey, const IrGlobal *global) {
    return survey->pipeline->program->functions.count + global->id;
}

static void require_heap(Survey *survey, uint32_t node) {
    if (survey->needs_heap[node]) return;
    survey->needs_heap[node] = true;
    VEC_PUSH(survey->pipeline->arena, survey->pending, node);
}

static void add_use(Survey *survey, uint32_t used) {
    NodeList *users = &survey->users[used];
    if (!users->count || VEC_LAST(*users) != survey->current)
        VEC_PUSH(survey->pipeline->arena, *users, survey->current);
}

static void use_global(Survey *survey, IrGlobal *global) {
    add_use(survey, node_of_global(survey, global));
    if (survey->is_reached[global->id]) return;
    survey->is_reached[global->id] = true;
    VEC_PUSH(survey->pipeline->arena, survey->reached, global);
}

static void survey_node(void *state, const IrExpr *node) {
    if (node->kind == IR_GLOBAL) use_global(state, node->global);
}

static void survey_statement(void *state, IrStmt *stmt) {
    ir_visit_nodes(stmt->value, IR_USES_POINTER, survey_node, state);
    ir_visit_nodes(ir_stored_place(stmt), IR_USES_POINTER, survey_node, state);
}

static void survey_program(Survey *survey) {
    const CallGraph *graph = &survey->pipeline->calls;
    VEC_EACH (i, graph->order) {
        const IrFunction *function = graph->order.items[i];
        const CallNode *node = &graph->nodes[function->id];
        survey->current = function->id;
        if (node->facts & TRAPS || node->is_recursive || node->traits & IR_USES_HEAP_BASE)
            require_heap(survey, function->id);
        VEC_EACH (j, node->callees) add_use(survey, node->callees.items[j]->id);
        ir_visit_statements(&function->body, survey_statement, survey);
    }
    VEC_EACH (i, survey->reached) {
        const IrGlobal *global = survey->reached.items[i];
        survey->current = node_of_global(survey, global);
        VEC_EACH (j, global->relocations) use_global(survey, global->relocations.items[j].target);
    }
}

// ---- Placing globals

static HeapLayout new_heap_layout(Pipeline *pipeline) {
    IrProgram *program = pipeline->program;
    IrType *uint_type = program->basic[IR_UINT];
    IrType *ulong_type = program->basic[IR_ULONG];
    HeapLayout heap = {.type = ir_new_struct(program, name_of(pipeline->context, "clf_globals"))};
    const struct {
        const IrField **field;
        const char *name;
        IrType *type;
    } header[] = {
        {&heap.trap_cause, "clf_trap_cause", uint_type},
        {&heap.is_ready, "clf_is_ready", uint_type},
        {&heap.trap_site, "clf_trap_site", uint_type},
        {&heap.trap_message, "clf_trap_message", uint_type},
        {&heap.trap_work_item, "clf_trap_work_item", ir_array_type(program, ulong_type, 3)},
        {&heap.size, "clf_heap_size", ulong_type},
    };
    for (size_t i = 0; i < COUNT_OF(header); i++)
        *header[i].field = ir_append_field(
            program, heap.type, name_of(pipeline->context, header[i].name), header[i].type, 0);
    ir_append_field(
        program, heap.type, name_of(pipeline->context, "clf_reserved"),
        ir_array_type(program, program->basic[IR_UCHAR], HEAP_HEADER_BYTES - heap.type->size), 0);
    return heap;
}

// Anything that can hold a word starts on one, so that initial values are stored by the word.
static const IrField *add_home(IrProgram *program, IrType *record, const IrGlobal *global) {
    uint32_t alignment = global->alignment;
    if (alignment < WORD_BYTES && global->type->size >= WORD_BYTES) alignment = WORD_BYTES;
    return ir_append_field(program, record, global->name, global->type, alignment);
}

static const IrField *add_to_pool(Pipeline *pipeline, const IrGlobal *global) {
    IrProgram *program = pipeline->program;
    if ((program->pool ? program->pool->type->size : 0) + global->type->size > POOL_BYTES)
        return NULL;
    if (!program->pool) {
        IrType *type = ir_new_struct(program, name_of(pipeline->context, "clf_constants"));
        program->pool = ir_new_global(program, name_of(pipeline->context, "clf_pool"), type,
                                      IR_STORAGE_CONSTANT, 0);
        program->pool->space = IR_SPACE_CONSTANT;
    }
    return add_home(program, program->pool->type, global);
}

static bool deserves_image(const IrGlobal *global) {
    uint64_t nonzero = (uint64_t)global->relocations.count * WORD_BYTES;
    for (uint64_t i = 0; global->bytes && i < global->type->size; i++)
        nonzero += global->bytes[i] != 0;
    return nonzero >= SMALL_IMAGE;
}

static void place_constants(Pipeline *pipeline, uint64_t largest) {
    VEC_EACH (i, pipeline->globals) {
        IrGlobal *global = pipeline->globals.items[i];
        if (global->storage != IR_STORAGE_CONSTANT || global->home) continue;
        if (global->type->size <= largest) global->home = add_to_pool(pipeline, global);
        global->space = IR_SPACE_CONSTANT;
    }
}

static void place_globals(Survey *survey) {
    Pipeline *pipeline = survey->pipeline;
    IrProgram *program = pipeline->program;
    place_constants(pipeline, SMALL_CONSTANT);
    place_constants(pipeline, POOL_BYTES);
    VEC_EACH (i, pipeline->globals) {
        IrGlobal *global = pipeline->globals.items[i];
        if (global->storage == IR_STORAGE_GROUP) global->space = IR_SPACE_LOCAL;
        if (global->home || global->space == IR_SPACE_LOCAL) continue;
        bool is_shared = global->storage != IR_STORAGE_THREAD;
        global->space = is_shared ? IR_SPACE_HEAP : IR_SPACE_PRIVATE;
        global->home =
            add_home(program, is_shared ? pipeline->heap.type : program->work_item_type, global);
        if (deserves_image(global)) global->image = add_to_pool(pipeline, global);
        if (is_shared) require_heap(survey, node_of_global(survey, global));
    }
    pipeline->heap.first_free = ir_align_up(pipeline->heap.type->size, FIRST_FREE_ALIGNMENT);
}

// Turns relocations into words, and gathers the pool's bytes.
static void resolve_initial_bytes(Pipeline *pipeline) {
    IrGlobal *pool = pipeline->program->pool;
    uint8_t *pool_bytes = pool ? arena_alloc(pipeline->arena, pool->type->size) : NULL;
    if (pool) pool->bytes = pool_bytes;
    VEC_EACH (i, pipeline->globals) {
        IrGlobal *global = pipeline->globals.items[i];
        if (global->relocations.count) {
            uint8_t *bytes = arena_alloc(pipeline->arena, global->type->size);
            if (global->bytes) memcpy(bytes, global->bytes, global->type->size);
            VEC_EACH (j, global->relocations) {
                const IrRelocation *relocation = &global->relocations.items[j];
                uint64_t word = word_origin(relocation->target->space) +
                                relocation->target->home->offset + (uint64_t)relocation->addend;
                for (int k = 0; k < WORD_BYTES; k++) bytes[relocation->offset + k] = word >> 8 * k;
            }
            global->bytes = bytes;
        }
        const IrField *copy = global->space == IR_SPACE_CONSTANT ? global->home : global->image;
        if (pool_bytes && copy && global->bytes)
            memcpy(pool_bytes + copy->offset, global->bytes, global->type->size);
    }
}

// ---- The heap parameter

// Every pointer that comes from the host, but for a buffer, points into the heap.
static bool receives_heap_pointer(const IrFunction *kernel) {
    for (uint32_t i = 0; i < kernel->parameter_count; i++) {
        const IrVariable *parameter = kernel->variables.items[i];
        const IrType *passed = parameter->buffer_space ? parameter->type->element : parameter->type;
        if (passed->holds_pointer && parameter->buffer_space != IR_SPACE_LOCAL) return true;
    }
    return false;
}

static void choose_heap_parameters(Survey *survey) {
    Pipeline *pipeline = survey->pipeline;
    IrProgram *program = pipeline->program;
    VEC_EACH (i, survey->pending) {
        const NodeList *users = &survey->users[survey->pending.items[i]];
        VEC_EACH (j, *users) require_heap(survey, users->items[j]);
    }
    bool always = pipeline->context->settings.always_heap;
    const IrFunction *destroy = program->destroy_globals;
    pipeline->main_needs_heap = program->main && (always || survey->needs_heap[program->main->id] ||
                                                  (destroy && survey->needs_heap[destroy->id]));
    program->has_heap = pipeline->main_needs_heap || program->construct_globals;
    VEC_EACH (i, program->kernels) {
        IrFunction *kernel = program->kernels.items[i];
        if (!always && !survey->needs_heap[kernel->id] && !receives_heap_pointer(kernel)) continue;
        kernel->heap_parameter = IR_HEAP_LAST;
        program->has_heap = true;
    }
}

void lay_out_storage(Pipeline *pipeline) {
    IrProgram *program = pipeline->program;
    if (program->construct_globals && !program->construct_globals->body.first)
        program->construct_globals = NULL;
    if (program->destroy_globals && (!program->main || !program->destroy_globals->body.first))
        program->destroy_globals = NULL;
    call_graph_update(&pipeline->calls, program);
    pipeline->heap = new_heap_layout(pipeline);
    program->globals_type = pipeline->heap.type;
    program->work_item_type = ir_new_struct(program, name_of(pipeline->context, "clf_work_item"));

    uint32_t node_count = program->functions.count + program->globals.count;
    Survey survey = {.pipeline = pipeline,
                     .users = ARENA_ARRAY(pipeline->arena, NodeList, node_count),
                     .needs_heap = ARENA_ARRAY(pipeline->arena, bool, node_count),
                     .is_reached = ARENA_ARRAY(pipeline->arena, bool, program->globals.count)};
    survey_program(&survey);
    VEC_EACH (i, program->globals)
        if (survey.is_reached[i])
            VEC_PUSH(pipeline->arena, pipeline->globals, program->globals.items[i]);
    place_globals(&survey);
    resolve_initial_bytes(pipeline);
    choose_heap_parameters(&survey);
}

// ---- Places

const IrExpr *heap_field(const Pipeline *pipeline, IrBuilder *builder, const IrField *field) {
    IrType *type = ir_pointer_type_in(builder->program, pipeline->heap.type, IR_SPACE_HEAP);
    const IrExpr *base = ir_intrinsic(builder, IR_HEAP_BASE, NULL);
    return ir_field(builder, ir_deref(builder, ir_object_cast(builder, type, base, NULL)), field);
}

const IrExpr *work_item_field(IrBuilder *builder, const IrField *field) {
    return ir_field(builder, ir_deref(builder, ir_intrinsic(builder, IR_WORK_ITEM, NULL)), field);
}

const IrExpr *global_home(const Pipeline *pipeline, IrBuilder *builder, IrGlobal *global) {
    if (global->space == IR_SPACE_LOCAL) return ir_global(builder, global);
    if (global->space == IR_SPACE_HEAP) return heap_field(pipeline, builder, global->home);
    if (global->space == IR_SPACE_PRIVATE) return work_item_field(builder, global->home);
    return ir_field(builder, ir_global(builder, builder->program->pool), global->home);
}
