// Lowers conversions.
#include "lower/expression.h"

#include "lower/bases.h"
#include "lower/function_pointers.h"
#include "lower/routines.h"
#include "lower/sequence.h"
#include "lower/type_queries.h"
#include "lower/types.h"
#include "sema/constant/constant.h"

static bool is_never_null(const Body *body, const IrExpr *pointer) {
    if (pointer == body->self) return true;
    if (pointer->kind != IR_ADDRESS) return false;
    // A null pointer stays null on its way to a base at offset 0.
    const IrExpr *place = pointer->operands[0];
    while (place->kind == IR_FIELD && place->field->offset == 0) place = place->operands[0];
    return place->kind != IR_DEREF || is_never_null(body, place->operands[0]);
}

// A virtual base is found straight from the most derived class in a chain of conversions.
static const Expr *cast_source(const Expr *expr) {
    const Expr *operand = expr->cast.operand;
    if (expr->operation != CAST_TO_BASE || !expr->cast.base->is_virtual) return operand;
    while (operand->kind == EXPR_CAST && operand->operation == CAST_TO_BASE)
        operand = operand->cast.operand;
    return operand;
}

static const IrExpr *across_derivation(Body *body, const Expr *expr, const IrExpr *object,
                                       const Type *from, const Type *to) {
    if (expr->operation == CAST_TO_BASE)
        return base_place(body, object, from->record, expr->cast.base);
    return derived_place(body, object, to->record, expr->cast.base);
}

static const IrExpr *convert_class_pointer(Body *body, const Expr *expr, const IrExpr *pointer) {
    const Base *base = expr->cast.base;
    bool needs_test = (base->is_virtual || base->offset) && !is_never_null(body, pointer);
    NullTest test;
    if (needs_test) pointer = begin_null_test(body, &test, pointer);
    const IrExpr *object = across_derivation(body, expr, ir_deref(&body->ir, pointer),
                                             cast_source(expr)->type->target, expr->type->target);
    const IrExpr *converted = ir_address(&body->ir, object);
    return needs_test ? end_null_test(body, &test, converted) : converted;
}

static const IrExpr *convert_member_pointer(Body *body, const Expr *expr, const IrExpr *member) {
    uint64_t offset = expr->cast.base->offset;
    if (!offset) return member;
    const IrExpr *shift =
        basic_constant(body, IR_LONG, expr->operation == CAST_MEMBER_TO_BASE ? -offset : offset);
    if (expr->type->target->kind == TYPE_FUNCTION) return shift_method_pointer(body, member, shift);
    NullTest test;
    member = begin_null_test(body, &test, member);
    return end_null_test(body, &test, ir_binary(&body->ir, IR_ADD, member, shift));
}

static const IrExpr *make_sampler(Body *body, const Expr *flags, IrType *type) {
    uint64_t bits = 0;
    if (!constant_integer(body->lowering->program, flags, &bits, NULL))
        refuse_reached(body->lowering, (Reason){body->routine, flags->pos},
                       "a sampler's flags must be constant");
    return ir_integer(&body->ir, type, bits);
}

const IrExpr *lower_cast_value(Body *body, const Expr *expr) {
    const Expr *operand = cast_source(expr);
    IrType *type = lower_type(body->lowering, expr->type);
    if (expr->operation == CAST_DECAY) {
        const IrExpr *array = lower_object(body, operand);
        return ir_address(&body->ir, ir_element(&body->ir, array, basic_constant(body, IR_INT, 0)));
    }
    if (operand->type->kind == TYPE_NULLPTR) {
        lower_effects(body, operand);
        return ir_zero(&body->ir, type);
    }
    if (expr->type->kind == TYPE_OPAQUE && operand->type->kind != TYPE_OPAQUE)
        return is_sampler_or_image(expr->type) ? make_sampler(body, operand, type)
                                               : ir_zero(&body->ir, type);
    const IrExpr *value = lower_value(body, operand);
    switch (expr->operation) {
    case CAST_TO_BASE:
    case CAST_TO_DERIVED: return convert_class_pointer(body, expr, value);
    case CAST_MEMBER_TO_BASE:
    case CAST_MEMBER_TO_DERIVED: return convert_member_pointer(body, expr, value);
    case CAST_DYNAMIC:
        body->ir.pos = expr->pos;
        return lower_dynamic_cast(body, value, operand->type->target->record, expr->type->target);
    default: break;
    }
    if (value->type == type) return value;
    if (value->type == body->lowering->method_pointer)
        value = method_pointer_part(body, value, METHOD_NUMBER);
    return ir_cast(&body->ir, type, value);
}

static const IrExpr *dynamic_cast_object(Body *body, const Expr *expr, const IrExpr *object) {
    body->ir.pos = expr->pos;
    const IrExpr *pointer = lower_dynamic_cast(body, ir_address(&body->ir, object),
                                               expr->cast.operand->type->record, expr->type);
    const IrExpr *is_null =
        ir_binary(&body->ir, IR_EQUAL, pointer, ir_zero(&body->ir, pointer->type));
    IrBlock *outer = enter_block(body, &ir_if(&body->ir, is_null)->body);
    trap_with(body, IR_TRAP_ABORT, "dynamic_cast to a reference failed");
    enter_block(body, outer);
    return ir_deref(&body->ir, pointer);
}

Place lower_cast_place(Body *body, const Expr *expr) {
    const Expr *operand = cast_source(expr);
    Place place = lower_place(body, operand);
    if (expr->operation == CAST_TO_BASE || expr->operation == CAST_TO_DERIVED)
        return (Place){.ir = across_derivation(body, expr, place.ir, operand->type, expr->type)};
    if (expr->operation == CAST_DYNAMIC)
        return (Place){.ir = dynamic_cast_object(body, expr, place.ir)};
    IrType *type = lower_type(body->lowering, expr->type);
    if (place.bit_field || place.swizzle || place.ir->type == type) return place;
    const IrExpr *pointer = ir_cast(&body->ir, ir_pointer_type(body->ir.program, type),
                                    ir_address(&body->ir, place.ir));
    return (Place){.ir = ir_deref(&body->ir, pointer)};
}
