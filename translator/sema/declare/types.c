// From the syntax of a type to the type.
#include "sema/internal.h"

unsigned resolve_qualifiers(Sema *sema, uint32_t flags, TokenIndex token) {
    unsigned qualifiers =
        (flags & SPEC_CONST ? QUAL_CONST : 0) | (flags & SPEC_VOLATILE ? QUAL_VOLATILE : 0);
    switch (flags & (SPEC_GLOBAL | SPEC_LOCAL | SPEC_CONSTANT | SPEC_PRIVATE)) {
    case 0: return qualifiers;
    case SPEC_GLOBAL: return qualifiers | QUAL_GLOBAL;
    case SPEC_CONSTANT: return qualifiers | QUAL_CONSTANT | QUAL_CONST;
    case SPEC_PRIVATE: return qualifiers | QUAL_PRIVATE;
    case SPEC_LOCAL: return qualifiers | QUAL_LOCAL;
    default: ERROR_AT(sema, pos_of(sema, token), "a type can have only one address space");
    }
    return qualifiers;
}

Type *without_space(Sema *sema, Type *type) {
    if (!(type->qualifiers & QUAL_SPACE)) return type;
    return type_requalified(sema->types, type, type->qualifiers & QUAL_CV);
}

static TypeKind integer_kind(uint32_t flags) {
    if ((flags & SPEC_SHORT) && (flags & SPEC_LONG)) return TYPE_ERROR;
    bool is_unsigned = flags & SPEC_UNSIGNED;
    if (flags & SPEC_SHORT) return is_unsigned ? TYPE_USHORT : TYPE_SHORT;
    if (flags & SPEC_LONG_LONG) return is_unsigned ? TYPE_ULONG_LONG : TYPE_LONG_LONG;
    if (flags & SPEC_LONG) return is_unsigned ? TYPE_ULONG : TYPE_LONG;
    return is_unsigned ? TYPE_UINT : TYPE_INT;
}

static TypeKind basic_kind(TokenKind keyword, uint32_t modifiers) {
    if ((modifiers & SPEC_SIGNED) && (modifiers & SPEC_UNSIGNED)) return TYPE_ERROR;
    if (keyword == KW_INT) return integer_kind(modifiers);
    if (keyword == KW_CHAR && modifiers == SPEC_SIGNED) return TYPE_SCHAR;
    if (keyword == KW_CHAR && modifiers == SPEC_UNSIGNED) return TYPE_UCHAR;
    if (keyword == KW_DOUBLE && modifiers == SPEC_LONG) return TYPE_LONG_DOUBLE;
    if (modifiers) return TYPE_ERROR;
    switch (keyword) {
    case KW_VOID: return TYPE_VOID;
    case KW_BOOL: return TYPE_BOOL;
    case KW_CHAR: return TYPE_CHAR;
    case KW_CHAR16: return TYPE_CHAR16;
    case KW_CHAR32: return TYPE_CHAR32;
    case KW_WCHAR: return TYPE_WCHAR;
    case KW_FLOAT: return TYPE_FLOAT;
    default: return TYPE_DOUBLE;
    }
}

Name auto_parameter_name(Sema *sema, TokenIndex token) {
    return name_of(sema->context, arena_printf(sema->arena, "auto:%u", token));
}

// In the parameters of a generic lambda, each `auto` is a template parameter.
static Type *resolve_auto(Sema *sema, TokenIndex token) {
    const Scope *scope = sema->frame.scope;
    if (scope->kind == SCOPE_FUNCTION && scope->parent->has_auto_parameters) {
        const Binding *invented = scope_find(scope->parent, auto_parameter_name(sema, token));
        if (invented) {
            Argument value = bound_value(sema, (Bound *)invented->decl, pos_of(sema, token));
            return value.type ? value.type : error_type(sema);
        }
    }
    return placeholder_type(sema, PATTERN_AUTO, NULL);
}

Type *resolve_decltype(Sema *sema, const SynName *name) {
    if (!sema->frame.is_pattern) return declared_type_of(sema, check_unevaluated(sema, name->expr));
    Trial trial = {0};
    Frame saved = enter_trial(sema, &trial);
    Type *type = declared_type_of(sema, check_unevaluated(sema, name->expr));
    if (leave_trial(sema, saved) && !type_is_error(type)) return type;
    return pattern_of_tokens(sema, name->token, sema->tokens->tokens[name->token + 1].partner)
        ->type;
}

