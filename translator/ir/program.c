// Makes programs and their types, globals, functions and variables.
#include "base/names.h"
#include "base/real.h"
#include "ir/node.h"

enum { POINTER_BYTES = 8 };

static Arena *arena_of(const IrProgram *program) {
    return &program->context->arena;
}

static IrType *new_type(IrProgram *program, IrTypeKind kind, uint64_t size, uint32_t alignment) {
    IrType *type = ARENA_NEW(arena_of(program), IrType);
    type->kind = kind;
    type->size = size;
    type->alignment = alignment;
    type->id = program->types.count;
    VEC_PUSH(arena_of(program), program->types, type);
    return type;
}

IrProgram *ir_new_program(Context *context) {
    IrProgram *program = ARENA_NEW(&context->arena, IrProgram);
    program->context = context;
    program->basic[IR_VOID] = new_type(program, IR_TYPE_VOID, 0, 1);
    program->basic[IR_BOOL] = new_type(program, IR_TYPE_BOOL, 1, 1);
    for (uint32_t basic = IR_CHAR, size = 1; basic <= IR_LONG; basic += 2, size *= 2) {
        program->basic[basic] = new_type(program, IR_TYPE_INTEGER, size, size);
        program->basic[basic]->is_signed = true;
        program->basic[basic + 1] = new_type(program, IR_TYPE_INTEGER, size, size);
    }
    program->basic[IR_HALF] = new_type(program, IR_TYPE_FLOAT, HALF_SIZE, HALF_SIZE);
    program->basic[IR_FLOAT] = new_type(program, IR_TYPE_FLOAT, 4, 4);
    program->basic[IR_DOUBLE] = new_type(program, IR_TYPE_FLOAT, 8, 8);
    return program;
}

IrType *ir_integer_type(const IrProgram *program, uint64_t size, bool is_signed) {
    IrBasic basic = size == 1 ? IR_CHAR : size == 2 ? IR_SHORT : size == 4 ? IR_INT : IR_LONG;
    return program->basic[basic + !is_signed];
}

IrType *ir_pointer_type_in(IrProgram *program, IrType *element, IrSpace space) {
    if (element->pointers[space]) return element->pointers[space];
    IrType *type = new_type(program, IR_TYPE_POINTER, POINTER_BYTES, POINTER_BYTES);
    type->space = space;
    type->element = element;
    type->holds_pointer = true;
    return element->pointers[space] = type;
}

IrType *ir_pointer_type(IrProgram *program, IrType *element) {
    return ir_pointer_type_in(program, element, IR_SPACE_GENERIC);
}

// The slot of an array or a vector, or with no element of a block of bytes.
static IrType **derived_slot(IrProgram *program, IrTypeKind kind, const IrType *element,
                             uint64_t length) {
    for (uint64_t key = hash_combine(hash_combine(kind, element ? element->id : 0), length);;
         key = hash_combine(key, 1)) {
        IrType **slot = (IrType **)map_slot(arena_of(program), &program->derived_types, key);
        const IrType *type = *slot;
        if (!type || (type->kind == kind && type->element == element && type->length == length))
            return slot;
    }
}

IrType *ir_vector_type(IrProgram *program, IrType *lane, uint64_t length) {
    IrType **slot = derived_slot(program, IR_TYPE_VECTOR, lane, length);
    if (*slot) return *slot;
    uint64_t size = lane->size * (length == 3 ? 4 : length);
    IrType *type = new_type(program, IR_TYPE_VECTOR, size, size);
    type->element = lane;
    type->length = length;
    return *slot = type;
}

IrType *ir_opaque_type(IrProgram *program, const char *spelling) {
    Name name = name_of(program->context, spelling);
    IrType **slot = (IrType **)map_slot(arena_of(program), &program->opaque_types, name);
    if (*slot) return *slot;
    IrType *type = new_type(program, IR_TYPE_OPAQUE, POINTER_BYTES, POINTER_BYTES);
    type->name = name;
    type->is_immutable = strcmp(spelling, "event_t") != 0;
    return *slot = type;
}

