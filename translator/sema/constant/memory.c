// The evaluator's objects, and how values get into and out of them.
#include <limits.h>

#include "sema/constant/machine.h"
#include "sema/model/layout.h"
#include "sema/model/subobjects.h"

// An address, from the top: INACTIVE_BIT, generation, slot, offset. Slot 0 is null.
enum { OFFSET_BITS = 28, SLOT_BITS = 20, WORD_BYTES = 8, CLASS_ID_BYTES = 4, SMALLEST_CLASS = 3 };

#define OFFSET_MASK (((Word)1 << OFFSET_BITS) - 1)

#define INACTIVE_BIT ((Word)1 << 63) // it was reached through an inactive member of a union

static uint32_t slot_of(Word address) {
    return (uint32_t)(address >> OFFSET_BITS) & ((1U << SLOT_BITS) - 1);
}

Word address_in_slot(const Evaluator *shared, uint32_t slot) {
    Word generation = shared->objects.items[slot].generation;
    return ((generation << SLOT_BITS | slot) << OFFSET_BITS) & ~INACTIVE_BIT;
}

static Word start_of_object(Word address) {
    return address & ~(OFFSET_MASK | INACTIVE_BIT);
}

uint64_t offset_in_object(Word address) {
    return address & OFFSET_MASK;
}

Word inactive_address(Word address) {
    return address | INACTIVE_BIT;
}

static uint32_t size_class(uint64_t size) {
    uint32_t power = SMALLEST_CLASS;
    while (((uint64_t)1 << power) < size) power++;
    return power;
}

static uint32_t new_slot(Machine *machine, uint64_t size) {
    Evaluator *shared = machine->shared;
    if (!shared->objects.count) VEC_PUSH(machine->arena, shared->objects, (Object){0});
    if (!shared->free_slots.count) {
        if (shared->objects.count >> SLOT_BITS) FAIL(machine, "it needs too many objects");
        VEC_PUSH(machine->arena, shared->free_slots, shared->objects.count);
        VEC_PUSH(machine->arena, shared->objects, (Object){0});
    }
    uint32_t slot = shared->free_slots.items[--shared->free_slots.count];
    Object *object = &shared->objects.items[slot];
    *object = (Object){.size = size, .generation = object->generation, .choices = object->choices};
    object->choices.count = 0;
    return slot;
}

static uint8_t *allocate(Machine *machine, uint64_t size) {
    Evaluator *shared = machine->shared;
    if (shared->bytes_in_use + size > MAX_CONSTANT_BYTES)
        FAIL(machine, "it needs more than the limit of %d bytes", MAX_CONSTANT_BYTES);
    void **list = &shared->free_blocks[size_class(size)];
    void *block = *list;
    if (!block) return arena_alloc(machine->arena, (size_t)2 << size_class(size));
    *list = *(void **)block;
    machine->steps += (uint32_t)(size / WORD_BYTES / WORD_BYTES);
    return memset(block, 0, size < WORD_BYTES ? WORD_BYTES * 2 : size * 2);
}

Word new_object(Machine *machine, SlotList *owner, uint64_t size) {
    uint8_t *bytes = allocate(machine, size);
    uint32_t slot = new_slot(machine, size);
    machine->shared->objects.items[slot].bytes = bytes;
    machine->shared->objects.items[slot].is_writable = true;
    machine->shared->bytes_in_use += size;
    VEC_PUSH(machine->arena, *owner, slot);
    return address_in_slot(machine->shared, slot);
}

void end_objects(Machine *machine, SlotList *owner, uint32_t kept) {
    Evaluator *shared = machine->shared;
    while (owner->count > kept) {
        uint32_t slot = owner->items[--owner->count];
        Object *object = &shared->objects.items[slot];
        void **list = &shared->free_blocks[size_class(object->size)];
        *(void **)(void *)object->bytes = *list;
        *list = object->bytes;
        shared->bytes_in_use -= object->size;
        object->generation++;
        VEC_PUSH(machine->arena, shared->free_slots, slot);
    }
}

Object *object_at(Machine *machine, Word address) {
    if (!slot_of(address)) FAIL(machine, "a null pointer is followed");
    if (address_in_slot(machine->shared, slot_of(address)) != start_of_object(address))
        FAIL(machine, "an object is used after its lifetime");
    return &machine->shared->objects.items[slot_of(address)];
}

static uint64_t size_outside(const Relocation *home) {
    if (home->kind == RELOCATE_STRING) return home->string->string.size;
    if (home->kind != RELOCATE_VARIABLE) return 0;
    Type *type = home->variable->decl.type;
    Type *element = type_element(type);
    bool is_known = (element->kind != TYPE_CLASS || element->record->is_complete) &&
                    !(type->kind == TYPE_ARRAY && type->length == UNKNOWN_LENGTH);
    return is_known && type_size(type) < OFFSET_MASK ? type_size(type) : OFFSET_MASK;
}

