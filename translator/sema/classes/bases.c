// Base classes: reading them, and converting along a hierarchy.
#include "sema/internal.h"

static const char *base_fault(const Class *record, const Class *base) {
    if (record->is_union || base->is_union) return "a union can neither have a base nor be one";
    if (base->is_final) return "it is final";
    if (record->state->base_paths + base->state->base_paths >= MAX_BASE_PATHS)
        return "the hierarchy would have more than 4096 paths to bases";
    VEC_EACH (i, record->bases)
        if (record->bases.items[i].record == base) return "it is a base already";
    return NULL;
}

static void add_base(Sema *sema, Class *record, Base base, const SynName *name) {
    Pos pos = pos_of(sema, name->token);
    sema->frame.names_parameter = &base.is_dependent;
    Type *type = resolve_type_name(sema, name, LOOKUP_TYPE);
    sema->frame.names_parameter = NULL;
    if (sema->frame.expansion && sema->frame.expansion->is_void) return;
    if (!require_complete(sema, type, pos, "a base class")) {
        record->decl.is_invalid = true;
        return;
    }
    const char *fault =
        type->kind == TYPE_CLASS ? base_fault(record, type->record) : "it is not a class";
    if (fault) {
        ERROR_AT(sema, pos, "'%s' cannot be a base: %s", show_type(sema, type), fault);
        record->decl.is_invalid = true;
        return;
    }
    base.record = type->record;
    record->decl.is_invalid |= base.record->decl.is_invalid;
    if (base.record->state->depth >= record->state->depth)
        record->state->depth = base.record->state->depth + 1;
    record->state->base_paths += base.record->state->base_paths + 1;
    PUSH(sema, record->bases, base);
}

// : (attributes virtual? access-specifier? virtual? name ...?),+
void check_bases(Sema *sema, Class *record, const SynTag *tag) {
    Parser parser = parser_for(sema, tag->bases + 1);
    do {
        parse_attributes(&parser, NULL);
        Base base = {.access = (uint8_t)record->state->access,
                     .is_virtual = parser_accept(&parser, KW_VIRTUAL)};
        if (parser_accept(&parser, KW_PUBLIC))
            base.access = ACCESS_PUBLIC;
        else if (parser_accept(&parser, KW_PROTECTED))
            base.access = ACCESS_PROTECTED;
        else if (parser_accept(&parser, KW_PRIVATE))
            base.access = ACCESS_PRIVATE;
        base.is_virtual |= parser_accept(&parser, KW_VIRTUAL);
        const SynName *name = parse_type_name(&parser);
        if (parser.failed) break;
        if (!parser_accept(&parser, TOK_ELLIPSIS)) {
            add_base(sema, record, base, name);
            continue;
        }
        Expansion expansion;
        for (expansion_begin(sema, &expansion, pos_of(sema, name->token));
             expansion_next(sema, &expansion);)
            add_base(sema, record, base, name);
    } while (parser_accept(&parser, TOK_COMMA));
    record->decl.is_invalid |= !parser_expect(&parser, TOK_LBRACE);
}

// The first of `derived`'s direct bases that is or derives from `base`, or NULL.
static const Base *step_towards(const Class *derived, const Class *base) {
    if (derived->state->depth <= base->state->depth) return NULL;
    VEC_EACH (i, derived->bases) {
        const Base *step = &derived->bases.items[i];
        if (step->record == base || step_towards(step->record, base)) return step;
    }
    return NULL;
}

bool is_derived(Sema *sema, Class *derived, Class *base) {
    if (derived == base) return false;
    try_complete(sema, derived->decl.type, derived->decl.pos);
    return step_towards(derived, base);
}

bool is_same_or_derived(Sema *sema, Class *derived, Class *base) {
    return derived == base || is_derived(sema, derived, base);
}

bool has_virtual_path(Sema *sema, Class *derived, Class *base) {
    VEC_EACH (i, derived->bases) {
        const Base *step = &derived->bases.items[i];
        if (step->is_virtual ? is_same_or_derived(sema, step->record, base)
                             : has_virtual_path(sema, step->record, base))
            return true;
    }
    return false;
}

