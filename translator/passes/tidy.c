// Makes functions read like C: folds temporaries into their one use, joins a declaration to its
// first assignment, drops unreachable statements, and declares what is still undeclared.
#include "passes/pipeline.h"

enum { HEAVIEST_FOLD = 200 }; // keeps lines short, and brackets within compilers' limits

typedef struct Tidier {
    Pipeline *pipeline;
    IrBuilder builder;
    IrStmtStack kept;   // the statements so far of each open block
    uint32_t bottom;    // where the innermost of them starts
    bool has_effect;    // whether the function so far changes anything but its own variables
    bool *is_declared;  // by variable ID
    bool *is_jumped_to; // by target ID
} Tidier;

// ---- Folding

// One attempt to move `value` to where `variable` is used.
typedef struct Move {
    IrBuilder *builder;
    const IrExpr *variable;
    const IrExpr *value;
    bool value_reads_memory;
    bool is_blocked;
} Move;

// Whether evaluating `expr`, or unless `is_read` finding its address, can see a call's effects.
static bool touches_memory(const IrExpr *expr, bool is_read) {
    if (expr->traits & IR_HAS_EFFECT) return true;
    if (expr->kind == IR_VARIABLE) return is_read && expr->variable->is_addressed;
    if ((is_read && expr->kind == IR_DEREF) || expr->kind == IR_CALL) return true;
    for (uint32_t i = 0; i < expr->count; i++) {
        bool is_whole = i == 0 && (expr->kind == IR_FIELD || expr->kind == IR_ELEMENT);
        if (touches_memory(expr->operands[i], is_whole ? is_read : expr->kind != IR_ADDRESS))
            return true;
    }
    return false;
}

static bool mentions(const IrExpr *expr, const IrExpr *variable) {
    if (expr == variable) return true;
    for (uint32_t i = 0; i < expr->count; i++)
        if (expr->operands[i]->traits & IR_USES_VARIABLE && mentions(expr->operands[i], variable))
            return true;
    return false;
}

// C may evaluate `other` before or after the moved value.
static void check_order(Move *move, const IrExpr *other, bool is_read) {
    if (move->value->traits & IR_HAS_EFFECT)
        move->is_blocked |= touches_memory(other, is_read);
    else
        move->is_blocked |= move->value_reads_memory && other->traits & IR_HAS_EFFECT;
}

static const IrExpr *move_into(Move *move, const IrExpr *expr, bool is_read);

static const IrExpr *move_into_operand(Move *move, const IrExpr *expr, uint32_t user,
                                       bool is_read) {
    bool is_path = expr->kind == IR_FIELD || expr->kind == IR_ELEMENT;
    bool is_sequenced = expr->kind == IR_SELECT || (expr->kind == IR_BINARY && expr->op >= IR_AND);
    if (is_sequenced && user > 0) check_order(move, expr->operands[0], true);
    move->is_blocked |= is_sequenced && user > 0 && move->value->traits & IR_HAS_EFFECT;
    move->is_blocked |= is_path && expr->operands[0] == move->variable && !ir_is_place(move->value);
    for (uint32_t i = 0; !is_sequenced && i < expr->count; i++)
        if (i != user) check_order(move, expr->operands[i], !(is_path && i == 0));
    if (move->is_blocked) return expr;

    const IrExpr **operands = arena_copy(&move->builder->program->context->arena, expr->operands,
                                         expr->count * sizeof *expr->operands);
    operands[user] =
        move_into(move, operands[user], is_path && user == 0 ? is_read : expr->kind != IR_ADDRESS);
    return move->is_blocked ? expr : ir_rebuild(move->builder, expr, operands);
}

// `expr` mentions the variable.
static const IrExpr *move_into(Move *move, const IrExpr *expr, bool is_read) {
    if (expr == move->variable) {
        move->is_blocked |= !is_read;
        return move->value;
    }
    uint32_t user = 0;
    while (!mentions(expr->operands[user], move->variable)) user++;
    return move_into_operand(move, expr, user, is_read);
}

static bool is_foldable(const Tidier *tidier, const IrStmt *stmt) {
    if (stmt->kind != IR_DECLARE || !stmt->value) return false;
    const IrVariable *variable = stmt->place->variable;
    if (variable->name && !tidier->pipeline->context->settings.optimize) return false;
    // Folding a copy from memory could make the two sides of an assignment overlap.
    if (ir_is_aggregate(variable->type) && ir_is_place(stmt->value) &&
        touches_memory(stmt->value, true))
        return false;
    return variable->reads == 1 && variable->writes == 1 && !variable->is_addressed;
}

