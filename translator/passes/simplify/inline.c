// Inlines small functions without loops: operators, constructors and accessors.
#include "base/source.h"
#include "passes/simplify/simplify.h"

// In a recursive function, a local whose address is passed on must live on the explicit stack,
// where no driver can keep it in registers. Elsewhere the driver's own inliner does as well.
enum { SIZE_LIMIT = 48, SIZE_LIMIT_IN_RECURSION = 256 };

typedef struct Expansion {
    IrCopier copier; // first, so that the copier's callback can find the rest
    const IrStmt *call;
    IrStmt *block; // what an early return leaves; NULL if the only return is at the end
    const IrStmt *last;
    bool is_library;
} Expansion;

static bool adapt_statement(IrCopier *copier, const IrStmt *stmt) {
    const Expansion *expansion = (Expansion *)copier;
    // What goes wrong in the library is reported at the user's call.
    if (!stmt->pos ||
        (expansion->is_library && source_is_library(copier->builder->program->context, stmt->pos)))
        copier->builder->pos = expansion->call->pos;
    if (stmt->kind == IR_DECLARE) return !copier->variables[stmt->place->variable->id]; // unused
    if (stmt->kind != IR_RETURN) return false;
    const IrStmt *call = expansion->call;
    const IrExpr *value = ir_copy_expr(copier, stmt->value);
    if (value && (call->place || value->traits & IR_HAS_EFFECT))
        ir_add_statement(copier->builder, expansion->block ? IR_ASSIGN : call->kind, value)->place =
            call->place;
    if (stmt != expansion->last) ir_break(copier->builder, expansion->block);
    return true;
}

static void bind_variables(Simplifier *simplifier, const IrExpr *call) {
    IrBuilder *builder = &simplifier->builder;
    const IrFunction *callee = call->function;
    VEC_RESET(simplifier->pipeline->arena, simplifier->substitutes, callee->variables.count);
    VEC_EACH (i, callee->variables) {
        const IrVariable *variable = callee->variables.items[i];
        const IrExpr *argument = i < call->count ? call->operands[i] : NULL;
        bool is_used = variable->reads || variable->writes;
        if (!is_used && !(argument && argument->traits & IR_HAS_EFFECT)) continue;
        if (argument && !variable->writes && !variable->is_addressed && ir_is_fixed(argument) &&
            !ir_is_aggregate(argument->type)) {
            simplifier->substitutes.items[i] = argument;
            continue;
        }
        const IrExpr *place = ir_add_variable_like(builder, variable)->place;
        simplifier->substitutes.items[i] = place;
        if (argument) ir_add_statement(builder, IR_DECLARE, argument)->place = place;
    }
}

static void expand(Simplifier *simplifier, const IrStmt *call, const Summary *summary) {
    const IrFunction *callee = call->value->function;
    bind_variables(simplifier, call->value);
    VEC_RESET(simplifier->pipeline->arena, simplifier->targets, callee->target_count);
    IrBuilder builder = simplifier->builder;
    Expansion expansion = {
        .call = call, .last = callee->body.last, .is_library = summary->is_library};
    expansion.copier = (IrCopier){&builder, simplifier->substitutes.items,
                                  simplifier->targets.items, adapt_statement};
    if (summary->returns_early) {
        if (call->kind == IR_DECLARE)
            ir_add_statement(&builder, IR_DECLARE, NULL)->place = call->place;
        expansion.block = ir_block(&builder);
        builder.block = &expansion.block->body;
    }
    ir_copy_block(&expansion.copier, &callee->body);
}

static void inline_statement(void *state, IrStmt *stmt) {
    Simplifier *simplifier = state;
    IrBuilder *builder = &simplifier->builder;
    const IrFunction *callee = ir_callee(stmt);
    if (callee) {
        const Summary *summary = &simplifier->summaries[callee->id];
        bool is_recursive = simplifier->pipeline->calls.nodes[builder->function->id].is_recursive;
        uint32_t limit = is_recursive ? SIZE_LIMIT_IN_RECURSION : SIZE_LIMIT;
        if (summary->size && summary->size <= limit) {
            expand(simplifier, stmt, summary);
            return;
        }
    }
    ir_append(builder, stmt);
    if (!ir_has_blocks(stmt)) return;
    ir_rewrite_block(builder, &stmt->body, inline_statement, state);
    ir_rewrite_block(builder, &stmt->other, inline_statement, state);
}

void inline_calls(Simplifier *simplifier) {
    IrFunction *function = simplifier->builder.function;
    if (simplifier->pipeline->calls.nodes[function->id].callees.count)
        ir_rewrite_block(&simplifier->builder, &function->body, inline_statement, simplifier);
}

// Stops once the function is too large to inline anywhere.
static void measure(Summary *summary, const IrBlock *block, const IrStmt *last) {
    for (const IrStmt *stmt = block->first; stmt && summary->size <= SIZE_LIMIT_IN_RECURSION;
         stmt = stmt->next) {
        const IrExpr *place = ir_stored_place(stmt);
        summary->size += (stmt->value ? stmt->value->weight : 1) + (place ? place->weight : 0);
        summary->returns_early |= stmt->kind == IR_RETURN && stmt != last;
        if (stmt->kind == IR_LOOP || stmt->kind == IR_LABEL)
            summary->size += SIZE_LIMIT_IN_RECURSION;
        if (!ir_has_blocks(stmt)) continue;
        measure(summary, &stmt->body, last);
        measure(summary, &stmt->other, last);
    }
}

void summarise_function(Simplifier *simplifier) {
    const IrFunction *function = simplifier->builder.function;
    Summary *summary = &simplifier->summaries[function->id];
    if (function->never_inline || simplifier->pipeline->calls.nodes[function->id].is_recursive)
        return;
    summary->size = 1;
    measure(summary, &function->body, function->body.last);
    bool is_small = summary->size <= SIZE_LIMIT_IN_RECURSION;
    summary->is_library = is_small && function->pos &&
                          source_is_library(simplifier->pipeline->context, function->pos);
}
