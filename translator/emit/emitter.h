// The state of the OpenCL emitter, and the parts that print each kind of thing.
#ifndef CLF_EMIT_EMITTER_H
#define CLF_EMIT_EMITTER_H

#include "base/names.h"
#include "ir/walk.h"

// ---- Identifiers

typedef struct NameUse {
    Name legal;           // this name made a legal identifier; 0 until someone asks
    uint32_t last_suffix; // of the names made from it that are in scope
    uint32_t member_of;   // the last struct, from 1, that has a member of this name
    uint32_t last_member_suffix;
    bool is_keyword; // or a macro: nothing can have it
    bool is_builtin; // nothing at file scope can have it
    bool is_taken;
} NameUse;

typedef struct Claim {
    Name name;
    Name stem;
    uint32_t earlier_suffix;
} Claim;

typedef struct Identifiers {
    Context *context;
    VEC(NameUse) uses; // by Name
    VEC(Claim) claims; // of the local names in scope
    uint32_t struct_count;
    Text scratch;
} Identifiers;

void identifiers_init(Identifiers *identifiers, const IrProgram *program);

// Each returns an identifier like `hint` that nothing in sight has.
Name claim_file_name(Identifiers *identifiers, Name hint);
Name claim_local_name(Identifiers *identifiers, Name hint);
Name claim_member_name(Identifiers *identifiers, Name hint); // of struct number `struct_count`

bool claim_kernel_name(Identifiers *identifiers, Name name); // false if it cannot keep that name
void release_local_names(Identifiers *identifiers, uint32_t claim_count);

// ---- The emitter

// A member of a C struct: a field, or bytes that stand in for a gap or for overlapping fields.
typedef struct Member {
    Name name;
    const IrField *field;
    uint64_t offset;
    uint64_t size;
} Member;

typedef struct TypeText {
    Name name;       // of a struct, or of an array that is pointed at
    Name alias_name; // of a scalar that may alias anything
    VEC(Member) members;
    bool is_union;
} TypeText;

typedef struct Labels {
    Name at;    // a label, or the step of a loop
    Name after; // what a break leaves
    bool has_inline_step;
} Labels;

typedef struct Emitter {
    Context *context;
    IrProgram program; // a copy, so that the builder can make negations and constants
    IrBuilder builder;
    Identifiers identifiers;
    Text *out;
    Text types;
    TypeText *type_texts; // by type ID
    Name *field_names;    // by field ID; none for a field that is no member of the C struct
    Name *function_names; // by function ID
    Name *group_names;    // by global ID, in the current function
    Map samplers;
    bool uses_half;
    bool uses_double;
    bool uses_noinline;
    bool returns_structs;
    bool uses_words;

    const IrFunction *function;
    VEC(Name) variable_names;
    VEC(Labels) labels;
    const IrStmt *breakable; // what `break` would leave
    const IrStmt *loop;
    uint32_t depth;
} Emitter;

static inline void put(Emitter *emitter, const char *text) {
    text_add(emitter->out, text);
}

static inline void put_name(Emitter *emitter, Name name) {
    text_add_bytes(emitter->out, name_text(emitter->context, name),
                   name_length(emitter->context, name));
}

static inline void note_number_type(Emitter *emitter, const IrType *type) {
    emitter->uses_half |= type == emitter->program.basic[IR_HALF];
    emitter->uses_double |= type == emitter->program.basic[IR_DOUBLE];
}

// ---- types.c. Printing a type defines it, and whatever it needs, in `types`.

void define_struct(Emitter *emitter, const IrType *type);
Name sampler_name(Emitter *emitter, uint32_t bits);

// The size of OpenCL's bool is unspecified, so one that lies in memory is a uchar.
void put_type(Emitter *emitter, const IrType *type, bool is_in_memory);
void put_declaration(Emitter *emitter, const IrType *type, Name name, bool is_in_memory);

// `(global T *)`. With `may_alias`, what it reaches may be bytes of any type.
void put_pointer_cast(Emitter *emitter, const IrType *pointee, IrSpace space, bool may_alias);

// ---- constants.c

void put_constant(Emitter *emitter, const IrExpr *constant);
void put_string(Emitter *emitter, const char *bytes, size_t length);
void put_initializer(Emitter *emitter, IrType *type, const uint8_t *bytes);

// ---- expressions.c

void put_expr(Emitter *emitter, const IrExpr *expr);
void put_assignment(Emitter *emitter, const IrExpr *place, const IrExpr *value);

// ---- functions.c

void put_function(Emitter *emitter, const IrFunction *function);

#endif
