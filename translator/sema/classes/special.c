// The special members that the language declares and defines ([special]). Whether one is deleted,
// trivial or noexcept is found by writing its body in a trial and looking at the result.
#include "sema/internal.h"

Special classify_special(const Function *function) {
    const Type *type = function->decl.type;
    if (function->role == ROLE_DESTRUCTOR) return SPECIAL_DESTRUCTOR;
    bool is_constructor = function->role == ROLE_CONSTRUCTOR;
    if (!is_constructor && function->decl.name != NAME_OP_ASSIGN) return SPECIAL_NONE;
    if (is_constructor && !function->state->required) return SPECIAL_DEFAULT_CONSTRUCTOR;
    if (!type->parameter_count || function->state->required > 1 ||
        type_referent(type->parameters[0])->unqualified != function->parent->decl.type)
        return SPECIAL_NONE;
    if (type->parameters[0]->kind == TYPE_RVALUE_REFERENCE)
        return is_constructor ? SPECIAL_MOVE_CONSTRUCTOR : SPECIAL_MOVE_ASSIGNMENT;
    return is_constructor ? SPECIAL_COPY_CONSTRUCTOR : SPECIAL_COPY_ASSIGNMENT;
}

static Function *new_member(Sema *sema, Class *record, Name name, Type *type) {
    Function *function = blank_function(sema, name, type, record->decl.pos);
    function->decl.scope = record->state->members;
    function->decl.is_library = record->decl.is_library;
    function->role = name == NAME_CONSTRUCTOR  ? ROLE_CONSTRUCTOR
                     : name == NAME_DESTRUCTOR ? ROLE_DESTRUCTOR
                                               : ROLE_METHOD;
    function->parent = record;
    function->is_implicit = true;
    function->is_constexpr = true; // the evaluator stops at any part that is not
    add_unnamed_parameters(sema, function);
    return function;
}

static Function *declare_implicit(Sema *sema, Class *record, Special special) {
    Types *types = sema->types;
    Type *self = record->decl.type;
    bool is_assignment = special == SPECIAL_COPY_ASSIGNMENT || special == SPECIAL_MOVE_ASSIGNMENT;
    bool is_move = special == SPECIAL_MOVE_CONSTRUCTOR || special == SPECIAL_MOVE_ASSIGNMENT;
    bool has_source = special != SPECIAL_DEFAULT_CONSTRUCTOR && special != SPECIAL_DESTRUCTOR;
    unsigned qualifiers =
        record->state->needs_mutable_source & special_bit(special) ? 0 : QUAL_CONST;
    Type *source = is_move ? type_rvalue_reference(types, self)
                           : type_reference(types, type_qualified(types, self, qualifiers));
    Type *result = is_assignment ? type_reference(types, self) : basic_type(sema, TYPE_VOID);
    Name name = is_assignment                   ? NAME_OP_ASSIGN
                : special == SPECIAL_DESTRUCTOR ? NAME_DESTRUCTOR
                                                : NAME_CONSTRUCTOR;
    Function *function = new_member(
        sema, record, name, type_function(types, result, &source, has_source, (FunctionTraits){0}));
    function->state->special = (uint8_t)special;
    function->state->is_defaulted = true;
    bind_decl(sema, record->state->members, &function->decl, 0);
    return function;
}

static void delete_implicit(Function *function, const char *reason) {
    function->state->is_deleted = function->state->is_analysed = true;
    function->state->deletion_reason = reason;
}

Function *destructor_of(Sema *sema, Class *record) {
    ClassState *state = record->state;
    if (!state->destructor) {
        state->destructor = declare_implicit(sema, record, SPECIAL_DESTRUCTOR);
        check_overriding(sema, state->destructor, &(FunctionEnding){0});
    }
    if (record->is_complete) analyse_defaulted(sema, state->destructor);
    return state->destructor;
}

void declare_implicit_members(Sema *sema, Class *record) {
    ClassState *state = record->state;
    if (state->has_implicit_members || !record->is_complete) return;
    state->has_implicit_members = true;
    unsigned declared = state->declared_specials;
    bool declares_move =
        declared & (special_bit(SPECIAL_MOVE_CONSTRUCTOR) | special_bit(SPECIAL_MOVE_ASSIGNMENT));
    if (!state->has_constructor && !record->is_closure)
        declare_implicit(sema, record, SPECIAL_DEFAULT_CONSTRUCTOR);
    static const Special copies[] = {SPECIAL_COPY_CONSTRUCTOR, SPECIAL_COPY_ASSIGNMENT};
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        if (declared & special_bit(copies[i])) continue;
        Function *copy = declare_implicit(sema, record, copies[i]);
        if (declares_move)
            delete_implicit(copy, "a class that declares a move operation has no implicit copies");
        if (record->is_closure && copies[i] == SPECIAL_COPY_ASSIGNMENT)
            delete_implicit(copy, "a lambda cannot be assigned to");
    }
    if (!(declared & ~special_bit(SPECIAL_DEFAULT_CONSTRUCTOR))) {
        declare_implicit(sema, record, SPECIAL_MOVE_CONSTRUCTOR);
        if (!record->is_closure) declare_implicit(sema, record, SPECIAL_MOVE_ASSIGNMENT);
    }
    destructor_of(sema, record);
}

