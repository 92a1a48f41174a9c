// Lowers calls and constructions: the callee, the object, then the arguments.
#include "lower/expression.h"

#include "lower/builtins.h"
#include "lower/class_ids.h"
#include "lower/cleanup.h"
#include "lower/dispatch.h"
#include "lower/function_pointers.h"
#include "lower/routines.h"
#include "lower/sequence.h"
#include "lower/types.h"

enum { INLINE_ARGUMENTS = 8 };

// The arguments of an IR call. Most lists are short enough to need no allocation.
typedef struct ArgumentList {
    const IrExpr **values;
    uint32_t count;
    const IrExpr *inline_values[INLINE_ARGUMENTS];
} ArgumentList;

static void begin_list(Body *body, ArgumentList *list, const Type *signature) {
    // One more than a function's own, for the number by which a pointer picks it.
    uint32_t capacity = signature->parameter_count + MAX_HIDDEN_PARAMETERS + 1;
    list->count = 0;
    list->values = capacity <= INLINE_ARGUMENTS
                       ? list->inline_values
                       : ARENA_ARRAY(body->lowering->arena, const IrExpr *, capacity);
}

static void add_argument(ArgumentList *list, const IrExpr *value) {
    if (value) list->values[list->count++] = value;
}

static const IrExpr *lower_argument(Body *body, const Function *callee, const Type *parameter,
                                    const Expr *argument) {
    if (!is_passed_by_address(parameter)) return lower_initial_value(body, parameter, argument);
    const IrExpr *place = new_temporary(body, argument);
    destroy_with_full_expression(body, place, argument->type);
    return takes_address_of(callee, parameter) ? ir_address(&body->ir, place) : place;
}

static void lower_in_order(Body *body, const Call *call, const Type *signature, uint32_t first,
                           bool is_reversed, const IrExpr **values) {
    Held inline_held[INLINE_ARGUMENTS];
    Held *held = call->count <= INLINE_ARGUMENTS
                     ? inline_held
                     : ARENA_ARRAY(body->lowering->arena, Held, call->count);
    for (uint32_t step = 0; step < call->count; step++) {
        uint32_t i = is_reversed ? call->count - 1 - step : step;
        const Expr *argument = call->arguments[i];
        const Type *parameter = first + i < signature->parameter_count
                                    ? signature->parameters[first + i]
                                    : argument->type;
        held[i] = hold_value(body, lower_argument(body, call->function, parameter, argument));
    }
    for (uint32_t i = 0; i < call->count; i++) values[i] = held_value(body, held[i]);
}

void lower_arguments(Body *body, const Call *call, const Type *signature, uint32_t first,
                     const IrExpr **values) {
    lower_in_order(body, call, signature, first, false, values);
}

static void add_source_arguments(Body *body, const Expr *expr, const Type *signature,
                                 ArgumentList *list) {
    const IrExpr **values = list->values + list->count;
    uint32_t count = signature->parameter_count;
    if (expr->flags & EXPR_FORWARDS_PARAMETERS) {
        const IrFunction *function = body->ir.function;
        IrVariable *const *own = function->variables.items + function->parameter_count - count;
        for (uint32_t i = 0; i < count; i++) values[i] = own[i]->place;
    } else {
        bool is_reversed = expr->flags & EXPR_IS_RIGHT_TO_LEFT;
        lower_in_order(body, &expr->call, signature, 0, is_reversed, values);
    }
    list->count += count;
}

// Reports a call of a C variadic function, and gives a stand-in for its value.
static const IrExpr *refuse_variadic(Body *body, const Expr *expr, const Type *signature) {
    const Function *callee = expr->call.function;
    Reason reason = {body->routine, expr->pos};
    if (callee)
        refuse_reached(body->lowering, reason,
                       "'%s' is a C variadic function, which a device cannot call; use a template "
                       "with a parameter pack",
                       decl_text(body->lowering->program, &callee->decl));
    else
        refuse_reached(body->lowering, reason, "a device cannot call a C variadic function");
    if (signature->target->kind == TYPE_VOID) return NULL;
    return ir_zero(&body->ir, lower_type(body->lowering, signature->target));
}

