// Using a local variable or `this`, which inside a lambda means capturing it.
#include "sema/internal.h"

Expr *own_object(Sema *sema, const Function *function, Pos pos) {
    unsigned qualifiers =
        function->role == ROLE_CONSTRUCTOR ? 0 : function->decl.type->traits.object_qualifiers;
    Type *type = type_qualified(sema->types, function->parent->decl.type, qualifiers);
    return dereference(sema,
                       new_expr(sema, EXPR_THIS, type_pointer(sema->types, type), PRVALUE, pos));
}

// Local memory, which the work-group shares, is always captured by reference.
static bool is_local(const Variable *variable) {
    return variable->storage == STORAGE_AUTOMATIC || variable->storage == STORAGE_GROUP;
}

static Lambda *lambda_of(const Body *body) {
    return body ? body->function->state->lambda : NULL;
}

static const Capture *find_capture(const Lambda *lambda, const Variable *variable) {
    VEC_EACH (i, lambda->captures)
        if (lambda->captures.items[i].variable == variable) return &lambda->captures.items[i];
    return NULL;
}

static const Capture *add_capture(Sema *sema, Lambda *lambda, Variable *variable, Type *type,
                                  Expr *initializer) {
    if (is_error(initializer)) type = initializer->type;
    Field *field = add_field(sema, lambda->closure,
                             variable ? variable->decl.name : NAME_THIS_OBJECT, type, 0);
    field->decl.pos = initializer->pos;
    PUSH(sema, lambda->captures, (Capture){variable, field, initializer});
    return &VEC_LAST(lambda->captures);
}

// `outer` is the variable, or for no variable `this`, as the enclosing function sees it.
static const Capture *capture(Sema *sema, Lambda *lambda, Variable *variable, Expr *outer,
                              bool by_reference) {
    if (!variable && !by_reference) outer = dereference(sema, outer);
    if (is_error(outer) || (!variable && by_reference))
        return add_capture(sema, lambda, variable, outer->type, outer);
    if (outer->type->kind == TYPE_OPAQUE)
        return add_capture(sema, lambda, variable, NULL,
                           ERROR_AT(sema, outer->pos,
                                    "a lambda cannot capture '%s'; pass it as a parameter",
                                    show_type(sema, outer->type)));
    if (by_reference || outer->type->kind == TYPE_FUNCTION ||
        (variable && variable->storage == STORAGE_GROUP))
        return add_capture(sema, lambda, variable, type_reference(sema->types, outer->type), outer);
    Type *type = without_space(sema, variable ? type_referent(variable->decl.type) : outer->type);
    return add_capture(sema, lambda, variable, type, copy_memberwise(sema, type, outer));
}

// The variable, or for NULL `this`, as `body` sees it; NULL if it is out of reach.
static Expr *reach(Sema *sema, const Body *body, Variable *variable, Type *this_type, Pos pos) {
    Lambda *lambda = lambda_of(body);
    if (variable && body && variable->function == body->function)
        return variable_expr(sema, variable, pos);
    if (!body || !lambda)
        return variable || !this_type ? NULL : new_expr(sema, EXPR_THIS, this_type, PRVALUE, pos);
    const Capture *found = find_capture(lambda, variable);
    if (!found) {
        Expr *outer = lambda->default_capture && !lambda->is_closed
                          ? reach(sema, lambda->outer, variable, lambda->outer_this, pos)
                          : NULL;
        if (!outer) return NULL;
        found =
            capture(sema, lambda, variable, outer, !variable || lambda->default_capture == TOK_AMP);
    }
    Expr *field = field_expr(sema, own_object(sema, body->function, pos), found->field, pos);
    if (variable) return field;
    return field->type->kind == TYPE_CLASS ? address_of(sema, field) : to_prvalue(sema, field);
}

Expr *use_variable(Sema *sema, Variable *variable, Pos pos) {
    mark_variable_used(sema, variable, pos);
    if (variable->decl.type->is_dependent)
        return find_placeholder(variable->decl.type)
                   ? ERROR_AT(sema, pos, "'%s' is used before its type is deduced",
                              show_decl(sema, &variable->decl))
                   : fail_silently(sema);
    if (!is_local(variable) || sema->frame.is_unevaluated ||
        (sema->frame.is_constant && is_constant_variable(sema, variable)))
        return variable_expr(sema, variable, pos);
    Expr *expr = reach(sema, sema->frame.body, variable, NULL, pos);
    if (expr) return expr;
    if (type_is_error(variable->decl.type) || is_constant_variable(sema, variable))
        return variable_expr(sema, variable, pos);
    ERROR_AT(sema, pos,
             lambda_of(sema->frame.body) ? "'%s' is not captured by this lambda"
                                         : "'%s' is local to another function",
             show_decl(sema, &variable->decl));
    NOTE_AT(sema, variable->decl.pos, "it is declared here");
    return sema->error;
}

Expr *use_this(Sema *sema, Pos pos) {
    Type *type = sema->frame.this_type;
    if (!type) return ERROR_AT(sema, pos, "there is no 'this' outside a non-static member");
    Expr *expr = reach(sema, sema->frame.is_unevaluated ? NULL : sema->frame.body, NULL, type, pos);
    return expr ? expr : ERROR_AT(sema, pos, "'this' is not captured by this lambda");
}

