// Enumerations.
#include "sema/internal.h"

typedef struct Range {
    int64_t lowest;
    uint64_t highest;
} Range;

static bool is_negative(const Type *type, uint64_t value) {
    return type_is_signed(type) && (int64_t)value < 0;
}

static bool holds(const Type *type, Range range) {
    return (type_is_signed(type) || !range.lowest) &&
           type_wrap_integer(type, (uint64_t)range.lowest) == (uint64_t)range.lowest &&
           type_wrap_integer(type, range.highest) == range.highest &&
           !is_negative(type, range.highest);
}

static Type *first_that_holds(Sema *sema, Range range, TypeKind first, bool prefers_unsigned) {
    static const TypeKind kinds[] = {TYPE_SCHAR, TYPE_UCHAR, TYPE_SHORT, TYPE_USHORT,
                                     TYPE_INT,   TYPE_UINT,  TYPE_LONG};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Type *type = basic_type(sema, kinds[i]);
        bool is_wanted = !prefers_unsigned || range.lowest || !type_is_signed(type);
        if (kinds[i] >= first && is_wanted && holds(type, range)) return type;
    }
    return basic_type(sema, TYPE_ULONG);
}

// Until the enum is complete, an enumerator has the type of its value.
static void give_value(Sema *sema, const Enum *enumeration, Enumerator *enumerator,
                       const SynExpr *syntax, const Enumerator *previous) {
    Type *type = enumeration->is_fixed ? enumeration->underlying : basic_type(sema, TYPE_INT);
    if (syntax) {
        Expr *value = check_in_constant(sema, syntax);
        value =
            enumeration->is_fixed ? convert_constant(sema, value, type) : to_integer(sema, value);
        if (require_integer(sema, value, "an enumerator's value", &enumerator->value))
            type = type_underlying(value->type);
    } else if (previous) {
        type = previous->decl.type;
        enumerator->value = previous->value + 1;
        Range next = {0, enumerator->value};
        if (!is_negative(type, previous->value) && (!enumerator->value || !holds(type, next))) {
            if (enumeration->is_fixed || !enumerator->value)
                ERROR_AT(sema, enumerator->decl.pos, "'%s' is too large for '%s'",
                         spelling(sema, enumerator->decl.name), show_type(sema, type));
            else
                type = first_that_holds(sema, next, TYPE_INT, false);
        }
    }
    enumerator->decl.type = type;
}

static void complete_enum(Sema *sema, Enum *enumeration, bool is_packed) {
    Range range = {0};
    for (const Binding *each = enumeration->members->newest; each; each = each->sibling) {
        Enumerator *enumerator = (Enumerator *)each->decl;
        if (!is_negative(enumerator->decl.type, enumerator->value)) {
            if (enumerator->value > range.highest) range.highest = enumerator->value;
        } else if ((int64_t)enumerator->value < range.lowest) {
            range.lowest = (int64_t)enumerator->value;
        }
        if (!sema->is_c) enumerator->decl.type = enumeration->decl.type;
    }
    if (!enumeration->is_fixed) {
        enumeration->underlying =
            first_that_holds(sema, range, is_packed ? TYPE_SCHAR : TYPE_INT, true);
        enumeration->promoted = first_that_holds(sema, range, TYPE_INT, false);
    }
    enumeration->is_complete = true;
}

// { (identifier attributes (= constant-expression)?),* }
static void define_enum(Sema *sema, Enum *enumeration, const SynTag *tag) {
    Scope *home = enumeration->decl.scope;
    enumeration->members->parent = scope_within(sema, home);
    Frame saved = enter_scope(sema, enumeration->members);
    Parser parser = parser_for(sema, tag->body + 1);
    for (const Enumerator *previous = NULL; parser.kind != TOK_RBRACE;) {
        Enumerator *enumerator = NEW(sema, Enumerator);
        TokenIndex token = parser.at;
        init_decl(sema, &enumerator->decl, DECL_ENUMERATOR, parser_expect_name(&parser), token);
        parse_attributes(&parser, NULL);
        const SynExpr *value =
            parser_accept(&parser, TOK_ASSIGN) ? parse_constant_expression(&parser) : NULL;
        if (parser.failed) break;
        give_value(sema, enumeration, enumerator, value, previous);
        enumerator->decl.access = enumeration->decl.access;
        if (bind_unique(sema, enumeration->members, &enumerator->decl, token) &&
            !enumeration->is_scoped)
            bind_unique(sema, home, &enumerator->decl, token);
        previous = enumerator;
        if (!parser_accept(&parser, TOK_COMMA)) break;
    }
    parser_expect(&parser, TOK_RBRACE);
    sema->frame = saved;
    Attributes attributes = {0};
    add_attributes(sema, &attributes, tag->attributes);
    complete_enum(sema, enumeration, attributes.is_packed);
}

static Enum *new_enum(Sema *sema, const SynTag *tag, Access access) {
    Enum *enumeration = NEW(sema, Enum);
    Decl *decl = &enumeration->decl;
    TokenIndex token = tag->name ? tag->name->token : tag->token;
    init_decl(sema, decl, DECL_ENUM, tag->name ? tag->name->name : NAME_NONE, token);
    decl->scope = tag_scope(sema);
    decl->access = (uint8_t)access;
    decl->type = type_new(sema->types, TYPE_ENUM);
    decl->type->enumeration = enumeration;
    enumeration->is_scoped = tag->is_scoped;
    enumeration->is_fixed = tag->is_scoped || tag->underlying;
    enumeration->members = new_scope(sema, SCOPE_ENUM, sema->frame.scope, decl);
    Type *underlying = tag->underlying ? resolve_type(sema, tag->underlying)->unqualified : NULL;
    if (underlying && !type_is_integer(underlying) && !type_is_error(underlying))
        ERROR_AT(sema, decl->pos, "an enum's underlying type must be an integer, not '%s'",
                 show_type(sema, underlying));
    enumeration->underlying =
        underlying && type_is_integer(underlying) ? underlying : basic_type(sema, TYPE_INT);
    enumeration->promoted = promoted_type(sema, enumeration->underlying);
    bind_unique(sema, decl->scope, decl, token);
    return enumeration;
}

static Type *enum_type(Sema *sema, const SynTag *tag, Access access) {
    if (!tag->body && !(tag->stands_alone && (tag->is_scoped || tag->underlying))) {
        Type *type = resolve_type_name(sema, tag->name, LOOKUP_TYPE);
        if (type->kind == TYPE_ENUM || type->is_dependent || type_is_error(type)) return type;
        return TYPE_ERROR_AT(sema, pos_of(sema, tag->token), "'%s' is not an enum",
                             show_type(sema, type));
    }
    const Scope *home = tag->name ? declarator_scope(sema, tag->name) : NULL;
    const Binding *earlier = home ? scope_find(home, tag->name->name) : NULL;
    Enum *enumeration = earlier && earlier->decl->kind == DECL_ENUM ? (Enum *)earlier->decl
                                                                    : new_enum(sema, tag, access);
    if (tag->body && enumeration->is_complete)
        report_redefinition(sema, pos_of(sema, tag->token), &enumeration->decl);
    else if (tag->body)
        define_enum(sema, enumeration, tag);
    return enumeration->decl.type;
}

// In C an enum is only an integer.
Type *resolve_enum(Sema *sema, const SynTag *tag, Access access) {
    Type *type = enum_type(sema, tag, access);
    return sema->is_c ? type_underlying(type) : type;
}
