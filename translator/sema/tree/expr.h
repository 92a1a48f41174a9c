// Typed expressions, with every implicit operation spelled out.
//
// No expression has a reference type: naming a reference gives the object that it refers to. To
// *initialise* something from an expression means, for a reference, to bind it to that glvalue,
// and for an object, to evaluate that prvalue of the same type directly into it. Parameters,
// results, fields and variables are all initialised this way. A class or array prvalue occurs only
// as such an initializer, under EXPR_TEMPORARY, or as the value of a prvalue `?:`, comma or LET.
//
// Default arguments and default member initializers are shared, so a node may have many parents.
#ifndef CLF_SEMA_TREE_EXPR_H
#define CLF_SEMA_TREE_EXPR_H

#include "sema/tree/decl.h"

typedef struct Designator Designator;
typedef struct Overloads Overloads;

enum { MAX_LANES = 16 };

typedef enum Category { PRVALUE, LVALUE, XVALUE } Category;

typedef enum ExprKind {
    EXPR_ERROR,
    EXPR_INTEGER, // `integer`, as type_wrap_integer gives it; also a data member pointer's value
    EXPR_REAL,    // `real`
    EXPR_ZERO,    // all bits zero, of any type: null pointers of every kind too
    EXPR_UNINITIALIZED, // trivial default initialisation
    EXPR_STRING,        // `string`. An lvalue, or a prvalue array: the bytes that fit, then zeros
    EXPR_VARIABLE,      // `variable`. One of another function has a constant value
    EXPR_FUNCTION,      // `function`, an lvalue; occurs only where its address is taken or bound
    EXPR_THIS,
    EXPR_FIELD,   // `member`; the object is a glvalue of exactly the field's parent class
    EXPR_DEREF,   // `operand`
    EXPR_ADDRESS, // `operand`
    EXPR_INDEX,   // `binary`: a pointer and an integer, in either order, left evaluated first
    EXPR_LOAD,    // the value of glvalue `operand`; for a class or array, a trivial copy
    EXPR_CAST,    // `cast`, with a CastKind in `operation`
    EXPR_UNARY,   // `operand`, of the result's type
    // `binary`. Both operands have the result's type, except: a shift's count; comparisons, whose
    // operands have one type; pointer + integer, integer + pointer, pointer - integer (the
    // integer promoted) and pointer - pointer. Left is evaluated first. With vectors, both
    // operands have one type, a count too, and a comparison gives OpenCL's vector of masks.
    EXPR_BINARY,
    EXPR_AND, // `binary`, both bool
    EXPR_OR,
    EXPR_COMMA,       // `binary`; left is void
    EXPR_CONDITIONAL, // `conditional`; both arms have the result's type and category
    // `binary`, right evaluated first; the result is left. Right is a scalar prvalue, or a glvalue
    // for a trivial assignment of a class or array, where left may be a base subobject.
    EXPR_ASSIGN,
    // `binary` and `operation`: `a op= b`, `++a`, and with EXPR_IS_POSTFIX `a++`. Right is
    // evaluated first. Left's value is converted to `binary.computed`, combined as by
    // EXPR_BINARY, and converted back.
    EXPR_UPDATE,
    EXPR_CALL,      // `call`; also an explicit destructor call
    EXPR_CONSTRUCT, // `call`, with a constructor and no object
    EXPR_AGGREGATE, // `aggregate`; closures and initializer lists too
    // `operand`, as an element of EXPR_AGGREGATE. In it, EXPR_THIS is that aggregate.
    EXPR_DEFAULT_MEMBER,
    // `scoped`: an array whose every element is initialised by `body`, in order, while the
    // unsigned long `variable` holds its index.
    EXPR_ARRAY_LOOP,
    EXPR_LET, // `scoped`: initialises `variable`, a reference or scalar, then is `body`
    // `scoped`: an xvalue that the prvalue `body` initialises. It lasts until the full-expression
    // ends or, where `variable` is set, is stored there and lasts as long as its `extended_by`.
    EXPR_TEMPORARY,
    EXPR_NEW,    // `allocation`
    EXPR_DELETE, // `deallocation`
    // `function`: a pointer to a member function. A pointer to a data member is an EXPR_INTEGER
    // that holds the offset plus one, so that null is zero.
    EXPR_METHOD_ADDRESS,
    EXPR_MEMBER_AT, // `binary`: glvalue .* data member pointer, of the same class
    EXPR_TYPEID,    // `type_id`: an lvalue of std::type_info, one object for each type
    // `aggregate.elements`, in order: scalars of its lane type and shorter vectors, which fill the
    // vector exactly; or one scalar, which fills every lane.
    EXPR_VECTOR,
    // `swizzle`: one lane, or a vector of them. The object is no swizzle itself. It is a glvalue if
    // the object is and no lane repeats; then, like a bit-field, it is only loaded, assigned or
    // updated, and the other lanes must not be written.
    EXPR_SWIZZLE,
    EXPR_REFUSED, // `refusal`: valid C++ that is an error wherever a kernel can reach it
    // The rest never leave sema.
    EXPR_BRACES,   // `aggregate.elements`, with `designators`
    EXPR_OVERLOADS // `overloads`
} ExprKind;

typedef enum Operation {
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_GREATER,
    OP_LESS_EQUAL,
    OP_GREATER_EQUAL,
    OP_NEGATE,
    OP_COMPLEMENT,
    OP_NOT
} Operation;

