// Checks an expression of any kind, and converts operands to what their place needs.
#include "sema/internal.h"

bool any_error(Expr *const *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (is_error(values[i])) return true;
    return false;
}

ExprList check_expr_list(Sema *sema, const SynExpr *first) {
    ExprList values = {0};
    for (const SynExpr *each = first; each; each = each->next) values.capacity++;
    if (first) values.items = ARENA_ARRAY(sema->arena, Expr *, values.capacity);
    for (const SynExpr *each = first; each; each = each->next) {
        if (each->kind != SYN_EXPANSION) {
            Expr *value = check_expr(sema, each->kind == SYN_DESIGNATED ? each->left : each);
            PUSH(sema, values, value);
            continue;
        }
        Expansion expansion;
        for (expansion_begin(sema, &expansion, pos_of(sema, each->token));
             expansion_next(sema, &expansion);) {
            Expr *value = check_expr(sema, each->left);
            if (!expansion.is_void) PUSH(sema, values, value);
        }
    }
    return values;
}

static Expr *check_braces(Sema *sema, const SynExpr *syntax) {
    ExprList values = check_expr_list(sema, syntax->left);
    if (any_error(values.items, values.count)) return sema->error;
    Expr *braces =
        new_expr(sema, EXPR_BRACES, sema->types->unresolved, PRVALUE, pos_of(sema, syntax->token));
    Aggregate *list = &braces->aggregate;
    *list = (Aggregate){.elements = values.items, .count = values.count};
    uint32_t index = 0;
    for (const SynExpr *each = syntax->left; each && index < list->count;
         each = each->next, index++) {
        if (each->kind != SYN_DESIGNATED) continue;
        if (!list->designators)
            list->designators = ARENA_ARRAY(sema->arena, Designator, list->count);
        Designator *designator = &list->designators[index];
        designator->is_index = each->op == TOK_LBRACKET;
        if (!designator->is_index)
            designator->field = each->name->name;
        else if (!check_size_constant(sema, each->right, "an array designator", &designator->index))
            return sema->error;
    }
    return braces;
}

static Expr *check_parentheses(Sema *sema, const SynExpr *syntax) {
    Expr *inner = check_expr(sema, syntax->left);
    if (inner->kind == EXPR_OVERLOADS) inner->overloads->wants_adl = false;
    if (!(inner->flags & (EXPR_IS_NAME | EXPR_IS_BINDING))) return inner;
    inner = copy_expr(sema, inner);
    inner->flags &= (uint8_t) ~(EXPR_IS_NAME | EXPR_IS_BINDING);
    return inner;
}

// C99's compound literal is an lvalue that lasts as long as its block.
static Expr *as_compound_literal(Sema *sema, Expr *value) {
    if (sema->frame.is_unevaluated || !sema->frame.body || !sema->frame.body->block) return value;
    Variable *variable = hidden_variable(sema, "literal", value->type->unqualified, value->pos);
    declare_at_block_start(sema, variable);
    Expr *source = type_is_scalar(value->type) ? value : to_glvalue(sema, value);
    return assignment_expr(sema, variable_expr(sema, variable, value->pos), source, value->pos);
}

Expr *check_construction(Sema *sema, const SynExpr *syntax, bool is_addressed) {
    Type *type = resolve_type(sema, syntax->type);
    Init init = check_direct_init(sema, syntax->left);
    init.pos = pos_of(sema, syntax->token);
    Expr *value = construct_value(sema, type, &init);
    bool is_literal = syntax->op == TOK_LPAREN && dialect_at(sema, syntax->token) != DIALECT_CPP;
    const Class *record = element_class(value->type);
    bool needs_place = value->type->kind == TYPE_ARRAY || is_addressed;
    return is_literal && needs_place && !is_error(value) && (!record || record->state->is_plain)
               ? as_compound_literal(sema, value)
               : value;
}

static Expr *check_binary(Sema *sema, const SynExpr *syntax, TokenKind op) {
    Expr *left = check_expr(sema, syntax->left);
    Expr *right = syntax->kind == SYN_POSTFIX
                      ? integer_expr(sema, basic_type(sema, TYPE_INT), 0, left->pos)
                      : check_expr(sema, syntax->right);
    return build_binary(sema, op, left, right, syntax->token);
}

