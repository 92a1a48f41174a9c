// Names and member accesses as expressions.
#include "sema/internal.h"

enum { MAX_ARROW_CHAIN = 256 };

bool this_is_a(Sema *sema, Class *record) {
    const Type *this_type = sema->frame.this_type;
    return this_type && is_same_or_derived(sema, this_type->target->record, record);
}

Expr *after_object(Sema *sema, Expr *object, Expr *value) {
    if (!object || is_error(value)) return value;
    const Expr *root = object;
    while (root->kind == EXPR_FIELD || root->kind == EXPR_DEREF || root->kind == EXPR_LOAD)
        root = root->kind == EXPR_FIELD ? root->member.object : root->operand;
    if (root->kind == EXPR_VARIABLE || root->kind == EXPR_THIS || root->kind == EXPR_ZERO)
        return value;
    Expr *comma =
        binary_expr(sema, EXPR_COMMA, value->type, discard(sema, object), value, value->pos);
    comma->category = value->category;
    return comma;
}

static Expr *overloads_expr(Sema *sema, const SynName *name, const Lookup *lookup, Expr *object) {
    Overloads *overloads = NEW(sema, Overloads);
    *overloads = (Overloads){.name = name->kind == SYN_DESTRUCTOR ? NAME_DESTRUCTOR : name->name,
                             .token = name->token,
                             .lookup = *lookup,
                             .object = object,
                             .is_qualified = is_qualified(name)};
    const Binding *first = lookup->first;
    overloads->wants_adl = !overloads->is_qualified && !lookup->naming && !object &&
                           !(first && first->scope->kind == SCOPE_BLOCK && !first->is_using);
    if (name->kind == SYN_CONVERSION) {
        overloads->conversion_type = resolve_operand_type(sema, name->type);
        if (type_is_error(overloads->conversion_type)) return sema->error;
    } else if (name->has_arguments && name->kind != SYN_DESTRUCTOR) {
        Arguments *arguments = overloads->explicit_arguments = NEW(sema, Arguments);
        if (!resolve_arguments(sema, name->arguments, arguments) ||
            any_dependent(arguments->items, arguments->count))
            return fail_silently(sema);
    }
    Expr *expr =
        new_expr(sema, EXPR_OVERLOADS, sema->types->unresolved, LVALUE, pos_of(sema, name->token));
    expr->overloads = overloads;
    expr->flags = EXPR_IS_NAME;
    return expr;
}

static bool is_part_of_object(const Decl *decl) {
    return decl->kind == DECL_FIELD ||
           (decl->kind == DECL_SYNONYM && !((const Synonym *)decl)->variable);
}

static Expr *part_of_object(Sema *sema, const Lookup *lookup, Expr *object, Pos pos) {
    const Binding *binding = lookup->first;
    if (is_error(object) || !check_access(sema, binding, lookup->naming, object->type->record, pos))
        return sema->error;
    object = convert_to_base(sema, convert_to_base(sema, object, lookup->naming, false),
                             scope_class(binding->scope), false);
    if (binding->decl->kind == DECL_FIELD)
        return field_expr(sema, object, (Field *)binding->decl, pos);
    return synonym_expr(sema, (Synonym *)binding->decl, object, pos);
}

// A field named on its own belongs to *this, or to no object at all under sizeof and the like.
static Expr *implicit_object(Sema *sema, const Lookup *lookup, Pos pos) {
    if (this_is_a(sema, lookup->naming)) return dereference(sema, use_this(sema, pos));
    if (!sema->frame.is_unevaluated)
        return ERROR_AT(sema, pos, "'%s' is a non-static member, and there is no object here",
                        show_decl(sema, lookup->first->decl));
    Expr stand_in = typed_operand(type_reference(sema->types, lookup->naming->decl.type), pos);
    return copy_expr(sema, &stand_in);
}

