// Places where the language needs a constant.
#include "sema/internal.h"

Expr *check_in_constant(Sema *sema, const SynExpr *syntax) {
    bool was_constant = sema->frame.is_constant;
    sema->frame.is_constant = true;
    Expr *expr = check_expr(sema, syntax);
    sema->frame.is_constant = was_constant;
    return expr;
}

Expr *report_not_constant(Sema *sema, Pos pos, const char *what, const NotConstant *why) {
    if (!why->reason && diag_error_count(sema->context)) return fail_silently(sema);
    ERROR_AT(sema, pos, "%s is not a constant expression", what);
    if (why->reason) NOTE_AT(sema, why->pos ? why->pos : pos, "%s", why->reason);
    return sema->error;
}

bool require_integer(Sema *sema, Expr *expr, const char *what, uint64_t *value) {
    if (is_error(expr)) return false;
    NotConstant why = {0};
    if (constant_integer(sema->program, expr, value, wants_message(sema) ? &why : NULL))
        return true;
    report_not_constant(sema, expr->pos, what, &why);
    return false;
}

// [expr.const]/4
Expr *convert_constant(Sema *sema, Expr *expr, Type *type) {
    bool is_constant = false;
    if (!is_error(expr) && is_narrowing(sema, expr, type, &is_constant) && is_constant)
        return ERROR_AT(sema, expr->pos, "narrowing conversion of this constant from '%s' to '%s'",
                        show_type(sema, expr->type), show_type(sema, type));
    return copy_initialize(sema, type, expr);
}

bool check_size_constant(Sema *sema, const SynExpr *syntax, const char *what, uint64_t *value) {
    Expr *expr = to_integer(sema, check_in_constant(sema, syntax));
    if (!is_error(expr) && !is_integer_operand(expr->type))
        expr = report_no_conversion(sema, expr, basic_type(sema, TYPE_ULONG));
    if (!require_integer(sema, expr, what, value)) return false;
    if ((int64_t)*value >= 0) return true;
    ERROR_AT(sema, expr->pos, "%s is %s", what,
             type_is_signed(expr->type) ? "negative" : "too large");
    return false;
}

bool check_bool_constant(Sema *sema, const SynExpr *syntax, const char *what, bool *value) {
    uint64_t integer = 0;
    if (!require_integer(sema, to_condition(sema, check_in_constant(sema, syntax)), what, &integer))
        return false;
    *value = integer;
    return true;
}
