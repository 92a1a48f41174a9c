// Builds the graph of a class's base subobjects, and finds final overriders in it.
#include "sema/model/subobjects.h"

typedef struct Hierarchy Hierarchy;
typedef struct Node Node;

// What lies between a subobject and the most derived object of a search, both included.
typedef enum Ancestry {
    ANCESTRY_OUTSIDE, // the subobject is no part of that object
    ANCESTRY_NO_OVERRIDER,
    ANCESTRY_HAS_OVERRIDER
} Ancestry;

struct Node {
    Subobject subobject;
    Hierarchy *hierarchy;
    VEC(Node *) derived; // those that have it as a direct base
    bool is_shared;      // it is a virtual base, or lies within one
    uint8_t ancestry;    // valid during search number `search`
    uint64_t search;
};

// Shares its tail with the list of a base, so that a deep hierarchy costs no more than a flat one.
typedef struct PureList {
    Function *function;
    const struct PureList *next;
} PureList;

// What Class.subobjects points to. Each half is filled in when it is first needed.
struct Hierarchy {
    Node complete;
    bool has_graph;
    uint64_t search_count;

    bool has_pure_list;
    const PureList *pure_list; // the pure final overriders outside virtual bases
};

static Hierarchy *hierarchy_of(Context *context, Class *record) {
    if (!record->subobjects) {
        Hierarchy *hierarchy = ARENA_NEW(&context->arena, Hierarchy);
        hierarchy->complete = (Node){.subobject.record = record, .hierarchy = hierarchy};
        record->subobjects = &hierarchy->complete.subobject;
    }
    return (Hierarchy *)record->subobjects;
}

typedef struct GraphBuilder {
    Context *context;
    Hierarchy *hierarchy;
    Subobject *last;
    Map virtual_bases; // by class
} GraphBuilder;

static Node *add_node(GraphBuilder *builder, Class *record, uint64_t offset, bool is_shared) {
    Node *node = ARENA_NEW(&builder->context->arena, Node);
    *node = (Node){.subobject = {.record = record, .offset = offset},
                   .hierarchy = builder->hierarchy,
                   .is_shared = is_shared};
    builder->last = builder->last->next = &node->subobject;
    return node;
}

static void link_bases(GraphBuilder *builder, Node *node) {
    Arena *arena = &builder->context->arena;
    const Class *record = node->subobject.record;
    node->subobject.bases = ARENA_ARRAY(arena, Subobject *, record->bases.count);
    VEC_EACH (i, record->bases) {
        const Base *base = &record->bases.items[i];
        Node *part = base->is_virtual
                         ? map_get(&builder->virtual_bases, pointer_key(base->record))
                         : add_node(builder, base->record, node->subobject.offset + base->offset,
                                    node->is_shared);
        node->subobject.bases[i] = &part->subobject;
        VEC_PUSH(arena, part->derived, node);
    }
}

Subobject *class_subobjects(Context *context, Class *record) {
    Hierarchy *hierarchy = hierarchy_of(context, record);
    Subobject *complete = &hierarchy->complete.subobject;
    if (hierarchy->has_graph) return complete;
    hierarchy->has_graph = true;

    GraphBuilder builder = {.context = context, .hierarchy = hierarchy, .last = complete};
    VEC_EACH (i, record->virtual_bases) {
        const Base *base = &record->virtual_bases.items[i];
        *map_slot(&context->arena, &builder.virtual_bases, pointer_key(base->record)) =
            add_node(&builder, base->record, base->offset, true);
    }
    // The list is also the queue of nodes whose bases are yet to be added.
    for (Subobject *each = complete; each; each = each->next) link_bases(&builder, (Node *)each);
    return complete;
}

// [class.virtual]. Unlike following `overridden`, this takes no longer for a distant base.
static bool has_same_signature(const Function *left, const Function *right) {
    if (left->role != right->role) return false;
    if (left->role == ROLE_DESTRUCTOR) return true;
    if (left->decl.name != right->decl.name) return false;
    const Type *ours = left->decl.type;
    const Type *theirs = right->decl.type;
    if (ours->parameter_count != theirs->parameter_count ||
        ours->traits.is_variadic != theirs->traits.is_variadic ||
        ours->traits.object_qualifiers != theirs->traits.object_qualifiers ||
        ours->traits.ref_qualifier != theirs->traits.ref_qualifier)
        return false;
    for (uint32_t i = 0; i < ours->parameter_count; i++)
        if (ours->parameters[i] != theirs->parameters[i]) return false;
    return left->role != ROLE_CONVERSION || ours->target == theirs->target;
}

