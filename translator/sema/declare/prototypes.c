// Making a Function from its declarator, and the rules that concern only that declarator.
#include "sema/internal.h"

Function *blank_function(Sema *sema, Name name, Type *type, Pos pos) {
    Function *function = NEW(sema, Function);
    function->decl = (Decl){
        .kind = DECL_FUNCTION, .name = name, .pos = pos, .type = type, .scope = sema->global};
    function->state = NEW(sema, FunctionState);
    function->state->required = type->parameter_count;
    return function;
}

void add_unnamed_parameters(Sema *sema, Function *function) {
    const Type *type = function->decl.type;
    function->state->parameter_scope =
        new_scope(sema, SCOPE_FUNCTION, function->decl.scope, &function->decl);
    function->parameters = ARENA_ARRAY(sema->arena, Variable *, type->parameter_count);
    for (uint32_t i = 0; i < type->parameter_count; i++) {
        function->parameters[i] =
            hidden_variable(sema, "other", type->parameters[i], function->decl.pos);
        function->parameters[i]->is_parameter = true;
        function->parameters[i]->function = function;
    }
}

static bool is_allocation_name(Name name) {
    return name >= NAME_OP_NEW && name <= NAME_OP_DELETE_ARRAY;
}

static FunctionRole role_of(const SynType *syntax, const Class *parent) {
    const SynName *name = syntax->declarator.name;
    if (!parent || (syntax->specifiers.flags & SPEC_STATIC) || is_allocation_name(name->name))
        return ROLE_FREE;
    if (name->kind == SYN_CONVERSION) return ROLE_CONVERSION;
    if (name->kind == SYN_DESTRUCTOR) return ROLE_DESTRUCTOR;
    return name->name == parent->decl.name && name->kind == SYN_IDENTIFIER ? ROLE_CONSTRUCTOR
                                                                           : ROLE_METHOD;
}

static Type *result_of(Sema *sema, const SynType *syntax, FunctionRole role, Type *specified) {
    const SynName *name = syntax->declarator.name;
    Pos pos = pos_of(sema, name->token);
    if (role <= ROLE_METHOD) {
        if (name->kind == SYN_CONVERSION || name->kind == SYN_DESTRUCTOR)
            return TYPE_ERROR_AT(sema, pos, "this must be a non-static member of a class");
        return specified ? specified : resolve_specifiers(sema, &syntax->specifiers);
    }
    if (syntax->specifiers.kind != SYN_NO_TYPE)
        ERROR_AT(sema, pos, "a constructor, destructor or conversion function has no return type");
    return role == ROLE_CONVERSION ? resolve_type(sema, name->type) : basic_type(sema, TYPE_VOID);
}

void count_required(Function *function) {
    FunctionState *state = function->state;
    state->required = function->decl.type->parameter_count;
    while (state->required) {
        uint32_t last = state->required - 1;
        bool has_default = state->defaults && state->defaults[last];
        if (!has_default &&
            !is_pattern_of(function->decl.type->parameters[last], PATTERN_EXPANSION))
            break;
        state->required--;
    }
}

static void take_signature(Sema *sema, Function *function, const Signature *signature) {
    FunctionState *state = function->state;
    if (!signature->scope) { // declared through a typedef
        add_unnamed_parameters(sema, function);
        return;
    }
    function->parameters = signature->parameters.items;
    state->parameter_scope = signature->scope;
    state->parameter_scope->owner = &function->decl;
    state->defaults = signature->defaults.items;
    if (function->decl.type->kind != TYPE_FUNCTION) return;
    count_required(function);
    if (find_placeholder(function->decl.type->target))
        state->declared_result = function->decl.type->target;
    if (!signature->syntax->noexcept_condition) return;
    state->noexcept_condition = defer(sema, signature->syntax->noexcept_condition);
    state->noexcept_condition->scope = signature->scope;
}

Function *new_function(Sema *sema, const SynType *syntax, Type *specified, Class *parent) {
    const SynName *name = syntax->declarator.name;
    FunctionRole role = role_of(syntax, parent);
    Signature signature = {.object_class =
                               role != ROLE_FREE && !parent->is_closure ? parent : NULL};
    Type *type = resolve_declarator(sema, result_of(sema, syntax, role, specified),
                                    &syntax->declarator, &signature);
    Name key = role == ROLE_CONSTRUCTOR  ? NAME_CONSTRUCTOR
               : role == ROLE_DESTRUCTOR ? NAME_DESTRUCTOR
                                         : name->name;
    Function *function = blank_function(sema, key, type, 0);
    init_decl(sema, &function->decl, DECL_FUNCTION, key, name->token);
    function->decl.is_invalid = type_is_error(type);
    function->role = (uint8_t)role;
    function->parent = parent;
    function->is_kernel = syntax->specifiers.flags & SPEC_KERNEL;
    function->is_constexpr = syntax->specifiers.flags & SPEC_CONSTEXPR;
    function->state->is_explicit = syntax->specifiers.flags & SPEC_EXPLICIT;
    Attributes attributes = declared_attributes(sema, syntax);
    function->is_noinline = attributes.is_noinline;
    function->is_always_inline = attributes.is_always_inline;
    function->builtin = attributes.builtin;
    function->kernel_attributes = attributes.of_kernel;
    take_signature(sema, function, &signature);
    return function;
}

