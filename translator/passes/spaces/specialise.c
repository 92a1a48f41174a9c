// Makes a function of each instance, in which a pointer with one space is native and any other is a
// word, and in which globals are fields of the heap, the pool or the work-item's state.
//
// A rewritten pointer comes in whichever form costs nothing, and its user converts it.
#include "passes/spaces/words.h"

enum { LARGEST_ZERO_LITERAL = 1024 };

typedef struct Specialiser {
    Pipeline *pipeline;
    Inference *inference;
    Words words;
    Instance *instance;
    IrBuilder builder;
} Specialiser;

static const IrExpr *rewrite_value(void *state, const IrExpr *expr);

static IrType *in_space(const Specialiser *specialiser, const IrType *pointer, IrSpace space) {
    return ir_pointer_type_in(specialiser->pipeline->program, pointer->element, space);
}

static const IrExpr *convert(Specialiser *specialiser, const IrExpr *pointer, IrSpace space) {
    return convert_pointer(&specialiser->words, &specialiser->builder, pointer, space);
}

static const IrExpr *convert_to(Specialiser *specialiser, const IrExpr *value, const IrType *type) {
    return type->kind == IR_TYPE_POINTER ? convert(specialiser, value, type->space) : value;
}

static const IrExpr *value_as(Specialiser *specialiser, const IrExpr *expr, const IrType *type) {
    return convert_to(specialiser, rewrite_value(specialiser, expr), type);
}

static const IrExpr *pointer_in(Specialiser *specialiser, const IrExpr *pointer, IrSpace space) {
    if (pointer->kind == IR_OFFSET && space != IR_SPACE_GENERIC)
        return ir_offset(&specialiser->builder,
                         pointer_in(specialiser, pointer->operands[0], space),
                         rewrite_value(specialiser, pointer->operands[1]));
    return convert(specialiser, rewrite_value(specialiser, pointer), space);
}

// ---- Places

static const IrExpr *native_place(Specialiser *specialiser, const IrExpr *place, IrSpace space) {
    IrBuilder *builder = &specialiser->builder;
    if (!(place->traits & IR_USES_POINTER)) return place;
    if (place->kind == IR_VARIABLE)
        return builder->function->variables.items[place->variable->id]->place;
    if (place->kind == IR_GLOBAL) return global_home(specialiser->pipeline, builder, place->global);
    const IrExpr *operands[2] = {place->kind == IR_DEREF
                                     ? pointer_in(specialiser, place->operands[0], space)
                                     : native_place(specialiser, place->operands[0], space)};
    if (place->kind == IR_ELEMENT) operands[1] = rewrite_value(specialiser, place->operands[1]);
    return ir_rebuild(builder, place, operands);
}

// The address of a place that is reached through a word.
static const IrExpr *word_of_place(Specialiser *specialiser, const IrExpr *place) {
    IrBuilder *builder = &specialiser->builder;
    if (place->kind == IR_DEREF)
        return pointer_in(specialiser, place->operands[0], IR_SPACE_GENERIC);
    IrType *type = ir_pointer_type(builder->program, place->type);
    const IrExpr *whole = word_of_place(specialiser, place->operands[0]);
    if (place->kind == IR_FIELD)
        return advance_word(builder, type, whole, ulong_constant(builder, place->field->offset), 1);
    return advance_word(builder, type, whole, rewrite_value(specialiser, place->operands[1]),
                        place->type->size);
}

static SpaceSet spaces_of_place(Specialiser *specialiser, const IrExpr *place) {
    return place_spaces(specialiser->inference, specialiser->instance, place);
}

// C cannot pass or assign an array, so one moves as a struct of its bytes.
static IrType *movable_type(const Specialiser *specialiser, IrType *type) {
    return type->kind == IR_TYPE_ARRAY ? ir_bytes_type(specialiser->pipeline->program, type->size)
                                       : type;
}

