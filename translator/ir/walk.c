// Walking, rewriting and copying IR.
#include "ir/walk.h"

enum { USUAL_OPERAND_LIMIT = 8 };

void ir_visit_statements(const IrBlock *block, void (*visit)(void *state, IrStmt *stmt),
                         void *state) {
    for (IrStmt *stmt = block->first; stmt; stmt = stmt->next) {
        visit(state, stmt);
        if (!ir_has_blocks(stmt)) continue;
        ir_visit_statements(&stmt->body, visit, state);
        ir_visit_statements(&stmt->other, visit, state);
    }
}

void ir_visit_nodes(const IrExpr *expr, unsigned traits,
                    void (*visit)(void *state, const IrExpr *node), void *state) {
    if (!expr || !(expr->traits & traits)) return;
    visit(state, expr);
    for (uint32_t i = 0; i < expr->count; i++)
        ir_visit_nodes(expr->operands[i], traits, visit, state);
}

const IrExpr *ir_map_operands(IrBuilder *builder, const IrExpr *expr, unsigned traits,
                              IrMapper *map, void *state) {
    const IrExpr *usual[USUAL_OPERAND_LIMIT];
    const IrExpr **operands = usual;
    if (expr->count > USUAL_OPERAND_LIMIT)
        operands = ARENA_ARRAY(&builder->program->context->arena, const IrExpr *, expr->count);
    bool has_changed = false;
    for (uint32_t i = 0; i < expr->count; i++) {
        const IrExpr *operand = expr->operands[i];
        operands[i] = operand->traits & traits ? map(state, operand) : operand;
        has_changed |= operands[i] != operand;
    }
    return has_changed ? ir_rebuild(builder, expr, operands) : expr;
}

void ir_rewrite_block(IrBuilder *builder, IrBlock *block,
                      void (*rewrite)(void *state, IrStmt *stmt), void *state) {
    IrBlock *outer = builder->block;
    IrStmt *stmt = block->first;
    *block = (IrBlock){0};
    builder->block = block;
    for (IrStmt *next; stmt; stmt = next) {
        next = stmt->next;
        builder->pos = stmt->pos;
        rewrite(state, stmt);
    }
    builder->block = outer;
}

// ---- Counting

void ir_count_reads(const IrExpr *expr) {
    if (expr->kind == IR_VARIABLE) {
        expr->variable->reads++;
        return;
    }
    if (expr->kind == IR_ADDRESS) {
        const IrExpr *root = ir_root(expr->operands[0]);
        if (root->kind == IR_VARIABLE) root->variable->is_addressed = true;
    }
    for (uint32_t i = 0; i < expr->count; i++)
        if (expr->operands[i]->traits & IR_USES_VARIABLE) ir_count_reads(expr->operands[i]);
}

void ir_uncount_reads(const IrExpr *expr) {
    if (expr->kind == IR_VARIABLE) expr->variable->reads--;
    for (uint32_t i = 0; i < expr->count; i++)
        if (expr->operands[i]->traits & IR_USES_VARIABLE) ir_uncount_reads(expr->operands[i]);
}

void ir_uncount_statement(const IrStmt *stmt) {
    const IrExpr *place = ir_stored_place(stmt);
    if (!stmt->value) return;
    ir_uncount_reads(stmt->value);
    if (!place) return;
    const IrExpr *root = ir_root(place);
    if (root->kind == IR_VARIABLE) {
        root->variable->reads++;
        root->variable->writes--;
    }
    ir_uncount_reads(place);
}

static void count_block(const IrBlock *block) {
    for (const IrStmt *stmt = block->first; stmt; stmt = stmt->next) {
        const IrExpr *place = ir_stored_place(stmt);
        if (stmt->value) ir_count_reads(stmt->value);
        if (place && stmt->value) {
            ir_count_reads(place);
            const IrExpr *root = ir_root(place);
            if (root->kind == IR_VARIABLE) {
                root->variable->reads--;
                root->variable->writes++;
            }
        } else if (ir_has_blocks(stmt)) {
            count_block(&stmt->body);
            count_block(&stmt->other);
        }
    }
}

void ir_count_uses(IrFunction *function) {
    VEC_EACH (i, function->variables) {
        IrVariable *variable = function->variables.items[i];
        variable->is_addressed = false;
        variable->reads = variable->writes = 0;
    }
    count_block(&function->body);
}

