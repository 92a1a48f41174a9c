// Fields and friends, and what member functions tell about their class.
#include "sema/internal.h"

enum { BITS_PER_BYTE = 8 };

Field *add_field(Sema *sema, Class *record, Name name, Type *type, TokenIndex token) {
    Field *field = NEW(sema, Field);
    init_decl(sema, &field->decl, DECL_FIELD, name, token);
    field->decl.type = type;
    field->decl.scope = record->state->members;
    field->parent = record;
    field->index = record->fields.count;
    // A field whose type failed can be named, but takes no room.
    if (type_is_error(type))
        record->decl.is_invalid = true;
    else
        PUSH(sema, record->fields, field);
    return field;
}

static Type *field_type(Sema *sema, Type *type, Pos pos) {
    if (type->kind == TYPE_ARRAY && type->length == UNKNOWN_LENGTH) // a flexible array member
        type = type_array(sema->types, type->target, 0);
    if (type_element(type)->kind == TYPE_OPAQUE)
        return TYPE_ERROR_AT(sema, pos,
                             "OpenCL allows no field of type '%s'; pass it as a parameter",
                             show_type(sema, type));
    return require_concrete(sema, type, pos, "a field") ? without_space(sema, type)
                                                        : error_type(sema);
}

// : constant-expression
static void check_bit_width(Sema *sema, Parser *parser, Field *field) {
    const SynExpr *syntax = parse_constant_expression(parser);
    Type *type = field->decl.type;
    uint64_t width = 0;
    if (parser->failed || type_is_error(type) ||
        !check_size_constant(sema, syntax, "a bit-field's width", &width))
        return;
    if (!type_is_integer_or_enum(type)) {
        ERROR_AT(sema, field->decl.pos, "a bit-field must be an integer or enum, not '%s'",
                 show_type(sema, type));
    } else if (width > type_size(type) * BITS_PER_BYTE || (!width && field->decl.name)) {
        ERROR_AT(sema, field->decl.pos, "a bit-field of '%s' cannot have this width",
                 show_type(sema, type));
    } else {
        field->is_bit_field = true;
        field->bit_width = (uint8_t)width;
    }
}

void declare_field(Sema *sema, Parser *parser, Declaration *declaration, Type *type) {
    Class *record = scope_class(sema->frame.scope);
    const SynDeclarator *declarator = &declaration->syntax.declarator;
    Pos pos = pos_of(sema, declarator->token);
    if (has_specifier(declaration, SPEC_CONSTEXPR | SPEC_VIRTUAL | SPEC_EXPLICIT | SPEC_FRIEND |
                                       SPEC_INLINE | SPEC_EXTERN | SPEC_THREAD_LOCAL))
        ERROR_AT(sema, pos, "this specifier does not suit a non-static field");
    Field *field = add_field(sema, record, declarator->name ? declarator->name->name : NAME_NONE,
                             field_type(sema, type, pos), declarator->token);
    field->decl.access = (uint8_t)declaration->access;
    field->is_mutable = has_specifier(declaration, SPEC_MUTABLE);
    if (field->is_mutable && (type_is_const(type) || type_is_reference(type)))
        ERROR_AT(sema, pos, "a const or reference field cannot be mutable");
    if (record->is_union && type_is_reference(type))
        ERROR_AT(sema, pos, "a union cannot hold a reference");
    if (parser_accept(parser, TOK_COLON)) {
        check_bit_width(sema, parser, field);
        declaration->syntax.declarator.attributes =
            parse_attributes(parser, declarator->attributes);
    }
    Attributes attributes = declared_attributes(sema, &declaration->syntax);
    field->alignment = attributes.alignment;
    field->is_packed = attributes.is_packed;
    record->state->has_hidden_field |= field->decl.name && declaration->access != ACCESS_PUBLIC;
    bind_unique(sema, record->state->members, &field->decl, declarator->token);
    if (parser->kind != TOK_ASSIGN && parser->kind != TOK_LBRACE) return;
    field->deferred = defer(sema, parser->at);
    skip_variable_initializer(parser);
    record->state->has_default_initializer = true;
    if (!sema->frame.scope->is_templated && !record->decl.is_library)
        check_postponed(sema, &field->decl);
}

void declare_anonymous_member(Sema *sema, Class *anonymous, Access access) {
    Class *record = scope_class(sema->frame.scope);
    Field *field = add_field(sema, record, NAME_NONE, anonymous->decl.type, 0);
    field->decl.pos = anonymous->decl.pos;
    field->decl.access = (uint8_t)access;
    record->state->has_hidden_field |= access != ACCESS_PUBLIC;
    record->state->has_default_initializer |= anonymous->state->has_default_initializer;
    inject_anonymous_members(sema, anonymous, NULL, field, access);
}

