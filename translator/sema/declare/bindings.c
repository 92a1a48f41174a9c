// Names for parts of an object: structured bindings, and the members of anonymous unions.
#include <inttypes.h>

#include "sema/internal.h"

static Synonym *new_synonym(Sema *sema, Name name, TokenIndex token, Variable *variable) {
    Synonym *synonym = NEW(sema, Synonym);
    init_decl(sema, &synonym->decl, DECL_SYNONYM, name, token);
    synonym->decl.type = error_type(sema);
    synonym->variable = variable;
    return synonym;
}

Expr *synonym_expr(Sema *sema, const Synonym *synonym, Expr *object, Pos pos) {
    if (type_is_error(synonym->decl.type)) return fail_silently(sema);
    Expr *expr = synonym->variable ? use_variable(sema, synonym->variable, pos) : object;
    if (synonym->is_element)
        return element_expr(sema, expr, size_expr(sema, synonym->element, pos));
    VEC_EACH (i, synonym->path) expr = field_expr(sema, expr, synonym->path.items[i], pos);
    return expr;
}

void inject_anonymous_members(Sema *sema, Class *anonymous, Variable *variable, Field *field,
                              Access access) {
    for (const Binding *each = anonymous->state->members->newest; each; each = each->sibling) {
        Decl *member = each->decl;
        if (member->kind != DECL_FIELD && member->kind != DECL_SYNONYM) continue;
        Synonym *synonym = new_synonym(sema, member->name, 0, variable);
        synonym->decl.pos = member->pos;
        synonym->decl.type = member->type;
        synonym->decl.access = (uint8_t)access;
        if (field) PUSH(sema, synonym->path, field);
        if (member->kind == DECL_FIELD)
            PUSH(sema, synonym->path, (Field *)member);
        else
            VEC_EACH (i, ((Synonym *)member)->path)
                PUSH(sema, synonym->path, ((Synonym *)member)->path.items[i]);
        bind_unique(sema, sema->frame.scope, &synonym->decl, 0);
    }
}

// ref-qualifier? [ identifier-list ]
BindingSyntax parse_binding_names(Sema *sema, Parser *parser, const SynSpecifiers *specifiers) {
    BindingSyntax syntax = {.type = {.specifiers = *specifiers, .declarator.token = parser->at}};
    if (parser->kind != TOK_LBRACKET) {
        SynDerivation *reference = syntax.type.declarator.derivations = NEW(sema, SynDerivation);
        reference->kind = parser->kind == TOK_AMP ? SYN_LVALUE_REFERENCE : SYN_RVALUE_REFERENCE;
        reference->token = parser_advance(parser);
    }
    syntax.names = parser_advance(parser);
    do parser_expect_name(parser);
    while (parser_accept(parser, TOK_COMMA));
    parser_expect(parser, TOK_RBRACKET);
    return syntax;
}

typedef struct Bindings {
    Variable *whole;
    Type *type; // of the whole, without its reference
    VEC(Synonym *) names;
    TokenIndex token;
} Bindings;

static bool has_parts(Sema *sema, const Bindings *bindings, uint64_t count) {
    if (count == bindings->names.count) return true;
    ERROR_AT(sema, pos_of(sema, bindings->token),
             "a structured binding of '%s' needs %" PRIu64 " names, not %u",
             show_type(sema, bindings->type), count, bindings->names.count);
    return false;
}

static void bind_elements(Sema *sema, const Bindings *bindings) {
    if (!has_parts(sema, bindings, bindings->type->length)) return;
    VEC_EACH (i, bindings->names) {
        Synonym *synonym = bindings->names.items[i];
        synonym->is_element = true;
        synonym->element = i;
        synonym->decl.type = bindings->type->target;
    }
}

// Finds the one class of a hierarchy that has fields. False if there are several.
static bool find_holder(Class *record, Class **holder) {
    if (record->fields.count) {
        if (*holder) return false;
        *holder = record;
    }
    VEC_EACH (i, record->bases)
        if (!find_holder(record->bases.items[i].record, holder)) return false;
    return true;
}

static void bind_fields(Sema *sema, const Bindings *bindings) {
    Class *record = bindings->type->record;
    Class *holder = NULL;
    Pos pos = pos_of(sema, bindings->token);
    VEC(Field *) fields = {0};
    bool is_simple = find_holder(record, &holder) && !record->is_union;
    for (uint32_t i = 0; holder && i < holder->fields.count; i++) {
        Field *field = holder->fields.items[i];
        if (field->decl.name) PUSH(sema, fields, field);
        is_simple &= field->decl.name || field->is_bit_field;
    }
    if (!is_simple) {
        ERROR_AT(sema, pos,
                 "'%s' cannot be taken apart: it has a union, or fields in several classes",
                 show_type(sema, bindings->type));
        return;
    }
    if (!has_parts(sema, bindings, fields.count)) return;
    VEC_EACH (i, fields) {
        Field *field = fields.items[i];
        Synonym *synonym = bindings->names.items[i];
        if (!check_access(sema, scope_find(field->decl.scope, field->decl.name), record, record,
                          pos))
            return;
        PUSH(sema, synonym->path, field);
        synonym->decl.type =
            type_qualified(sema->types, field->decl.type,
                           field->is_mutable ? 0 : bindings->type->qualifiers & QUAL_CV);
    }
}

