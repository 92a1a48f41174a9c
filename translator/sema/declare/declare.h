// Declarations other than those of classes and templates, and the types that they spell.
#ifndef CLF_SEMA_DECLARE_DECLARE_H
#define CLF_SEMA_DECLARE_DECLARE_H

#include "sema/templates/templates.h"

// The declaration being checked, with its current declarator.
struct Declaration {
    Access access;
    Template *header;       // its `template <...>`, or NULL
    bool is_specialization; // after `template <>`
    bool is_replayed;       // an out-of-line member, read for one instance of its class
    bool is_extern;         // directly after `extern "C"`
    SynType syntax;
    Type *specified; // what the specifiers say, once resolved
    Type *deduced;   // what `auto` was for the previous declarator
};

typedef struct Enumerator {
    Decl decl;
    uint64_t value;
} Enumerator;

// Another name for part of an object.
typedef struct Synonym {
    Decl decl;          // its type is what decltype gives
    Variable *variable; // NULL for part of *this
    VEC(Field *) path;
    bool is_element;
    uint64_t element;
} Synonym;

typedef enum Special {
    SPECIAL_NONE,
    SPECIAL_DEFAULT_CONSTRUCTOR,
    SPECIAL_COPY_CONSTRUCTOR,
    SPECIAL_MOVE_CONSTRUCTOR,
    SPECIAL_COPY_ASSIGNMENT,
    SPECIAL_MOVE_ASSIGNMENT,
    SPECIAL_DESTRUCTOR
} Special;

typedef enum Progress { NOT_CHECKED, BEING_CHECKED, CHECKED } Progress;

struct FunctionState {
    uint8_t special;
    uint8_t progress; // of its body
    bool is_explicit;
    bool is_deleted;
    bool is_defaulted;
    bool is_user_provided;
    bool is_analysed; // a defaulted member: whether it is deleted, trivial and noexcept is known
    bool is_trivial;
    bool is_used;
    uint32_t required; // the parameters before the first default argument
    TokenIndex body;
    Scope *parameter_scope;
    Deferred **defaults; // one for each parameter, or NULL
    Deferred *noexcept_condition;
    Type *declared_result;       // if it holds a placeholder
    Function *inherited;         // the base's constructor that this one stands for
    const char *deletion_reason; // of an implicitly deleted member
    Lambda *lambda;
    const Origin *origin; // of its first use
};

// types.c

// The parameters of a declared function.
typedef struct Signature {
    Class *object_class; // given by the caller: what `this` points to in a trailing return type
    const SynDerivation *syntax;
    Scope *scope;
    VEC(Variable *) parameters;
    VEC(Deferred *) defaults;
} Signature;

unsigned resolve_qualifiers(Sema *sema, uint32_t flags, TokenIndex token);
Type *resolve_specifiers(Sema *sema, const SynSpecifiers *specifiers);
Type *resolve_declarator(Sema *sema, Type *specified, const SynDeclarator *declarator,
                         Signature *signature); // which may be NULL
Type *resolve_type(Sema *sema, const SynType *syntax);
Type *resolve_operand_type(Sema *sema, const SynType *syntax); // in an expression: never a pattern
Type *without_pattern(Sema *sema, Type *type, Pos pos);
Type *resolve_decltype(Sema *sema, const SynName *name);
Type *checked_array(Sema *sema, Type *element, uint64_t length, Pos pos);
Name auto_parameter_name(Sema *sema, TokenIndex token);
Type *without_space(Sema *sema, Type *type);

// signatures.c

Type *resolve_function_type(Sema *sema, Type *result, const SynDerivation *syntax,
                            Signature *signature);
bool evaluate_noexcept(Sema *sema, TokenIndex parenthesis);

// attributes.c

typedef struct Attributes {
    uint32_t alignment;
    bool is_packed;
    bool is_noinline;
    bool is_always_inline;
    Name builtin;
    const char *of_kernel; // as Function.kernel_attributes
} Attributes;

void add_attributes(Sema *sema, Attributes *attributes, const SynAttribute *syntax);
Attributes declared_attributes(Sema *sema, const SynType *syntax);

// declaration.c

