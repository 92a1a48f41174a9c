// Scopes, and binding names in them.
#include "base/source.h"
#include "sema/internal.h"

enum { LONGEST_SEARCHED_LIST = 8 };

static uint64_t filter_bit(Name name) {
    return (uint64_t)1 << (name % 64);
}

Scope *new_scope(Sema *sema, ScopeKind kind, Scope *parent, Decl *owner) {
    Scope *scope = NEW(sema, Scope);
    scope->kind = (uint8_t)kind;
    scope->parent = parent;
    scope->owner = owner;
    scope->is_templated = kind == SCOPE_TEMPLATE || (parent && parent->is_templated);
    return scope;
}

Binding *scope_find(const Scope *scope, Name name) {
    if (!(scope->filter & filter_bit(name))) return NULL;
    if (scope->index) return map_get(scope->index, name);
    Binding *binding = scope->newest;
    while (binding && binding->name != name) binding = binding->sibling;
    return binding;
}

static void index_scope(Sema *sema, Scope *scope) {
    scope->index = NEW(sema, Map);
    for (Binding *binding = scope->newest; binding; binding = binding->sibling) {
        void **slot = map_slot(sema->arena, scope->index, binding->name);
        if (!*slot) *slot = binding;
    }
}

Binding *bind_as(Sema *sema, Scope *scope, Name name, Decl *decl, TokenIndex visible_from) {
    Binding *binding = NEW(sema, Binding);
    bool is_ordered = scope->kind == SCOPE_NAMESPACE || scope->kind == SCOPE_BLOCK;
    binding->decl = decl;
    binding->scope = scope;
    binding->name = name;
    binding->visible_from = is_ordered ? visible_from : 0;
    binding->access = decl->access;
    if (!name) return binding;
    binding->next = scope_find(scope, name);
    binding->sibling = scope->newest;
    scope->newest = binding;
    scope->filter |= filter_bit(name);
    if (scope->index)
        *map_slot(sema->arena, scope->index, name) = binding;
    else if (++scope->count > LONGEST_SEARCHED_LIST)
        index_scope(sema, scope);
    return binding;
}

Binding *bind_decl(Sema *sema, Scope *scope, Decl *decl, TokenIndex visible_from) {
    return bind_as(sema, scope, decl->name, decl, visible_from);
}

bool is_tag(const Decl *decl) {
    return decl->kind == DECL_CLASS || decl->kind == DECL_ENUM;
}

bool is_function_or_template(const Decl *decl) {
    return decl->kind == DECL_FUNCTION ||
           (decl->kind == DECL_TEMPLATE && ((const Template *)decl)->kind == TEMPLATE_FUNCTION);
}

void report_redefinition(Sema *sema, Pos pos, const Decl *earlier) {
    ERROR_AT(sema, pos, "redefinition of '%s'", show_decl(sema, earlier));
    NOTE_AT(sema, earlier->pos, "it was first declared here");
}

// A variable, function or enumerator may share its name with a class or enum, which it hides.
static bool can_coexist(const Sema *sema, const Decl *left, const Decl *right) {
    if (is_function_or_template(left) && is_function_or_template(right)) return true;
    if (is_tag(left) == is_tag(right)) return false;
    const Decl *other = is_tag(left) ? right : left;
    if (other->kind == DECL_TEMPLATE) return is_function_or_template(other);
    return other->kind != DECL_NAMESPACE && (other->kind != DECL_TYPEDEF || sema->is_c);
}

static const Decl *find_conflict(const Sema *sema, const Scope *scope, const Decl *decl) {
    for (const Binding *each = scope_find(scope, decl->name); each; each = each->next) {
        // The library's names give way to the user's, so that including more never breaks code.
        bool gives_way = each->decl->is_library && !decl->is_library;
        if (each->decl != decl && !gives_way && !can_coexist(sema, each->decl, decl))
            return each->decl;
        if (is_function_or_template(each->decl)) break;
    }
    return scope->shares_parent ? find_conflict(sema, scope->parent, decl) : NULL;
}

bool bind_unique(Sema *sema, Scope *scope, Decl *decl, TokenIndex visible_from) {
    const Decl *earlier = decl->name ? find_conflict(sema, scope, decl) : NULL;
    if (earlier)
        report_redefinition(sema, decl->pos, earlier);
    else
        bind_decl(sema, scope, decl, visible_from);
    return !earlier;
}

Scope *hidden_scope(Sema *sema, Scope *space) {
    if (!space->hidden) space->hidden = new_scope(sema, SCOPE_NAMESPACE, NULL, NULL);
    return space->hidden;
}

Scope *enclosing_namespace(Scope *scope) {
    while (scope->kind != SCOPE_NAMESPACE) scope = scope->parent;
    return scope;
}

Scope *declaring_scope(const Sema *sema) {
    Scope *scope = sema->frame.scope;
    while (scope->kind == SCOPE_TEMPLATE) scope = scope->parent;
    return scope;
}

Scope *tag_scope(const Sema *sema) {
    Scope *scope = declaring_scope(sema);
    while (sema->is_c && scope->kind == SCOPE_CLASS) scope = scope->parent;
    return scope;
}

Class *scope_class(const Scope *scope) {
    return scope && scope->kind == SCOPE_CLASS ? (Class *)scope->owner : NULL;
}

static Scope *copy_template_scopes(Sema *sema, const Scope *scope, Scope *target) {
    if (scope->kind != SCOPE_TEMPLATE) return target;
    Scope *copy = NEW(sema, Scope);
    *copy = *scope;
    copy->parent = copy_template_scopes(sema, scope->parent, target);
    return copy;
}

Scope *scope_within(Sema *sema, Scope *target) {
    return copy_template_scopes(sema, sema->frame.scope, target);
}

void init_decl(Sema *sema, Decl *decl, DeclKind kind, Name name, TokenIndex token) {
    decl->kind = (uint8_t)kind;
    decl->name = name;
    decl->pos = pos_of(sema, token);
    decl->scope = declaring_scope(sema);
    bool is_local = decl->scope->kind == SCOPE_BLOCK || decl->scope->kind == SCOPE_FUNCTION;
    decl->is_library = !is_local && source_is_library(sema->context, decl->pos);
}
