// Makes IR. Expression builders fold constants and cancel `*&x` and `&*p`, so the node that comes
// back need not be of the kind asked for. No conversion is implicit: types must match exactly.
#ifndef CLF_IR_BUILD_H
#define CLF_IR_BUILD_H

#include "ir/ir.h"

// ---- Programs and types

IrProgram *ir_new_program(Context *context);

IrType *ir_integer_type(const IrProgram *program, uint64_t size, bool is_signed);
IrType *ir_pointer_type(IrProgram *program, IrType *element); // generic; to any type, void too
IrType *ir_pointer_type_in(IrProgram *program, IrType *element, IrSpace space);
IrType *ir_array_type(IrProgram *program, IrType *element, uint64_t length);

IrType *ir_vector_type(IrProgram *program, IrType *lane, uint64_t length);

// "event_t", "sampler_t", "read_only image2d_t" and so on. OpenCL has no variables of samplers or
// images but parameters, so a name for one must stand for its value. ir_integer makes a constant
// sampler, and ir_zero the null event.
IrType *ir_opaque_type(IrProgram *program, const char *spelling);

// A struct can be pointed at as soon as it exists. It must be complete before it is an element, a
// field's or a variable's type, or before a pointer to it is offset. `fields` is kept, not copied.
// The size is at least 1 and a multiple of the alignment.
IrType *ir_new_struct(IrProgram *program, Name name);
void ir_complete_struct(IrProgram *program, IrType *type, IrField *fields, uint32_t field_count,
                        uint64_t size, uint32_t alignment);

// Grows a struct by a field at its end. `alignment` is 0 for the type's own.
const IrField *ir_append_field(IrProgram *program, IrType *record, Name name, IrType *type,
                               uint32_t alignment);

// A struct of `size` bytes, through which anything can be copied.
IrType *ir_bytes_type(IrProgram *program, uint64_t size);

// The caller fills in the initial value, at any time.
IrGlobal *ir_new_global(IrProgram *program, Name name, IrType *type, IrStorage storage, Pos pos);

// A function can be called once it has all its parameters, which come before its other variables.
IrFunction *ir_new_function(IrProgram *program, Name name, IrType *result, Pos pos);
IrVariable *ir_add_parameter(IrProgram *program, IrFunction *function, Name name, IrType *type);

// A variable that is not declared by a statement lives as long as the call.
IrVariable *ir_add_variable(IrProgram *program, IrFunction *function, Name name, IrType *type);

// ---- Expressions

// Where statements go. Set the fields directly; `block` may be a local IrBlock, to be looked at
// and then spliced in with ir_append_block. Expression builders use only `program`.
typedef struct IrBuilder {
    IrProgram *program;
    IrFunction *function;
    IrBlock *block;
    Pos pos; // given to each new statement. Traps and errors report that of calls and stores
} IrBuilder;

// Places. That of a variable is `variable->place`.
const IrExpr *ir_global(IrBuilder *builder, IrGlobal *global);
const IrExpr *ir_deref(IrBuilder *builder, const IrExpr *pointer);
const IrExpr *ir_volatile(IrBuilder *builder, const IrExpr *place); // the same scalar, volatile
const IrExpr *ir_field(IrBuilder *builder, const IrExpr *place, const IrField *field);
const IrExpr *ir_element(IrBuilder *builder, const IrExpr *array_place, const IrExpr *index);

const IrExpr *ir_integer(IrBuilder *builder, IrType *type, uint64_t value); // truncates to fit
const IrExpr *ir_real(IrBuilder *builder, IrType *type, double value);      // rounds to fit
const IrExpr *ir_zero(IrBuilder *builder, IrType *type);                    // of any type
const IrExpr *ir_constant_from_bytes(IrBuilder *builder, IrType *scalar, const uint8_t *bytes);
const IrExpr *ir_string(IrBuilder *builder, const char *bytes, size_t length);

// An array decays as the address of its element 0. An index is of any integer type.
const IrExpr *ir_address(IrBuilder *builder, const IrExpr *place);
const IrExpr *ir_offset(IrBuilder *builder, const IrExpr *pointer, const IrExpr *index);

// Converts between any two of bool, integers and floats as C++ does; from a pointer to bool, an
// integer or any pointer; from an integer to a pointer. Pointer casts may pun freely, at the price
// of less exact address spaces for the pointers held in the objects concerned.
const IrExpr *ir_cast(IrBuilder *builder, IrType *type, const IrExpr *value);

// A pointer cast that puns nothing: between base and derived, from the storage of a new-expression
// to its object, or from a dead object to its storage. Adds `bytes` (any integer type, or NULL for
// none), even to null.
const IrExpr *ir_object_cast(IrBuilder *builder, IrType *type, const IrExpr *pointer,
                             const IrExpr *bytes);

// Arithmetic is on int, uint, long, ulong, float and double, with both operands of the result's
// type, except that a shift count is any integer. Comparisons take two scalars of one type, and
// give bool. IR_NOT, IR_AND, IR_OR and conditions take bool. IR_SUBTRACT of two pointers of one
// type gives their distance in elements, as a long.
const IrExpr *ir_unary(IrBuilder *builder, IrOp op, const IrExpr *operand);
const IrExpr *ir_binary(IrBuilder *builder, IrOp op, const IrExpr *left, const IrExpr *right);
const IrExpr *ir_select(IrBuilder *builder, const IrExpr *condition, const IrExpr *if_true,
                        const IrExpr *if_false); // scalars only

