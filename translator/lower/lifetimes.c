// Initialises static and thread_local objects, and destroys them in the reverse order.
#include "lower/lifetimes.h"

#include "base/names.h"
#include "lower/builtins.h"
#include "lower/cleanup.h"
#include "lower/expression.h"
#include "lower/globals.h"
#include "lower/routines.h"
#include "lower/sequence.h"
#include "lower/types.h"

// An object to destroy at the end. Where the order of construction is known only at run time, each
// links itself into a list by number, from 1.
typedef struct Finalizer {
    IrBlock destruction;
    IrGlobal *previous; // the number of the one that was constructed before it
    Anchor unlinked;    // where it would link itself, if it has not been made to yet
} Finalizer;

// Either the static objects or the thread_local ones.
struct Lifetimes {
    IrStorage storage;
    Body startup;
    uint32_t globals_done;
    IrBlock hoisted; // local statics' initializers that can run ahead of all else
    Body shutdown;
    VEC(Finalizer *) finalizers;
    IrGlobal *newest;        // the head of the list, if there is one
    bool is_started;         // thread_local: whether anything calls `startup`
    VEC(Anchor) kernel_ends; // thread_local
};

static IrFunction *new_procedure(Lowering *lowering, const char *name) {
    return ir_new_function(lowering->ir, name_of(lowering->context, name),
                           lowering->ir->basic[IR_VOID], 0);
}

static Lifetimes *lifetimes_of(Lowering *lowering, Storage storage) {
    bool is_thread = storage == STORAGE_THREAD;
    Lifetimes **slot = is_thread ? &lowering->thread_lifetimes : &lowering->static_lifetimes;
    if (*slot) return *slot;
    Lifetimes *lifetimes = *slot = ARENA_NEW(lowering->arena, Lifetimes);
    lifetimes->storage = is_thread ? IR_STORAGE_THREAD : IR_STORAGE_MUTABLE;
    lifetimes->startup =
        body_of(lowering, new_procedure(lowering, is_thread ? "construct_thread_locals"
                                                            : "construct_globals"));
    lifetimes->shutdown = body_of(
        lowering, new_procedure(lowering, is_thread ? "destroy_thread_locals" : "destroy_globals"));
    return lifetimes;
}

static IrGlobal *new_state(Body *body, IrStorage storage, Name name, IrBasic type) {
    return ir_new_global(body->ir.program, name, basic_type(body, type), storage, body->ir.pos);
}

static void link_finalizer(Body *body, Lifetimes *lifetimes, uint32_t index) {
    IrBuilder *builder = &body->ir;
    Context *context = body->lowering->context;
    Finalizer *finalizer = lifetimes->finalizers.items[index];
    if (!lifetimes->newest)
        lifetimes->newest =
            new_state(body, lifetimes->storage, name_of(context, "newest_object"), IR_UINT);
    finalizer->previous =
        new_state(body, lifetimes->storage, name_of(context, "previous_object"), IR_UINT);
    const IrExpr *newest = ir_global(builder, lifetimes->newest);
    const IrExpr *previous = ir_global(builder, finalizer->previous);
    const IrExpr *number = basic_constant(body, IR_UINT, index + 1);
    if (lifetimes->storage == IR_STORAGE_THREAD) {
        ir_assign(builder, previous, newest);
        ir_assign(builder, newest, number);
        return;
    }
    const IrExpr *arguments[] = {ir_address(builder, newest), number};
    ir_assign(builder, previous,
              ir_call_builtin(builder, name_of(context, "atomic_xchg"), number->type, arguments,
                              COUNT_OF(arguments)));
}

// Without a main, nothing marks the end of the program, so static objects are never destroyed.
static bool is_ever_destroyed(Lowering *lowering, const Variable *variable, Storage storage) {
    return (storage == STORAGE_THREAD || lowering->program->main) &&
           needs_destruction(lowering, variable->decl.type);
}