Word address_outside(Machine *machine, Relocation home) {
    uint64_t key = pointer_key(home.variable);
    if (home.kind == RELOCATE_METHOD) home.kind = RELOCATE_FUNCTION;
    const Word *known = map_get(&machine->shared->homes, key);
    if (known) return *known;
    uint32_t slot = new_slot(machine, size_outside(&home));
    machine->shared->objects.items[slot].has_home = true;
    machine->shared->objects.items[slot].home = home;
    Word address = address_in_slot(machine->shared, slot);
    *map_slot(machine->arena, &machine->shared->homes, key) =
        arena_copy(machine->arena, &address, sizeof address);
    return address;
}

Word offset_address(Machine *machine, Word address, int64_t bytes) {
    if (!bytes) return address;
    if ((address & OFFSET_MASK) + (Word)bytes > object_at(machine, address)->size)
        FAIL(machine, "a pointer leaves the bounds of its object");
    return address + (Word)bytes;
}

// A pointer to a member function keeps the adjustment of its object, signed, as its offset.
Word adjust_method(Word method, int64_t bytes) {
    return (method & ~OFFSET_MASK) | ((method + (Word)bytes) & OFFSET_MASK);
}

int64_t method_adjustment(Word method) {
    Word sign = (OFFSET_MASK >> 1) + 1;
    return (int64_t)(((method & OFFSET_MASK) ^ sign) - sign);
}

// A variable has a second slot while it is initialised, and equal strings share their storage.
static bool have_same_home(const Object *left, const Object *right) {
    if (!left->has_home || !right->has_home || left->home.kind != right->home.kind) return false;
    if (left->home.kind == RELOCATE_VARIABLE) return left->home.variable == right->home.variable;
    return left->home.kind == RELOCATE_STRING && left->size == right->size &&
           memcmp(left->home.string->string.bytes, right->home.string->string.bytes, left->size) ==
               0;
}

bool same_address(Machine *machine, Word left, Word right) {
    if (!left || !right) return left == right;
    if (offset_in_object(left) != offset_in_object(right)) return false;
    return start_of_object(left) == start_of_object(right) ||
           have_same_home(object_at(machine, left), object_at(machine, right));
}

int64_t address_distance(Machine *machine, Word left, Word right) {
    if (!same_address(machine, start_of_object(left), start_of_object(right)))
        FAIL(machine, "pointers into different objects have no order");
    return (int64_t)(offset_in_object(left) - offset_in_object(right));
}

uint64_t value_size(const Type *type) {
    return type->kind == TYPE_CLASS ? type->record->data_size : type_size(type);
}

static void put_marked(uint8_t *bytes, uint8_t *marks, Mark mark, Word value, uint64_t size) {
    for (uint64_t i = 0; i < size; i++) {
        bytes[i] = i < WORD_BYTES ? (uint8_t)(value >> i * CHAR_BIT) : 0;
        marks[i] = (uint8_t)(i && mark != MARK_DATA ? MARK_INSIDE : mark);
    }
}

static Word get_word(const uint8_t *bytes, uint64_t size) {
    Word value = 0;
    for (uint64_t i = 0; i < size && i < WORD_BYTES; i++) value |= (Word)bytes[i] << i * CHAR_BIT;
    return value;
}

static Word class_id_word(Machine *machine, Class *record, int64_t offset) {
    VEC_PUSH(machine->arena, machine->shared->class_ids,
             (Relocation){.kind = RELOCATE_CLASS_ID, .addend = offset, .record = record});
    return machine->shared->class_ids.count - 1;
}

static uint8_t *import_constant(Machine *machine, const Constant *constant) {
    if (constant->size > MAX_CONSTANT_BYTES)
        FAIL(machine, "it reads an object of more than %d bytes", MAX_CONSTANT_BYTES);
    uint8_t *bytes = arena_alloc(machine->arena, constant->size * 2);
    uint8_t *marks = memset(bytes + constant->size, MARK_DATA, constant->size);
    if (constant->bytes) memcpy(bytes, constant->bytes, constant->size);
    VEC_EACH (i, constant->relocations) {
        const Relocation *each = &constant->relocations.items[i];
        uint64_t at = each->offset;
        if (each->kind == RELOCATE_CLASS_ID)
            put_marked(bytes + at, marks + at, MARK_CLASS_ID,
                       class_id_word(machine, each->record, each->addend), CLASS_ID_BYTES);
        else
            put_marked(bytes + at, marks + at,
                       each->kind == RELOCATE_METHOD ? MARK_METHOD : MARK_POINTER,
                       adjust_method(address_outside(machine, *each), each->addend),
                       each->kind == RELOCATE_METHOD ? 2 * WORD_BYTES : WORD_BYTES);
    }
    return bytes;
}

