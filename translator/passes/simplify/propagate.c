// Replaces a variable by the value it was given, where that value is cheap or used just once and
// nothing it depends on has changed. This removes the copies that inlining leaves.
//
// One walk in source order is enough: a binding lasts no longer than its block, is dropped at any
// label, and enters a loop only if nothing it depends on is written from there on.
#include "passes/simplify/simplify.h"

enum { HEAVIEST_MOVED_VALUE = 48 };

typedef struct Propagator {
    Simplifier *simplifier;
    Binding *bindings;
    uint32_t now; // counts statements
    uint32_t memory_written;
    uint32_t last_label;
    uint32_t loop_start;
    uint32_t block_start; // in `bound`
    bool has_bound_address;
} Propagator;

static bool is_register_root(const IrExpr *root) {
    return root->kind == IR_VARIABLE && !root->variable->is_addressed;
}

// Whether a value costs no more than the variable that holds it.
static bool is_cheap(const IrExpr *value) {
    if (value->kind == IR_OBJECT_CAST && value->count == 1) return is_cheap(value->operands[0]);
    if (ir_is_fixed(value)) return true;
    bool is_address = value->kind == IR_ADDRESS;
    const IrExpr *place = is_address ? value->operands[0] : value;
    while (place->kind == IR_FIELD) place = place->operands[0];
    if (is_address) return place->kind == IR_DEREF && is_register_root(place->operands[0]);
    return is_register_root(place);
}

// Whether `expr` still has the value it had at `since`; or, unless `is_read`, the same address.
static bool is_unchanged(const Propagator *propagator, const IrExpr *expr, uint32_t since,
                         bool is_read) {
    bool is_from_outside_loop = since < propagator->loop_start;
    if (is_read && is_register_root(expr)) {
        const Binding *binding = &propagator->bindings[expr->variable->id];
        return binding->written < since &&
               (!is_from_outside_loop || binding->writes_seen == expr->variable->writes);
    }
    if (is_read && expr->kind <= IR_DEREF && propagator->memory_written > since) return false;
    for (uint32_t i = 0; i < expr->count; i++) {
        bool is_whole = i == 0 && (expr->kind == IR_FIELD || expr->kind == IR_ELEMENT);
        if (!is_unchanged(propagator, expr->operands[i], since,
                          is_whole ? is_read : expr->kind != IR_ADDRESS))
            return false;
    }
    return true;
}

static const IrExpr *substitute(Propagator *propagator, const IrExpr *use) {
    IrVariable *variable = use->variable;
    const Binding *binding = &propagator->bindings[variable->id];
    if (!binding->value || binding->written < propagator->last_label) return use;
    if (binding->written < propagator->loop_start &&
        (!binding->is_cheap || binding->writes_seen != variable->writes))
        return use;
    if (!is_unchanged(propagator, binding->value, binding->written, true)) return use;
    variable->reads--;
    ir_count_reads(binding->value);
    return binding->value;
}

static const IrExpr *rewrite_value(void *state, const IrExpr *expr) {
    Propagator *propagator = state;
    if (expr->kind == IR_VARIABLE) return substitute(propagator, expr);
    return ir_map_operands(&propagator->simplifier->builder, expr, IR_USES_VARIABLE, rewrite_value,
                           state);
}

static void note_write(Propagator *propagator, const IrStmt *stmt, bool is_counted) {
    const IrExpr *root = ir_root(stmt->place);
    if (!is_register_root(root)) {
        propagator->memory_written = propagator->now;
        return;
    }
    Binding *binding = &propagator->bindings[root->variable->id];
    binding->value = NULL;
    binding->written = propagator->now;
    binding->writes_seen += is_counted;
    const IrExpr *value = stmt->value;
    if (!value || stmt->place != root || value->traits & IR_HAS_EFFECT) return;
    binding->is_cheap = is_cheap(value);
    if (ir_is_aggregate(value->type) && !(binding->is_cheap && ir_is_place(value))) return;
    if (!binding->is_cheap && (root->variable->reads != 1 || value->weight > HEAVIEST_MOVED_VALUE))
        return;
    binding->value = value;
    propagator->has_bound_address |=
        value->kind == IR_ADDRESS && ir_root(value->operands[0])->kind == IR_VARIABLE;
    Simplifier *simplifier = propagator->simplifier;
    VEC_PUSH(simplifier->pipeline->arena, simplifier->bound, root->variable->id);
}

