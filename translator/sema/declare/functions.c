// Declaring and defining functions, and matching each declaration with earlier ones.
#include "sema/internal.h"

// virt-specifier* (= 0 | = default | = delete | function-body)?
FunctionEnding parse_function_ending(Parser *parser) {
    FunctionEnding ending = {0};
    for (; parser->kind == TOK_NAME; parser_advance(parser)) {
        Name word = parser_token(parser)->name;
        if (word != NAME_OVERRIDE && word != NAME_FINAL) break;
        *(word == NAME_FINAL ? &ending.is_final : &ending.is_override) = true;
    }
    parse_attributes(parser, NULL);
    if (parser->kind == TOK_LBRACE || parser->kind == TOK_COLON || parser->kind == KW_TRY) {
        ending.kind = DEFINITION_BODY;
        ending.body = parser->at;
        skip_function_body(parser);
    } else if (parser_accept(parser, TOK_ASSIGN)) {
        bool is_zero = parser->kind == TOK_NUMBER &&
                       strcmp(name_text(parser->context, parser_token(parser)->name), "0") == 0;
        if (!is_zero && parser->kind != KW_DEFAULT && parser->kind != KW_DELETE)
            parser_fail_expecting(parser, "'0', 'default' or 'delete'");
        ending.kind = is_zero                      ? DEFINITION_PURE
                      : parser->kind == KW_DEFAULT ? DEFINITION_DEFAULT
                                                   : DEFINITION_DELETE;
        parser_advance(parser);
    }
    return ending;
}

Scope *function_home(Sema *sema, const Declaration *declaration) {
    const SynName *name = declaration->syntax.declarator.name;
    Scope *home = declarator_scope(sema, name);
    if (!home || is_qualified(name)) return home;
    return has_specifier(declaration, SPEC_FRIEND) || home->kind == SCOPE_BLOCK
               ? enclosing_namespace(home)
               : home;
}

void adopt_definition(Function *function, const Function *definition) {
    function->parameters = definition->parameters;
    function->state->parameter_scope = definition->state->parameter_scope;
    function->state->parameter_scope->owner = &function->decl;
}

static Function *find_function(const Scope *scope, const Function *function) {
    for (const Binding *each = scope ? scope_find(scope, function->decl.name) : NULL; each;
         each = each->next)
        if (each->decl->kind == DECL_FUNCTION && !each->is_using &&
            same_signature((Function *)each->decl, function))
            return (Function *)each->decl;
    return NULL;
}

// The instance that an explicit specialisation or a friend declaration names, or NULL.
static Function *find_instance_named(Sema *sema, const SynName *name, const Function *declared,
                                     Scope *home) {
    Arguments arguments = {0};
    if (!resolve_arguments(sema, name->arguments, &arguments)) return NULL;
    DeductionSource source = {&arguments, declared->decl.pos, .function_type = declared->decl.type};
    Function *best = NULL;
    for (const Binding *each =
             lookup_in(sema, home, declared->decl.name, name->token, LOOKUP_ANY).first;
         each; each = each->next) {
        if (each->decl->kind != DECL_TEMPLATE || !is_function_or_template(each->decl)) continue;
        Function *instance = deduce_function(sema, (Template *)each->decl, &source, NULL);
        if (instance && same_signature(instance, declared) &&
            (!best || is_more_specialized(sema, (Template *)each->decl,
                                          best->decl.instance->template, UINT32_MAX)))
            best = instance;
    }
    return best;
}

static Type *declared_result(const Function *function) {
    return function->state->declared_result ? function->state->declared_result
                                            : function->decl.type->target;
}