static Function *declared_overrider(const Class *record, Function *function) {
    if (record == function->parent) return function;
    VEC_EACH (i, record->virtuals) {
        if (has_same_signature(record->virtuals.items[i], function))
            return record->virtuals.items[i];
    }
    return NULL;
}

typedef struct Search {
    const Node *dynamic;
    Function *function;
    uint64_t number;
    Overrider found;
} Search;

// An overrider is final if no object that contains its own has another.
static Ancestry climb(Search *search, Node *node) {
    if (node->search == search->number) return node->ancestry;
    Ancestry ancestry = ANCESTRY_OUTSIDE;
    if (node == search->dynamic) {
        ancestry = ANCESTRY_NO_OVERRIDER;
    } else {
        VEC_EACH (i, node->derived) {
            Ancestry above = climb(search, node->derived.items[i]);
            if (above > ancestry) ancestry = above;
        }
    }
    Function *overrider = ancestry == ANCESTRY_NO_OVERRIDER
                              ? declared_overrider(node->subobject.record, search->function)
                              : NULL;
    if (overrider) {
        ancestry = ANCESTRY_HAS_OVERRIDER;
        if (search->found.function)
            search->found.rival = overrider;
        else
            search->found = (Overrider){.function = overrider, .subobject = &node->subobject};
    }
    node->search = search->number;
    node->ancestry = ancestry;
    return ancestry;
}

Overrider final_overrider(Subobject *dynamic, Subobject *subobject, Function *function) {
    Node *start = (Node *)subobject;
    Search search = {.dynamic = (Node *)dynamic,
                     .function = function,
                     .number = ++start->hierarchy->search_count};
    climb(&search, start);
    if (search.found.function) return search.found;
    return (Overrider){.function = function, .subobject = subobject};
}

static const PureList **append_pure(Arena *arena, const PureList **end, Function *function) {
    PureList *entry = ARENA_NEW(arena, PureList);
    entry->function = function;
    *end = entry;
    return &entry->next;
}

static const PureList *pure_list_of(Context *context, Class *record) {
    Hierarchy *hierarchy = hierarchy_of(context, record);
    if (hierarchy->has_pure_list) return hierarchy->pure_list;
    hierarchy->has_pure_list = true;

    Arena *arena = &context->arena;
    const PureList **end = &hierarchy->pure_list;
    Map settled = {0}; // overridden here, or listed already
    VEC_EACH (i, record->virtuals) {
        Function *function = record->virtuals.items[i];
        if (function->is_pure) end = append_pure(arena, end, function);
        VEC_EACH (j, function->overridden) {
            Function *replaced = function->overridden.items[j];
            if (replaced->is_pure) *map_slot(arena, &settled, pointer_key(replaced)) = function;
        }
    }
    VEC_EACH (i, record->bases) {
        const Base *base = &record->bases.items[i];
        if (base->is_virtual || !base->record->is_polymorphic) continue;
        const PureList *inherited = pure_list_of(context, base->record);
        if (i + 1 == record->bases.count && !settled.count) {
            *end = inherited;
            break;
        }
        for (; inherited; inherited = inherited->next) {
            void **slot = map_slot(arena, &settled, pointer_key(inherited->function));
            if (!*slot) end = append_pure(arena, end, inherited->function);
            *slot = inherited->function;
        }
    }
    return hierarchy->pure_list;
}

// Only a function of a virtual base can be overridden off its own line of descent.
static void summarize_shared(Subobject *complete, Subobject *shared, VirtualSummary *summary) {
    VEC_EACH (i, shared->record->virtuals) {
        Function *function = shared->record->virtuals.items[i];
        if (function->overridden.count) continue; // it fares as the function that it overrides
        Overrider overrider = final_overrider(complete, shared, function);
        if (overrider.rival && !summary->ambiguous) summary->ambiguous = function;
        if (overrider.function->is_pure && !summary->pure) summary->pure = overrider.function;
    }
}

VirtualSummary summarize_virtuals(Context *context, Class *record) {
    const PureList *pure_list = pure_list_of(context, record);
    VirtualSummary summary = {.pure = pure_list ? pure_list->function : NULL};
    if (!record->virtual_bases.count) return summary;
    Subobject *complete = class_subobjects(context, record);
    for (Subobject *each = complete; each; each = each->next)
        if (((Node *)each)->is_shared) summarize_shared(complete, each, &summary);
    return summary;
}
