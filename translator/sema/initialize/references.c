// Binding references ([dcl.init.ref]), and the temporaries that live as long as they do.
#include "sema/internal.h"

static Expr *bind_to_temporary(Sema *sema, Type *referent, Expr *prvalue) {
    return retype(sema, to_glvalue(sema, prvalue), referent);
}

static Expr *bind_directly(Sema *sema, Type *reference, Expr *from) {
    Type *referent = reference->target;
    if (!is_addressable(from) && !type_is_const(referent) &&
        reference->kind == TYPE_LVALUE_REFERENCE)
        return ERROR_AT(sema, from->pos,
                        "a reference that is not const cannot bind to a bit-field or swizzle");
    from = to_glvalue(sema, is_addressable(from) ? from : to_prvalue(sema, from));
    if (referent->kind == TYPE_CLASS) from = convert_to_base(sema, from, referent->record, true);
    return retype(sema, from, referent);
}

static Expr *report_no_binding(Sema *sema, Type *reference, const Expr *from) {
    const char *what = !is_reference_compatible(sema, reference->target, from->type) ? "a"
                       : from->category == LVALUE ? "an lvalue of type"
                                                  : "a temporary";
    return ERROR_AT(sema, from->pos, "the reference '%s' cannot bind to %s '%s'",
                    show_type(sema, reference), what, show_operand(sema, from));
}

Expr *bind_reference(Sema *sema, Type *reference, Expr *from, bool is_direct) {
    Type *referent = reference->target;
    if (from->kind == EXPR_OVERLOADS && referent->kind != TYPE_CLASS)
        from = resolve_overloads(sema, from, reference);
    if (is_error(from)) return from;
    if (binds_directly(sema, from, reference)) return bind_directly(sema, reference, from);
    if (is_reference_related(sema, referent, from->type))
        return report_no_binding(sema, reference, from);
    Expr *converted = from->type->kind == TYPE_CLASS
                          ? try_user_conversion(sema, from, reference, is_direct)
                          : NULL;
    if (converted)
        return is_error(converted) ? converted : bind_directly(sema, reference, converted);
    Expr temporary = typed_operand(referent->unqualified, from->pos);
    if (referent->kind == TYPE_ARRAY || referent->kind == TYPE_FUNCTION ||
        !binds_directly(sema, &temporary, reference))
        return report_no_binding(sema, reference, from);
    return bind_to_temporary(sema, referent, copy_initialize(sema, referent->unqualified, from));
}

static void extend_within(Sema *sema, Variable *owner, Expr *prvalue);

// Follows a glvalue down to the temporary that it is, or is a part of ([class.temporary]/6).
static void extend_referent(Sema *sema, Variable *owner, Expr *expr) {
    switch (expr->kind) {
    case EXPR_TEMPORARY: {
        Variable *storage = expr->scoped.variable =
            hidden_variable(sema, "temporary", expr->type, expr->pos);
        storage->storage = owner->storage;
        storage->function = owner->function;
        storage->extended_by = owner;
        extend_within(sema, owner, expr->scoped.body);
        break;
    }
    case EXPR_CAST:
        if (expr_is_glvalue(expr->cast.operand)) extend_referent(sema, owner, expr->cast.operand);
        break;
    case EXPR_FIELD:
        if (!type_is_reference(expr->member.field->decl.type))
            extend_referent(sema, owner, expr->member.object);
        break;
    case EXPR_INDEX:
    case EXPR_MEMBER_AT: extend_referent(sema, owner, expr->binary.left); break;
    case EXPR_COMMA: extend_referent(sema, owner, expr->binary.right); break;
    case EXPR_CONDITIONAL:
        if (!expr_is_glvalue(expr)) break;
        extend_referent(sema, owner, expr->conditional.if_true);
        extend_referent(sema, owner, expr->conditional.if_false);
        break;
    default: break;
    }
}

// An aggregate's reference members, and an initializer_list's array, live as long as it does.
static void extend_within(Sema *sema, Variable *owner, Expr *prvalue) {
    if (prvalue->kind != EXPR_AGGREGATE ||
        (prvalue->type->kind == TYPE_CLASS && prvalue->type->record->is_closure) ||
        type_is_scalar(type_element(prvalue->type)))
        return;
    bool is_list = initializer_list_element(sema, prvalue->type);
    for (uint32_t i = 0; i < prvalue->aggregate.count; i++) {
        Expr *element = prvalue->aggregate.elements[i];
        if (element && (is_list || expr_is_glvalue(element)))
            extend_referent(sema, owner, element);
        else if (element)
            extend_within(sema, owner, element);
    }
}

void extend_temporaries(Sema *sema, Variable *variable) {
    if (!variable->initializer) return;
    if (type_is_reference(variable->decl.type))
        extend_referent(sema, variable, variable->initializer);
    else
        extend_within(sema, variable, variable->initializer);
}
