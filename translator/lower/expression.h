// Expressions. Each may be asked for its value, its place, its effects, or to initialise an object.
#ifndef CLF_LOWER_EXPRESSION_H
#define CLF_LOWER_EXPRESSION_H

#include "lower/state.h"

// ---- value.c

const IrExpr *lower_value(Body *body, const Expr *expr); // of a prvalue that is not void
void lower_effects(Body *body, const Expr *expr);        // of any expression

// What a reference or by-value object of this type gets from its initializer.
const IrExpr *lower_initial_value(Body *body, const Type *type, const Expr *expr);

// Handles the part of a comma or EXPR_LET that comes first, and returns the rest.
const Expr *lower_prefix(Body *body, const Expr *expr);

// Lowers `?:`, with `lower_arm` giving each arm's value, or NULL if there is none.
typedef const IrExpr *ArmLowering(Body *body, const Expr *arm, const void *detail);
const IrExpr *lower_conditional(Body *body, const Expr *expr, ArmLowering *lower_arm,
                                const void *detail);

// Reports an EXPR_REFUSED.
void lower_refusal(Body *body, const Expr *expr);

// ---- operators.c

const IrExpr *lower_unary(Body *body, const Expr *expr);
const IrExpr *lower_binary(Body *body, const Expr *expr);
const IrExpr *lower_logical(Body *body, const Expr *expr);

// EXPR_ASSIGN and EXPR_UPDATE. The result means something only if `is_used`.
Place lower_assignment(Body *body, const Expr *expr, bool is_used);
const IrExpr *lower_postfix(Body *body, const Expr *expr);

// ---- vectors.c

const IrExpr *lower_vector(Body *body, const Expr *expr);
const IrExpr *lower_swizzle(Body *body, const Expr *expr); // its value, also of a glvalue
const IrExpr *read_lanes(Body *body, const IrExpr *vector, const Expr *swizzle);
void write_lanes(Body *body, const IrExpr *vector, const Expr *swizzle, const IrExpr *value);

// ---- cast.c

const IrExpr *lower_cast_value(Body *body, const Expr *expr);
Place lower_cast_place(Body *body, const Expr *expr);

// ---- place.c

Place lower_place(Body *body, const Expr *expr);          // of a glvalue
const IrExpr *lower_object(Body *body, const Expr *expr); // of one that has an address
const IrExpr *lower_address(Body *body, const Expr *expr);
const IrExpr *lower_load(Body *body, const Expr *expr);

// What a pointer or reference of this type designates.
const IrExpr *pointee_place(Body *body, const IrExpr *pointer, const Type *target);

// A member itself: for a reference, the pointer that it holds.
Place member_storage(Body *body, const IrExpr *object, const Field *field);

// ---- memory.c

const IrExpr *load_place(Body *body, Place place, const Type *type);
void store_place(Body *body, Place place, const Type *type, const IrExpr *value);

// A store to a class object that may be a base, whose tail padding may hold others' members.
void store_base_data(Body *body, const IrExpr *place, Class *record, const IrExpr *value);

// Whether the place is known to hold a complete object rather than a base.
bool is_complete_object(const IrExpr *place);

// ---- initialize.c

typedef struct Destination {
    Place place; // pinned
    const Type *type;
    bool is_base;           // a base subobject, or *this under a delegating constructor
    const IrExpr *first_id; // for the base form of its constructor, if that is to be used
} Destination;

void lower_into(Body *body, Destination destination, const Expr *expr);
void lower_into_place(Body *body, const IrExpr *place, const Type *type, const Expr *expr);

// Whether lower_initial_value is the better way to initialise an object from this expression.
bool initializes_by_value(const Type *type, const Expr *expr);

// The elements of `list`, then its filler, into `count` elements from the pinned pointer `start`.
void lower_into_elements(Body *body, const IrExpr *start, const Type *element, const Expr *list,
                         const IrExpr *count);

// ---- locals.c

// Declares and initialises an automatic variable, within the current full-expression.
void lower_local(Body *body, Variable *variable);
void bind_local(Variable *variable, const IrExpr *storage); // for a reference, its pointer
const IrExpr *local_storage(Body *body, Variable *variable);

// The sampler or image that a variable stands for.
const IrExpr *lower_handle(Body *body, Variable *variable);

// Storage that lasts as long as the full-expression, initialised but not yet due for destruction.
const IrExpr *new_temporary(Body *body, const Expr *initializer);
const IrExpr *lower_temporary(Body *body, const Expr *expr); // of an EXPR_TEMPORARY

// ---- call.c

// The call's value, or NULL for none. A result that is built in place goes to `result`.
const IrExpr *lower_call(Body *body, const Expr *expr, const IrExpr *result, bool is_used);
void lower_construction(Body *body, const Expr *expr, Destination destination);

// The values of the call's arguments, which belong to the parameters of `signature` from `first`
// on, and then to its `...`.
void lower_arguments(Body *body, const Call *call, const Type *signature, uint32_t first,
                     const IrExpr **values);

// ---- allocation.c

const IrExpr *lower_new(Body *body, const Expr *expr);
void lower_delete(Body *body, const Expr *expr);

// Destroys a complete object and frees it.
void delete_object(Body *body, const IrExpr *pointer, Type *type, Function *deallocator);

#endif
