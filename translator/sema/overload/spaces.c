// How address spaces that the user wrote choose among overloads.
//
// A plain variable has no space in its type, so that ordinary C++ never sees one. Where a
// parameter names a space, the argument's own form says which it is in.
#include "sema/internal.h"

// Of the object that a glvalue is or a pointer points to; 0 if only running the program can tell.
static unsigned evident_space(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_STRING: return QUAL_CONSTANT;
    case EXPR_TEMPORARY: return QUAL_PRIVATE;
    case EXPR_ADDRESS:
    case EXPR_DEREF: return evident_space(expr->operand);
    case EXPR_CAST: return evident_space(expr->cast.operand);
    case EXPR_INDEX:
    case EXPR_BINARY: return evident_space(expr->binary.left);
    case EXPR_FIELD:
        return type_is_reference(expr->member.field->decl.type)
                   ? 0
                   : evident_space(expr->member.object);
    case EXPR_VARIABLE:
        if (type_is_reference(expr->variable->decl.type)) return 0;
        if (expr->variable->storage != STORAGE_STATIC)
            return expr->variable->storage == STORAGE_GROUP ? QUAL_LOCAL : QUAL_PRIVATE;
        return type_is_const(expr->type) ? 0 : QUAL_GLOBAL;
    default: return expr->category == PRVALUE && expr->type->kind == TYPE_CLASS ? QUAL_PRIVATE : 0;
    }
}

void fit_space(Conversion *conversion, const Expr *from, unsigned wanted, bool is_pointer) {
    const Type *object =
        is_pointer && from->type->kind == TYPE_POINTER ? from->type->target : from->type;
    if (!(wanted & QUAL_SPACE) || (object->qualifiers & QUAL_SPACE)) return;
    bool is_stored_pointer =
        is_pointer && from->type->kind == TYPE_POINTER && expr_is_glvalue(from);
    unsigned evident = is_stored_pointer ? 0 : evident_space(from);
    if (evident && evident != (wanted & QUAL_SPACE)) conversion->kind = CONVERSION_NONE;
    conversion->space_fit = evident ? 1 : -1;
}
