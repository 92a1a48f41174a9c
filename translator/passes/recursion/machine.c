// Turns each recursive cycle into one function, a machine, that loops over an explicit stack.
//
// The members' bodies follow one another inside the loop. A call saves the live variables and the
// state to resume in, puts its arguments in slots that all members share, and jumps. Jumps forward
// are plain; all others go through the switch at the head of the loop, and a call inside a member's
// loop is resumed through that loop's own head. So the control flow stays reducible.
#include "base/names.h"
#include "passes/recursion/recursion.h"

enum {
    KERNEL_DEPTH = 256,
    SMALLEST_KERNEL_STACK = 8 << 10,
    SINGLE_WORK_ITEM_DEPTH = 10000, // under clf_main and clf_init
    SMALLEST_SINGLE_WORK_ITEM_STACK = 256 << 10,
    LARGEST_DEFAULT_STACK = 2 << 20,
    STATE_BYTES = 4,
    STATE_DONE = 0
};

typedef struct Member {
    IrFunction *function;
    FrameNeeds needs;
    IrStmt *entry;
    uint32_t state;       // that leads to `entry`; 0 until something needs it
    const IrExpr **slots; // by parameter
    const IrField *result;
    bool is_ordered;
    bool is_placed;
    bool is_called_from_outside;
} Member;

typedef struct Slot {
    const IrExpr *place;
    struct Slot *next; // of the same type
    const Member *last_user;
} Slot;

// A loop around the statement that is being copied.
typedef struct OpenLoop {
    struct OpenLoop *outer;
    IrStmt *label; // just before it
    IrBlock guards;
} OpenLoop;

typedef struct Machine {
    IrCopier copier; // first, so that the copier's callback can find the rest
    Pipeline *pipeline;
    const CallGraph *graph;
    Escapes *escapes;
    Member *members_by_id;
    VEC(Member *) order; // callees before callers, as far as a cycle allows
    IrBuilder builder;
    Map slots;         // the first Slot of each type
    Map result_fields; // of `results`, by type
    const IrExpr *state, *top, *limit, *results, *resuming;
    IrStmt *loop, *dispatch;
    uint32_t state_count;
    uint32_t alignment; // of every frame
    uint64_t largest_frame;

    // About the member that is being copied.
    const Member *member;
    uint64_t resident_bytes;
    bool *is_saved; // by variable ID
    OpenLoop *open_loop;
} Machine;

static Name name_from(const Machine *machine, Name stem, const char *suffix) {
    Context *context = machine->pipeline->context;
    return name_of(context,
                   arena_printf(&context->arena, "%s%s", name_text(context, stem), suffix));
}

static const IrExpr *add_local(Machine *machine, const char *name, IrType *type) {
    IrBuilder *builder = &machine->builder;
    return ir_add_variable(builder->program, builder->function,
                           name_of(machine->pipeline->context, name), type)
        ->place;
}

// The object of `type` that lies `offset` bytes above the top of the stack.
static const IrExpr *on_stack(Machine *machine, IrType *type, int64_t offset) {
    IrBuilder *builder = &machine->builder;
    IrType *pointer = ir_pointer_type_in(builder->program, type, IR_SPACE_PRIVATE);
    const IrExpr *bytes = ir_integer(builder, builder->program->basic[IR_INT], (uint64_t)offset);
    return ir_deref(builder, ir_object_cast(builder, pointer, machine->top, bytes));
}

// Each frame ends with the state to resume in.
static const IrExpr *resume_state(Machine *machine) {
    return on_stack(machine, machine->state->type, -STATE_BYTES);
}

static void move_top(Machine *machine, IrBuilder *builder, int64_t bytes) {
    const IrExpr *step = ir_integer(builder, builder->program->basic[IR_INT], (uint64_t)bytes);
    ir_assign(builder, machine->top, ir_offset(builder, machine->top, step));
}