static const IrExpr *movable_place(Specialiser *specialiser, const IrExpr *place, IrSpace space) {
    IrBuilder *builder = &specialiser->builder;
    place = native_place(specialiser, place, space);
    if (place->type->kind != IR_TYPE_ARRAY) return place;
    IrType *type =
        ir_pointer_type_in(builder->program, movable_type(specialiser, place->type), space);
    const IrExpr *first = ir_element(builder, place, int_constant(builder, 0));
    return ir_deref(builder, ir_object_cast(builder, type, ir_address(builder, first), NULL));
}

static WordAccess access_to(const Specialiser *specialiser, const IrExpr *place, SpaceSet spaces) {
    WordAccess access = {movable_type(specialiser, place->type), spaces, place->is_volatile, false};
    for (; place->kind != IR_DEREF; place = place->operands[0])
        access.is_unaligned |=
            place->operands[0]->type->alignment < access.type->alignment ||
            (place->kind == IR_FIELD && place->field->offset % access.type->alignment);
    return access;
}

static const IrExpr *rewrite_load(Specialiser *specialiser, const IrExpr *place) {
    SpaceSet spaces = spaces_of_place(specialiser, place);
    IrSpace space = access_space(spaces);
    if (space) return movable_place(specialiser, place, space);
    return load_through_word(&specialiser->words, &specialiser->builder,
                             access_to(specialiser, place, spaces),
                             word_of_place(specialiser, place));
}

// ---- Values

static const IrExpr *rewrite_address(Specialiser *specialiser, const IrExpr *place) {
    IrSpace space = only_space(spaces_of_place(specialiser, place));
    return space ? ir_address(&specialiser->builder, native_place(specialiser, place, space))
                 : word_of_place(specialiser, place);
}

static const IrExpr *rewrite_pointer_step(Specialiser *specialiser, const IrExpr *expr) {
    IrBuilder *builder = &specialiser->builder;
    const IrExpr *pointer = rewrite_value(specialiser, expr->operands[0]);
    const IrExpr *step = expr->count > 1 ? rewrite_value(specialiser, expr->operands[1]) : NULL;
    IrType *type = in_space(specialiser, expr->type, pointer->type->space);
    if (type->space)
        return expr->kind == IR_OFFSET ? ir_offset(builder, pointer, step)
                                       : ir_object_cast(builder, type, pointer, step);
    if (!step) return ir_cast(builder, type, pointer);
    return advance_word(builder, type, pointer, step,
                        expr->kind == IR_OFFSET ? type->element->size : 1);
}

static const IrExpr *rewrite_cast(Specialiser *specialiser, const IrExpr *cast) {
    const IrExpr *value = rewrite_value(specialiser, cast->operands[0]);
    IrType *type = cast->type;
    if (value->type->kind == IR_TYPE_POINTER && type->kind == IR_TYPE_POINTER)
        type = in_space(specialiser, type, value->type->space);
    else if (value->type->kind == IR_TYPE_POINTER)
        value = convert(specialiser, value, IR_SPACE_GENERIC);
    return ir_cast(&specialiser->builder, type, value);
}

// Brings two pointers to one form: native if they agree or one is null, else words.
static void unify(Specialiser *specialiser, const IrExpr **left, const IrExpr **right) {
    IrSpace space = (*left)->type->space;
    if ((*left)->kind == IR_INTEGER)
        space = (*right)->type->space;
    else if ((*right)->kind != IR_INTEGER && (*right)->type->space != space)
        space = IR_SPACE_GENERIC;
    *left = convert(specialiser, *left, space);
    *right = convert(specialiser, *right, space);
}

