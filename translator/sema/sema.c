// Checks a whole program, and answers what later stages ask about it.
#include "sema/internal.h"

static Sema *new_sema(Context *context, const TokenList *tokens) {
    Program *program = ARENA_NEW(&context->arena, Program);
    Sema *sema = program->sema = ARENA_NEW(&context->arena, Sema);
    program->context = context;
    types_init(&program->types, context);
    sema->program = program;
    sema->context = context;
    sema->arena = &context->arena;
    sema->types = &program->types;
    sema->tokens = tokens;
    sema->oracle = sema_oracle(sema);
    sema->builtins = builtins_new(program);
    sema->global = sema->frame.scope = new_scope(sema, SCOPE_NAMESPACE, NULL, NULL);
    sema->error = NEW(sema, Expr);
    sema->error->type = error_type(sema);
    return sema;
}

Program *sema_check(Context *context, const TokenList *tokens) {
    Sema *sema = new_sema(context, tokens);
    Parser parser = parser_for(sema, 0);
    check_declarations(sema, &parser);
    define_used(sema);
    return sema->program;
}

bool require_body(Program *program, Function *function) {
    return define_function(program->sema, function, function->decl.pos);
}

void require_initializer(Program *program, Variable *variable) {
    complete_variable(program->sema, variable, variable->decl.pos);
}

Function *class_destructor(Program *program, Class *record) {
    if (record->state->has_trivial_destructor) return NULL;
    Function *destructor = destructor_of(program->sema, record);
    // A union whose members need destruction leaves that to the class around it.
    return destructor->state->is_deleted ? NULL : destructor;
}

Function *global_function(Program *program, const char *name) {
    Sema *sema = program->sema;
    Function *first = NULL;
    for (Binding *each = scope_find(sema->global, name_of(sema->context, name)); each;
         each = each->next)
        if (each->decl->kind == DECL_FUNCTION) first = (Function *)each->decl;
    return first;
}
