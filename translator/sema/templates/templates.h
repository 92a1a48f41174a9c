// Templates. Nothing is ever substituted into a tree: to instantiate is to check the template's
// own syntax or tokens again, in a scope that binds its parameters to arguments.
//
// Deduction needs types with holes in them. They come from the same checking, with the parameters
// bound to patterns.
#ifndef CLF_SEMA_TEMPLATES_TEMPLATES_H
#define CLF_SEMA_TEMPLATES_TEMPLATES_H

#include "sema/names/names.h"

typedef enum ArgumentKind {
    ARGUMENT_NONE,
    ARGUMENT_TYPE,
    ARGUMENT_VALUE, // `type`, with `integer` or the address of `entity`
    ARGUMENT_TEMPLATE,
    ARGUMENT_PACK,
    ARGUMENT_PATTERN,   // a value or template that depends on a parameter
    ARGUMENT_EXPRESSION // not yet converted to its parameter's type
} ArgumentKind;

typedef struct Argument Argument;
typedef VEC(Argument) Arguments;

struct Argument {
    uint8_t kind;
    bool is_expansion; // a pattern followed by `...`
    bool is_explicit;  // given by the caller, and so not deduced
    Type *type;
    union {
        struct {
            uint64_t integer;
            Decl *entity;
        };
        Template *template;
        Arguments elements;
        Pattern *pattern;
        Expr *expr;
    };
};

typedef enum PatternKind {
    PATTERN_PARAMETER, // `index`
    PATTERN_INSTANCE,  // of `template`, or of the parameter `head`, with `arguments`
    PATTERN_EXPANSION, // of `element`, as a function parameter
    PATTERN_OPAQUE,    // nothing is deduced from it; if it is valid it may be known to be `element`
    PATTERN_AUTO,
    PATTERN_DECLTYPE_AUTO,
    PATTERN_DEDUCED_CLASS // `template`, written with no arguments
} PatternKind;

// Interned by `identity`, so that redeclarations of a template have equal types.
struct Pattern {
    PatternKind kind;
    bool is_pack;
    uint32_t index;
    Name name;
    uint64_t identity;
    Type *type; // this pattern as a type
    Template *template;
    Pattern *head;
    Type *element;
    Arguments arguments;
};

typedef struct TemplateParameter {
    const SynTemplateParameter *syntax;
    Type *type;              // of a value; may be a pattern
    Template *default_owner; // the declaration that gave its default argument, or NULL
} TemplateParameter;

typedef enum TemplateKind {
    TEMPLATE_CLASS,
    TEMPLATE_ALIAS,
    TEMPLATE_VARIABLE,
    TEMPLATE_FUNCTION // also a deduction guide
} TemplateKind;

// The definition of a class template's member, outside the class.
typedef struct OutOfLine {
    Name name;
    Template *header;
    TokenIndex declaration; // after that header
} OutOfLine;

// One declaration of a template. The first stands for all.
struct Template {
    Decl decl;
    TemplateKind kind;
    VEC(TemplateParameter) parameters;
    Scope *outer;          // the parent of each scope that binds the parameters
    Template *definition;  // the declaration that has the body, or NULL
    const SynTag *tag;     // of a class
    const SynType *syntax; // of the others
    TokenIndex body;       // of a function; the initializer of a variable
    Function *prototype;   // of a function: its flags, and its type as a pattern
    Lambda *lambda;
    Template *primary;          // of an implicit deduction guide: its class,
    Template *guided;           // and that class's definition
    const SynName *specialized; // of a partial specialisation: its name as written,
    Type *pattern;              // and that name as a PATTERN_INSTANCE
    VEC(Template *) partials;
    VEC(OutOfLine) out_of_line;
    VEC(Template *) guides;
    VEC(TokenIndex) member_aliases; // what its implicit guides can name
    bool has_implicit_guides;
};