static void destroy_at_end(Body *body, Variable *variable, Storage storage) {
    Lowering *lowering = body->lowering;
    if (!is_ever_destroyed(lowering, variable, storage)) return;
    Lifetimes *lifetimes = lifetimes_of(lowering, storage);
    Finalizer *finalizer = ARENA_NEW(lowering->arena, Finalizer);
    VEC_PUSH(lowering->arena, lifetimes->finalizers, finalizer);
    Body *shutdown = &lifetimes->shutdown;
    shutdown->ir.pos = body->ir.pos;
    enter_block(shutdown, &finalizer->destruction);
    destroy_object(shutdown, static_storage(shutdown, variable), variable->decl.type);
    if (storage == STORAGE_STATIC && body->ir.block == &lifetimes->startup.ir.function->body)
        finalizer->unlinked = anchor_here(body);
    else
        link_finalizer(body, lifetimes, lifetimes->finalizers.count - 1);
}

const IrExpr *initialize_static_temporary(Body *body, Variable *storage, const Expr *initializer) {
    const IrExpr *place = static_storage(body, storage);
    lower_into_place(body, place, storage->decl.type, initializer);
    destroy_at_end(body, storage, storage->extended_by->storage);
    return place;
}

static bool needs_code(Lowering *lowering, Variable *variable) {
    return !static_info(lowering, variable)->value ||
           is_ever_destroyed(lowering, variable, variable->storage);
}

static void initialize(Body *body, Variable *variable) {
    body->ir.pos = variable->decl.pos;
    FullExpression outer = begin_full_expression(body);
    if (!static_info(body->lowering, variable)->value)
        lower_into_place(body, static_storage(body, variable), variable->decl.type,
                         variable->initializer);
    destroy_at_end(body, variable, variable->storage);
    end_full_expression(body, outer);
}

static bool catch_up(Lowering *lowering, Storage storage) {
    Lifetimes *lifetimes = lifetimes_of(lowering, storage);
    if (storage == STORAGE_THREAD && !lifetimes->is_started) return false;
    uint32_t first = lifetimes->globals_done;
    while (lifetimes->globals_done < lowering->program->globals.count) {
        Variable *variable = lowering->program->globals.items[lifetimes->globals_done++];
        if (variable->storage == storage && !variable->is_constexpr &&
            needs_code(lowering, variable))
            initialize(&lifetimes->startup, variable);
    }
    return lifetimes->globals_done > first;
}

bool initialize_new_globals(Lowering *lowering) {
    bool has_static = catch_up(lowering, STORAGE_STATIC);
    return catch_up(lowering, STORAGE_THREAD) || has_static;
}

// As with g++, the first use of one initialises all.
void prepare_thread_local(Body *body, Variable *variable) {
    Lowering *lowering = body->lowering;
    if (variable->function || !needs_code(lowering, variable)) return;
    Lifetimes *lifetimes = lifetimes_of(lowering, STORAGE_THREAD);
    Body *startup = &lifetimes->startup;
    if (body == startup) return;
    if (!lifetimes->is_started) {
        lifetimes->is_started = true;
        Name name = name_of(lowering->context, "has_thread_locals");
        const IrExpr *guard =
            ir_global(&body->ir, new_state(body, IR_STORAGE_THREAD, name, IR_BOOL));
        IrBlock *outer = enter_block(startup, &ir_if(&startup->ir, guard)->body);
        ir_return(&startup->ir, NULL);
        enter_block(startup, outer);
        ir_assign(&startup->ir, guard, basic_constant(body, IR_BOOL, true));
    }
    call_routine(body, startup->ir.function, NULL);
}

static bool are_timeless(Lowering *lowering, Expr *const *exprs, uint32_t count);