static Type *resolve_underlying_type(Sema *sema, const SynArgument *operand, Pos pos) {
    if (sema->frame.is_pattern)
        return pattern_of_tokens(sema, operand->first - 2, operand->end)->type;
    Type *type = operand->type ? resolve_operand_type(sema, operand->type) : NULL;
    if (type && (type->kind == TYPE_ENUM || type_is_error(type))) return type_underlying(type);
    return TYPE_ERROR_AT(sema, pos, "only an enum has an underlying type");
}

// An instance could tell that `T::name` is a type, but no other compiler would take it.
static Type *resolve_named(Sema *sema, const SynSpecifiers *specifiers) {
    const SynName *name = specifiers->name;
    const SynName *owner = specifiers->says_typename ? NULL : name->qualifier;
    if (owner && !is_qualified(owner) && owner->kind == SYN_IDENTIFIER &&
        sema->frame.scope->is_templated) {
        const Binding *found =
            lookup_unqualified(sema, owner->name, owner->token, LOOKUP_QUALIFIER).first;
        if (found && found->decl->kind == DECL_ARGUMENT)
            return TYPE_ERROR_AT(
                sema, pos_of(sema, owner->token),
                "'%s::%s' depends on a template parameter, so it needs 'typename' to be a type",
                spelling(sema, owner->name), spelling(sema, name->name));
    }
    return resolve_type_name(sema, name, LOOKUP_ANY);
}

static Type *resolve_unqualified(Sema *sema, const SynSpecifiers *specifiers) {
    Pos pos = pos_of(sema, specifiers->token);
    const Class *record = scope_class(declaring_scope(sema));
    if ((specifiers->flags & SPEC_MODIFIERS) && specifiers->kind != SYN_BASIC)
        return TYPE_ERROR_AT(sema, pos,
                             "only a built-in type can be signed, unsigned, short or long");
    switch (specifiers->kind) {
    case SYN_BASIC: {
        TypeKind kind = basic_kind(specifiers->keyword, specifiers->flags & SPEC_MODIFIERS);
        return kind ? basic_type(sema, kind) : TYPE_ERROR_AT(sema, pos, "these words name no type");
    }
    case SYN_NAMED: return resolve_named(sema, specifiers);
    case SYN_TAG:
        return resolve_tag(sema, specifiers->tag, record ? record->state->access : ACCESS_PUBLIC);
    case SYN_AUTO: return resolve_auto(sema, specifiers->token);
    case SYN_DECLTYPE_AUTO: return placeholder_type(sema, PATTERN_DECLTYPE_AUTO, NULL);
    case SYN_UNDERLYING_TYPE: return resolve_underlying_type(sema, specifiers->operand, pos);
    case SYN_TYPEOF:
        if (specifiers->operand->type) return resolve_type(sema, specifiers->operand->type);
        return check_unevaluated(sema, specifiers->operand->expr)->type;
    default: return TYPE_ERROR_AT(sema, pos, "this declaration needs a type");
    }
}

Type *resolve_specifiers(Sema *sema, const SynSpecifiers *specifiers) {
    Type *type = resolve_unqualified(sema, specifiers);
    if ((specifiers->flags & SPEC_WRITE_ONLY) && type->kind == TYPE_OPAQUE &&
        type->opaque.kind >= OPAQUE_IMAGE1D)
        type = type_opaque(sema->types, (Opaque){type->opaque.kind, true});
    unsigned qualifiers = resolve_qualifiers(sema, specifiers->flags, specifiers->token);
    return qualifiers ? type_qualified(sema->types, type, qualifiers) : type;
}

Type *checked_array(Sema *sema, Type *element, uint64_t length, Pos pos) {
    if (element->kind == TYPE_VOID || element->kind == TYPE_FUNCTION ||
        type_is_reference(element) ||
        (element->kind == TYPE_ARRAY && element->length == UNKNOWN_LENGTH &&
         !element->length_pattern))
        return TYPE_ERROR_AT(sema, pos, "there can be no array of '%s'", show_type(sema, element));
    // As in g++, an empty array is allowed, but not as the result of a deduction.
    if (!length && sema->frame.trial) return TYPE_ERROR_AT(sema, pos, "an array has no elements");
    return type_array(sema->types, element, length);
}