static Expr *check_throw(Sema *sema, const SynExpr *syntax) {
    if (syntax->left && is_error(check_unevaluated(sema, syntax->left))) return sema->error;
    return refused_expr(
        sema, basic_type(sema, TYPE_VOID),
        "'throw' is not supported, because a device has no exceptions; use assert or abort",
        pos_of(sema, syntax->token));
}

Expr *check_expr(Sema *sema, const SynExpr *syntax) {
    switch ((SynExprKind)syntax->kind) {
    case SYN_LITERAL: return check_literal(sema, syntax);
    case SYN_NAME:
        return check_name(sema, syntax->name, lookup_name(sema, syntax->name, LOOKUP_ANY), false);
    case SYN_PARENTHESES: return check_parentheses(sema, syntax);
    case SYN_PREFIX: return check_prefix(sema, syntax);
    case SYN_POSTFIX:
    case SYN_INDEX:
    case SYN_BINARY: return check_binary(sema, syntax, syntax->op);
    case SYN_CONDITIONAL: return check_conditional(sema, syntax);
    case SYN_CALL: return check_call(sema, syntax);
    case SYN_MEMBER: return check_member(sema, syntax);
    case SYN_CAST: return check_cast(sema, syntax);
    case SYN_CONSTRUCT: return check_construction(sema, syntax, false);
    case SYN_BRACES: return check_braces(sema, syntax);
    case SYN_FOLD: return check_fold(sema, syntax);
    case SYN_QUERY: return check_query(sema, syntax);
    case SYN_PACK_SIZE: return check_pack_size(sema, syntax);
    case SYN_TRAIT: return check_trait(sema, syntax);
    case SYN_OFFSETOF: return check_offsetof(sema, syntax);
    case SYN_NEW: return check_new(sema, syntax);
    case SYN_DELETE: return check_delete(sema, syntax);
    case SYN_THROW: return check_throw(sema, syntax);
    case SYN_LAMBDA: return check_lambda(sema, syntax);
    case SYN_LIST:
    case SYN_DESIGNATED:
    case SYN_EXPANSION: break;
    }
    return ERROR_AT(sema, pos_of(sema, syntax->token), "expected an expression");
}

Expr *resolve_value(Sema *sema, Expr *expr) {
    if (expr->kind == EXPR_BRACES) return ERROR_AT(sema, expr->pos, "braces have no type here");
    return expr->kind == EXPR_OVERLOADS ? resolve_overloads(sema, expr, NULL) : expr;
}

Expr *check_value(Sema *sema, const SynExpr *syntax) {
    return resolve_value(sema, check_expr(sema, syntax));
}

Expr *check_unevaluated(Sema *sema, const SynExpr *syntax) {
    bool was_unevaluated = sema->frame.is_unevaluated;
    sema->frame.is_unevaluated = true;
    Expr *expr = check_value(sema, syntax);
    sema->frame.is_unevaluated = was_unevaluated;
    return expr;
}

Expr *to_condition(Sema *sema, Expr *expr) {
    return direct_initialize(sema, basic_type(sema, TYPE_BOOL), resolve_value(sema, expr));
}

static bool is_pointer(const Type *type) {
    return type->kind == TYPE_POINTER;
}

// [conv]/5
static Expr *convert_contextually(Sema *sema, Expr *expr, bool (*fits)(const Type *),
                                  const char *wanted) {
    expr = to_prvalue(sema, resolve_value(sema, expr));
    if (is_error(expr) || fits(expr->type)) return expr;
    BindingList functions = expr->type->kind == TYPE_CLASS
                                ? conversion_functions(sema, expr->type->record, NULL)
                                : (BindingList){0};
    Type *target = NULL;
    bool is_ambiguous = false;
    VEC_EACH (i, functions) {
        const Function *function = (Function *)functions.items[i]->decl;
        if (function->decl.kind != DECL_FUNCTION || function->state->is_explicit) continue;
        Type *result = type_referent(function->decl.type->target)->unqualified;
        is_ambiguous |= fits(result) && target && target != result;
        if (fits(result)) target = result;
    }
    if (target && !is_ambiguous) return copy_initialize(sema, target, expr);
    return ERROR_AT(sema, expr->pos, "%s is needed here, not '%s'", wanted,
                    show_type(sema, expr->type));
}

Expr *to_integer(Sema *sema, Expr *expr) {
    return convert_contextually(sema, expr, type_is_integer_or_enum, "an integer");
}

Expr *to_pointer(Sema *sema, Expr *expr) {
    return convert_contextually(sema, expr, is_pointer, "a pointer or function");
}
