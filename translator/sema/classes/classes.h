// Classes: their definitions, hierarchies, and the members that the language writes.
#ifndef CLF_SEMA_CLASSES_CLASSES_H
#define CLF_SEMA_CLASSES_CLASSES_H

#include "sema/declare/declare.h"

enum { MAX_BASE_PATHS = 4096 };

struct ClassState {
    Scope *members;
    Scope *friend_functions; // for argument-dependent lookup
    DeclList friends;
    const SynTag *deferred_tag; // a nested class of a template waits until it is needed
    Scope *deferred_scope;
    TokenIndex body;
    uint32_t depth;      // of inheritance
    uint32_t base_paths; // one for each way to reach each base

    Access access; // of the member being declared
    bool is_being_defined;
    bool has_implicit_members;
    bool has_constructor; // declared by the user
    bool has_non_aggregate_constructor;
    bool has_converting_constructor;
    bool converts_from_class; // one of those might take an object of a class
    bool has_template_constructor;
    bool has_conversion;   // also in a base
    bool has_hidden_field; // private or protected
    bool has_default_initializer;
    bool has_trivial_destructor;
    bool is_aggregate;
    // It and its subobjects leave copying and destruction to the language, which copies bytes.
    bool is_plain;
    uint8_t declared_specials;    // a bit for each Special that the user declared,
    uint8_t provided_specials;    // and wrote a body for,
    uint8_t deleted_specials;     // or deleted
    uint8_t takes_const_source;   // the copies that the user declared for a const source
    uint8_t needs_mutable_source; // the copies that have no such form
    Function *destructor;
    Function *pure;                 // makes it abstract
    VEC(Class *) constructor_bases; // named by `using Base::Base`
    Map inherited;                  // a base's constructor -> this class's
    Lambda *lambda;
};

static inline unsigned special_bit(Special special) {
    return 1U << special;
}

// The class of a type or of its elements, or NULL.
static inline Class *element_class(Type *type) {
    type = type_element(type);
    return type->kind == TYPE_CLASS ? type->record : NULL;
}

// definition.c

Class *new_class(Sema *sema, Name name, TokenIndex token, bool is_union);
Class *class_in_scope(const Scope *scope, Name name); // declared there; `scope` may be NULL
Type *resolve_tag(Sema *sema, const SynTag *tag, Access access);
void begin_class(Sema *sema, Class *record, Scope *outer);
void define_class(Sema *sema, Class *record, const SynTag *tag, Scope *outer);
bool try_complete(Sema *sema, Type *type, Pos pos);
bool require_complete(Sema *sema, Type *type, Pos pos, const char *what);
bool require_concrete(Sema *sema, Type *type, Pos pos, const char *what); // complete, not abstract

// completion.c

void complete_class(Sema *sema, Class *record);
void place_fields_so_far(Sema *sema, const Class *record); // of a class that is being defined

// members.c

Field *add_field(Sema *sema, Class *record, Name name, Type *type, TokenIndex token);
void declare_field(Sema *sema, Parser *parser, Declaration *declaration, Type *type);
void declare_anonymous_member(Sema *sema, Class *anonymous, Access access);
Expr *default_member_initializer(Sema *sema, Field *field, Pos pos); // NULL if it has none
void register_member_function(Function *function, bool is_template);
void befriend(Sema *sema, Decl *decl);
void declare_friend_class(Sema *sema, Declaration *declaration);

// bases.c

void check_bases(Sema *sema, Class *record, const SynTag *tag);
bool is_derived(Sema *sema, Class *derived, Class *base); // properly, and by any path
bool is_same_or_derived(Sema *sema, Class *derived, Class *base);
bool has_virtual_path(Sema *sema, Class *derived, Class *base);

// A glvalue or pointer as its base, or the other way; a member pointer the opposite way round.
// `checks_access` is false for a C-style cast and for the object of a member.
Expr *convert_to_base(Sema *sema, Expr *expr, Class *base, bool checks_access);
Expr *convert_to_derived(Sema *sema, Expr *expr, Class *derived, bool checks_access);
Expr *convert_member_pointer(Sema *sema, Expr *expr, Class *owner, bool checks_access);
Expr *direct_base(Sema *sema, Expr *object, const Base *base); // even where it is ambiguous

// virtuals.c

void check_overriding(Sema *sema, Function *function, const FunctionEnding *ending);

// special.c

Special classify_special(const Function *function);
void declare_implicit_members(Sema *sema, Class *record);
Function *destructor_of(Sema *sema, Class *record);
void analyse_defaulted(Sema *sema, Function *function);
void synthesize_body(Sema *sema, Function *function);
Expr *copy_source(Sema *sema, const Function *function); // what a defaulted member copies or moves
Function *inherit_constructor(Sema *sema, Class *record, Function *original);

// That an object of this type can be destroyed here. `object` is its complete class, or NULL.
bool require_destructor(Sema *sema, Type *type, Class *object, Pos pos);
void require_subobject_destructors(Sema *sema, Class *record, Pos pos);

// constructors.c

// Sets the initializers of the current function; `parser` is at any written ones, or NULL.
void check_constructor_initializers(Sema *sema, Parser *parser);

#endif
