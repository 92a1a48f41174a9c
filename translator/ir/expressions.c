// Makes expression nodes.
#include "base/names.h"
#include "base/real.h"
#include "ir/node.h"

IrExpr *ir_new_node(IrProgram *program, IrExprKind kind, IrType *type,
                    const IrExpr *const *operands, uint32_t count) {
    IrExpr *node = arena_alloc(&program->context->arena, sizeof *node + count * sizeof *operands);
    uint32_t weight = 1;
    uint32_t traits = type->kind == IR_TYPE_POINTER ? IR_USES_POINTER : 0;
    for (uint32_t i = 0; i < count; i++) {
        node->operands[i] = operands[i];
        weight += operands[i]->weight;
        traits |= operands[i]->traits;
    }
    node->kind = kind;
    node->traits = traits;
    node->count = count;
    node->weight = weight < UINT16_MAX ? weight : UINT16_MAX;
    node->type = type;
    return node;
}

static IrExpr *new_pair(IrBuilder *builder, IrExprKind kind, IrType *type, const IrExpr *left,
                        const IrExpr *right) {
    return ir_new_node(builder->program, kind, type, (const IrExpr *[]){left, right}, 2);
}

// ---- Places

const IrExpr *ir_global(IrBuilder *builder, IrGlobal *global) {
    IrExpr *node = ir_new_node(builder->program, IR_GLOBAL, global->type, NULL, 0);
    node->global = global;
    node->traits |= IR_USES_POINTER;
    if (global->storage != IR_STORAGE_CONSTANT) node->traits |= IR_READS_MEMORY;
    return node;
}

static const IrExpr *new_deref(IrBuilder *builder, const IrExpr *pointer, bool is_volatile) {
    IrExpr *node = ir_new_node(builder->program, IR_DEREF, pointer->type->element, &pointer, 1);
    node->traits |= IR_READS_MEMORY | (is_volatile ? IR_HAS_EFFECT : 0);
    node->is_volatile = is_volatile;
    return node;
}

const IrExpr *ir_deref(IrBuilder *builder, const IrExpr *pointer) {
    return pointer->kind == IR_ADDRESS ? pointer->operands[0] : new_deref(builder, pointer, false);
}

const IrExpr *ir_volatile(IrBuilder *builder, const IrExpr *place) {
    return new_deref(builder, ir_address(builder, place), true);
}

const IrExpr *ir_field(IrBuilder *builder, const IrExpr *place, const IrField *field) {
    IrExpr *node = ir_new_node(builder->program, IR_FIELD, field->type, &place, 1);
    node->field = field;
    return node;
}

// OpenCL C gives a lane no address, and no index but a constant.
static const IrExpr *lane_address(IrBuilder *builder, const IrExpr *vector, const IrExpr *index) {
    const IrExpr *whole = ir_address(builder, vector);
    IrType *type = ir_pointer_type_in(builder->program, vector->type->element, whole->type->space);
    return ir_offset(builder, ir_object_cast(builder, type, whole, NULL), index);
}

const IrExpr *ir_element(IrBuilder *builder, const IrExpr *array_place, const IrExpr *index) {
    if (array_place->type->kind == IR_TYPE_VECTOR && index->kind != IR_INTEGER)
        return ir_deref(builder, lane_address(builder, array_place, index));
    if (!ir_is_place(array_place))
        return ir_swizzle(builder, array_place, &(uint8_t){index->integer}, 1);
    return new_pair(builder, IR_ELEMENT, array_place->type->element, array_place, index);
}

IrSpace ir_place_space(const IrExpr *place) {
    const IrExpr *root = ir_root(place);
    if (root->kind == IR_DEREF) return root->operands[0]->type->space;
    return root->kind == IR_GLOBAL ? root->global->space : IR_SPACE_PRIVATE;
}

// ---- Constants

const IrExpr *ir_integer(IrBuilder *builder, IrType *type, uint64_t value) {
    IrExpr *node = ir_new_node(builder->program, IR_INTEGER, type, NULL, 0);
    if (type->kind == IR_TYPE_BOOL) value = value != 0;
    if (type->kind == IR_TYPE_INTEGER && type->size < sizeof value) {
        uint64_t sign = (uint64_t)1 << (8 * type->size - 1);
        value &= 2 * sign - 1;
        if (type->is_signed) value = (value ^ sign) - sign;
    }
    node->integer = value;
    return node;
}