// [expr.const]/2.7. Any const object may be read where that only saves a dynamic initialisation.
static const Constant *readable_value(Machine *machine, Variable *variable) {
    Variable *owner = variable->extended_by ? variable->extended_by : variable;
    const Type *type = variable->decl.type;
    require_initializer(machine->program, owner);
    if (owner->decl.is_invalid) machine_stop(machine);
    bool is_const = type_is_reference(type) || (type->qualifiers & QUAL_CV) == QUAL_CONST;
    bool is_usable = owner->is_constexpr || type_is_reference(type) ||
                     type_is_integer_or_enum(type) || machine->is_optional;
    if (owner != variable && !type_is_const(type) &&
        !(type_is_reference(owner->decl.type) && type_is_const(owner->decl.type->target)))
        FAIL(machine, "it reads a temporary that is not const");
    if (!owner->is_constexpr && !(is_const && is_usable))
        FAIL(machine, "'%s' is not %s", decl_text(machine->program, &variable->decl),
             is_const ? "constexpr" : "const");
    if (!owner->initializer || !constant_of_variable(machine->program, owner, NULL) ||
        !variable->value)
        FAIL(machine, "'%s' has no constant initializer",
             decl_text(machine->program, &variable->decl));
    return variable->value;
}

static Object *readable_object(Machine *machine, Word address) {
    Object *object = object_at(machine, address);
    if (object->is_writable) return object;
    Relocation home = object->home;
    if (home.kind != RELOCATE_VARIABLE && home.kind != RELOCATE_STRING)
        FAIL(machine, "it reads an object that exists only at run time");
    Constant text = {0};
    if (home.kind == RELOCATE_STRING)
        text = (Constant){.bytes = home.string->string.bytes, .size = home.string->string.size};
    const Constant *value =
        home.kind == RELOCATE_STRING ? &text : readable_value(machine, home.variable);
    uint8_t *bytes = object_at(machine, address)->bytes;
    if (!bytes) bytes = import_constant(machine, value);
    object = object_at(machine, address);
    object->bytes = bytes;
    object->size = value->size;
    return object;
}

// A stretch of one object.
typedef struct Span {
    uint8_t *bytes;
    uint8_t *marks;
} Span;

static Span span_of(Machine *machine, const Object *object, Word address, uint64_t size) {
    uint64_t offset = offset_in_object(address);
    if (address & INACTIVE_BIT)
        FAIL(machine, "it uses a member of a union that is not the active one");
    if (offset + size > object->size)
        FAIL(machine, "an access lies outside the bounds of its object");
    machine->steps += (uint32_t)(size / WORD_BYTES / WORD_BYTES);
    return (Span){object->bytes + offset, object->bytes + object->size + offset};
}

static Span span_to_read(Machine *machine, Word address, uint64_t size) {
    return span_of(machine, readable_object(machine, address), address, size);
}

static Span span_to_write(Machine *machine, Word address, uint64_t size) {
    const Object *object = object_at(machine, address);
    if (!object->is_writable) FAIL(machine, "it changes an object that it did not make");
    if (object->is_const) FAIL(machine, "it changes a const object");
    return span_of(machine, object, address, size);
}

static Mark mark_for(const Type *type) {
    if (type->kind == TYPE_POINTER || type_is_reference(type)) return MARK_POINTER;
    return type->kind == TYPE_MEMBER_POINTER && type->target->kind == TYPE_FUNCTION ? MARK_METHOD
                                                                                    : MARK_DATA;
}

static uint64_t bytes_of_bits(const Field *field) {
    return ((uint64_t)field->bit_offset + field->bit_width + CHAR_BIT - 1) / CHAR_BIT;
}

static Word load_bits(Machine *machine, Word address, const Field *field) {
    Span span = span_to_read(machine, address, bytes_of_bits(field));
    if (span.marks[0] != MARK_DATA) FAIL(machine, "it reads a value that was never set");
    Word value = 0;
    Word top_bit = 0;
    for (uint32_t i = 0, at = field->bit_offset; i < field->bit_width; i++, at++) {
        top_bit = (Word)1 << i;
        if (span.bytes[at / CHAR_BIT] >> at % CHAR_BIT & 1) value |= top_bit;
    }
    Word sign = type_is_signed(field->decl.type) ? top_bit : 0;
    return (value ^ sign) - sign;
}

static void store_bits(Machine *machine, Word address, const Field *field, Word value) {
    Span span = span_to_write(machine, address, bytes_of_bits(field));
    memset(span.marks, MARK_DATA, bytes_of_bits(field));
    for (uint32_t i = 0, at = field->bit_offset; i < field->bit_width; i++, at++) {
        uint8_t *byte = &span.bytes[at / CHAR_BIT];
        *byte = (uint8_t)((*byte & ~(1U << at % CHAR_BIT)) | (value >> i & 1) << at % CHAR_BIT);
    }
}

