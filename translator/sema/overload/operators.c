// Operators on classes and enums ([over.match.oper]).
#include "sema/internal.h"

typedef VEC(Type *) TypeList;

static Name overloaded_name(Sema *sema, TokenKind op) {
    if (op == TOK_LBRACKET) return NAME_OP_INDEX;
    if (!sema->operator_names[op]) sema->operator_names[op] = operator_name(sema->context, op);
    return sema->operator_names[op];
}

static bool modifies_first(TokenKind op) {
    return is_assignment(op) || op == TOK_INCREMENT || op == TOK_DECREMENT;
}

// These keep their built-in meaning whenever no overload fits.
static bool falls_back(TokenKind op, uint32_t count) {
    return op == TOK_COMMA || op == TOK_AND || op == TOK_OR || op == TOK_NOT ||
           (op == TOK_AMP && count == 1);
}

static void add_operand_type(Sema *sema, TypeList *types, Type *type, bool is_modified) {
    if (is_modified && type->kind != TYPE_LVALUE_REFERENCE) return;
    if (!is_modified) type = promoted_type(sema, type_decayed(sema->types, type_referent(type)));
    if (type_is_scalar(type_referent(type))) PUSH(sema, *types, type);
}

// What a built-in operator could take this operand as.
static TypeList operand_types(Sema *sema, const Expr *operand, bool is_modified) {
    TypeList types = {0};
    if (operand->type->kind != TYPE_CLASS) {
        add_operand_type(sema, &types, type_with_category(sema, operand), is_modified);
        return types;
    }
    BindingList functions = conversion_functions(sema, operand->type->record, NULL);
    VEC_EACH (i, functions) {
        Function *function = (Function *)functions.items[i]->decl;
        if (function->decl.kind == DECL_FUNCTION && !function->state->is_explicit &&
            deduce_result(sema, function, operand->pos))
            add_operand_type(sema, &types, function->decl.type->target, is_modified);
    }
    return types;
}

// The built-in operator itself says which combinations of types it takes.
static void try_builtin_candidate(Sema *sema, OverloadSet *set, TokenKind op, Type *left,
                                  Type *right) {
    Type *types[] = {left, right};
    Expr stand_ins[2];
    Expr *operands[2] = {NULL, NULL};
    for (uint32_t i = 0; i < set->count && i < COUNT_OF(types); i++) {
        stand_ins[i] = typed_operand(types[i], set->pos);
        operands[i] = is_null_constant(set->operands[i]) ? set->operands[i] : &stand_ins[i];
    }
    Trial trial = {0};
    Frame saved = enter_trial(sema, &trial);
    builtin_operator(sema, op, operands, set->count, set->pos);
    if (!leave_trial(sema, saved)) return;
    bool is_offset = op == TOK_LBRACKET || op == TOK_PLUS || op == TOK_MINUS;
    for (uint32_t i = 0; set->count == 2 && i < 2; i++)
        if (types[1 - i]->kind == TYPE_POINTER && types[i]->kind != TYPE_POINTER)
            types[i] = is_offset ? basic_type(sema, TYPE_LONG) : types[1 - i];
    add_builtin_candidate(sema, set, types[0], types[1]);
}

static void add_builtin_candidates(Sema *sema, OverloadSet *set, TokenKind op) {
    TypeList lefts = operand_types(sema, set->operands[0], modifies_first(op));
    TypeList rights = lefts.count && set->count == 2 ? operand_types(sema, set->operands[1], false)
                                                     : (TypeList){0};
    VEC_EACH (i, lefts) {
        if (set->count == 1) try_builtin_candidate(sema, set, op, lefts.items[i], NULL);
        VEC_EACH (j, rights) try_builtin_candidate(sema, set, op, lefts.items[i], rights.items[j]);
    }
}

// With no class among the operands, only a function that names one of the enums takes part.
static void drop_without_enum(Sema *sema, OverloadSet *set) {
    for (uint32_t i = set->first_candidate; i < sema->candidates.count; i++) {
        Candidate *candidate = &sema->candidates.items[i];
        bool names_enum = candidate->rejection;
        for (uint32_t k = 0; !names_enum && k < set->count; k++)
            names_enum =
                set->operands[k]->type->kind == TYPE_ENUM &&
                type_referent(candidate->function->decl.type->parameters[k])->unqualified ==
                    set->operands[k]->type->unqualified;
        if (names_enum) continue;
        candidate->rejection = REJECTED_RESULT;
        set->viable_count--;
    }
}

