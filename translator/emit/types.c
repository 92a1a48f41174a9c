// Prints types, and defines C structs whose members lie at the IR's offsets.
#include <stdlib.h>

#include "emit/emitter.h"
#include "ir/print.h"

static const char *const space_qualifiers[] = {"",        "private ",  "global ",
                                               "global ", "constant ", "local "};

static TypeText *text_of(Emitter *emitter, const IrType *type) {
    return &emitter->type_texts[type->id];
}

static Name name_printf(Emitter *emitter, const char *stem, const char *suffix) {
    return name_of(emitter->context, arena_printf(&emitter->context->arena, "%s%s", stem, suffix));
}

// ---- Choosing members

static bool holds_no_data(const IrType *type) {
    if (type->kind != IR_TYPE_STRUCT) return !type->size;
    for (uint32_t i = 0; i < type->field_count; i++)
        if (!type->fields[i].is_base || !holds_no_data(type->fields[i].type)) return false;
    return true;
}

static int compare_members(const void *left_member, const void *right_member) {
    const Member *left = left_member;
    const Member *right = right_member;
    if (left->offset != right->offset) return left->offset < right->offset ? -1 : 1;
    return left->field->id < right->field->id ? -1 : 1;
}

static void add_member(Emitter *emitter, TypeText *text, Member member, const char *unnamed) {
    Name hint = member.field && member.field->name ? member.field->name
                                                   : name_of(emitter->context, unnamed);
    member.name = claim_member_name(&emitter->identifiers, hint);
    if (member.field) emitter->field_names[member.field->id] = member.name;
    VEC_PUSH(&emitter->context->arena, text->members, member);
}

// A union's bytes come first, so that an initialiser can give them all.
static void choose_union_members(Emitter *emitter, const IrType *type, const Member *fields,
                                 uint32_t count) {
    TypeText *text = text_of(emitter, type);
    text->is_union = true;
    add_member(emitter, text, (Member){.size = type->size}, "bytes");
    for (uint32_t i = 0; i < count; i++) add_member(emitter, text, fields[i], "member");
}

// A field that overlaps another is no member, and is reached through a cast. Where there is such a
// field, every gap is spelt out, since C need not copy padding.
static void choose_struct_members(Emitter *emitter, const IrType *type, Member *fields,
                                  uint32_t count, bool is_packed) {
    TypeText *text = text_of(emitter, type);
    bool spells_gaps = is_packed || !count;
    uint64_t end = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t limit =
            fields[i].field->is_base && i + 1 < count ? fields[i + 1].offset : type->size;
        if (fields[i].offset < end || fields[i].offset + fields[i].size > limit) {
            spells_gaps = true;
            continue;
        }
        fields[kept++] = fields[i];
        end = fields[i].offset + fields[i].size;
    }
    end = 0;
    for (uint32_t i = 0; i <= kept; i++) {
        uint64_t next = i < kept ? fields[i].offset : type->size;
        uint32_t alignment = i < kept ? fields[i].field->type->alignment : type->alignment;
        if (next > end && (spells_gaps || ir_align_up(end, alignment) != next))
            add_member(emitter, text, (Member){.offset = end, .size = next - end}, "bytes");
        if (i == kept) break;
        add_member(emitter, text, fields[i], fields[i].field->is_base ? "base" : "member");
        end = next + fields[i].size;
    }
}

// Returns whether C must be told to pack them.
static bool choose_members(Emitter *emitter, const IrType *type) {
    Member *fields = ARENA_ARRAY(&emitter->context->arena, Member, type->field_count);
    uint32_t count = 0;
    bool is_packed = false;
    bool is_sorted = true;
    bool is_union = true;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const IrField *field = &type->fields[i];
        if (!field->type->size || (field->is_base && holds_no_data(field->type))) continue;
        is_packed |=
            field->offset % field->type->alignment || field->type->alignment > type->alignment;
        is_union &= !field->offset && !field->is_base;
        is_sorted &= !count || fields[count - 1].offset <= field->offset;
        fields[count++] = (Member){0, field, field->offset, field->type->size};
    }
    if (!is_sorted) qsort(fields, count, sizeof *fields, compare_members);
    emitter->identifiers.struct_count++;
    if (is_union && count > 1)
        choose_union_members(emitter, type, fields, count);
    else
        choose_struct_members(emitter, type, fields, count, is_packed);
    return is_packed;
}

// ---- Definitions

static void define_pointee(Emitter *emitter, const IrType *type);

static void define_parts(Emitter *emitter, const IrType *type) {
    if (type->kind == IR_TYPE_STRUCT) define_struct(emitter, type);
    if (type->kind == IR_TYPE_ARRAY) define_parts(emitter, type->element);
    if (type->kind == IR_TYPE_POINTER && type->space) define_pointee(emitter, type->element);
}

// A pointer to an array goes through a typedef, which keeps declarators simple.
static void define_pointee(Emitter *emitter, const IrType *type) {
    define_parts(emitter, type);
    TypeText *text = text_of(emitter, type);
    if (type->kind != IR_TYPE_ARRAY || text->name) return;
    text->name = claim_file_name(&emitter->identifiers, name_of(emitter->context, "clf_array"));
    Text *outer = emitter->out;
    emitter->out = &emitter->types;
    put(emitter, "typedef ");
    put_declaration(emitter, type, text->name, true);
    put(emitter, ";\n\n");
    emitter->out = outer;
}

