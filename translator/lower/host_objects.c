// Follows the types of the kernels' parameters through pointers, members and derivations.
#include "lower/host_objects.h"

#include "lower/class_ids.h"
#include "sema/model/subobjects.h"

// How a class is reached. Each way includes those before it.
typedef enum Reach { REACH_NONE, REACH_AS_BASE, REACH_AS_OBJECT, REACH_BY_POINTER } Reach;

typedef struct Node {
    Class *record;
    Reach reach;
    Reach followed;
    VEC(Class *) derived;
} Node;

typedef struct Search {
    Lowering *lowering;
    Map nodes;
    VEC(Node *) pending;
    bool knows_derivations;
} Search;

static Node *node_of(Search *search, Class *record) {
    Arena *arena = search->lowering->arena;
    void **slot = map_slot(arena, &search->nodes, pointer_key(record));
    if (!*slot) *slot = arena_copy(arena, &(Node){.record = record}, sizeof(Node));
    return *slot;
}

static void reach_class(Search *search, Class *record, Reach reach) {
    Node *node = node_of(search, record);
    if (!record->is_complete || node->reach >= reach) return;
    node->reach = reach;
    VEC_PUSH(search->lowering->arena, search->pending, node);
}

static void reach_type(Search *search, const Type *type) {
    Reach reach = REACH_AS_OBJECT;
    for (; type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER || type_is_reference(type);
         type = type->target)
        reach = type->kind == TYPE_ARRAY ? REACH_AS_OBJECT : REACH_BY_POINTER;
    if (type->kind == TYPE_CLASS) reach_class(search, type->record, reach);
}

static void find_derivations(Search *search) {
    const Program *program = search->lowering->program;
    search->knows_derivations = true;
    VEC_EACH (i, program->classes) {
        Class *record = program->classes.items[i];
        VEC_EACH (j, record->bases) {
            Node *base = node_of(search, record->bases.items[j].record);
            VEC_PUSH(search->lowering->arena, base->derived, record);
        }
    }
}

static void follow(Search *search, Node *node) {
    Class *record = node->record;
    if (node->followed == node->reach) return;
    node->followed = node->reach;
    VEC_EACH (i, record->bases) reach_class(search, record->bases.items[i].record, REACH_AS_BASE);
    VEC_EACH (i, record->fields) reach_type(search, record->fields.items[i]->decl.type);
    if (!record->has_id || node->followed == REACH_AS_BASE) return;
    if (!summarize_virtuals(search->lowering->context, record).pure)
        note_instantiated(search->lowering, record);
    if (node->followed != REACH_BY_POINTER) return;
    if (!search->knows_derivations) find_derivations(search);
    VEC_EACH (i, node->derived) reach_class(search, node->derived.items[i], REACH_BY_POINTER);
}

void note_host_objects(Lowering *lowering) {
    Search search = {.lowering = lowering};
    VEC_EACH (i, lowering->program->kernels) {
        const Type *signature = lowering->program->kernels.items[i]->decl.type;
        for (uint32_t j = 0; j < signature->parameter_count; j++)
            reach_type(&search, signature->parameters[j]);
    }
    VEC_EACH (i, search.pending) follow(&search, search.pending.items[i]);
}
