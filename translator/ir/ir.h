// The intermediate representation: typed, structured and free of C++.
//
// A function's body is a tree of statements. Expressions are immutable trees without effects, so
// one may be used in several places; it is evaluated afresh, and reads memory afresh, whenever a
// statement that holds it runs. A call is the exception: it is the whole value of a statement that
// assigns it to a variable or drops it, until the last pass folds temporaries. Nodes are made with
// build.h.
//
// Lowering makes only generic pointers. The passes choose their address spaces, lay out the heap,
// remove recursion and traps, and leave a program that the emitter can print as it stands.
#ifndef CLF_IR_IR_H
#define CLF_IR_IR_H

#include "base/context.h"

typedef struct IrType IrType;
typedef struct IrExpr IrExpr;
typedef struct IrStmt IrStmt;
typedef struct IrGlobal IrGlobal;
typedef struct IrFunction IrFunction;

// ---- Types

typedef enum IrSpace {
    IR_SPACE_GENERIC, // any of the others; after the passes, a tagged 64-bit word
    IR_SPACE_PRIVATE,
    IR_SPACE_HEAP,   // global memory inside the heap; its null pointer is the heap's base
    IR_SPACE_GLOBAL, // a buffer argument
    IR_SPACE_CONSTANT,
    IR_SPACE_LOCAL,
    IR_SPACE_COUNT
} IrSpace;

enum { IR_LANE_LIMIT = 16 };

typedef enum IrTypeKind {
    IR_TYPE_VOID,
    IR_TYPE_BOOL, // one byte, 0 or 1
    IR_TYPE_INTEGER,
    IR_TYPE_FLOAT,
    IR_TYPE_POINTER, // eight bytes; null is all zero
    IR_TYPE_VECTOR,  // `length` lanes of `element`; three take the room of four
    IR_TYPE_OPAQUE,  // an event, a sampler or an image: `name` is its OpenCL spelling
    IR_TYPE_ARRAY,
    IR_TYPE_STRUCT
} IrTypeKind;

// Fields come in any order and may overlap (unions, empty bases, reused tail padding), be
// misaligned (packed) or leave gaps. A base may even reach past the end of the struct.
typedef struct IrField {
    Name name; // a hint, as are all names but a kernel's: the emitter makes them legal and unique
    bool is_base;
    uint64_t offset;
    IrType *type;
    uint32_t id; // dense over the program; set by ir_complete_struct
} IrField;

// Equal types are the same object. There are no qualifiers, enums, references or function types.
struct IrType {
    IrTypeKind kind;
    IrSpace space;  // of what a pointer points at
    bool is_signed; // integers
    bool holds_pointer;
    bool is_immutable; // a sampler or an image: only ever a parameter, or a constant sampler
    uint32_t id;       // dense over the program
    uint32_t alignment;
    uint32_t field_count;
    uint64_t size;   // 0 for void and for a struct that was never completed
    uint64_t length; // arrays and vectors
    IrType *element; // arrays, vectors and pointers
    IrField *fields;
    Name name;
    IrType *pointers[IR_SPACE_COUNT];
};

// ---- Storage

typedef struct IrVariable {
    IrType *type;
    Name name;          // none for a temporary
    uint32_t id;        // its index in the function's `variables`
    uint32_t alignment; // 0 for the type's own
    // A kernel's pointer parameter only: the space that the user wrote, or generic for a pointer
    // into the heap; and whether it points at const. The type is a generic pointer all the same.
    IrSpace buffer_space;
    bool is_read_only_buffer;
    // Set by ir_count_uses. Writing part of a variable counts as a write.
    bool is_addressed;
    uint32_t reads;
    uint32_t writes;
    const IrExpr *place;
} IrVariable;

typedef enum IrStorage {
    IR_STORAGE_MUTABLE,  // in the heap, shared by all work-items
    IR_STORAGE_CONSTANT, // never written, not even by a constructor; string literals too
    IR_STORAGE_GROUP,    // in local memory, with no initial value
    IR_STORAGE_THREAD    // per work-item; gets its initial value at the start of each launch
} IrStorage;

