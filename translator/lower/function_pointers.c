// Numbers the functions that pointers can name, and writes the switches that call them.
#include "lower/function_pointers.h"

#include "base/names.h"
#include "lower/dispatch.h"
#include "lower/routines.h"
#include "lower/switch_table.h"
#include "lower/types.h"

typedef struct Callee {
    Function *function;
    uint32_t number;
    Reason reason;
} Callee;

// The free functions, or the methods, of one type.
struct Signature {
    const Type *type;
    bool is_method;
    VEC(Callee *) callees;
    IrFunction *dispatcher; // NULL while nothing calls through such a pointer
};

static Signature *signature_of(Lowering *lowering, Type *type, bool is_method) {
    FunctionTraits traits = type->traits;
    traits.is_noexcept = false;
    type = type_with_traits(&lowering->program->types, type, traits);
    void **slot =
        map_slot(lowering->arena, &lowering->signatures_by_type, pointer_key(type) + is_method);
    if (*slot) return *slot;
    Signature *signature = *slot = ARENA_NEW(lowering->arena, Signature);
    *signature = (Signature){.type = type, .is_method = is_method};
    VEC_PUSH(lowering->arena, lowering->signatures, signature);
    return signature;
}

static IrFunction *reach_callee(Lowering *lowering, const Callee *callee) {
    return callee->function->is_virtual
               ? virtual_dispatcher(lowering, callee->function, callee->reason)
               : reach_routine(lowering, callee->function, callee->reason);
}

uint32_t callee_number(Lowering *lowering, Function *function, Reason reason) {
    void **slot = map_slot(lowering->arena, &lowering->callees, pointer_key(function));
    if (*slot) return ((const Callee *)*slot)->number;
    Callee *callee = *slot = ARENA_NEW(lowering->arena, Callee);
    *callee = (Callee){function, lowering->callees.count, reason};
    Signature *signature =
        signature_of(lowering, function->decl.type, function_has_object(function));
    VEC_PUSH(lowering->arena, signature->callees, callee);
    if (signature->dispatcher) reach_callee(lowering, callee);
    return callee->number;
}

static IrType *receiver_type(const Body *body) {
    return ir_pointer_type(body->ir.program, basic_type(body, IR_UCHAR));
}

IrFunction *pointer_dispatcher(Body *body, Type *type, bool is_method) {
    Lowering *lowering = body->lowering;
    Signature *signature = signature_of(lowering, type, is_method);
    if (signature->dispatcher) return signature->dispatcher;
    Name name = name_of(lowering->context, is_method ? "call_method" : "call_function");
    IrFunction *function =
        new_routine(lowering, name, type, is_method ? receiver_type(body) : NULL, body->ir.pos);
    add_parameters(lowering, function, type, NULL);
    ir_add_parameter(lowering->ir, function, name_of(lowering->context, "callee"),
                     basic_type(body, IR_ULONG));
    function->is_dispatcher = true;
    signature->dispatcher = function;
    VEC_EACH (i, signature->callees) reach_callee(lowering, signature->callees.items[i]);
    return function;
}

static const IrExpr *make_method_pointer(Body *body, IrType *type, const IrExpr *number,
                                         const IrExpr *adjustment) {
    const IrExpr *pointer = ir_declare(&body->ir, NAME_NONE, type, NULL);
    ir_assign(&body->ir, method_pointer_part(body, pointer, METHOD_NUMBER), number);
    ir_assign(&body->ir, method_pointer_part(body, pointer, METHOD_ADJUSTMENT), adjustment);
    return pointer;
}

const IrExpr *method_pointer(Body *body, const Expr *expr) {
    uint32_t number =
        callee_number(body->lowering, expr->function, (Reason){body->routine, expr->pos});
    return make_method_pointer(body, lower_type(body->lowering, expr->type),
                               basic_constant(body, IR_ULONG, number),
                               basic_constant(body, IR_LONG, 0));
}

const IrExpr *method_pointer_part(Body *body, const IrExpr *pointer, uint32_t part) {
    const IrField *field = &pointer->type->fields[part];
    return ir_is_place(pointer) ? ir_field(&body->ir, pointer, field)
                                : ir_zero(&body->ir, field->type);
}

const IrExpr *shift_method_pointer(Body *body, const IrExpr *pointer, const IrExpr *shift) {
    const IrExpr *adjustment = method_pointer_part(body, pointer, METHOD_ADJUSTMENT);
    return make_method_pointer(body, pointer->type,
                               method_pointer_part(body, pointer, METHOD_NUMBER),
                               ir_binary(&body->ir, IR_ADD, adjustment, shift));
}

// A null pointer's adjustment means nothing.
const IrExpr *method_pointers_equal(Body *body, const IrExpr *left, const IrExpr *right) {
    IrBuilder *builder = &body->ir;
    const IrExpr *number = method_pointer_part(body, right, METHOD_NUMBER);
    const IrExpr *same_method =
        ir_binary(builder, IR_EQUAL, method_pointer_part(body, left, METHOD_NUMBER), number);
    const IrExpr *is_null = ir_binary(builder, IR_EQUAL, number, ir_zero(builder, number->type));
    const IrExpr *same_object =
        ir_binary(builder, IR_EQUAL, method_pointer_part(body, left, METHOD_ADJUSTMENT),
                  method_pointer_part(body, right, METHOD_ADJUSTMENT));
    return ir_binary(builder, IR_AND, same_method, ir_binary(builder, IR_OR, is_null, same_object));
}

const IrExpr *method_receiver(Body *body, const IrExpr *object, const IrExpr *pointer) {
    return ir_object_cast(&body->ir, receiver_type(body), object,
                          method_pointer_part(body, pointer, METHOD_ADJUSTMENT));
}

static void write_call(Body *body, Outcome outcome, const void *detail) {
    const Signature *signature = detail;
    uint32_t self_index =
        signature->is_method ? is_passed_by_address(signature->type->target) : NO_SELF;
    ir_return(&body->ir, forward_call(body, outcome.target, self_index, 0));
}

void write_pointer_dispatchers(Lowering *lowering) {
    VEC_EACH (i, lowering->signatures) {
        const Signature *signature = lowering->signatures.items[i];
        if (!signature->dispatcher) continue;
        SwitchTable table = {.write_case = write_call, .detail = signature};
        VEC_EACH (j, signature->callees) {
            const Callee *callee = signature->callees.items[j];
            Choice choice = {callee->number, {.target = reach_callee(lowering, callee)}};
            VEC_PUSH(lowering->arena, table.choices, choice);
        }
        Body body = body_of(lowering, signature->dispatcher);
        write_switch(&body, own_parameter(&body, signature->dispatcher->parameter_count - 1),
                     &table);
    }
}
