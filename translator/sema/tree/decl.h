// Declared entities. Each kind of entity starts with a Decl. Members marked "sema's" are its own
// bookkeeping, which later stages do not read.
#ifndef CLF_SEMA_TREE_DECL_H
#define CLF_SEMA_TREE_DECL_H

#include "sema/tree/type.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Scope Scope;
typedef struct Function Function;
typedef struct Variable Variable;
typedef struct Constant Constant;
typedef struct Subobject Subobject;
typedef struct Deferred Deferred;
typedef struct Instance Instance;
typedef struct ClassState ClassState;
typedef struct FunctionState FunctionState;

typedef enum DeclKind {
    DECL_VARIABLE,
    DECL_FIELD,
    DECL_FUNCTION,
    DECL_CLASS,
    DECL_ENUM,
    // The rest never leave sema.
    DECL_ENUMERATOR,
    DECL_NAMESPACE,
    DECL_TYPEDEF,
    DECL_TEMPLATE,
    DECL_ARGUMENT, // a template parameter, bound to its argument
    DECL_PACK,     // a function parameter pack
    DECL_SYNONYM   // a structured binding, or a member of an anonymous union
} DeclKind;

typedef enum Access { ACCESS_PUBLIC, ACCESS_PROTECTED, ACCESS_PRIVATE } Access;

typedef struct Decl {
    uint8_t kind;
    uint8_t access;
    bool is_library; // declared in the device library
    bool is_invalid;
    Name name; // 0 if unnamed
    Pos pos;
    Type *type;
    Scope *scope;       // sema's: where it is a member
    Instance *instance; // sema's: the template and arguments that it was made from
} Decl;

typedef enum Storage {
    STORAGE_AUTOMATIC,
    STORAGE_STATIC,
    STORAGE_THREAD,
    // In local memory, declared in a kernel's own body. Its initializer, if any, is a constructor
    // call, to be run once for the work-group before any work-item goes on.
    STORAGE_GROUP
} Storage;

struct Variable {
    Decl decl;
    uint8_t storage;
    bool is_parameter;
    bool is_constexpr;
    bool is_defined;          // false after only `extern`
    bool is_hidden;           // made up by sema; its name is a hint
    uint8_t evaluation_state; // the constant evaluator's
    uint32_t alignment;       // what alignas asks for, or 0
    Function *function;       // whose parameter, local or local static it is; else NULL
    // Initialises the variable (see Expr). NULL leaves it uninitialised, or zero if static.
    Expr *initializer;
    const Constant *value; // caches constant_of_variable
    Variable *extended_by; // of a temporary's storage: the variable whose lifetime it shares
    Deferred *deferred;    // sema's: an initializer or default argument that is yet to be checked
    void *lowered;         // free for lowering
};

typedef struct Field {
    Decl decl; // an anonymous union or struct is a field with no name
    Class *parent;
    uint32_t index;     // in parent->fields
    uint32_t alignment; // what alignas asks for, or 0
    bool is_mutable;
    bool is_packed;
    bool is_bit_field; // unnamed ones are listed too, and take no initializer
    uint8_t bit_width;
    uint8_t bit_offset; // layout: from the lowest bit of the byte at `offset`; below 8
    uint64_t offset;    // layout
    Expr *initializer;  // sema's: the default member initializer
    Deferred *deferred; // sema's
} Field;

typedef struct Base {
    Class *record;
    uint8_t access;
    bool is_virtual;
    bool is_dependent; // sema's: named through a template parameter
    // Layout. Of a non-virtual base, within the class that lists it. In `virtual_bases`, within a
    // complete object. Unused for a virtual entry of `bases`.
    uint64_t offset;
} Base;

struct Class {
    Decl decl;
    bool is_complete;
    bool is_union;
    bool is_final;
    bool is_closure;
    bool is_polymorphic; // declares or inherits a virtual function
    bool is_pod;         // in C++03's sense, which forbids reuse of its tail padding
    // Has no copy constructor, move constructor or destructor that is not trivial, so a copy of
    // its bytes may be passed or returned. Other classes are built in their final place.
    bool is_passed_by_value;
    bool is_packed;
    uint32_t pack_limit;          // of `#pragma pack`, or 0
    uint32_t requested_alignment; // of alignas, or 0
    VEC(Base) bases;              // the direct ones, in declaration order
    VEC(Field *) fields;
    VEC(Function *) virtuals; // those that it declares itself, an implicit destructor included

    // Layout. A class has an ID if it is polymorphic or has virtual bases. The ID is a uint at
    // offset 0, shared with the primary base.
    bool has_id;
    bool is_empty;
    uint32_t alignment;
    uint32_t base_alignment; // without its virtual bases
    uint64_t size;
    uint64_t data_size;      // the bytes it occupies as a base: no virtual bases, and no tail
                             // padding unless it is a POD; 0 if empty
    Class *primary_base;     // its first direct, non-virtual base with an ID, or NULL
    VEC(Base) virtual_bases; // direct and indirect, in order of construction
    Subobject *subobjects;   // caches class_subobjects

    ClassState *state; // sema's
    void *lowered;     // free for lowering
};

struct Enum {
    Decl decl;
    bool is_scoped;
    bool is_fixed; // its underlying type was given
    bool is_complete;
    Type *underlying;
    Type *promoted; // sema's
    Scope *members; // sema's
};

typedef enum FunctionRole {
    ROLE_FREE, // also static members
    ROLE_METHOD,
    ROLE_CONVERSION,
    ROLE_CONSTRUCTOR,
    ROLE_DESTRUCTOR
} FunctionRole;

typedef enum InitializerKind {
    INITIALIZE_VIRTUAL_BASE, // only when a complete object is constructed
    INITIALIZE_BASE,
    INITIALIZE_FIELD,
    INITIALIZE_BY_DELEGATION
} InitializerKind;

// One step of a constructor, and a full-expression of its own.
typedef struct Initializer {
    InitializerKind kind;
    Class *base;
    Expr *field; // an EXPR_FIELD of *this, nested for a member of an anonymous union
    Expr *value;
} Initializer;

struct Function {
    Decl decl; // its type lists no object parameter; a constructor's result is void
    uint8_t role;
    bool is_kernel;
    bool is_virtual;
    bool is_pure;
    bool is_final;
    bool is_constexpr;
    bool is_implicit; // its body is sema's work
    bool is_noinline;
    bool is_always_inline;
    // Set by `__attribute__((clf_builtin("name")))` and by the table of built-ins: a function
    // with no body, which OpenCL C or lowering provides under this name.
    Name builtin;
    // Of a kernel, for `__attribute__((...))`: "reqd_work_group_size(8, 8, 1)"; or NULL.
    const char *kernel_attributes;
    Class *parent; // of a member, static or not
    Variable **parameters;
    VEC(Function *) overridden; // the nearest function that it overrides along each base

    // These three are set once require_body returns true. Implicit members have bodies too. A
    // destructor's body is only what the user wrote: fields and bases are destroyed after it.
    Stmt *body;
    VEC(Initializer) initializers; // in order of execution, implicit ones included
    Variable *named_result;        // a local that every `return` returns; it is built in the result

    FunctionState *state; // sema's
    void *lowered;        // free for lowering
};

static inline bool function_has_object(const Function *function) {
    return function->role != ROLE_FREE;
}

static inline bool is_anonymous_union(const Field *field) {
    return !field->decl.name && field->decl.type->kind == TYPE_CLASS &&
           field->decl.type->record->is_union;
}

#endif
