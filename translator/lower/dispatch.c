// Finds what each virtual call can reach, and writes its dispatcher once all classes are known.
#include "lower/dispatch.h"

#include "base/names.h"
#include "lower/bases.h"
#include "lower/expression.h"
#include "lower/routines.h"
#include "lower/sequence.h"
#include "lower/switch_table.h"
#include "lower/types.h"
#include "sema/model/subobjects.h"

struct Dispatcher {
    Function *method;
    IrFunction *function;
    Reason reason;
    bool deletes;
    Function *deallocator; // of `::delete`
    Dispatcher *next;      // for the same method
};

// A function that destroys and frees a complete object of one class.
typedef struct Deleter {
    IrFunction *function;
    const Function *deallocator;
    struct Deleter *next; // for the same class
} Deleter;

static Class *class_of(const Expr *expr) {
    const Type *type = expr->type->kind == TYPE_POINTER ? expr->type->target : expr->type;
    return type->kind == TYPE_CLASS ? type->record : NULL;
}

static bool names_complete_object(const Expr *expr) {
    if (expr->kind == EXPR_VARIABLE) return expr->variable->decl.type->kind == TYPE_CLASS;
    if (expr->kind == EXPR_FIELD) return expr->member.field->decl.type->kind == TYPE_CLASS;
    return expr->kind == EXPR_TEMPORARY;
}

// The subobject that a glvalue or pointer designates, where the class of the `whole` is certain.
static Subobject *known_subobject(Context *context, const Expr *expr, Subobject **whole) {
    if (expr->kind == EXPR_DEREF) return known_subobject(context, expr->operand, whole);
    if (expr->kind == EXPR_CAST && expr->operation == CAST_SAME &&
        class_of(expr->cast.operand) == class_of(expr))
        return known_subobject(context, expr->cast.operand, whole);
    if (expr->kind == EXPR_CAST && expr->operation == CAST_TO_BASE) {
        const Subobject *derived = known_subobject(context, expr->cast.operand, whole);
        if (!derived) return NULL;
        VEC_EACH (i, derived->record->bases)
            if (derived->bases[i]->record == expr->cast.base->record) return derived->bases[i];
        return NULL;
    }
    if (!class_of(expr)->is_final && !names_complete_object(expr)) return NULL;
    return *whole = class_subobjects(context, class_of(expr));
}

bool has_known_target(Body *body, const Call *call) {
    if (call->function->is_pure) return false;
    if (call->function->is_final) return true;
    Subobject *whole = NULL;
    Subobject *subobject = known_subobject(body->lowering->context, call->object, &whole);
    return subobject &&
           final_overrider(whole, subobject, call->function).function == call->function;
}

static IrFunction *deleter_of(Lowering *lowering, const Dispatcher *dispatcher, Class *record) {
    void **first = map_slot(lowering->arena, &lowering->deleters, pointer_key(record));
    for (const Deleter *known = *first; known; known = known->next)
        if (known->deallocator == dispatcher->deallocator) return known->function;
    Name name = suffixed_name(lowering, lower_class(lowering, record)->type->name, "delete");
    IrFunction *function =
        ir_new_function(lowering->ir, name, lowering->ir->basic[IR_VOID], record->decl.pos);
    Deleter deleter = {function, dispatcher->deallocator, *first};
    *first = arena_copy(lowering->arena, &deleter, sizeof deleter);

    const IrVariable *self = ir_add_parameter(lowering->ir, function, NAME_THIS_OBJECT,
                                              lower_class_pointer(lowering, record));
    Body body = body_of(lowering, function);
    body.routine = dispatcher->reason.routine;
    body.ir.pos = dispatcher->reason.pos;
    Function *deallocator = dispatcher->deallocator;
    if (!deallocator) deallocator = class_deallocator(lowering->program, record);
    delete_object(&body, self->place, record->decl.type, deallocator);
    return function;
}

// The target is the class to delete or the function to call. False where no call meets the view.
static bool find_outcome(const Dispatcher *dispatcher, View view, Outcome *outcome) {
    bool is_destructor = dispatcher->method->role == ROLE_DESTRUCTOR;
    if (view.phase->exposure < (is_destructor ? EXPOSURE_COMPLETE : EXPOSURE_OBSERVED))
        return false;
    Subobject *receiver = view.phase->dynamic;
    outcome->target = receiver->record;
    if (!dispatcher->deletes) {
        Overrider overrider = final_overrider(receiver, view.subobject, dispatcher->method);
        receiver = overrider.subobject;
        outcome->target = overrider.function->is_pure ? NULL : overrider.function;
    }
    outcome->offset = outcome->target ? (int64_t)(receiver->offset - view.subobject->offset) : 0;
    return true;
}

