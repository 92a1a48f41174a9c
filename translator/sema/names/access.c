// Access control ([class.access]).
#include "sema/internal.h"

enum { INACCESSIBLE = ACCESS_PRIVATE + 1 };

typedef struct Request {
    Sema *sema;
    Class *declaring;
    Access access;
    Class *object;
} Request;

static const Scope *access_scope(const Sema *sema) {
    return sema->frame.access_scope ? sema->frame.access_scope : sema->frame.scope;
}

static bool is_or_instantiates(const Decl *decl, const Decl *friend) {
    return decl == friend || (decl->instance && &decl->instance->template->decl == friend);
}

static bool is_member_or_friend(const Sema *sema, const Class *record) {
    for (const Scope *scope = access_scope(sema); scope; scope = scope->parent) {
        if (!scope->owner || scope->kind == SCOPE_NAMESPACE) continue;
        if (scope->owner == &record->decl) return true;
        VEC_EACH (i, record->state->friends)
            if (is_or_instantiates(scope->owner, record->state->friends.items[i])) return true;
    }
    return false;
}

// The member's access as a member of `record`, by the most open path.
static unsigned access_in(const Request *request, const Class *record) {
    if (record == request->declaring) return request->access;
    unsigned best = INACCESSIBLE;
    VEC_EACH (i, record->bases) {
        const Base *base = &record->bases.items[i];
        unsigned inherited = access_in(request, base->record);
        if (inherited >= ACCESS_PRIVATE) continue;
        if (base->access > inherited) inherited = base->access;
        if (inherited < best) best = inherited;
    }
    return best;
}

// Whether this is a member or friend of a class between `object` and `naming`.
static bool befriended_on_the_way(Sema *sema, Class *object, Class *naming) {
    if (!is_same_or_derived(sema, object, naming)) return false;
    if (is_member_or_friend(sema, object)) return true;
    VEC_EACH (i, object->bases)
        if (befriended_on_the_way(sema, object->bases.items[i].record, naming)) return true;
    return false;
}

// A protected non-static member is open to a derived class only on that class's own objects.
static bool has_protected_rights(Sema *sema, Class *naming, Class *object) {
    if (object) return befriended_on_the_way(sema, object, naming);
    for (const Scope *scope = access_scope(sema); scope; scope = scope->parent)
        if (scope->kind == SCOPE_CLASS && is_derived(sema, scope_class(scope), naming)) return true;
    return false;
}

static bool has_rights(Sema *sema, Class *naming, unsigned access, Class *object) {
    if (access == ACCESS_PUBLIC) return true;
    if (access == INACCESSIBLE) return false;
    return is_member_or_friend(sema, naming) ||
           (access == ACCESS_PROTECTED && has_protected_rights(sema, naming, object));
}

// [class.access.base]/5
static bool is_accessible_in(const Request *request, Class *naming) {
    Sema *sema = request->sema;
    if (has_rights(sema, naming, access_in(request, naming), request->object)) return true;
    VEC_EACH (i, naming->bases) {
        const Base *base = &naming->bases.items[i];
        if (is_same_or_derived(sema, base->record, request->declaring) &&
            has_rights(sema, naming, base->access, NULL) && is_accessible_in(request, base->record))
            return true;
    }
    return false;
}

bool is_accessible(Sema *sema, Class *naming, Class *declaring, Access access, Class *object) {
    if (naming == declaring && access == ACCESS_PUBLIC) return true;
    // A pattern is checked again for each instance.
    if (sema->frame.ignores_access || sema->frame.is_pattern) return true;
    return is_accessible_in(&(Request){sema, declaring, access, object}, naming);
}

bool check_access(Sema *sema, const Binding *binding, Class *naming, Class *object, Pos pos) {
    Class *declaring = binding ? scope_class(binding->scope) : NULL;
    if (!declaring || !naming || is_accessible(sema, naming, declaring, binding->access, object))
        return true;
    const Decl *decl = binding->decl;
    if (binding->access == ACCESS_PUBLIC)
        ERROR_AT(sema, pos, "'%s' is inaccessible, because '%s' is not a public base of '%s'",
                 show_decl(sema, decl), show_decl(sema, &declaring->decl),
                 show_decl(sema, &naming->decl));
    else
        ERROR_AT(sema, pos, "'%s' is %s", show_decl(sema, decl),
                 binding->access == ACCESS_PRIVATE ? "private" : "protected");
    NOTE_AT(sema, decl->pos, "it is declared here");
    return false;
}