// Adds a case to the head of the loop, and returns a builder for it.
static IrBuilder add_state(Machine *machine, uint32_t *state) {
    IrBuilder builder = ir_builder_in(&machine->builder, &machine->dispatch->body);
    *state = ++machine->state_count;
    ir_case(&builder, machine->dispatch, uint_constant(&builder, *state));
    return builder;
}

static const IrExpr *entry_state(Machine *machine, Member *member) {
    if (!member->state) {
        IrBuilder builder = add_state(machine, &member->state);
        ir_goto(&builder, member->entry);
    }
    return uint_constant(&machine->builder, member->state);
}

// ---- Calls and returns

// PoCL takes any control flow, and a sixth less time without the detour through a loop's head.
static void add_shortcut(const Machine *machine, IrBuilder *builder, IrStmt *label) {
    Context *context = machine->pipeline->context;
    if (!context->settings.optimize) return;
    IrBuilder shortcut =
        builder_if(builder, ir_builtin(builder, name_of(context, "CLF_MAY_JUMP_ANYWHERE"),
                                       builder->program->basic[IR_BOOL], NULL, 0));
    ir_goto(&shortcut, label);
}

static void jump_to_member(Machine *machine, Member *callee) {
    IrBuilder *builder = &machine->builder;
    if (!callee->is_placed) {
        ir_goto(builder, callee->entry);
        return;
    }
    add_shortcut(machine, builder, callee->entry);
    ir_assign(builder, machine->state, entry_state(machine, callee));
    ir_continue(builder, machine->loop);
}

static void pop_state(Machine *machine) {
    ir_assign(&machine->builder, machine->state, resume_state(machine));
    ir_continue(&machine->builder, machine->loop);
}

// C cannot assign an array.
static void copy_variable(IrBuilder *builder, const IrExpr *to, const IrExpr *from) {
    if (to->type->kind == IR_TYPE_ARRAY)
        ir_copy_bytes(builder, ir_address(builder, to), ir_address(builder, from), to->type->size);
    else
        ir_assign(builder, to, from);
}

// Saves the live variables, fills `restore` with their loads, and returns the frame's size.
static uint64_t save_variables(Machine *machine, const RecursiveCall *call, IrBuilder *restore) {
    IrBuilder *builder = &machine->builder;
    const IrFunction *function = machine->member->function;
    IrType *record = ir_new_struct(builder->program, name_from(machine, function->name, "_saved"));
    const IrExpr *saved = on_stack(machine, record, (int64_t)machine->resident_bytes);
    // The most aligned go first, so that nothing is padded.
    for (uint32_t alignment = machine->alignment; alignment; alignment /= 2) {
        VEC_EACH (i, call->live) {
            const IrVariable *variable = call->live.items[i];
            if (machine->member->needs.is_resident[variable->id] ||
                variable->type->alignment != alignment)
                continue;
            const IrExpr *copy = machine->copier.variables[variable->id];
            const IrField *field =
                ir_append_field(builder->program, record,
                                variable->name ? variable->name : NAME_VALUE, variable->type, 0);
            copy_variable(builder, ir_field(builder, saved, field), copy);
            copy_variable(restore, copy, ir_field(builder, saved, field));
        }
    }
    const IrField *last = record->field_count ? &record->fields[record->field_count - 1] : NULL;
    uint64_t used = machine->resident_bytes + (last ? last->offset + last->type->size : 0);
    return ir_align_up(used + STATE_BYTES, machine->alignment);
}

// Leads from the head of the machine through the heads of the open loops to `label`.
static void resume_through_loops(Machine *machine, IrBuilder *head, uint32_t state, IrStmt *label) {
    const IrExpr *number = uint_constant(head, state);
    add_shortcut(machine, head, label);
    ir_assign(head, machine->resuming, number);
    for (OpenLoop *loop = machine->open_loop; loop; label = loop->label, loop = loop->outer) {
        IrBuilder guards = ir_builder_in(head, &loop->guards);
        IrBuilder guard = builder_if(&guards, ir_binary(head, IR_EQUAL, machine->resuming, number));
        if (loop == machine->open_loop)
            ir_assign(&guard, machine->resuming, uint_constant(head, 0));
        ir_goto(&guard, label);
    }
    ir_goto(head, label);
}