static uint32_t count_without_virtual(const Class *record, const Class *base) {
    uint32_t count = record == base;
    for (uint32_t i = 0; i < record->bases.count && count < 2; i++)
        if (!record->bases.items[i].is_virtual)
            count += count_without_virtual(record->bases.items[i].record, base);
    return count;
}

static bool check_base(Sema *sema, Class *derived, Class *base, bool checks_access, Pos pos) {
    uint32_t count = count_without_virtual(derived, base);
    VEC_EACH (i, derived->virtual_bases)
        count += count_without_virtual(derived->virtual_bases.items[i].record, base);
    const char *fault = count > 1 ? "an ambiguous" : NULL;
    if (!fault && checks_access && !is_accessible(sema, derived, base, ACCESS_PUBLIC, NULL))
        fault = "an inaccessible";
    if (fault)
        ERROR_AT(sema, pos, "'%s' is %s base of '%s'", show_decl(sema, &base->decl), fault,
                 show_decl(sema, &derived->decl));
    return !fault;
}

static Class *class_in(const Expr *expr) {
    if (expr->type->kind == TYPE_MEMBER_POINTER) return expr->type->owner->record;
    return (expr->type->kind == TYPE_POINTER ? expr->type->target : expr->type)->record;
}

// `expr` with its class replaced by `record`, across one derivation.
static Expr *cross(Sema *sema, CastKind kind, Expr *expr, Class *record, const Base *step) {
    Types *types = sema->types;
    Type *old = expr->type;
    Type *type = record->decl.type;
    if (old->kind == TYPE_MEMBER_POINTER)
        type = type_member_pointer(types, type, old->target);
    else if (old->kind == TYPE_POINTER)
        type = type_pointer(types, type_qualified(types, type, old->target->qualifiers));
    else
        type = type_qualified(types, type, old->qualifiers);
    Expr *cast = cast_expr(sema, kind, type, expr->category, expr);
    cast->cast.base = step;
    return cast;
}

static Expr *climb(Sema *sema, CastKind kind, Expr *expr, const Class *base) {
    while (class_in(expr) != base) {
        const Base *step = step_towards(class_in(expr), base);
        expr = cross(sema, kind, expr, step->record, step);
    }
    return expr;
}

static Expr *descend(Sema *sema, CastKind kind, Expr *expr, Class *derived) {
    if (class_in(expr) == derived) return expr;
    const Base *step = step_towards(derived, class_in(expr));
    return cross(sema, kind, descend(sema, kind, expr, step->record), derived, step);
}

static bool check_fixed_base(Sema *sema, Class *derived, Class *base, bool checks_access, Pos pos) {
    if (!check_base(sema, derived, base, checks_access, pos)) return false;
    if (!has_virtual_path(sema, derived, base)) return true;
    ERROR_AT(sema, pos,
             "'%s' is a virtual base of '%s', so only dynamic_cast can cross back from it",
             show_decl(sema, &base->decl), show_decl(sema, &derived->decl));
    return false;
}

Expr *convert_to_base(Sema *sema, Expr *expr, Class *base, bool checks_access) {
    if (is_error(expr) || class_in(expr) == base) return expr;
    if (!check_base(sema, class_in(expr), base, checks_access, expr->pos)) return sema->error;
    return climb(sema, CAST_TO_BASE, expr->type->kind == TYPE_CLASS ? to_glvalue(sema, expr) : expr,
                 base);
}

Expr *convert_to_derived(Sema *sema, Expr *expr, Class *derived, bool checks_access) {
    if (!check_fixed_base(sema, derived, class_in(expr), checks_access, expr->pos))
        return sema->error;
    return descend(sema, CAST_TO_DERIVED, expr, derived);
}

Expr *convert_member_pointer(Sema *sema, Expr *expr, Class *owner, bool checks_access) {
    Class *source = class_in(expr);
    if (source == owner) return expr;
    bool is_downward = is_derived(sema, owner, source);
    if (!check_fixed_base(sema, is_downward ? owner : source, is_downward ? source : owner,
                          checks_access, expr->pos))
        return sema->error;
    return is_downward ? descend(sema, CAST_MEMBER_TO_DERIVED, expr, owner)
                       : climb(sema, CAST_MEMBER_TO_BASE, expr, owner);
}

Expr *direct_base(Sema *sema, Expr *object, const Base *base) {
    return cross(sema, CAST_TO_BASE, object, base->record, base);
}