typedef enum CastKind {
    CAST_SAME,        // changes only qualifiers or the kind of glvalue; also void* from any pointer
    CAST_DISCARD,     // to void, from a glvalue or a scalar or void prvalue
    CAST_ARITHMETIC,  // among integers, enums and reals, but never to bool; a constant uint to a
                      // sampler; 0 to an event
    CAST_TO_BOOL,     // from any scalar
    CAST_DECAY,       // from a glvalue array to a pointer
    CAST_REINTERPRET, // among pointers of any kind and integers, keeping the bits
    // The next four cross one derivation, `cast.base`. The first two take a glvalue or a pointer,
    // and all keep null. Only CAST_TO_BASE crosses virtual derivations.
    CAST_TO_BASE,
    CAST_TO_DERIVED,
    CAST_MEMBER_TO_BASE,
    CAST_MEMBER_TO_DERIVED,
    CAST_DYNAMIC // a pointer (also to void*) or a glvalue; where the latter fails it traps
} CastKind;

typedef enum ExprFlags {
    EXPR_IS_POSTFIX = 1,
    EXPR_IS_VIRTUAL = 2,           // a call that dispatches on its object
    EXPR_IS_RIGHT_TO_LEFT = 4,     // a call written as an assignment; others go left to right
    EXPR_ZEROES_FIRST = 8,         // a construction that value-initialises
    EXPR_FORWARDS_PARAMETERS = 16, // a call or construction whose arguments are the enclosing
                                   // function's own parameters, uncopied; `arguments` is empty
    EXPR_IS_NULL_CONSTANT = 32,    // sema's: the literal 0
    EXPR_IS_BINDING = 64,          // sema's: the name of a structured binding
    EXPR_IS_NAME = 128             // sema's: an unparenthesized name or member access
} ExprFlags;

typedef struct Call {
    Function *function; // NULL for a call through `pointer`
    Expr *pointer;      // to a function, or to a member function of the object's class
    Expr *object;       // a glvalue of the function's own class, or NULL
    // They initialise the parameters, which the caller destroys at the end of the full-expression.
    // Defaults are filled in, and arguments for `...` are promoted.
    Expr **arguments;
    uint32_t count;
} Call;

typedef struct Aggregate {
    // Of a class: one for each base, then one for each field (NULL for an unnamed bit-field).
    // Of a union: none, or one for `active`. Of an array: the first elements.
    Expr **elements;
    uint32_t count;
    union {
        Field *active;
        Expr *filler; // initialises each further element of an array; NULL if there is none
        Designator *designators; // of EXPR_BRACES: one for each element, or NULL
    };
} Aggregate;

typedef struct Allocation {
    Type *element; // what is allocated; for an array, its outermost element
    Expr *count;   // an unsigned long for new[], else NULL
    Function *allocator;
    Expr **placement; // the allocator's arguments after the size
    uint32_t placement_count;
    bool deallocator_takes_size; // of new[]: delete[] will need the count for that
    bool may_fail;               // the allocator may return null, and then nothing is initialised
    // For new[], an EXPR_AGGREGATE whose filler serves up to `count`. NULL does nothing.
    Expr *initializer;
} Allocation;

typedef struct Deallocation {
    Expr *pointer;
    bool is_array;
    bool is_global; // written ::delete
    // After the pointer it may take the size, the alignment, or both. Under a virtual destructor,
    // the dynamic type's class_deallocator replaces it unless `is_global` is set.
    Function *deallocator;
} Deallocation;

struct Expr {
    uint8_t kind;
    uint8_t category;
    uint8_t operation; // an Operation or a CastKind
    uint8_t flags;
    Pos pos;
    Type *type;
    // A node is allocated only as large as the member that its kind uses.
    union {
        uint64_t integer;
        double real;
        struct {
            const uint8_t *bytes;
            uint64_t size; // terminator included
        } string;
        Variable *variable;
        Function *function;
        Expr *operand;
        struct {
            Expr *object;
            Field *field;
        } member;
        struct {
            Expr *operand;
            const Base *base;
        } cast;
        struct {
            Expr *left;
            Expr *right;
            Type *computed;
        } binary;
        struct {
            Expr *condition;
            Expr *if_true;
            Expr *if_false;
        } conditional;
        struct {
            Expr *body;
            Variable *variable;
        } scoped;
        struct {
            Type *type;   // unqualified
            Expr *object; // a polymorphic glvalue whose dynamic type is meant, or NULL
        } type_id;
        struct {
            Expr *object;
            uint8_t count;
            uint8_t lanes[MAX_LANES]; // lane 3 of a vector of three holds nothing in particular
        } swizzle;
        Call call;
        Aggregate aggregate;
        Allocation *allocation;
        Deallocation *deallocation;
        const char *refusal; // the whole message
        Overloads *overloads;
    };
};

static inline bool expr_is_glvalue(const Expr *expr) {
    return expr->category != PRVALUE;
}

// The bit-field that a glvalue designates, or NULL.
static inline Field *bit_field_of(const Expr *expr) {
    if (!expr_is_glvalue(expr)) return NULL;
    if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_UPDATE)
        return bit_field_of(expr->binary.left);
    if (expr->kind == EXPR_COMMA) return bit_field_of(expr->binary.right);
    return expr->kind == EXPR_FIELD && expr->member.field->is_bit_field ? expr->member.field : NULL;
}

// False of what may be a bit-field or a swizzle.
static inline bool is_addressable(const Expr *expr) {
    if (!expr_is_glvalue(expr)) return true;
    if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_UPDATE)
        return is_addressable(expr->binary.left);
    if (expr->kind == EXPR_COMMA) return is_addressable(expr->binary.right);
    if (expr->kind == EXPR_CONDITIONAL)
        return is_addressable(expr->conditional.if_true) &&
               is_addressable(expr->conditional.if_false);
    return expr->kind != EXPR_SWIZZLE && !bit_field_of(expr);
}

#endif