static void copy_call(Machine *machine, const IrStmt *stmt, const RecursiveCall *call) {
    IrBuilder *builder = &machine->builder;
    Member *callee = &machine->members_by_id[stmt->value->function->id];
    for (uint32_t i = 0; i < stmt->value->count; i++) {
        const IrExpr *argument = ir_copy_expr(&machine->copier, stmt->value->operands[i]);
        ir_assign(builder, callee->slots[i], ir_cast(builder, callee->slots[i]->type, argument));
    }
    if (call->is_tail && !machine->resident_bytes) {
        jump_to_member(machine, callee);
        return;
    }
    IrBlock loads = {0};
    IrBuilder restore = ir_builder_in(builder, &loads);
    uint64_t frame_bytes = save_variables(machine, call, &restore);
    if (frame_bytes > machine->largest_frame) machine->largest_frame = frame_bytes;
    if (stmt->place)
        ir_assign(&restore, ir_copy_expr(&machine->copier, stmt->place),
                  ir_field(builder, machine->results, callee->result));

    uint32_t state = 0;
    IrBuilder head = add_state(machine, &state);
    IrStmt *label =
        ir_new_label(builder, name_from(machine, machine->member->function->name, "_resume"));
    move_top(machine, &head, -(int64_t)frame_bytes);
    ir_append_block(&head, &loads);
    if (machine->open_loop)
        resume_through_loops(machine, &head, state, label);
    else
        ir_goto(&head, label);

    move_top(machine, builder, (int64_t)frame_bytes);
    ir_assign(builder, resume_state(machine), uint_constant(builder, state));
    IrBuilder overflow =
        builder_if(builder, ir_binary(builder, IR_GREATER, machine->top, machine->limit));
    ir_trap(&overflow, IR_TRAP_STACK_EXHAUSTED, NULL);
    jump_to_member(machine, callee);
    ir_place_label(builder, label);
}

static void copy_loop(Machine *machine, const IrStmt *stmt) {
    IrBuilder *builder = &machine->builder;
    OpenLoop loop = {.outer = machine->open_loop};
    loop.label =
        ir_new_label(builder, name_from(machine, machine->member->function->name, "_loop"));
    IrBlock *outer_block = builder->block;
    IrBlock detached = {0};
    builder->block = &detached;
    machine->open_loop = &loop;
    IrStmt *copy = ir_copy_statement(&machine->copier, stmt);
    machine->open_loop = loop.outer;
    builder->block = outer_block;
    if (loop.guards.first) {
        ir_prepend_block(&copy->body, loop.guards);
        if (!loop.outer) ir_assign(builder, machine->resuming, uint_constant(builder, 0));
        ir_place_label(builder, loop.label);
    }
    ir_append_block(builder, &detached);
}

static bool intercept(IrCopier *copier, const IrStmt *stmt) {
    Machine *machine = (Machine *)copier;
    IrBuilder *builder = copier->builder;
    const RecursiveCall *call = map_get(&machine->member->needs.calls, pointer_key(stmt));
    if (call) {
        copy_call(machine, stmt, call);
    } else if (stmt->kind == IR_LOOP) {
        copy_loop(machine, stmt);
    } else if (stmt->kind == IR_RETURN) {
        if (stmt->value)
            ir_assign(builder, ir_field(builder, machine->results, machine->member->result),
                      ir_copy_expr(copier, stmt->value));
        pop_state(machine);
    } else if (stmt->kind == IR_DECLARE && machine->is_saved[stmt->place->variable->id]) {
        if (stmt->value) ir_copy_statement(copier, stmt)->kind = IR_ASSIGN;
    } else {
        return false;
    }
    return true;
}

// ---- Members

// A variable that is restored at the head of the loop, or lives in the frame, is not declared in
// its block.
static void note_saved_variables(void *state, IrStmt *stmt) {
    Machine *machine = state;
    const RecursiveCall *call = map_get(&machine->member->needs.calls, pointer_key(stmt));
    if (!call) return;
    VEC_EACH (i, call->live) machine->is_saved[call->live.items[i]->id] = true;
    if (stmt->place) machine->is_saved[stmt->place->variable->id] = true;
}