// The eight initial bytes at `offset` are the address of `target` plus `addend` bytes.
typedef struct IrRelocation {
    uint64_t offset;
    IrGlobal *target; // mutable or constant
    int64_t addend;
} IrRelocation;

// Only globals that a kernel can reach take up room.
struct IrGlobal {
    Name name;
    Pos pos;
    IrStorage storage;
    uint32_t id;        // its index in the program's `globals`
    uint32_t alignment; // 0 for the type's own
    IrType *type;
    const uint8_t *bytes; // type->size little-endian bytes, or NULL for all zero
    VEC(IrRelocation) relocations;
    bool is_automatic; // stands for a function's own constant

    // Set by the passes: its field in the heap's globals, the pool or the work-item's state.
    IrSpace space;
    const IrField *home;
    const IrField *image; // in the pool: a copy of the initial bytes of one that lives elsewhere
};

// ---- Expressions

typedef enum IrExprKind {
    // Places. Where a value is wanted, a place stands for its content.
    IR_VARIABLE,
    IR_GLOBAL,
    IR_DEREF,   // *pointer
    IR_FIELD,   // place.field
    IR_ELEMENT, // array_place[index], or a lane of a vector place

    IR_INTEGER, // a bool, an integer, a null pointer, or (0 only) an all-zero struct or array
    IR_REAL,
    IR_STRING,      // text for printf: its format or an argument to %s. It has no address
    IR_VECTOR,      // of its operands
    IR_SWIZZLE,     // lanes of any vector value; `integer` has four bits for each
    IR_ADDRESS,     // &place
    IR_OFFSET,      // pointer + index, in elements
    IR_OBJECT_CAST, // pointer + bytes, retyped: see ir_object_cast
    IR_CAST,
    IR_UNARY,
    IR_BINARY,
    IR_SELECT,    // condition ? a : b; evaluates only the one chosen
    IR_INTRINSIC, // hidden state
    IR_BUILTIN,   // an OpenCL function
    IR_CALL
} IrExprKind;

typedef enum IrOp {
    IR_NEGATE,
    IR_COMPLEMENT,
    IR_NOT,

    IR_ADD,
    IR_SUBTRACT,
    IR_MULTIPLY,
    IR_DIVIDE,
    IR_REMAINDER,
    IR_SHIFT_LEFT,
    IR_SHIFT_RIGHT,
    IR_BIT_AND,
    IR_BIT_OR,
    IR_BIT_XOR,
    IR_EQUAL,
    IR_NOT_EQUAL,
    IR_LESS,
    IR_LESS_EQUAL,
    IR_GREATER,
    IR_GREATER_EQUAL,
    IR_AND, // these two evaluate the right operand only if they must
    IR_OR
} IrOp;

// Using any of the first three gives a kernel the heap parameter. The passes replace them by the
// last two, which the emitter hands down to the functions that need them.
typedef enum IrIntrinsic {
    IR_HEAP_POINTER,    // (ulong offset) -> uchar*, known to point into the heap. The inverse is a
                        // cast to ulong, since a heap pointer's word is its offset
    IR_HEAP_FIRST_FREE, // () -> ulong: the offset past the header and globals, a multiple of 64
    IR_HEAP_SIZE,       // () -> ulong: the size given to clf_init, at least IR_HEAP_FIRST_FREE
    IR_HEAP_BASE,       // () -> uchar*
    IR_WORK_ITEM        // () -> a pointer to the work-item's own state
} IrIntrinsic;

// What an expression or any of its operands does.
enum {
    IR_READS_MEMORY = 1 << 0, // follows a pointer or names a global that can change
    IR_HAS_EFFECT = 1 << 1,   // a call, a built-in with effects, or a volatile access
    IR_USES_VARIABLE = 1 << 2,
    IR_USES_POINTER = 1 << 3, // a pointer, a global, an intrinsic or a call
    IR_HAS_CALL = 1 << 4,
    IR_USES_HEAP_BASE = 1 << 5,
    IR_USES_WORK_ITEM = 1 << 6,
    IR_ASKS_POSITION = 1 << 7 // get_global_id and its kin
};

