// Calls built-ins that take pointers, which OpenCL overloads by address space.
#include "base/names.h"
#include "passes/spaces/words.h"

typedef struct Call {
    Words *words;
    const IrExpr *result;
    const IrExpr *builtin;
    const char *name;
    const IrExpr **arguments;
    const SpaceSet *spaces;
    uint32_t index; // of the argument whose space is being chosen
} Call;

static bool starts_with(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

static const IrExpr *updated_value(IrBuilder *builder, const char *operation, const IrExpr *old,
                                   const IrExpr *const *operands) {
    static const struct {
        const char *name;
        IrOp op;
        bool is_by_one;
    } arithmetic[] = {{"add", IR_ADD, false},     {"sub", IR_SUBTRACT, false},
                      {"inc", IR_ADD, true},      {"dec", IR_SUBTRACT, true},
                      {"and", IR_BIT_AND, false}, {"or", IR_BIT_OR, false},
                      {"xor", IR_BIT_XOR, false}};
    for (size_t i = 0; i < COUNT_OF(arithmetic); i++) {
        if (strcmp(operation, arithmetic[i].name) != 0) continue;
        IrType *wrapping = ir_integer_type(builder->program, old->type->size, false);
        const IrExpr *operand = arithmetic[i].is_by_one ? ir_integer(builder, wrapping, 1)
                                                        : ir_cast(builder, wrapping, operands[0]);
        return ir_cast(
            builder, old->type,
            ir_binary(builder, arithmetic[i].op, ir_cast(builder, wrapping, old), operand));
    }
    if (strcmp(operation, "xchg") == 0) return operands[0];
    if (strcmp(operation, "cmpxchg") == 0)
        return ir_select(builder, ir_binary(builder, IR_EQUAL, old, operands[0]), operands[1], old);
    IrOp keeps_old = strcmp(operation, "min") == 0 ? IR_LESS : IR_GREATER;
    return ir_select(builder, ir_binary(builder, keeps_old, old, operands[0]), old, operands[0]);
}

// OpenCL has no atomics on private memory, which no other work-item can see.
static void call_natively(const Call *call, IrBuilder *builder) {
    if (!starts_with(call->name, "atom") || call->arguments[0]->type->space != IR_SPACE_PRIVATE) {
        ir_assign(builder, call->result, ir_rebuild(builder, call->builtin, call->arguments));
        return;
    }
    const IrExpr *place = ir_deref(builder, call->arguments[0]);
    const IrExpr *old = ir_snapshot(builder, place);
    ir_assign(builder, place,
              updated_value(builder, strchr(call->name, '_') + 1, old, call->arguments + 1));
    if (call->result) ir_assign(builder, call->result, old);
}

// A pointer to any other space cannot reach this argument in a valid program.
static SpaceSet accepted_spaces(const Call *call) {
    SpaceSet global = space_bit(IR_SPACE_HEAP) | space_bit(IR_SPACE_GLOBAL);
    SpaceSet local = space_bit(IR_SPACE_LOCAL);
    SpaceSet writable = global | local | space_bit(IR_SPACE_PRIVATE);
    if (starts_with(call->name, "vload")) return writable | space_bit(IR_SPACE_CONSTANT);
    if (starts_with(call->name, "prefetch")) return global;
    if (starts_with(call->name, "wait_group_events")) return space_bit(IR_SPACE_PRIVATE);
    if (!starts_with(call->name, "async_work_group")) return writable;
    if (call->index == 0) return global | local;
    return call->arguments[0]->type->space == IR_SPACE_LOCAL ? global : local;
}

static void choose_spaces(Call call, IrBuilder *builder);

static void choose_later_spaces(void *state, IrBuilder *builder, const IrExpr *pointer) {
    Call call = *(const Call *)state;
    const IrExpr *unchosen = call.arguments[call.index];
    call.arguments[call.index++] = pointer;
    choose_spaces(call, builder);
    call.arguments[call.index - 1] = unchosen;
}

static void choose_spaces(Call call, IrBuilder *builder) {
    while (call.index < call.builtin->count &&
           call.arguments[call.index]->type->kind != IR_TYPE_POINTER)
        call.index++;
    if (call.index == call.builtin->count)
        call_natively(&call, builder);
    else
        branch_on_space(call.words, builder, call.arguments[call.index],
                        call.spaces[call.index] & accepted_spaces(&call), choose_later_spaces,
                        &call);
}

void call_builtin_in_spaces(Words *words, IrBuilder *builder, const IrExpr *result,
                            const IrExpr *builtin, const IrExpr **arguments,
                            const SpaceSet *spaces) {
    const char *name = name_text(builder->program->context, builtin->name);
    choose_spaces((Call){words, result, builtin, name, arguments, spaces, 0}, builder);
}
