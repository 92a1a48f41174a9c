// Loads and stores that take more than one access: bit-fields, and the data of a base.
#include "lower/expression.h"

#include <limits.h>

#include "base/names.h"
#include "lower/sequence.h"
#include "lower/types.h"

enum { INT_BITS = 32, LONG_BITS = 64 };

// The bits that a field shares with one word of its run.
typedef struct Piece {
    const IrField *word;
    uint32_t in_word;  // the lowest one's position there
    uint32_t in_field; // and in the field's value
    uint32_t width;
} Piece;

// Steps to the next piece, from a zeroed one at first.
static bool next_piece(const Field *field, Piece *piece) {
    piece->in_field += piece->width;
    if (piece->in_field == field->bit_width) return false;
    uint64_t bit = field->offset * CHAR_BIT + field->bit_offset + piece->in_field;
    const IrField *word = ((const ClassInfo *)field->parent->lowered)->fields[field->index];
    while ((word->offset + word->type->size) * CHAR_BIT <= bit) word++;
    piece->word = word;
    piece->in_word = bit - word->offset * CHAR_BIT;
    uint32_t room = word->type->size * CHAR_BIT - piece->in_word;
    uint32_t wanted = field->bit_width - piece->in_field;
    piece->width = wanted < room ? wanted : room;
    return true;
}

static const IrExpr *shifted(Body *body, IrOp op, const IrExpr *value, uint32_t count) {
    return count ? ir_binary(&body->ir, op, value, basic_constant(body, IR_INT, count)) : value;
}

static const IrExpr *masked(Body *body, const IrExpr *value, uint64_t mask) {
    return ir_binary(&body->ir, IR_BIT_AND, value, ir_integer(&body->ir, value->type, mask));
}

static uint64_t low_bits(uint32_t count) {
    return UINT64_MAX >> (LONG_BITS - count);
}

// The unsigned type in which to compute with this many bits.
static IrType *computing_type(const Body *body, uint64_t bits) {
    return basic_type(body, bits > INT_BITS ? IR_ULONG : IR_UINT);
}

static const IrExpr *widened_word(Body *body, const IrExpr *word) {
    return ir_cast(&body->ir, computing_type(body, word->type->size * CHAR_BIT), word);
}

static const IrExpr *accessed(Body *body, const IrExpr *place, const Type *type) {
    bool is_volatile = type->qualifiers & QUAL_VOLATILE && !ir_is_aggregate(place->type);
    return is_volatile ? ir_volatile(&body->ir, place) : place;
}

static const IrExpr *load_word(Body *body, const IrExpr *place, const Type *type) {
    const IrExpr *access = accessed(body, place, type);
    return access == place && !place->is_volatile ? place : ir_snapshot(&body->ir, access);
}

static const IrExpr *load_bit_field(Body *body, Place place, const Type *type) {
    IrBuilder *builder = &body->ir;
    const Field *field = place.bit_field;
    IrType *computed = computing_type(body, field->bit_width);
    const IrExpr *value = NULL;
    for (Piece piece = {0}; next_piece(field, &piece);) {
        const IrExpr *word = load_word(body, ir_field(builder, place.ir, piece.word), type);
        const IrExpr *bits = shifted(body, IR_SHIFT_RIGHT, widened_word(body, word), piece.in_word);
        bits = ir_cast(builder, computed, masked(body, bits, low_bits(piece.width)));
        bits = shifted(body, IR_SHIFT_LEFT, bits, piece.in_field);
        value = value ? ir_binary(builder, IR_BIT_OR, value, bits) : bits;
    }
    if (type_is_signed(field->decl.type)) {
        uint32_t spare = computed->size * CHAR_BIT - field->bit_width;
        value = ir_cast(builder, ir_integer_type(builder->program, computed->size, true),
                        shifted(body, IR_SHIFT_LEFT, value, spare));
        value = shifted(body, IR_SHIFT_RIGHT, value, spare);
    }
    return ir_cast(builder, lower_type(body->lowering, type), value);
}

