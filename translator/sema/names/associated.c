// The scopes that argument-dependent lookup searches ([basic.lookup.argdep]).
#include "sema/internal.h"

typedef struct Collector {
    Sema *sema;
    Pos pos;
    ScopeList scopes;
    VEC(const Class *) classes;
} Collector;

static void collect_type(Collector *collector, Type *type);

static bool add_scope(Collector *collector, Scope *scope) {
    VEC_EACH (i, collector->scopes)
        if (collector->scopes.items[i] == scope) return false;
    PUSH(collector->sema, collector->scopes, scope);
    return true;
}

static void add_namespace(Collector *collector, Scope *space) {
    if (!add_scope(collector, space)) return;
    if (space->owner && ((Namespace *)space->owner)->is_inline)
        add_namespace(collector, space->parent);
    VEC_EACH (i, space->directives)
        if (space->directives.items[i].is_inline)
            add_namespace(collector, space->directives.items[i].nominated);
}

static void add_friends(Collector *collector, const Class *record) {
    if (record && record->state->friend_functions)
        add_scope(collector, record->state->friend_functions);
}

static void add_surroundings(Collector *collector, const Decl *decl) {
    add_namespace(collector, enclosing_namespace(decl->scope));
    add_friends(collector, scope_class(decl->scope));
}

static void add_with_bases(Collector *collector, const Class *record) {
    add_namespace(collector, enclosing_namespace(record->decl.scope));
    add_friends(collector, record);
    VEC_EACH (i, record->bases) add_with_bases(collector, record->bases.items[i].record);
}

static void collect_arguments(Collector *collector, const Class *record) {
    VEC_EACH (i, collector->classes)
        if (collector->classes.items[i] == record) return;
    PUSH(collector->sema, collector->classes, record);
    const Arguments *arguments = &record->decl.instance->arguments;
    VEC_EACH (i, *arguments) {
        const Argument *argument = &arguments->items[i];
        if (argument->kind == ARGUMENT_TYPE) collect_type(collector, argument->type);
        if (argument->kind == ARGUMENT_TEMPLATE)
            add_surroundings(collector, &argument->template->decl);
    }
}

static void collect_type(Collector *collector, Type *type) {
    for (; type->target; type = type->target) {
        if (type->kind == TYPE_MEMBER_POINTER) collect_type(collector, type->owner);
        for (uint32_t i = 0; i < type->parameter_count; i++)
            collect_type(collector, type->parameters[i]);
    }
    if (type->kind == TYPE_ENUM) add_surroundings(collector, &type->enumeration->decl);
    if (type->kind != TYPE_CLASS) return;
    add_surroundings(collector, &type->record->decl);
    add_with_bases(collector, type->record);
    if (type->record->decl.instance) collect_arguments(collector, type->record);
}

ScopeList associated_scopes(Sema *sema, Expr *const *arguments, uint32_t count) {
    Collector collector = {.sema = sema};
    for (uint32_t i = 0; i < count; i++) {
        Type *type = arguments[i]->type;
        try_complete(sema, type->kind == TYPE_POINTER ? type->target : type, arguments[i]->pos);
        collect_type(&collector, type);
    }
    return collector.scopes;
}