// Whether the expression gives the same value at any time, and has no effect.
static bool is_timeless(Lowering *lowering, const Expr *expr) {
    switch (expr ? expr->kind : EXPR_ZERO) {
    case EXPR_INTEGER:
    case EXPR_REAL:
    case EXPR_ZERO: return true;
    case EXPR_VARIABLE:
        return expr->variable->storage == STORAGE_STATIC &&
               !type_is_reference(expr->variable->decl.type) &&
               is_constant_object(lowering, expr->variable);
    case EXPR_LOAD:
    case EXPR_UNARY: return is_timeless(lowering, expr->operand);
    case EXPR_CAST:
        return type_is_arithmetic(expr->type) && is_timeless(lowering, expr->cast.operand);
    case EXPR_BINARY:
        return type_is_real(expr->type) && is_timeless(lowering, expr->binary.left) &&
               is_timeless(lowering, expr->binary.right);
    case EXPR_VECTOR:
        return are_timeless(lowering, expr->aggregate.elements, expr->aggregate.count);
    case EXPR_CALL:
        return is_mathematical(lowering, expr->call.function) &&
               are_timeless(lowering, expr->call.arguments, expr->call.count);
    case EXPR_AGGREGATE:
        return are_timeless(lowering, expr->aggregate.elements, expr->aggregate.count) &&
               (expr->type->kind != TYPE_ARRAY || is_timeless(lowering, expr->aggregate.filler));
    default: return false;
    }
}

static bool are_timeless(Lowering *lowering, Expr *const *exprs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!is_timeless(lowering, exprs[i])) return false;
    return true;
}

static void hoist(Lowering *lowering, Variable *variable) {
    Lifetimes *lifetimes = lifetimes_of(lowering, STORAGE_STATIC);
    IrBlock *outer = enter_block(&lifetimes->startup, &lifetimes->hoisted);
    initialize(&lifetimes->startup, variable);
    enter_block(&lifetimes->startup, outer);
}

static void initialize_once_per_work_item(Body *body, Variable *variable, const IrExpr *guard) {
    IrBlock *outer = enter_block(body, &ir_if(&body->ir, ir_unary(&body->ir, IR_NOT, guard))->body);
    initialize(body, variable);
    ir_assign(&body->ir, guard, basic_constant(body, IR_BOOL, true));
    enter_block(body, outer);
}

// The library's atomics.h explains the loop.
static void initialize_once(Body *body, Variable *variable, const IrExpr *guard) {
    IrBuilder *builder = &body->ir;
    const IrExpr *address = ir_address(builder, guard);
    IrStmt *loop = ir_loop(builder);
    IrBlock *outer = enter_block(body, &loop->body);
    const IrExpr *is_done = call_library(body, "__clf_guard_is_done", &address);
    ir_break_unless(builder, loop, ir_unary(builder, IR_NOT, is_done));
    enter_block(body, &ir_if(builder, call_library(body, "__clf_guard_acquire", &address))->body);
    IrStmt *attempt = ir_block(builder);
    IrBlock *winner = enter_block(body, &attempt->body);
    initialize(body, variable);
    enter_block(body, &attempt->other); // after a trap, the next work-item gets its turn
    call_library(body, "__clf_guard_abandon", &address);
    enter_block(body, winner);
    call_library(body, "__clf_guard_release", &address);
    enter_block(body, outer);
}

void initialize_local_static(Body *body, Variable *variable) {
    Lowering *lowering = body->lowering;
    StaticInfo *info = static_info(lowering, variable);
    if (info->is_hoisted || !needs_code(lowering, variable)) return;
    bool is_thread = variable->storage == STORAGE_THREAD;
    if (!is_thread && !needs_destruction(lowering, variable->decl.type) &&
        is_timeless(lowering, variable->initializer)) {
        info->is_hoisted = true;
        hoist(lowering, variable);
        return;
    }
    if (!info->guard)
        info->guard = new_state(body, lifetimes_of(lowering, variable->storage)->storage,
                                suffixed_name(lowering, variable->decl.name, "guard"),
                                is_thread ? IR_BOOL : IR_UINT);
    if (is_thread)
        initialize_once_per_work_item(body, variable, ir_global(&body->ir, info->guard));
    else
        initialize_once(body, variable, ir_global(&body->ir, info->guard));
}

