// Finding what a name means in blocks, classes and namespaces.
#include "sema/internal.h"

typedef struct Search {
    Sema *sema;
    Name name;
    TokenIndex token;
    LookupKind kind;
    bool skips_dependent_bases;
    Lookup result;
} Search;

static bool names_type(const Decl *decl) {
    if (decl->kind == DECL_ARGUMENT) return ((const Bound *)decl)->syntax->kind != PARAMETER_VALUE;
    if (decl->kind == DECL_TEMPLATE) return ((const Template *)decl)->kind <= TEMPLATE_ALIAS;
    return is_tag(decl) || decl->kind == DECL_TYPEDEF;
}

static bool is_wanted(const Search *search, const Decl *decl) {
    // C keeps tags apart from all other names.
    if (search->sema->is_c) return is_tag(decl) == (search->kind == LOOKUP_TYPE);
    if (search->kind == LOOKUP_ANY || search->kind == LOOKUP_OPERATOR) return true;
    return names_type(decl) || (search->kind == LOOKUP_QUALIFIER && decl->kind == DECL_NAMESPACE);
}

static Binding *find_here(const Search *search, const Scope *scope) {
    Binding *tag = NULL;
    for (Binding *each = scope_find(scope, search->name); each; each = each->next) {
        if (each->visible_from > search->token || !is_wanted(search, each->decl)) continue;
        if (!is_tag(each->decl)) return each;
        if (!tag) tag = each;
    }
    return tag;
}

static bool same_entity(const Decl *left, const Decl *right) {
    if (left == right) return true;
    bool are_types = (is_tag(left) || left->kind == DECL_TYPEDEF) &&
                     (is_tag(right) || right->kind == DECL_TYPEDEF);
    return are_types && left->type == right->type;
}

static void report_ambiguity(Search *search, const Binding *left, const Binding *right) {
    Sema *sema = search->sema;
    if (search->result.failed) return;
    search->result.failed = true;
    ERROR_AT(sema, pos_of(sema, search->token), "'%s' is ambiguous", spelling(sema, search->name));
    NOTE_AT(sema, left->decl->pos, "it may be '%s'", show_decl(sema, left->decl));
    NOTE_AT(sema, right->decl->pos, "or '%s'", show_decl(sema, right->decl));
}

static Binding *join_overloads(Sema *sema, const Binding *first, Binding *rest) {
    for (; first; first = first->next) {
        Binding *copy = NEW(sema, Binding);
        *copy = *first;
        copy->next = rest;
        if (is_function_or_template(copy->decl)) rest = copy;
    }
    return rest;
}

// Adds what one more namespace offers.
static void merge(Search *search, Binding *found) {
    Binding *known = search->result.first;
    if (!found || known == found) return;
    if (!known) {
        search->result.first = found;
    } else if (is_function_or_template(known->decl) && is_function_or_template(found->decl)) {
        search->result.first = join_overloads(search->sema, found, known);
    } else if (known->decl->is_library != found->decl->is_library) {
        search->result.first = known->decl->is_library ? found : known;
    } else if (!same_entity(known->decl, found->decl)) {
        report_ambiguity(search, known, found);
    }
}

// Classes ([class.member.lookup]).

static void declare_on_demand(const Search *search, Class *record) {
    if (search->name == NAME_OP_ASSIGN || search->name == NAME_CONSTRUCTOR ||
        search->name == NAME_DESTRUCTOR)
        declare_implicit_members(search->sema, record);
}

static bool are_instances_of_one_template(Decl *left, Decl *right) {
    return left->kind == DECL_CLASS && as_template(left) && as_template(left) == as_template(right);
}

// A member of a virtual base is hidden on every path by a class that derives from that base.
static Binding *prefer(Search *search, Binding *known, Binding *found) {
    if (!known || !found || same_entity(known->decl, found->decl)) return known ? known : found;
    Sema *sema = search->sema;
    if (has_virtual_path(sema, scope_class(found->scope), scope_class(known->scope))) return found;
    if (!has_virtual_path(sema, scope_class(known->scope), scope_class(found->scope)) &&
        !are_instances_of_one_template(known->decl, found->decl))
        report_ambiguity(search, known, found);
    return known;
}

static Binding *find_in_class(Search *search, Class *record, bool skips_dependent_bases) {
    if (!record->state->members) return NULL;
    declare_on_demand(search, record);
    Binding *found = find_here(search, record->state->members);
    if (found) return found;
    VEC_EACH (i, record->bases) {
        const Base *base = &record->bases.items[i];
        if (skips_dependent_bases && base->is_dependent) continue;
        found = prefer(search, found, find_in_class(search, base->record, false));
    }
    return found;
}