static Expr *variable_instance(Sema *sema, const SynName *name, Template *template, Pos pos) {
    Arguments arguments = {0};
    if (!name->has_arguments)
        return ERROR_AT(sema, pos, "'%s' needs template arguments",
                        show_decl(sema, &template->decl));
    if (!resolve_arguments(sema, name->arguments, &arguments)) return sema->error;
    Variable *variable = template_variable(sema, template, arguments, pos);
    return variable ? use_variable(sema, variable, pos) : sema->error;
}

static Expr *standalone_entity(Sema *sema, const SynName *name, Decl *decl, Pos pos) {
    switch (decl->kind) {
    case DECL_VARIABLE: return use_variable(sema, (Variable *)decl, pos);
    case DECL_ENUMERATOR: return integer_expr(sema, decl->type, ((Enumerator *)decl)->value, pos);
    case DECL_SYNONYM: return synonym_expr(sema, (Synonym *)decl, NULL, pos);
    case DECL_PACK: {
        Variable *variable = pack_variable(sema, (Pack *)decl, pos);
        return variable ? use_variable(sema, variable, pos) : sema->error;
    }
    case DECL_ARGUMENT:
        if (((Bound *)decl)->syntax->kind == PARAMETER_VALUE) {
            Argument value = bound_value(sema, (Bound *)decl, pos);
            return value.kind == ARGUMENT_VALUE ? argument_expr(sema, &value, pos)
                                                : fail_silently(sema);
        }
        break;
    case DECL_TEMPLATE:
        if (((Template *)decl)->kind == TEMPLATE_VARIABLE)
            return variable_instance(sema, name, (Template *)decl, pos);
        break;
    default: break;
    }
    return ERROR_AT(sema, pos, "'%s' is a %s, not a value", spelling(sema, name->name),
                    decl->kind == DECL_NAMESPACE ? "namespace" : "type");
}

// What lookup found, as a member of `object` if that is not NULL.
static Expr *found_entity(Sema *sema, const SynName *name, const Lookup *lookup, Expr *object) {
    Decl *decl = lookup->first->decl;
    Pos pos = pos_of(sema, name->token);
    if (is_function_or_template(decl)) return overloads_expr(sema, name, lookup, object);
    Expr *expr;
    if (is_part_of_object(decl))
        expr =
            part_of_object(sema, lookup, object ? object : implicit_object(sema, lookup, pos), pos);
    else if (check_access(sema, lookup->first, lookup->naming, NULL, pos))
        expr = after_object(sema, object, standalone_entity(sema, name, decl, pos));
    else
        return sema->error;
    bool is_binding = decl->kind == DECL_SYNONYM && !is_part_of_object(decl);
    if (!is_error(expr)) expr->flags |= is_binding ? EXPR_IS_BINDING : EXPR_IS_NAME;
    return expr;
}

// The names that no declaration gives; NULL for any other.
static Expr *predefined_name(Sema *sema, Name name, Pos pos) {
    if (name == NAME_GNU_NULL) {
        Expr *null = integer_expr(sema, basic_type(sema, TYPE_LONG), 0, pos);
        null->flags = EXPR_IS_NULL_CONSTANT;
        return null;
    }
    if (name < NAME_FUNC || name > NAME_PRETTY_FUNCTION) return NULL;
    const Function *function = sema->frame.body ? sema->frame.body->function : NULL;
    if (!function) return string_expr(sema, "", pos);
    if (name == NAME_PRETTY_FUNCTION) {
        bool has_result = function->role <= ROLE_METHOD;
        return string_expr(
            sema,
            arena_printf(sema->arena, "%s%s%s",
                         has_result ? show_type(sema, function->decl.type->target) : "",
                         has_result ? " " : "", show_signature(sema, function)),
            pos);
    }
    if (function->role != ROLE_CONSTRUCTOR && function->role != ROLE_DESTRUCTOR)
        return string_expr(sema, spelling(sema, function->decl.name), pos);
    return string_expr(sema,
                       arena_printf(sema->arena, "%s%s",
                                    function->role == ROLE_DESTRUCTOR ? "~" : "",
                                    spelling(sema, function->parent->decl.name)),
                       pos);
}