Expr *default_member_initializer(Sema *sema, Field *field, Pos pos) {
    Deferred *deferred = field->deferred;
    if (!deferred || deferred->checked) return deferred ? deferred->checked : NULL;
    if (deferred->is_being_checked)
        return ERROR_AT(sema, pos, "the initializer of '%s' needs itself",
                        show_decl(sema, &field->decl));
    deferred->is_being_checked = true;
    Frame saved = enter_definition(sema, deferred->scope,
                                   deferred->scope->is_templated ? &field->decl : NULL, pos);
    sema->frame.this_type = type_pointer(sema->types, field->parent->decl.type);
    Parser parser = parser_for(sema, deferred->token);
    Init init = parse_init(sema, &parser);
    if (parser.kind != TOK_COMMA) parser_expect(&parser, TOK_SEMICOLON);
    deferred->checked = initialize(sema, field->decl.type, &init);
    sema->frame = saved;
    return deferred->checked;
}

static void register_constructor(ClassState *state, const Function *constructor, bool is_template) {
    const FunctionState *own = constructor->state;
    const Type *type = constructor->decl.type;
    state->has_constructor = true;
    state->has_non_aggregate_constructor |= own->is_user_provided || own->is_explicit;
    bool takes_one = own->required <= 1 && (type->parameter_count || type->traits.is_variadic);
    state->has_template_constructor |= is_template && takes_one;
    if (!takes_one || own->is_explicit || own->special == SPECIAL_COPY_CONSTRUCTOR ||
        own->special == SPECIAL_MOVE_CONSTRUCTOR)
        return;
    state->has_converting_constructor = true;
    state->converts_from_class |=
        !type->parameter_count || !type_is_scalar(type_referent(type->parameters[0]));
}

void register_member_function(Function *function, bool is_template) {
    ClassState *state = function->parent->state;
    FunctionState *own = function->state;
    if (function->decl.is_invalid) {
        function->parent->decl.is_invalid = true;
        return;
    }
    own->is_user_provided = !own->is_deleted && !own->is_defaulted;
    own->special = (uint8_t)(is_template ? SPECIAL_NONE : classify_special(function));
    if (function->role == ROLE_CONSTRUCTOR) register_constructor(state, function, is_template);
    if (function->role == ROLE_DESTRUCTOR) state->destructor = function;
    state->has_conversion |= function->role == ROLE_CONVERSION;
    if (!own->special) return;
    function->is_constexpr |= own->is_defaulted;
    state->declared_specials |= special_bit(own->special);
    if (own->is_user_provided) state->provided_specials |= special_bit(own->special);
    const Type *source =
        function->decl.type->parameter_count ? function->decl.type->parameters[0] : NULL;
    if (source && (!type_is_reference(source) || type_is_const(source->target)))
        state->takes_const_source |= special_bit(own->special);
    if (own->is_deleted) state->deleted_specials |= special_bit(own->special);
}

void befriend(Sema *sema, Decl *decl) {
    Class *record = scope_class(declaring_scope(sema));
    if (!record) {
        ERROR_AT(sema, decl->pos, "only a class can have friends");
        return;
    }
    ClassState *state = record->state;
    PUSH(sema, state->friends, decl);
    if (!is_function_or_template(decl) || decl->instance || scope_class(decl->scope)) return;
    if (!state->friend_functions)
        state->friend_functions = new_scope(sema, SCOPE_NAMESPACE, NULL, NULL);
    bind_decl(sema, state->friend_functions, decl, 0);
}

// `friend class Name;` declares the class in the enclosing namespace, where it stays hidden.
static Decl *friend_class(Sema *sema, const SynTag *tag) {
    Scope *home = enclosing_namespace(sema->frame.scope);
    // An instance may be made after the class has been declared in the open.
    Class *record = class_in_scope(home, tag->name->name);
    if (!record) record = class_in_scope(home->hidden, tag->name->name);
    if (record) return &record->decl;
    record = new_class(sema, tag->name->name, tag->name->token, tag->keyword == KW_UNION);
    record->decl.scope = home;
    bind_decl(sema, hidden_scope(sema, home), &record->decl, 0);
    return &record->decl;
}

void declare_friend_class(Sema *sema, Declaration *declaration) {
    const SynSpecifiers *specifiers = &declaration->syntax.specifiers;
    const SynName *name = specifiers->kind == SYN_TAG ? specifiers->tag->name : NULL;
    if (name && !is_qualified(name) && !lookup_name(sema, name, LOOKUP_TYPE).first) {
        befriend(sema, friend_class(sema, specifiers->tag));
        return;
    }
    Type *type =
        name ? resolve_type_name(sema, name, LOOKUP_TYPE) : specified_type(sema, declaration);
    if (type->kind == TYPE_CLASS) befriend(sema, &type->record->decl);
}