static const IrExpr *rewrite_pointer_pair(Specialiser *specialiser, const IrExpr *expr) {
    IrBuilder *builder = &specialiser->builder;
    const IrExpr *left = rewrite_value(specialiser, expr->operands[expr->count - 2]);
    const IrExpr *right = rewrite_value(specialiser, expr->operands[expr->count - 1]);
    unify(specialiser, &left, &right);
    if (expr->kind == IR_SELECT)
        return ir_select(builder, rewrite_value(specialiser, expr->operands[0]), left, right);
    if (expr->op != IR_SUBTRACT || left->type->space)
        return ir_binary(builder, expr->op, left, right);
    IrType *ulong_type = builder->program->basic[IR_ULONG];
    const IrExpr *bytes = ir_binary(builder, IR_SUBTRACT, ir_cast(builder, ulong_type, left),
                                    ir_cast(builder, ulong_type, right));
    return ir_binary(builder, IR_DIVIDE, ir_cast(builder, expr->type, bytes),
                     ir_integer(builder, expr->type, left->type->element->size));
}

static const IrExpr *rewrite_intrinsic(Specialiser *specialiser, const IrExpr *expr) {
    IrBuilder *builder = &specialiser->builder;
    const HeapLayout *heap = &specialiser->pipeline->heap;
    if (expr->op == IR_HEAP_FIRST_FREE) return ulong_constant(builder, heap->first_free);
    if (expr->op == IR_HEAP_SIZE) return heap_field(specialiser->pipeline, builder, heap->size);
    return ir_cast(builder, expr->type, rewrite_value(specialiser, expr->operands[0]));
}

static const IrExpr *rewrite_call(Specialiser *specialiser, const IrExpr *call) {
    IrFunction *callee =
        called_instance(specialiser->inference, specialiser->instance, call)->specialised;
    const IrExpr **arguments =
        ARENA_ARRAY(specialiser->pipeline->arena, const IrExpr *, call->count);
    for (uint32_t i = 0; i < call->count; i++)
        arguments[i] = value_as(specialiser, call->operands[i], callee->variables.items[i]->type);
    return ir_call_value(&specialiser->builder, callee, arguments);
}

static const IrExpr *rewrite_value(void *state, const IrExpr *expr) {
    Specialiser *specialiser = state;
    if (!(expr->traits & IR_USES_POINTER) && expr->type->kind != IR_TYPE_ARRAY) return expr;
    if (ir_is_place(expr)) return rewrite_load(specialiser, expr);
    switch (expr->kind) {
    case IR_INTEGER: return ir_zero(&specialiser->builder, movable_type(specialiser, expr->type));
    case IR_ADDRESS: return rewrite_address(specialiser, expr->operands[0]);
    case IR_OFFSET:
    case IR_OBJECT_CAST: return rewrite_pointer_step(specialiser, expr);
    case IR_CAST: return rewrite_cast(specialiser, expr);
    case IR_INTRINSIC: return rewrite_intrinsic(specialiser, expr);
    case IR_CALL: return rewrite_call(specialiser, expr);
    case IR_BINARY:
    case IR_SELECT:
        if (expr->operands[1]->type->kind == IR_TYPE_POINTER)
            return rewrite_pointer_pair(specialiser, expr);
        break;
    default: break;
    }
    return ir_map_operands(&specialiser->builder, expr, IR_USES_POINTER, rewrite_value, state);
}

// ---- Statements

// Returns false unless the statement calls a built-in that takes a pointer.
static bool rewrite_builtin(Specialiser *specialiser, const IrStmt *stmt) {
    IrBuilder *builder = &specialiser->builder;
    const IrExpr *builtin = stmt->value;
    bool takes_pointer = false;
    for (uint32_t i = 0; i < builtin->count; i++)
        takes_pointer |= builtin->operands[i]->type->kind == IR_TYPE_POINTER;
    if (!takes_pointer) return false;

    if (stmt->kind == IR_DECLARE) ir_add_statement(builder, IR_DECLARE, NULL)->place = stmt->place;
    const IrExpr **arguments =
        ARENA_ARRAY(specialiser->pipeline->arena, const IrExpr *, builtin->count);
    SpaceSet *spaces = ARENA_ARRAY(specialiser->pipeline->arena, SpaceSet, builtin->count);
    for (uint32_t i = 0; i < builtin->count; i++) {
        const IrExpr *operand = builtin->operands[i];
        arguments[i] = rewrite_value(specialiser, operand);
        if (operand->type->kind == IR_TYPE_POINTER)
            spaces[i] = pointer_spaces(specialiser->inference, specialiser->instance, operand);
    }
    call_builtin_in_spaces(&specialiser->words, builder, stmt->place, builtin, arguments, spaces);
    return true;
}