// Moves the value of `earlier` into `stmt`, which follows it, if that changes no order.
static bool fold_into(Tidier *tidier, const IrStmt *earlier, IrStmt *stmt) {
    const IrExpr *value = stmt->value;
    const IrExpr *place = ir_stored_place(stmt);
    if (!value || !is_foldable(tidier, earlier)) return false;
    if (value->weight + earlier->value->weight + (place ? place->weight : 0) > HEAVIEST_FOLD)
        return false;
    Move move = {&tidier->builder, earlier->place, earlier->value,
                 touches_memory(earlier->value, true), false};
    if (mentions(value, move.variable)) {
        if (place) check_order(&move, place, false);
        value = move_into(&move, value, true);
    } else if (place && mentions(place, move.variable)) {
        check_order(&move, value, true);
        place = move_into(&move, place, false);
    } else {
        return false;
    }
    if (move.is_blocked) return false;
    stmt->value = value;
    if (place) stmt->place = place;
    earlier->place->variable->reads = earlier->place->variable->writes = 0;
    return true;
}

// The one statement of a block, if it assigns to `variable` a value that does not depend on it.
static const IrExpr *only_assignment(const IrBlock *block, const IrExpr *variable) {
    const IrStmt *stmt = block->first;
    bool is_match = stmt && !stmt->next && stmt->kind == IR_ASSIGN && stmt->place == variable;
    return is_match && stmt->value->weight <= HEAVIEST_FOLD && !mentions(stmt->value, variable)
               ? stmt->value
               : NULL;
}

// The value that a declared variable has after the `if` that follows, where ?:, && or || says it.
static const IrExpr *conditional_value(IrBuilder *builder, const IrStmt *declaration,
                                       const IrStmt *test) {
    const IrExpr *variable = declaration->place;
    const IrExpr *chosen = only_assignment(&test->body, variable);
    if (!chosen || ir_is_aggregate(variable->type) || variable->type->kind == IR_TYPE_OPAQUE)
        return NULL;
    if (!declaration->value) {
        const IrExpr *otherwise = only_assignment(&test->other, variable);
        return otherwise && !mentions(test->value, variable)
                   ? ir_select(builder, test->value, chosen, otherwise)
                   : NULL;
    }
    const IrExpr *condition = test->value;
    bool is_or = condition->kind == IR_UNARY && condition->operands[0] == variable;
    if (test->other.first || (condition != variable && !is_or) ||
        declaration->value->weight > HEAVIEST_FOLD)
        return NULL;
    variable->variable->reads--;
    return ir_binary(builder, is_or ? IR_OR : IR_AND, declaration->value, chosen);
}

// Makes `stmt` part of the declaration before it, if it gives the variable its first value.
static bool join_declaration(Tidier *tidier, IrStmt *declaration, const IrStmt *stmt) {
    if (declaration->kind != IR_DECLARE) return false;
    const IrExpr *variable = declaration->place;
    const IrExpr *value = NULL;
    if (stmt->kind == IR_IF && !variable->variable->is_addressed) {
        value = conditional_value(&tidier->builder, declaration, stmt);
        if (value) variable->variable->writes--;
    } else if (stmt->kind == IR_ASSIGN && stmt->place == variable && !declaration->value &&
               !mentions(stmt->value, variable)) {
        value = stmt->value;
    }
    if (value) declaration->value = value;
    return value;
}

// ---- Blocks

static IrStmt *previous(const Tidier *tidier) {
    return tidier->kept.count > tidier->bottom ? VEC_LAST(tidier->kept) : NULL;
}

static void keep(Tidier *tidier, IrStmt *stmt) {
    for (const IrStmt *earlier; (earlier = previous(tidier)) && fold_into(tidier, earlier, stmt);) {
        tidier->is_declared[earlier->place->variable->id] = false;
        tidier->kept.count--;
    }
    IrStmt *earlier = previous(tidier);
    if (earlier && join_declaration(tidier, earlier, stmt)) {
        tidier->kept.count--;
        keep(tidier, earlier);
        return;
    }
    if (stmt->kind == IR_DECLARE) tidier->is_declared[stmt->place->variable->id] = true;
    VEC_PUSH(tidier->pipeline->arena, tidier->kept, stmt);
}

static bool can_be_entered(const IrStmt *stmt) {
    if (!ir_has_blocks(stmt)) return stmt->kind == IR_CASE || stmt->kind == IR_LABEL;
    return ir_holds_label(&stmt->body) || ir_holds_label(&stmt->other);
}

// Returns false for a statement that does nothing. A temporary that nothing reads is dropped.
static bool is_useful(const Tidier *tidier, IrStmt *stmt) {
    if (stmt->kind == IR_LABEL) return tidier->is_jumped_to[stmt->id];
    if (stmt->kind > IR_ASSIGN) return true;
    if (stmt->kind == IR_DECLARE) {
        IrVariable *variable = stmt->place->variable;
        if (variable->reads || variable->writes > (stmt->value != NULL)) return true;
        if (variable->name && stmt->value) return true;
        variable->writes = 0;
        stmt->kind = IR_ASSIGN;
        stmt->place = NULL;
    }
    return stmt->place || (stmt->value && stmt->value->traits & IR_HAS_EFFECT);
}

