// Promotions and conversions among numbers ([conv.prom], [expr]/11).
#include "base/real.h"
#include "sema/internal.h"

enum { INT_BITS = 32 };

bool is_integer_operand(const Type *type) {
    return type_is_integer(type) || (type->kind == TYPE_ENUM && !type->enumeration->is_scoped);
}

bool is_arithmetic_operand(const Type *type) {
    return type_is_real(type) || is_integer_operand(type);
}

Type *promoted_type(Sema *sema, Type *type) {
    if (type->kind == TYPE_ENUM)
        return type->enumeration->is_scoped ? type->unqualified : type->enumeration->promoted;
    if (type->kind == TYPE_CHAR32) return basic_type(sema, TYPE_UINT);
    return type->kind >= TYPE_BOOL && type->kind < TYPE_INT ? basic_type(sema, TYPE_INT)
                                                            : type->unqualified;
}

Type *promoted_type_of(Sema *sema, const Expr *expr) {
    const Field *field = bit_field_of(expr->kind == EXPR_LOAD ? expr->operand : expr);
    if (!field || field->bit_width > INT_BITS || !type_is_integer(expr->type))
        return promoted_type(sema, expr->type);
    return basic_type(sema, field->bit_width < INT_BITS || type_is_signed(expr->type) ? TYPE_INT
                                                                                      : TYPE_UINT);
}

Type *common_arithmetic_type(Sema *sema, Type *left, Type *right) {
    Type *higher = left->kind > right->kind ? left : right;
    Type *lower = higher == left ? right : left;
    // The kinds are in order of rank, with each unsigned type after its signed one.
    if (higher->kind == TYPE_LONG_LONG && lower->kind == TYPE_ULONG)
        return basic_type(sema, TYPE_ULONG_LONG);
    return higher;
}

// A literal is converted at once, so that `float x = 0.5` brings no double into the output.
Expr *convert_arithmetic(Sema *sema, Expr *prvalue, Type *to) {
    if (prvalue->type == to || is_error(prvalue)) return prvalue;
    if (prvalue->kind == EXPR_INTEGER && prvalue->type->kind != TYPE_MEMBER_POINTER) {
        if (type_is_real(to))
            return real_expr(
                sema, to,
                real_from_integer(prvalue->integer, type_is_signed(prvalue->type), type_size(to)),
                prvalue->pos);
        bool is_bool = type_underlying(to)->kind == TYPE_BOOL;
        return integer_expr(
            sema, to, is_bool ? prvalue->integer != 0 : type_wrap_integer(to, prvalue->integer),
            prvalue->pos);
    }
    if (prvalue->kind == EXPR_REAL && type_is_real(to))
        return real_expr(sema, to, real_round(prvalue->real, type_size(to)), prvalue->pos);
    if (to->kind == TYPE_ENUM && to->enumeration->underlying->kind == TYPE_BOOL)
        prvalue = convert_arithmetic(sema, prvalue, to->enumeration->underlying);
    return cast_expr(sema, to->kind == TYPE_BOOL ? CAST_TO_BOOL : CAST_ARITHMETIC, to, PRVALUE,
                     prvalue);
}

Expr *promote(Sema *sema, Expr *expr) {
    expr = to_prvalue(sema, expr);
    return is_arithmetic_operand(expr->type)
               ? convert_arithmetic(sema, expr, promoted_type_of(sema, expr))
               : expr;
}
