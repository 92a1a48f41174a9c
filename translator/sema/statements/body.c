// A function's body as a whole, and the blocks that its statements go into.
#include "sema/internal.h"

Stmt *new_stmt(Sema *sema, StmtKind kind, Pos pos) {
    bool is_large = kind == STMT_IF || kind == STMT_LOOP || kind == STMT_SWITCH;
    Stmt *statement = arena_alloc(
        sema->arena, is_large ? sizeof(Stmt) : offsetof(Stmt, case_value) + sizeof(uint64_t));
    statement->kind = kind;
    statement->pos = pos;
    return statement;
}

static void append(Body *body, Stmt *statement) {
    *body->tail = statement;
    body->tail = &statement->next;
}

Stmt *append_stmt(Sema *sema, StmtKind kind, Pos pos) {
    Stmt *statement = new_stmt(sema, kind, pos);
    append(sema->frame.body, statement);
    return statement;
}

void append_expression(Sema *sema, Expr *expr) {
    Expr *value = discard(sema, expr);
    append_stmt(sema, STMT_EXPRESSION, expr->pos)->value = value;
}

void append_declaration(Sema *sema, Variable *variable) {
    append_stmt(sema, STMT_DECLARATION, variable->decl.pos)->variable = variable;
    guard_variable(sema, variable);
}

void declare_at_block_start(Sema *sema, Variable *variable) {
    Body *body = sema->frame.body;
    Stmt *statement = new_stmt(sema, STMT_DECLARATION, variable->decl.pos);
    statement->variable = variable;
    statement->next = body->block->first;
    if (!statement->next) body->tail = &statement->next;
    body->block->first = statement;
}

void guard_variable(Sema *sema, const Variable *variable) {
    Body *body = sema->frame.body;
    const Class *record = element_class(variable->decl.type);
    if (sema->is_c || variable->storage != STORAGE_AUTOMATIC ||
        !(variable->initializer || (record && !record->state->has_trivial_destructor)))
        return;
    Guard *guard = NEW(sema, Guard);
    *guard = (Guard){variable, body->guards};
    body->guards = guard;
}

static Block open_block_in(Sema *sema, Scope *parent, Pos pos) {
    Body *body = sema->frame.body;
    Block block = {new_stmt(sema, STMT_BLOCK, pos), body->block, body->tail, sema->frame.scope,
                   body->guards};
    body->block = block.statement;
    body->tail = &block.statement->first;
    sema->frame.scope = new_scope(sema, SCOPE_BLOCK, parent, NULL);
    return block;
}

// Lookup has no need to pass through blocks that declare nothing, as those of a long else-if.
Block open_block(Sema *sema, Pos pos) {
    Scope *parent = sema->frame.scope;
    while (parent->kind == SCOPE_BLOCK && !parent->newest && !parent->directives.count)
        parent = parent->parent;
    return open_block_in(sema, parent, pos);
}

Block open_inner_block(Sema *sema, Pos pos) {
    Block block = open_block_in(sema, sema->frame.scope, pos);
    sema->frame.scope->shares_parent = true;
    return block;
}

Stmt *close_block(Sema *sema, const Block *block) {
    sema->frame.body->block = block->outer;
    sema->frame.body->tail = block->outer_tail;
    sema->frame.body->guards = block->outer_guards;
    sema->frame.scope = block->outer_scope;
    return block->statement;
}

void append_block(Sema *sema, const Block *block) {
    Stmt *statement = close_block(sema, block);
    const Stmt *only = statement->first;
    bool is_needless = only && !only->next && only->kind != STMT_DECLARATION;
    if (only) append(sema->frame.body, is_needless ? statement->first : statement);
}

Type *this_type_of(Sema *sema, const Function *function) {
    if (function->state->lambda) return function->state->lambda->this_type;
    return function_has_object(function) ? own_object(sema, function, 0)->operand->type : NULL;
}

Body *begin_body(Sema *sema, Function *function) {
    Body *body = sema->frame.body = NEW(sema, Body);
    body->function = function;
    sema->frame.this_type = this_type_of(sema, function);
    return body;
}

static void check_signature(Sema *sema, Function *function) {
    Type *type = function->decl.type;
    for (uint32_t i = 0; i < type->parameter_count; i++) {
        Decl *parameter = &function->parameters[i]->decl;
        function->parameters[i]->function = function;
        if (!require_concrete(sema, parameter->type, parameter->pos, "a parameter"))
            parameter->type = error_type(sema);
    }
    if (type->target->kind == TYPE_CLASS)
        require_concrete(sema, type->target, function->decl.pos, "the result");
}

static void finish_result(Sema *sema, Function *function, const Body *body) {
    Type *result = function->decl.type->target;
    if (function->decl.type->is_dependent && !function->decl.is_invalid) {
        Expr nothing = typed_operand(basic_type(sema, TYPE_VOID), function->decl.pos);
        deduce_return_type(sema, &nothing, function->decl.pos);
    }
    // As g++ does it: one variable of the outermost block, which every `return` names.
    if (body->returned && !body->returns_other && result->kind == TYPE_CLASS &&
        !result->record->is_passed_by_value)
        function->named_result = body->returned;
}

void check_body(Sema *sema, Function *function) {
    FunctionState *state = function->state;
    uint32_t errors = diag_error_count(sema->context);
    bool was_c = sema->is_c;
    sema->is_c = dialect_at(sema, state->body) == DIALECT_CL;
    state->progress = BEING_CHECKED;
    Body *body = begin_body(sema, function);
    check_signature(sema, function);
    Parser parser = parser_for(sema, state->body);
    Pos pos = parser_token(&parser)->pos;
    bool is_try_block = parser_accept(&parser, KW_TRY);
    if (function->role == ROLE_CONSTRUCTOR) check_constructor_initializers(sema, &parser);
    if (function->role == ROLE_DESTRUCTOR)
        require_subobject_destructors(sema, function->parent, function->decl.pos);
    Block block = open_inner_block(sema, pos);
    body->outermost = sema->frame.scope;
    if (is_try_block) refuse_try(sema, pos);
    check_statements(sema, &parser);
    function->body = close_block(sema, &block);
    check_gotos(sema);
    function->decl.is_invalid |= diag_error_count(sema->context) != errors;
    finish_result(sema, function, body);
    state->progress = CHECKED;
    sema->is_c = was_c;
}
