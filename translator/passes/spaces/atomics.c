// Calls built-ins that take pointers, and stands in for the atomic ones on private memory.
#include "base/names.h"
#include "passes/spaces/words.h"

// What follows `atomic_` or `atom_`, or NULL.
static const char *atomic_operation(const Context *context, Name builtin) {
    const char *name = name_text(context, builtin);
    return strncmp(name, "atom", strlen("atom")) == 0 ? strchr(name, '_') + 1 : NULL;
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

void call_builtin_natively(IrBuilder *builder, const IrExpr *result, const IrExpr *builtin,
                           const IrExpr *const *arguments) {
    const char *operation = atomic_operation(builder->program->context, builtin->name);
    if (!operation || arguments[0]->type->space != IR_SPACE_PRIVATE) {
        ir_assign(builder, result, ir_rebuild(builder, builtin, arguments));
        return;
    }
    const IrExpr *place = ir_deref(builder, arguments[0]);
    const IrExpr *old = ir_snapshot(builder, place);
    ir_assign(builder, place, updated_value(builder, operation, old, arguments + 1));
    if (result) ir_assign(builder, result, old);
}