static void place_variables(Machine *machine) {
    IrBuilder *builder = &machine->builder;
    const IrFunction *function = machine->member->function;
    Arena *arena = machine->pipeline->arena;
    IrType *frame = ir_new_struct(builder->program, name_from(machine, function->name, "_frame"));
    machine->copier.variables = ARENA_ARRAY(arena, const IrExpr *, function->variables.count);
    machine->is_saved =
        arena_copy(arena, machine->member->needs.is_resident, function->variables.count);
    ir_visit_statements(&function->body, note_saved_variables, machine);
    VEC_EACH (i, function->variables) {
        const IrVariable *variable = function->variables.items[i];
        machine->copier.variables[i] =
            machine->member->needs.is_resident[i]
                ? ir_field(builder, on_stack(machine, frame, 0),
                           ir_append_field(builder->program, frame, variable->name, variable->type,
                                           variable->alignment))
                : ir_add_variable_like(builder, variable)->place;
    }
    machine->resident_bytes = ir_align_up(frame->size, machine->alignment);
    if (machine->resident_bytes > machine->largest_frame)
        machine->largest_frame = machine->resident_bytes;
}

static void copy_member(Machine *machine, Member *member) {
    IrBuilder *builder = &machine->builder;
    const IrFunction *function = member->function;
    machine->member = member;
    member->is_placed = true;
    place_variables(machine);
    machine->copier.targets =
        ARENA_ARRAY(machine->pipeline->arena, IrStmt *, function->target_count);
    builder->block = &machine->loop->body;
    ir_place_label(builder, member->entry);
    builder->block = &ir_block(builder)->body;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const IrExpr *parameter = machine->copier.variables[i];
        ir_add_statement(builder, machine->is_saved[i] ? IR_ASSIGN : IR_DECLARE,
                         ir_cast(builder, parameter->type, member->slots[i]))
            ->place = parameter;
    }
    ir_copy_block(&machine->copier, &function->body);
    pop_state(machine);
}

static const IrExpr *take_slot(Machine *machine, const Member *member,
                               const IrVariable *parameter) {
    IrProgram *program = machine->pipeline->program;
    IrType *type = parameter->type;
    if (type->kind == IR_TYPE_POINTER)
        type = ir_pointer_type_in(program, program->basic[IR_VOID], type->space);
    Slot **slot = (Slot **)map_slot(machine->pipeline->arena, &machine->slots, pointer_key(type));
    while (*slot && (*slot)->last_user == member) slot = &(*slot)->next;
    if (!*slot) {
        *slot = ARENA_NEW(machine->pipeline->arena, Slot);
        Name name = name_from(machine, parameter->name, parameter->name ? "_argument" : "argument");
        (*slot)->place = ir_add_parameter(program, machine->builder.function, name, type)->place;
    }
    (*slot)->last_user = member;
    return (*slot)->place;
}