const IrExpr *ir_real(IrBuilder *builder, IrType *type, double value) {
    IrExpr *node = ir_new_node(builder->program, IR_REAL, type, NULL, 0);
    node->real = real_round(value, type->size);
    return node;
}

const IrExpr *ir_zero(IrBuilder *builder, IrType *type) {
    if (type->kind == IR_TYPE_VECTOR)
        return ir_vector(builder, type, (const IrExpr *[]){ir_zero(builder, type->element)}, 1);
    return type->kind == IR_TYPE_FLOAT ? ir_real(builder, type, 0) : ir_integer(builder, type, 0);
}

const IrExpr *ir_constant_from_bytes(IrBuilder *builder, IrType *scalar, const uint8_t *bytes) {
    if (scalar->kind == IR_TYPE_VECTOR) {
        const IrExpr *lanes[IR_LANE_LIMIT];
        for (uint32_t i = 0; i < scalar->length; i++)
            lanes[i] =
                ir_constant_from_bytes(builder, scalar->element, bytes + i * scalar->element->size);
        return ir_vector(builder, scalar, lanes, scalar->length);
    }
    uint64_t bits = 0;
    for (uint64_t i = 0; i < scalar->size; i++) bits |= (uint64_t)bytes[i] << 8 * i;
    if (scalar->kind == IR_TYPE_POINTER)
        return ir_cast(builder, scalar,
                       ir_integer(builder, builder->program->basic[IR_ULONG], bits));
    if (scalar->kind != IR_TYPE_FLOAT) return ir_integer(builder, scalar, bits);
    return ir_real(builder, scalar, real_from_bits(bits, scalar->size));
}

const IrExpr *ir_string(IrBuilder *builder, const char *bytes, size_t length) {
    IrProgram *program = builder->program;
    IrExpr *node = ir_new_node(program, IR_STRING, program->basic[IR_VOID], NULL, 0);
    node->name = length ? name_intern(program->context, bytes, length) : NAME_NONE;
    return node;
}

// ---- Pointers

// Whether finding the place, as opposed to reading it, reads memory.
static bool address_reads_memory(const IrExpr *place) {
    for (; place->kind == IR_FIELD || place->kind == IR_ELEMENT; place = place->operands[0])
        if (place->kind == IR_ELEMENT && place->operands[1]->traits & IR_READS_MEMORY) return true;
    return place->kind == IR_DEREF && place->operands[0]->traits & IR_READS_MEMORY;
}

const IrExpr *ir_address(IrBuilder *builder, const IrExpr *place) {
    if (place->kind == IR_DEREF) return place->operands[0];
    if (ir_is_lane(place)) return lane_address(builder, place->operands[0], place->operands[1]);
    IrProgram *program = builder->program;
    IrSpace space = program->has_spaces ? ir_place_space(place) : IR_SPACE_GENERIC;
    IrType *type = ir_pointer_type_in(program, place->type, space);
    IrExpr *node = ir_new_node(program, IR_ADDRESS, type, &place, 1);
    if (!address_reads_memory(place)) node->traits &= ~IR_READS_MEMORY;
    return node;
}

const IrExpr *ir_offset(IrBuilder *builder, const IrExpr *pointer, const IrExpr *index) {
    if (ir_is_integer(index, 0)) return pointer;
    if (pointer->kind == IR_ADDRESS) {
        const IrExpr *place = pointer->operands[0];
        if (place->kind == IR_ELEMENT && ir_is_integer(place->operands[1], 0))
            return ir_address(builder, ir_element(builder, place->operands[0], index));
    }
    return new_pair(builder, IR_OFFSET, pointer->type, pointer, index);
}

