// Scopes, name lookup and access control.
#ifndef CLF_SEMA_NAMES_NAMES_H
#define CLF_SEMA_NAMES_NAMES_H

#include "sema/state.h"

typedef enum ScopeKind {
    SCOPE_NAMESPACE,
    SCOPE_CLASS,
    SCOPE_ENUM,
    SCOPE_FUNCTION, // its parameters
    SCOPE_BLOCK,
    SCOPE_TEMPLATE // its parameters
} ScopeKind;

// One meaning of a name in one scope.
typedef struct Binding {
    Decl *decl;
    Scope *scope;
    struct Binding *next;    // the name's previous meaning here
    struct Binding *sibling; // the scope's previous binding
    Name name;
    // A namespace or block shows a name only to later tokens. Since bodies are checked from their
    // tokens, that gives templates their two-phase lookup, and lets any body be checked late.
    TokenIndex visible_from;
    uint8_t access;
    bool is_using;
} Binding;

typedef struct UsingDirective {
    Scope *nominated;
    TokenIndex visible_from;
    bool is_inline;
} UsingDirective;

struct Scope {
    uint8_t kind;
    bool is_templated;        // lies in a template's instance
    bool has_auto_parameters; // binds the `auto` parameters of a generic lambda
    bool shares_parent; // may not redeclare its parent's names, as a function's outermost block
    uint32_t count;
    uint32_t stamp;
    uint64_t filter; // a bit for each name here, modulo 64
    Scope *parent;
    Decl *owner;
    Binding *newest;
    Map *index;    // by name, once the list is long
    Scope *hidden; // of a namespace: what only a friend or block declaration has declared
    VEC(UsingDirective) directives;
};

typedef struct Namespace {
    Decl decl;
    Scope *members;
    bool is_inline;
} Namespace;

typedef enum LookupKind {
    LOOKUP_ANY,
    LOOKUP_TYPE,      // after `struct` or as a base
    LOOKUP_QUALIFIER, // before `::`
    LOOKUP_OPERATOR   // passes over members
} LookupKind;

typedef struct Lookup {
    Binding *first; // overloads follow through `next`, among entries that are no functions
    BuiltinFamily *builtins;
    Class *naming;   // the class that was searched
    Scope *scope;    // that the qualifier named
    Type *dependent; // the qualifier, if it depends on a template parameter
    bool failed;     // with an error
} Lookup;

// scope.c

Scope *new_scope(Sema *sema, ScopeKind kind, Scope *parent, Decl *owner);
Binding *scope_find(const Scope *scope, Name name);
Binding *bind_as(Sema *sema, Scope *scope, Name name, Decl *decl, TokenIndex visible_from);
Binding *bind_decl(Sema *sema, Scope *scope, Decl *decl, TokenIndex visible_from);
bool bind_unique(Sema *sema, Scope *scope, Decl *decl, TokenIndex visible_from); // or reports
void report_redefinition(Sema *sema, Pos pos, const Decl *earlier);
Scope *hidden_scope(Sema *sema, Scope *space);
Scope *enclosing_namespace(Scope *scope);
Scope *declaring_scope(const Sema *sema); // the current one, past any template parameters
Scope *tag_scope(const Sema *sema);       // where a class or enum goes: in C, never into a struct
Class *scope_class(const Scope *scope);   // NULL unless it is a class's own scope

// `target` with the template parameters now in force on top: for a declarator that it qualifies.
Scope *scope_within(Sema *sema, Scope *target);
void init_decl(Sema *sema, Decl *decl, DeclKind kind, Name name, TokenIndex token);

bool is_tag(const Decl *decl);
bool is_function_or_template(const Decl *decl);

// lookup.c

Lookup lookup_unqualified(Sema *sema, Name name, TokenIndex token, LookupKind kind);
Lookup lookup_in(Sema *sema, Scope *scope, Name name, TokenIndex token, LookupKind kind);
Lookup lookup_member(Sema *sema, Class *record, Name name, TokenIndex token);
Decl *lookup_std(Sema *sema, Name name);

// qualified.c

Lookup lookup_name(Sema *sema, const SynName *name, LookupKind kind);
Lookup lookup_qualifier(Sema *sema, const SynName *name); // sets only `scope` or `dependent`
Expr *report_not_found(Sema *sema, const SynName *name, const Lookup *lookup);
Type *type_found(Sema *sema, const SynName *name, const Lookup *lookup); // NULL if it is no type
Type *resolve_type_name(Sema *sema, const SynName *name, LookupKind kind);
Type *dependent_member(Sema *sema, const SynName *name, const Type *owner); // an opaque pattern
Oracle sema_oracle(Sema *sema);

// associated.c

typedef VEC(Scope *) ScopeList;

// The namespaces, and scopes of friends, in which argument-dependent lookup searches.
ScopeList associated_scopes(Sema *sema, Expr *const *arguments, uint32_t count);

// access.c

// Whether a member with this access in `declaring` may be named here through `naming`. `object`
// is the class of the object, for a non-static member.
bool is_accessible(Sema *sema, Class *naming, Class *declaring, Access access, Class *object);
bool check_access(Sema *sema, const Binding *binding, Class *naming, Class *object, Pos pos);

#endif