static void prepare_member(Machine *machine, Member *member, IrType *results) {
    Pipeline *pipeline = machine->pipeline;
    IrFunction *function = member->function;
    member->needs = find_frame_needs(machine->escapes, machine->graph, function);
    member->entry = ir_new_label(&machine->builder, function->name);
    member->slots = ARENA_ARRAY(pipeline->arena, const IrExpr *, function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        member->slots[i] = take_slot(machine, member, function->variables.items[i]);
    VEC_EACH (i, function->variables) {
        const IrVariable *variable = function->variables.items[i];
        if (variable->alignment > machine->alignment) machine->alignment = variable->alignment;
        if (variable->type->alignment > machine->alignment)
            machine->alignment = variable->type->alignment;
    }
    if (function->result->kind == IR_TYPE_VOID) return;
    const IrField **field = (const IrField **)map_slot(pipeline->arena, &machine->result_fields,
                                                       pointer_key(function->result));
    if (!*field)
        *field = ir_append_field(pipeline->program, results, NAME_VALUE, function->result, 0);
    member->result = *field;
}

// Makes a member's own function start the machine.
static void replace_by_entry(Machine *machine, Member *member) {
    const IrFunction *whole = machine->builder.function;
    IrFunction *function = member->function;
    IrBuilder builder = ir_builder_for(machine->pipeline->program, function);
    const IrExpr **arguments =
        ARENA_ARRAY(machine->pipeline->arena, const IrExpr *, whole->parameter_count);
    arguments[0] = entry_state(machine, member);
    for (uint32_t i = 1; i < whole->parameter_count; i++)
        arguments[i] = ir_zero(&builder, whole->variables.items[i]->type);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        arguments[member->slots[i]->variable->id] =
            ir_cast(&builder, member->slots[i]->type, function->variables.items[i]->place);
    function->body = (IrBlock){0};
    const IrExpr *results = ir_call(&builder, machine->builder.function, arguments);
    if (member->result) ir_return(&builder, ir_field(&builder, results, member->result));
}

// ---- The machine

static uint64_t stack_capacity(const Machine *machine, bool is_single_work_item) {
    uint64_t depth = machine->pipeline->context->settings.max_depth;
    if (depth) return depth * machine->largest_frame;
    depth = is_single_work_item ? SINGLE_WORK_ITEM_DEPTH : KERNEL_DEPTH;
    uint64_t bytes = depth * machine->largest_frame;
    uint64_t least = is_single_work_item ? SMALLEST_SINGLE_WORK_ITEM_STACK : SMALLEST_KERNEL_STACK;
    if (bytes && bytes < least) return least;
    return bytes < LARGEST_DEFAULT_STACK ? bytes : LARGEST_DEFAULT_STACK;
}

// The stack has room for one frame past its limit, so a frame can be filled before it is checked.
static void add_stack(Machine *machine, bool is_single_work_item) {
    IrBuilder *builder = &machine->builder;
    IrBlock start = {0};
    builder->block = &start;
    uint64_t limit = machine->alignment + stack_capacity(machine, is_single_work_item);
    IrType *type = ir_array_type(builder->program, builder->program->basic[IR_UCHAR],
                                 limit + machine->largest_frame);
    const IrExpr *stack =
        ir_declare(builder, name_of(machine->pipeline->context, "stack"), type, NULL);
    stack->variable->alignment = machine->alignment;
    ir_add_statement(builder, IR_DECLARE,
                     ir_address(builder, ir_element(builder, stack, int_constant(builder, limit))))
        ->place = machine->limit;
    ir_add_statement(
        builder, IR_DECLARE,
        ir_address(builder, ir_element(builder, stack, int_constant(builder, machine->alignment))))
        ->place = machine->top;
    ir_assign(builder, resume_state(machine), uint_constant(builder, STATE_DONE));
    ir_prepend_block(&builder->function->body, start);
}

static void order_members(Machine *machine, Member *member) {
    const CallNode *nodes = machine->graph->nodes;
    const CallNode *node = &nodes[member->function->id];
    member->is_ordered = true;
    for (uint32_t i = node->callees.count; i-- > 0;) {
        uint32_t id = node->callees.items[i]->id;
        if (nodes[id].component == node->component && !machine->members_by_id[id].is_ordered)
            order_members(machine, &machine->members_by_id[id]);
    }
    VEC_PUSH(machine->pipeline->arena, machine->order, member);
}

static void start_machine(Machine *machine, const IrFunction *first) {
    IrProgram *program = machine->pipeline->program;
    IrBuilder *builder = &machine->builder;
    IrType *uint_type = program->basic[IR_UINT];
    IrType *results = ir_new_struct(program, name_from(machine, first->name, "_results"));
    IrFunction *function =
        ir_new_function(program, name_from(machine, first->name, "_cycle"), results, first->pos);
    function->owns_large_frame = true;
    function->is_scalar_only = true; // Intel's vectoriser can make it far slower
    *builder = ir_builder_for(program, function);
    machine->copier = (IrCopier){.builder = builder, .intercept = intercept};
    machine->state =
        ir_add_parameter(program, function, name_of(program->context, "state"), uint_type)->place;
    for (uint32_t i = machine->order.count; i-- > 0;)
        prepare_member(machine, machine->order.items[i], results);

    IrType *byte_pointer = ir_pointer_type_in(program, program->basic[IR_UCHAR], IR_SPACE_PRIVATE);
    machine->top = add_local(machine, "top", byte_pointer);
    machine->limit = add_local(machine, "limit", byte_pointer);
    machine->resuming = add_local(machine, "resuming", uint_type);
    if (results->field_count)
        machine->results = ir_declare(builder, name_of(program->context, "results"), results,
                                      ir_zero(builder, results));
    else
        function->result = program->basic[IR_VOID];
    machine->loop = ir_loop(builder);
    builder->block = &machine->loop->body;
    machine->dispatch = ir_switch(builder, machine->state);
    builder->block = &machine->dispatch->body;
    ir_case(builder, machine->dispatch, NULL);
    ir_return(builder, machine->results);
}

// A dispatcher keeps its own body too, so that callers outside reach its other targets directly.
static void enter_from_outside(const CallGraph *graph, Member *members,
                               const IrFunction *function) {
    Member *member = &members[function->id];
    if (member->is_called_from_outside) return;
    member->is_called_from_outside = true;
    const FunctionList *callees = &graph->nodes[function->id].callees;
    for (uint32_t i = 0; function->is_dispatcher && i < callees->count; i++)
        enter_from_outside(graph, members, callees->items[i]);
}

static Member *find_members(const Pipeline *pipeline, const CallGraph *graph) {
    Member *members = ARENA_ARRAY(pipeline->arena, Member, pipeline->program->functions.count);
    VEC_EACH (i, graph->order) {
        IrFunction *function = graph->order.items[i];
        const CallNode *node = &graph->nodes[function->id];
        members[function->id].function = function;
        VEC_EACH (j, node->callees) {
            const CallNode *callee = &graph->nodes[node->callees.items[j]->id];
            if (callee->is_recursive && callee->component != node->component)
                enter_from_outside(graph, members, node->callees.items[j]);
        }
    }
    return members;
}

void remove_recursion(Pipeline *pipeline) {
    const IrProgram *program = pipeline->program;
    const CallGraph *graph = call_graph_update(&pipeline->calls, program);
    Member *members = find_members(pipeline, graph);
    Escapes escapes = find_escapes(pipeline->arena, graph, program->functions.count);
    bool *is_single_work_item = ARENA_ARRAY(pipeline->arena, bool, program->functions.count);
    FunctionList roots = program_roots(program);
    VEC_EACH (i, roots) is_single_work_item[roots.items[i]->id] = !roots.items[i]->is_kernel;
    call_graph_mark_callees(graph, is_single_work_item);

    for (uint32_t first = 0, end; first < graph->order.count; first = end) {
        end = call_graph_component_end(graph, first);
        const IrFunction *head = graph->order.items[end - 1];
        if (!graph->nodes[head->id].is_recursive) continue;
        // Most calls go to a dispatcher. With that first, its own calls all jump forward.
        for (uint32_t i = end; i-- > first && !head->is_dispatcher;)
            if (graph->order.items[i]->is_dispatcher) head = graph->order.items[i];
        Machine machine = {.pipeline = pipeline,
                           .graph = graph,
                           .escapes = &escapes,
                           .members_by_id = members,
                           .alignment = STATE_BYTES};
        order_members(&machine, &members[head->id]);
        start_machine(&machine, head);
        for (uint32_t i = machine.order.count; i-- > 0;)
            copy_member(&machine, machine.order.items[i]);
        add_stack(&machine, is_single_work_item[head->id]);
        VEC_EACH (i, machine.order) {
            Member *member = machine.order.items[i];
            if (member->is_called_from_outside && !member->function->is_dispatcher)
                replace_by_entry(&machine, member);
        }
    }
}