const IrExpr *ir_object_cast(IrBuilder *builder, IrType *type, const IrExpr *pointer,
                             const IrExpr *bytes) {
    if (bytes && !ir_is_integer(bytes, 0))
        return new_pair(builder, IR_OBJECT_CAST, type, pointer, bytes);
    if (pointer->type == type) return pointer;
    if (pointer->kind == IR_INTEGER) return ir_zero(builder, type);
    if (pointer->kind == IR_OBJECT_CAST)
        return ir_object_cast(builder, type, pointer->operands[0],
                              pointer->count > 1 ? pointer->operands[1] : NULL);
    return ir_new_node(builder->program, IR_OBJECT_CAST, type, &pointer, 1);
}

// ---- Operations

const IrExpr *ir_cast(IrBuilder *builder, IrType *type, const IrExpr *value) {
    if (value->type == type) return value;
    if (type->kind == IR_TYPE_BOOL)
        return ir_binary(builder, IR_NOT_EQUAL, value, ir_zero(builder, value->type));
    const IrExpr *folded = ir_fold_cast(builder, type, value);
    return folded ? folded : ir_new_node(builder->program, IR_CAST, type, &value, 1);
}

const IrExpr *ir_unary(IrBuilder *builder, IrOp op, const IrExpr *operand) {
    const IrExpr *folded = ir_fold_unary(builder, op, operand);
    if (folded) return folded;
    IrExpr *node = ir_new_node(builder->program, IR_UNARY, operand->type, &operand, 1);
    node->op = op;
    return node;
}

static IrType *comparison_type(IrProgram *program, const IrType *operand) {
    if (operand->kind != IR_TYPE_VECTOR) return program->basic[IR_BOOL];
    return ir_vector_type(program, ir_integer_type(program, operand->element->size, true),
                          operand->length);
}

const IrExpr *ir_binary(IrBuilder *builder, IrOp op, const IrExpr *left, const IrExpr *right) {
    const IrExpr *folded = ir_fold_binary(builder, op, left, right);
    if (folded) return folded;
    IrType *type = left->type;
    if (ir_is_comparison(op)) type = comparison_type(builder->program, type);
    if (type->kind == IR_TYPE_POINTER) type = builder->program->basic[IR_LONG];
    IrExpr *node = new_pair(builder, IR_BINARY, type, left, right);
    node->op = op;
    return node;
}

const IrExpr *ir_select(IrBuilder *builder, const IrExpr *condition, const IrExpr *if_true,
                        const IrExpr *if_false) {
    if (condition->kind == IR_INTEGER) return condition->integer ? if_true : if_false;
    const IrExpr *operands[] = {condition, if_true, if_false};
    return ir_new_node(builder->program, IR_SELECT, if_true->type, operands, COUNT_OF(operands));
}

// ---- Vectors

const IrExpr *ir_vector(IrBuilder *builder, IrType *type, const IrExpr *const *parts,
                        uint32_t count) {
    return parts[0]->type == type ? parts[0]
                                  : ir_new_node(builder->program, IR_VECTOR, type, parts, count);
}

static const IrExpr *new_swizzle(IrBuilder *builder, IrType *type, const IrExpr *vector,
                                 uint64_t lanes) {
    IrExpr *node = ir_new_node(builder->program, IR_SWIZZLE, type, &vector, 1);
    node->integer = lanes;
    return node;
}

const IrExpr *ir_swizzle(IrBuilder *builder, const IrExpr *vector, const uint8_t *lanes,
                         uint32_t count) {
    IrType *type = vector->type->element;
    if (count == 1 && ir_is_place(vector))
        return ir_element(builder, vector,
                          ir_integer(builder, builder->program->basic[IR_INT], lanes[0]));
    uint64_t packed = 0;
    for (uint32_t i = 0; i < count; i++) packed |= (uint64_t)lanes[i] << 4 * i;
    return new_swizzle(builder, count > 1 ? ir_vector_type(builder->program, type, count) : type,
                       vector, packed);
}

// ---- Calls

static IrType *intrinsic_type(IrProgram *program, IrIntrinsic intrinsic) {
    switch (intrinsic) {
    case IR_HEAP_POINTER: return ir_pointer_type(program, program->basic[IR_UCHAR]);
    case IR_HEAP_BASE: return ir_pointer_type_in(program, program->basic[IR_UCHAR], IR_SPACE_HEAP);
    case IR_WORK_ITEM:
        return ir_pointer_type_in(program, program->work_item_type, IR_SPACE_PRIVATE);
    default: return program->basic[IR_ULONG];
    }
}