// A member of std::`template_name`<arguments>; NULL if the class or the member is missing.
static Decl *tuple_trait(Sema *sema, Name template_name, Arguments arguments, Name member,
                         TokenIndex token) {
    Decl *found = lookup_std(sema, template_name);
    if (!found || found->kind != DECL_TEMPLATE) return NULL;
    Type *type = template_type(sema, (Template *)found, arguments, pos_of(sema, token));
    if (type->kind != TYPE_CLASS || !try_complete(sema, type, pos_of(sema, token))) return NULL;
    const Binding *binding = lookup_member(sema, type->record, member, token).first;
    return binding ? binding->decl : NULL;
}

static Expr *call_get(Sema *sema, const Bindings *bindings, Arguments *index) {
    Expr *whole = variable_expr(sema, bindings->whole, pos_of(sema, bindings->token));
    if (bindings->whole->decl.type->kind != TYPE_LVALUE_REFERENCE) whole = as_xvalue(sema, whole);
    const Binding *member =
        lookup_member(sema, bindings->type->record, NAME_GET, bindings->token).first;
    while (member && member->decl->kind != DECL_TEMPLATE) member = member->next;
    if (!member)
        return call_by_name(sema, NAME_GET, index, (ExprList){&whole, 1, 1}, bindings->token, true);
    Expr *get = member_named(sema, whole, &(SynName){.name = NAME_GET, .token = bindings->token});
    if (get->kind == EXPR_OVERLOADS) get->overloads->explicit_arguments = index;
    return call_with(sema, get, (ExprList){0}, bindings->token);
}

static void bind_tuple_element(Sema *sema, const Bindings *bindings, uint32_t index) {
    Synonym *synonym = bindings->names.items[index];
    Argument arguments[] = {
        {.kind = ARGUMENT_VALUE, .type = basic_type(sema, TYPE_ULONG), .integer = index},
        type_argument(bindings->type)};
    const Decl *element = tuple_trait(sema, NAME_TUPLE_ELEMENT, (Arguments){arguments, 2, 2},
                                      NAME_TYPE, bindings->token);
    Expr *value =
        element ? call_get(sema, bindings, &(Arguments){arguments, 1, 1})
                : ERROR_AT(sema, synonym->decl.pos, "std::tuple_element is not defined for '%s'",
                           show_type(sema, bindings->type));
    if (!element || is_error(value)) return;
    Type *reference = value->category == LVALUE ? type_reference(sema->types, element->type)
                                                : type_rvalue_reference(sema->types, element->type);
    Variable *variable = new_variable(sema, synonym->decl.name, reference, bindings->token);
    variable->storage = bindings->whole->storage;
    Init init = init_of(sema, INIT_COPY, value);
    initialize_variable(sema, variable, &init);
    define_variable(sema, variable);
    synonym->variable = variable;
    synonym->decl.type = element->type;
}

// False if the class does not follow the tuple protocol.
static bool bind_tuple(Sema *sema, const Bindings *bindings) {
    Argument argument = type_argument(bindings->type);
    Decl *size = tuple_trait(sema, NAME_TUPLE_SIZE, (Arguments){&argument, 1, 1}, NAME_VALUE,
                             bindings->token);
    if (!size || (size->kind != DECL_VARIABLE && size->kind != DECL_ENUMERATOR)) return false;
    uint64_t count = size->kind == DECL_ENUMERATOR ? ((Enumerator *)size)->value : 0;
    if (size->kind == DECL_VARIABLE &&
        !require_integer(
            sema,
            to_prvalue(sema, use_variable(sema, (Variable *)size, pos_of(sema, bindings->token))),
            "std::tuple_size", &count))
        return true;
    if (has_parts(sema, bindings, count))
        VEC_EACH (i, bindings->names) bind_tuple_element(sema, bindings, i);
    return true;
}

static Variable *declare_whole(Sema *sema, const BindingSyntax *syntax, const Init *init) {
    Variable *whole = variable_from(sema, &syntax->type, resolve_type(sema, &syntax->type));
    whole->decl.name = name_of(sema->context, "parts");
    whole->is_hidden = true;
    Expr *source = init->count == 1 ? init->values[0] : NULL;
    if (source && source->type->kind == TYPE_ARRAY && !type_is_reference(whole->decl.type)) {
        whole->decl.type = type_qualified(sema->types, without_space(sema, source->type),
                                          whole->decl.type->qualifiers);
        whole->initializer =
            expr_is_glvalue(source) ? copy_memberwise(sema, whole->decl.type, source) : source;
    } else {
        initialize_variable(sema, whole, init);
    }
    define_variable(sema, whole);
    return whole;
}

void declare_bindings(Sema *sema, const BindingSyntax *syntax, const Init *init) {
    Bindings bindings = {.whole = declare_whole(sema, syntax, init), .token = syntax->names};
    Type *type = bindings.type = type_referent(bindings.whole->decl.type);
    const Token *tokens = sema->tokens->tokens;
    for (TokenIndex at = syntax->names + 1; at < tokens[syntax->names].partner; at += 2) {
        PUSH(sema, bindings.names, new_synonym(sema, tokens[at].name, at, bindings.whole));
        bind_unique(sema, sema->frame.scope, &VEC_LAST(bindings.names)->decl, at);
    }
    Pos pos = pos_of(sema, syntax->names);
    if (!require_complete(sema, type, pos, "a structured binding")) return;
    if (type->kind == TYPE_ARRAY)
        bind_elements(sema, &bindings);
    else if (type->kind != TYPE_CLASS)
        ERROR_AT(sema, pos, "'%s' has no parts to bind", show_type(sema, type));
    else if (!bind_tuple(sema, &bindings))
        bind_fields(sema, &bindings);
}