static void drop_block_bindings(Propagator *propagator) {
    Simplifier *simplifier = propagator->simplifier;
    while (simplifier->bound.count > propagator->block_start)
        propagator->bindings[simplifier->bound.items[--simplifier->bound.count]].value = NULL;
}

static void propagate_statement(void *state, IrStmt *stmt);

static void propagate_block(Propagator *propagator, IrBlock *block) {
    if (!block->first) return;
    uint32_t outer_start = propagator->block_start;
    propagator->block_start = propagator->simplifier->bound.count;
    ir_rewrite_block(&propagator->simplifier->builder, block, propagate_statement, propagator);
    drop_block_bindings(propagator);
    propagator->block_start = outer_start;
}

// Replaces an `if` on a constant by the branch that runs.
static bool fold_branch(Propagator *propagator, const IrStmt *stmt) {
    if (stmt->kind != IR_IF || stmt->value->kind != IR_INTEGER) return false;
    if (ir_holds_label(stmt->value->integer ? &stmt->other : &stmt->body)) return false;
    IrStmt *taken = stmt->value->integer ? stmt->body.first : stmt->other.first;
    for (IrStmt *next; taken; taken = next) {
        next = taken->next;
        propagate_statement(propagator, taken);
    }
    return true;
}

static void propagate_store(Propagator *propagator, IrStmt *stmt) {
    const IrExpr *root = ir_root(stmt->place);
    bool is_counted = stmt->value && root->kind == IR_VARIABLE;
    if (root != stmt->place || root->kind != IR_VARIABLE) {
        // The variable that is written to must stay itself.
        if (root->kind == IR_VARIABLE) propagator->bindings[root->variable->id].value = NULL;
        stmt->place = rewrite_value(propagator, stmt->place);
    }
    const IrExpr *new_root = ir_root(stmt->place);
    if (root->kind == IR_DEREF && new_root->kind == IR_VARIABLE) {
        new_root->variable->reads--;
        new_root->variable->writes++;
    }
    note_write(propagator, stmt, is_counted);
}

static void propagate_statement(void *state, IrStmt *stmt) {
    Propagator *propagator = state;
    propagator->now++;
    if (stmt->value && stmt->value->traits & IR_USES_VARIABLE)
        stmt->value = rewrite_value(state, stmt->value);
    if (fold_branch(propagator, stmt)) return;
    if (ir_stored_place(stmt)) propagate_store(propagator, stmt);
    if (ir_statement_traits(stmt) & IR_HAS_EFFECT) propagator->memory_written = propagator->now;
    if (stmt->kind == IR_LABEL) propagator->last_label = propagator->now;
    if (stmt->kind == IR_CASE) drop_block_bindings(propagator);
    ir_append(&propagator->simplifier->builder, stmt);
    if (!ir_has_blocks(stmt)) return;

    uint32_t outer_loop = propagator->loop_start;
    if (stmt->kind == IR_LOOP) propagator->loop_start = propagator->now;
    propagate_block(propagator, &stmt->body);
    propagate_block(propagator, &stmt->other);
    propagator->loop_start = outer_loop;
}

bool propagate_values(Simplifier *simplifier) {
    IrFunction *function = simplifier->builder.function;
    VEC_RESET(simplifier->pipeline->arena, simplifier->bindings, function->variables.count);
    Propagator propagator = {.simplifier = simplifier, .bindings = simplifier->bindings.items};
    propagate_block(&propagator, &function->body);
    return propagator.has_bound_address;
}
