// Lambdas: a closure class, its call operator, and the conversion to a function pointer.
#include "sema/internal.h"

// The call operator's declaration, as a class would have written it.
static SynType *operator_syntax(Sema *sema, const SynExpr *syntax) {
    SynDerivation *function = arena_copy(sema->arena, syntax->lambda->function, sizeof *function);
    function->flags = function->flags & SPEC_MUTABLE ? 0 : SPEC_CONST;
    SynName *name = NEW(sema, SynName);
    *name = (SynName){.kind = SYN_OPERATOR, .name = NAME_OP_CALL, .token = syntax->token};
    SynType *type = NEW(sema, SynType);
    type->specifiers =
        (SynSpecifiers){.kind = SYN_AUTO, .flags = SPEC_CONSTEXPR, .token = syntax->token};
    type->declarator =
        (SynDeclarator){.name = name, .derivations = function, .token = syntax->token};
    return type;
}

// The template that `auto` parameters make of the call operator, or NULL if it has none.
static Template *operator_template(Sema *sema, Lambda *lambda, const SynType *syntax) {
    Template *template = NULL;
    for (const SynParameter *each = syntax->declarator.derivations->parameters; each;
         each = each->next) {
        if (each->type.specifiers.kind != SYN_AUTO) continue;
        if (!template) template = new_template(sema, syntax->specifiers.token);
        TokenIndex token = each->type.specifiers.token;
        SynTemplateParameter *invented = NEW(sema, SynTemplateParameter);
        *invented = (SynTemplateParameter){.name = auto_parameter_name(sema, token),
                                           .is_pack = each->type.declarator.is_pack,
                                           .token = token};
        PUSH(sema, template->parameters, (TemplateParameter){.syntax = invented});
    }
    if (!template) return NULL;
    template->kind = TEMPLATE_FUNCTION;
    template->syntax = syntax;
    template->lambda = lambda;
    template->definition = template;
    template->decl.scope = lambda->closure->state->members;
    return template;
}

static void define_generic_operator(Sema *sema, Lambda *lambda, Template *template,
                                    TokenIndex body) {
    template->body = body;
    make_prototype(sema, template, lambda->closure);
    lambda->call_operator = &template->decl;
    sema->frame.scope = template->prototype->state->parameter_scope;
    if (lambda->is_expanded) meet_packs_named(sema, body);
    capture_what_is_named(sema, lambda, body);
}

// The body is a part of the enclosing expression, and of any pack expansion around it.
static void define_operator(Sema *sema, Lambda *lambda, const SynType *syntax, TokenIndex body) {
    Function *function = new_function(sema, syntax, NULL, lambda->closure);
    function->decl.scope = lambda->closure->state->members;
    function->state->lambda = lambda;
    function->state->body = body;
    lambda->call_operator = &function->decl;
    if (!function->decl.is_invalid) {
        Frame outer = sema->frame;
        sema->frame = (Frame){.scope = function->state->parameter_scope,
                              .trial = outer.trial,
                              .expansion = outer.expansion,
                              .origin = outer.origin};
        check_body(sema, function);
    }
    lambda->closure->decl.is_invalid |= function->decl.is_invalid;
}

static Lambda *begin_lambda(Sema *sema, const SynExpr *syntax) {
    Lambda *lambda = NEW(sema, Lambda);
    Class *closure = lambda->closure = new_class(sema, NAME_NONE, syntax->token, false);
    closure->is_closure = true;
    closure->state->lambda = lambda;
    begin_class(sema, closure, sema->frame.scope);
    lambda->outer = sema->frame.body;
    lambda->outer_this = lambda->this_type = sema->frame.this_type;
    lambda->default_capture = syntax->lambda->default_capture;
    lambda->is_expanded = sema->frame.expansion;
    if (lambda->is_expanded) lambda->element = sema->frame.expansion->index;
    return lambda;
}

// Where a lambda holds a copy of *this, that copy is as const as the closure.
static void adjust_this_type(Sema *sema, Lambda *lambda, const SynLambda *syntax) {
    VEC_EACH (i, lambda->captures) {
        const Capture *capture = &lambda->captures.items[i];
        if (!capture->variable && capture->field->decl.type->kind == TYPE_CLASS &&
            !(syntax->function->flags & SPEC_MUTABLE))
            lambda->this_type = type_pointer(
                sema->types, type_qualified(sema->types, capture->field->decl.type, QUAL_CONST));
    }
}