struct IrExpr {
    uint8_t kind; // IrExprKind
    uint8_t op;   // IrOp or IrIntrinsic
    uint8_t traits;
    bool is_volatile; // IR_DEREF
    uint16_t count;   // of operands
    uint16_t weight;  // nodes in the tree, saturating
    IrType *type;
    union {
        uint64_t integer; // sign- or zero-extended as its type says
        double real;
        IrVariable *variable;
        IrGlobal *global;
        const IrField *field;
        IrFunction *function;
        Name name; // IR_BUILTIN: the function. IR_STRING: the bytes
    };
    const IrExpr *operands[];
};

// ---- Statements

// The values are the codes in the heap's first word.
typedef enum IrTrap {
    IR_TRAP_HEAP_EXHAUSTED = 1,
    IR_TRAP_STACK_EXHAUSTED,
    IR_TRAP_ASSERT,
    IR_TRAP_ABORT,
    IR_TRAP_EXIT // `exit` anywhere but under main
} IrTrap;

typedef enum IrStmtKind {
    IR_DECLARE,  // `place`, a variable, starts its life here and ends it with the enclosing block
    IR_ASSIGN,   // evaluates `value`, then `place`, and stores. No place: the value is dropped
    IR_IF,       // `value` ? `body` : `other`
    IR_LOOP,     // `body`, then `other` (the step), for ever
    IR_SWITCH,   // on `value`; `body` holds IR_CASE labels and falls through them, as in C
    IR_CASE,     // `value` is a constant, or NULL for the default
    IR_BLOCK,    // `body`. `other` runs only as a trap or exit leaves it: see ir_block
    IR_BREAK,    // leaves `target`: any enclosing loop, switch or block
    IR_CONTINUE, // goes to the step of `target`, any enclosing loop
    IR_LABEL,
    IR_GOTO,   // to the label `target`, anywhere in the function, also past declarations
    IR_RETURN, // `value`, if the function has one
    IR_TRAP,   // ends the work-item with `trap`; `value` is an IR_STRING to report, or NULL
    IR_EXIT    // ends main with the int `value`, unwinding nothing; global destructors still run
} IrStmtKind;

enum { IR_UNROLL_FULLY = UINT16_MAX };

// A zeroed block is empty.
typedef struct IrBlock {
    IrStmt *first;
    IrStmt *last;
} IrBlock;

struct IrStmt {
    uint8_t kind; // IrStmtKind
    union {
        uint8_t trap;       // IrTrap
        bool is_for_leader; // of an `if`, until `simplify`: one work-item acts for its group
    };
    uint16_t unroll; // of a loop: a count, IR_UNROLL_FULLY, or 0
    Pos pos;
    IrStmt *next;
    const IrExpr *value;
    union {
        const IrExpr *place;
        IrStmt *target;
        struct { // loops, switches, blocks and labels
            Name label;
            uint32_t id; // dense over the function
        };
    };
    // Allocated only for if, loop, switch and block.
    IrBlock body;
    IrBlock other;
};

// ---- Functions and programs

typedef enum IrHeapParameter { IR_HEAP_NOT_PASSED, IR_HEAP_FIRST, IR_HEAP_LAST } IrHeapParameter;

// Parameters and results of any type but an array pass by value, as copies of their bytes.
// Control may fall off the end of any function; a result is then unspecified.
struct IrFunction {
    Name name;
    Pos pos;
    uint32_t id; // its index in the program's `functions`
    IrType *result;
    uint32_t parameter_count; // the first of `variables`
    uint32_t target_count;    // of statement ids
    VEC(IrVariable *) variables;
    IrBlock body;
    const char *attributes; // of a kernel, as OpenCL spells them inside __attribute__; or NULL
    bool is_kernel;         // keeps its name; may also be called
    bool is_dispatcher;     // a switch that forwards its parameters to one of several functions
    bool never_inline;

