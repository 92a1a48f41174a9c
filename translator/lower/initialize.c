// Evaluates initializers directly into the objects that they initialise.
#include "lower/expression.h"

#include <math.h>

#include "lower/cleanup.h"
#include "lower/globals.h"
#include "lower/routines.h"
#include "lower/sequence.h"
#include "lower/types.h"

// Longer strings are copied from constant memory.
enum { MAX_SPELLED_OUT_BYTES = 16 };

bool initializes_by_value(const Type *type, const Expr *expr) {
    if (expr->kind == EXPR_UNINITIALIZED) return false;
    if (type->kind != TYPE_CLASS && type->kind != TYPE_ARRAY) return true;
    if (expr->kind == EXPR_CALL) return !is_passed_by_address(type);
    return expr->kind == EXPR_LOAD || expr->kind == EXPR_ZERO;
}

static void store_destination(Body *body, Destination destination, const IrExpr *value) {
    if (destination.is_base)
        store_base_data(body, destination.place.ir, destination.type->record, value);
    else
        store_place(body, destination.place, destination.type, value);
}

static void zero_destination(Body *body, Destination destination) {
    store_destination(body, destination, ir_zero(&body->ir, destination.place.ir->type));
}

static void lower_string_into(Body *body, Destination destination, const Expr *string) {
    const IrExpr *array = destination.place.ir;
    IrType *element = array->type->element;
    uint64_t size =
        string->string.size < array->type->size ? string->string.size : array->type->size;
    if (size < array->type->size) zero_destination(body, destination);
    if (size > MAX_SPELLED_OUT_BYTES) {
        const IrExpr *source = ir_global(&body->ir, string_global(body->lowering, string));
        ir_copy_bytes(&body->ir, ir_address(&body->ir, array), ir_address(&body->ir, source), size);
        return;
    }
    uint64_t stride = element->size;
    for (uint64_t i = 0; i * stride < size; i++)
        ir_assign(&body->ir, ir_element(&body->ir, array, basic_constant(body, IR_INT, i)),
                  ir_constant_from_bytes(&body->ir, element, string->string.bytes + i * stride));
}

// `start` is an array, or else a pointer to the first element.
static void lower_into_element(Body *body, const IrExpr *start, const IrExpr *index,
                               const Type *element, const Expr *expr) {
    IrBuilder *builder = &body->ir;
    const IrExpr *place = start->type->kind == IR_TYPE_ARRAY
                              ? ir_element(builder, start, index)
                              : ir_deref(builder, ir_offset(builder, start, index));
    lower_into_place(body, place, element, expr);
}

// The temporaries of each round end with it, since the next one reuses their storage.
static void lower_element_loop(Body *body, const IrExpr *start, const Type *element,
                               const Expr *expr, uint64_t first, const IrExpr *count,
                               Variable *index) {
    CountedLoop loop = begin_upward_loop(body, basic_constant(body, IR_ULONG, first), count);
    if (index) bind_local(index, loop.index);
    FullExpression outer = begin_full_expression(body);
    lower_into_element(body, start, loop.index, element, expr);
    end_full_expression(body, outer);
    end_counted_loop(body, loop);
}

static void lower_listed_elements(Body *body, const IrExpr *start, const Type *element,
                                  const Aggregate *list) {
    for (uint32_t i = 0; i < list->count; i++)
        lower_into_element(body, start, basic_constant(body, IR_INT, i), element,
                           list->elements[i]);
}

void lower_into_elements(Body *body, const IrExpr *start, const Type *element, const Expr *list,
                         const IrExpr *count) {
    const Expr *filler = list->aggregate.filler;
    lower_listed_elements(body, start, element, &list->aggregate);
    if (!filler || filler->kind == EXPR_UNINITIALIZED) return;
    if (count->kind == IR_INTEGER && count->integer <= list->aggregate.count) return;
    lower_element_loop(body, start, element, filler, list->aggregate.count, count, NULL);
}

static bool is_zero(const Expr *expr) {
    if (expr->kind == EXPR_REAL) return expr->real == 0 && !signbit(expr->real);
    if (expr->kind != EXPR_AGGREGATE)
        return expr->kind == EXPR_ZERO || (expr->kind == EXPR_INTEGER && !expr->integer);
    const Aggregate *list = &expr->aggregate;
    for (uint32_t i = 0; i < list->count; i++)
        if (list->elements[i] && !is_zero(list->elements[i])) return false;
    return expr->type->kind != TYPE_ARRAY || !list->filler || is_zero(list->filler);
}