Function *inherit_constructor(Sema *sema, Class *record, Function *original) {
    Function *known = map_get(&record->state->inherited, pointer_key(original));
    if (known) return known;
    Function *function = new_member(sema, record, NAME_CONSTRUCTOR, original->decl.type);
    *map_slot(sema->arena, &record->state->inherited, pointer_key(original)) = function;
    function->state->defaults = original->state->defaults;
    function->state->required = original->state->required;
    function->state->is_explicit = original->state->is_explicit;
    function->state->inherited = original;
    VEC_EACH (i, record->state->constructor_bases) {
        Class *base = record->state->constructor_bases.items[i];
        if (is_derived(sema, base, original->parent))
            function->state->inherited = inherit_constructor(sema, base, original);
    }
    return function;
}

bool require_destructor(Sema *sema, Type *type, Class *object, Pos pos) {
    Class *record = element_class(type);
    if (!record || record->state->is_plain || !try_complete(sema, type, pos)) return true;
    Function *destructor = destructor_of(sema, record);
    return check_access(sema, scope_find(record->state->members, NAME_DESTRUCTOR), record,
                        object ? object : record, pos) &&
           use_function(sema, destructor, pos);
}

void require_subobject_destructors(Sema *sema, Class *record, Pos pos) {
    VEC_EACH (i, record->bases)
        require_destructor(sema, record->bases.items[i].record->decl.type, record, pos);
    VEC_EACH (i, record->fields)
        if (!record->is_union && !is_anonymous_union(record->fields.items[i]))
            require_destructor(sema, record->fields.items[i]->decl.type, NULL, pos);
}

Expr *copy_source(Sema *sema, const Function *function) {
    Expr *source = variable_expr(sema, function->parameters[0], function->decl.pos);
    return function->parameters[0]->decl.type->kind == TYPE_RVALUE_REFERENCE
               ? as_xvalue(sema, source)
               : source;
}

// for (index = 0; index < length; index++) target[index] = source[index];
static void assign_elements(Sema *sema, Expr *target, Expr *source);

static bool assigns_trivially(Sema *sema, Expr *target, Expr *source) {
    while (target->type->kind == TYPE_ARRAY) {
        target = element_expr(sema, target, size_expr(sema, 0, target->pos));
        source = element_expr(sema, source, size_expr(sema, 0, target->pos));
    }
    return build_binary(sema, TOK_ASSIGN, target, source, 0)->kind != EXPR_CALL;
}

static void assign_part(Sema *sema, Expr *target, Expr *source) {
    if (is_error(target) || is_error(source)) return;
    if (target->type->kind == TYPE_ARRAY && assigns_trivially(sema, target, source)) {
        append_expression(sema, assignment_expr(sema, target, source, target->pos));
    } else if (target->type->kind == TYPE_ARRAY) {
        assign_elements(sema, target, source);
    } else if (target->type->kind == TYPE_CLASS) {
        Expr *callee =
            member_named(sema, target, &(SynName){.name = NAME_OP_ASSIGN, .kind = SYN_OPERATOR});
        if (is_error(callee)) return;
        callee->overloads->is_qualified = true; // never a virtual call
        append_expression(sema, call_with(sema, callee, (ExprList){&source, 1, 1}, 0));
    } else {
        append_expression(sema, builtin_assignment(sema, TOK_ASSIGN, target, source, target->pos));
    }
}

static void assign_elements(Sema *sema, Expr *target, Expr *source) {
    Pos pos = target->pos;
    Block outer = open_block(sema, pos);
    Variable *counter = hidden_variable(sema, "index", basic_type(sema, TYPE_ULONG), pos);
    counter->initializer = size_expr(sema, 0, pos);
    append_declaration(sema, counter);
    Expr *index = variable_expr(sema, counter, pos);
    Stmt *loop = append_stmt(sema, STMT_LOOP, pos);
    loop->loop.condition =
        builtin_binary(sema, TOK_LT, index, size_expr(sema, target->type->length, pos), pos);
    loop->loop.step = discard(sema, builtin_increment(sema, TOK_INCREMENT, index, false, pos));
    Block body = open_block(sema, pos);
    index = to_prvalue(sema, index);
    assign_part(sema, element_expr(sema, target, index), element_expr(sema, source, index));
    loop->loop.body = close_block(sema, &body);
    append_block(sema, &outer);
}

