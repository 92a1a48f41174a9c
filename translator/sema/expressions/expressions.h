// Expressions.
#ifndef CLF_SEMA_EXPRESSIONS_EXPRESSIONS_H
#define CLF_SEMA_EXPRESSIONS_EXPRESSIONS_H

#include "sema/initialize/initialize.h"

// build.c: nodes, and the conversions that cannot fail.

Expr *new_expr(Sema *sema, ExprKind kind, Type *type, Category category, Pos pos);
Expr *copy_expr(Sema *sema, const Expr *expr);
Expr *integer_expr(Sema *sema, Type *type, uint64_t value, Pos pos);
Expr *size_expr(Sema *sema, uint64_t value, Pos pos);
Expr *bool_expr(Sema *sema, bool value, Pos pos);
Expr *string_expr(Sema *sema, const char *text, Pos pos);
Expr *variable_expr(Sema *sema, Variable *variable, Pos pos);
Expr *real_expr(Sema *sema, Type *type, double value, Pos pos);
Expr *function_expr(Sema *sema, Function *function, Pos pos);
Expr *unary_expr(Sema *sema, ExprKind kind, Type *type, Category category, Expr *operand);
Expr *binary_expr(Sema *sema, ExprKind kind, Type *type, Expr *left, Expr *right, Pos pos);
Expr *cast_expr(Sema *sema, CastKind kind, Type *type, Category category, Expr *operand);
Expr *field_expr(Sema *sema, Expr *object, Field *field, Pos pos); // converts to its class
Expr *element_expr(Sema *sema, Expr *array, Expr *index);
Expr *assignment_expr(Sema *sema, Expr *target, Expr *source, Pos pos);
Expr *refused_expr(Sema *sema, Type *type, const char *message, Pos pos);
Expr *address_of(Sema *sema, Expr *glvalue);
Expr *dereference(Sema *sema, Expr *pointer);
Expr *retype(Sema *sema, Expr *expr, Type *type); // changes only its qualifiers
Expr *as_xvalue(Sema *sema, Expr *glvalue);
Expr *to_glvalue(Sema *sema, Expr *expr); // materialises a prvalue
Expr *to_prvalue(Sema *sema, Expr *expr); // loads and decays; leaves a class as it is
Expr *discard(Sema *sema, Expr *expr);

// An expression that is never evaluated, as std::declval gives. A reference picks its category.
Expr typed_operand(Type *type, Pos pos);
Type *type_with_category(Sema *sema, const Expr *expr); // decltype((expr))

bool is_null_constant(const Expr *expr);

// expression.c

Expr *check_expr(Sema *sema, const SynExpr *syntax);  // may be braces or an overload set
Expr *check_value(Sema *sema, const SynExpr *syntax); // is neither
Expr *check_construction(Sema *sema, const SynExpr *syntax, bool is_addressed);
Expr *resolve_value(Sema *sema, Expr *expr);
ExprList check_expr_list(Sema *sema, const SynExpr *first);
Expr *check_unevaluated(Sema *sema, const SynExpr *syntax);
Expr *to_condition(Sema *sema, Expr *expr);
bool any_error(Expr *const *values, uint32_t count);

// A class converts through its one conversion function to an integer or enum, or to a pointer.
Expr *to_integer(Sema *sema, Expr *expr);
Expr *to_pointer(Sema *sema, Expr *expr);

// constants.c

Expr *check_in_constant(Sema *sema, const SynExpr *syntax);
bool require_integer(Sema *sema, Expr *expr, const char *what, uint64_t *value);
bool check_size_constant(Sema *sema, const SynExpr *syntax, const char *what, uint64_t *value);
bool check_bool_constant(Sema *sema, const SynExpr *syntax, const char *what, bool *value);
Expr *convert_constant(Sema *sema, Expr *expr, Type *type); // implicitly, with no narrowing
Expr *report_not_constant(Sema *sema, Pos pos, const char *what, const NotConstant *why);

// literals.c

Expr *check_literal(Sema *sema, const SynExpr *syntax);

// names.c

Expr *check_name(Sema *sema, const SynName *name, Lookup lookup, bool is_called);
Expr *check_member(Sema *sema, const SynExpr *syntax);
Expr *member_named(Sema *sema, Expr *object, const SynName *name);
Expr *object_of_access(Sema *sema, Expr *operand, TokenKind op, TokenIndex token);
Expr *check_member_address(Sema *sema, const SynName *name, const Lookup *lookup); // or NULL
bool this_is_a(Sema *sema, Class *record);
Type *declared_type_of(Sema *sema, const Expr *expr);      // decltype(expr)
Expr *after_object(Sema *sema, Expr *object, Expr *value); // evaluates the object for its effects

// calls.c

Expr *check_call(Sema *sema, const SynExpr *syntax);
Expr *call_with(Sema *sema, Expr *callee, ExprList arguments, TokenIndex token);
Expr *call_by_name(Sema *sema, Name name, Arguments *explicit_arguments, ExprList arguments,
                   TokenIndex token, bool only_by_adl);

