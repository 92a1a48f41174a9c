// What lowering knows about the whole program, and about the function that it is writing.
#ifndef CLF_LOWER_STATE_H
#define CLF_LOWER_STATE_H

#include "ir/build.h"
#include "sema/sema.h"

typedef struct Body Body;
typedef struct Cleanup Cleanup;
typedef struct Routine Routine;
typedef struct ClassInfo ClassInfo;
typedef struct ClassIds ClassIds;
typedef struct Dispatcher Dispatcher;
typedef struct Query Query;
typedef struct Signature Signature;
typedef struct GroupObject GroupObject;
typedef struct IdUse IdUse;
typedef struct Lifetimes Lifetimes;

// Why something is lowered: the code at `pos` in `routine` needs it. Roots have no routine.
typedef struct Reason {
    const Routine *routine;
    Pos pos;
} Reason;

// One IR function made from a function of the source.
struct Routine {
    Function *source;
    IrFunction *function;
    Reason reason;
    // The constructors and destructor of a class with virtual bases have a second form, for when
    // the object is a base. It leaves those bases alone and is told which class IDs to stamp.
    bool is_base_form;
    Routine *other_form;
};

typedef struct Lowering {
    Context *context;
    Arena *arena;
    Program *program;
    IrProgram *ir;

    VEC(Routine *) routines; // in order of discovery

    VEC(Class *) unlinked_classes; // whose pointer fields have no exact type yet
    IrType *method_pointer;

    VEC(IdUse *) id_uses;
    VEC(Dispatcher *) dispatchers;
    Map dispatchers_by_method;
    Map deleters; // by Class
    VEC(Query *) queries;
    Map queries_by_key;
    VEC(Signature *) signatures;
    Map signatures_by_type;
    Map callees; // what function pointers can point at

    Map statics; // by Variable
    Map strings;
    Map type_infos;
    IrType *type_info;
    Lifetimes *static_lifetimes;
    Lifetimes *thread_lifetimes;

    Map intrinsics;
    bool uses_allocator;
} Lowering;

// A point between statements, at which more can be inserted later.
typedef struct Anchor {
    IrBlock *block;
    IrStmt *after; // NULL for the start
} Anchor;

// An enclosing loop or switch.
typedef struct Exit {
    IrStmt *statement;
    const Cleanup *cleanups; // those that stay pending after a jump there
} Exit;

struct Body {
    IrBuilder ir;
    Lowering *lowering;
    const Routine *routine; // NULL in generated code
    const IrExpr *self;     // `this`
    const IrExpr *result;   // points at the result, if that is built in place
    const IrExpr *first_id; // of a base form

    const Cleanup *locals;      // to run on leaving blocks, the newest first
    const Cleanup *temporaries; // to run at the end of full-expressions
    // While part of a full-expression may be skipped: the last point that is certain to run.
    const Anchor *branch_point;
    VEC(bool) is_fixed; // by variable ID: never changes once it is set

    Exit on_break;
    Exit on_continue;
    IrStmt *selection; // the innermost switch

    VEC(GroupObject *) group_objects; // those with destructors, in order

    Variable *undeclared; // whose initializer is being lowered ahead of its declaration
    Anchor declaration_point;

    // Whether the code might learn the class ID of an object under construction or destruction.
    bool makes_calls;
    bool calls_own_methods;
};

// Where a glvalue is. A function has no place, and stands for its pointer's value instead.
typedef struct Place {
    const IrExpr *ir; // for a bit-field or a swizzle, the object that holds it
    const Field *bit_field;
    const Expr *swizzle;
    struct Place *arms; // two, of a `?:` that has no address; `ir` is then its condition
} Place;

static inline IrType *basic_type(const Body *body, IrBasic basic) {
    return body->ir.program->basic[basic];
}

static inline const IrExpr *basic_constant(Body *body, IrBasic basic, uint64_t value) {
    return ir_integer(&body->ir, basic_type(body, basic), value);
}

static inline Reason current_reason(const Body *body) {
    return (Reason){body->routine, body->ir.pos};
}

// A body that appends to `function`.
static inline Body body_of(Lowering *lowering, IrFunction *function) {
    return (Body){.ir = {lowering->ir, function, &function->body, function->pos},
                  .lowering = lowering};
}

#endif
