// Parameter packs: expanding them, counting them and folding over them.
#include "sema/internal.h"

void expansion_begin(Sema *sema, Expansion *expansion, Pos pos) {
    *expansion = (Expansion){.outer = sema->frame.expansion, .pos = pos};
    sema->frame.expansion = expansion;
    // A pattern whose pack stays out of reach is itself an expansion.
    expansion->is_dependent = sema->frame.is_pattern;
}

bool expansion_next(Sema *sema, Expansion *expansion) {
    if (!expansion->has_begun) {
        expansion->has_begun = true;
        return true;
    }
    expansion->is_dependent = false;
    if (++expansion->index < expansion->count) return true;
    sema->frame.expansion = expansion->outer;
    // After an error, the pattern may have been given up before its pack was reached.
    if (!expansion->has_pack && !sema->frame.is_pattern && !diag_error_count(sema->context))
        ERROR_AT(sema, expansion->pos, "this expansion names no parameter pack");
    return false;
}

static void meet_unbound_pack(Expansion *expansion) {
    expansion->has_pack = true;
    expansion->is_dependent = true;
    expansion->count = 0;
}

// Whether a pack of this length has an element for the current round.
static bool meet_pack(Sema *sema, Name name, uint32_t count, Pos pos) {
    Expansion *expansion = sema->frame.expansion;
    if (!expansion) {
        ERROR_AT(sema, pos, "parameter pack '%s' is not expanded with '...'", spelling(sema, name));
        return false;
    }
    if (!expansion->has_pack) {
        expansion->has_pack = true;
        expansion->count = count;
        expansion->is_void = count == 0;
        expansion->is_dependent = false;
    } else if (count != expansion->count && !sema->frame.is_pattern) {
        ERROR_AT(sema, pos, "parameter packs of different lengths are expanded together");
        return false;
    }
    return expansion->index < count;
}

Argument bound_value(Sema *sema, const Bound *bound, Pos pos) {
    if (sema->frame.names_parameter) *sema->frame.names_parameter = true;
    if (!bound->syntax->is_pack) return bound->value;
    Expansion *expansion = sema->frame.expansion;
    if (!expansion && sema->frame.is_pattern) return placeholder_argument(sema, bound->syntax, 0);
    if (expansion && bound->value.kind != ARGUMENT_PACK) {
        meet_unbound_pack(expansion);
        return bound->value;
    }
    if (!meet_pack(sema, bound->decl.name, bound->value.elements.count, pos) || !expansion)
        return (Argument){0};
    Argument element = bound->value.elements.items[expansion->index];
    expansion->is_dependent |= element.is_expansion;
    element.is_expansion = false;
    return element;
}

Variable *pack_variable(Sema *sema, const Pack *pack, Pos pos) {
    if (pack->is_dependent) {
        if (sema->frame.expansion) meet_unbound_pack(sema->frame.expansion);
        fail_silently(sema);
        return NULL;
    }
    if (!meet_pack(sema, pack->decl.name, pack->variables.count, pos)) return NULL;
    return pack->variables.items[sema->frame.expansion->index];
}

// A generic lambda's body is checked late, but the expansion around it needs its length now.
void meet_packs_named(Sema *sema, TokenIndex body) {
    const Token *tokens = sema->tokens->tokens;
    for (TokenIndex at = body; at < tokens[body].partner; at++)
        if (tokens[at].kind == TOK_ELLIPSIS) return; // it expands them itself
    for (TokenIndex at = body; at < tokens[body].partner; at++) {
        for (const Scope *scope = sema->frame.scope->parent->parent;
             scope && tokens[at].kind == TOK_NAME; scope = scope->parent) {
            const Binding *found = scope_find(scope, tokens[at].name);
            if (!found) continue;
            if (found->decl->kind == DECL_PACK)
                pack_variable(sema, (Pack *)found->decl, tokens[at].pos);
            if (found->decl->kind == DECL_ARGUMENT)
                bound_value(sema, (Bound *)found->decl, tokens[at].pos);
            break;
        }
    }
}

Expansion *expansion_of(Sema *sema, const Lambda *lambda) {
    if (!lambda || !lambda->is_expanded) return NULL;
    Expansion *expansion = NEW(sema, Expansion);
    expansion->index = lambda->element;
    return expansion;
}

Expr *check_pack_size(Sema *sema, const SynExpr *syntax) {
    Pos pos = pos_of(sema, syntax->token);
    Lookup lookup = lookup_name(sema, syntax->name, LOOKUP_ANY);
    if (!lookup.first) return report_not_found(sema, syntax->name, &lookup);
    const Decl *decl = lookup.first->decl;
    if (decl->kind == DECL_PACK) {
        const Pack *pack = (const Pack *)decl;
        return pack->is_dependent ? fail_silently(sema)
                                  : size_expr(sema, pack->variables.count, pos);
    }
    if (decl->kind != DECL_ARGUMENT || !((const Bound *)decl)->syntax->is_pack)
        return ERROR_AT(sema, pos, "'%s' is not a parameter pack", spelling(sema, decl->name));
    const Argument *value = &((const Bound *)decl)->value;
    if (sema->frame.names_parameter) *sema->frame.names_parameter = true;
    return any_dependent(value, 1) ? fail_silently(sema)
                                   : size_expr(sema, value->elements.count, pos);
}

// Whether an operand of a binary fold is the one with the pack. Only checking it can tell.
static bool names_pack(Sema *sema, const SynExpr *operand) {
    Trial trial = {0};
    Frame saved = enter_trial(sema, &trial);
    Expansion expansion;
    expansion_begin(sema, &expansion, 0);
    check_expr(sema, operand);
    leave_trial(sema, saved);
    return expansion.has_pack;
}

static Expr *empty_fold(Sema *sema, TokenKind op, Pos pos) {
    if (op == TOK_AND || op == TOK_OR) return bool_expr(sema, op == TOK_AND, pos);
    if (op == TOK_COMMA) return discard(sema, bool_expr(sema, false, pos));
    return ERROR_AT(sema, pos, "a fold over '%s' has an empty pack and no initial value",
                    token_kind_text(op));
}

// ( pack op ... op init? ) groups from the right; ( init? op ... op pack ) from the left.
Expr *check_fold(Sema *sema, const SynExpr *syntax) {
    bool from_right = !syntax->right || (syntax->left && names_pack(sema, syntax->left));
    const SynExpr *pattern = from_right ? syntax->left : syntax->right;
    const SynExpr *initial = from_right ? syntax->right : syntax->left;
    Pos pos = pos_of(sema, syntax->token);
    ExprList operands = {0};
    Expansion expansion;
    for (expansion_begin(sema, &expansion, pos); expansion_next(sema, &expansion);) {
        Expr *operand = check_expr(sema, pattern);
        if (!expansion.is_void) PUSH(sema, operands, operand);
    }
    Expr *result = initial ? check_expr(sema, initial) : NULL;
    VEC_EACH (i, operands) {
        Expr *operand = operands.items[from_right ? operands.count - 1 - i : i];
        if (!result)
            result = operand;
        else if (from_right)
            result = build_binary(sema, syntax->op, operand, result, syntax->token);
        else
            result = build_binary(sema, syntax->op, result, operand, syntax->token);
    }
    return result ? result : empty_fold(sema, syntax->op, pos);
}