void note_end_of_work_item(Body *body) {
    Lifetimes *lifetimes = lifetimes_of(body->lowering, STORAGE_THREAD);
    VEC_PUSH(body->lowering->arena, lifetimes->kernel_ends, anchor_here(body));
}

// Objects that a destructor constructs join the list, and are destroyed in their turn.
static void destroy_listed(Lifetimes *lifetimes) {
    Body *body = &lifetimes->shutdown;
    IrBuilder *builder = &body->ir;
    const IrExpr *newest = ir_global(builder, lifetimes->newest);
    IrStmt *loop = ir_loop(builder);
    enter_block(body, &loop->body);
    ir_break_unless(builder, loop, ir_cast(builder, basic_type(body, IR_BOOL), newest));
    IrStmt *selection = ir_switch(builder, newest);
    enter_block(body, &selection->body);
    VEC_EACH (i, lifetimes->finalizers) {
        Finalizer *finalizer = lifetimes->finalizers.items[i];
        ir_case(builder, selection, basic_constant(body, IR_UINT, i + 1));
        ir_assign(builder, newest, ir_global(builder, finalizer->previous));
        ir_append_block(builder, &finalizer->destruction);
        ir_break(builder, selection);
    }
}

static void finish_shutdown(Lifetimes *lifetimes) {
    Body *shutdown = &lifetimes->shutdown;
    enter_block(shutdown, &shutdown->ir.function->body);
    for (uint32_t i = lifetimes->finalizers.count; i-- > 0;) {
        Finalizer *finalizer = lifetimes->finalizers.items[i];
        if (!lifetimes->newest) {
            ir_append_block(&shutdown->ir, &finalizer->destruction);
        } else if (finalizer->unlinked.block) {
            IrBlock link = {0};
            IrBlock *outer = enter_block(&lifetimes->startup, &link);
            link_finalizer(&lifetimes->startup, lifetimes, i);
            enter_block(&lifetimes->startup, outer);
            insert_block(finalizer->unlinked, &link);
        }
    }
    if (lifetimes->newest) destroy_listed(lifetimes);
}

// A call without a result declares nothing, so any function's builder can write it.
static void insert_call(Body *body, Anchor anchor, IrFunction *callee) {
    IrBlock call = {0};
    IrBlock *outer = enter_block(body, &call);
    ir_call(&body->ir, callee, NULL);
    enter_block(body, outer);
    insert_block(anchor, &call);
}

static IrFunction *unless_empty(IrFunction *function) {
    return function->body.first ? function : NULL;
}

void finish_lifetimes(Lowering *lowering) {
    Lifetimes *statics = lifetimes_of(lowering, STORAGE_STATIC);
    Lifetimes *threads = lifetimes_of(lowering, STORAGE_THREAD);
    Body *startup = &statics->startup;
    IrFunction *destroy_globals = statics->shutdown.ir.function;
    finish_shutdown(statics);
    finish_shutdown(threads);
    IrFunction *destroy_threads = unless_empty(threads->shutdown.ir.function);
    if (destroy_threads) {
        if (startup->makes_calls) note_end_of_work_item(startup);
        VEC_EACH (i, threads->kernel_ends)
            insert_call(startup, threads->kernel_ends.items[i], destroy_threads);
        if (lowering->program->main)
            insert_call(startup, (Anchor){.block = &destroy_globals->body}, destroy_threads);
    }
    IrBlock *whole = enter_block(startup, &statics->hoisted);
    if (lowering->uses_allocator) start_allocator(startup);
    insert_block((Anchor){.block = whole}, &statics->hoisted);
    lowering->ir->construct_globals = unless_empty(startup->ir.function);
    lowering->ir->destroy_globals = unless_empty(destroy_globals);
}
