// Running the statements of a constexpr function.
#include "sema/constant/machine.h"

typedef enum Flow { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } Flow;

typedef struct Marks {
    uint32_t locals;
    uint32_t scoped;
} Marks;

static Marks open_scope(const Machine *machine) {
    return (Marks){machine->shared->locals.count, machine->shared->scoped.count};
}

static void close_scope(Machine *machine, Marks marks) {
    machine->shared->locals.count = marks.locals;
    end_objects(machine, &machine->shared->scoped, marks.scoped);
}

static Word full_expression(Machine *machine, const Expr *expr) {
    uint32_t kept = machine->shared->temporaries.count;
    Word value = evaluate(machine, expr);
    end_objects(machine, &machine->shared->temporaries, kept);
    return value;
}

static void declare(Machine *machine, const Variable *variable) {
    uint32_t kept = machine->shared->temporaries.count;
    if (variable->storage != STORAGE_AUTOMATIC)
        FAIL(machine, "'%s' is static", decl_text(machine->program, &variable->decl));
    new_local(machine, variable, variable->initializer);
    end_objects(machine, &machine->shared->temporaries, kept);
}

// While `*sought` is set, statements are passed over on the way to that case.
static Flow run(Machine *machine, const Stmt *statement, const Stmt **sought);

static Flow run_block(Machine *machine, const Stmt *block, const Stmt **sought) {
    Marks marks = open_scope(machine);
    Flow flow = FLOW_ON;
    for (const Stmt *each = block->first; each && flow == FLOW_ON; each = each->next)
        flow = run(machine, each, sought);
    close_scope(machine, marks);
    return flow;
}

static Flow run_loop(Machine *machine, const Stmt *statement, const Stmt **sought) {
    Flow flow = FLOW_ON;
    for (bool skips_test = statement->loop.tests_last || *sought;
         flow != FLOW_BREAK && flow != FLOW_RETURN; skips_test = false) {
        Marks marks = open_scope(machine);
        if (statement->loop.variable && !skips_test) declare(machine, statement->loop.variable);
        bool goes_on = skips_test || !statement->loop.condition ||
                       full_expression(machine, statement->loop.condition);
        flow = goes_on ? run(machine, statement->loop.body, sought) : FLOW_BREAK;
        if (*sought) flow = FLOW_BREAK;
        if (statement->loop.step && flow != FLOW_BREAK && flow != FLOW_RETURN)
            full_expression(machine, statement->loop.step);
        close_scope(machine, marks);
    }
    return flow == FLOW_RETURN ? flow : FLOW_ON;
}

static const Stmt *find_case(const Stmt *statement, StmtKind kind, Word value) {
    const Stmt *found = NULL;
    for (; statement && !found; statement = statement->next) {
        if (statement->kind == kind && (kind == STMT_DEFAULT || statement->case_value == value))
            return statement;
        if (statement->kind == STMT_BLOCK) found = find_case(statement->first, kind, value);
        if (statement->kind == STMT_LOOP) found = find_case(statement->loop.body, kind, value);
        if (statement->kind == STMT_IF) found = find_case(statement->branch.if_true, kind, value);
        if (statement->kind == STMT_IF && !found)
            found = find_case(statement->branch.if_false, kind, value);
    }
    return found;
}

static Flow run_switch(Machine *machine, const Stmt *statement) {
    const Stmt *body = statement->selection.body;
    const Stmt *sought =
        find_case(body, STMT_CASE, full_expression(machine, statement->selection.value));
    if (!sought) sought = find_case(body, STMT_DEFAULT, 0);
    Flow flow = sought ? run(machine, body, &sought) : FLOW_ON;
    return flow == FLOW_BREAK ? FLOW_ON : flow;
}

static Flow run_if(Machine *machine, const Stmt *statement, const Stmt **sought) {
    if (*sought || full_expression(machine, statement->branch.condition)) {
        Flow flow = run(machine, statement->branch.if_true, sought);
        if (!*sought) return flow;
    }
    return statement->branch.if_false ? run(machine, statement->branch.if_false, sought) : FLOW_ON;
}

static void run_return(Machine *machine, const Expr *value) {
    if (!value) return;
    uint32_t kept = machine->shared->temporaries.count;
    if ((value->type->kind == TYPE_CLASS || value->type->kind == TYPE_VECTOR) &&
        !expr_is_glvalue(value)) {
        evaluate_into(machine, value, machine->frame.result, false);
    } else {
        Word result = evaluate(machine, value);
        machine->frame.result = result;
    }
    end_objects(machine, &machine->shared->temporaries, kept);
}

static Flow run(Machine *machine, const Stmt *statement, const Stmt **sought) {
    machine->pos = statement->pos;
    machine_step(machine);
    if (statement == *sought) *sought = NULL;
    switch (statement->kind) {
    case STMT_BLOCK: return run_block(machine, statement, sought);
    case STMT_IF: return run_if(machine, statement, sought);
    case STMT_LOOP: return run_loop(machine, statement, sought);
    default: break;
    }
    if (statement->kind == STMT_DECLARATION && !(*sought && statement->variable->initializer))
        declare(machine, statement->variable);
    if (*sought) return FLOW_ON;
    switch (statement->kind) {
    case STMT_EXPRESSION: full_expression(machine, statement->value); return FLOW_ON;
    case STMT_SWITCH: return run_switch(machine, statement);
    case STMT_BREAK: return FLOW_BREAK;
    case STMT_CONTINUE: return FLOW_CONTINUE;
    case STMT_RETURN: run_return(machine, statement->value); return FLOW_RETURN;
    case STMT_GOTO: FAIL(machine, "it uses goto");
    default: return FLOW_ON;
    }
}