static void lower_array_into(Body *body, Destination destination, const Expr *list) {
    const IrExpr *array = destination.place.ir;
    const Expr *filler = list->aggregate.filler;
    if (filler && is_zero(filler)) {
        zero_destination(body, destination);
        lower_listed_elements(body, array, destination.type->target, &list->aggregate);
        return;
    }
    lower_into_elements(body, array, destination.type->target, list,
                        basic_constant(body, IR_ULONG, array->type->length));
}

static void lower_member_into(Body *body, const IrExpr *object, const Field *field,
                              const Expr *expr) {
    const IrExpr *self = body->self;
    if (expr->kind == EXPR_DEFAULT_MEMBER) {
        body->self = ir_address(&body->ir, object);
        expr = expr->operand;
    }
    Destination member = {.place = member_storage(body, object, field), .type = field->decl.type};
    lower_into(body, member, expr);
    body->self = self;
}

static void lower_class_into(Body *body, Destination destination, const Aggregate *list) {
    const IrExpr *object = destination.place.ir;
    Class *record = destination.type->record;
    if (record->is_union) {
        // The bytes past a smaller first member are zero after `{}`, and programs rely on it.
        if (!list->count || is_zero(list->elements[0])) zero_destination(body, destination);
        if (list->count) lower_member_into(body, object, list->active, list->elements[0]);
        return;
    }
    Expr *const *element = list->elements;
    VEC_EACH (i, record->bases) {
        Class *base = record->bases.items[i].record;
        const IrField *field = base_field(body->lowering, record, base, false);
        Destination part = {.place = {.ir = ir_field(&body->ir, object, field)},
                            .type = base->decl.type,
                            .is_base = true};
        lower_into(body, part, *element++);
    }
    VEC_EACH (i, record->fields)
        if (element[i]) lower_member_into(body, object, record->fields.items[i], element[i]);
}

static const IrExpr *lower_arm_into(Body *body, const Expr *arm, const void *destination) {
    lower_into(body, *(const Destination *)destination, arm);
    return NULL;
}

static void lower_call_into(Body *body, Destination destination, const Expr *call) {
    if (destination.first_id)
        refuse_reached(body->lowering, (Reason){body->routine, call->pos},
                       "a base that has virtual bases cannot be built from a function's result; "
                       "store the result in a variable first");
    lower_call(body, call, ir_address(&body->ir, destination.place.ir), true);
}

void lower_into(Body *body, Destination destination, const Expr *expr) {
    const Type *type = destination.type;
    if (initializes_by_value(type, expr)) {
        store_destination(body, destination, lower_initial_value(body, type, expr));
        return;
    }
    switch (expr->kind) {
    case EXPR_STRING: lower_string_into(body, destination, expr); break;
    case EXPR_CALL: lower_call_into(body, destination, expr); break;
    case EXPR_CONSTRUCT:
        if (expr->flags & EXPR_ZEROES_FIRST) zero_destination(body, destination);
        lower_construction(body, expr, destination);
        break;
    case EXPR_AGGREGATE:
        if (type->kind == TYPE_ARRAY)
            lower_array_into(body, destination, expr);
        else
            lower_class_into(body, destination, &expr->aggregate);
        break;
    case EXPR_ARRAY_LOOP:
        lower_element_loop(body, destination.place.ir, type->target, expr->scoped.body, 0,
                           basic_constant(body, IR_ULONG, type->length), expr->scoped.variable);
        break;
    case EXPR_COMMA:
    case EXPR_LET: lower_into(body, destination, lower_prefix(body, expr)); break;
    case EXPR_CONDITIONAL: lower_conditional(body, expr, lower_arm_into, &destination); break;
    case EXPR_CAST: lower_into(body, destination, expr->cast.operand); break;
    case EXPR_REFUSED: lower_refusal(body, expr); break;
    default: break;
    }
}

void lower_into_place(Body *body, const IrExpr *place, const Type *type, const Expr *expr) {
    lower_into(body, (Destination){.place = {.ir = place}, .type = type}, expr);
}
