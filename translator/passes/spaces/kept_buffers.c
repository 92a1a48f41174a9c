// Refuses a program that leaves the address of a buffer in the heap for a later launch to follow:
// OpenCL may move the buffer in between.
#include "base/diagnostics.h"
#include "base/names.h"
#include "passes/spaces/inference.h"

// What one entry point does with one cell.
typedef struct CellUse {
    Cell *cell;
    Instance *root;
    struct CellUse *next; // of the same cell
    Pos load;             // from the heap
    Pos buffer_store;     // to the heap, of what may be a buffer's address
    Pos copy;             // to the heap, of a whole object
    bool stores_other;    // to the heap, of an address that is no buffer's
    bool stores_to_heap;
    bool stores_buffer_anywhere;
} CellUse;

typedef enum Access { LOAD, STORE, COPY } Access;

typedef struct Audit {
    Inference *inference;
    Instance *root;
    Instance *instance;
    Pos pos;
    Map uses; // the latest CellUse of each cell
    VEC(CellUse *) all;
} Audit;

static CellUse *use_of(Audit *audit, Cell *cell) {
    Arena *arena = audit->inference->pipeline->arena;
    // The wild cell stands for unrelated objects, so its members are told apart.
    if (cell_root(cell) != &audit->inference->wild) cell = cell_root(cell);
    CellUse **latest = (CellUse **)map_slot(arena, &audit->uses, pointer_key(cell));
    if (*latest && (*latest)->root == audit->root) return *latest;
    CellUse *use = ARENA_NEW(arena, CellUse);
    *use = (CellUse){.cell = cell, .root = audit->root, .next = *latest};
    VEC_PUSH(arena, audit->all, use);
    return *latest = use;
}

static bool may_hold_buffer(Cell *cell) {
    return cell_root(cell)->spaces & space_bit(IR_SPACE_GLOBAL);
}

static void note_heap_access(Audit *audit, const IrType *type, Cell *cell, Access access) {
    type = ir_innermost_element(type);
    if (type->kind == IR_TYPE_POINTER && may_hold_buffer(cell)) {
        CellUse *use = use_of(audit, cell);
        if (access == LOAD && !use->load) use->load = audit->pos;
        if (access == COPY && !use->copy) use->copy = audit->pos;
        use->stores_to_heap |= access != LOAD;
    }
    for (uint32_t i = 0; type->holds_pointer && i < type->field_count; i++)
        note_heap_access(audit, type->fields[i].type,
                         &audit->inference->field_cells[type->fields[i].id], access);
}

static bool may_be_in_heap(const Audit *audit, const IrExpr *place) {
    return place_spaces(audit->inference, audit->instance, place) & space_bit(IR_SPACE_HEAP);
}

static void audit_value(Audit *audit, const IrExpr *expr, bool is_read) {
    if (!(expr->traits & IR_USES_POINTER)) return;
    if (is_read && ir_is_place(expr) && expr->type->holds_pointer && may_be_in_heap(audit, expr))
        note_heap_access(audit, expr->type, cell_of_place(audit->inference, expr), LOAD);
    // Comparing a pointer, to see whether there is one, does not follow it.
    bool reads_first =
        expr->kind != IR_FIELD && expr->kind != IR_ELEMENT && expr->kind != IR_ADDRESS;
    for (uint32_t i = 0; i < expr->count; i++)
        audit_value(audit, expr->operands[i], expr->kind != IR_BINARY && (i > 0 || reads_first));
}

static void audit_statement(void *state, IrStmt *stmt) {
    Audit *audit = state;
    const IrExpr *place = ir_stored_place(stmt);
    audit->pos = stmt->pos ? stmt->pos : audit->instance->function->pos;
    if (!stmt->value) return;
    audit_value(audit, stmt->value, true);
    if (!place) return;
    audit_value(audit, place, false);
    bool is_pointer = place->type->kind == IR_TYPE_POINTER;
    if (!place->type->holds_pointer || (is_pointer && is_register(place))) return;

    Cell *cell = cell_of_place(audit->inference, place);
    bool is_in_heap = may_be_in_heap(audit, place);
    if (is_in_heap) note_heap_access(audit, place->type, cell, is_pointer ? STORE : COPY);
    if (!is_pointer || !may_hold_buffer(cell)) return;
    SpaceSet spaces = pointer_spaces(audit->inference, audit->instance, stmt->value);
    CellUse *use = use_of(audit, cell);
    bool is_buffer = spaces & space_bit(IR_SPACE_GLOBAL);
    use->stores_buffer_anywhere |= is_buffer;
    use->stores_other |= is_in_heap && spaces && !is_buffer;
    if (is_in_heap && is_buffer && !use->buffer_store) use->buffer_store = audit->pos;
}

static bool takes_buffer(const IrFunction *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (function->variables.items[i]->buffer_space == IR_SPACE_GLOBAL) return true;
    return false;
}

// Objects of one class are not told apart. So where another kernel also stores lasting addresses in
// the same member, those may be the ones that are followed, and this is only a warning.
static void report_if_followed(const Audit *audit, const CellUse *keeper, Pos store) {
    const CellUse *follower = NULL;
    bool is_certain = true;
    for (const CellUse *use = map_get(&audit->uses, pointer_key(keeper->cell)); use;
         use = use->next) {
        if (use->load && !use->stores_to_heap) follower = use;
        if (use != keeper && (use->stores_other || use->copy)) is_certain = false;
    }
    if (!follower) return;
    Context *context = audit->inference->pipeline->context;
    (is_certain ? diag_error : diag_warning)(
        context, store,
        "a pointer into a buffer argument of '%s' is left in the heap, but OpenCL may move the "
        "buffer before the next launch",
        name_text(context, keeper->root->function->name));
    diag_note(context, follower->load, "kernel '%s' reads it here without having stored it",
              name_text(context, follower->root->function->name));
    diag_note(context, store,
              "pass the buffer to every kernel that needs it, or copy its contents into memory "
              "from 'new'");
}

static bool any_cell_holds_buffer(const Inference *inference) {
    const IrProgram *program = inference->pipeline->program;
    bool is_found = false;
    for (uint32_t i = 0; i < program->field_count; i++)
        is_found |= may_hold_buffer(&inference->field_cells[i]);
    VEC_EACH (i, program->types) is_found |= may_hold_buffer(&inference->type_cells[i]);
    VEC_EACH (i, program->globals) is_found |= may_hold_buffer(&inference->global_cells[i]);
    return is_found;
}

void check_kept_buffers(Pipeline *pipeline) {
    Inference *inference = pipeline->inference;
    if (!pipeline->program->has_heap || !any_cell_holds_buffer(inference)) return;
    Audit audit = {.inference = inference};
    VEC_EACH (i, inference->roots) {
        audit.root = inference->roots.items[i];
        InstanceList instances = reachable_instances(inference, &audit.root, 1);
        VEC_EACH (j, instances) {
            audit.instance = instances.items[j];
            ir_visit_statements(&audit.instance->function->body, audit_statement, &audit);
        }
    }
    VEC_EACH (i, audit.all) {
        const CellUse *use = audit.all.items[i];
        Pos store = use->buffer_store;
        if (!store && use->stores_buffer_anywhere) store = use->copy;
        if (store && takes_buffer(use->root->function)) report_if_followed(&audit, use, store);
    }
}