struct Instance {
    Template *template;
    Arguments arguments; // of a function, one for each parameter; else flat, as written
    Template *source;    // of a class: the primary template or partial specialisation used,
    Argument *values;    // and the value of each of its parameters
    bool is_specialized; // explicitly
    Decl *decl;
    Instance *next; // with the same hash
    Map replayed;   // out-of-line definitions that have been read for this class
};

// A template parameter in a scope.
typedef struct Bound {
    Decl decl;
    const SynTemplateParameter *syntax;
    Argument value;
} Bound;

// A function parameter pack.
typedef struct Pack {
    Decl decl;
    VEC(Variable *) variables;
    bool is_dependent;
} Pack;

// A pack expansion. Its pattern is checked once for each element, and the first pack that it names
// says how many there are:
//     for (expansion_begin(sema, &expansion, pos); expansion_next(sema, &expansion);) ...
struct Expansion {
    Expansion *outer;
    Pos pos;
    uint32_t index;
    uint32_t count;
    bool has_begun;
    bool has_pack;
    bool is_void;      // there is no element: drop the result, which is an unreported error
    bool is_dependent; // the result is itself an expansion
};

// packs.c

void expansion_begin(Sema *sema, Expansion *expansion, Pos pos);
bool expansion_next(Sema *sema, Expansion *expansion);
Argument bound_value(Sema *sema, const Bound *bound, Pos pos);  // ARGUMENT_NONE on failure
Variable *pack_variable(Sema *sema, const Pack *pack, Pos pos); // NULL on failure
void meet_packs_named(Sema *sema, TokenIndex body);
Expansion *expansion_of(Sema *sema, const Lambda *lambda); // resumes the one it is in, or NULL
Expr *check_pack_size(Sema *sema, const SynExpr *syntax);
Expr *check_fold(Sema *sema, const SynExpr *syntax);

// patterns.c

Pattern *parameter_pattern(Sema *sema, uint32_t index, bool is_pack, Name name);
Pattern *opaque_pattern(Sema *sema, uint64_t identity);
Pattern *pattern_of_tokens(Sema *sema, TokenIndex first, TokenIndex end);
Type *instance_pattern(Sema *sema, Template *template, Pattern *head, Arguments arguments);
Type *expansion_pattern(Sema *sema, Type *element);
Type *placeholder_type(Sema *sema, PatternKind kind, Template *template);
bool is_pattern_of(const Type *type, PatternKind kind);
const Pattern *find_placeholder(const Type *type); // the `auto` or the like in it, or NULL

// arguments.c

static inline Argument type_argument(Type *type) {
    return (Argument){.kind = ARGUMENT_TYPE, .type = type};
}

bool resolve_arguments(Sema *sema, const SynArgument *syntax, Arguments *arguments);
uint64_t hash_arguments(uint64_t hash, const Argument *arguments, uint32_t count);
bool same_argument(const Argument *left, const Argument *right);
bool same_arguments(const Arguments *left, const Arguments *right);
bool any_dependent(const Argument *arguments, uint32_t count);
Expr *argument_expr(Sema *sema, const Argument *value, Pos pos);
bool convert_value_argument(Sema *sema, Type *type, Argument *argument, Pos pos);

// parameters.c

Argument placeholder_argument(Sema *sema, const SynTemplateParameter *syntax, uint32_t index);
void bind_parameter(Sema *sema, Scope *scope, const SynTemplateParameter *syntax, Argument value);
Scope *bind_parameters(Sema *sema, const Template *template, const Argument *values,
                       uint32_t count);
Argument *placeholder_values(Sema *sema, const Template *template);

bool convert_values(Sema *sema, const Template *template, Argument *values, uint32_t count,
                    Pos pos);

// Converts the values that are set, one for each parameter, and fills in the defaults.
bool complete_values(Sema *sema, const Template *template, Argument *values, Pos pos);

// The same for a list as written. Both forms are returned.
Argument *complete_arguments(Sema *sema, const Template *template, Arguments *arguments, Pos pos);
Argument *values_of(Sema *sema, const Template *template, const Arguments *arguments, Pos pos);
Arguments flatten_values(Sema *sema, const Argument *values, uint32_t count);