// name = value: a variable that exists only as the closure's field.
static void capture_initialized(Sema *sema, Lambda *lambda, const SynCapture *syntax,
                                Scope *scope) {
    const SynExpr *written = syntax->initializer;
    Init init = written->kind == SYN_LIST || written->kind == SYN_BRACES
                    ? check_direct_init(sema, written)
                    : init_of(sema, INIT_COPY, check_expr(sema, written));
    Type *type = placeholder_type(sema, PATTERN_AUTO, NULL);
    type = deduce_declared_type(
        sema, syntax->by_reference ? type_reference(sema->types, type) : type, &init);
    Variable *variable = new_variable(sema, syntax->name, type, syntax->token);
    variable->function = NULL;
    bind_unique(sema, scope, &variable->decl, 0);
    add_capture(sema, lambda, variable, type, initialize(sema, type, &init));
}

// The local variable that a name stands for or is a part of, or NULL.
static Variable *local_named(Decl *decl) {
    Variable *variable = decl->kind == DECL_VARIABLE  ? (Variable *)decl
                         : decl->kind == DECL_SYNONYM ? ((Synonym *)decl)->variable
                                                      : NULL;
    return variable && is_local(variable) ? variable : NULL;
}

static void capture_variable(Sema *sema, Lambda *lambda, Variable *variable,
                             const SynCapture *syntax) {
    Pos pos = pos_of(sema, syntax->token);
    if (find_capture(lambda, variable) && variable && variable->decl.name == syntax->name)
        ERROR_AT(sema, pos, "'%s' is captured twice", spelling(sema, syntax->name));
    else if (!find_capture(lambda, variable))
        capture(sema, lambda, variable,
                variable ? use_variable(sema, variable, pos) : use_this(sema, pos),
                syntax->by_reference);
}

static void capture_named(Sema *sema, Lambda *lambda, const SynCapture *syntax) {
    const Binding *found = lookup_unqualified(sema, syntax->name, syntax->token, LOOKUP_ANY).first;
    if (found && found->decl->kind == DECL_PACK && syntax->is_expansion) {
        const Pack *pack = (Pack *)found->decl;
        VEC_EACH (i, pack->variables)
            capture_variable(sema, lambda, pack->variables.items[i], syntax);
    } else if (found && found->decl->kind == DECL_PACK) {
        Variable *element = pack_variable(sema, (Pack *)found->decl, pos_of(sema, syntax->token));
        if (element) capture_variable(sema, lambda, element, syntax);
    } else if (found && local_named(found->decl)) {
        capture_variable(sema, lambda, local_named(found->decl), syntax);
    } else {
        ERROR_AT(sema, pos_of(sema, syntax->token),
                 "'%s' is no local variable, so it cannot be captured",
                 spelling(sema, syntax->name));
    }
}

void add_written_captures(Sema *sema, Lambda *lambda, const SynCapture *first, Scope *scope) {
    for (const SynCapture *each = first; each; each = each->next) {
        if (each->initializer)
            capture_initialized(sema, lambda, each, scope);
        else if (each->name)
            capture_named(sema, lambda, each);
        else
            capture_variable(sema, lambda, NULL, each);
    }
}

static bool may_need_this(const Binding *first) {
    for (const Binding *each = first; each; each = each->next) {
        const Decl *decl = each->decl;
        if (decl->kind == DECL_FIELD || decl->kind == DECL_SYNONYM) return true;
        if (is_function_or_template(decl) &&
            takes_object(decl->kind == DECL_FUNCTION ? (const Function *)decl
                                                     : ((const Template *)decl)->prototype))
            return true;
    }
    return false;
}

// What cannot be copied is left out: the name may mean something else, and if not, its use fails.
static void capture_by_default(Sema *sema, Lambda *lambda, Variable *variable, Pos pos) {
    if (find_capture(lambda, variable) || (variable && variable->decl.type->is_dependent)) return;
    Expr *outer = reach(sema, lambda->outer, variable, lambda->outer_this, pos);
    if (!outer) return;
    bool by_reference = !variable || lambda->default_capture == TOK_AMP;
    Trial trial = {0};
    Frame saved = enter_trial(sema, &trial);
    if (!by_reference && outer->type->kind != TYPE_FUNCTION)
        copy_memberwise(sema, outer->type, outer);
    if (leave_trial(sema, saved)) capture(sema, lambda, variable, outer, by_reference);
}

static void capture_name(Sema *sema, Lambda *lambda, TokenIndex at) {
    const Token *token = &sema->tokens->tokens[at];
    Trial trial = {0};
    Frame saved = enter_trial(sema, &trial);
    Lookup lookup = lookup_unqualified(sema, token->name, at, LOOKUP_ANY);
    leave_trial(sema, saved);
    if (!lookup.first || lookup.first->scope == sema->frame.scope) return;
    Decl *decl = lookup.first->decl;
    if (lookup.naming && may_need_this(lookup.first))
        capture_by_default(sema, lambda, NULL, token->pos);
    else if (local_named(decl))
        capture_by_default(sema, lambda, local_named(decl), token->pos);
    else if (decl->kind == DECL_PACK)
        VEC_EACH (i, ((Pack *)decl)->variables)
            capture_by_default(sema, lambda, ((Pack *)decl)->variables.items[i], token->pos);
}

// A generic lambda's body is checked only when it is called, so its tokens say what it captures.
// The current scope is that of its parameters.
void capture_what_is_named(Sema *sema, Lambda *lambda, TokenIndex body) {
    const Token *tokens = sema->tokens->tokens;
    for (TokenIndex at = body + 1; lambda->default_capture && at < tokens[body].partner; at++) {
        TokenKind before = tokens[at - 1].kind;
        if (tokens[at].kind == KW_THIS) capture_by_default(sema, lambda, NULL, tokens[at].pos);
        if (tokens[at].kind == TOK_NAME && before != TOK_DOT && before != TOK_ARROW)
            capture_name(sema, lambda, at);
    }
}