static void merge_function(Sema *sema, Function *first, const Function *again) {
    if (declared_result(first) != declared_result(again) &&
        first->decl.is_library == again->decl.is_library) {
        ERROR_AT(sema, again->decl.pos, "'%s' is declared again with another return type",
                 show_signature(sema, first));
        NOTE_AT(sema, first->decl.pos, "it was first declared here");
    } else if (declared_result(first) != declared_result(again)) {
        ERROR_AT(sema, again->decl.pos, "'%s' returns '%s' in the device library",
                 show_signature(sema, first), show_type(sema, declared_result(first)));
    }
    first->is_kernel |= again->is_kernel;
    if (again->kernel_attributes) first->kernel_attributes = again->kernel_attributes;
    first->is_constexpr |= again->is_constexpr;
    first->is_noinline |= again->is_noinline;
    first->is_always_inline |= again->is_always_inline;
    if (!again->state->defaults) return;
    for (uint32_t i = 0; first->state->defaults && i < first->decl.type->parameter_count; i++) {
        if (first->state->defaults[i] && again->state->defaults[i])
            ERROR_AT(sema, again->parameters[i]->decl.pos,
                     "this parameter has a default argument already");
        if (first->state->defaults[i]) again->state->defaults[i] = first->state->defaults[i];
    }
    first->state->defaults = again->state->defaults;
    count_required(first);
}

// A bare declaration of a built-in, as C programs write for printf, means that built-in.
static void link_to_builtin(Sema *sema, Function *function, TokenIndex token) {
    const BuiltinFamily *family =
        builtins_find(sema->builtins, function->decl.name, dialect_at(sema, token));
    for (uint32_t i = 0; family && i < family->functions.count; i++) {
        const Function *builtin = family->functions.items[i];
        if (same_signature(builtin, function) &&
            builtin->decl.type->target == function->decl.type->target)
            function->builtin = builtin->builtin;
    }
}

static void report_undeclared(Sema *sema, const Function *function, const Scope *home) {
    if (home->owner && home->owner->is_invalid) return;
    ERROR_AT(sema, function->decl.pos, "'%s' matches no declaration",
             show_signature(sema, function));
    for (const Binding *each = scope_find(home, function->decl.name); each; each = each->next)
        if (each->decl->kind == DECL_FUNCTION)
            NOTE_AT(sema, each->decl->pos, "there is '%s'",
                    show_signature(sema, (Function *)each->decl));
}

// Finds the function that is being declared again, or binds the new one. NULL after an error.
static Function *enter_function(Sema *sema, const Declaration *declaration, Function *fresh) {
    const SynName *name = declaration->syntax.declarator.name;
    Scope *home = fresh->decl.scope;
    Scope *here = declaring_scope(sema);
    Function *visible = name->has_arguments ? NULL : find_function(home, fresh);
    Function *first = visible || name->has_arguments ? visible : find_function(home->hidden, fresh);
    if (declaration->is_specialization && !fresh->parent) first = NULL;
    if (!first && (name->has_arguments || declaration->is_specialization))
        first = visible = find_instance_named(sema, name, fresh, home);
    if (!first && (is_qualified(name) || name->has_arguments || declaration->is_specialization) &&
        !(home == here && scope_class(home))) {
        if (!fresh->decl.is_invalid) report_undeclared(sema, fresh, home);
        return NULL;
    }
    if (first && home == here && scope_class(home) && !declaration->is_specialization) {
        report_redefinition(sema, fresh->decl.pos, &first->decl);
        return NULL;
    }
    if (first) merge_function(sema, first, fresh);
    if (!first && home == sema->global && !fresh->builtin && !fresh->decl.is_library)
        link_to_builtin(sema, fresh, name->token);
    Function *function = first ? first : fresh;
    if (home == here && !visible)
        bind_unique(sema, home, &function->decl, name->token);
    else if (!first)
        bind_decl(sema, hidden_scope(sema, home), &function->decl, 0);
    if (here->kind == SCOPE_BLOCK) bind_decl(sema, here, &function->decl, name->token);
    return function;
}

static bool is_defined(const Function *function) {
    const FunctionState *state = function->state;
    return state->body || state->is_deleted || state->is_defaulted;
}

// False where an earlier definition stays.
static bool make_room_for_definition(Sema *sema, const Declaration *declaration, Function *function,
                                     const Function *fresh) {
    FunctionState *state = function->state;
    bool replaces_library = function->decl.is_library && !fresh->decl.is_library;
    if (declaration->is_specialization && state->progress != NOT_CHECKED) {
        ERROR_AT(sema, fresh->decl.pos, "'%s' is specialised after it was instantiated",
                 show_decl(sema, &function->decl));
        return false;
    }
    if (is_defined(function) && !replaces_library && !declaration->is_specialization) {
        if (!declaration->is_replayed) report_redefinition(sema, fresh->decl.pos, &function->decl);
        return false;
    }
    function->decl.is_library = fresh->decl.is_library;
    function->builtin = NAME_NONE;
    state->progress = NOT_CHECKED;
    state->is_deleted = state->is_defaulted = false;
    return true;
}

