// Finds the spaces that each pointer may point into, by growing sets until none changes.
#include "passes/spaces/inference.h"

enum {
    INSTANCE_LIMIT = 12, // for each function; a driver's build time grows with every clone
    DEPTH_LIMIT = 64,    // deeper callees wait their turn instead of using the C stack
    USUAL_PARAMETER_LIMIT = 32,
    HAS_BEEN_READ = 1 << 7 // beside a variable's set, during an analysis
};

static void analyse(Inference *inference, Instance *instance);

// ---- Queries

SpaceSet place_spaces(Inference *inference, Instance *instance, const IrExpr *place) {
    const IrExpr *root = ir_root(place);
    if (root->kind == IR_DEREF) return pointer_spaces(inference, instance, root->operands[0]);
    return space_bit(root->kind == IR_GLOBAL ? root->global->space : IR_SPACE_PRIVATE);
}

SpaceSet pointer_spaces(Inference *inference, Instance *instance, const IrExpr *pointer) {
    const IrExpr *const *operands = pointer->operands;
    if (is_register(pointer)) {
        SpaceSet *set = &instance->variables[pointer->variable->id];
        *set |= HAS_BEEN_READ;
        return *set & ~HAS_BEEN_READ;
    }
    if (ir_is_place(pointer))
        return cell_read(inference, cell_of_place(inference, pointer), instance);
    switch (pointer->kind) {
    case IR_ADDRESS: return place_spaces(inference, instance, operands[0]);
    case IR_CAST:
        if (operands[0]->type->kind != IR_TYPE_POINTER)
            return cell_read(inference, &inference->wild, instance);
        return pointer_spaces(inference, instance, operands[0]);
    case IR_OFFSET:
    case IR_OBJECT_CAST: return pointer_spaces(inference, instance, operands[0]);
    case IR_SELECT:
        return pointer_spaces(inference, instance, operands[1]) |
               pointer_spaces(inference, instance, operands[2]);
    case IR_INTRINSIC: return space_bit(IR_SPACE_HEAP);
    default: return 0;
    }
}

// ---- Instances

static Instance *new_instance(Inference *inference, IrFunction *function) {
    Arena *arena = inference->pipeline->arena;
    Instance *instance = ARENA_NEW(arena, Instance);
    instance->function = function;
    instance->variables = ARENA_ARRAY(arena, SpaceSet, function->variables.count);
    return instance;
}

static void grow_variable(Inference *inference, Instance *instance, const IrVariable *variable,
                          SpaceSet spaces) {
    if (variable->is_addressed) {
        cell_grow(inference, cell_of_place(inference, variable->place), spaces);
        return;
    }
    SpaceSet *set = &instance->variables[variable->id];
    if (spaces & ~*set && *set & HAS_BEEN_READ) instance_schedule(inference, instance);
    *set |= spaces;
}

// A null argument suits any instance.
static bool suits(const Instance *instance, const SpaceSet *signature) {
    for (uint32_t i = 0; i < instance->function->parameter_count; i++)
        if (signature[i] && signature[i] != instance->signature[i]) return false;
    return true;
}

static Instance *find_instance(Inference *inference, IrFunction *function,
                               const SpaceSet *signature) {
    FunctionInstances *all = &inference->instances[function->id];
    Instance **link = &all->first;
    uint32_t count = 0;
    for (; *link; link = &(*link)->next, count++)
        if (suits(*link, signature)) return *link;
    if (count == INSTANCE_LIMIT) {
        if (!all->overflow) all->overflow = new_instance(inference, function);
        return all->overflow;
    }
    *link = new_instance(inference, function);
    (*link)->signature =
        arena_copy(inference->pipeline->arena, signature, function->parameter_count);
    return *link;
}

Instance *called_instance(Inference *inference, Instance *caller, const IrExpr *call) {
    SpaceSet usual[USUAL_PARAMETER_LIMIT] = {0};
    SpaceSet *signature = usual;
    if (call->count > USUAL_PARAMETER_LIMIT)
        signature = ARENA_ARRAY(inference->pipeline->arena, SpaceSet, call->count);
    IrVariable *const *parameters = call->function->variables.items;
    for (uint32_t i = 0; i < call->count; i++)
        if (parameters[i]->type->kind == IR_TYPE_POINTER && !parameters[i]->is_addressed)
            signature[i] = pointer_spaces(inference, caller, call->operands[i]);
    return find_instance(inference, call->function, signature);
}

// ---- Analysis

typedef struct Analysis {
    Inference *inference;
    Instance *instance;
} Analysis;

static SpaceSet analyse_call(Inference *inference, Instance *caller, const IrExpr *call) {
    Instance *callee = called_instance(inference, caller, call);
    for (uint32_t i = 0; i < call->count; i++)
        if (call->operands[i]->type->kind == IR_TYPE_POINTER)
            grow_variable(inference, callee, call->function->variables.items[i],
                          pointer_spaces(inference, caller, call->operands[i]));
    if (!callee->has_started && !callee->is_pending) {
        if (inference->depth < DEPTH_LIMIT)
            analyse(inference, callee);
        else
            instance_schedule(inference, callee);
    }
    bool is_known = callee->callers && callee->callers->instance == caller;
    if (call->type->kind == IR_TYPE_POINTER && !is_known) {
        Reader *reader = ARENA_NEW(inference->pipeline->arena, Reader);
        *reader = (Reader){caller, callee->callers};
        callee->callers = reader;
    }
    return callee->result;
}

