// The constant evaluator's machine.
//
// Objects are bytes, laid out as on the device, with a mark beside each byte. Every scalar is one
// Word: an integer as type_wrap_integer gives it, the bits of a double, or an address. An address
// names a slot in the table of objects, so it can be checked and later turned into a relocation.
#ifndef CLF_SEMA_CONSTANT_MACHINE_H
#define CLF_SEMA_CONSTANT_MACHINE_H

#include "base/names.h"
#include "base/real.h"
#include "sema/constant/constant.h"

enum {
    MAX_CONSTANT_STEPS = 1 << 25,
    MAX_CONSTANT_DEPTH = 512,
    MAX_CONSTANT_NESTING = 1 << 12, // calls in progress in all evaluations, and those evaluations

    MAX_CONSTANT_BYTES = 1 << 26, // in use at once
    SIZE_CLASSES = 27,
    MAX_MEMO_ARGUMENTS = 4
};

typedef uint64_t Word;

// Of a part that only lowering can fill in, the first byte says what it is.
typedef enum Mark {
    MARK_UNSET,
    MARK_DATA,
    MARK_INSIDE,
    MARK_POINTER,
    MARK_METHOD,
    MARK_CLASS_ID
} Mark;

// The active member of the union at `offset`. A union with none on record allows any.
typedef struct Choice {
    uint64_t offset;
    const Field *member;
} Choice;

typedef VEC(Choice) Choices; // by offset

typedef struct Object {
    uint8_t *bytes; // `size` of them and then as many marks; NULL until they are needed
    uint64_t size;
    uint16_t generation; // tells a dangling address from one into the slot's next tenant
    bool is_writable;    // it was made by an evaluation that is still running
    bool is_const;       // and initialised
    bool has_home;
    Relocation home; // what it is outside the evaluator
    Choices choices;
} Object;

typedef struct Local {
    const Variable *variable;
    Word address; // of the referent, for a reference
} Local;

// A call whose result depends only on its arguments.
typedef struct Memo {
    const Function *function;
    bool is_optional;
    Word arguments[MAX_MEMO_ARGUMENTS];
    Word result;
} Memo;

typedef VEC(uint32_t) SlotList;

// What lasts from one evaluation to the next.
typedef struct Evaluator {
    VEC(Object) objects;
    SlotList free_slots;
    SlotList scoped;      // objects that end with their block,
    SlotList temporaries; // and with their full-expression
    VEC(Local) locals;
    VEC(Relocation) class_ids;
    Map homes; // what exists outside the evaluator -> its address
    void *free_blocks[SIZE_CLASSES];
    uint64_t bytes_in_use;
    uint32_t nesting;
    Choices copied_choices; // scratch
    Memo *memos;
} Evaluator;

typedef struct Activation {
    uint32_t first_local;
    Word self;
    Word result; // the value, or where a class result goes
} Activation;

// One evaluation. It may start others, by needing a body or an initializer.
typedef struct Machine {
    Program *program;
    Arena *arena;
    Evaluator *shared;
    NotConstant *why;
    Activation frame;
    Variable *target; // being initialised, or NULL
    Word target_address;
    bool has_named_target; // so a call may have reached it without being given it
    bool is_optional;      // failure only makes the initialisation dynamic, so more is allowed
    uint32_t steps;
    uint32_t depth;
    Pos pos;
    jmp_buf failure;
} Machine;

// constant.c

_Noreturn void machine_stop(Machine *machine); // as after an error that has been reported
_Noreturn void machine_explain(Machine *machine, const char *format, ...) PRINTF_LIKE(2, 3);

// The arguments are evaluated only if someone wants the reason.
#define FAIL(machine, ...) \
    ((machine)->why ? machine_explain(machine, __VA_ARGS__) : machine_stop(machine))

static inline void machine_step(Machine *machine) {
    if (++machine->steps > MAX_CONSTANT_STEPS)
        FAIL(machine, "it takes more than the limit of %d steps", MAX_CONSTANT_STEPS);
}

static inline double real_of_word(Word word) {
    double value;
    memcpy(&value, &word, sizeof value);
    return value;
}

static inline Word word_of_real(const Type *type, double value) {
    Word word;
    if (type->kind == TYPE_FLOAT) value = (float)value;
    if (type->kind == TYPE_HALF) value = real_round_to_half(value);
    memcpy(&word, &value, sizeof word);
    return word;
}

