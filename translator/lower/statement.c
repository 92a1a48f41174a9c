// Lowers statements, with the destructors that each jump has to run.
#include "lower/statement.h"

#include "lower/cleanup.h"
#include "lower/expression.h"
#include "lower/group_objects.h"
#include "lower/lifetimes.h"
#include "lower/sequence.h"

// A goto that came before its label, and so could not know which objects it leaves behind.
typedef struct ForwardJump {
    Anchor anchor;
    const Cleanup *cleanups;
} ForwardJump;

typedef struct LabelInfo {
    const IrFunction *function; // a constructor's body may be lowered twice
    IrStmt *statement;
    bool is_placed;
    const Cleanup *cleanups;
    VEC(ForwardJump) jumps;
} LabelInfo;

static void lower_full_effects(Body *body, const Expr *expr) {
    FullExpression outer = begin_full_expression(body);
    lower_effects(body, expr);
    end_full_expression(body, outer);
}

static const IrExpr *lower_full_value(Body *body, const Expr *expr) {
    FullExpression outer = begin_full_expression(body);
    Held value = hold_value(body, lower_value(body, expr));
    end_full_expression(body, outer);
    return held_value(body, value);
}

static void lower_declaration(Body *body, Variable *variable) {
    if (variable->storage == STORAGE_GROUP) {
        construct_group_object(body, variable);
        return;
    }
    if (variable->storage != STORAGE_AUTOMATIC) {
        if (variable->function) initialize_local_static(body, variable);
        return;
    }
    FullExpression outer = begin_full_expression(body);
    lower_local(body, variable);
    end_full_expression(body, outer);
}

static void lower_block_into(Body *body, IrBlock *destination, const Stmt *block) {
    IrBlock *outer = enter_block(body, destination);
    lower_block(body, block);
    enter_block(body, outer);
}

static void lower_if(Body *body, const Stmt *stmt) {
    IrStmt *branch = ir_if(&body->ir, lower_full_value(body, stmt->branch.condition));
    lower_block_into(body, &branch->body, stmt->branch.if_true);
    if (stmt->branch.if_false) lower_block_into(body, &branch->other, stmt->branch.if_false);
}

static void leave_unless(Body *body, const Expr *condition) {
    if (!condition) return;
    const IrExpr *goes_on = lower_full_value(body, condition);
    if (goes_on->kind == IR_INTEGER && goes_on->integer) return;
    if (body->locals == body->on_break.cleanups) {
        ir_break_unless(&body->ir, body->on_break.statement, goes_on);
        return;
    }
    IrStmt *ending = ir_if(&body->ir, ir_unary(&body->ir, IR_NOT, goes_on));
    IrBlock *outer = enter_block(body, &ending->body);
    run_cleanups(body, body->locals, body->on_break.cleanups);
    ir_break(&body->ir, body->on_break.statement);
    enter_block(body, outer);
}

// What a condition declares is still in use during the step, after the loop's body has ended.
// Without a declaration of their own, its IR variables last as long as the call.
static void lower_loop_variable(Body *body, Variable *variable) {
    IrBlock start = {0};
    IrBlock *outer = enter_block(body, &start);
    lower_declaration(body, variable);
    enter_block(body, outer);
    for (IrStmt *stmt = start.first, *next; stmt; stmt = next) {
        next = stmt->next;
        if (stmt->kind == IR_DECLARE && !stmt->value) continue;
        if (stmt->kind == IR_DECLARE) stmt->kind = IR_ASSIGN;
        ir_append(&body->ir, stmt);
    }
}

static void lower_loop(Body *body, const Stmt *stmt) {
    Exit outer_break = body->on_break;
    Exit outer_continue = body->on_continue;
    IrStmt *loop = ir_loop(&body->ir);
    loop->unroll = stmt->loop.unroll < IR_UNROLL_FULLY ? stmt->loop.unroll : IR_UNROLL_FULLY;
    IrBlock *outer = enter_block(body, &loop->body);
    body->on_break = (Exit){loop, body->locals};
    if (stmt->loop.variable) lower_loop_variable(body, stmt->loop.variable);
    if (!stmt->loop.tests_last) leave_unless(body, stmt->loop.condition);
    body->on_continue = (Exit){loop, body->locals};
    lower_block(body, stmt->loop.body);

    enter_block(body, &loop->other);
    if (stmt->loop.step) lower_full_effects(body, stmt->loop.step);
    run_cleanups(body, body->locals, body->on_break.cleanups);
    body->locals = body->on_break.cleanups;
    if (stmt->loop.tests_last) leave_unless(body, stmt->loop.condition);
    enter_block(body, outer);
    body->on_break = outer_break;
    body->on_continue = outer_continue;
}

