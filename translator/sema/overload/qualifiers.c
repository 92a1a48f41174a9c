// How types that differ in qualifiers, or along a hierarchy, relate to one another.
#include "sema/internal.h"

// A type with no address space serves all of them.
bool qualifiers_include(unsigned more, unsigned fewer) {
    unsigned space = more & QUAL_SPACE;
    return !(fewer & ~more & QUAL_CV) && (!space || space == (fewer & QUAL_SPACE));
}

// Real spaces are inferred, so claiming one for a plain pointer is harmless.
bool can_requalify(unsigned to, unsigned from) {
    return qualifiers_include(from & QUAL_SPACE ? to : to & QUAL_CV, from);
}

static bool are_alike_pointers(const Type *left, const Type *right) {
    return left->kind == right->kind &&
           (left->kind == TYPE_POINTER ||
            (left->kind == TYPE_MEMBER_POINTER && left->owner == right->owner));
}

static bool same_or_drops_noexcept(Sema *sema, Type *from, Type *to) {
    if (from->kind != TYPE_FUNCTION || !from->traits.is_noexcept || from == to)
        return from->unqualified == to->unqualified;
    FunctionTraits traits = from->traits;
    traits.is_noexcept = false;
    return type_with_traits(sema->types, from, traits) == to;
}

// [conv.qual]
bool is_qualification_conversion(Sema *sema, Type *from, Type *to) {
    if (!are_alike_pointers(from, to)) return false;
    for (bool is_const_above = true; are_alike_pointers(from, to);
         is_const_above &= type_is_const(to)) {
        from = from->target;
        to = to->target;
        if (!can_requalify(to->qualifiers, from->qualifiers)) return false;
        if ((to->qualifiers & QUAL_CV) != (from->qualifiers & QUAL_CV) && !is_const_above)
            return false;
    }
    return same_or_drops_noexcept(sema, from, to);
}

bool are_similar(const Type *left, const Type *right) {
    for (; are_alike_pointers(left, right); left = left->target) right = right->target;
    return left->unqualified == right->unqualified;
}

bool is_reference_related(Sema *sema, Type *referent, Type *type) {
    if (referent->kind == TYPE_CLASS && type->kind == TYPE_CLASS)
        return is_same_or_derived(sema, type->record, referent->record);
    return same_or_drops_noexcept(sema, type, referent);
}

bool is_reference_compatible(Sema *sema, Type *referent, Type *type) {
    return can_requalify(referent->qualifiers, type->qualifiers) &&
           is_reference_related(sema, referent, type);
}

static unsigned combined_qualifiers(const Type *left, const Type *right) {
    unsigned space = left->qualifiers & QUAL_SPACE;
    return ((left->qualifiers | right->qualifiers) & QUAL_CV) |
           (space == (right->qualifiers & QUAL_SPACE) ? space : 0);
}

// The cv-combined type of two similar types: const on every level above one that differs.
static Type *combine_similar(Sema *sema, Type *left, Type *right) {
    unsigned qualifiers = combined_qualifiers(left, right);
    if (!are_alike_pointers(left, right)) return type_requalified(sema->types, left, qualifiers);
    Type *target = combine_similar(sema, left->target, right->target);
    if (target != left->target || target != right->target) qualifiers |= QUAL_CONST;
    Type *pointer = left->kind == TYPE_POINTER
                        ? type_pointer(sema->types, target)
                        : type_member_pointer(sema->types, left->owner, target);
    return type_qualified(sema->types, pointer, qualifiers);
}

// What `wide` points to, if `narrow` converts to a pointer to that.
static Type *common_target(Sema *sema, Type *wide, Type *narrow) {
    bool converts = wide->kind == TYPE_VOID ? narrow->kind != TYPE_FUNCTION
                                            : is_reference_related(sema, wide, narrow);
    return converts ? type_requalified(sema->types, wide, combined_qualifiers(wide, narrow)) : NULL;
}

static bool can_be_null(const Type *type) {
    return type->kind == TYPE_POINTER || type->kind == TYPE_MEMBER_POINTER ||
           type->kind == TYPE_NULLPTR;
}

// [expr]/4
Type *composite_pointer_type(Sema *sema, const Expr *left, const Expr *right) {
    Type *own = left->type;
    Type *other = right->type;
    if (can_be_null(own) && is_null_constant(right)) return own;
    if (can_be_null(other) && is_null_constant(left)) return other;
    if (!can_be_null(own) || own->kind != other->kind) return NULL;
    if (are_similar(own, other)) return combine_similar(sema, own, other)->unqualified;
    if (own->kind == TYPE_MEMBER_POINTER) {
        if (own->target != other->target) return NULL;
        if (is_derived(sema, own->owner->record, other->owner->record)) return own;
        return is_derived(sema, other->owner->record, own->owner->record) ? other : NULL;
    }
    Type *target = common_target(sema, own->target, other->target);
    if (!target) target = common_target(sema, other->target, own->target);
    return target ? type_pointer(sema->types, target) : NULL;
}
