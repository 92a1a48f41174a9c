// Interns types, and answers questions about their representation.
#include "sema/tree/type.h"

#include <limits.h>

#include "sema/tree/decl.h"

enum { POINTER_SIZE = 8, METHOD_POINTER_SIZE = 16 };

static const struct {
    uint8_t size;
    bool is_signed;
} basic_types[BASIC_TYPE_COUNT] = {
    [TYPE_ERROR] = {1, false},      [TYPE_VOID] = {1, false},     [TYPE_NULLPTR] = {8, false},
    [TYPE_BOOL] = {1, false},       [TYPE_CHAR] = {1, true},      [TYPE_SCHAR] = {1, true},
    [TYPE_UCHAR] = {1, false},      [TYPE_SHORT] = {2, true},     [TYPE_USHORT] = {2, false},
    [TYPE_CHAR16] = {2, false},     [TYPE_WCHAR] = {4, true},     [TYPE_CHAR32] = {4, false},
    [TYPE_INT] = {4, true},         [TYPE_UINT] = {4, false},     [TYPE_LONG] = {8, true},
    [TYPE_ULONG] = {8, false},      [TYPE_LONG_LONG] = {8, true}, [TYPE_ULONG_LONG] = {8, false},
    [TYPE_HALF] = {2, true},        [TYPE_FLOAT] = {4, true},     [TYPE_DOUBLE] = {8, true},
    [TYPE_LONG_DOUBLE] = {8, true},
};

Type *type_new(Types *types, TypeKind kind) {
    Type *type = ARENA_NEW(&types->context->arena, Type);
    type->kind = kind;
    type->is_dependent = kind == TYPE_PATTERN;
    type->unqualified = type;
    return type;
}

void types_init(Types *types, Context *context) {
    *types = (Types){.context = context};
    for (int kind = 0; kind < BASIC_TYPE_COUNT; kind++) types->basic[kind] = type_new(types, kind);
    types->unresolved = type_new(types, TYPE_UNRESOLVED);
}

static Type *new_derived(Types *types, TypeKind kind, Type *target) {
    Type *type = type_new(types, kind);
    type->target = target;
    type->is_dependent = target->is_dependent;
    return type;
}

// What tells a type from others of the same kind and target, a function's parameters aside.
static uint64_t detail_of(const Type *type) {
    switch (type->kind) {
    case TYPE_ARRAY:
    case TYPE_VECTOR: return type->length;
    case TYPE_OPAQUE: return type->opaque.kind * 2U + type->opaque.is_write_only;
    case TYPE_MEMBER_POINTER: return pointer_key(type->owner);
    case TYPE_FUNCTION: {
        uint32_t traits;
        _Static_assert(sizeof traits == sizeof type->traits, "traits have no padding");
        memcpy(&traits, &type->traits, sizeof traits);
        return traits;
    }
    default: return 0;
    }
}

static bool have_same_shape(const Type *left, const Type *right) {
    if (left->kind != right->kind || left->target != right->target ||
        left->length_pattern != right->length_pattern ||
        left->parameter_count != right->parameter_count || detail_of(left) != detail_of(right))
        return false;
    for (uint32_t i = 0; i < left->parameter_count; i++)
        if (left->parameters[i] != right->parameters[i]) return false;
    return true;
}

// The one type that looks like `shape`, which may lie on the caller's stack with its parameters.
static Type *intern(Types *types, const Type *shape) {
    uint64_t key = hash_combine(pointer_key(shape->target), shape->kind);
    key = hash_combine(hash_combine(key, detail_of(shape)), pointer_key(shape->length_pattern));
    for (uint32_t i = 0; i < shape->parameter_count; i++)
        key = hash_combine(key, pointer_key(shape->parameters[i]));

    Arena *arena = &types->context->arena;
    void **slot = map_slot(arena, &types->derived, key);
    while (*slot) {
        if (have_same_shape(*slot, shape)) return *slot;
        key = hash_combine(key, 1);
        slot = map_slot(arena, &types->derived, key);
    }
    Type *type = arena_copy(arena, shape, sizeof *shape);
    type->unqualified = type;
    type->is_dependent |= shape->target->is_dependent;
    if (shape->parameter_count)
        type->parameters =
            arena_copy(arena, shape->parameters, shape->parameter_count * sizeof(Type *));
    *slot = type;
    return type;
}

