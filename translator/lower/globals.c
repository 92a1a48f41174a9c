// Makes the IR's globals: variables, string literals and type_info objects.
#include "lower/globals.h"

#include <limits.h>

#include "base/names.h"
#include "lower/class_ids.h"
#include "lower/cleanup.h"
#include "lower/function_pointers.h"
#include "lower/routines.h"
#include "lower/types.h"
#include "sema/constant/constant.h"
#include "sema/model/layout.h"

enum { WORD_BYTES = 8 };

static const Constant all_zero;

void integer_to_bytes(uint8_t *bytes, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(value >> i * CHAR_BIT);
}

static const Constant *initial_value(Lowering *lowering, Variable *variable) {
    if (variable->extended_by)
        return static_info(lowering, variable->extended_by)->value ? variable->value : NULL;
    if (variable->is_parameter || variable->storage == STORAGE_GROUP) return NULL;
    if (is_sampler_or_image(variable->decl.type)) return &all_zero; // never stored
    require_initializer(lowering->program, variable);
    if (!variable->initializer || variable->initializer->kind == EXPR_UNINITIALIZED)
        return &all_zero;
    return constant_of_variable(lowering->program, variable, NULL);
}

StaticInfo *static_info(Lowering *lowering, Variable *variable) {
    StaticInfo *info = map_get(&lowering->statics, pointer_key(variable));
    if (info) return info;
    info = ARENA_NEW(lowering->arena, StaticInfo);
    info->value = initial_value(lowering, variable);
    return *map_slot(lowering->arena, &lowering->statics, pointer_key(variable)) = info;
}

static bool is_undefined(const Variable *variable) {
    return !variable->is_defined && !variable->initializer && !variable->extended_by;
}

bool is_constant_object(Lowering *lowering, Variable *variable) {
    Type *type = variable->decl.type;
    if (!type_is_reference(type) && (type->qualifiers & QUAL_CV) != QUAL_CONST) return false;
    return static_info(lowering, variable)->value && !is_undefined(variable) &&
           !layout_has_mutable_member(type) && !needs_destruction(lowering, type);
}

const IrExpr *folded_variable(Body *body, Variable *variable) {
    Type *type = variable->decl.type;
    if (!type_is_scalar(type) || type->kind == TYPE_OPAQUE) return NULL;
    if (!is_constant_object(body->lowering, variable)) return NULL;
    const Constant *value = static_info(body->lowering, variable)->value;
    IrType *lowered = lower_type(body->lowering, type);
    if (value->relocations.count || ir_is_aggregate(lowered)) return NULL;
    return value->bytes ? ir_constant_from_bytes(&body->ir, lowered, value->bytes)
                        : ir_zero(&body->ir, lowered);
}

static IrGlobal *literal_global(Lowering *lowering, IrType *letter, const uint8_t *bytes,
                                uint64_t size, Pos pos) {
    uint64_t content = name_intern(lowering->context, (const char *)bytes, size);
    void **slot =
        map_slot(lowering->arena, &lowering->strings, content * IR_BASIC_COUNT + letter->id);
    if (*slot) return *slot;
    IrGlobal *global = ir_new_global(lowering->ir, name_of(lowering->context, "text"),
                                     ir_array_type(lowering->ir, letter, size / letter->size),
                                     IR_STORAGE_CONSTANT, pos);
    global->bytes = bytes;
    return *slot = global;
}

IrGlobal *string_global(Lowering *lowering, const Expr *string) {
    return literal_global(lowering, lower_type(lowering, string->type->target),
                          string->string.bytes, string->string.size, string->pos);
}

IrGlobal *text_global(Lowering *lowering, const char *text) {
    return literal_global(lowering, lowering->ir->basic[IR_CHAR], (const uint8_t *)text,
                          strlen(text) + 1, 0);
}

