// Turns C++ types into the IR's, with the offsets that sema chose.
#include "lower/types.h"

#include <limits.h>

#include "base/names.h"

enum { WORD_BYTES = 8 };

static const uint8_t basic_types[BASIC_TYPE_COUNT] = {
    [TYPE_BOOL] = IR_BOOL,         [TYPE_CHAR] = IR_CHAR,      [TYPE_SCHAR] = IR_CHAR,
    [TYPE_UCHAR] = IR_UCHAR,       [TYPE_SHORT] = IR_SHORT,    [TYPE_USHORT] = IR_USHORT,
    [TYPE_CHAR16] = IR_USHORT,     [TYPE_WCHAR] = IR_INT,      [TYPE_CHAR32] = IR_UINT,
    [TYPE_INT] = IR_INT,           [TYPE_UINT] = IR_UINT,      [TYPE_LONG] = IR_LONG,
    [TYPE_ULONG] = IR_ULONG,       [TYPE_LONG_LONG] = IR_LONG, [TYPE_ULONG_LONG] = IR_ULONG,
    [TYPE_HALF] = IR_HALF,         [TYPE_FLOAT] = IR_FLOAT,    [TYPE_DOUBLE] = IR_DOUBLE,
    [TYPE_LONG_DOUBLE] = IR_DOUBLE};

typedef VEC(IrField) FieldList;

static ClassInfo *lay_out(Lowering *lowering, Class *record);

Name lower_name(Lowering *lowering, const Decl *decl) {
    const char *identifier = decl_identifier(lowering->program, decl);
    if (decl->is_library) identifier += strspn(identifier, "_");
    return name_of(lowering->context, identifier);
}

Name suffixed_name(Lowering *lowering, Name name, const char *suffix) {
    const char *stem = name_text(lowering->context, name);
    return name_of(lowering->context, arena_printf(lowering->arena, "%s_%s", stem, suffix));
}

static IrType *method_pointer_type(Lowering *lowering) {
    if (lowering->method_pointer) return lowering->method_pointer;
    Context *context = lowering->context;
    IrField *fields = ARENA_ARRAY(lowering->arena, IrField, METHOD_FIELD_COUNT);
    fields[METHOD_NUMBER] =
        (IrField){.name = name_of(context, "method"), .type = lowering->ir->basic[IR_ULONG]};
    fields[METHOD_ADJUSTMENT] = (IrField){.name = name_of(context, "adjustment"),
                                          .offset = WORD_BYTES,
                                          .type = lowering->ir->basic[IR_LONG]};
    IrType *type = ir_new_struct(lowering->ir, name_of(context, "MethodPointer"));
    ir_complete_struct(lowering->ir, type, fields, METHOD_FIELD_COUNT,
                       METHOD_FIELD_COUNT * WORD_BYTES, WORD_BYTES);
    return lowering->method_pointer = type;
}

// Classes may point at each other, so while one is laid out its pointers are not followed.
static IrType *convert(Lowering *lowering, const Type *type, bool follows_pointers) {
    IrProgram *program = lowering->ir;
    switch (type->kind) {
    case TYPE_NULLPTR: return ir_pointer_type(program, program->basic[IR_VOID]);
    case TYPE_ENUM: return convert(lowering, type->enumeration->underlying, follows_pointers);
    case TYPE_POINTER:
    case TYPE_LVALUE_REFERENCE:
    case TYPE_RVALUE_REFERENCE:
        if (type->target->kind == TYPE_FUNCTION) return program->basic[IR_ULONG];
        if (!follows_pointers) return ir_pointer_type(program, program->basic[IR_VOID]);
        return ir_pointer_type(program, convert(lowering, type->target, true));
    case TYPE_VECTOR:
        return ir_vector_type(program, convert(lowering, type->target, false), type->length);
    case TYPE_OPAQUE: return ir_opaque_type(program, opaque_text(type));
    case TYPE_FUNCTION: return program->basic[IR_ULONG];
    case TYPE_MEMBER_POINTER:
        if (type->target->kind == TYPE_FUNCTION) return method_pointer_type(lowering);
        return program->basic[IR_LONG];
    case TYPE_ARRAY:
        return ir_array_type(program, convert(lowering, type->target, follows_pointers),
                             type->length == UNKNOWN_LENGTH ? 0 : type->length);
    case TYPE_CLASS: return lay_out(lowering, type->record)->type;
    default: return program->basic[basic_types[type->kind]];
    }
}

static uint64_t end_of_bits(const Field *field) {
    return field->offset + (field->bit_offset + field->bit_width + CHAR_BIT - 1) / CHAR_BIT;
}