void check_declaration(Sema *sema, Parser *parser, Declaration *declaration);
void check_declarations(Sema *sema, Parser *parser); // up to a closing brace or the end
void check_simple_declaration(Sema *sema, Parser *parser, Declaration *declaration);
Type *specified_type(Sema *sema, Declaration *declaration);
void declare_typedef(Sema *sema, const SynName *name, Type *type, Access access);

// The scope that a qualified declarator names; NULL after an error.
Scope *declarator_scope(Sema *sema, const SynName *name);

static inline bool is_qualified(const SynName *name) {
    return name->qualifier || name->is_global;
}

static inline bool has_specifier(const Declaration *declaration, uint32_t flags) {
    return declaration->syntax.specifiers.flags & flags;
}

// namespaces.c

void check_namespace(Sema *sema, Parser *parser);
void check_using(Sema *sema, Parser *parser, Declaration *declaration);

// enums.c

Type *resolve_enum(Sema *sema, const SynTag *tag, Access access);

// variables.c

Variable *new_variable(Sema *sema, Name name, Type *type, TokenIndex token);
Variable *hidden_variable(Sema *sema, const char *hint, Type *type, Pos pos);
Variable *variable_from(Sema *sema, const SynType *syntax, Type *type);
void declare_variable(Sema *sema, Parser *parser, Declaration *declaration, Type *type);
Variable *declare_local(Sema *sema, const SynType *syntax, Type *type);
void initialize_variable(Sema *sema, Variable *variable, const Init *init);
void define_variable(Sema *sema, Variable *variable); // puts it among the globals or statements
void complete_variable(Sema *sema, Variable *variable, Pos pos);
void skip_variable_initializer(Parser *parser);
bool is_constant_variable(Sema *sema, Variable *variable);

// bindings.c

typedef struct BindingSyntax {
    SynType type;
    TokenIndex names; // the opening bracket
} BindingSyntax;

BindingSyntax parse_binding_names(Sema *sema, Parser *parser, const SynSpecifiers *specifiers);
void declare_bindings(Sema *sema, const BindingSyntax *syntax, const Init *init);
void inject_anonymous_members(Sema *sema, Class *anonymous, Variable *variable, Field *field,
                              Access access);
Expr *synonym_expr(Sema *sema, const Synonym *synonym, Expr *object, Pos pos);

// prototypes.c

Function *blank_function(Sema *sema, Name name, Type *type, Pos pos);
void add_unnamed_parameters(Sema *sema, Function *function);

// The function that this syntax declares in the current scope, bound nowhere yet. `specified` may
// be NULL, and `parent` is its class.
Function *new_function(Sema *sema, const SynType *syntax, Type *specified, Class *parent);
bool same_signature(const Function *left, const Function *right);
bool same_parameters(const Type *left, const Type *right);
bool copies_by_value(const Function *function); // a constructor that would need itself
void count_required(Function *function);
void check_function_rules(Sema *sema, Function *function, const SynName *name);

// functions.c

void adopt_definition(Function *function, const Function *definition);
Scope *function_home(Sema *sema, const Declaration *declaration); // NULL after an error

typedef enum DefinitionKind {
    DEFINITION_NONE,
    DEFINITION_BODY,
    DEFINITION_DEFAULT,
    DEFINITION_DELETE,
    DEFINITION_PURE
} DefinitionKind;

// What follows a function's declarator.
typedef struct FunctionEnding {
    DefinitionKind kind;
    TokenIndex body;
    bool is_override;
    bool is_final;
} FunctionEnding;

FunctionEnding parse_function_ending(Parser *parser);

// Returns whether a body ended the declaration.
bool declare_function(Sema *sema, Parser *parser, Declaration *declaration);

// uses.c

void mark_used(Sema *sema, Function *function, Pos pos);
void mark_variable_used(Sema *sema, Variable *variable, Pos pos);

// Reports a deleted function, deduces an `auto` result, and marks the function as used.
bool use_function(Sema *sema, Function *function, Pos pos);
bool define_function(Sema *sema, Function *function, Pos pos); // require_body, for sema
bool deduce_result(Sema *sema, Function *function, Pos pos);
bool is_noexcept(Sema *sema, Function *function);
Expr *default_argument(Sema *sema, Function *function, uint32_t index, Pos pos);
void check_postponed(Sema *sema, Decl *decl); // now, or when the enclosing class is complete
void define_used(Sema *sema);

#endif