Expr *check_lambda(Sema *sema, const SynExpr *syntax) {
    Frame saved = sema->frame;
    Lambda *lambda = begin_lambda(sema, syntax);
    Class *closure = lambda->closure;
    Scope *scope = new_scope(sema, SCOPE_BLOCK, saved.scope, NULL);
    add_written_captures(sema, lambda, syntax->lambda->captures, scope);
    adjust_this_type(sema, lambda, syntax->lambda);
    sema->frame.scope = scope;
    const SynType *declaration = operator_syntax(sema, syntax);
    Template *template = operator_template(sema, lambda, declaration);
    if (template)
        define_generic_operator(sema, lambda, template, syntax->lambda->body);
    else
        define_operator(sema, lambda, declaration, syntax->lambda->body);
    sema->frame = saved;
    lambda->is_closed = true;
    bind_decl(sema, closure->state->members, lambda->call_operator, 0);
    complete_class(sema, closure);
    if (closure->decl.is_invalid || (saved.expansion && saved.expansion->is_void))
        return fail_silently(sema);
    ExprList initializers = {0};
    VEC_EACH (i, lambda->captures) PUSH(sema, initializers, lambda->captures.items[i].initializer);
    return new_aggregate(sema, closure->decl.type, initializers, closure->decl.pos);
}

// A member of the closure whose body is `return value;`.
static Function *new_helper(Sema *sema, Class *closure, Name name, Type *type, Expr *value) {
    Function *function = blank_function(sema, name, type, closure->decl.pos);
    function->decl.scope = closure->state->members;
    function->parent = closure;
    function->is_constexpr = function->is_implicit = true;
    add_unnamed_parameters(sema, function);
    function->body = new_stmt(sema, STMT_BLOCK, closure->decl.pos);
    function->body->first = new_stmt(sema, STMT_RETURN, closure->decl.pos);
    function->body->first->value = value;
    function->state->progress = CHECKED;
    return function;
}

static Function *operator_for(Sema *sema, const Lambda *lambda, Type *target) {
    if (lambda->call_operator->kind == DECL_FUNCTION) return (Function *)lambda->call_operator;
    if (!target || target->kind != TYPE_POINTER || target->target->kind != TYPE_FUNCTION)
        return NULL;
    Template *template = (Template *)lambda->call_operator;
    DeductionSource source = {
        .pos = template->decl.pos,
        .function_type =
            type_with_traits(sema->types, target->target, template->prototype->decl.type->traits)};
    return deduce_function(sema, template, &source, NULL);
}

void declare_lambda_conversion(Sema *sema, Lambda *lambda, Type *target) {
    Class *closure = lambda->closure;
    Pos pos = closure->decl.pos;
    Function *callee = lambda->captures.count || lambda->default_capture
                           ? NULL
                           : operator_for(sema, lambda, target);
    if (!callee || !deduce_result(sema, callee, pos)) return;
    Type *type = type_with_traits(sema->types, callee->decl.type,
                                  (FunctionTraits){.is_noexcept = is_noexcept(sema, callee)});
    Type *pointer = type_pointer(sema->types, type);
    for (const Binding *each = scope_find(closure->state->members, NAME_CONVERSION); each;
         each = each->next)
        if (each->decl->type->target == pointer) return;
    Expr *object = to_glvalue(sema, new_aggregate(sema, closure->decl.type, (ExprList){0}, pos));
    Expr *call = call_result(sema, type->target, (Call){.function = callee, .object = object}, pos);
    if (is_error(call)) return;
    call->flags |= EXPR_FORWARDS_PARAMETERS;
    Function *invoker = new_helper(sema, closure, name_of(sema->context, "invoke"), type, call);
    FunctionTraits traits = {.object_qualifiers = QUAL_CONST, .is_noexcept = true};
    Function *conversion = new_helper(sema, closure, NAME_CONVERSION,
                                      type_function(sema->types, pointer, NULL, 0, traits),
                                      address_of(sema, function_expr(sema, invoker, pos)));
    conversion->role = ROLE_CONVERSION;
    bind_decl(sema, closure->state->members, &conversion->decl, 0);
    closure->state->has_conversion = true;
}
