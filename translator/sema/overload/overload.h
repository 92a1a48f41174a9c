// Implicit conversion sequences, and the one engine that ranks overloads: for calls, operators,
// constructors and conversion functions.
#ifndef CLF_SEMA_OVERLOAD_OVERLOAD_H
#define CLF_SEMA_OVERLOAD_OVERLOAD_H

#include "sema/classes/classes.h"

// Both from best to worst.
typedef enum ConversionKind {
    CONVERSION_STANDARD,
    CONVERSION_USER,
    CONVERSION_ELLIPSIS,
    CONVERSION_NONE
} ConversionKind;

typedef enum Rank { RANK_EXACT, RANK_PROMOTION, RANK_CONVERSION, RANK_SPLAT } Rank;

// For a user conversion, the members after `user` describe the standard one that follows it.
struct Conversion {
    uint8_t kind;
    uint8_t rank;
    int8_t space_fit; // to a named space: 1 if the object is evidently there, -1 if it only may be
    bool is_ignored : 1; // the object of a static member
    bool adds_qualifiers : 1;
    bool is_pointer_to_bool : 1;
    bool is_to_underlying : 1;
    bool is_to_void_pointer : 1;
    bool is_to_initializer_list : 1;
    bool gives_lvalue : 1; // of a conversion function
    bool binds_reference : 1;
    bool binds_rvalue_reference : 1;
    bool is_unqualified_object : 1; // of a member with no ref-qualifier
    const void *user;  // the function, or an aggregate's class; NULL if it is ambiguous
    Type *target;      // unqualified, and without its reference
    Type *referent;    // what a reference binds to
    Class *from_class; // these two are set where it crosses a hierarchy
    Class *to_class;
};

// An unresolved name of functions.
struct Overloads {
    Name name;
    TokenIndex token;
    Lookup lookup;
    Expr *object;                  // of a member access, or NULL
    Arguments *explicit_arguments; // or NULL
    Type *conversion_type;         // where the name is `operator T`
    bool is_qualified;
    bool is_address; // written after &
    bool wants_adl;
};

// qualifiers.c

bool qualifiers_include(unsigned more, unsigned fewer);
bool can_requalify(unsigned to, unsigned from);
bool is_qualification_conversion(Sema *sema, Type *from, Type *to);
bool are_similar(const Type *left, const Type *right);
bool is_reference_related(Sema *sema, Type *referent, Type *type);
bool is_reference_compatible(Sema *sema, Type *referent, Type *type);
Type *composite_pointer_type(Sema *sema, const Expr *left, const Expr *right); // or NULL

// spaces.c

// Adjusts a conversion to something that points or refers to an object with qualifiers `wanted`.
void fit_space(Conversion *conversion, const Expr *from, unsigned wanted, bool is_pointer);

// conversions.c

Conversion standard_conversion(Sema *sema, Expr *from, Type *to);
Conversion implicit_conversion(Sema *sema, Expr *from, Type *to, bool allows_user);
Conversion object_conversion(Sema *sema, Expr *object, const Function *method, Class *member_of);
bool binds_directly(Sema *sema, const Expr *from, Type *reference);

// ranking.c

int compare_conversions(Sema *sema, const Conversion *left, const Conversion *right); // < 0: left

typedef enum CallForm {
    FORM_PLAIN,   // the operands are the arguments
    FORM_MEMBER,  // the first is the object, or NULL
    FORM_OPERATOR // the first is a member's object, and any other function's first argument
} CallForm;

typedef enum Rejection {
    REJECTED_NOT,
    REJECTED_COUNT,
    REJECTED_OPERAND,
    REJECTED_DEDUCTION,
    REJECTED_EXPLICIT,
    REJECTED_SPACE,
    REJECTED_RESULT
} Rejection;