// Namespaces.

static bool is_active(const Search *search, const UsingDirective *directive) {
    return directive->visible_from <= search->token;
}

static bool first_visit(const Search *search, Scope *scope) {
    if (scope->stamp == search->sema->search_stamp) return false;
    scope->stamp = search->sema->search_stamp;
    return true;
}

static bool search_with_inline(Search *search, Scope *space) {
    Binding *found = find_here(search, space);
    bool has_found = found;
    merge(search, found);
    VEC_EACH (i, space->directives) {
        const UsingDirective *directive = &space->directives.items[i];
        if (directive->is_inline) has_found |= search_with_inline(search, directive->nominated);
    }
    return has_found;
}

// [namespace.qual]: using-directives count only where the namespace itself has nothing.
static void search_qualified(Search *search, Scope *space) {
    if (!first_visit(search, space) || search_with_inline(search, space)) return;
    VEC_EACH (i, space->directives) {
        const UsingDirective *directive = &space->directives.items[i];
        if (is_active(search, directive)) search_qualified(search, directive->nominated);
    }
}

static bool encloses(const Scope *outer, const Scope *inner) {
    while (inner && inner != outer) inner = inner->parent;
    return inner;
}

// [namespace.udir]: nominated names appear in the nearest namespace that encloses both ends.
static void search_nominated(Search *search, const Scope *user, const Scope *level) {
    VEC_EACH (i, user->directives) {
        const UsingDirective *directive = &user->directives.items[i];
        Scope *nominated = directive->nominated;
        if (!is_active(search, directive) || !first_visit(search, nominated)) continue;
        if (encloses(level, nominated)) merge(search, find_here(search, nominated));
        search_nominated(search, nominated, level);
    }
}

static void search_level(Search *search, const Scope *start, const Scope *level) {
    merge(search, find_here(search, level));
    search->sema->search_stamp++;
    for (const Scope *user = start; user != level->parent; user = user->parent)
        if (user->directives.count) search_nominated(search, user, level);
}

// Built-ins lie behind the global namespace: they overload its functions, and yield to the rest.
static Lookup with_builtins(const Search *search) {
    Lookup result = search->result;
    if (search->kind == LOOKUP_OPERATOR || (search->kind == LOOKUP_TYPE && search->sema->is_c))
        return result;
    if (result.first && !is_function_or_template(result.first->decl)) return result;
    Sema *sema = search->sema;
    result.builtins = builtins_find(sema->builtins, search->name, dialect_at(sema, search->token));
    return result;
}

Lookup lookup_unqualified(Sema *sema, Name name, TokenIndex token, LookupKind kind) {
    Search search = {.sema = sema, .name = name, .token = token, .kind = kind};
    const Scope *first_with_directives = NULL;
    for (Scope *scope = sema->frame.scope; scope; scope = scope->parent) {
        if (!first_with_directives && scope->directives.count) first_with_directives = scope;
        if (scope->kind == SCOPE_NAMESPACE && first_with_directives) {
            search_level(&search, first_with_directives, scope);
        } else if (scope->kind != SCOPE_CLASS) {
            search.result.first = find_here(&search, scope);
        } else if (kind != LOOKUP_OPERATOR && !sema->is_c) {
            search.result.first = find_in_class(&search, scope_class(scope), true);
            if (search.result.first) search.result.naming = scope_class(scope);
        }
        if (search.result.first && scope != sema->global) return search.result;
    }
    return with_builtins(&search);
}

Lookup lookup_in(Sema *sema, Scope *scope, Name name, TokenIndex token, LookupKind kind) {
    Search search = {.sema = sema, .name = name, .token = token, .kind = kind};
    search.result.scope = scope;
    if (scope->kind == SCOPE_CLASS) {
        search.result.naming = scope_class(scope);
        search.result.first = find_in_class(&search, scope_class(scope), false);
    } else {
        sema->search_stamp++;
        search_qualified(&search, scope);
    }
    return scope == sema->global ? with_builtins(&search) : search.result;
}

Lookup lookup_member(Sema *sema, Class *record, Name name, TokenIndex token) {
    if (!record->state->members) return (Lookup){0};
    return lookup_in(sema, record->state->members, name, token, LOOKUP_ANY);
}

Decl *lookup_std(Sema *sema, Name name) {
    const Binding *std = scope_find(sema->global, NAME_STD);
    if (!std || std->decl->kind != DECL_NAMESPACE) return NULL;
    const Binding *found = scope_find(((Namespace *)std->decl)->members, name);
    return found ? found->decl : NULL;
}
