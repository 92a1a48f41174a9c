// Template arguments: reading, converting and comparing them.
#include "sema/internal.h"

static Argument pattern_argument(Pattern *pattern) {
    return (Argument){.kind = ARGUMENT_PATTERN, .pattern = pattern};
}

static Argument template_argument(Template *template) {
    return (Argument){.kind = ARGUMENT_TEMPLATE, .template = template};
}

static Argument resolve_type_argument(Sema *sema, const SynType *syntax) {
    Type *type = resolve_type(sema, syntax);
    if (type_is_error(type)) return (Argument){0};
    if (is_pattern_of(type, PATTERN_DEDUCED_CLASS))
        return template_argument(type->pattern->template);
    if (is_pattern_of(type, PATTERN_INSTANCE) && type->pattern->head &&
        !type->pattern->arguments.count)
        return pattern_argument(type->pattern->head);
    if (!find_placeholder(type)) return type_argument(type);
    ERROR_AT(sema, pos_of(sema, syntax->specifiers.token), "'%s' cannot be a template argument",
             show_type(sema, type));
    return (Argument){0};
}

static Argument expression_argument(Expr *expr) {
    return (Argument){.kind = is_error(expr) ? ARGUMENT_NONE : ARGUMENT_EXPRESSION, .expr = expr};
}

// A parameter passes on as it is; and what the parser took for a dependent value may be a template.
static Argument resolve_name_argument(Sema *sema, const SynName *name) {
    Lookup lookup = lookup_name(sema, name, LOOKUP_ANY);
    if (lookup.dependent) {
        Type *member = dependent_member(sema, name, lookup.dependent);
        return type_is_error(member) ? (Argument){0} : pattern_argument(member->pattern);
    }
    Decl *decl = lookup.first && !name->has_arguments ? lookup.first->decl : NULL;
    if (decl && decl->kind == DECL_ARGUMENT)
        return bound_value(sema, (Bound *)decl, pos_of(sema, name->token));
    if (decl && decl->kind == DECL_TEMPLATE && ((Template *)decl)->kind <= TEMPLATE_ALIAS)
        return template_argument((Template *)decl);
    bool was_constant = sema->frame.is_constant;
    sema->frame.is_constant = true;
    Expr *expr = check_name(sema, name, lookup, false);
    sema->frame.is_constant = was_constant;
    return expression_argument(expr);
}

static Argument resolve_value_argument(Sema *sema, const SynExpr *syntax) {
    if (syntax->kind == SYN_NAME) return resolve_name_argument(sema, syntax->name);
    return expression_argument(check_in_constant(sema, syntax));
}

static Argument resolve_argument(Sema *sema, const SynArgument *syntax) {
    if (syntax->type) return resolve_type_argument(sema, syntax->type);
    if (!sema->frame.is_pattern) return resolve_value_argument(sema, syntax->expr);
    Trial trial = {0};
    Frame saved = enter_trial(sema, &trial);
    Argument argument = resolve_value_argument(sema, syntax->expr);
    if (leave_trial(sema, saved) && argument.kind != ARGUMENT_NONE) return argument;
    return pattern_argument(pattern_of_tokens(sema, syntax->first, syntax->end));
}

static bool add_argument(Sema *sema, Arguments *arguments, Argument argument, bool is_expansion) {
    argument.is_expansion = is_expansion;
    argument.is_explicit = false;
    PUSH(sema, *arguments, argument);
    return argument.kind != ARGUMENT_NONE;
}

bool resolve_arguments(Sema *sema, const SynArgument *syntax, Arguments *arguments) {
    bool is_valid = true;
    for (; syntax && is_valid; syntax = syntax->next) {
        if (!syntax->is_expansion) {
            is_valid = add_argument(sema, arguments, resolve_argument(sema, syntax), false);
            continue;
        }
        Expansion expansion;
        expansion_begin(sema, &expansion, pos_of(sema, syntax->first));
        while (expansion_next(sema, &expansion)) {
            Argument element = resolve_argument(sema, syntax);
            if (!expansion.is_void)
                is_valid &= add_argument(sema, arguments, element, expansion.is_dependent);
        }
    }
    if (!is_valid) fail_silently(sema);
    return is_valid;
}

uint64_t hash_arguments(uint64_t hash, const Argument *arguments, uint32_t count) {
    for (const Argument *each = arguments; count--; each++) {
        hash = hash_combine(hash_combine(hash, each->kind), each->is_expansion);
        switch (each->kind) {
        case ARGUMENT_TYPE: hash = hash_combine(hash, pointer_key(each->type)); break;
        case ARGUMENT_TEMPLATE: hash = hash_combine(hash, pointer_key(each->template)); break;
        case ARGUMENT_PATTERN: hash = hash_combine(hash, each->pattern->identity); break;
        case ARGUMENT_VALUE:
            hash = hash_combine(hash_combine(hash, each->integer), pointer_key(each->entity));
            break;
        case ARGUMENT_PACK:
            hash = hash_arguments(hash_combine(hash, each->elements.count), each->elements.items,
                                  each->elements.count);
            break;
        default: break;
        }
    }
    return hash_combine(hash, 0);
}