struct Candidate {
    Decl *decl;         // as found; NULL for a built-in operator
    Function *function; // after deduction
    const Binding *binding;
    Type *operand_types[2]; // of a built-in operator
    uint32_t conversions;   // the index of the first
    uint8_t rejection;
    uint32_t rejected_operand;
    bool is_inherited;
    Conversion result; // from a conversion function's result to the target
};

typedef struct OverloadSet {
    CallForm form;
    Pos pos;
    Expr **operands;
    uint32_t count;
    const Arguments *explicit_arguments;
    bool excludes_explicit;
    bool first_is_standard;   // the first argument may take no user conversion
    bool is_from_nested_list; // nor may it where it would reach a copy or move constructor
    bool has_invalid;         // a candidate was in error, so failure is no news
    Class *inheritor;         // set while the constructors of its bases are added
    Type *target;             // that conversion functions convert to
    unsigned object_space;    // of what constructors are to build
    uint32_t first_candidate;
    uint32_t first_conversion;
    uint32_t viable_count;
} OverloadSet;

typedef enum Outcome { CHOICE_FOUND, CHOICE_NONE, CHOICE_AMBIGUOUS } Outcome;

typedef struct Choice {
    Outcome outcome;
    Candidate best;
} Choice;

// candidates.c. Sets nest, and each is closed before the one around it goes on.

OverloadSet overloads_open(Sema *sema, CallForm form, Expr **operands, uint32_t count, Pos pos);
void overloads_close(Sema *sema, const OverloadSet *set);
void add_candidate(Sema *sema, OverloadSet *set, Decl *decl, const Binding *binding);
void add_candidates(Sema *sema, OverloadSet *set, const Binding *first);
void add_builtin_functions(Sema *sema, OverloadSet *set, const Lookup *lookup, TokenIndex token);
void add_associated_candidates(Sema *sema, OverloadSet *set, Name name, const Binding *known);
void add_builtin_candidate(Sema *sema, OverloadSet *set, Type *left, Type *right);
DeductionSource deduction_source(const OverloadSet *set, const Function *prototype);
bool takes_object(const Function *function);
uint32_t first_argument(const OverloadSet *set, const Function *function); // among the operands

// ranking.c

bool is_better_candidate(Sema *sema, const OverloadSet *set, const Candidate *left,
                         const Candidate *right);
Choice choose_candidate(Sema *sema, const OverloadSet *set);

// explain.c

// Reports a choice that failed, with each candidate. `what` reads "call to 'f'".
Expr *report_choice(Sema *sema, const OverloadSet *set, Outcome outcome, const char *what);

// user.c

typedef enum ConstructorFilter { ALL_CONSTRUCTORS, LIST_CONSTRUCTORS } ConstructorFilter;

typedef VEC(const Binding *) BindingList;

void add_constructors(Sema *sema, OverloadSet *set, Class *record, ConstructorFilter filter);
BindingList conversion_functions(Sema *sema, Class *record, Type *target);
bool is_list_constructor(Sema *sema, const Function *constructor);

// The constructor or conversion function that turns `*from` into `to`. For a reference, only
// conversion functions whose result it binds directly. The set is left open.
Choice choose_user_conversion(Sema *sema, OverloadSet *set, Expr **from, Type *to,
                              bool allows_explicit);

// The constructor for a braced list ([over.match.list]). The set is left open.
Choice choose_list_constructor(Sema *sema, OverloadSet *set, Type *type, Expr **braces);

// address.c

// The function of the set that has the type wanted by `target`, which may be NULL if only one is
// possible. NULL if there is none.
Function *select_overload(Sema *sema, const Overloads *overloads, Type *target,
                          const Binding **binding);
Type *overload_type(Sema *sema, const Overloads *overloads, Function *function);
Expr *resolve_overloads(Sema *sema, Expr *expr, Type *target);

// operators.c

// Applies an operator, overloaded or built in. `[` subscripts, and postfix ++ and -- have a second
// operand, 0.
Expr *build_operator(Sema *sema, TokenKind op, Expr **operands, uint32_t count, TokenIndex token);

#endif