Word load_scalar(Machine *machine, Word address, const Type *type, const Field *bit_field) {
    if (bit_field) return load_bits(machine, address, bit_field);
    if (type->kind == TYPE_NULLPTR) return 0;
    if (type->kind == TYPE_VECTOR) return load_vector(machine, address, type);
    uint64_t size = type_size(type);
    Span span = span_to_read(machine, address, size);
    Word value = get_word(span.bytes, size);
    if (mark_for(type) != MARK_DATA && span.marks[0] == mark_for(type)) return value;
    for (uint64_t i = 0; i < size; i++)
        if (span.marks[i] != MARK_DATA || (value && mark_for(type) != MARK_DATA))
            FAIL(machine, "it reads a value that was never set");
    return word_of_bits(type, value);
}

void store_scalar(Machine *machine, Word address, const Type *type, const Field *bit_field,
                  Word value) {
    if (bit_field) {
        store_bits(machine, address, bit_field, value);
    } else if (type->kind == TYPE_VECTOR) {
        store_vector(machine, address, type, value);
    } else {
        uint64_t size = type_size(type);
        Span span = span_to_write(machine, address, size);
        put_marked(span.bytes, span.marks, value ? mark_for(type) : MARK_DATA,
                   bits_of_word(type, value), size);
    }
}

// NULL writes zeros.
void write_bytes(Machine *machine, Word address, const uint8_t *bytes, uint64_t size) {
    Span span = span_to_write(machine, address, size);
    memset(span.marks, MARK_DATA, size);
    if (bytes)
        memcpy(span.bytes, bytes, size);
    else
        memset(span.bytes, 0, size);
}

void copy_values(Machine *machine, Word target, Word source, const Type *type, uint64_t count) {
    uint64_t size = (count - 1) * type_size(type) + value_size(type);
    if (!size) return;
    if (!object_at(machine, source)->is_writable && layout_has_mutable_member(type))
        FAIL(machine, "it copies a mutable member");
    Span from = span_to_read(machine, source, size);
    Span to = span_to_write(machine, target, size);
    memmove(to.bytes, from.bytes, size);
    memmove(to.marks, from.marks, size);
    copy_choices(machine, target, source, type, size);
}

bool holds_pointer(Machine *machine, Word address, uint64_t size) {
    return memchr(span_to_read(machine, address, size).marks, MARK_POINTER, size);
}

void stamp_class_ids(Machine *machine, Word address, Class *record) {
    for (const Subobject *each = class_subobjects(machine->program->context, record); each;
         each = each->next) {
        if (!each->record->has_id) continue;
        Span span = span_to_write(machine, address + each->offset, CLASS_ID_BYTES);
        put_marked(span.bytes, span.marks, MARK_CLASS_ID,
                   class_id_word(machine, record, (int64_t)each->offset), CLASS_ID_BYTES);
    }
}

static Relocation relocation_for(Machine *machine, Mark mark, const uint8_t *bytes) {
    if (mark == MARK_CLASS_ID)
        return machine->shared->class_ids.items[get_word(bytes, CLASS_ID_BYTES)];
    Word address = get_word(bytes, WORD_BYTES);
    const Object *object = object_at(machine, address);
    Relocation relocation = object->home;
    if (!object->has_home ||
        (relocation.kind == RELOCATE_VARIABLE && relocation.variable->storage != STORAGE_STATIC))
        FAIL(machine, "its value points to an object that is not static");
    if (mark == MARK_METHOD) relocation.kind = RELOCATE_METHOD;
    relocation.addend =
        mark == MARK_METHOD ? method_adjustment(address) : (int64_t)(address & OFFSET_MASK);
    return relocation;
}

const Constant *export_object(Machine *machine, Word address) {
    keep_choices(machine, address);
    const Object *object = object_at(machine, address);
    const uint8_t *marks = object->bytes + object->size;
    Constant *constant = ARENA_NEW(machine->arena, Constant);
    uint8_t *bytes = NULL;
    constant->size = object->size;
    for (uint64_t at = 0; at < object->size; at++) {
        if (marks[at] >= MARK_POINTER) {
            Relocation relocation = relocation_for(machine, marks[at], object->bytes + at);
            relocation.offset = at;
            VEC_PUSH(machine->arena, constant->relocations, relocation);
        } else if (marks[at] == MARK_DATA && object->bytes[at]) {
            if (!bytes) constant->bytes = bytes = arena_alloc(machine->arena, object->size);
            bytes[at] = object->bytes[at];
        }
    }
    return constant;
}