static void add_declared_operators(Sema *sema, OverloadSet *set, TokenKind op, TokenIndex token) {
    Name name = overloaded_name(sema, op);
    Type *left = set->operands[0]->type;
    if (left->kind == TYPE_CLASS &&
        (try_complete(sema, left, set->pos) || left->record->state->members)) {
        set->has_invalid = left->record->decl.is_invalid;
        add_candidates(sema, set, lookup_member(sema, left->record, name, token).first);
    }
    if (op == TOK_ASSIGN || op == TOK_LBRACKET || op == TOK_ARROW) return;
    const Binding *visible = lookup_unqualified(sema, name, token, LOOKUP_OPERATOR).first;
    add_candidates(sema, set, visible);
    add_associated_candidates(sema, set, name, visible);
}

static Expr *apply_choice(Sema *sema, const Candidate *chosen, TokenKind op, Expr **operands,
                          uint32_t count, Pos pos) {
    if (!chosen->function) {
        for (uint32_t i = 0; i < count; i++)
            if (operands[i]->type->kind == TYPE_CLASS)
                operands[i] = copy_initialize(sema, chosen->operand_types[i], operands[i]);
        return any_error(operands, count) ? sema->error
                                          : builtin_operator(sema, op, operands, count, pos);
    }
    uint32_t first = takes_object(chosen->function);
    ExprList arguments = {operands + first, count - first, count - first};
    Expr *call = call_chosen(sema, chosen, first ? operands[0]->type->record : NULL,
                             first ? operands[0] : NULL, arguments, pos);
    if (call->kind == EXPR_CALL && is_assignment(op)) call->flags |= EXPR_IS_RIGHT_TO_LEFT;
    return call;
}

// C assigns any struct as bytes, even a volatile one.
static Expr *assign_struct(Sema *sema, Expr *left, Expr *right, Pos pos) {
    if (left->category != LVALUE || type_is_const(left->type))
        return ERROR_AT(sema, pos, "this '%s' cannot be changed", show_type(sema, left->type));
    if (right->type->unqualified != left->type->unqualified)
        return report_no_conversion(sema, right, left->type);
    return assignment_expr(sema, left, to_glvalue(sema, right), pos);
}

Expr *build_operator(Sema *sema, TokenKind op, Expr **operands, uint32_t count, TokenIndex token) {
    if (any_error(operands, count)) return sema->error;
    Pos pos = pos_of(sema, token);
    TypeKind left = operands[0]->type->kind;
    TypeKind right = operands[count - 1]->type->kind;
    bool has_class = left == TYPE_CLASS || right == TYPE_CLASS;
    if (sema->is_c && op == TOK_ASSIGN && left == TYPE_CLASS)
        return assign_struct(sema, operands[0], operands[1], pos);
    if ((!has_class && left != TYPE_ENUM && right != TYPE_ENUM) || op == TOK_DOT_STAR ||
        (op == TOK_ASSIGN && left != TYPE_CLASS))
        return builtin_operator(sema, op, operands, count, pos);
    OverloadSet set = overloads_open(sema, FORM_OPERATOR, operands, count, pos);
    add_declared_operators(sema, &set, op, token);
    if (!has_class) drop_without_enum(sema, &set);
    bool is_builtin = !set.viable_count && (!has_class || falls_back(op, count));
    if (!is_builtin && !falls_back(op, count) && op != TOK_ASSIGN && op != TOK_ARROW)
        add_builtin_candidates(sema, &set, op);
    Choice choice = choose_candidate(sema, &set);
    Expr *failure = NULL;
    if (!is_builtin && choice.outcome != CHOICE_FOUND)
        failure = !wants_message(sema)
                      ? fail_silently(sema)
                      : report_choice(sema, &set, choice.outcome,
                                      arena_printf(sema->arena, "use of '%s'",
                                                   spelling(sema, overloaded_name(sema, op))));
    overloads_close(sema, &set);
    if (failure) return failure;
    return is_builtin ? builtin_operator(sema, op, operands, count, pos)
                      : apply_choice(sema, &choice.best, op, operands, count, pos);
}
