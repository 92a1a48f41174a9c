// Vectors. The Word of one is the address of a temporary that holds it, or 0 for all zeros.
#include <limits.h>

#include "sema/constant/machine.h"

typedef struct Lanes {
    Word words[MAX_LANES];
} Lanes;

uint32_t lane_count(const Type *type) {
    return type->kind == TYPE_VECTOR ? (uint32_t)type->length : 1;
}

Word vector_lane(Machine *machine, const Type *type, Word value, uint32_t lane) {
    if (type->kind != TYPE_VECTOR || !value) return value;
    return load_scalar(machine, value + lane * type_size(type->target), type->target, NULL);
}

Word vector_of_lanes(Machine *machine, const Type *type, const Word *lanes) {
    if (type->kind != TYPE_VECTOR) return lanes[0];
    Word value = new_object(machine, &machine->shared->temporaries, type_size(type));
    write_bytes(machine, value, NULL, type_size(type));
    for (uint32_t i = 0; i < type->length; i++)
        store_scalar(machine, value + i * type_size(type->target), type->target, NULL, lanes[i]);
    machine->steps += (uint32_t)type->length;
    return value;
}

Word load_vector(Machine *machine, Word address, const Type *type) {
    Word value = new_object(machine, &machine->shared->temporaries, type_size(type));
    copy_values(machine, value, address, type, 1);
    return value;
}

void store_vector(Machine *machine, Word address, const Type *type, Word value) {
    if (value)
        copy_values(machine, address, value, type, 1);
    else
        write_bytes(machine, address, NULL, type_size(type));
}

Word evaluate_vector(Machine *machine, const Expr *expr) {
    Lanes lanes = {0};
    uint32_t filled = 0;
    for (uint32_t i = 0; i < expr->aggregate.count; i++) {
        const Expr *part = expr->aggregate.elements[i];
        Word value = evaluate(machine, part);
        for (uint32_t lane = 0; lane < lane_count(part->type); lane++)
            lanes.words[filled++] = vector_lane(machine, part->type, value, lane);
    }
    while (filled < expr->type->length) lanes.words[filled++] = lanes.words[0];
    return vector_of_lanes(machine, expr->type, lanes.words);
}

Word load_swizzle(Machine *machine, const Expr *swizzle, Word vector) {
    Lanes lanes = {0};
    for (uint32_t i = 0; i < swizzle->swizzle.count; i++)
        lanes.words[i] =
            vector_lane(machine, swizzle->swizzle.object->type, vector, swizzle->swizzle.lanes[i]);
    return vector_of_lanes(machine, swizzle->type, lanes.words);
}

void store_swizzle(Machine *machine, const Expr *swizzle, Word vector, Word value) {
    const Type *lane = lane_type(swizzle->type);
    for (uint32_t i = 0; i < swizzle->swizzle.count; i++)
        store_scalar(machine, vector + swizzle->swizzle.lanes[i] * type_size(lane), lane, NULL,
                     vector_lane(machine, swizzle->type, value, i));
}

// Lanes are never promoted, so integers wrap; a shift's count is taken modulo the width.
static Word fold_lane(Machine *machine, Operation operation, const Type *type, Word left,
                      Word right) {
    if (operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT)
        right %= type_size(type) * CHAR_BIT;
    if (type_is_integer(type) && operation <= OP_MULTIPLY) {
        const Type *widest = machine->program->types.basic[TYPE_ULONG];
        return type_wrap_integer(type, fold_binary(machine, operation, widest, left, type, right));
    }
    return fold_binary(machine, operation, type, left, type, right);
}

// A mask has lanes of the operands' size.
static const Type *mask_type(Machine *machine, const Type *vector) {
    Types *types = &machine->program->types;
    if (!type_is_real(vector->target)) return vector;
    TypeKind lane = vector->target->kind == TYPE_HALF    ? TYPE_SHORT
                    : vector->target->kind == TYPE_FLOAT ? TYPE_INT
                                                         : TYPE_LONG;
    return type_vector(types, types->basic[lane], vector->length);
}

Word fold_vectors(Machine *machine, Operation operation, const Type *type, Word left, Word right) {
    bool compares = operation >= OP_EQUAL;
    Lanes lanes = {0};
    for (uint32_t i = 0; i < type->length; i++) {
        Word lane = fold_lane(machine, operation, type->target, vector_lane(machine, type, left, i),
                              vector_lane(machine, type, right, i));
        lanes.words[i] = compares ? -lane : lane;
    }
    return vector_of_lanes(machine, compares ? mask_type(machine, type) : type, lanes.words);
}

Word fold_vector(Machine *machine, Operation operation, const Type *type, Word operand) {
    if (operation == OP_NEGATE && type_is_integer(type->target))
        return fold_vectors(machine, OP_SUBTRACT, type, 0, operand);
    Lanes lanes = {0};
    for (uint32_t i = 0; i < type->length; i++)
        lanes.words[i] =
            fold_unary(machine, operation, type->target, vector_lane(machine, type, operand, i));
    return vector_of_lanes(machine, type, lanes.words);
}