// The call that overload resolution chose, with access checked through `naming`.
Expr *call_chosen(Sema *sema, const Candidate *chosen, Class *naming, Expr *object,
                  ExprList arguments, Pos pos);
Expr *build_call(Sema *sema, Function *function, Expr *object, ExprList arguments, Pos pos);
bool pass_arguments(Sema *sema, Function *function, Type *type, ExprList arguments, Call *call,
                    Pos pos);
Expr *call_result(Sema *sema, Type *result, Call call, Pos pos);

// arithmetic.c

Type *promoted_type(Sema *sema, Type *type);
Type *promoted_type_of(Sema *sema, const Expr *expr);
Type *common_arithmetic_type(Sema *sema, Type *left, Type *right); // both promoted
Expr *convert_arithmetic(Sema *sema, Expr *prvalue, Type *to);
Expr *promote(Sema *sema, Expr *expr);
bool is_arithmetic_operand(const Type *type); // also an unscoped enum
bool is_integer_operand(const Type *type);

// operators.c

Expr *check_prefix(Sema *sema, const SynExpr *syntax);
Expr *builtin_operator(Sema *sema, TokenKind op, Expr **operands, uint32_t count, Pos pos);
Expr *build_prefix(Sema *sema, TokenKind op, Expr *operand, TokenIndex token);
Expr *build_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, TokenIndex token);

// binary.c

Expr *builtin_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Pos pos);
Expr *builtin_assignment(Sema *sema, TokenKind op, Expr *left, Expr *right, Pos pos);
Expr *builtin_increment(Sema *sema, TokenKind op, Expr *operand, bool is_postfix, Pos pos);
bool require_object_pointer(Sema *sema, Type *pointer, Pos pos);

// vectors.c

Expr *splat(Sema *sema, Expr *scalar, Type *vector);
Expr *build_vector(Sema *sema, Type *type, Expr **values, uint32_t count, bool is_braced, Pos pos);
Expr *try_vector_literal(Sema *sema, Type *type, const SynExpr *cast); // NULL for a mere cast
Expr *check_swizzle(Sema *sema, Expr *object, Name name, Pos pos);
Expr *vector_as_array(Sema *sema, Expr *vector);
Type *mask_type(Sema *sema, const Type *vector);
Type *computed_vector_type(Operation operation, Type *left, Type *right); // NULL if they do not fit
Expr *to_vector(Sema *sema, Expr *prvalue, Type *vector);
Expr *compare_with_zero(Sema *sema, TokenKind op, Expr *operand, Pos pos);
Expr *vector_logic(Sema *sema, TokenKind op, Expr *left, Expr *right, Pos pos);
Expr *vector_conditional(Sema *sema, Expr *condition, Expr *left, Expr *right, Pos pos);
Expr *check_vec_step(Sema *sema, const SynArgument *operand, Pos pos);

// conditional.c

Expr *check_conditional(Sema *sema, const SynExpr *syntax);

// casts.c

Expr *check_cast(Sema *sema, const SynExpr *syntax);
Expr *construct_value(Sema *sema, Type *type, const Init *init); // T(values) and T{values}

// queries.c

Expr *check_query(Sema *sema, const SynExpr *syntax);
Expr *check_offsetof(Sema *sema, const SynExpr *syntax);
bool may_throw(Sema *sema, const Expr *expr);

// traits.c

Expr *check_trait(Sema *sema, const SynExpr *syntax);

// allocation.c

Expr *check_new(Sema *sema, const SynExpr *syntax);
Expr *check_delete(Sema *sema, const SynExpr *syntax);

// lambdas.c and captures.c

typedef struct Capture {
    Variable *variable; // NULL for this
    Field *field;
    Expr *initializer;
} Capture;

struct Lambda {
    Class *closure;
    Decl *call_operator; // a function or a template
    Body *outer;         // of the enclosing function, or NULL
    Type *outer_this;    // the type of `this` there,
    Type *this_type;     // and in the body
    TokenKind default_capture;
    bool is_closed;   // it can capture nothing more
    bool is_expanded; // it is part of a pack expansion,
    uint32_t element; // and this one of its elements
    VEC(Capture) captures;
};

Expr *check_lambda(Sema *sema, const SynExpr *syntax);

// Declares the conversion of a lambda without captures to a function pointer, if there is one.
// A generic lambda needs the `target`.
void declare_lambda_conversion(Sema *sema, Lambda *lambda, Type *target);

void add_written_captures(Sema *sema, Lambda *lambda, const SynCapture *first, Scope *scope);
void capture_what_is_named(Sema *sema, Lambda *lambda, TokenIndex body);
Expr *use_variable(Sema *sema, Variable *variable, Pos pos); // captures it if need be
Expr *use_this(Sema *sema, Pos pos);
Expr *own_object(Sema *sema, const Function *function, Pos pos); // its *this, even in a lambda

#endif