static void assign_members(Sema *sema, Function *function) {
    Class *record = function->parent;
    Pos pos = function->decl.pos;
    Expr *self = own_object(sema, function, pos);
    Expr *source = copy_source(sema, function);
    VEC_EACH (i, record->bases)
        assign_part(sema, direct_base(sema, self, &record->bases.items[i]),
                    direct_base(sema, source, &record->bases.items[i]));
    VEC_EACH (i, record->fields) {
        Field *field = record->fields.items[i];
        if (type_is_reference(field->decl.type))
            ERROR_AT(sema, pos, "the reference '%s' cannot be assigned",
                     show_decl(sema, &field->decl));
        else if (field->decl.name || !field->is_bit_field)
            assign_part(sema, field_expr(sema, self, field, pos),
                        field_expr(sema, source, field, pos));
    }
}

static void write_members(Sema *sema, Function *function) {
    begin_body(sema, function);
    Block block = open_block(sema, function->decl.pos);
    if (function->role == ROLE_CONSTRUCTOR) {
        check_constructor_initializers(sema, NULL);
    } else if (function->role == ROLE_DESTRUCTOR) {
        require_subobject_destructors(sema, function->parent, function->decl.pos);
    } else {
        assign_members(sema, function);
        append_stmt(sema, STMT_RETURN, function->decl.pos)->value =
            own_object(sema, function, function->decl.pos);
    }
    function->body = close_block(sema, &block);
}

void synthesize_body(Sema *sema, Function *function) {
    function->state->progress = BEING_CHECKED;
    write_members(sema, function);
    function->state->progress = CHECKED;
}

typedef struct Summary {
    bool is_trivial;
    bool may_throw;
} Summary;

static void summarize_statements(Sema *sema, const Stmt *first, Summary *summary) {
    for (const Stmt *each = first; each; each = each->next) {
        if (each->kind == STMT_BLOCK) summarize_statements(sema, each->first, summary);
        if (each->kind == STMT_LOOP) summarize_statements(sema, each->loop.body, summary);
        if (each->kind != STMT_EXPRESSION) continue;
        const Expr *value =
            each->value->kind == EXPR_CAST ? each->value->cast.operand : each->value;
        summary->is_trivial &= value->kind == EXPR_ASSIGN;
        summary->may_throw |= may_throw(sema, value);
    }
}

static Summary summarize_body(Sema *sema, const Function *function) {
    const Class *record = function->parent;
    if (function->role == ROLE_DESTRUCTOR)
        return (Summary){record->state->has_trivial_destructor, false};
    Summary summary = {.is_trivial = !record->has_id};
    if (function->state->special == SPECIAL_DEFAULT_CONSTRUCTOR &&
        record->state->has_default_initializer)
        summary.is_trivial = false;
    VEC_EACH (i, function->initializers) {
        const Initializer *step = &function->initializers.items[i];
        bool binds_reference = expr_is_glvalue(step->value);
        summary.is_trivial &= step->value->kind == EXPR_LOAD || binds_reference;
        summary.may_throw |= may_throw(sema, step->value);
    }
    summarize_statements(sema, function->body, &summary);
    return summary;
}

// A union does not know its active member, so it can only copy bytes and leave them be.
static bool union_cannot_have(const Function *function, Summary summary) {
    const Class *record = function->parent;
    if (function->role == ROLE_DESTRUCTOR)
        VEC_EACH (i, record->fields) {
            const Field *field = record->fields.items[i];
            const Class *part = element_class(field->decl.type);
            if (part && !part->state->has_trivial_destructor &&
                (record->is_union || is_anonymous_union(field)))
                return true;
        }
    else if (record->is_union && function->state->special != SPECIAL_DEFAULT_CONSTRUCTOR)
        return !summary.is_trivial;
    return false;
}

void analyse_defaulted(Sema *sema, Function *function) {
    FunctionState *state = function->state;
    if (!state || !state->is_defaulted || state->is_user_provided || state->is_analysed ||
        !function->parent->is_complete)
        return;
    state->is_analysed = true;
    Frame saved = enter_definition(sema, state->parameter_scope, NULL, 0);
    Trial trial = {.wants_reason = true};
    enter_trial(sema, &trial);
    Function scratch = *function;
    write_members(sema, &scratch);
    Summary summary = trial.failed ? (Summary){0} : summarize_body(sema, &scratch);
    sema->frame = saved;
    if (trial.failed && !function->parent->decl.is_invalid)
        delete_implicit(function, arena_printf(sema->arena, "it is deleted because %s",
                                               trial.reason ? trial.reason : "of an error"));
    else if (!trial.failed && union_cannot_have(function, summary))
        delete_implicit(function,
                        "it is deleted because a union's member has one that is not trivial");
    state->is_trivial = summary.is_trivial && !state->is_deleted;
    FunctionTraits traits = function->decl.type->traits;
    traits.is_noexcept |= !summary.may_throw;
    function->decl.type = type_with_traits(sema->types, function->decl.type, traits);
}
