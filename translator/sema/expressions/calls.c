// Calls: choosing the function, and passing the arguments.
#include "sema/internal.h"

static Expr *pass_to_ellipsis(Sema *sema, Expr *argument) {
    argument = to_prvalue(sema, resolve_value(sema, argument));
    Type *type = argument->type;
    if (type->kind == TYPE_VOID) return ERROR_AT(sema, argument->pos, "an argument cannot be void");
    if (type->kind == TYPE_CLASS)
        return sema->frame.is_unevaluated ? argument : copy_initialize(sema, type, argument);
    if (type->kind == TYPE_HALF || type->kind == TYPE_FLOAT)
        return convert_arithmetic(sema, argument, basic_type(sema, TYPE_DOUBLE));
    if (type->kind == TYPE_NULLPTR)
        return copy_initialize(sema, type_pointer(sema->types, basic_type(sema, TYPE_VOID)),
                               argument);
    if (type->kind == TYPE_ENUM)
        return convert_arithmetic(sema, argument, type->enumeration->promoted);
    return promote(sema, argument);
}

static Expr *pass_argument(Sema *sema, Type *parameter, Expr *argument) {
    Expr *value = copy_initialize(sema, parameter, argument);
    return is_error(value) || require_destructor(sema, parameter, NULL, argument->pos)
               ? value
               : sema->error;
}

bool pass_arguments(Sema *sema, Function *function, Type *type, ExprList arguments, Call *call,
                    Pos pos) {
    uint32_t least =
        function && function->state ? function->state->required : type->parameter_count;
    if (arguments.count < least ||
        (arguments.count > type->parameter_count && !type->traits.is_variadic)) {
        ERROR_AT(sema, pos, "this function takes %u arguments, not %u", type->parameter_count,
                 arguments.count);
        return false;
    }
    call->count = arguments.count > type->parameter_count ? arguments.count : type->parameter_count;
    call->arguments = ARENA_ARRAY(sema->arena, Expr *, call->count);
    for (uint32_t i = 0; i < call->count; i++) {
        if (i >= arguments.count)
            call->arguments[i] = default_argument(sema, function, i, pos);
        else if (i >= type->parameter_count)
            call->arguments[i] = pass_to_ellipsis(sema, arguments.items[i]);
        else
            call->arguments[i] = pass_argument(sema, type->parameters[i], arguments.items[i]);
    }
    if (!any_error(call->arguments, call->count)) return true;
    fail_silently(sema);
    return false;
}

Expr *call_result(Sema *sema, Type *result, Call call, Pos pos) {
    if (result->kind == TYPE_CLASS && !sema->frame.is_unevaluated &&
        !require_complete(sema, result, pos, "the result of this call"))
        return sema->error;
    Expr shape = typed_operand(result, pos);
    Expr *expr = new_expr(sema, EXPR_CALL, shape.type, shape.category, pos);
    expr->call = call;
    return expr;
}

static Expr *trivial_member(Sema *sema, const Function *function, const Call *call, Pos pos) {
    if (function->role == ROLE_DESTRUCTOR) return discard(sema, call->object);
    return assignment_expr(sema, call->object, call->arguments[0], pos);
}

// A direct call, with no dispatch.
Expr *build_call(Sema *sema, Function *function, Expr *object, ExprList arguments, Pos pos) {
    if (!use_function(sema, function, pos)) return sema->error;
    Call call = {.function = function};
    if (takes_object(function))
        call.object = convert_to_base(sema, to_glvalue(sema, object), function->parent, false);
    if ((call.object && is_error(call.object)) ||
        !pass_arguments(sema, function, function->decl.type, arguments, &call, pos))
        return sema->error;
    if (call.object && function->state->is_trivial)
        return trivial_member(sema, function, &call, pos);
    Expr *expr = call_result(sema, function->decl.type->target, call, pos);
    return call.object ? expr : after_object(sema, object, expr);
}

