// Variables: declaring them, and initialising them now or on demand.
#include "sema/internal.h"

Variable *new_variable(Sema *sema, Name name, Type *type, TokenIndex token) {
    Variable *variable = NEW(sema, Variable);
    init_decl(sema, &variable->decl, DECL_VARIABLE, name, token);
    variable->decl.type = type;
    variable->is_defined = true;
    if (sema->frame.body && variable->decl.scope->kind == SCOPE_BLOCK)
        variable->function = sema->frame.body->function;
    return variable;
}

Variable *hidden_variable(Sema *sema, const char *hint, Type *type, Pos pos) {
    Variable *variable = new_variable(sema, name_of(sema->context, hint), type, 0);
    variable->decl.pos = pos;
    variable->is_hidden = true;
    if (sema->frame.body) variable->function = sema->frame.body->function;
    return variable;
}

static Storage storage_of(uint32_t flags, const Type *type, const Scope *scope) {
    if (flags & SPEC_THREAD_LOCAL) return STORAGE_THREAD;
    if ((type->qualifiers & QUAL_SPACE) == QUAL_LOCAL) return STORAGE_GROUP;
    bool is_constant = (type->qualifiers & QUAL_SPACE) == QUAL_CONSTANT;
    return scope->kind != SCOPE_BLOCK || is_constant || (flags & (SPEC_STATIC | SPEC_EXTERN))
               ? STORAGE_STATIC
               : STORAGE_AUTOMATIC;
}

Variable *variable_from(Sema *sema, const SynType *syntax, Type *type) {
    const SynName *name = syntax->declarator.name;
    uint32_t flags = syntax->specifiers.flags;
    Variable *variable = new_variable(sema, name ? name->name : NAME_NONE, type,
                                      name ? name->token : syntax->specifiers.token);
    variable->storage = (uint8_t)storage_of(flags, type, variable->decl.scope);
    variable->is_constexpr = flags & SPEC_CONSTEXPR;
    variable->alignment = declared_attributes(sema, syntax).alignment;
    if (variable->storage == STORAGE_AUTOMATIC) type = without_space(sema, type);
    if (variable->is_constexpr && !is_pattern_of(type, PATTERN_DECLTYPE_AUTO))
        type = type_qualified(sema->types, type, QUAL_CONST);
    variable->decl.type = type;
    if (variable->storage == STORAGE_GROUP &&
        !(variable->function && variable->function->is_kernel))
        ERROR_AT(sema, variable->decl.pos,
                 "local memory can be declared only in a kernel's own body; pass a pointer to it");
    if (flags & (SPEC_VIRTUAL | SPEC_EXPLICIT | SPEC_FRIEND | SPEC_KERNEL | SPEC_MUTABLE))
        ERROR_AT(sema, variable->decl.pos,
                 "'%s' is a variable, and has a specifier that only suits a function or field",
                 spelling(sema, variable->decl.name));
    return variable;
}

static bool has_unknown_length(const Type *type) {
    return type->kind == TYPE_ARRAY && type->length == UNKNOWN_LENGTH;
}

static bool needs_initializer(Type *type) {
    const Class *record = element_class(type);
    return type_is_const(type) && !(record && record->is_empty);
}

static Expr *variable_initializer(Sema *sema, Variable *variable, const Init *init) {
    Decl *decl = &variable->decl;
    Type *type = decl->type = deduce_declared_type(sema, decl->type, init);
    const char *what = "a variable";
    if (!type_is_reference(type) &&
        !require_concrete(sema, has_unknown_length(type) && init->count ? type->target : type,
                          decl->pos, what))
        return sema->error;
    if (init->style == INIT_DEFAULT && type_is_reference(type))
        return ERROR_AT(sema, decl->pos, "the reference '%s' needs an initializer",
                        show_decl(sema, decl));
    Expr *initializer = initialize(sema, type, init);
    if (variable->storage == STORAGE_GROUP && init->style != INIT_DEFAULT && !element_class(type))
        return ERROR_AT(sema, decl->pos,
                        "'%s' is in local memory, so it cannot have an initializer",
                        show_decl(sema, decl));
    if (initializer->kind == EXPR_UNINITIALIZED && needs_initializer(type) && !sema->is_c)
        return ERROR_AT(sema, decl->pos, "'%s' is const, so it needs an initializer",
                        show_decl(sema, decl));
    if (has_unknown_length(type))
        decl->type = type_qualified(sema->types, initializer->type, type->qualifiers);
    if (!is_error(initializer)) require_destructor(sema, decl->type, NULL, decl->pos);
    return initializer;
}