static const IrExpr *lower_indirect_call(Body *body, const Expr *expr, const IrExpr *result) {
    const Call *call = &expr->call;
    Type *signature = call->pointer->type->target;
    if (signature->traits.is_variadic) return refuse_variadic(body, expr, signature);
    Held object = hold_value(body, call->object ? lower_address(body, call->object) : NULL);
    const IrExpr *number = lower_value(body, call->pointer);
    const IrExpr *self = NULL;
    if (call->object) {
        self = method_receiver(body, held_value(body, object), number);
        number = method_pointer_part(body, number, METHOD_NUMBER);
    }
    Held held_self = hold_value(body, self);
    Held held_number = hold_value(body, number);

    ArgumentList list;
    begin_list(body, &list, signature);
    add_argument(&list, result);
    add_argument(&list, self);
    add_source_arguments(body, expr, signature, &list);
    if (self) list.values[result != NULL] = held_value(body, held_self);
    add_argument(&list, held_value(body, held_number));
    body->ir.pos = expr->pos;
    return call_routine(body, pointer_dispatcher(body, signature, self != NULL), list.values);
}

static const IrExpr *lower_direct_call(Body *body, const Expr *expr, const IrExpr *result) {
    const Call *call = &expr->call;
    const Type *signature = call->function->decl.type;
    bool has_self = function_has_object(call->function);
    bool is_object_last = expr->flags & EXPR_IS_RIGHT_TO_LEFT;
    Held self = {0};
    if (has_self && !is_object_last) self = hold_value(body, lower_address(body, call->object));
    if (call->object && !has_self) lower_effects(body, call->object);

    ArgumentList list;
    begin_list(body, &list, signature);
    add_argument(&list, result);
    uint32_t self_index = list.count;
    list.count += has_self;
    add_source_arguments(body, expr, signature, &list);
    if (has_self && is_object_last) {
        Anchor after_arguments = anchor_here(body);
        self = hold_value(body, lower_address(body, call->object));
        for (uint32_t i = self_index + 1; i < list.count; i++)
            list.values[i] = held_value(body, (Held){list.values[i], after_arguments});
        list.values[self_index] = self.value;
    } else if (has_self) {
        list.values[self_index] = held_value(body, self);
    }
    body->ir.pos = expr->pos;
    if (has_self && list.values[self_index] == body->self) body->calls_own_methods = true;
    IrFunction *callee =
        expr->flags & EXPR_IS_VIRTUAL && !has_known_target(body, call)
            ? virtual_dispatcher(body->lowering, call->function, current_reason(body))
            : reach_function(body, call->function);
    return call_routine(body, callee, list.values);
}

const IrExpr *lower_call(Body *body, const Expr *expr, const IrExpr *result, bool is_used) {
    const Function *callee = expr->call.function;
    if (!callee) return lower_indirect_call(body, expr, result);
    const IrExpr *value = NULL;
    if (lower_builtin_call(body, expr, is_used, &value)) return value;
    if (callee->decl.type->traits.is_variadic)
        return refuse_variadic(body, expr, callee->decl.type);
    return lower_direct_call(body, expr, result);
}

void lower_construction(Body *body, const Expr *expr, Destination destination) {
    Function *constructor = expr->call.function;
    const Type *signature = constructor->decl.type;
    if (signature->traits.is_variadic) {
        refuse_variadic(body, expr, signature);
        return;
    }
    ArgumentList list;
    begin_list(body, &list, signature);
    add_argument(&list, ir_address(&body->ir, destination.place.ir));
    add_argument(&list, destination.first_id);
    add_source_arguments(body, expr, signature, &list);
    body->ir.pos = expr->pos;
    IrFunction *callee = destination.first_id ? reach_base_form(body, constructor)
                                              : reach_function(body, constructor);
    if (destination.is_base) {
        ir_call(&body->ir, callee, list.values);
    } else {
        note_instantiated(body->lowering, constructor->parent);
        call_routine(body, callee, list.values);
    }
}