// Covers a run of adjacent bit-fields with aligned words that hold nothing else, so that a store
// never touches another member. Returns the index of the field after the run.
static uint32_t add_bit_words(Lowering *lowering, const Class *record, uint32_t first,
                              FieldList *list) {
    Field **fields = record->fields.items;
    uint64_t offset = fields[first]->offset;
    uint64_t end = end_of_bits(fields[first]);
    uint32_t next = first + 1;
    while (!record->is_union && next < record->fields.count && fields[next]->is_bit_field &&
           fields[next]->bit_width && fields[next]->offset <= end)
        end = end_of_bits(fields[next++]);
    while (offset < end) {
        uint64_t size = record->base_alignment < WORD_BYTES ? record->base_alignment : WORD_BYTES;
        while (offset % size || offset + size > end) size /= 2;
        VEC_PUSH(lowering->arena, *list,
                 (IrField){.name = name_of(lowering->context, "bits"),
                           .offset = offset,
                           .type = ir_integer_type(lowering->ir, size, false)});
        offset += size;
    }
    return next;
}

static void add_base(Lowering *lowering, const Base *base, FieldList *list) {
    IrType *type = lay_out(lowering, base->record)->type;
    Name name = list->count ? suffixed_name(lowering, type->name, "base")
                            : name_of(lowering->context, "base");
    VEC_PUSH(lowering->arena, *list,
             (IrField){.name = name, .is_base = true, .offset = base->offset, .type = type});
}

// The order is: the ID, the non-virtual bases, the members, and the virtual bases.
static void add_fields(Lowering *lowering, Class *record, ClassInfo *info) {
    Arena *arena = lowering->arena;
    FieldList list = {0};
    bool owns_id = record->has_id && !record->primary_base;
    if (owns_id)
        VEC_PUSH(arena, list,
                 (IrField){.name = name_of(lowering->context, "class_id"),
                           .type = lowering->ir->basic[IR_UINT]});
    VEC_EACH (i, record->bases)
        if (!record->bases.items[i].is_virtual) add_base(lowering, &record->bases.items[i], &list);
    uint32_t *positions = ARENA_ARRAY(arena, uint32_t, record->fields.count);
    for (uint32_t i = 0; i < record->fields.count;) {
        const Field *field = record->fields.items[i];
        uint32_t position = list.count;
        uint32_t next = i + 1;
        if (!field->is_bit_field) {
            IrType *type = convert(lowering, field->decl.type, false);
            Name name = field->decl.name ? field->decl.name : name_of(lowering->context, "unnamed");
            VEC_PUSH(arena, list, (IrField){.name = name, .offset = field->offset, .type = type});
        } else if (field->bit_width) {
            next = add_bit_words(lowering, record, i, &list);
        }
        while (i < next) positions[i++] = position;
    }
    VEC_EACH (i, record->virtual_bases) add_base(lowering, &record->virtual_bases.items[i], &list);

    ir_complete_struct(lowering->ir, info->type, list.items, list.count,
                       record->size ? record->size : record->alignment, record->alignment);
    info->id_field = owns_id ? list.items : NULL;
    info->fields = ARENA_ARRAY(arena, const IrField *, record->fields.count);
    VEC_EACH (i, record->fields)
        if (positions[i] < list.count) info->fields[i] = &list.items[positions[i]];
    VEC_PUSH(arena, lowering->unlinked_classes, record);
}

static ClassInfo *lay_out(Lowering *lowering, Class *record) {
    ClassInfo *info = record->lowered;
    if (!info) {
        record->lowered = info = ARENA_NEW(lowering->arena, ClassInfo);
        info->type = ir_new_struct(lowering->ir, lower_name(lowering, &record->decl));
    }
    if (!info->type->size && record->is_complete) add_fields(lowering, record, info);
    return info;
}

// Gives the pointer fields of newly laid out classes their exact types.
static void link_classes(Lowering *lowering) {
    while (lowering->unlinked_classes.count) {
        const Class *record = lowering->unlinked_classes.items[--lowering->unlinked_classes.count];
        const ClassInfo *info = record->lowered;
        VEC_EACH (i, record->fields) {
            const Field *field = record->fields.items[i];
            if (field->is_bit_field || !info->fields[i]->type->holds_pointer) continue;
            IrField *lowered = info->type->fields + (info->fields[i] - info->type->fields);
            lowered->type = convert(lowering, field->decl.type, true);
        }
    }
}

IrType *lower_type(Lowering *lowering, const Type *type) {
    IrType *lowered = convert(lowering, type, true);
    link_classes(lowering);
    return lowered;
}

ClassInfo *lower_class(Lowering *lowering, Class *record) {
    ClassInfo *info = lay_out(lowering, record);
    link_classes(lowering);
    return info;
}

IrType *lower_class_pointer(Lowering *lowering, Class *record) {
    return ir_pointer_type(lowering->ir, lower_class(lowering, record)->type);
}

const IrField *base_field(Lowering *lowering, Class *record, Class *base, bool is_virtual) {
    const IrType *type = lower_class(lowering, record)->type;
    const IrType *wanted = lower_class(lowering, base)->type;
    const IrField *field = type->fields;
    if (is_virtual) field += type->field_count - record->virtual_bases.count;
    while (!field->is_base || field->type != wanted) field++;
    return field;
}