void initialize_variable(Sema *sema, Variable *variable, const Init *init) {
    uint32_t errors = diag_error_count(sema->context);
    Expr *initializer = variable_initializer(sema, variable, init);
    if (diag_error_count(sema->context) != errors && variable->decl.name && !variable->is_hidden)
        NOTE_AT(sema, variable->decl.pos, "while '%s' is initialised",
                show_decl(sema, &variable->decl));
    variable->initializer = initializer->kind == EXPR_UNINITIALIZED ? NULL : initializer;
    if (is_error(initializer)) {
        // Whatever needs this variable as a constant would only repeat the error.
        if (variable->is_constexpr || variable->decl.type->is_dependent ||
            type_is_const(variable->decl.type) ||
            !try_complete(sema, type_referent(variable->decl.type), variable->decl.pos))
            variable->decl.type = error_type(sema);
        variable->decl.is_invalid = true;
        return;
    }
    extend_temporaries(sema, variable);
    NotConstant why = {0};
    if (variable->is_constexpr && !constant_of_variable(sema->program, variable, &why)) {
        report_not_constant(
            sema, variable->decl.pos,
            arena_printf(sema->arena, "the initializer of '%s'", show_decl(sema, &variable->decl)),
            &why);
        variable->decl.type = error_type(sema);
    }
}

bool is_constant_variable(Sema *sema, Variable *variable) {
    const Type *type = variable->decl.type;
    bool may_be =
        variable->is_constexpr || (type->qualifiers == QUAL_CONST && type_is_integer_or_enum(type));
    return may_be && variable->initializer && constant_of_variable(sema->program, variable, NULL);
}

void define_variable(Sema *sema, Variable *variable) {
    variable->is_defined = true;
    if (variable->function)
        append_declaration(sema, variable);
    else
        PUSH(sema, sema->program->globals, variable);
}

static void parse_variable_initializer(Sema *sema, Parser *parser, Variable *variable) {
    bool was_constant = sema->frame.is_constant;
    sema->frame.is_constant = variable->is_constexpr;
    Init init = parse_init(sema, parser);
    if (init.style == INIT_DEFAULT) init.pos = variable->decl.pos;
    variable->is_defined = true;
    initialize_variable(sema, variable, &init);
    sema->frame.is_constant = was_constant;
    define_variable(sema, variable);
}

void complete_variable(Sema *sema, Variable *variable, Pos pos) {
    if (!variable->is_defined && !variable->deferred)
        replay_definitions(sema, scope_class(variable->decl.scope), variable->decl.name);
    const Deferred *deferred = variable->deferred;
    if (!deferred) return;
    variable->deferred = NULL;
    Frame saved = enter_definition(sema, deferred->scope, &variable->decl, pos);
    Parser parser = parser_for(sema, deferred->token);
    parse_variable_initializer(sema, &parser, variable);
    sema->frame = saved;
}

static bool starts_initializer(const Parser *parser) {
    return parser->kind == TOK_ASSIGN || parser->kind == TOK_LPAREN || parser->kind == TOK_LBRACE;
}

void skip_variable_initializer(Parser *parser) {
    if (parser_accept(parser, TOK_ASSIGN))
        skip_initializer(parser);
    else if (starts_initializer(parser))
        skip_brackets(parser, parser->kind);
}

Variable *declare_local(Sema *sema, const SynType *syntax, Type *type) {
    Variable *variable = variable_from(sema, syntax, type);
    bind_unique(sema, sema->frame.scope, &variable->decl, syntax->declarator.token);
    return variable;
}

static bool types_agree(const Type *first, const Type *again) {
    if (first == again || first->is_dependent || again->is_dependent || type_is_error(first) ||
        type_is_error(again))
        return true;
    return first->kind == TYPE_ARRAY && again->kind == TYPE_ARRAY &&
           first->target == again->target &&
           (has_unknown_length(first) || has_unknown_length(again));
}

static Variable *variable_in(const Scope *scope, Name name) {
    const Binding *found = scope ? scope_find(scope, name) : NULL;
    return found && found->decl->kind == DECL_VARIABLE ? (Variable *)found->decl : NULL;
}

static void merge_variable(Sema *sema, Variable *first, const Variable *again) {
    if (!types_agree(first->decl.type, again->decl.type)) {
        ERROR_AT(sema, again->decl.pos, "'%s' is declared again with another type",
                 show_decl(sema, &first->decl));
        NOTE_AT(sema, first->decl.pos, "it was first declared here");
    }
    if (has_unknown_length(first->decl.type) && !first->deferred)
        first->decl.type = again->decl.type;
    if (again->alignment > first->alignment) first->alignment = again->alignment;
    first->is_constexpr |= again->is_constexpr;
}