static void put_struct_body(Emitter *emitter, const IrType *type, bool is_packed) {
    const TypeText *text = text_of(emitter, type);
    uint32_t alignment = 1;
    put(emitter, text->is_union ? "union {\n" : "struct {\n");
    VEC_EACH (i, text->members) {
        const Member *member = &text->members.items[i];
        put(emitter, "    ");
        if (member->field) {
            put_declaration(emitter, member->field->type, member->name, true);
            if (!is_packed && member->field->type->alignment > alignment)
                alignment = member->field->type->alignment;
        } else {
            text_printf(emitter->out, "uchar %s[%llu]", name_text(emitter->context, member->name),
                        (unsigned long long)member->size);
        }
        put(emitter, ";\n");
    }
    put(emitter, is_packed ? "} __attribute__((packed)) " : "} ");
    if (alignment < type->alignment)
        text_printf(emitter->out, "__attribute__((aligned(%u))) ", type->alignment);
    put(emitter, "CLF_MAY_ALIAS ");
}

void define_struct(Emitter *emitter, const IrType *type) {
    TypeText *text = text_of(emitter, type);
    if (text->name) return;
    text->name = claim_file_name(&emitter->identifiers,
                                 type->name ? type->name : name_of(emitter->context, "Unnamed"));
    bool is_packed = type->size && choose_members(emitter, type);
    VEC_EACH (i, text->members)
        if (text->members.items[i].field) define_parts(emitter, text->members.items[i].field->type);

    Text *outer = emitter->out;
    emitter->out = &emitter->types;
    put(emitter, "typedef ");
    if (type->size)
        put_struct_body(emitter, type, is_packed);
    else
        text_printf(emitter->out, "struct %s ", name_text(emitter->context, text->name));
    put_name(emitter, text->name);
    put(emitter, ";\n\n");
    emitter->out = outer;
}

static Name alias_name(Emitter *emitter, const IrType *type) {
    if (ir_is_word(type)) type = emitter->program.basic[IR_ULONG];
    TypeText *text = text_of(emitter, type);
    if (text->alias_name) return text->alias_name;
    const char *spelling = ir_scalar_spelling(type);
    note_number_type(emitter, type);
    text->alias_name =
        claim_file_name(&emitter->identifiers, name_printf(emitter, "clf_aliasing_", spelling));
    text_printf(&emitter->types, "typedef %s CLF_MAY_ALIAS %s;\n\n", spelling,
                name_text(emitter->context, text->alias_name));
    return text->alias_name;
}

// OpenCL C 1.2 makes a sampler from a number only at file scope or in a kernel.
Name sampler_name(Emitter *emitter, uint32_t bits) {
    Arena *arena = &emitter->context->arena;
    Name **name = (Name **)map_slot(arena, &emitter->samplers, (uint64_t)bits + 1);
    if (*name) return **name;
    *name = ARENA_NEW(arena, Name);
    **name = claim_file_name(&emitter->identifiers, name_of(emitter->context, "clf_sampler"));
    text_printf(&emitter->types, "constant sampler_t %s = 0x%X;\n\n",
                name_text(emitter->context, **name), bits);
    return **name;
}

// ---- Uses

static void put_pointer_type(Emitter *emitter, const IrType *pointee, IrSpace space,
                             bool may_alias) {
    put(emitter, space_qualifiers[space]);
    if (may_alias && pointee->kind <= IR_TYPE_POINTER && pointee->size > 1)
        put_name(emitter, alias_name(emitter, pointee));
    else
        put_type(emitter, pointee, true);
    put(emitter, " *");
}

void put_pointer_cast(Emitter *emitter, const IrType *pointee, IrSpace space, bool may_alias) {
    put(emitter, "(");
    put_pointer_type(emitter, pointee, space, may_alias);
    put(emitter, ")");
}

void put_type(Emitter *emitter, const IrType *type, bool is_in_memory) {
    if (ir_is_aggregate(type)) {
        if (!text_of(emitter, type)->name) define_pointee(emitter, type);
        put_name(emitter, text_of(emitter, type)->name);
    } else if (type->kind == IR_TYPE_VECTOR) {
        put_type(emitter, type->element, true);
        text_add_unsigned(emitter->out, type->length);
    } else if (type->kind == IR_TYPE_OPAQUE) {
        put_name(emitter, type->name);
    } else if (ir_is_word(type)) {
        put(emitter, "clf_pointer");
        emitter->uses_words = true;
    } else if (type->kind == IR_TYPE_POINTER) {
        put_pointer_type(emitter, type->element, type->space, false);
    } else {
        put(emitter,
            type->kind == IR_TYPE_BOOL && is_in_memory ? "uchar" : ir_scalar_spelling(type));
        note_number_type(emitter, type);
    }
}

void put_declaration(Emitter *emitter, const IrType *type, Name name, bool is_in_memory) {
    const IrType *element = ir_innermost_element(type);
    put_type(emitter, element, is_in_memory || element != type);
    if (element->kind != IR_TYPE_POINTER || ir_is_word(element)) put(emitter, " ");
    put_name(emitter, name);
    for (; type != element; type = type->element) {
        put(emitter, "[");
        text_add_unsigned(emitter->out, type->length ? type->length : 1);
        put(emitter, "]");
    }
}
