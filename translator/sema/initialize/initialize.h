// Initialisation ([dcl.init]). Each function returns an initializer as tree/expr.h defines it, or
// the error expression.
#ifndef CLF_SEMA_INITIALIZE_INITIALIZE_H
#define CLF_SEMA_INITIALIZE_INITIALIZE_H

#include "sema/overload/overload.h"

typedef enum InitStyle {
    INIT_DEFAULT,
    INIT_COPY,       // = one value, which may be braces
    INIT_DIRECT,     // (values)
    INIT_DIRECT_LIST // one value, which is braces
} InitStyle;

struct Init {
    InitStyle style;
    Pos pos;
    Expr **values;
    uint32_t count;
    Class *derived; // whose base is being initialised, or NULL
};

// Of an element with no designator, all is zero.
struct Designator {
    Name field;
    bool is_index;
    uint64_t index;
};

// initialize.c

Init init_of(Sema *sema, InitStyle style, Expr *value);
Init check_direct_init(Sema *sema, const SynExpr *list); // a SYN_LIST or SYN_BRACES
Init parse_init(Sema *sema, Parser *parser);             // whatever follows a declarator
Expr *initialize(Sema *sema, Type *type, const Init *init);
Expr *copy_initialize(Sema *sema, Type *type, Expr *value);
Expr *direct_initialize(Sema *sema, Type *type, Expr *value);
Expr *default_initialize(Sema *sema, Type *type, Class *derived, Pos pos);
Expr *value_initialize(Sema *sema, Type *type, Class *derived, Pos pos);

// Copies or moves a glvalue of the same type, also an array, as a member is by a constructor.
Expr *copy_memberwise(Sema *sema, Type *type, Expr *source);

// The type that a declaration has once its initializer has filled in any placeholder.
Type *deduce_declared_type(Sema *sema, Type *declared, const Init *init);

// convert.c

Expr *apply_standard_conversion(Sema *sema, Expr *from, Type *to);
Expr *convert_scalar(Sema *sema, Expr *from, Type *to, bool is_direct);
// The result of a constructor or conversion function, not yet converted further; NULL if none fits.
Expr *try_user_conversion(Sema *sema, Expr *from, Type *to, bool allows_explicit);
Expr *report_no_conversion(Sema *sema, const Expr *from, Type *to);

// references.c

Expr *bind_reference(Sema *sema, Type *reference, Expr *from, bool is_direct);
void extend_temporaries(Sema *sema, Variable *variable);

// construct.c

Expr *construct(Sema *sema, Type *type, const Init *init);
Expr *build_construction(Sema *sema, Type *type, const Candidate *chosen, const Init *init);
Expr *convert_to_class(Sema *sema, Type *type, Expr *from);
Expr *report_no_constructor(Sema *sema, const OverloadSet *set, Outcome outcome, const Type *type);

// lists.c

Expr *list_initialize(Sema *sema, Type *type, const Init *init);
Type *initializer_list_element(Sema *sema, const Type *type); // NULL for any other type
Type *initializer_list_of(Sema *sema, Type *element, Pos pos);
bool is_string_for(const Type *array, const Expr *value);
Expr *initialize_from_string(Sema *sema, Type *array, const Expr *string);
bool is_narrowing(Sema *sema, Expr *from, Type *to, bool *is_constant);
void check_narrowing(Sema *sema, Expr *from, Type *to);

// aggregates.c

bool is_aggregate(Sema *sema, Type *type);
Expr *initialize_aggregate(Sema *sema, Type *type, const Expr *braces);
Expr *new_aggregate(Sema *sema, Type *type, ExprList elements, Pos pos);

#endif