// The one Variable that all declarations of a global or static member share.
static Variable *enter_static(Sema *sema, const Declaration *declaration, Variable *fresh,
                              Scope *home) {
    const SynName *name = declaration->syntax.declarator.name;
    bool is_block = home->kind == SCOPE_BLOCK;
    if (is_block) home = enclosing_namespace(home);
    Variable *visible = variable_in(home, name->name);
    if (visible && visible->decl.is_library && !fresh->decl.is_library) visible = NULL;
    Variable *variable = visible ? visible : variable_in(home->hidden, name->name);
    if (variable && scope_class(home) && !is_qualified(name))
        report_redefinition(sema, fresh->decl.pos, &variable->decl);
    else if (variable)
        merge_variable(sema, variable, fresh);
    else if (is_qualified(name))
        ERROR_AT(sema, fresh->decl.pos, "no variable or static member '%s' is declared there",
                 spelling(sema, name->name));
    if (!variable) {
        variable = fresh;
        variable->decl.scope = home;
        variable->decl.access = (uint8_t)declaration->access;
        variable->function = NULL;
        variable->is_defined = false;
        if (is_block) bind_decl(sema, hidden_scope(sema, home), &variable->decl, 0);
    }
    if (is_block || (!visible && !is_qualified(name)))
        bind_unique(sema, is_block ? sema->frame.scope : home, &variable->decl, name->token);
    return variable;
}

static bool is_definition(const Sema *sema, const Parser *parser, const Declaration *declaration) {
    if (starts_initializer(parser)) return true;
    if (scope_class(declaring_scope(sema)))
        return has_specifier(declaration, SPEC_INLINE | SPEC_CONSTEXPR);
    return !has_specifier(declaration, SPEC_EXTERN) && !declaration->is_extern;
}

static void define_static(Sema *sema, Parser *parser, const Declaration *declaration,
                          Variable *variable) {
    Scope *home = variable->decl.scope;
    if (variable->is_defined || variable->deferred) {
        // A member with its value in the class may be defined once more, without one.
        bool has_value = variable->initializer || variable->deferred;
        bool is_harmless = declaration->is_replayed ||
                           (scope_class(home) && has_value && !starts_initializer(parser));
        if (!is_harmless && !(declaration->is_specialization && variable->deferred))
            report_redefinition(sema, pos_of(sema, declaration->syntax.declarator.token),
                                &variable->decl);
        if (is_harmless || !variable->deferred) {
            skip_variable_initializer(parser);
            return;
        }
        variable->deferred = NULL;
    }
    Frame saved = enter_scope(sema, home == declaring_scope(sema) ? sema->frame.scope
                                                                  : scope_within(sema, home));
    if (home->is_templated && !declaration->is_specialization) {
        variable->deferred = defer(sema, parser->at);
        skip_variable_initializer(parser);
    } else {
        parse_variable_initializer(sema, parser, variable);
    }
    sema->frame = saved;
}

static void check_static_member(Sema *sema, const Parser *parser, const Declaration *declaration,
                                const Type *type) {
    if (!starts_initializer(parser) || has_specifier(declaration, SPEC_INLINE | SPEC_CONSTEXPR) ||
        (type_is_const(type) && (type_is_integer_or_enum(type) || type->is_dependent)) ||
        type_is_error(type))
        return;
    ERROR_AT(sema, parser_token(parser)->pos,
             "to be initialised in its class, this static member must be inline or constexpr");
}

// All of `auto a = 1, *b = &a;` must agree on what `auto` is.
static void check_same_deduction(Sema *sema, Declaration *declaration, Type *declared,
                                 const Variable *variable) {
    Deduction deduction = new_deduction(sema, NULL);
    if (!declared->is_dependent || type_is_error(variable->decl.type) ||
        !deduce_type_loosely(&deduction, type_referent(declared),
                             type_referent(variable->decl.type)))
        return;
    Type *deduced = deduction.values[0].type;
    if (deduced && declaration->deduced &&
        deduced->unqualified != declaration->deduced->unqualified)
        ERROR_AT(sema, variable->decl.pos,
                 "'auto' is '%s' here, but '%s' earlier in this declaration",
                 show_type(sema, deduced), show_type(sema, declaration->deduced));
    declaration->deduced = deduced;
}

void declare_variable(Sema *sema, Parser *parser, Declaration *declaration, Type *type) {
    const SynName *name = declaration->syntax.declarator.name;
    Scope *home = declarator_scope(sema, name);
    if (!home) {
        skip_variable_initializer(parser);
        return;
    }
    if (scope_class(home) && !is_qualified(name))
        check_static_member(sema, parser, declaration, type);
    Variable *variable;
    if (home->kind == SCOPE_BLOCK && !has_specifier(declaration, SPEC_EXTERN)) {
        variable = declare_local(sema, &declaration->syntax, type);
        parse_variable_initializer(sema, parser, variable);
    } else if (name->has_arguments) {
        variable = variable_from(sema, &declaration->syntax, type);
        specialize_variable(sema, name, variable);
        parse_variable_initializer(sema, parser, variable);
    } else {
        variable =
            enter_static(sema, declaration, variable_from(sema, &declaration->syntax, type), home);
        if (is_definition(sema, parser, declaration))
            define_static(sema, parser, declaration, variable);
    }
    check_same_deduction(sema, declaration, type, variable);
}