    // Set by the passes.
    bool is_scanned;       // the call graph knows its body; cleared by each new statement
    bool has_no_effect;    // calls to it may stand inside expressions
    bool owns_large_frame; // PoCL must not inline it
    bool is_scalar_only;   // no driver should vectorise it across work-items
    bool is_external;      // not static
    bool uses_heap_base;
    bool uses_work_item;
    bool owns_work_item; // declares the state, instead of being passed it
    IrHeapParameter heap_parameter;
    VEC(IrGlobal *)
    group_variables; // that it reaches. A kernel declares them; others are passed them
};

typedef enum IrBasic {
    IR_VOID,
    IR_BOOL,
    IR_CHAR,
    IR_UCHAR,
    IR_SHORT,
    IR_USHORT,
    IR_INT,
    IR_UINT,
    IR_LONG,
    IR_ULONG,
    IR_HALF,
    IR_FLOAT,
    IR_DOUBLE,
    IR_BASIC_COUNT
} IrBasic;

typedef struct IrTrapSite {
    const char *file;
    uint32_t line;
} IrTrapSite;

typedef struct IrProgram {
    Context *context;
    IrType *basic[IR_BASIC_COUNT];
    VEC(IrType *) types;
    VEC(IrGlobal *) globals;
    VEC(IrFunction *) functions;
    uint32_t field_count;
    Map derived_types; // arrays, vectors and blocks of bytes
    Map opaque_types;
    Map builtin_set;
    VEC(Name) builtins; // those that the program calls

    // Each of these may be NULL.
    IrFunction *construct_globals; // void(): run by clf_init, after globals have initial bytes
    IrFunction *main;              // int(): run by clf_main
    IrFunction *destroy_globals;   // void(): run by clf_main after main returns or exits

    // Set by the passes.
    VEC(IrFunction *) kernels;
    bool has_spaces; // an address is in the space of its place, and generic means a word
    bool has_heap;
    bool is_only_main;    // has no kernel of the user's
    IrGlobal *pool;       // all constant data, or NULL
    IrType *globals_type; // the start of the heap: its header and the mutable globals
    IrType *work_item_type;
    // What the numbers that a trap leaves in the heap stand for, from 1.
    VEC(IrTrapSite) trap_sites;
    VEC(Name) trap_messages;
} IrProgram;

static inline bool ir_is_place(const IrExpr *expr) {
    return expr->kind <= IR_ELEMENT;
}

static inline bool ir_is_constant(const IrExpr *expr) {
    return expr->kind == IR_INTEGER || expr->kind == IR_REAL;
}

static inline const IrType *ir_innermost_element(const IrType *type) {
    while (type->kind == IR_TYPE_ARRAY) type = type->element;
    return type;
}

static inline bool ir_is_aggregate(const IrType *type) {
    return type->kind >= IR_TYPE_ARRAY;
}

static inline bool ir_is_lane(const IrExpr *expr) {
    return expr->kind == IR_ELEMENT && expr->operands[0]->type->kind == IR_TYPE_VECTOR;
}

static inline bool ir_is_word(const IrType *type) {
    return type->kind == IR_TYPE_POINTER && type->space == IR_SPACE_GENERIC;
}

// The variable, global or dereference that a place is part of.
static inline const IrExpr *ir_root(const IrExpr *place) {
    while (place->kind == IR_FIELD || place->kind == IR_ELEMENT) place = place->operands[0];
    return place;
}

// What a declaration or an assignment writes, else NULL.
static inline const IrExpr *ir_stored_place(const IrStmt *stmt) {
    return stmt->kind <= IR_ASSIGN ? stmt->place : NULL;
}

static inline uint64_t ir_align_up(uint64_t offset, uint64_t alignment) {
    return (offset + alignment - 1) & ~(alignment - 1);
}

static inline bool ir_has_blocks(const IrStmt *stmt) {
    return stmt->kind == IR_IF || stmt->kind == IR_LOOP || stmt->kind == IR_SWITCH ||
           stmt->kind == IR_BLOCK;
}

#endif
