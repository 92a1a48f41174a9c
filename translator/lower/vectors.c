// Lowers vector literals and swizzles.
#include "lower/expression.h"

#include "lower/sequence.h"
#include "lower/types.h"

const IrExpr *lower_vector(Body *body, const Expr *expr) {
    uint32_t count = expr->aggregate.count;
    Held held[MAX_LANES];
    const IrExpr *parts[MAX_LANES];
    for (uint32_t i = 0; i < count; i++)
        held[i] = hold_value(body, lower_value(body, expr->aggregate.elements[i]));
    for (uint32_t i = 0; i < count; i++) parts[i] = held_value(body, held[i]);
    return ir_vector(&body->ir, lower_type(body->lowering, expr->type), parts, count);
}

// `hi` and `odd` name a fourth lane in a vector of three. It reads as the first, and takes no
// store.
const IrExpr *read_lanes(Body *body, const IrExpr *vector, const Expr *swizzle) {
    uint8_t lanes[MAX_LANES];
    for (uint32_t i = 0; i < swizzle->swizzle.count; i++)
        lanes[i] = swizzle->swizzle.lanes[i] % vector->type->length;
    return ir_swizzle(&body->ir, vector, lanes, swizzle->swizzle.count);
}

const IrExpr *lower_swizzle(Body *body, const Expr *expr) {
    const Expr *object = expr->swizzle.object;
    return read_lanes(
        body, expr_is_glvalue(object) ? lower_load(body, object) : lower_value(body, object), expr);
}

void write_lanes(Body *body, const IrExpr *vector, const Expr *swizzle, const IrExpr *value) {
    IrBuilder *builder = &body->ir;
    bool is_several = swizzle->swizzle.count > 1;
    if (is_several) {
        value = ir_snapshot(builder, value);
        vector = pin_place(body, vector);
    }
    if (swizzle->swizzle.object->type->qualifiers & QUAL_VOLATILE)
        vector = ir_volatile(builder, vector);
    for (uint8_t i = 0; i < swizzle->swizzle.count; i++) {
        const uint8_t *lane = &swizzle->swizzle.lanes[i];
        if (*lane < vector->type->length)
            ir_assign(builder, ir_swizzle(builder, vector, lane, 1),
                      is_several ? ir_swizzle(builder, value, &i, 1) : value);
    }
}