// ---- Control

void ir_push_statements(Arena *arena, IrStmtStack *stack, const IrBlock *block) {
    for (IrStmt *stmt = block->first; stmt; stmt = stmt->next) VEC_PUSH(arena, *stack, stmt);
}

bool ir_is_jump(const IrStmt *stmt) {
    return stmt->kind == IR_BREAK || stmt->kind == IR_CONTINUE || stmt->kind >= IR_GOTO;
}

bool ir_holds_label(const IrBlock *block) {
    for (const IrStmt *stmt = block->first; stmt; stmt = stmt->next) {
        if (stmt->kind == IR_LABEL) return true;
        if (ir_has_blocks(stmt) && (ir_holds_label(&stmt->body) || ir_holds_label(&stmt->other)))
            return true;
    }
    return false;
}

// ---- Copying

static const IrExpr *copy_expr(void *state, const IrExpr *expr) {
    IrCopier *copier = state;
    if (expr->kind == IR_VARIABLE) return copier->variables[expr->variable->id];
    return ir_map_operands(copier->builder, expr, IR_USES_VARIABLE, copy_expr, copier);
}

const IrExpr *ir_copy_expr(IrCopier *copier, const IrExpr *expr) {
    return expr && copier->variables ? copy_expr(copier, expr) : expr;
}

static IrStmt *copied_target(IrCopier *copier, const IrStmt *target) {
    IrStmt **copy = &copier->targets[target->id];
    if (!*copy) *copy = ir_new_label(copier->builder, target->label);
    return *copy;
}

static void copy_into(IrCopier *copier, IrBlock *into, const IrBlock *from) {
    IrBlock *outer = copier->builder->block;
    copier->builder->block = into;
    ir_copy_block(copier, from);
    copier->builder->block = outer;
}

IrStmt *ir_copy_statement(IrCopier *copier, const IrStmt *stmt) {
    if (stmt->kind == IR_LABEL) {
        ir_place_label(copier->builder, copied_target(copier, stmt));
        return copier->targets[stmt->id];
    }
    IrStmt *copy = ir_add_statement(copier->builder, stmt->kind, ir_copy_expr(copier, stmt->value));
    copy->trap = stmt->trap;
    copy->unroll = stmt->unroll;
    if (stmt->kind <= IR_ASSIGN) {
        copy->place = ir_copy_expr(copier, stmt->place);
    } else if (ir_has_blocks(stmt)) {
        if (stmt->kind != IR_IF) copier->targets[stmt->id] = copy;
        copy_into(copier, &copy->body, &stmt->body);
        copy_into(copier, &copy->other, &stmt->other);
    } else if (stmt->target) {
        copy->target = copied_target(copier, stmt->target);
    }
    return copy;
}

void ir_copy_block(IrCopier *copier, const IrBlock *block) {
    for (const IrStmt *stmt = block->first; stmt; stmt = stmt->next) {
        copier->builder->pos = stmt->pos;
        if (!copier->intercept || !copier->intercept(copier, stmt)) ir_copy_statement(copier, stmt);
    }
}

IrFunction *ir_clone_function(IrProgram *program, const IrFunction *source) {
    Arena *arena = &program->context->arena;
    IrFunction *clone = ir_new_function(program, source->name, source->result, source->pos);
    uint32_t id = clone->id;
    *clone = *source;
    clone->id = id;
    clone->is_scanned = false;
    clone->body = (IrBlock){0};
    clone->target_count = 0;
    clone->variables.capacity = source->variables.count;
    clone->variables.items =
        arena_copy(arena, source->variables.items, source->variables.count * sizeof(IrVariable *));
    IrBuilder builder = ir_builder_for(program, clone);
    IrCopier copier = {.builder = &builder};
    copier.targets = ARENA_ARRAY(arena, IrStmt *, source->target_count);
    ir_copy_block(&copier, &source->body);
    return clone;
}

IrVariable *ir_add_variable_like(IrBuilder *builder, const IrVariable *model) {
    IrVariable *variable =
        ir_add_variable(builder->program, builder->function, model->name, model->type);
    variable->alignment = model->alignment;
    return variable;
}