static Type *resolve_array(Sema *sema, Type *element, const SynDerivation *syntax) {
    uint64_t length = UNKNOWN_LENGTH;
    if (syntax->length && sema->frame.is_pattern) {
        SynArgument bound = {.expr = syntax->length,
                             .first = syntax->token + 1,
                             .end = sema->tokens->tokens[syntax->token].partner};
        Arguments resolved = {0};
        if (resolve_arguments(sema, &bound, &resolved) &&
            resolved.items[0].kind == ARGUMENT_PATTERN)
            return type_pattern_array(sema->types, element, resolved.items[0].pattern);
    }
    if (syntax->length && !check_size_constant(sema, syntax->length, "an array's bound", &length))
        return error_type(sema);
    return checked_array(sema, element, length, pos_of(sema, syntax->token));
}

static Type *resolve_member_pointer(Sema *sema, Type *target, const SynDerivation *syntax) {
    Type *owner = resolve_type_name(sema, syntax->owner, LOOKUP_TYPE)->unqualified;
    if (owner->kind != TYPE_CLASS && owner->kind != TYPE_PATTERN && !type_is_error(owner))
        return TYPE_ERROR_AT(sema, pos_of(sema, syntax->owner->token), "'%s' is not a class",
                             show_type(sema, owner));
    return type_member_pointer(sema->types, owner, target);
}

static bool can_be_indirect(const Type *target, SynDerivationKind kind) {
    if (target->kind == TYPE_VOID) return kind == SYN_POINTER;
    if (type_is_reference(target))
        return kind == SYN_LVALUE_REFERENCE || kind == SYN_RVALUE_REFERENCE;
    return target->kind != TYPE_FUNCTION || kind == SYN_MEMBER_POINTER ||
           !(target->traits.object_qualifiers || target->traits.ref_qualifier);
}

static Type *derive(Sema *sema, Type *type, const SynDerivation *syntax, Signature *signature) {
    if (syntax->kind == SYN_FUNCTION) return resolve_function_type(sema, type, syntax, signature);
    if (syntax->kind == SYN_ARRAY) return resolve_array(sema, type, syntax);
    if (!can_be_indirect(type, syntax->kind))
        return TYPE_ERROR_AT(sema, pos_of(sema, syntax->token),
                             "nothing of this kind can point or refer to '%s'",
                             show_type(sema, type));
    if (syntax->kind == SYN_LVALUE_REFERENCE) return type_reference(sema->types, type);
    if (syntax->kind == SYN_RVALUE_REFERENCE) return type_rvalue_reference(sema->types, type);
    type = syntax->kind == SYN_POINTER ? type_pointer(sema->types, type)
                                       : resolve_member_pointer(sema, type, syntax);
    return type_qualified(sema->types, type,
                          resolve_qualifiers(sema, syntax->flags, syntax->token));
}

Type *resolve_declarator(Sema *sema, Type *specified, const SynDeclarator *declarator,
                         Signature *signature) {
    Type *type = specified;
    if (declarator->derivations && is_pattern_of(type, PATTERN_DEDUCED_CLASS))
        type = without_pattern(sema, type, pos_of(sema, declarator->token));
    for (const SynDerivation *step = declarator->derivations; step; step = step->next)
        type = derive(sema, type, step, step->next ? NULL : signature);
    return type;
}

Type *resolve_type(Sema *sema, const SynType *syntax) {
    return resolve_declarator(sema, resolve_specifiers(sema, &syntax->specifiers),
                              &syntax->declarator, NULL);
}

// An expression that depends on a template parameter fails, which makes it an opaque pattern.
Type *without_pattern(Sema *sema, Type *type, Pos pos) {
    if (!type->is_dependent) return type;
    const Pattern *placeholder = find_placeholder(type);
    if (!placeholder) return fail_silently(sema)->type;
    if (placeholder->template)
        return TYPE_ERROR_AT(sema, pos, "'%s' needs template arguments here",
                             show_decl(sema, &placeholder->template->decl));
    return TYPE_ERROR_AT(sema, pos, "'auto' is not allowed here");
}

Type *resolve_operand_type(Sema *sema, const SynType *syntax) {
    return without_pattern(sema, resolve_type(sema, syntax),
                           pos_of(sema, syntax->specifiers.token));
}