static void note_entry_point(Sema *sema, Function *function) {
    Program *program = sema->program;
    if (function->decl.name == NAME_MAIN && function->decl.scope == sema->global)
        program->main = function;
    if (!function->is_kernel) return;
    VEC_EACH (i, program->kernels) {
        if (program->kernels.items[i]->decl.name != function->decl.name) continue;
        ERROR_AT(sema, function->decl.pos,
                 "a host finds a kernel by its name, and two are named '%s'",
                 spelling(sema, function->decl.name));
        NOTE_AT(sema, program->kernels.items[i]->decl.pos, "the other is here");
    }
    PUSH(sema, program->kernels, function);
}

static void attach_definition(Sema *sema, const Declaration *declaration, Function *function,
                              const Function *fresh, const FunctionEnding *ending) {
    if (ending->kind == DEFINITION_NONE || ending->kind == DEFINITION_PURE) return;
    if (!make_room_for_definition(sema, declaration, function, fresh)) return;
    FunctionState *state = function->state;
    adopt_definition(function, fresh);
    state->body = ending->body;
    state->is_deleted = ending->kind == DEFINITION_DELETE;
    state->is_defaulted = ending->kind == DEFINITION_DEFAULT;
    if (state->is_defaulted && !function->decl.is_invalid &&
        !(function->parent && classify_special(function)))
        ERROR_AT(sema, fresh->decl.pos, "only a special member function can be defaulted");
    if (ending->body) note_entry_point(sema, function);
}

static Function *function_of(Sema *sema, Declaration *declaration, Scope *home) {
    const SynType *syntax = &declaration->syntax;
    Frame saved = sema->frame;
    bool is_outside = is_qualified(syntax->declarator.name);
    if (is_outside && !has_specifier(declaration, SPEC_FRIEND)) sema->frame.access_scope = home;
    Type *specified =
        syntax->specifiers.kind == SYN_NO_TYPE ? NULL : specified_type(sema, declaration);
    if (is_outside && !has_specifier(declaration, SPEC_FRIEND))
        sema->frame.scope = scope_within(sema, home);
    Function *function = new_function(sema, syntax, specified, scope_class(home));
    sema->frame = saved;
    function->decl.scope = home;
    if (scope_class(home)) function->decl.access = (uint8_t)declaration->access;
    return function;
}

bool declare_function(Sema *sema, Parser *parser, Declaration *declaration) {
    FunctionEnding ending = parse_function_ending(parser);
    Scope *home = function_home(sema, declaration);
    if (!home || parser->failed) return ending.kind == DEFINITION_BODY;
    if (ending.body && sema->frame.scope->kind == SCOPE_BLOCK) {
        ERROR_AT(sema, pos_of(sema, ending.body), "a function cannot be defined inside another");
        return true;
    }
    Function *fresh = function_of(sema, declaration, home);
    Function *function = enter_function(sema, declaration, fresh);
    if (!function) return ending.kind == DEFINITION_BODY;
    check_function_rules(sema, function, declaration->syntax.declarator.name);
    if (declaration->is_specialization && function->decl.instance)
        function->decl.instance->is_specialized = true;
    attach_definition(sema, declaration, function, fresh, &ending);
    if (has_specifier(declaration, SPEC_FRIEND)) befriend(sema, &function->decl);
    if (function == fresh && function->parent) {
        function->is_virtual = has_specifier(declaration, SPEC_VIRTUAL);
        check_overriding(sema, function, &ending);
        register_member_function(function, false);
    } else if (has_specifier(declaration, SPEC_VIRTUAL) || ending.is_override ||
               ending.kind == DEFINITION_PURE) {
        ERROR_AT(sema, fresh->decl.pos,
                 "'virtual', 'override' and '= 0' belong only inside a class");
    }
    // Templates and the device library are checked only where they are used.
    bool is_lazy = function->decl.is_library ||
                   (sema->frame.scope->is_templated && !declaration->is_specialization);
    if (!is_lazy) check_postponed(sema, &function->decl);
    return ending.kind == DEFINITION_BODY;
}
