// Function types, and the variables of their parameters.
#include "sema/internal.h"

static Type *adjust_parameter(Sema *sema, Type *type, Pos pos) {
    if (find_placeholder(type)) return without_pattern(sema, type, pos);
    if (type->kind == TYPE_VOID) return TYPE_ERROR_AT(sema, pos, "a parameter cannot be void");
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)
        return type_decayed(sema->types, type);
    return without_space(sema, type);
}

static Variable *new_parameter(Sema *sema, const SynParameter *syntax) {
    const SynDeclarator *declarator = &syntax->type.declarator;
    Pos pos = pos_of(sema, syntax->type.specifiers.token);
    Type *type = adjust_parameter(sema, resolve_type(sema, &syntax->type), pos);
    Variable *variable = new_variable(sema, declarator->name ? declarator->name->name : NAME_NONE,
                                      type, declarator->token);
    variable->is_parameter = true;
    return variable;
}

static void add_parameter(Sema *sema, Signature *signature, Variable *variable,
                          TokenIndex default_argument) {
    PUSH(sema, signature->parameters, variable);
    if (!default_argument && !signature->defaults.count) return;
    while (signature->defaults.count + 1 < signature->parameters.count)
        PUSH(sema, signature->defaults, NULL);
    PUSH(sema, signature->defaults, default_argument ? defer(sema, default_argument) : NULL);
}

static void add_pack(Sema *sema, Signature *signature, const SynParameter *syntax) {
    const SynDeclarator *declarator = &syntax->type.declarator;
    Pack *pack = NEW(sema, Pack);
    init_decl(sema, &pack->decl, DECL_PACK, declarator->name ? declarator->name->name : NAME_NONE,
              declarator->token);
    Expansion expansion;
    for (expansion_begin(sema, &expansion, pack->decl.pos); expansion_next(sema, &expansion);) {
        Variable *variable = new_parameter(sema, syntax);
        if (expansion.is_void) continue;
        if (expansion.is_dependent && !type_is_error(variable->decl.type)) {
            pack->is_dependent = true;
            pack->decl.type = variable->decl.type =
                expansion_pattern(sema, variable->decl.type->unqualified);
        }
        PUSH(sema, pack->variables, variable);
        add_parameter(sema, signature, variable, 0);
    }
    bind_unique(sema, signature->scope, &pack->decl, 0);
}

// `(Nothing)` is `(void)` where that is a typedef, but not where it comes from a template argument.
static bool names_void(Sema *sema, const SynParameter *only) {
    const SynType *syntax = &only->type;
    if (only->next || syntax->specifiers.kind != SYN_NAMED || syntax->declarator.name ||
        syntax->declarator.derivations || sema->frame.scope->is_templated)
        return false;
    return resolve_type(sema, syntax)->kind == TYPE_VOID;
}

static void add_parameters(Sema *sema, Signature *signature) {
    if (signature->syntax->parameters && names_void(sema, signature->syntax->parameters)) return;
    for (const SynParameter *each = signature->syntax->parameters; each; each = each->next) {
        if (each->type.declarator.is_pack) {
            add_pack(sema, signature, each);
            continue;
        }
        Variable *variable = new_parameter(sema, each);
        bind_unique(sema, signature->scope, &variable->decl, 0);
        add_parameter(sema, signature, variable, each->default_argument);
    }
}

// False where it depends on a template parameter.
bool evaluate_noexcept(Sema *sema, TokenIndex parenthesis) {
    if (sema->frame.is_pattern) return false;
    Parser parser = parser_for(sema, parenthesis + 1);
    const SynExpr *condition = parse_constant_expression(&parser);
    bool value = false;
    return parser_expect(&parser, TOK_RPAREN) &&
           check_bool_constant(sema, condition, "the condition of noexcept", &value) && value;
}

static Type *resolve_result(Sema *sema, Type *result, const SynDerivation *syntax) {
    Pos pos = pos_of(sema, syntax->token);
    if (syntax->trailing_result) {
        if (!is_pattern_of(result, PATTERN_AUTO) && !type_is_error(result))
            return TYPE_ERROR_AT(sema, pos,
                                 "a function with a trailing return type starts with 'auto'");
        result = resolve_type(sema, syntax->trailing_result);
    }
    if (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION)
        return TYPE_ERROR_AT(sema, pos, "a function cannot return '%s'", show_type(sema, result));
    if (is_pattern_of(result, PATTERN_DEDUCED_CLASS)) return without_pattern(sema, result, pos);
    return without_space(sema, result);
}

// A declared function's noexcept condition waits until it is needed; that of a mere type cannot.
Type *resolve_function_type(Sema *sema, Type *result, const SynDerivation *syntax,
                            Signature *signature) {
    Signature unused = {0};
    if (!signature) signature = &unused;
    Frame saved = enter_scope(sema, new_scope(sema, SCOPE_FUNCTION, sema->frame.scope, NULL));
    signature->syntax = syntax;
    signature->scope = sema->frame.scope;
    add_parameters(sema, signature);
    FunctionTraits traits = {.object_qualifiers =
                                 (uint8_t)resolve_qualifiers(sema, syntax->flags, syntax->token),
                             .ref_qualifier = !syntax->ref_qualifier             ? REF_NONE
                                              : syntax->ref_qualifier == TOK_AMP ? REF_LVALUE
                                                                                 : REF_RVALUE,
                             .is_variadic = syntax->is_variadic,
                             .is_noexcept = syntax->is_noexcept};
    if (signature->object_class)
        sema->frame.this_type = type_pointer(
            sema->types, type_qualified(sema->types, signature->object_class->decl.type,
                                        traits.object_qualifiers));
    if (syntax->noexcept_condition && signature == &unused)
        traits.is_noexcept = evaluate_noexcept(sema, syntax->noexcept_condition);
    result = resolve_result(sema, result, syntax);
    sema->frame = saved;
    Type **types = ARENA_ARRAY(sema->arena, Type *, signature->parameters.count);
    VEC_EACH (i, signature->parameters) types[i] = signature->parameters.items[i]->decl.type;
    return type_function(sema->types, result, types, signature->parameters.count, traits);
}