// It has the layout of the library's std::type_info: a number, and the type's spelling.
IrGlobal *type_info_global(Lowering *lowering, Type *type) {
    IrGlobal *global = map_get(&lowering->type_infos, pointer_key(type));
    if (global) return global;
    IrProgram *program = lowering->ir;
    Context *context = lowering->context;
    IrType *letter = program->basic[IR_CHAR];
    if (!lowering->type_info) {
        lowering->type_info = ir_new_struct(program, name_of(context, "TypeInfo"));
        ir_append_field(program, lowering->type_info, name_of(context, "number"),
                        program->basic[IR_ULONG], 0);
        ir_append_field(program, lowering->type_info, name_of(context, "name"),
                        ir_pointer_type(program, letter), 0);
    }
    global = ir_new_global(program, NAME_TYPE_INFO, lowering->type_info, IR_STORAGE_CONSTANT, 0);
    *map_slot(lowering->arena, &lowering->type_infos, pointer_key(type)) = global;
    uint8_t *bytes = arena_alloc(lowering->arena, global->type->size);
    integer_to_bytes(bytes, lowering->type_infos.count, WORD_BYTES);
    global->bytes = bytes;
    IrGlobal *name = text_global(lowering, type_text(lowering->program, type));
    VEC_PUSH(lowering->arena, global->relocations, (IrRelocation){WORD_BYTES, name, 0});
    return global;
}

static IrGlobal *variable_global(Lowering *lowering, Variable *variable, Reason reason);

static void relocate(Lowering *lowering, IrGlobal *global, uint8_t *bytes,
                     const Relocation *relocation, Reason reason) {
    uint8_t *field = bytes + relocation->offset;
    IrRelocation address = {.offset = relocation->offset, .addend = relocation->addend};
    switch (relocation->kind) {
    case RELOCATE_VARIABLE:
        address.target = variable_global(lowering, relocation->variable, reason);
        break;
    case RELOCATE_STRING: address.target = string_global(lowering, relocation->string); break;
    case RELOCATE_TYPE_INFO: address.target = type_info_global(lowering, relocation->type); break;
    case RELOCATE_METHOD:
        integer_to_bytes(field + WORD_BYTES, relocation->addend, WORD_BYTES);
        // fall through
    case RELOCATE_FUNCTION:
        integer_to_bytes(field, callee_number(lowering, relocation->function, reason), WORD_BYTES);
        break;
    case RELOCATE_CLASS_ID:
        stamp_constant(lowering, field, relocation->record, relocation->addend);
        break;
    }
    if (address.target) VEC_PUSH(lowering->arena, global->relocations, address);
}

static void fill_in(Lowering *lowering, IrGlobal *global, const Constant *value, Reason reason) {
    global->bytes = value->bytes;
    if (!value->relocations.count) return;
    uint8_t *bytes = arena_alloc(lowering->arena, value->size);
    if (value->bytes) memcpy(bytes, value->bytes, value->size);
    global->bytes = bytes;
    VEC_EACH (i, value->relocations)
        relocate(lowering, global, bytes, &value->relocations.items[i], reason);
}

static IrGlobal *variable_global(Lowering *lowering, Variable *variable, Reason reason) {
    StaticInfo *info = static_info(lowering, variable);
    if (info->global) return info->global;
    if (is_undefined(variable))
        refuse_reached(lowering, reason, "undefined variable '%s'",
                       decl_text(lowering->program, &variable->decl));
    const Variable *owner = variable->extended_by ? variable->extended_by : variable;
    IrStorage storage = owner->storage == STORAGE_THREAD         ? IR_STORAGE_THREAD
                        : owner->storage == STORAGE_GROUP        ? IR_STORAGE_GROUP
                        : is_constant_object(lowering, variable) ? IR_STORAGE_CONSTANT
                                                                 : IR_STORAGE_MUTABLE;
    info->global =
        ir_new_global(lowering->ir, lower_name(lowering, &owner->decl),
                      lower_type(lowering, variable->decl.type), storage, owner->decl.pos);
    info->global->alignment = variable->alignment;
    if (info->value)
        fill_in(lowering, info->global, info->value, (Reason){reason.routine, owner->decl.pos});
    return info->global;
}

const IrExpr *static_storage(Body *body, Variable *variable) {
    return ir_global(&body->ir, variable_global(body->lowering, variable, current_reason(body)));
}