bool same_parameters(const Type *left, const Type *right) {
    if (left->parameter_count != right->parameter_count ||
        left->traits.is_variadic != right->traits.is_variadic)
        return false;
    for (uint32_t i = 0; i < left->parameter_count; i++)
        if (left->parameters[i] != right->parameters[i]) return false;
    return true;
}

bool same_signature(const Function *left, const Function *right) {
    const Type *own = left->decl.type;
    const Type *other = right->decl.type;
    if (type_is_error(own) || type_is_error(other) || !same_parameters(own, other)) return false;
    if (left->role == ROLE_CONVERSION && own->target != other->target) return false;
    return own->traits.object_qualifiers == other->traits.object_qualifiers &&
           own->traits.ref_qualifier == other->traits.ref_qualifier;
}

static bool takes_operands(TokenKind op, uint32_t count) {
    switch (op) {
    case TOK_PLUS:
    case TOK_MINUS:
    case TOK_STAR:
    case TOK_AMP:
    case TOK_INCREMENT:
    case TOK_DECREMENT: return count == 1 || count == 2;
    case TOK_NOT:
    case TOK_TILDE:
    case TOK_ARROW: return count == 1;
    default: return count == 2;
    }
}

static const char *operator_fault(const Function *function, TokenKind op) {
    const Type *type = function->decl.type;
    if (op == TOK_STRING || is_allocation_name(function->decl.name)) return NULL;
    bool needs_object =
        op == TOK_ASSIGN || op == TOK_LPAREN || op == TOK_LBRACKET || op == TOK_ARROW;
    if (!function_has_object(function) && (needs_object || function->parent))
        return "must be a non-static member";
    if (op != TOK_LPAREN &&
        !takes_operands(op, type->parameter_count + function_has_object(function)))
        return "has the wrong number of parameters";
    for (uint32_t i = 0; i < type->parameter_count; i++) {
        TypeKind kind = type_referent(type->parameters[i])->kind;
        if (kind == TYPE_CLASS || kind == TYPE_ENUM) return NULL;
    }
    return function->parent ? NULL : "needs a parameter of class or enum type";
}

bool copies_by_value(const Function *function) {
    const Type *type = function->decl.type;
    return function->role == ROLE_CONSTRUCTOR && type->parameter_count &&
           function->state->required <= 1 && type->parameters[0] == function->parent->decl.type;
}

static const char *member_fault(const Function *function, const SynName *name) {
    const Type *type = function->decl.type;
    bool is_for_space =
        function->role == ROLE_CONSTRUCTOR && (type->traits.object_qualifiers & QUAL_SPACE);
    bool has_qualifiers =
        (type->traits.object_qualifiers && !is_for_space) || type->traits.ref_qualifier;
    if (function->role == ROLE_DESTRUCTOR && name->name != function->parent->decl.name)
        return "does not have its class's name";
    if ((function->role == ROLE_DESTRUCTOR || function->role == ROLE_CONVERSION) &&
        type->parameter_count)
        return "cannot have parameters";
    if (copies_by_value(function)) return "must take its own class by reference";
    if (has_qualifiers && function->role != ROLE_METHOD && function->role != ROLE_CONVERSION)
        return "cannot have qualifiers after its parameters";
    if (function->state->is_explicit && function->role != ROLE_CONSTRUCTOR &&
        function->role != ROLE_CONVERSION)
        return "cannot be explicit";
    return NULL;
}

static const char *entry_fault(const Sema *sema, const Function *function) {
    TypeKind result = function->decl.type->target->kind;
    if (function->is_kernel && function->parent)
        return "cannot be a kernel, because it is a member";
    if (function->is_kernel && result != TYPE_VOID) return "is a kernel, so it must return void";
    bool is_main = function->decl.name == NAME_MAIN && function->decl.scope == sema->global;
    return is_main && result != TYPE_INT ? "must return int" : NULL;
}

void check_function_rules(Sema *sema, Function *function, const SynName *name) {
    if (function->decl.is_invalid) return;
    const char *fault =
        name->kind == SYN_OPERATOR ? operator_fault(function, name->operator_token) : NULL;
    if (!fault) fault = member_fault(function, name);
    if (!fault) fault = entry_fault(sema, function);
    for (uint32_t i = 0; function->state->defaults && i < function->state->required; i++)
        if (function->state->defaults[i])
            fault = "has a parameter with no default argument after one with";
    if (!fault) return;
    function->decl.type =
        TYPE_ERROR_AT(sema, function->decl.pos, "'%s' %s", show_decl(sema, &function->decl), fault);
    function->decl.is_invalid = true;
}