// The parts are scalars of the lane type and shorter vectors that fill it, or one scalar for all.
// ir_unary and ir_binary take vectors of one type, a shift's count too, and compare them to masks.
const IrExpr *ir_vector(IrBuilder *builder, IrType *type, const IrExpr *const *parts,
                        uint32_t count);

// Reads `count` lanes. One lane of a place is itself a place, as ir_element gives; a store to it
// writes no other lane, so a swizzle is assigned lane by lane, from a snapshot.
const IrExpr *ir_swizzle(IrBuilder *builder, const IrExpr *vector, const uint8_t *lanes,
                         uint32_t count);

static inline uint32_t ir_swizzled_lane(const IrExpr *swizzle, uint32_t index) {
    return swizzle->integer >> 4 * index & 15;
}

const IrExpr *ir_intrinsic(IrBuilder *builder, IrIntrinsic intrinsic, const IrExpr *operand);

// An OpenCL C 1.2 function without effects or pointer arguments: sqrt, as_uint, get_global_id. The
// arguments have the exact types of one overload; size_t is ulong.
const IrExpr *ir_builtin(IrBuilder *builder, Name name, IrType *result,
                         const IrExpr *const *arguments, uint32_t count);

bool ir_calls_builtin(const IrProgram *program, const char *name);

// A call as an expression. Only one to a function without effects may be an operand.
const IrExpr *ir_call_value(IrBuilder *builder, IrFunction *function,
                            const IrExpr *const *arguments);

// A node like `model` with other operands, which may differ from its own in address space.
const IrExpr *ir_rebuild(IrBuilder *builder, const IrExpr *model, const IrExpr *const *operands);

IrSpace ir_place_space(const IrExpr *place); // once the program has spaces

// ---- Statements

void ir_append(IrBuilder *builder, IrStmt *stmt);
IrStmt *ir_add_statement(IrBuilder *builder, IrStmtKind kind, const IrExpr *value);

// Declares a new variable in the current block, with an initial value or NULL. Returns its place.
const IrExpr *ir_declare(IrBuilder *builder, Name name, IrType *type, const IrExpr *value);

// Whether a value is a constant, a sampler, an image, or the address of a set part of a variable or
// a global.
bool ir_is_fixed(const IrExpr *value);

// The value as it is now: itself if fixed, else a new temporary.
const IrExpr *ir_snapshot(IrBuilder *builder, const IrExpr *value);

// Any type, arrays too. Copies all `size` bytes; the two sides are the same or do not overlap.
void ir_assign(IrBuilder *builder, const IrExpr *place, const IrExpr *value);

// memcpy and zeroing of a fixed number of bytes, through pointers of any type and alignment.
void ir_copy_bytes(IrBuilder *builder, const IrExpr *to, const IrExpr *from, uint64_t size);
void ir_zero_bytes(IrBuilder *builder, const IrExpr *to, uint64_t size);

// These return a new temporary that holds the result, or NULL for void. Temporaries cost nothing:
// where it can, the output has the call in the place of the temporary's one use.
const IrExpr *ir_call(IrBuilder *builder, IrFunction *function, const IrExpr *const *arguments);

// An OpenCL function with effects or pointer arguments: printf, sincos, atomic_add, mem_fence.
// Pointers may be to any space, also for atomics. printf's format is an IR_STRING that OpenCL
// accepts, and its other arguments are promoted scalars or IR_STRINGs.
const IrExpr *ir_call_builtin(IrBuilder *builder, Name name, IrType *result,
                              const IrExpr *const *arguments, uint32_t count);

// These append a statement with empty blocks. Fill them by pointing `builder->block` at its `body`
// and `other`. A `while` is a loop that starts with ir_break_unless; a `do` has that as its step.
IrStmt *ir_if(IrBuilder *builder, const IrExpr *condition);
IrStmt *ir_loop(IrBuilder *builder);
IrStmt *ir_switch(IrBuilder *builder, const IrExpr *value); // int, uint, long or ulong

// A block's `other` may hold statements that undo something when a trap or an exit leaves the
// body. They name no variable from outside themselves, and cannot trap, return or jump out.
IrStmt *ir_block(IrBuilder *builder);

// Appends a loop over `*index` from 0 up to `count`, and returns a builder for its body.
IrBuilder ir_counting_loop(IrBuilder *builder, uint64_t count, const IrExpr **index);

// A constant of the switch's type, or NULL for the default. The current block may lie at any depth
// inside the switch, though only a label directly in its body gives tidy output.
void ir_case(IrBuilder *builder, IrStmt *switch_stmt, const IrExpr *value);

void ir_break(IrBuilder *builder, IrStmt *target);
void ir_break_unless(IrBuilder *builder, IrStmt *target, const IrExpr *condition);
void ir_continue(IrBuilder *builder, IrStmt *loop);
IrStmt *ir_new_label(IrBuilder *builder, Name name); // can be jumped to before it is placed
void ir_place_label(IrBuilder *builder, IrStmt *label);
void ir_goto(IrBuilder *builder, IrStmt *label);
void ir_return(IrBuilder *builder, const IrExpr *value); // NULL in a void function

// A trap in the device library is reported at the user's call that led to it.
void ir_trap(IrBuilder *builder, IrTrap cause, const IrExpr *message);
void ir_exit(IrBuilder *builder, const IrExpr *status);

void ir_append_block(IrBuilder *builder, IrBlock *block); // moves its statements here

#endif