static void run_initializers(Machine *machine, const Function *constructor) {
    const Class *record = constructor->parent;
    Word self = machine->frame.self;
    if (record->virtual_bases.count)
        FAIL(machine, "'%s' has a virtual base", decl_text(machine->program, &record->decl));
    VEC_EACH (i, constructor->initializers) {
        const Initializer *step = &constructor->initializers.items[i];
        uint32_t kept = machine->shared->temporaries.count;
        uint64_t offset = 0;
        VEC_EACH (k, record->bases)
            if (record->bases.items[k].record == step->base) offset = record->bases.items[k].offset;
        if (step->kind == INITIALIZE_FIELD)
            evaluate_into_field(machine, step->value, field_to_initialize(machine, step->field),
                                step->field->member.field);
        else
            evaluate_into(machine, step->value, self + offset, true);
        end_objects(machine, &machine->shared->temporaries, kept);
    }
}

// The device library's functions are tried whatever they declare, as g++ folds its built-ins.
static void require_callable(Machine *machine, Function *function, const Expr *call) {
    Program *program = machine->program;
    machine->pos = call->pos;
    if (function->is_virtual && ((call->flags & EXPR_IS_VIRTUAL) || call->call.pointer))
        FAIL(machine, "it makes a virtual call");
    if (!function->is_constexpr && !function->decl.is_library)
        FAIL(machine, "'%s' is not constexpr", decl_text(program, &function->decl));
    if (!require_body(program, function)) {
        if (function->decl.is_invalid) machine_stop(machine);
        FAIL(machine, "'%s' is not defined yet", decl_text(program, &function->decl));
    }
    if (machine->depth >= MAX_CONSTANT_DEPTH)
        FAIL(machine, "its calls nest deeper than the limit of %d", MAX_CONSTANT_DEPTH);
}

// Each argument is evaluated among the caller's names, so the parameters get theirs last.
static void pass_parameters(Machine *machine, const Expr *expr, const Function *function) {
    Evaluator *shared = machine->shared;
    uint32_t first = shared->locals.count;
    uint32_t count = function->decl.type->parameter_count;
    for (uint32_t i = 0; i < count; i++) {
        if (expr->flags & EXPR_FORWARDS_PARAMETERS)
            VEC_PUSH(machine->arena, shared->locals,
                     shared->locals.items[machine->frame.first_local + i]);
        else
            new_local(machine, function->parameters[i], expr->call.arguments[i]);
    }
    for (uint32_t i = count; i < expr->call.count; i++) evaluate(machine, expr->call.arguments[i]);
    for (uint32_t i = 0; i < count; i++)
        shared->locals.items[first + i].variable = function->parameters[i];
}

static Word run_body(Machine *machine, const Function *function, Activation activation) {
    Activation caller = machine->frame;
    machine->frame = activation;
    machine->depth++;
    machine->shared->nesting++;
    if (function->role == ROLE_CONSTRUCTOR) run_initializers(machine, function);
    const Stmt *sought = NULL;
    if (run(machine, function->body, &sought) != FLOW_RETURN &&
        function->decl.type->target->kind != TYPE_VOID)
        FAIL(machine, "'%s' ends without returning a value",
             decl_text(machine->program, &function->decl));
    Word result = machine->frame.result;
    machine->shared->nesting--;
    machine->depth--;
    machine->frame = caller;
    return result;
}

static Word recall_or_run(Machine *machine, const Function *function, Activation activation) {
    Memo memo;
    if (!memo_describe(machine, function, &memo)) return run_body(machine, function, activation);
    if (memo_recall(machine, &memo)) return memo.result;
    uint32_t earlier_steps = machine->steps;
    memo.result = run_body(machine, function, activation);
    memo_store(machine, &memo, machine->steps - earlier_steps);
    return memo.result;
}

Word run_call(Machine *machine, const Expr *expr, Word place) {
    const Call *call = &expr->call;
    Function *function = call->function;
    if (function && function->builtin) return fold_builtin(machine, call);
    if (function) require_callable(machine, function, expr);
    Word self = call->object ? evaluate(machine, call->object) : place;
    if (!function) {
        Word pointer = evaluate(machine, call->pointer);
        if (object_at(machine, pointer)->home.kind != RELOCATE_FUNCTION)
            FAIL(machine, "it calls what is no function");
        function = object_at(machine, pointer)->home.function;
        if (call->object) self = offset_address(machine, self, method_adjustment(pointer));
        require_callable(machine, function, expr);
    }
    if (expr->type->kind == TYPE_VECTOR && !expr_is_glvalue(expr))
        place = new_object(machine, &machine->shared->temporaries, type_size(expr->type));
    Marks marks = open_scope(machine);
    pass_parameters(machine, expr, function);
    Word result = recall_or_run(machine, function, (Activation){marks.locals, self, place});
    close_scope(machine, marks);
    return result;
}
