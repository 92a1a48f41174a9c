// What using a function or variable sets off: checking what was put off until it was needed.
#include "sema/internal.h"

static bool is_lazy(const Function *function) {
    const Scope *scope = function->state->parameter_scope;
    return function->decl.is_library || function->is_implicit || function->state->is_defaulted ||
           (scope && scope->is_templated);
}

void mark_used(Sema *sema, Function *function, Pos pos) {
    FunctionState *state = function->state;
    if (!state || state->is_used || sema->frame.is_unevaluated) return;
    state->is_used = true;
    if (state->progress != NOT_CHECKED || function->builtin || !is_lazy(function)) return;
    state->origin = new_origin(sema, &function->decl, pos);
    PUSH(sema, sema->used, &function->decl);
}

void mark_variable_used(Sema *sema, Variable *variable, Pos pos) {
    if (variable->is_defined && !variable->deferred) return;
    const Type *type = variable->decl.type;
    if (type->is_dependent || (type->kind == TYPE_ARRAY && type->length == UNKNOWN_LENGTH))
        complete_variable(sema, variable, pos); // its initializer completes its type
    else if (!sema->frame.is_unevaluated &&
             (variable->deferred || variable->decl.scope->is_templated))
        PUSH(sema, sema->used, &variable->decl);
}

static Frame enter_function(Sema *sema, const Function *function, Pos pos) {
    const FunctionState *state = function->state;
    bool needs_origin = !state->origin && is_lazy(function);
    Frame saved =
        enter_definition(sema, state->parameter_scope, needs_origin ? &function->decl : NULL, pos);
    if (!needs_origin) sema->frame.origin = state->origin;
    sema->frame.expansion = expansion_of(sema, state->lambda);
    return saved;
}

static void find_body(Sema *sema, Function *function) {
    replay_definitions(sema, function->parent, function->decl.name);
    if (function->decl.instance) attach_instance_body(sema, function);
}

bool define_function(Sema *sema, Function *function, Pos pos) {
    FunctionState *state = function->state;
    if (!state || function->builtin) return false;
    if (state->progress == NOT_CHECKED && !function->decl.is_invalid && !state->is_deleted) {
        if (!state->body && !state->is_defaulted && !function->is_implicit)
            find_body(sema, function);
        if (!state->body && !state->is_defaulted && !function->is_implicit) return false;
        Frame saved = enter_function(sema, function, pos);
        if (state->body)
            check_body(sema, function);
        else
            synthesize_body(sema, function);
        sema->frame = saved;
    }
    return state->progress == CHECKED && function->body && !function->decl.is_invalid;
}

bool deduce_result(Sema *sema, Function *function, Pos pos) {
    if (!function->decl.type->is_dependent) return true;
    define_function(sema, function, pos);
    if (!function->decl.type->is_dependent) return !type_is_error(function->decl.type);
    if (!function->decl.is_invalid)
        ERROR_AT(sema, pos, "'%s' is used before its return type is deduced",
                 show_decl(sema, &function->decl));
    return false;
}

bool use_function(Sema *sema, Function *function, Pos pos) {
    FunctionState *state = function->state;
    if (!state) return true;
    analyse_defaulted(sema, function);
    if (state->is_deleted) {
        ERROR_AT(sema, pos, "'%s' is deleted", show_signature(sema, function));
        NOTE_AT(sema, function->decl.pos, "%s",
                state->deletion_reason ? state->deletion_reason : "it is deleted here");
        return false;
    }
    if (type_is_error(function->decl.type) || !deduce_result(sema, function, pos)) {
        fail_silently(sema);
        return false;
    }
    if (!state->is_trivial) mark_used(sema, function, pos);
    return true;
}

bool is_noexcept(Sema *sema, Function *function) {
    FunctionState *state = function->state;
    if (!state || function->builtin) return true;
    analyse_defaulted(sema, function);
    const Deferred *condition = state->noexcept_condition;
    if (!condition)
        return function->decl.type->traits.is_noexcept || function->role == ROLE_DESTRUCTOR;
    state->noexcept_condition = NULL;
    Frame saved = enter_definition(sema, condition->scope, NULL, 0);
    sema->frame.this_type = this_type_of(sema, function);
    FunctionTraits traits = function->decl.type->traits;
    traits.is_noexcept = evaluate_noexcept(sema, condition->token);
    function->decl.type = type_with_traits(sema->types, function->decl.type, traits);
    sema->frame = saved;
    return traits.is_noexcept;
}

Expr *default_argument(Sema *sema, Function *function, uint32_t index, Pos pos) {
    Deferred *deferred = function->state->defaults[index];
    if (deferred->checked) return deferred->checked;
    if (deferred->is_being_checked)
        return ERROR_AT(sema, pos, "this default argument needs itself");
    deferred->is_being_checked = true;
    Frame saved = enter_definition(sema, deferred->scope,
                                   deferred->scope->is_templated ? &function->decl : NULL, pos);
    Parser parser = parser_for(sema, deferred->token);
    const SynExpr *syntax = parse_initializer_clause(&parser);
    if (parser.kind != TOK_COMMA && parser.kind != TOK_RPAREN) parser_expect(&parser, TOK_RPAREN);
    deferred->checked = parser.failed
                            ? sema->error
                            : copy_initialize(sema, function->decl.type->parameters[index],
                                              check_expr(sema, syntax));
    sema->frame = saved;
    return deferred->checked;
}

static void check_function_now(Sema *sema, Function *function) {
    if (function->decl.is_invalid) return;
    for (uint32_t i = 0; function->state->defaults && i < function->decl.type->parameter_count; i++)
        if (function->state->defaults[i]) default_argument(sema, function, i, function->decl.pos);
    if (function->state->body) define_function(sema, function, function->decl.pos);
}

void check_postponed(Sema *sema, Decl *decl) {
    if (sema->frame.postponed)
        PUSH(sema, *sema->frame.postponed, decl);
    else if (decl->kind == DECL_FIELD)
        default_member_initializer(sema, (Field *)decl, decl->pos);
    else
        check_function_now(sema, (Function *)decl);
}

// The end of the program is a point of instantiation for everything.
void define_used(Sema *sema) {
    VEC_EACH (i, sema->used) {
        Decl *decl = sema->used.items[i];
        if (decl->kind == DECL_FUNCTION)
            define_function(sema, (Function *)decl, decl->pos);
        else
            complete_variable(sema, (Variable *)decl, decl->pos);
    }
}