Expr *check_name(Sema *sema, const SynName *name, Lookup lookup, bool is_called) {
    Pos pos = pos_of(sema, name->token);
    if (lookup.failed || lookup.dependent) return fail_silently(sema);
    if (lookup.first) return found_entity(sema, name, &lookup, NULL);
    if (name->kind == SYN_DECLTYPE || (lookup.builtins && lookup.builtins->type))
        return ERROR_AT(sema, pos, "this is a type, not a value");
    if ((lookup.builtins && lookup.builtins->functions.count) || (is_called && !is_qualified(name)))
        return overloads_expr(sema, name, &lookup, NULL);
    Expr *predefined = predefined_name(sema, name->name, pos);
    return predefined ? predefined : report_not_found(sema, name, &lookup);
}

Expr *check_member_address(Sema *sema, const SynName *name, const Lookup *lookup) {
    if (!lookup->first || lookup->failed || !is_part_of_object(lookup->first->decl)) return NULL;
    Pos pos = pos_of(sema, name->token);
    Decl *decl = lookup->first->decl;
    Field *only = (Field *)decl;
    Field **path = decl->kind == DECL_FIELD ? &only : ((Synonym *)decl)->path.items;
    uint32_t length = decl->kind == DECL_FIELD ? 1 : ((Synonym *)decl)->path.count;
    Class *owner = path[0]->parent;
    if (!check_access(sema, lookup->first, lookup->naming, lookup->naming, pos)) return sema->error;
    if (type_is_reference(decl->type) || path[length - 1]->is_bit_field)
        return ERROR_AT(sema, pos, "nothing can point to '%s', a reference or bit-field",
                        show_decl(sema, decl));
    if (!owner->is_complete) place_fields_so_far(sema, owner);
    uint64_t offset = 0;
    for (uint32_t i = 0; i < length; i++) offset += path[i]->offset;
    return integer_expr(sema, type_member_pointer(sema->types, owner->decl.type, decl->type),
                        offset + 1, pos);
}

// In `object.Base::member`, the object's class is searched for `Base` first.
static Lookup lookup_qualified_member(Sema *sema, Class *record, const SynName *name) {
    const SynName *first = name;
    while (first->qualifier) first = first->qualifier;
    bool is_in_class =
        !first->has_arguments && first->kind == SYN_IDENTIFIER &&
        lookup_in(sema, record->state->members, first->name, first->token, LOOKUP_QUALIFIER).first;
    Frame saved = sema->frame;
    if (is_in_class && !saved.access_scope) sema->frame.access_scope = saved.scope;
    if (is_in_class) sema->frame.scope = record->state->members;
    Lookup qualifier = lookup_qualifier(sema, name);
    sema->frame = saved;
    Class *base = scope_class(qualifier.scope);
    if (base && is_same_or_derived(sema, record, base))
        return lookup_member(
            sema, base, name->kind == SYN_DESTRUCTOR ? NAME_DESTRUCTOR : name->name, name->token);
    if (qualifier.scope && !base && name->kind != SYN_DESTRUCTOR)
        return lookup_in(sema, qualifier.scope, name->name, name->token, LOOKUP_ANY);
    if (qualifier.scope)
        ERROR_AT(sema, pos_of(sema, name->token), "this qualifier is not a base of '%s'",
                 show_decl(sema, &record->decl));
    return (Lookup){.failed = true};
}

static Expr *destructor_named(Sema *sema, Expr *object, const SynName *name) {
    Pos pos = pos_of(sema, name->token);
    Class *record = object->type->kind == TYPE_CLASS ? object->type->record : NULL;
    Lookup lookup = {0};
    if (record)
        lookup = is_qualified(name) ? lookup_qualified_member(sema, record, name)
                                    : lookup_member(sema, record, NAME_DESTRUCTOR, name->token);
    if (lookup.failed) return fail_silently(sema);
    if (!lookup.naming || lookup.naming->decl.name != name->name) {
        SynName as_type = {.arguments = name->arguments,
                           .name = name->name,
                           .token = name->token,
                           .has_arguments = name->has_arguments};
        Type *type = without_pattern(sema, resolve_type_name(sema, &as_type, LOOKUP_TYPE), pos);
        if (type_is_error(type)) return sema->error;
        if (record && type->kind == TYPE_CLASS && is_same_or_derived(sema, record, type->record))
            lookup = lookup_member(sema, type->record, NAME_DESTRUCTOR, name->token);
        else if (type->unqualified != object->type->unqualified || !type_is_scalar(type))
            return ERROR_AT(sema, pos, "'~%s' does not destroy a '%s'", spelling(sema, name->name),
                            show_type(sema, object->type));
    }
    return overloads_expr(sema, name, &lookup, object);
}

