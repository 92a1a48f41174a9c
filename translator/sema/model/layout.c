// Places a class's bases and fields by the Itanium C++ ABI (2.4), with GCC's packing rules.
#include "sema/model/layout.h"

#include <limits.h>

#include "base/diagnostics.h"
#include "base/names.h"

enum {
    CLASS_ID_SIZE = 4,
    WIDEST_INTEGER_SIZE = 16,
    // Repeated empty bases can double at every level of a hierarchy.
    MAX_OVERLAP_TESTS = 1 << 24
};

// A base, or a member that has a class type or is an array of one.
typedef struct Part {
    const Class *base;
    const Type *member;
    uint64_t offset;
} Part;

typedef struct Layout {
    Context *context;
    Class *record;
    uint64_t data_bits; // where the next part that is not empty may start
    uint64_t size;      // not yet padded; empty bases may take it past `data_bits`
    uint32_t alignment;
    bool has_data;
    // Only an empty base can overlap another part, so other classes list nothing here.
    bool has_empty_base;
    VEC(Part) empty_bases;
    VEC(Part) solid_parts;
    uint32_t overlap_tests;
} Layout;

static uint64_t larger(uint64_t left, uint64_t right) {
    return left > right ? left : right;
}

static uint64_t round_up(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

static uint64_t data_bytes(const Layout *layout) {
    return round_up(layout->data_bits, CHAR_BIT) / CHAR_BIT;
}

// An offset before a part wraps around, and so counts as past its end.
static bool base_has_subobject(const Class *record, const Class *wanted, uint64_t offset) {
    if (record == wanted) return offset == 0;
    if (offset > record->size) return false;
    VEC_EACH (i, record->bases) {
        const Base *base = &record->bases.items[i];
        if (!base->is_virtual && base_has_subobject(base->record, wanted, offset - base->offset))
            return true;
    }
    VEC_EACH (i, record->fields) {
        const Field *field = record->fields.items[i];
        if (offset >= field->offset &&
            layout_has_subobject(field->decl.type, wanted, offset - field->offset))
            return true;
    }
    return false;
}

bool layout_has_subobject(const Type *type, const Class *wanted, uint64_t offset) {
    if (offset >= type_size(type)) return false;
    if (type->kind == TYPE_ARRAY)
        return layout_has_subobject(type->target, wanted, offset % type_size(type->target));
    if (type->kind != TYPE_CLASS) return false;
    VEC_EACH (i, type->record->virtual_bases) {
        const Base *base = &type->record->virtual_bases.items[i];
        if (base_has_subobject(base->record, wanted, offset - base->offset)) return true;
    }
    return base_has_subobject(type->record, wanted, offset);
}

bool layout_has_mutable_member(const Type *type) {
    while (type->kind == TYPE_ARRAY) type = type->target;
    if (type->kind != TYPE_CLASS) return false;
    const Class *record = type->record;
    VEC_EACH (i, record->bases)
        if (layout_has_mutable_member(record->bases.items[i].record->decl.type)) return true;
    VEC_EACH (i, record->fields) {
        const Field *field = record->fields.items[i];
        if (field->is_mutable || layout_has_mutable_member(field->decl.type)) return true;
    }
    return false;
}

// Whether `empty`, or a base of it, would share its address with an object of its own type.
static bool collides(Layout *layout, const Class *empty, uint64_t offset, const Part *other) {
    if (++layout->overlap_tests > MAX_OVERLAP_TESTS)
        diag_fatal(layout->context, layout->record->decl.pos,
                   "'%s' has too many empty base classes",
                   name_text(layout->context, layout->record->decl.name));
    uint64_t within = offset - other->offset;
    if (other->base ? base_has_subobject(other->base, empty, within)
                    : layout_has_subobject(other->member, empty, within))
        return true;
    VEC_EACH (i, empty->bases) {
        const Base *base = &empty->bases.items[i];
        if (collides(layout, base->record, offset + base->offset, other)) return true;
    }
    return false;
}

static bool is_empty_base(const Part *part) {
    return part->base && part->base->is_empty;
}

static bool fits(Layout *layout, const Part *part) {
    VEC_EACH (i, layout->empty_bases) {
        const Part *empty = &layout->empty_bases.items[i];
        if (collides(layout, empty->base, empty->offset, part)) return false;
    }
    if (!is_empty_base(part)) return true;
    VEC_EACH (i, layout->solid_parts) {
        if (collides(layout, part->base, part->offset, &layout->solid_parts.items[i])) return false;
    }
    return true;
}

// The first offset at which `part` keeps distinct objects of one type at distinct addresses.
static uint64_t find_place(Layout *layout, Part part, uint32_t alignment) {
    uint64_t first_free = round_up(data_bytes(layout), alignment);
    if (!layout->has_empty_base) return first_free;
    if (!is_empty_base(&part) || !fits(layout, &part)) {
        part.offset = first_free;
        // GCC steps by the type's own alignment even where packing has lowered the part's.
        uint32_t step = part.base ? part.base->base_alignment : type_alignment(part.member);
        while (!fits(layout, &part)) part.offset += larger(step, alignment);
    }
    if (is_empty_base(&part))
        VEC_PUSH(&layout->context->arena, layout->empty_bases, part);
    else
        VEC_PUSH(&layout->context->arena, layout->solid_parts, part);
    return part.offset;
}

// Sizes stop just past the limit, so that no sum of them overflows.
static void occupy(Layout *layout, uint64_t end_bit) {
    const uint64_t too_far = (MAX_OBJECT_SIZE + 1) * CHAR_BIT;
    layout->data_bits = larger(layout->data_bits, end_bit < too_far ? end_bit : too_far);
    layout->size = larger(layout->size, data_bytes(layout));
}

static uint32_t within_pack_limit(const Layout *layout, uint32_t alignment) {
    uint32_t limit = layout->record->pack_limit;
    return limit && limit < alignment ? limit : alignment;
}

static uint64_t place_base(Layout *layout, const Class *base) {
    uint32_t alignment = base->base_alignment;
    if (!base->is_empty) alignment = within_pack_limit(layout, alignment);
    if (base->has_id) alignment = larger(alignment, CLASS_ID_SIZE);
    uint64_t offset = find_place(layout, (Part){.base = base}, alignment);
    layout->alignment = larger(layout->alignment, alignment);
    if (base->is_empty)
        layout->size = larger(layout->size, offset + base->size);
    else
        occupy(layout, (offset + base->data_size) * CHAR_BIT);
    return offset;
}

static bool is_wholly_packed(const Class *record);

// A packed class leaves alone a member whose own code expects it to be aligned.
static bool resists_packing(const Field *field) {
    const Type *element = type_element(field->decl.type);
    if (element->kind != TYPE_CLASS) return type_is_reference(element);
    return !element->record->is_pod && !is_wholly_packed(element->record);
}

static bool is_wholly_packed(const Class *record) {
    if (!record->is_packed) return false;
    VEC_EACH (i, record->fields) {
        if (resists_packing(record->fields.items[i])) return false;
    }
    return true;
}

static bool is_packed(const Layout *layout, const Field *field) {
    return field->is_packed || (layout->record->is_packed && !resists_packing(field));
}

static uint32_t field_alignment(const Layout *layout, const Field *field, uint32_t natural) {
    return within_pack_limit(layout,
                             larger(is_packed(layout, field) ? 1 : natural, field->alignment));
}

static void place_plain_field(Layout *layout, Field *field) {
    Type *type = field->decl.type;
    const Type *element = type_element(type);
    uint32_t alignment = field_alignment(layout, field, type_alignment(type));
    bool is_class = element->kind == TYPE_CLASS;
    if (is_class && element->record->has_id) alignment = larger(alignment, CLASS_ID_SIZE);

    if (layout->record->is_union)
        field->offset = 0;
    else if (is_class)
        field->offset = find_place(layout, (Part){.member = type}, alignment);
    else
        field->offset = round_up(data_bytes(layout), alignment);
    layout->alignment = larger(layout->alignment, alignment);
    uint64_t size = type_size(type);
    occupy(layout, size > MAX_OBJECT_SIZE ? UINT64_MAX : (field->offset + size) * CHAR_BIT);
}

// A bit-field wider than its type is aligned as the widest integer that fits in it.
static uint32_t oversized_unit(unsigned width) {
    uint32_t unit = WIDEST_INTEGER_SIZE;
    while (unit * CHAR_BIT > width) unit /= 2;
    return unit;
}

static void place_bit_field(Layout *layout, Field *field) {
    uint32_t unit = type_alignment(field->decl.type);
    unsigned unit_bits = unit * CHAR_BIT;
    unsigned width = field->bit_width;
    uint64_t start = layout->record->is_union ? 0 : layout->data_bits;

    if (width == 0) {
        start = round_up(start, larger(unit, field->alignment) * CHAR_BIT);
    } else if (width > unit_bits) {
        uint32_t alignment = field_alignment(layout, field, oversized_unit(width));
        start = round_up(start, alignment * CHAR_BIT);
        layout->alignment = larger(layout->alignment, alignment);
        field->bit_width = unit_bits; // the rest is padding
    } else {
        bool has_limit = layout->record->pack_limit != 0;
        uint32_t requested = within_pack_limit(layout, field->alignment);
        if (requested) start = round_up(start, requested * CHAR_BIT);
        bool may_straddle = has_limit || is_packed(layout, field);
        if (!may_straddle && start % unit_bits + width > unit_bits)
            start = round_up(start, unit_bits);
        uint32_t alignment = has_limit ? larger(within_pack_limit(layout, unit), requested)
                                       : field_alignment(layout, field, unit);
        if (field->decl.name) layout->alignment = larger(layout->alignment, alignment);
    }
    field->offset = start / CHAR_BIT;
    field->bit_offset = start % CHAR_BIT;
    occupy(layout, start + width);
}

static void add_virtual_base(Layout *layout, Map *listed, const Base *base) {
    Arena *arena = &layout->context->arena;
    void **slot = map_slot(arena, listed, pointer_key(base->record));
    if (*slot) return;
    *slot = base->record;
    VEC_PUSH(arena, layout->record->virtual_bases, *base);
    layout->has_empty_base |= base->record->is_empty;
}

// Settles all that does not depend on offsets.
static void survey(Layout *layout) {
    Class *record = layout->record;
    Map listed = {0};

    VEC_EACH (i, record->bases) {
        const Base *base = &record->bases.items[i];
        VEC_EACH (j, base->record->virtual_bases) {
            add_virtual_base(layout, &listed, &base->record->virtual_bases.items[j]);
        }
        if (base->is_virtual)
            add_virtual_base(layout, &listed, base);
        else if (base->record->has_id && !record->primary_base)
            record->primary_base = base->record;
        layout->has_empty_base |= base->record->is_empty;
        layout->has_data |= !base->record->is_empty;
    }
    VEC_EACH (i, record->fields) {
        const Field *field = record->fields.items[i];
        layout->has_data |= !field->is_bit_field || field->bit_width;
    }
    record->has_id = record->is_polymorphic || record->virtual_bases.count;
    layout->has_data |= record->has_id;
    record->is_empty = !layout->has_data && !record->is_union;
}

static void place_direct_bases(Layout *layout) {
    Class *record = layout->record;
    if (record->primary_base) {
        place_base(layout, record->primary_base);
    } else if (record->has_id) {
        layout->alignment = larger(layout->alignment, CLASS_ID_SIZE);
        occupy(layout, CLASS_ID_SIZE * CHAR_BIT);
    }
    VEC_EACH (i, record->bases) {
        Base *base = &record->bases.items[i];
        bool is_placed_here = !base->is_virtual && base->record != record->primary_base;
        base->offset = is_placed_here ? place_base(layout, base->record) : 0;
    }
}

bool layout_class(Context *context, Class *record) {
    Layout layout = {
        .context = context, .record = record, .alignment = larger(record->requested_alignment, 1)};
    survey(&layout);
    place_direct_bases(&layout);
    VEC_EACH (i, record->fields) {
        Field *field = record->fields.items[i];
        if (field->is_bit_field)
            place_bit_field(&layout, field);
        else
            place_plain_field(&layout, field);
    }
    record->base_alignment = layout.alignment;
    record->data_size = record->is_empty ? 0 : layout.size;

    occupy(&layout, layout.size * CHAR_BIT);
    VEC_EACH (i, record->virtual_bases) {
        Base *base = &record->virtual_bases.items[i];
        base->offset = place_base(&layout, base->record);
    }

    // Only a class of zero-length arrays has no size.
    record->size =
        round_up(layout.has_data ? layout.size : larger(layout.size, 1), layout.alignment);
    record->alignment = layout.alignment;
    if (record->is_pod && !record->is_empty) record->data_size = record->size;
    return record->size <= MAX_OBJECT_SIZE;
}