// A driver would first build a large literal in private memory.
static void zero_in_a_loop(Specialiser *specialiser, const IrExpr *place, SpaceSet spaces) {
    IrBuilder *builder = &specialiser->builder;
    IrType *byte = builder->program->basic[IR_UCHAR];
    const IrExpr *start = ir_snapshot(builder, rewrite_address(specialiser, place));
    start = ir_cast(builder, ir_pointer_type_in(builder->program, byte, start->type->space), start);
    const IrExpr *index = NULL;
    IrBuilder body = ir_counting_loop(builder, place->type->size, &index);
    if (start->type->space) {
        ir_assign(&body, ir_deref(&body, ir_offset(&body, start, index)), ir_zero(&body, byte));
        return;
    }
    store_through_word(&specialiser->words, &body, (WordAccess){.type = byte, .spaces = spaces},
                       advance_word(&body, start->type, start, index, 1), ir_zero(&body, byte));
}

// A call must stay the whole value of its statement, so one whose result needs converting is cut
// off.
static const IrExpr *stored_value(Specialiser *specialiser, const IrExpr *expr,
                                  const IrType *type) {
    const IrExpr *value = rewrite_value(specialiser, expr);
    if (expr->kind == IR_CALL && value->type != type)
        value = ir_snapshot(&specialiser->builder, value);
    return convert_to(specialiser, value, type);
}

static void rewrite_store(Specialiser *specialiser, IrStmt *stmt) {
    IrBuilder *builder = &specialiser->builder;
    const IrExpr *place = stmt->place;
    bool is_large_zero =
        stmt->value->kind == IR_INTEGER && place->type->size > LARGEST_ZERO_LITERAL;
    if (stmt->kind == IR_DECLARE && (is_large_zero || place->type->kind == IR_TYPE_ARRAY)) {
        ir_add_statement(builder, IR_DECLARE, NULL)->place = place;
        stmt->kind = IR_ASSIGN;
    }
    SpaceSet spaces = spaces_of_place(specialiser, place) & ~space_bit(IR_SPACE_CONSTANT);
    IrSpace space = access_space(spaces);
    if (!spaces || !place->type->size) return; // only through null or to a constant: it never runs
    if (is_large_zero) {
        zero_in_a_loop(specialiser, place, spaces);
    } else if (space) {
        stmt->place = movable_place(specialiser, place, space);
        stmt->value = stored_value(specialiser, stmt->value, stmt->place->type);
        ir_append(builder, stmt);
    } else {
        const IrExpr *value = stored_value(specialiser, stmt->value, place->type);
        store_through_word(&specialiser->words, builder, access_to(specialiser, place, spaces),
                           word_of_place(specialiser, place), value);
    }
}

static void rewrite_statement(void *state, IrStmt *stmt) {
    Specialiser *specialiser = state;
    IrBuilder *builder = &specialiser->builder;
    const IrExpr *place = ir_stored_place(stmt);
    const IrExpr *value = stmt->value;
    if (stmt->kind <= IR_ASSIGN && value && value->kind == IR_BUILTIN &&
        rewrite_builtin(specialiser, stmt))
        return;
    if (place && value) {
        rewrite_store(specialiser, stmt);
        return;
    }
    if (place) stmt->place = native_place(specialiser, place, IR_SPACE_PRIVATE);
    if (value) stmt->value = rewrite_value(specialiser, value);
    if (value && stmt->kind == IR_RETURN)
        stmt->value = convert_to(specialiser, stmt->value, builder->function->result);
    ir_append(builder, stmt);
    if (!ir_has_blocks(stmt)) return;
    ir_rewrite_block(builder, &stmt->body, rewrite_statement, state);
    ir_rewrite_block(builder, &stmt->other, rewrite_statement, state);
}

