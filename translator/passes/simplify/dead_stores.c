// Removes stores to variables that nothing reads. Working backwards finds whole chains of them.
#include "passes/simplify/simplify.h"

static void sweep_block(Simplifier *simplifier, IrBlock *block);

static bool is_needed_store(IrStmt *stmt) {
    const IrExpr *root = stmt->place ? ir_root(stmt->place) : NULL;
    if (root && (root->kind != IR_VARIABLE || root->variable->reads)) return true;
    if (!(ir_statement_traits(stmt) & IR_HAS_EFFECT)) return false;
    if (root && root == stmt->place) {
        root->variable->writes--;
        stmt->kind = IR_ASSIGN;
        stmt->place = NULL;
    }
    return true;
}

static bool is_needed(Simplifier *simplifier, IrStmt *stmt) {
    if (stmt->kind <= IR_ASSIGN) return is_needed_store(stmt);
    if (!ir_has_blocks(stmt)) return true;
    sweep_block(simplifier, &stmt->other);
    sweep_block(simplifier, &stmt->body);
    return stmt->kind == IR_LOOP || stmt->body.first || stmt->other.first ||
           ir_statement_traits(stmt) & IR_HAS_EFFECT;
}

static void sweep_block(Simplifier *simplifier, IrBlock *block) {
    IrStmtStack *stack = &simplifier->stack;
    uint32_t bottom = stack->count;
    ir_push_statements(simplifier->pipeline->arena, stack, block);
    *block = (IrBlock){0};
    while (stack->count > bottom) {
        IrStmt *stmt = stack->items[--stack->count];
        if (is_needed(simplifier, stmt))
            ir_prepend_block(block, (IrBlock){stmt, stmt});
        else
            ir_uncount_statement(stmt);
    }
}

void remove_dead_stores(Simplifier *simplifier) {
    sweep_block(simplifier, &simplifier->builder.function->body);
}
