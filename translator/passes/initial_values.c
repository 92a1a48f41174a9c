// Stores initial bytes: from an image in the pool if there is one, else word by word, with a loop
// wherever an array's elements repeat.
#include "passes/initial_values.h"

#include "passes/word.h"

enum { SHORTEST_LOOP = 8 * WORD_BYTES, PERIOD_LIMIT = 16 };

// The distances, in whole words, at which the bytes of an object are likely to repeat.
typedef struct Periods {
    uint64_t bytes[PERIOD_LIMIT];
    uint32_t count;
} Periods;

// The object of `type` at `offset` bytes into a place.
static const IrExpr *view_as(IrBuilder *builder, const IrExpr *place, IrType *type,
                             uint64_t offset) {
    const IrExpr *address = ir_address(builder, place);
    IrType *pointer = ir_pointer_type_in(builder->program, type, address->type->space);
    return ir_deref(builder,
                    ir_object_cast(builder, pointer, address, int_constant(builder, offset)));
}

static const IrExpr *word_at(IrBuilder *builder, const IrExpr *place, uint64_t offset,
                             const IrExpr *index) {
    const IrExpr *first = view_as(builder, place, builder->program->basic[IR_ULONG], offset);
    return ir_deref(builder, ir_offset(builder, ir_address(builder, first), index));
}

void store_zeros(IrBuilder *builder, const IrExpr *place, uint64_t size) {
    if (place->type->size == size && !ir_is_aggregate(place->type)) {
        ir_assign(builder, place, ir_zero(builder, place->type));
        return;
    }
    if (size >= WORD_BYTES) {
        const IrExpr *index = NULL;
        IrBuilder body = ir_counting_loop(builder, size / WORD_BYTES, &index);
        ir_assign(&body, word_at(&body, place, 0, index), ulong_constant(&body, 0));
    }
    IrType *byte = builder->program->basic[IR_UCHAR];
    for (uint64_t offset = size - size % WORD_BYTES; offset < size; offset++)
        ir_assign(builder, view_as(builder, place, byte, offset), ir_zero(builder, byte));
}

static void find_periods(const IrType *type, Periods *periods) {
    if (type->size <= SHORTEST_LOOP || periods->count == PERIOD_LIMIT) return;
    if (type->kind == IR_TYPE_ARRAY) {
        uint64_t period = type->element->size;
        while (period % WORD_BYTES) period *= 2;
        periods->bytes[periods->count++] = period;
        find_periods(type->element, periods);
    }
    for (uint32_t i = 0; i < type->field_count; i++) find_periods(type->fields[i].type, periods);
}

// Copies the words from `offset` on that repeat earlier ones. Returns their bytes, or 0 if few do.
static uint64_t store_repeats(IrBuilder *builder, const IrExpr *home, const uint8_t *bytes,
                              uint64_t offset, const Periods *periods) {
    for (uint32_t i = 0; i < periods->count; i++) {
        uint64_t period = periods->bytes[i];
        uint64_t end = offset;
        while (period <= offset && end < home->type->size && bytes[end] == bytes[end - period])
            end++;
        if (end - offset < SHORTEST_LOOP) continue;
        uint64_t words = (end - offset) / WORD_BYTES;
        const IrExpr *index = NULL;
        IrBuilder body = ir_counting_loop(builder, words, &index);
        ir_assign(&body, word_at(&body, home, offset, index),
                  word_at(&body, home, offset - period, index));
        return words * WORD_BYTES;
    }
    return 0;
}

static void store_words(IrBuilder *builder, const IrExpr *home, const uint8_t *bytes) {
    static const uint8_t zeros[WORD_BYTES];
    Periods periods = {0};
    find_periods(home->type, &periods);
    for (uint64_t offset = 0, done; offset < home->type->size; offset += done) {
        IrType *unit =
            builder->program->basic[home->type->size - offset >= WORD_BYTES ? IR_ULONG : IR_UCHAR];
        done = unit->size;
        if (memcmp(bytes + offset, zeros, unit->size) == 0) continue;
        uint64_t repeated = store_repeats(builder, home, bytes, offset, &periods);
        if (repeated)
            done = repeated;
        else
            ir_assign(builder, view_as(builder, home, unit, offset),
                      ir_constant_from_bytes(builder, unit, bytes + offset));
    }
}

void store_initial_value(const Pipeline *pipeline, IrBuilder *builder, IrGlobal *global) {
    IrProgram *program = pipeline->program;
    const IrExpr *home = global_home(pipeline, builder, global);
    if (!global->bytes) return;
    if (global->image) {
        IrType *whole = ir_bytes_type(program, global->type->size);
        const IrExpr *image = ir_field(builder, ir_global(builder, program->pool), global->image);
        ir_assign(builder, view_as(builder, home, whole, 0), view_as(builder, image, whole, 0));
    } else if (ir_is_aggregate(global->type)) {
        store_words(builder, home, global->bytes);
    } else {
        ir_assign(builder, home, ir_constant_from_bytes(builder, global->type, global->bytes));
    }
}