Expr *call_chosen(Sema *sema, const Candidate *chosen, Class *naming, Expr *object,
                  ExprList arguments, Pos pos) {
    Function *function = chosen->function;
    bool is_method = takes_object(function);
    if (!check_access(sema, chosen->binding, naming, is_method ? object->type->record : NULL, pos))
        return sema->error;
    if (is_method) {
        object = convert_to_base(sema, object, naming, false);
        if (chosen->binding)
            object = convert_to_base(sema, object, scope_class(chosen->binding->scope), false);
    }
    Expr *expr = build_call(sema, function, object, arguments, pos);
    if (function->is_virtual && expr->kind == EXPR_CALL) expr->flags |= EXPR_IS_VIRTUAL;
    return expr;
}

static void add_conversions_to(Sema *sema, OverloadSet *set, Class *record, Type *type) {
    BindingList functions = conversion_functions(sema, record, type);
    set->target = type;
    VEC_EACH (i, functions) {
        Decl *decl = functions.items[i]->decl;
        if (decl->kind == DECL_TEMPLATE || decl->type->target == type)
            add_candidate(sema, set, decl, functions.items[i]);
    }
}

static Expr *report_failed_call(Sema *sema, const OverloadSet *set, Outcome outcome,
                                const Overloads *overloads) {
    if (!wants_message(sema)) return fail_silently(sema);
    const Lookup *lookup = &overloads->lookup;
    if (!lookup->first && !set->has_invalid && sema->candidates.count == set->first_candidate)
        return report_not_found(
            sema, &(SynName){.name = overloads->name, .token = overloads->token}, lookup);
    return report_choice(sema, set, outcome,
                         arena_printf(sema->arena, "call to '%s'",
                                      lookup->first ? show_decl(sema, lookup->first->decl)
                                                    : spelling(sema, overloads->name)));
}

static Choice choose_function(Sema *sema, const Overloads *overloads, ExprList operands, Pos pos) {
    const Lookup *lookup = &overloads->lookup;
    OverloadSet set = overloads_open(sema, lookup->naming ? FORM_MEMBER : FORM_PLAIN,
                                     operands.items, operands.count, pos);
    set.explicit_arguments = overloads->explicit_arguments;
    set.has_invalid = lookup->naming && lookup->naming->decl.is_invalid;
    if (overloads->conversion_type && lookup->naming)
        add_conversions_to(sema, &set, lookup->naming, overloads->conversion_type);
    else
        add_candidates(sema, &set, lookup->first);
    if (overloads->wants_adl) add_associated_candidates(sema, &set, overloads->name, lookup->first);
    add_builtin_functions(sema, &set, lookup, overloads->token);
    Choice choice = choose_candidate(sema, &set);
    if (choice.outcome != CHOICE_FOUND) report_failed_call(sema, &set, choice.outcome, overloads);
    overloads_close(sema, &set);
    return choice;
}

static ExprList with_object(Sema *sema, Expr *object, ExprList arguments) {
    ExprList operands = {ARENA_ARRAY(sema->arena, Expr *, arguments.count + 1), arguments.count + 1,
                         arguments.count + 1};
    operands.items[0] = object;
    VEC_EACH (i, arguments) operands.items[i + 1] = arguments.items[i];
    return operands;
}

static Expr *call_overloads(Sema *sema, const Overloads *overloads, ExprList arguments, Pos pos) {
    Class *naming = overloads->lookup.naming;
    Expr *object = overloads->object;
    if (overloads->name == NAME_DESTRUCTOR && !naming) // that of a scalar does nothing
        return arguments.count ? ERROR_AT(sema, pos, "a destructor takes no arguments")
                               : discard(sema, object);
    // A lambda captures `this` only if the function that is chosen needs it.
    bool implies_this = naming && !object && this_is_a(sema, naming);
    Expr stand_in =
        implies_this
            ? typed_operand(type_reference(sema->types, sema->frame.this_type->target), pos)
            : (Expr){0};
    Choice choice = choose_function(
        sema, overloads,
        naming ? with_object(sema, implies_this ? &stand_in : object, arguments) : arguments, pos);
    if (choice.outcome != CHOICE_FOUND) return sema->error;
    if (takes_object(choice.best.function) && !object) {
        if (!implies_this)
            return ERROR_AT(sema, pos, "'%s' is a non-static member, and there is no object here",
                            show_decl(sema, &choice.best.function->decl));
        object = dereference(sema, use_this(sema, pos));
        if (is_error(object)) return object;
    }
    Expr *call = call_chosen(sema, &choice.best, naming, object, arguments, pos);
    if (overloads->is_qualified && call->kind == EXPR_CALL)
        call->flags &= (uint8_t)~EXPR_IS_VIRTUAL;
    return call;
}