bool same_argument(const Argument *left, const Argument *right) {
    if (left->kind != right->kind) return false;
    switch (left->kind) {
    case ARGUMENT_TYPE: return left->type == right->type;
    case ARGUMENT_TEMPLATE: return left->template == right->template;
    case ARGUMENT_PATTERN: return left->pattern == right->pattern;
    case ARGUMENT_PACK: return same_arguments(&left->elements, &right->elements);
    case ARGUMENT_VALUE:
        return left->type == right->type && left->integer == right->integer &&
               left->entity == right->entity;
    default: return false;
    }
}

bool same_arguments(const Arguments *left, const Arguments *right) {
    if (left->count != right->count) return false;
    VEC_EACH (i, *left)
        if (!same_argument(&left->items[i], &right->items[i])) return false;
    return true;
}

bool any_dependent(const Argument *arguments, uint32_t count) {
    for (const Argument *each = arguments; count--; each++) {
        if (each->is_expansion || each->kind == ARGUMENT_PATTERN) return true;
        if (each->kind == ARGUMENT_TYPE && each->type->is_dependent) return true;
        if (each->kind == ARGUMENT_PACK &&
            any_dependent(each->elements.items, each->elements.count))
            return true;
    }
    return false;
}

Expr *argument_expr(Sema *sema, const Argument *value, Pos pos) {
    Type *type = value->type;
    if (!value->entity) {
        if (value->integer || type_is_integer_or_enum(type))
            return integer_expr(sema, type, value->integer, pos);
        return new_expr(sema, EXPR_ZERO, type, PRVALUE, pos);
    }
    if (type->kind == TYPE_MEMBER_POINTER) {
        Expr *method = new_expr(sema, EXPR_METHOD_ADDRESS, type, PRVALUE, pos);
        method->function = (Function *)value->entity;
        return method;
    }
    Expr *entity = value->entity->kind == DECL_FUNCTION
                       ? function_expr(sema, (Function *)value->entity, pos)
                       : variable_expr(sema, (Variable *)value->entity, pos);
    if (type_is_reference(type)) return bind_reference(sema, type, entity, false);
    bool decays = entity->type->kind == TYPE_ARRAY && type->target->kind != TYPE_ARRAY;
    Expr *address = decays ? to_prvalue(sema, entity) : address_of(sema, entity);
    return cast_expr(sema, CAST_SAME, type, PRVALUE, address);
}

// The value of an address or member pointer: no part of an object can be a template argument.
static bool evaluate_address(Sema *sema, Expr *expr, Argument *value) {
    NotConstant why = {0};
    const Constant *constant = constant_evaluate(sema->program, expr, &why);
    if (!constant) {
        report_not_constant(sema, expr->pos, "a template argument", &why);
        return false;
    }
    if (!constant->relocations.count) {
        if (constant->bytes) memcpy(&value->integer, constant->bytes, sizeof value->integer);
        return true;
    }
    const Relocation *target = &constant->relocations.items[0];
    if (target->kind == RELOCATE_VARIABLE) value->entity = &target->variable->decl;
    if (target->kind == RELOCATE_FUNCTION || target->kind == RELOCATE_METHOD)
        value->entity = &target->function->decl;
    if (value->entity && !target->addend) return true;
    ERROR_AT(sema, expr->pos, "a template argument must point to a whole variable or function");
    return false;
}

bool convert_value_argument(Sema *sema, Type *type, Argument *argument, Pos pos) {
    if (argument->kind == ARGUMENT_PATTERN) return true;
    if (argument->kind == ARGUMENT_VALUE && (argument->type == type || type->is_dependent))
        return true;
    Expr *expr =
        argument->kind == ARGUMENT_VALUE ? argument_expr(sema, argument, pos) : argument->expr;
    if (type->is_dependent) {
        Type *declared = find_placeholder(type) ? type : placeholder_type(sema, PATTERN_AUTO, NULL);
        type = deduce_placeholder(sema, declared, expr, pos)->unqualified;
    }
    if (type_is_error(type)) return false;
    if (type_is_real(type) || !(type_is_scalar(type) || type->kind == TYPE_LVALUE_REFERENCE)) {
        ERROR_AT(sema, pos, "a template parameter cannot have type '%s'", show_type(sema, type));
        return false;
    }
    expr = convert_constant(sema, expr, type);
    if (is_error(expr)) return false;
    *argument =
        (Argument){.kind = ARGUMENT_VALUE, .type = type, .is_explicit = argument->is_explicit};
    if (!type_is_integer_or_enum(type)) return evaluate_address(sema, expr, argument);
    return require_integer(sema, expr, "a template argument", &argument->integer);
}