static Type *array_of(Types *types, Type *element, uint64_t length, Pattern *length_pattern) {
    if (type_is_error(element)) return element;
    Type *array = intern(types, &(Type){.kind = TYPE_ARRAY,
                                        .qualifiers = element->qualifiers,
                                        .is_dependent = length_pattern != NULL,
                                        .target = element,
                                        .length = length,
                                        .length_pattern = length_pattern});
    if (array->qualifiers && array->unqualified == array)
        array->unqualified = array_of(types, element->unqualified, length, length_pattern);
    return array;
}

Type *type_array(Types *types, Type *element, uint64_t length) {
    return array_of(types, element, length, NULL);
}

Type *type_vector(Types *types, Type *element, uint64_t lanes) {
    return intern(types, &(Type){.kind = TYPE_VECTOR, .target = element, .length = lanes});
}

Type *type_opaque(Types *types, Opaque opaque) {
    return intern(
        types, &(Type){.kind = TYPE_OPAQUE, .target = types->basic[TYPE_VOID], .opaque = opaque});
}

const char *opaque_text(const Type *type) {
#define IMAGE(name) \
    { "read_only " name, "write_only " name }
    static const char *const texts[][2] = {{"event_t"},
                                           {"sampler_t"},
                                           IMAGE("image1d_t"),
                                           IMAGE("image1d_array_t"),
                                           IMAGE("image1d_buffer_t"),
                                           IMAGE("image2d_t"),
                                           IMAGE("image2d_array_t"),
                                           IMAGE("image3d_t")};
#undef IMAGE
    return texts[type->opaque.kind][type->opaque.is_write_only];
}

Type *type_pattern_array(Types *types, Type *element, Pattern *length) {
    return array_of(types, element, 0, length);
}

Type *type_requalified(Types *types, Type *type, unsigned qualifiers) {
    if ((qualifiers & QUAL_SPACE) == QUAL_CONSTANT) qualifiers |= QUAL_CONST;
    if (type->qualifiers == qualifiers) return type;
    if (type_is_error(type) || type_is_reference(type) || type->kind == TYPE_FUNCTION) return type;
    if (type->kind == TYPE_ARRAY)
        return array_of(types, type_requalified(types, type->target, qualifiers), type->length,
                        type->length_pattern);

    Type *plain = type->unqualified;
    if (!qualifiers) return plain;
    for (Type *variant = plain->next_variant; variant; variant = variant->next_variant)
        if (variant->qualifiers == qualifiers) return variant;
    Type *variant = arena_copy(&types->context->arena, plain, sizeof *plain);
    variant->qualifiers = qualifiers;
    variant->pointer = variant->reference = NULL;
    plain->next_variant = variant;
    return variant;
}

Type *type_qualified(Types *types, Type *type, unsigned qualifiers) {
    unsigned kept = qualifiers & QUAL_SPACE ? type->qualifiers & QUAL_CV : type->qualifiers;
    return type_requalified(types, type, kept | qualifiers);
}

Type *type_pointer(Types *types, Type *target) {
    if (type_is_error(target)) return target;
    if (!target->pointer) target->pointer = new_derived(types, TYPE_POINTER, target);
    return target->pointer;
}

Type *type_reference(Types *types, Type *target) {
    target = type_referent(target);
    if (type_is_error(target)) return target;
    if (!target->reference) target->reference = new_derived(types, TYPE_LVALUE_REFERENCE, target);
    return target->reference;
}

Type *type_rvalue_reference(Types *types, Type *target) {
    if (type_is_error(target) || type_is_reference(target)) return target;
    return intern(types, &(Type){.kind = TYPE_RVALUE_REFERENCE, .target = target});
}

