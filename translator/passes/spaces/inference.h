// What inference knows about the address spaces of pointers.
//
// A pointer in a variable has a set of spaces for each instance of its function, and a function
// has an instance for each combination of its arguments' sets. A pointer in memory lies in a cell,
// which has one set for the whole program. There is a cell for each field, each global and, for
// pointers reached through other pointers, each pointer type. Cells that may be the same memory
// are merged; those in objects that are seen as another type all join the wild cell, which also
// holds the pointers that become integers.
#ifndef CLF_PASSES_SPACES_INFERENCE_H
#define CLF_PASSES_SPACES_INFERENCE_H

#include "passes/pipeline.h"

typedef uint8_t SpaceSet; // empty for a pointer that is only ever null

static inline SpaceSet space_bit(IrSpace space) {
    return (SpaceSet)(1U << space);
}

// An instance that has been analysed this often is made to settle, so that a long chain of pointer
// copies does not cost a pass for each link.
enum { RESTLESS_ANALYSES = 16 };

typedef struct Instance Instance;

// The instances to analyse again when a set grows.
typedef struct Reader {
    Instance *instance;
    struct Reader *next;
} Reader;

typedef struct Cell {
    struct Cell *merged_into;
    Reader *first_reader;
    Reader *last_reader;
    SpaceSet spaces;
} Cell;

struct Instance {
    IrFunction *function;
    Instance *next;      // of the same function
    SpaceSet *signature; // by parameter; NULL if no call selects it by signature
    SpaceSet *variables; // by ID
    SpaceSet result;
    bool is_pending;
    bool has_started;
    SpaceSet all_moved; // the spaces of every pointer that it stores
    uint32_t analysis_count;
    uint32_t last_search;
    Reader *callers;
    IrFunction *specialised;
};

typedef struct FunctionInstances {
    Instance *first;
    Instance *overflow; // takes every call past the limit on instances
} FunctionInstances;

typedef VEC(const IrType *) TypeList;
typedef VEC(Instance *) InstanceList;

struct Inference {
    Pipeline *pipeline;
    Cell wild;
    Cell *type_cells;
    Cell *field_cells;
    Cell *global_cells;
    uint8_t *type_marks;
    TypeList *derived_types;      // by the base's ID
    FunctionInstances *instances; // by function ID
    InstanceList roots;           // in the order of program_roots
    InstanceList pending;
    InstanceList restless; // pending, but only once all others have settled
    uint32_t depth;        // of nested analyses
    uint32_t search_count;
};

// ---- cells.c

void cells_create(Inference *inference);
Cell *cell_root(Cell *cell);
Cell *cell_of_place(const Inference *inference, const IrExpr *place); // of a pointer type
SpaceSet cell_read(Inference *inference, Cell *cell, Instance *reader);
void cell_grow(Inference *inference, Cell *cell, SpaceSet spaces);
void cells_note_address(Inference *inference, const IrExpr *place);
void cells_expose(Inference *inference, const IrType *pointee);
void cells_note_host_data(Inference *inference, const IrType *type);
void instance_schedule(Inference *inference, Instance *instance);

// ---- infer.c

SpaceSet pointer_spaces(Inference *inference, Instance *instance, const IrExpr *pointer);
SpaceSet place_spaces(Inference *inference, Instance *instance, const IrExpr *place);
Instance *called_instance(Inference *inference, Instance *caller, const IrExpr *call);
SpaceSet variable_spaces(const Instance *instance, const IrVariable *variable);

// The roots come first. Instances that only earlier, smaller sets selected are left out.
InstanceList reachable_instances(Inference *inference, Instance *const *roots, uint32_t count);

// Whether a place of a pointer type is a variable with a set of its own, and not a cell.
static inline bool is_register(const IrExpr *place) {
    return place->kind == IR_VARIABLE && !place->variable->is_addressed;
}

#endif