static void store_bit_field(Body *body, Place place, const Type *type, const IrExpr *value) {
    IrBuilder *builder = &body->ir;
    const Field *field = place.bit_field;
    value = ir_cast(builder, computing_type(body, field->bit_width), value);
    for (Piece piece = {0}; next_piece(field, &piece);) {
        if (piece.in_field == 0 && piece.width < field->bit_width) {
            value = pin_value(body, value);
            place.ir = pin_place(body, place.ir);
        }
        const IrExpr *word = ir_field(builder, place.ir, piece.word);
        const IrExpr *old = widened_word(body, load_word(body, word, type));
        const IrExpr *bits = shifted(body, IR_SHIFT_RIGHT, value, piece.in_field);
        bits = masked(body, ir_cast(builder, old->type, bits), low_bits(piece.width));
        const IrExpr *merged = ir_binary(
            builder, IR_BIT_OR, masked(body, old, ~(low_bits(piece.width) << piece.in_word)),
            shifted(body, IR_SHIFT_LEFT, bits, piece.in_word));
        ir_assign(builder, accessed(body, word, type), ir_cast(builder, word->type, merged));
    }
}

// Stores `value` in the arm that was chosen or, if `loads`, the other way round.
static void access_choice(Body *body, Place place, const Type *type, const IrExpr *value,
                          bool loads) {
    IrStmt *choice = ir_if(&body->ir, place.ir);
    for (int i = 0; i < 2; i++) {
        IrBlock *outer = enter_block(body, i ? &choice->other : &choice->body);
        if (loads)
            ir_assign(&body->ir, value, load_place(body, place.arms[i], type));
        else
            store_place(body, place.arms[i], type, value);
        enter_block(body, outer);
    }
}

const IrExpr *load_place(Body *body, Place place, const Type *type) {
    if (place.arms) {
        const IrExpr *value =
            ir_declare(&body->ir, NAME_NONE, lower_type(body->lowering, (Type *)type), NULL);
        access_choice(body, place, type, value, true);
        return value;
    }
    if (place.bit_field) return load_bit_field(body, place, type);
    if (!place.swizzle) return load_word(body, place.ir, type);
    return read_lanes(body, load_word(body, place.ir, place.swizzle->swizzle.object->type),
                      place.swizzle);
}

void store_place(Body *body, Place place, const Type *type, const IrExpr *value) {
    if (place.arms)
        access_choice(body, place, type, value, false);
    else if (place.bit_field)
        store_bit_field(body, place, type, value);
    else if (place.swizzle)
        write_lanes(body, place.ir, place.swizzle, value);
    else if (type->kind != TYPE_CLASS || !type->record->is_empty)
        ir_assign(&body->ir, accessed(body, place.ir, type), value);
}

bool is_complete_object(const IrExpr *place) {
    return place->kind == IR_FIELD ? !place->field->is_base : place->kind != IR_DEREF;
}

// The value is a place or zero.
static const IrExpr *part_of(Body *body, const IrExpr *value, const IrField *field) {
    return ir_is_place(value) ? ir_field(&body->ir, value, field) : ir_zero(&body->ir, field->type);
}

void store_base_data(Body *body, const IrExpr *place, Class *record, const IrExpr *value) {
    if (record->is_empty) return;
    if (record->is_union || record->is_final || record->data_size == record->size) {
        ir_assign(&body->ir, place, value);
        return;
    }
    place = pin_place(body, place);
    if (ir_is_place(value)) value = pin_place(body, value);
    VEC_EACH (i, record->bases) {
        const Base *base = &record->bases.items[i];
        if (base->is_virtual) continue;
        const IrField *field = base_field(body->lowering, record, base->record, false);
        store_base_data(body, ir_field(&body->ir, place, field), base->record,
                        part_of(body, value, field));
    }
    const ClassInfo *info = lower_class(body->lowering, record);
    for (uint32_t i = 0; i < info->type->field_count; i++) {
        const IrField *field = &info->type->fields[i];
        if (field->is_base || field == info->id_field || !field->type->size) continue;
        ir_assign(&body->ir, ir_field(&body->ir, place, field), part_of(body, value, field));
    }
}
