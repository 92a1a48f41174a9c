// Lowering keeps a function's constant objects in constant memory. Recursive calls could tell that
// they share one by its address, so there each call that takes the address makes a copy.
#include "passes/pipeline.h"

typedef struct Copies {
    Arena *arena;
    IrBuilder builder; // of their declarations
    Map places;        // by global
} Copies;

static const IrExpr *copy_of(Copies *copies, const IrExpr *constant) {
    const IrGlobal *global = constant->global;
    void **slot = map_slot(copies->arena, &copies->places, pointer_key(global));
    if (!*slot) {
        const IrExpr *place = ir_declare(&copies->builder, global->name, global->type, constant);
        place->variable->alignment = global->alignment;
        *slot = (void *)place;
    }
    return *slot;
}

static const IrExpr *redirect_addresses(void *state, const IrExpr *expr);

static const IrExpr *redirect_place(void *state, const IrExpr *place) {
    Copies *copies = state;
    if (place->kind == IR_GLOBAL)
        return place->global->is_automatic ? copy_of(copies, place) : place;
    bool is_part = place->kind == IR_FIELD || place->kind == IR_ELEMENT;
    return ir_map_operands(&copies->builder, place, IR_USES_POINTER,
                           is_part ? redirect_place : redirect_addresses, state);
}

static const IrExpr *redirect_addresses(void *state, const IrExpr *expr) {
    if (!expr) return NULL;
    return ir_map_operands(&((Copies *)state)->builder, expr, IR_USES_POINTER,
                           expr->kind == IR_ADDRESS ? redirect_place : redirect_addresses, state);
}

static void redirect_statement(void *state, IrStmt *stmt) {
    stmt->value = redirect_addresses(state, stmt->value);
    if (stmt->kind == IR_ASSIGN) stmt->place = redirect_addresses(state, stmt->place);
}

void copy_local_constants(Pipeline *pipeline) {
    const CallGraph *graph = call_graph_update(&pipeline->calls, pipeline->program);
    VEC_EACH (i, graph->order) {
        IrFunction *function = graph->order.items[i];
        if (!graph->nodes[function->id].is_recursive) continue;
        IrBlock declarations = {0};
        Copies copies = {pipeline->arena, ir_builder_for(pipeline->program, function), {0}};
        copies.builder.block = &declarations;
        copies.builder.pos = function->pos;
        ir_visit_statements(&function->body, redirect_statement, &copies);
        ir_prepend_block(&function->body, declarations);
    }
}