// ---- Functions

// Puts a variable of another type in the place of the function's variable `id`.
static IrVariable *replace_variable(IrProgram *program, IrFunction *function, uint32_t id,
                                    IrType *type) {
    const IrVariable *old = function->variables.items[id];
    IrVariable *variable = ir_add_variable(program, function, old->name, type);
    const IrExpr *place = variable->place;
    *variable = *old;
    variable->type = type;
    variable->place = place;
    function->variables.count--;
    return function->variables.items[id] = variable;
}

static void set_signature(Specialiser *specialiser, const Instance *instance) {
    IrFunction *function = instance->specialised;
    if (function->result->kind == IR_TYPE_POINTER)
        function->result = in_space(specialiser, function->result, only_space(instance->result));
    VEC_EACH (i, function->variables) {
        const IrVariable *variable = function->variables.items[i];
        IrSpace space = only_space(variable_spaces(instance, variable));
        if (space)
            replace_variable(specialiser->pipeline->program, function, i,
                             in_space(specialiser, variable->type, space));
    }
}

// A kernel's parameter has the form that the ABI fixes. If the body wants another, it gets a copy.
static void adapt_kernel_parameter(Specialiser *specialiser, uint32_t index) {
    IrBuilder *builder = &specialiser->builder;
    IrFunction *kernel = builder->function;
    IrVariable *used = kernel->variables.items[index];
    if (used->type->kind != IR_TYPE_POINTER || used->type->space == used->buffer_space) return;
    const IrVariable *passed = replace_variable(
        builder->program, kernel, index, in_space(specialiser, used->type, used->buffer_space));
    IrBlock body = kernel->body;
    IrCopier copier = {.builder = builder};
    copier.targets = ARENA_ARRAY(specialiser->pipeline->arena, IrStmt *, kernel->target_count);
    copier.variables =
        ARENA_ARRAY(specialiser->pipeline->arena, const IrExpr *, kernel->variables.count);
    VEC_EACH (i, kernel->variables) copier.variables[i] = kernel->variables.items[i]->place;
    kernel->body = (IrBlock){0};
    copier.variables[index] = ir_declare(builder, used->name, used->type,
                                         convert_to(specialiser, passed->place, used->type));
    ir_copy_block(&copier, &body);
}

static void rewrite_function(Specialiser *specialiser, Instance *instance) {
    IrFunction *function = instance->specialised;
    specialiser->instance = instance;
    specialiser->builder = ir_builder_for(specialiser->pipeline->program, function);
    ir_rewrite_block(&specialiser->builder, &function->body, rewrite_statement, specialiser);
    for (uint32_t i = 0; function->is_kernel && i < function->parameter_count; i++)
        adapt_kernel_parameter(specialiser, i);
    call_graph_scan(&specialiser->pipeline->calls, specialiser->pipeline->program, function);
}

void specialise_spaces(Pipeline *pipeline) {
    IrProgram *program = pipeline->program;
    Inference *inference = pipeline->inference;
    Specialiser specialiser = {pipeline, inference, .words = {.pipeline = pipeline}};
    InstanceList instances =
        reachable_instances(inference, inference->roots.items, inference->roots.count);
    // The first instance of a function takes it over. Roots come first, so they stay themselves.
    bool *is_taken = ARENA_ARRAY(pipeline->arena, bool, program->functions.count);
    VEC_EACH (i, instances) {
        Instance *instance = instances.items[i];
        instance->specialised = instance->function;
        if (is_taken[instance->function->id]) {
            instance->specialised = ir_clone_function(program, instance->function);
            instance->specialised->is_kernel = false;
            instance->specialised->heap_parameter = IR_HEAP_NOT_PASSED;
        }
        is_taken[instance->function->id] = true;
    }
    program->has_spaces = true;
    VEC_EACH (i, instances) set_signature(&specialiser, instances.items[i]);
    VEC_EACH (i, instances) rewrite_function(&specialiser, instances.items[i]);
}
