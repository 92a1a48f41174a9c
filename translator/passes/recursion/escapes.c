// Finds the locals whose address may outlive the statement that takes it. Most addresses are only
// lent to a function, such as an operator, that follows them and keeps nothing.
#include "passes/recursion/recursion.h"

typedef struct Search {
    Escapes *escapes;
    bool *by_variable;
    bool is_about_parameters; // the pointers that they hold, and not the addresses of locals
} Search;

static void search_value(const Search *search, const IrExpr *expr);

// `is_kept` says whether the user of this value, if it is a pointer, may keep it.
static void search_pointer(const Search *search, const IrExpr *pointer, bool is_kept);

static void search_place(const Search *search, const IrExpr *place, bool is_address_kept) {
    for (; place->kind == IR_FIELD || place->kind == IR_ELEMENT; place = place->operands[0])
        if (place->kind == IR_ELEMENT) search_value(search, place->operands[1]);
    if (place->kind == IR_DEREF) search_pointer(search, place->operands[0], is_address_kept);
    if (place->kind == IR_VARIABLE && is_address_kept && !search->is_about_parameters)
        search->by_variable[place->variable->id] = true;
}

static void search_pointer(const Search *search, const IrExpr *pointer, bool is_kept) {
    bool is_step =
        pointer->kind == IR_OFFSET || pointer->kind == IR_OBJECT_CAST ||
        (pointer->kind == IR_CAST && pointer->operands[0]->type->kind == IR_TYPE_POINTER);
    if (pointer->kind == IR_ADDRESS) {
        search_place(search, pointer->operands[0], is_kept);
    } else if (is_step) {
        search_pointer(search, pointer->operands[0], is_kept);
        if (pointer->count > 1) search_value(search, pointer->operands[1]);
    } else if (pointer->kind == IR_VARIABLE) {
        search->by_variable[pointer->variable->id] |= is_kept && search->is_about_parameters;
    } else if (pointer->kind == IR_CALL) {
        const bool *keeps = search->escapes->kept_parameters[pointer->function->id];
        for (uint32_t i = 0; i < pointer->count; i++)
            search_pointer(search, pointer->operands[i], !keeps || keeps[i]);
    } else if (ir_is_place(pointer)) {
        search_place(search, pointer, false);
    } else {
        for (uint32_t i = 0; i < pointer->count; i++) search_value(search, pointer->operands[i]);
    }
}

static void search_value(const Search *search, const IrExpr *expr) {
    if (expr->traits & IR_USES_POINTER) search_pointer(search, expr, true);
}

static void search_statement(void *search, IrStmt *stmt) {
    if (stmt->value) search_value(search, stmt->value);
    if (ir_stored_place(stmt)) search_place(search, stmt->place, false);
}

static bool *search_function(Escapes *escapes, const IrFunction *function,
                             bool is_about_parameters) {
    Search search = {escapes, ARENA_ARRAY(escapes->arena, bool, function->variables.count),
                     is_about_parameters};
    ir_visit_statements(&function->body, search_statement, &search);
    return search.by_variable;
}

Escapes find_escapes(Arena *arena, const CallGraph *graph, uint32_t function_count) {
    Escapes escapes = {arena, ARENA_ARRAY(arena, bool *, function_count)};
    bool *is_under_cycle = ARENA_ARRAY(arena, bool, function_count);
    VEC_EACH (i, graph->order)
        is_under_cycle[graph->order.items[i]->id] =
            graph->nodes[graph->order.items[i]->id].is_recursive;
    call_graph_mark_callees(graph, is_under_cycle);
    VEC_EACH (i, graph->order) {
        const IrFunction *function = graph->order.items[i];
        if (!is_under_cycle[function->id] || graph->nodes[function->id].is_recursive) continue;
        bool *keeps = escapes.kept_parameters[function->id] =
            search_function(&escapes, function, true);
        for (uint32_t j = 0; j < function->parameter_count; j++)
            keeps[j] |= function->variables.items[j]->is_addressed;
    }
    return escapes;
}

bool *find_escaping_locals(Escapes *escapes, const IrFunction *function) {
    return search_function(escapes, function, false);
}