// Between a number and the bits that it has in memory.
static inline Word bits_of_word(const Type *type, Word word) {
    return type_is_real(type) ? real_to_bits(real_of_word(word), type_size(type)) : word;
}

static inline Word word_of_bits(const Type *type, Word bits) {
    if (type_is_integer_or_enum(type)) return type_wrap_integer(type, bits);
    return type_is_real(type) ? word_of_real(type, real_from_bits(bits, type_size(type))) : bits;
}

// memory.c

Word new_object(Machine *machine, SlotList *owner, uint64_t size);
void end_objects(Machine *machine, SlotList *owner, uint32_t kept);
Object *object_at(Machine *machine, Word address); // valid until the next object is made
Word address_outside(Machine *machine, Relocation home);
Word offset_address(Machine *machine, Word address, int64_t bytes); // within its object
uint64_t offset_in_object(Word address);
Word inactive_address(Word address); // the same place, where any access fails
bool same_address(Machine *machine, Word left, Word right);
Word adjust_method(Word method, int64_t bytes);
int64_t method_adjustment(Word method);
int64_t address_distance(Machine *machine, Word left, Word right);
uint64_t value_size(const Type *type); // leaves out tail padding, which another may use

Word load_scalar(Machine *machine, Word address, const Type *type, const Field *bit_field);
void store_scalar(Machine *machine, Word address, const Type *type, const Field *bit_field,
                  Word value);
void write_bytes(Machine *machine, Word address, const uint8_t *bytes, uint64_t size);
void copy_values(Machine *machine, Word target, Word source, const Type *type, uint64_t count);
bool holds_pointer(Machine *machine, Word address, uint64_t size);
void stamp_class_ids(Machine *machine, Word address, Class *record);
const Constant *export_object(Machine *machine, Word address);
Word address_in_slot(const Evaluator *shared, uint32_t slot);

// unions.c. Each address is that of the union.

void activate_member(Machine *machine, Word address, const Field *member); // of a new union
bool is_inactive_member(Machine *machine, Word address, const Field *member);
void copy_choices(Machine *machine, Word target, Word source, const Type *type, uint64_t size);
void keep_choices(Machine *machine, Word address); // for later evaluations that read this object

// memo.c

// False if the call cannot be remembered. Its parameters are the last of the locals.
bool memo_describe(Machine *machine, const Function *function, Memo *call);
bool memo_recall(const Machine *machine, Memo *call);
void memo_store(Machine *machine, const Memo *call, uint32_t steps);

// arithmetic.c

Word convert_number(Machine *machine, Word value, const Type *from, const Type *to);
Word fold_unary(Machine *machine, Operation operation, const Type *type, Word operand);
Word fold_binary(Machine *machine, Operation operation, const Type *left_type, Word left,
                 const Type *right_type, Word right);

// vectors.c. The first four take a scalar for a vector of one.

uint32_t lane_count(const Type *type);
Word vector_lane(Machine *machine, const Type *type, Word value, uint32_t lane);
Word vector_of_lanes(Machine *machine, const Type *type, const Word *lanes);
Word load_vector(Machine *machine, Word address, const Type *type);
void store_vector(Machine *machine, Word address, const Type *type, Word value);
Word evaluate_vector(Machine *machine, const Expr *expr);
Word load_swizzle(Machine *machine, const Expr *swizzle, Word vector);
void store_swizzle(Machine *machine, const Expr *swizzle, Word vector, Word value);
Word fold_vector(Machine *machine, Operation operation, const Type *type, Word operand);
Word fold_vectors(Machine *machine, Operation operation, const Type *type, Word left, Word right);

// builtins.c

Word fold_builtin(Machine *machine, const Call *call);

// evaluate.c

Word evaluate(Machine *machine, const Expr *expr); // a scalar's value or a glvalue's address
void evaluate_into(Machine *machine, const Expr *expr, Word address,
                   bool is_base); // any initializer
void evaluate_into_field(Machine *machine, const Expr *expr, Word address, const Field *field);
Word field_to_initialize(Machine *machine, const Expr *expr); // activates it, if in a union
Word new_local(Machine *machine, const Variable *variable, const Expr *initializer);

// execute.c

Word run_call(Machine *machine, const Expr *expr, Word place); // also a construction

#endif