Type *type_member_pointer(Types *types, Type *owner, Type *target) {
    if (type_is_error(owner)) return owner;
    if (type_is_error(target)) return target;
    return intern(types, &(Type){.kind = TYPE_MEMBER_POINTER,
                                 .is_dependent = owner->is_dependent,
                                 .target = target,
                                 .owner = owner->unqualified});
}

Type *type_decayed(Types *types, Type *type) {
    if (type->kind == TYPE_ARRAY) return type_pointer(types, type->target);
    if (type->kind == TYPE_FUNCTION) return type_pointer(types, type);
    return type->unqualified;
}

Type *type_function(Types *types, Type *result, Type **parameters, uint32_t count,
                    FunctionTraits traits) {
    if (type_is_error(result)) return result;
    enum { USUAL_PARAMETER_COUNT = 16 };
    Type *few[USUAL_PARAMETER_COUNT];
    Type shape = {
        .kind = TYPE_FUNCTION, .traits = traits, .parameter_count = count, .target = result};
    if (count > COUNT_OF(few))
        shape.parameters = ARENA_ARRAY(&types->context->arena, Type *, count);
    else if (count)
        shape.parameters = few;
    for (uint32_t i = 0; i < count; i++) {
        if (type_is_error(parameters[i])) return parameters[i];
        shape.parameters[i] = type_decayed(types, parameters[i]);
        shape.is_dependent |= parameters[i]->is_dependent;
    }
    return intern(types, &shape);
}

Type *type_with_traits(Types *types, Type *function, FunctionTraits traits) {
    if (type_is_error(function)) return function;
    return type_function(types, function->target, function->parameters, function->parameter_count,
                         traits);
}

Type *type_underlying(Type *type) {
    bool has_underlying = type->kind == TYPE_ENUM && type->enumeration->underlying;
    return (has_underlying ? type->enumeration->underlying : type)->unqualified;
}

// The basic type that holds a scalar's bits. An enum is an int until its range is known.
static TypeKind representation_of(const Type *type) {
    if (type->kind <= TYPE_LONG_DOUBLE) return type->kind;
    if (type->kind != TYPE_ENUM) return TYPE_ULONG;
    return type->enumeration->underlying ? type->enumeration->underlying->kind : TYPE_INT;
}

bool type_is_signed(const Type *type) {
    return basic_types[representation_of(type)].is_signed;
}

uint64_t type_size(const Type *type) {
    switch (type->kind) {
    case TYPE_CLASS: return type->record->size;
    case TYPE_ARRAY: {
        // Saturating lets callers compare any array with their limit.
        uint64_t size;
        if (type->length == UNKNOWN_LENGTH) return 0;
        if (__builtin_mul_overflow(type_size(type->target), type->length, &size)) return UINT64_MAX;
        return size;
    }
    case TYPE_MEMBER_POINTER:
        return type->target->kind == TYPE_FUNCTION ? METHOD_POINTER_SIZE : POINTER_SIZE;
    case TYPE_VECTOR: return type_size(type->target) * (type->length == 3 ? 4 : type->length);
    case TYPE_OPAQUE: return POINTER_SIZE;
    case TYPE_FUNCTION: return 1;
    default: return basic_types[representation_of(type)].size;
    }
}

uint32_t type_alignment(const Type *type) {
    while (type->kind == TYPE_ARRAY) type = type->target;
    if (type->kind == TYPE_CLASS) return type->record->alignment ? type->record->alignment : 1;
    return type->kind == TYPE_MEMBER_POINTER ? POINTER_SIZE : (uint32_t)type_size(type);
}

uint64_t type_wrap_integer(const Type *type, uint64_t value) {
    TypeKind kind = representation_of(type);
    if (kind == TYPE_BOOL) return value != 0;
    uint64_t sign = (uint64_t)1 << (basic_types[kind].size * CHAR_BIT - 1);
    value &= sign | (sign - 1);
    return basic_types[kind].is_signed ? (value ^ sign) - sign : value;
}