IrType *ir_array_type(IrProgram *program, IrType *element, uint64_t length) {
    IrType **slot = derived_slot(program, IR_TYPE_ARRAY, element, length);
    if (*slot) return *slot;
    IrType *type = new_type(program, IR_TYPE_ARRAY, element->size * length, element->alignment);
    type->element = element;
    type->length = length;
    type->holds_pointer = element->holds_pointer;
    return *slot = type;
}

IrType *ir_bytes_type(IrProgram *program, uint64_t size) {
    IrType *bytes = ir_array_type(program, program->basic[IR_UCHAR], size);
    IrType **slot = derived_slot(program, IR_TYPE_STRUCT, NULL, size);
    if (*slot) return *slot;
    Context *context = program->context;
    const char *name = arena_printf(&context->arena, "clf_bytes%llu", (unsigned long long)size);
    IrType *type = ir_new_struct(program, name_of(context, name));
    type->length = size;
    ir_append_field(program, type, name_of(context, "bytes"), bytes, 0);
    return *slot = type;
}

IrType *ir_new_struct(IrProgram *program, Name name) {
    IrType *type = new_type(program, IR_TYPE_STRUCT, 0, 1);
    type->name = name;
    return type;
}

void ir_complete_struct(IrProgram *program, IrType *type, IrField *fields, uint32_t field_count,
                        uint64_t size, uint32_t alignment) {
    type->fields = fields;
    type->field_count = field_count;
    type->size = size;
    type->alignment = alignment;
    for (uint32_t i = 0; i < field_count; i++) {
        fields[i].id = program->field_count++;
        type->holds_pointer |= fields[i].type->holds_pointer;
    }
}

const IrField *ir_append_field(IrProgram *program, IrType *record, Name name, IrType *type,
                               uint32_t alignment) {
    uint32_t count = record->field_count++;
    if ((count & (count - 1)) == 0) { // the capacity is the next power of two
        IrField *larger = ARENA_ARRAY(arena_of(program), IrField, count ? 2 * count : 1);
        if (count) memcpy(larger, record->fields, count * sizeof *larger);
        record->fields = larger;
    }
    IrField *field = &record->fields[count];
    uint64_t end = count ? field[-1].offset + field[-1].type->size : 0;
    if (alignment < type->alignment) alignment = type->alignment;
    *field = (IrField){.name = name, .type = type, .id = program->field_count++};
    field->offset = ir_align_up(end, alignment);
    if (alignment > record->alignment) record->alignment = alignment;
    record->size = ir_align_up(field->offset + type->size, record->alignment);
    record->holds_pointer |= type->holds_pointer;
    return field;
}

IrGlobal *ir_new_global(IrProgram *program, Name name, IrType *type, IrStorage storage, Pos pos) {
    IrGlobal *global = ARENA_NEW(arena_of(program), IrGlobal);
    *global = (IrGlobal){.name = name, .pos = pos, .storage = storage, .type = type};
    global->id = program->globals.count;
    VEC_PUSH(arena_of(program), program->globals, global);
    return global;
}

IrFunction *ir_new_function(IrProgram *program, Name name, IrType *result, Pos pos) {
    IrFunction *function = ARENA_NEW(arena_of(program), IrFunction);
    function->name = name;
    function->pos = pos;
    function->result = result;
    function->id = program->functions.count;
    VEC_PUSH(arena_of(program), program->functions, function);
    return function;
}

IrVariable *ir_add_variable(IrProgram *program, IrFunction *function, Name name, IrType *type) {
    IrVariable *variable = ARENA_NEW(arena_of(program), IrVariable);
    variable->name = name;
    variable->type = type;
    variable->id = function->variables.count;
    IrExpr *place = ir_new_node(program, IR_VARIABLE, type, NULL, 0);
    place->variable = variable;
    place->traits |= IR_USES_VARIABLE;
    variable->place = place;
    VEC_PUSH(arena_of(program), function->variables, variable);
    return variable;
}

IrVariable *ir_add_parameter(IrProgram *program, IrFunction *function, Name name, IrType *type) {
    function->parameter_count++;
    return ir_add_variable(program, function, name, type);
}