static IrFunction *reach_target(Lowering *lowering, const Dispatcher *dispatcher, Outcome outcome) {
    return dispatcher->deletes ? deleter_of(lowering, dispatcher, outcome.target)
                               : reach_routine(lowering, outcome.target, dispatcher->reason);
}

static void serve(Lowering *lowering, const Dispatcher *dispatcher, View view) {
    Outcome outcome;
    if (find_outcome(dispatcher, view, &outcome) && outcome.target)
        reach_target(lowering, dispatcher, outcome);
}

void reach_overriders(Lowering *lowering, View view) {
    const ClassIds *ids = class_ids(lowering, view.subobject->record);
    VEC_EACH (i, ids->dispatchers) serve(lowering, ids->dispatchers.items[i], view);
}

static IrFunction *find_dispatcher(Lowering *lowering, Dispatcher wanted) {
    Function *method = wanted.method;
    ClassIds *ids = class_ids(lowering, method->parent);
    void **first = map_slot(lowering->arena, &lowering->dispatchers_by_method, pointer_key(method));
    for (const Dispatcher *known = *first; known; known = known->next)
        if (known->deletes == wanted.deletes && known->deallocator == wanted.deallocator)
            return known->function;
    wanted.next = *first;
    Dispatcher *dispatcher = *first = arena_copy(lowering->arena, &wanted, sizeof wanted);

    IrType *self = lower_class_pointer(lowering, method->parent);
    Name stem = wanted.deletes ? suffixed_name(lowering, self->element->name, "delete")
                               : lower_name(lowering, &method->decl);
    IrFunction *function = new_routine(lowering, suffixed_name(lowering, stem, "virtual"),
                                       method->decl.type, self, wanted.reason.pos);
    add_parameters(lowering, function, method->decl.type, method);
    function->is_dispatcher = true;
    dispatcher->function = function;
    VEC_PUSH(lowering->arena, lowering->dispatchers, dispatcher);
    VEC_PUSH(lowering->arena, ids->dispatchers, dispatcher);
    VEC_EACH (i, ids->views) serve(lowering, dispatcher, ids->views.items[i]);
    return function;
}

IrFunction *virtual_dispatcher(Lowering *lowering, Function *function, Reason reason) {
    return find_dispatcher(lowering, (Dispatcher){.method = function, .reason = reason});
}

IrFunction *deleting_dispatcher(Body *body, Function *destructor, Function *deallocator) {
    return find_dispatcher(body->lowering, (Dispatcher){.method = destructor,
                                                        .reason = current_reason(body),
                                                        .deletes = true,
                                                        .deallocator = deallocator});
}

static const IrExpr *convert_covariant(Body *body, const IrExpr *pointer, const Type *from,
                                       const Type *to) {
    NullTest test;
    pointer = begin_null_test(body, &test, pointer);
    const IrExpr *base = ancestor_place(body, ir_deref(&body->ir, pointer), from->target->record,
                                        to->target->record);
    return end_null_test(body, &test, ir_address(&body->ir, base));
}

static uint32_t self_index(const Dispatcher *dispatcher) {
    return is_passed_by_address(dispatcher->method->decl.type->target);
}

static void write_call(Body *body, Outcome outcome, const void *detail) {
    const Dispatcher *dispatcher = detail;
    if (!outcome.target) {
        trap_with(body, IR_TRAP_ABORT, "pure virtual function called");
        return;
    }
    IrFunction *callee = reach_target(body->lowering, dispatcher, outcome);
    const IrExpr *value = forward_call(body, callee, self_index(dispatcher), outcome.offset);
    if (callee->result != dispatcher->function->result)
        value = convert_covariant(body, value, ((Function *)outcome.target)->decl.type->target,
                                  dispatcher->method->decl.type->target);
    ir_return(&body->ir, value);
}

// A trap costs every caller a test, so pure functions get one only where an object under
// construction or destruction calls its own methods.
static void write_dispatcher(Lowering *lowering, const Dispatcher *dispatcher) {
    Class *record = dispatcher->method->parent;
    const ClassIds *ids = class_ids(lowering, record);
    SwitchTable table = {.write_case = write_call, .detail = dispatcher};
    VEC_EACH (i, ids->views) {
        View view = ids->views.items[i];
        Choice choice = {.id = view_id(view)};
        if (!find_outcome(dispatcher, view, &choice.outcome)) continue;
        if (choice.outcome.target ||
            class_ids(lowering, view.phase->dynamic->record)->calls_own_methods)
            VEC_PUSH(lowering->arena, table.choices, choice);
    }
    Body body = body_of(lowering, dispatcher->function);
    const IrExpr *object = ir_deref(&body.ir, own_parameter(&body, self_index(dispatcher)));
    write_switch(&body, id_place(&body, object, record), &table);
}

void write_dispatchers(Lowering *lowering) {
    VEC_EACH (i, lowering->dispatchers) write_dispatcher(lowering, lowering->dispatchers.items[i]);
}