Expr *member_named(Sema *sema, Expr *object, const SynName *name) {
    Pos pos = pos_of(sema, name->token);
    Type *type = object->type;
    if (is_error(object)) return object;
    bool is_class = type->kind == TYPE_CLASS;
    if (is_class && !type->record->state->is_being_defined &&
        !require_complete(sema, type, pos, "the object of this member access"))
        return sema->error;
    if (name->kind == SYN_DESTRUCTOR) return destructor_named(sema, object, name);
    if (type->kind == TYPE_VECTOR) return check_swizzle(sema, object, name->name, pos);
    if (type->kind == TYPE_POINTER)
        return ERROR_AT(sema, pos, "'%s' is a pointer, so its member '%s' needs '->'",
                        show_type(sema, type), spelling(sema, name->name));
    if (!is_class)
        return ERROR_AT(sema, pos, "'%s' is not a class, so it has no member '%s'",
                        show_type(sema, type), spelling(sema, name->name));
    Lookup lookup = is_qualified(name) ? lookup_qualified_member(sema, type->record, name)
                                       : lookup_member(sema, type->record, name->name, name->token);
    if (lookup.failed) return fail_silently(sema);
    if (lookup.first) return found_entity(sema, name, &lookup, object);
    return name->kind == SYN_CONVERSION ? overloads_expr(sema, name, &lookup, object)
                                        : report_not_found(sema, name, &lookup);
}

Expr *object_of_access(Sema *sema, Expr *operand, TokenKind op, TokenIndex token) {
    if (op == TOK_DOT) return operand;
    Pos pos = pos_of(sema, token);
    for (uint32_t steps = 0; operand->type->kind == TYPE_CLASS; steps++) {
        Class *record = operand->type->record;
        if (steps > MAX_ARROW_CHAIN)
            return ERROR_AT(sema, pos, "'operator->' leads through more than %d classes",
                            MAX_ARROW_CHAIN);
        if (try_complete(sema, operand->type, pos) &&
            !lookup_member(sema, record, NAME_OP_ARROW, token).first)
            break;
        operand = build_prefix(sema, TOK_ARROW, operand, token);
    }
    operand = to_prvalue(sema, operand);
    if (is_error(operand) || operand->type->kind == TYPE_POINTER) return dereference(sema, operand);
    return ERROR_AT(sema, pos, "'%s' is not a pointer, so '->' does not apply%s",
                    show_type(sema, operand->type),
                    operand->type->kind == TYPE_CLASS ? "; use '.'" : "");
}

Expr *check_member(Sema *sema, const SynExpr *syntax) {
    return member_named(
        sema, object_of_access(sema, check_value(sema, syntax->left), syntax->op, syntax->token),
        syntax->name);
}

// [dcl.type.simple]/4
Type *declared_type_of(Sema *sema, const Expr *expr) {
    if (expr->flags & EXPR_IS_BINDING)
        return expr->kind == EXPR_FIELD && type_is_reference(expr->member.field->decl.type)
                   ? expr->member.field->decl.type
                   : expr->type;
    if (!(expr->flags & EXPR_IS_NAME)) return type_with_category(sema, expr);
    if (expr->kind == EXPR_COMMA) expr = expr->binary.right;
    if (expr->kind == EXPR_VARIABLE) return expr->variable->decl.type;
    return expr->kind == EXPR_FIELD ? expr->member.field->decl.type : expr->type;
}