static Expr *call_indirectly(Sema *sema, Expr *pointer, Expr *object, ExprList arguments, Pos pos) {
    Type *type = pointer->type->target;
    Call call = {.pointer = pointer, .object = object};
    return pass_arguments(sema, NULL, type, arguments, &call, pos)
               ? call_result(sema, type->target, call, pos)
               : sema->error;
}

static bool has_call_operator(Sema *sema, Type *type, TokenIndex token) {
    if (type->kind != TYPE_CLASS) return false;
    try_complete(sema, type, pos_of(sema, token));
    return lookup_member(sema, type->record, NAME_OP_CALL, token).first ||
           type->record->decl.is_invalid;
}

Expr *call_with(Sema *sema, Expr *callee, ExprList arguments, TokenIndex token) {
    Pos pos = pos_of(sema, token);
    if (is_error(callee) || any_error(arguments.items, arguments.count)) return sema->error;
    if (has_call_operator(sema, callee->type, token))
        return call_with(
            sema, member_named(sema, callee, &(SynName){.name = NAME_OP_CALL, .token = token}),
            arguments, token);
    if (callee->kind == EXPR_OVERLOADS)
        return call_overloads(sema, callee->overloads, arguments, pos);
    if (callee->kind == EXPR_MEMBER_AT && callee->type->kind == TYPE_FUNCTION)
        return call_indirectly(sema, callee->binary.right, callee->binary.left, arguments, pos);
    Expr *pointer = callee->type->kind == TYPE_CLASS && callee->type->record->state->has_conversion
                        ? to_pointer(sema, callee)
                        : to_prvalue(sema, resolve_value(sema, callee));
    if (is_error(pointer)) return pointer;
    if (pointer->type->kind != TYPE_POINTER || pointer->type->target->kind != TYPE_FUNCTION)
        return ERROR_AT(sema, pos, "'%s' is not a function, so it cannot be called",
                        show_type(sema, callee->type));
    return call_indirectly(sema, pointer, NULL, arguments, pos);
}

Expr *call_by_name(Sema *sema, Name name, Arguments *explicit_arguments, ExprList arguments,
                   TokenIndex token, bool only_by_adl) {
    if (any_error(arguments.items, arguments.count)) return sema->error;
    Overloads overloads = {.name = name,
                           .token = token,
                           .explicit_arguments = explicit_arguments,
                           .wants_adl = only_by_adl};
    if (!only_by_adl) overloads.lookup = lookup_unqualified(sema, name, token, LOOKUP_OPERATOR);
    return call_overloads(sema, &overloads, arguments, pos_of(sema, token));
}

Expr *check_call(Sema *sema, const SynExpr *syntax) {
    Expr *callee;
    if (syntax->left->kind == SYN_NAME) {
        const SynName *name = syntax->left->name;
        Lookup lookup = lookup_name(sema, name, LOOKUP_ANY);
        Type *type = type_found(sema, name, &lookup);
        if (type) {
            ExprList values = check_expr_list(sema, syntax->right);
            return construct_value(sema, type,
                                   &(Init){INIT_DIRECT, pos_of(sema, syntax->token), values.items,
                                           values.count, NULL});
        }
        callee = check_name(sema, name, lookup, true);
    } else {
        callee = check_expr(sema, syntax->left);
    }
    return call_with(sema, callee, check_expr_list(sema, syntax->right), syntax->token);
}