const IrExpr *ir_intrinsic(IrBuilder *builder, IrIntrinsic intrinsic, const IrExpr *operand) {
    IrType *type = intrinsic_type(builder->program, intrinsic);
    IrExpr *node = ir_new_node(builder->program, IR_INTRINSIC, type, &operand, operand ? 1 : 0);
    node->op = intrinsic;
    node->traits |= IR_USES_POINTER;
    node->traits |= intrinsic == IR_WORK_ITEM ? IR_USES_WORK_ITEM : IR_USES_HEAP_BASE;
    return node;
}

IrExpr *ir_builtin_node(IrProgram *program, Name name, IrType *result,
                        const IrExpr *const *arguments, uint32_t count) {
    Arena *arena = &program->context->arena;
    IrExpr *node = ir_new_node(program, IR_BUILTIN, result, arguments, count);
    node->name = name;
    if (name >= NAME_GET_GLOBAL_ID && name <= NAME_GET_WORK_DIM) node->traits |= IR_ASKS_POSITION;
    void **first_use = map_slot(arena, &program->builtin_set, name);
    if (!*first_use) {
        *first_use = node;
        VEC_PUSH(arena, program->builtins, name);
    }
    return node;
}

const IrExpr *ir_builtin(IrBuilder *builder, Name name, IrType *result,
                         const IrExpr *const *arguments, uint32_t count) {
    return ir_builtin_node(builder->program, name, result, arguments, count);
}

bool ir_calls_builtin(const IrProgram *program, const char *name) {
    return map_get(&program->builtin_set, name_of(program->context, name));
}

const IrExpr *ir_call_value(IrBuilder *builder, IrFunction *function,
                            const IrExpr *const *arguments) {
    IrExpr *node = ir_new_node(builder->program, IR_CALL, function->result, arguments,
                               function->parameter_count);
    node->function = function;
    node->traits |= IR_HAS_CALL | IR_USES_POINTER | IR_READS_MEMORY;
    if (!function->has_no_effect) node->traits |= IR_HAS_EFFECT;
    return node;
}

// ---- Rebuilding

static const IrExpr *rebuild_builtin(IrBuilder *builder, const IrExpr *model,
                                     const IrExpr *const *operands) {
    IrExpr *node = ir_new_node(builder->program, IR_BUILTIN, model->type, operands, model->count);
    node->name = model->name;
    node->traits |= model->traits & (IR_HAS_EFFECT | IR_READS_MEMORY | IR_ASKS_POSITION);
    return node;
}

const IrExpr *ir_rebuild(IrBuilder *builder, const IrExpr *model, const IrExpr *const *operands) {
    switch ((IrExprKind)model->kind) {
    case IR_DEREF:
        return model->is_volatile ? new_deref(builder, operands[0], true)
                                  : ir_deref(builder, operands[0]);
    case IR_FIELD: return ir_field(builder, operands[0], model->field);
    case IR_ELEMENT: return ir_element(builder, operands[0], operands[1]);
    case IR_VECTOR: return ir_vector(builder, model->type, operands, model->count);
    case IR_SWIZZLE: return new_swizzle(builder, model->type, operands[0], model->integer);
    case IR_ADDRESS: return ir_address(builder, operands[0]);
    case IR_OFFSET: return ir_offset(builder, operands[0], operands[1]);
    case IR_OBJECT_CAST:
        return ir_object_cast(builder, model->type, operands[0],
                              model->count > 1 ? operands[1] : NULL);
    case IR_CAST: return ir_cast(builder, model->type, operands[0]);
    case IR_UNARY: return ir_unary(builder, model->op, operands[0]);
    case IR_BINARY: return ir_binary(builder, model->op, operands[0], operands[1]);
    case IR_SELECT: return ir_select(builder, operands[0], operands[1], operands[2]);
    case IR_INTRINSIC: return model->count ? ir_intrinsic(builder, model->op, operands[0]) : model;
    case IR_BUILTIN: return rebuild_builtin(builder, model, operands);
    case IR_CALL: return ir_call_value(builder, model->function, operands);
    default: return model;
    }
}