static void analyse_node(void *state, const IrExpr *node) {
    const Analysis *analysis = state;
    Inference *inference = analysis->inference;
    if (node->kind == IR_ADDRESS) cells_note_address(inference, node->operands[0]);
    if (node->kind != IR_CAST) return;
    const IrType *from = node->operands[0]->type;
    if (node->type->kind == IR_TYPE_POINTER) cells_expose(inference, node->type->element);
    if (from->kind != IR_TYPE_POINTER) return;
    cells_expose(inference, from->element);
    if (node->type->kind != IR_TYPE_POINTER)
        cell_grow(inference, &inference->wild,
                  pointer_spaces(inference, analysis->instance, node->operands[0]));
}

static void analyse_statement(void *state, IrStmt *stmt) {
    Inference *inference = ((Analysis *)state)->inference;
    Instance *instance = ((Analysis *)state)->instance;
    const IrExpr *value = stmt->value;
    const IrExpr *place = ir_stored_place(stmt);
    if (!value) return;
    ir_visit_nodes(value, IR_USES_POINTER, analyse_node, state);
    ir_visit_nodes(place, IR_USES_POINTER, analyse_node, state);
    SpaceSet spaces = 0;
    if (value->kind == IR_CALL)
        spaces = analyse_call(inference, instance, value);
    else if (value->type->kind == IR_TYPE_POINTER)
        spaces = pointer_spaces(inference, instance, value);
    else if (place && ir_is_place(value) &&
             ir_innermost_element(value->type)->kind == IR_TYPE_POINTER)
        cell_grow(inference, cell_of_place(inference, place),
                  cell_read(inference, cell_of_place(inference, value), instance));
    if (value->type->kind != IR_TYPE_POINTER) return;
    instance->all_moved |= spaces;
    if (instance->analysis_count >= RESTLESS_ANALYSES) spaces = instance->all_moved;

    if (place && place->kind == IR_VARIABLE) {
        grow_variable(inference, instance, place->variable, spaces);
    } else if (place) {
        cell_grow(inference, cell_of_place(inference, place), spaces);
    } else if (stmt->kind == IR_RETURN && spaces & ~instance->result) {
        instance->result |= spaces;
        for (const Reader *reader = instance->callers; reader; reader = reader->next)
            instance_schedule(inference, reader->instance);
    }
}

static void analyse(Inference *inference, Instance *instance) {
    const IrFunction *function = instance->function;
    VEC_EACH (i, function->variables) instance->variables[i] &= ~HAS_BEEN_READ;
    instance->has_started = true;
    inference->depth++;
    ir_visit_statements(&function->body, analyse_statement, &(Analysis){inference, instance});
    inference->depth--;
    instance->analysis_count++;
}

static void seed_kernel_parameter(Inference *inference, Instance *root,
                                  const IrVariable *parameter) {
    if (parameter->type->kind != IR_TYPE_POINTER) {
        cells_note_host_data(inference, parameter->type);
        return;
    }
    IrSpace space = parameter->buffer_space ? parameter->buffer_space : IR_SPACE_HEAP;
    grow_variable(inference, root, parameter, space_bit(space));
    if (space != IR_SPACE_LOCAL) cells_note_host_data(inference, parameter->type->element);
}

void infer_spaces(Pipeline *pipeline) {
    Inference *inference = pipeline->inference = ARENA_NEW(pipeline->arena, Inference);
    inference->pipeline = pipeline;
    inference->instances =
        ARENA_ARRAY(pipeline->arena, FunctionInstances, pipeline->program->functions.count);
    cells_create(inference);
    FunctionList roots = program_roots(pipeline->program);
    VEC_EACH (i, roots) {
        Instance *root = new_instance(inference, roots.items[i]);
        for (uint32_t j = 0; j < root->function->parameter_count; j++)
            seed_kernel_parameter(inference, root, root->function->variables.items[j]);
        VEC_PUSH(pipeline->arena, inference->roots, root);
        instance_schedule(inference, root);
    }
    for (uint32_t next = 0; next < inference->pending.count || inference->restless.count;) {
        Instance *instance = next < inference->pending.count
                                 ? inference->pending.items[next++]
                                 : inference->restless.items[--inference->restless.count];
        instance->is_pending = false;
        analyse(inference, instance);
    }
}

SpaceSet variable_spaces(const Instance *instance, const IrVariable *variable) {
    return instance->variables[variable->id] & ~HAS_BEEN_READ;
}

typedef struct Reach {
    Inference *inference;
    Instance *caller;
    InstanceList found;
} Reach;

static void reach_instance(Reach *reach, Instance *instance) {
    if (instance->last_search == reach->inference->search_count) return;
    instance->last_search = reach->inference->search_count;
    VEC_PUSH(reach->inference->pipeline->arena, reach->found, instance);
}

static void reach_callee(void *state, IrStmt *stmt) {
    Reach *reach = state;
    if (ir_callee(stmt))
        reach_instance(reach, called_instance(reach->inference, reach->caller, stmt->value));
}

InstanceList reachable_instances(Inference *inference, Instance *const *roots, uint32_t count) {
    Reach reach = {.inference = inference};
    inference->search_count++;
    for (uint32_t i = 0; i < count; i++) reach_instance(&reach, roots[i]);
    VEC_EACH (i, reach.found) {
        reach.caller = reach.found.items[i];
        ir_visit_statements(&reach.caller->function->body, reach_callee, &reach);
    }
    return reach.found;
}
