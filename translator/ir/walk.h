// Walking, rewriting and copying IR.
#ifndef CLF_IR_WALK_H
#define CLF_IR_WALK_H

#include "ir/build.h"

// Makes a vector hold `length` zeroed items.
#define VEC_RESET(arena, vec, length)                                                         \
    do {                                                                                      \
        (vec).count = (length);                                                               \
        while ((vec).capacity <= (vec).count)                                                 \
            (vec).items = vec_grow(arena, (vec).items, &(vec).capacity, sizeof *(vec).items); \
        memset((vec).items, 0, (vec).count * sizeof *(vec).items);                            \
    } while (0)

// Calls `visit` on every statement, each before those inside it.
void ir_visit_statements(const IrBlock *block, void (*visit)(void *state, IrStmt *stmt),
                         void *state);

// Calls `visit` on every node that has one of `traits`, each before its operands.
void ir_visit_nodes(const IrExpr *expr, unsigned traits,
                    void (*visit)(void *state, const IrExpr *node), void *state);

typedef const IrExpr *IrMapper(void *state, const IrExpr *expr);

// `expr` with each operand that has one of `traits` mapped; the same node if none changes.
const IrExpr *ir_map_operands(IrBuilder *builder, const IrExpr *expr, unsigned traits,
                              IrMapper *map, void *state);

// Empties `block` and hands each of its statements to `rewrite`, with the builder set to append to
// the block at the statement's position. What is not appended again is gone.
void ir_rewrite_block(IrBuilder *builder, IrBlock *block,
                      void (*rewrite)(void *state, IrStmt *stmt), void *state);

// Sets `reads`, `writes` and `is_addressed` of every variable. Taking an address is a read.
void ir_count_uses(IrFunction *function);

// These keep the counts right as an expression gains or loses a use.
void ir_count_reads(const IrExpr *expr);
void ir_uncount_reads(const IrExpr *expr);

// Takes back what a statement's own expressions added to the counts.
void ir_uncount_statement(const IrStmt *stmt);

// A stack of statements, for working through a block backwards.
typedef VEC(IrStmt *) IrStmtStack;

void ir_push_statements(Arena *arena, IrStmtStack *stack, const IrBlock *block);

bool ir_is_jump(const IrStmt *stmt); // control does not reach the next statement from it
bool ir_holds_label(const IrBlock *block);

// Copies statements into the builder's function.
typedef struct IrCopier IrCopier;
struct IrCopier {
    IrBuilder *builder;
    const IrExpr **variables; // what stands for each source variable; NULL to share them all
    IrStmt **targets;         // zeroed, one for each target of the source

    // Optional. Returns whether it has dealt with the statement itself.
    bool (*intercept)(IrCopier *copier, const IrStmt *stmt);
};

const IrExpr *ir_copy_expr(IrCopier *copier, const IrExpr *expr); // NULL stays NULL
void ir_copy_block(IrCopier *copier, const IrBlock *block);
IrStmt *ir_copy_statement(IrCopier *copier, const IrStmt *stmt); // does not intercept this one

// A function with its own statements that shares the variables and expressions of `source`.
IrFunction *ir_clone_function(IrProgram *program, const IrFunction *source);

// A new variable with the name, type and alignment of `model`.
IrVariable *ir_add_variable_like(IrBuilder *builder, const IrVariable *model);

static inline IrBuilder ir_builder_for(IrProgram *program, IrFunction *function) {
    return (IrBuilder){.program = program, .function = function, .block = &function->body};
}

// Puts the statements of `front` before those of `block`.
static inline void ir_prepend_block(IrBlock *block, IrBlock front) {
    if (!front.first) return;
    front.last->next = block->first;
    block->first = front.first;
    if (!block->last) block->last = front.last;
}

// A builder that appends to another block.
static inline IrBuilder ir_builder_in(const IrBuilder *builder, IrBlock *block) {
    return (IrBuilder){builder->program, builder->function, block, builder->pos};
}

// The function that a statement calls, or NULL.
static inline IrFunction *ir_callee(const IrStmt *stmt) {
    return stmt->value && stmt->value->kind == IR_CALL ? stmt->value->function : NULL;
}

// The traits of a statement's own expressions.
static inline unsigned ir_statement_traits(const IrStmt *stmt) {
    const IrExpr *place = ir_stored_place(stmt);
    return (stmt->value ? stmt->value->traits : 0U) | (place ? place->traits : 0U);
}

#endif