static void lower_switch(Body *body, const Stmt *stmt) {
    Exit outer_break = body->on_break;
    IrStmt *outer_selection = body->selection;
    body->selection = ir_switch(&body->ir, lower_full_value(body, stmt->selection.value));
    body->on_break = (Exit){body->selection, body->locals};
    lower_block_into(body, &body->selection->body, stmt->selection.body);
    body->on_break = outer_break;
    body->selection = outer_selection;
}

static LabelInfo *label_info(Body *body, Label *label) {
    LabelInfo *info = label->lowered;
    if (info && info->function == body->ir.function) return info;
    label->lowered = info = ARENA_NEW(body->lowering->arena, LabelInfo);
    info->function = body->ir.function;
    info->statement = ir_new_label(&body->ir, label->name);
    return info;
}

// A jump passes no initialisation, so what is pending at a label is pending at every goto to it.
static void lower_label(Body *body, Label *label) {
    LabelInfo *info = label_info(body, label);
    info->is_placed = true;
    info->cleanups = body->locals;
    VEC_EACH (i, info->jumps) {
        IrBlock destruction = {0};
        IrBlock *outer = enter_block(body, &destruction);
        run_cleanups(body, info->jumps.items[i].cleanups, info->cleanups);
        enter_block(body, outer);
        insert_block(info->jumps.items[i].anchor, &destruction);
    }
    ir_place_label(&body->ir, info->statement);
}

static void lower_goto(Body *body, Label *label) {
    LabelInfo *info = label_info(body, label);
    if (info->is_placed)
        run_cleanups(body, body->locals, info->cleanups);
    else if (body->locals)
        VEC_PUSH(body->lowering->arena, info->jumps,
                 (ForwardJump){anchor_here(body), body->locals});
    ir_goto(&body->ir, info->statement);
}

// The named result lives on in the caller.
static void destroy_all_but_result(Body *body) {
    const Variable *result = body->routine->source->named_result;
    for (const Cleanup *cleanup = body->locals; cleanup; cleanup = cleanup->outer)
        if (!result || cleanup->place != result->lowered)
            run_cleanups(body, cleanup, cleanup->outer);
}

static void lower_return(Body *body, const Stmt *stmt) {
    const Function *source = body->routine->source;
    const Type *type = source->decl.type->target;
    FullExpression outer = begin_full_expression(body);
    Held value = {0};
    if (type->kind == TYPE_VOID) {
        if (stmt->value) lower_effects(body, stmt->value);
    } else if (!body->result) {
        value = hold_value(body, lower_initial_value(body, type, stmt->value));
    } else if (!source->named_result) {
        lower_into_place(body, ir_deref(&body->ir, body->result), type, stmt->value);
    }
    end_full_expression(body, outer);
    destroy_all_but_result(body);
    if (leave_through_group_objects(body)) return;
    if (source->is_kernel) note_end_of_work_item(body);
    ir_return(&body->ir, value.value ? held_value(body, value) : NULL);
}

static void lower_statement(Body *body, const Stmt *stmt) {
    IrBuilder *builder = &body->ir;
    builder->pos = stmt->pos;
    switch (stmt->kind) {
    case STMT_BLOCK: lower_block_into(body, &ir_block(builder)->body, stmt); break;
    case STMT_EXPRESSION: lower_full_effects(body, stmt->value); break;
    case STMT_DECLARATION: lower_declaration(body, stmt->variable); break;
    case STMT_IF: lower_if(body, stmt); break;
    case STMT_LOOP: lower_loop(body, stmt); break;
    case STMT_SWITCH: lower_switch(body, stmt); break;
    case STMT_CASE:
        ir_case(builder, body->selection,
                ir_integer(builder, body->selection->value->type, stmt->case_value));
        break;
    case STMT_DEFAULT: ir_case(builder, body->selection, NULL); break;
    case STMT_LABEL: lower_label(body, stmt->label); break;
    case STMT_GOTO: lower_goto(body, stmt->label); break;
    case STMT_BREAK:
        run_cleanups(body, body->locals, body->on_break.cleanups);
        ir_break(builder, body->on_break.statement);
        break;
    case STMT_CONTINUE:
        run_cleanups(body, body->locals, body->on_continue.cleanups);
        ir_continue(builder, body->on_continue.statement);
        break;
    case STMT_RETURN: lower_return(body, stmt); break;
    }
}

void lower_block(Body *body, const Stmt *block) {
    const Cleanup *outer = body->locals;
    for (const Stmt *stmt = block->first; stmt; stmt = stmt->next) lower_statement(body, stmt);
    if (!has_jumped(body)) run_cleanups(body, body->locals, outer);
    body->locals = outer;
}
