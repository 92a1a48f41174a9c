// Starting and ending an evaluation.
#include "sema/constant/machine.h"

enum { HUGE_SIZE = 1 << 12 };

typedef enum EvaluationState { NOT_EVALUATED, BEING_EVALUATED, NOT_CONSTANT } EvaluationState;

void machine_stop(Machine *machine) {
    longjmp(machine->failure, 1);
}

void machine_explain(Machine *machine, const char *format, ...) {
    Text text = {.arena = machine->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    *machine->why = (NotConstant){machine->pos, text_string(&text)};
    machine_stop(machine);
}

typedef struct Task {
    const Expr *expr;
    Variable *variable; // that it initialises, or NULL
    bool wants_object;
    Word value;
    const Constant *object;
} Task;

// The temporaries that the variable extends are what remains among the scoped objects.
static void export_temporaries(Machine *machine, uint32_t first) {
    const Evaluator *shared = machine->shared;
    for (uint32_t i = first; i < shared->scoped.count; i++) {
        Word address = address_in_slot(shared, shared->scoped.items[i]);
        Object object = *object_at(machine, address);
        if (object.has_home) object.home.variable->value = export_object(machine, address);
    }
}

static void perform(Machine *machine, Task *task) {
    const Expr *expr = task->expr;
    if (type_is_error(expr->type)) machine_stop(machine);
    if (++machine->shared->nesting > MAX_CONSTANT_NESTING)
        FAIL(machine, "constants depend on each other deeper than the limit of %d",
             MAX_CONSTANT_NESTING);
    if (!task->wants_object) {
        task->value = evaluate(machine, expr);
        return;
    }
    Type *type =
        expr_is_glvalue(expr) ? type_pointer(&machine->program->types, expr->type) : expr->type;
    if (type->kind == TYPE_VOID) FAIL(machine, "this has no value");
    Word address = new_object(machine, &machine->shared->scoped, type_size(type));
    uint32_t first_temporary = machine->shared->scoped.count;
    if (task->variable) {
        machine->target = task->variable;
        machine->target_address = address;
        machine->is_optional = !task->variable->is_constexpr;
        object_at(machine, address)->has_home = true;
        object_at(machine, address)->home =
            (Relocation){.kind = RELOCATE_VARIABLE, .variable = task->variable};
    }
    evaluate_into(machine, expr, address, false);
    export_temporaries(machine, first_temporary);
    task->object = export_object(machine, address);
}

static bool try_to_perform(Machine *machine, Task *task) {
    if (setjmp(machine->failure)) return false;
    perform(machine, task);
    return true;
}

static bool run_task(Program *program, Task *task, NotConstant *why) {
    Arena *arena = &program->context->arena;
    if (!program->evaluator) program->evaluator = ARENA_NEW(arena, Evaluator);
    Evaluator *shared = program->evaluator;
    uint32_t scoped = shared->scoped.count;
    uint32_t temporaries = shared->temporaries.count;
    uint32_t locals = shared->locals.count;
    uint32_t nesting = shared->nesting;
    Machine machine = {.program = program,
                       .arena = arena,
                       .shared = shared,
                       .why = why,
                       .frame.first_local = locals};
    bool succeeded = try_to_perform(&machine, task);
    end_objects(&machine, &shared->scoped, scoped);
    end_objects(&machine, &shared->temporaries, temporaries);
    shared->locals.count = locals;
    shared->nesting = nesting;
    return succeeded;
}

bool constant_integer(Program *program, const Expr *expr, uint64_t *value, NotConstant *why) {
    Task task = {.expr = expr, .value = expr->integer};
    if (expr->kind != EXPR_INTEGER && !run_task(program, &task, why)) return false;
    *value = task.value;
    return true;
}

bool constant_real(Program *program, const Expr *expr, double *value, NotConstant *why) {
    Task task = {.expr = expr};
    if (!run_task(program, &task, why)) return false;
    *value = real_of_word(task.value);
    return true;
}

const Constant *constant_evaluate(Program *program, const Expr *expr, NotConstant *why) {
    Task task = {.expr = expr, .wants_object = true};
    return run_task(program, &task, why) ? task.object : NULL;
}

// A huge table of zeros needs no bytes. A small union is evaluated, to learn its active member.
static bool is_all_zero(const Expr *expr) {
    if (expr->kind == EXPR_INTEGER || expr->kind == EXPR_REAL) return !expr->integer;
    if (expr->kind == EXPR_DEFAULT_MEMBER) return is_all_zero(expr->operand);
    if (expr->kind != EXPR_AGGREGATE) return expr->kind == EXPR_ZERO;
    if (expr->type->kind == TYPE_CLASS && expr->type->record->is_union &&
        expr->type->record->size < HUGE_SIZE)
        return false;
    for (uint32_t i = 0; i < expr->aggregate.count; i++)
        if (expr->aggregate.elements[i] && !is_all_zero(expr->aggregate.elements[i])) return false;
    return expr->type->kind != TYPE_ARRAY || !expr->aggregate.filler ||
           is_all_zero(expr->aggregate.filler);
}

// Whether a huge array is all zeros, as one of its elements shows once it has been constructed.
static bool repeats_zero(Program *program, const Expr *expr) {
    if (expr->type->kind != TYPE_ARRAY || type_size(expr->type) < HUGE_SIZE) return false;
    while (expr->kind == EXPR_AGGREGATE && expr->type->kind == TYPE_ARRAY) {
        if (expr->aggregate.count || !expr->aggregate.filler) return false;
        expr = expr->aggregate.filler;
    }
    const Constant *element = constant_evaluate(program, expr, NULL);
    return element && !element->bytes && !element->relocations.count;
}

static const Constant *zeros(Program *program, const Type *type) {
    Constant *constant = ARENA_NEW(&program->context->arena, Constant);
    constant->size = type_size(type);
    return constant;
}

const Constant *constant_of_variable(Program *program, Variable *variable, NotConstant *why) {
    require_initializer(program, variable);
    const Expr *initializer = variable->initializer;
    if (variable->value || variable->decl.is_invalid || variable->is_parameter)
        return variable->value;
    if (!initializer) return variable->is_constexpr ? zeros(program, variable->decl.type) : NULL;

    if (variable->evaluation_state == BEING_EVALUATED ||
        (variable->evaluation_state == NOT_CONSTANT && !why))
        return NULL;
    variable->evaluation_state = BEING_EVALUATED;
    if (is_all_zero(initializer) ||
        (!expr_is_glvalue(initializer) && repeats_zero(program, initializer)))
        return variable->value = zeros(program, variable->decl.type);
    Task task = {.expr = initializer, .variable = variable, .wants_object = true};
    variable->evaluation_state = run_task(program, &task, why) ? NOT_EVALUATED : NOT_CONSTANT;
    return variable->value = task.object;
}