// Makes the first `count` parameters current, keeping any trial.
Frame enter_bound(Sema *sema, const Template *template, const Argument *values, uint32_t count);

// deduce.c

typedef struct Deduction {
    Sema *sema;
    const Template *template; // NULL for `auto`
    Argument *values;
    uint32_t element;  // which element of each pack is being deduced
    bool has_conflict; // it failed because a parameter had another value already
} Deduction;

Deduction new_deduction(Sema *sema, const Template *template);
bool deduce_type(Deduction *deduction, Type *pattern, Type *actual);
bool deduce_arguments(Deduction *deduction, const Arguments *patterns, const Arguments *actuals);
bool deduce_type_loosely(Deduction *deduction, Type *pattern, Type *actual); // may add qualifiers
bool deduce_from_expr(Deduction *deduction, Type *pattern, Expr *argument);

// The type that `declared` stands for, where it holds a placeholder and `value` initialises it.
Type *deduce_placeholder(Sema *sema, Type *declared, Expr *value, Pos pos);

// functions.c

// What a function template's arguments are deduced from. At most one of the last three is used.
typedef struct DeductionSource {
    const Arguments *explicit_arguments; // or NULL
    Pos pos;
    Expr *const *operands;
    uint32_t operand_count;
    bool is_call;
    Type *function_type;
    Type *conversion_type;
} DeductionSource;

// NULL if it cannot be deduced; then `reason`, unless it is NULL, receives the cause.
Function *deduce_function(Sema *sema, Template *template, const DeductionSource *source,
                          const char **reason);
Function *substitute_signature(Sema *sema, Template *template, const Argument *values,
                               Class *parent);
void attach_instance_body(Sema *sema, Function *function);

// ordering.c

// `operand_count` is that of the call, the object included; UINT32_MAX outside a call.
bool is_more_specialized(Sema *sema, const Template *left, const Template *right,
                         uint32_t operand_count);
Template *choose_partial(Sema *sema, Instance *instance, Argument **values, Pos pos);

// instances.c

Instance *find_instance(Sema *sema, Template *template, const Arguments *arguments);
Instance *add_instance(Sema *sema, Template *template, Arguments arguments, Decl *decl);
Type *template_type(Sema *sema, Template *template, Arguments arguments, Pos pos);
Variable *template_variable(Sema *sema, Template *template, Arguments arguments, Pos pos);
void specialize_variable(Sema *sema, const SynName *name, Variable *variable);
void instantiate_class(Sema *sema, Class *record, Pos pos);
Template *as_template(Decl *decl); // also from the injected name of an instance; else NULL

// Reads the out-of-line definitions that a class's template has for members of this name.
void replay_definitions(Sema *sema, Class *record, Name name);

// declarations.c

typedef struct Declaration Declaration;

Template *parse_template_header(Sema *sema, Parser *parser); // leaves its scope current
void check_template_declaration(Sema *sema, Parser *parser, Declaration *declaration);
void declare_class_template(Sema *sema, Declaration *declaration);
void declare_alias_template(Sema *sema, Declaration *declaration, const SynName *name,
                            const SynType *type);
void make_prototype(Sema *sema, Template *template, Class *parent);
bool declare_templated(Sema *sema, Parser *parser, Declaration *declaration);
Template *new_template(Sema *sema, TokenIndex token);
void add_template_parameter(Sema *sema, Template *template, const SynTemplateParameter *syntax);

// guides.c

void declare_guide(Sema *sema, Declaration *declaration);

// For an implicit guide: the class's name and member types, on top of its parameters' scope.
Scope *guide_members(Sema *sema, const Template *guide, const Argument *values, Scope *outer);
Type *guide_result(Sema *sema, const Template *guide, const Argument *values); // else NULL

typedef struct Init Init;

Type *deduce_class(Sema *sema, Template *template, const Init *init);

#endif