static bool declares(const IrBlock *block) {
    for (const IrStmt *stmt = block->first; stmt; stmt = stmt->next)
        if (stmt->kind == IR_DECLARE) return true;
    return false;
}

// A call that changes nothing may stand beside reads of memory, in either order.
static void note_effects(Tidier *tidier, IrStmt *stmt) {
    const IrExpr *place = ir_stored_place(stmt);
    const IrFunction *callee = ir_callee(stmt);
    if (callee && callee->has_no_effect)
        stmt->value = ir_rebuild(&tidier->builder, stmt->value, stmt->value->operands);
    tidier->has_effect |=
        ir_statement_traits(stmt) & IR_HAS_EFFECT || (place && ir_root(place)->kind != IR_VARIABLE);
}

static void tidy_block(Tidier *tidier, IrBlock *block);

static void tidy_statement(Tidier *tidier, IrStmt *stmt) {
    const IrStmt *earlier = previous(tidier);
    bool is_reachable = !earlier || !ir_is_jump(earlier) || can_be_entered(stmt);
    if (!is_reachable || !is_useful(tidier, stmt)) {
        ir_uncount_statement(stmt);
        tidier->builder.function->is_scanned &=
            is_reachable && !(ir_statement_traits(stmt) & IR_HAS_CALL);
        return;
    }
    note_effects(tidier, stmt);
    if (ir_has_blocks(stmt)) {
        if (stmt->kind == IR_BLOCK) stmt->other = (IrBlock){0}; // no trap can leave this one
        tidy_block(tidier, &stmt->body);
        tidy_block(tidier, &stmt->other);
    }
    if (stmt->kind != IR_BLOCK || tidier->is_jumped_to[stmt->id] || declares(&stmt->body)) {
        keep(tidier, stmt);
        return;
    }
    for (IrStmt *inner = stmt->body.first; inner; inner = inner->next) keep(tidier, inner);
}

static void tidy_block(Tidier *tidier, IrBlock *block) {
    uint32_t outer_bottom = tidier->bottom;
    tidier->bottom = tidier->kept.count;
    for (IrStmt *stmt = block->first; stmt; stmt = stmt->next) tidy_statement(tidier, stmt);
    *block = (IrBlock){0};
    while (tidier->kept.count > tidier->bottom) {
        IrStmt *stmt = tidier->kept.items[--tidier->kept.count];
        ir_prepend_block(block, (IrBlock){stmt, stmt});
    }
    tidier->bottom = outer_bottom;
}

static void note_jump(void *state, IrStmt *stmt) {
    const Tidier *tidier = state;
    if (stmt->kind == IR_GOTO || stmt->kind == IR_BREAK)
        tidier->is_jumped_to[stmt->target->id] = true;
}

static void tidy_function(Tidier *tidier, IrFunction *function) {
    Arena *arena = tidier->pipeline->arena;
    tidier->builder = ir_builder_for(tidier->pipeline->program, function);
    tidier->is_declared = ARENA_ARRAY(arena, bool, function->variables.count);
    tidier->is_jumped_to = ARENA_ARRAY(arena, bool, function->target_count);
    ir_count_uses(function);
    if (function->target_count) ir_visit_statements(&function->body, note_jump, tidier);
    tidier->has_effect = false;
    tidy_block(tidier, &function->body);
    const FunctionList *callees = &tidier->pipeline->calls.nodes[function->id].callees;
    VEC_EACH (i, *callees) tidier->has_effect |= !callees->items[i]->has_no_effect;
    function->has_no_effect = !tidier->has_effect;

    bool is_scanned = function->is_scanned; // declarations tell the call graph nothing
    IrBlock declarations = {0};
    tidier->builder.block = &declarations;
    for (uint32_t i = function->parameter_count; i < function->variables.count; i++) {
        const IrVariable *variable = function->variables.items[i];
        if (!tidier->is_declared[i] && (variable->reads || variable->writes))
            ir_add_statement(&tidier->builder, IR_DECLARE, NULL)->place = variable->place;
    }
    ir_prepend_block(&function->body, declarations);
    function->is_scanned = is_scanned;
}

void tidy_functions(Pipeline *pipeline) {
    Tidier tidier = {.pipeline = pipeline};
    FunctionList functions = call_graph_update(&pipeline->calls, pipeline->program)->order;
    VEC_EACH (i, functions) tidy_function(&tidier, functions.items[i]);
    pipeline->is_folded = true;
}
