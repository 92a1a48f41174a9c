// Finds the bases of an object, and the object of a base.
#include "lower/bases.h"

#include "lower/expression.h"
#include "lower/sequence.h"
#include "lower/type_queries.h"
#include "lower/types.h"

static const IrExpr *fixed_base(Body *body, const IrExpr *object, Class *record, const Base *base) {
    return ir_field(&body->ir, object,
                    base_field(body->lowering, record, base->record, base->is_virtual));
}

const IrExpr *base_place(Body *body, const IrExpr *object, Class *record, const Base *base) {
    if (!base->is_virtual || record->is_final || is_complete_object(object))
        return fixed_base(body, object, record, base);
    object = pin_place(body, object);
    const IrExpr *offset =
        virtual_base_offset(body, id_place(body, object, record), record, base->record);
    IrType *type = lower_class_pointer(body->lowering, base->record);
    return ir_deref(&body->ir,
                    ir_object_cast(&body->ir, type, ir_address(&body->ir, object), offset));
}

const IrExpr *derived_place(Body *body, const IrExpr *object, Class *derived, const Base *base) {
    IrType *type = lower_class_pointer(body->lowering, derived);
    const IrExpr *back = basic_constant(body, IR_LONG, -base->offset);
    return ir_deref(&body->ir,
                    ir_object_cast(&body->ir, type, ir_address(&body->ir, object), back));
}

static bool holds_directly(const Class *record, const Class *ancestor) {
    if (record == ancestor) return true;
    VEC_EACH (i, record->bases) {
        const Base *base = &record->bases.items[i];
        if (!base->is_virtual && holds_directly(base->record, ancestor)) return true;
    }
    return false;
}

static const Base *step_towards(const Class *record, const Class *ancestor) {
    VEC_EACH (i, record->bases) {
        const Base *base = &record->bases.items[i];
        if (!base->is_virtual && holds_directly(base->record, ancestor)) return base;
    }
    const Base *base = record->virtual_bases.items;
    while (!holds_directly(base->record, ancestor)) base++;
    return base;
}

const IrExpr *ancestor_place(Body *body, const IrExpr *object, Class *record, Class *ancestor) {
    while (record != ancestor) {
        const Base *base = step_towards(record, ancestor);
        object = base_place(body, object, record, base);
        record = base->record;
    }
    return object;
}

const IrExpr *own_base_place(Body *body, const Base *base) {
    return fixed_base(body, ir_deref(&body->ir, body->self), body->routine->source->parent, base);
}

const IrExpr *id_place(Body *body, const IrExpr *object, Class *record) {
    for (; record->primary_base; record = record->primary_base)
        object = fixed_base(body, object, record, &(Base){.record = record->primary_base});
    return ir_field(&body->ir, object, lower_class(body->lowering, record)->id_field);
}
