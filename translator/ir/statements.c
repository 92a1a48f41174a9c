// Makes statements.
#include "base/names.h"
#include "ir/node.h"

void ir_append(IrBuilder *builder, IrStmt *stmt) {
    IrBlock *block = builder->block;
    builder->function->is_scanned = false;
    stmt->next = NULL;
    *(block->last ? &block->last->next : &block->first) = stmt;
    block->last = stmt;
}

void ir_append_block(IrBuilder *builder, IrBlock *block) {
    if (!block->first) return;
    IrBlock *into = builder->block;
    *(into->last ? &into->last->next : &into->first) = block->first;
    into->last = block->last;
    *block = (IrBlock){0};
}

static IrStmt *new_statement(IrBuilder *builder, IrStmtKind kind) {
    bool is_target = kind == IR_LOOP || kind == IR_SWITCH || kind == IR_BLOCK || kind == IR_LABEL;
    size_t size = is_target || kind == IR_IF ? sizeof(IrStmt) : offsetof(IrStmt, body);
    IrStmt *stmt = arena_alloc(&builder->program->context->arena, size);
    stmt->kind = kind;
    stmt->pos = builder->pos;
    if (is_target) stmt->id = builder->function->target_count++;
    return stmt;
}

IrStmt *ir_add_statement(IrBuilder *builder, IrStmtKind kind, const IrExpr *value) {
    IrStmt *stmt = new_statement(builder, kind);
    stmt->value = value;
    ir_append(builder, stmt);
    return stmt;
}

// ---- Data

const IrExpr *ir_declare(IrBuilder *builder, Name name, IrType *type, const IrExpr *value) {
    const IrExpr *place = ir_add_variable(builder->program, builder->function, name, type)->place;
    ir_add_statement(builder, IR_DECLARE, value)->place = place;
    return place;
}

bool ir_is_fixed(const IrExpr *value) {
    if (value->type->is_immutable) return true;
    if (value->kind != IR_ADDRESS) return ir_is_constant(value) || value->kind == IR_STRING;
    const IrExpr *place = value->operands[0];
    while (place->kind == IR_FIELD ||
           (place->kind == IR_ELEMENT && ir_is_constant(place->operands[1])))
        place = place->operands[0];
    return place->kind == IR_VARIABLE || place->kind == IR_GLOBAL;
}

const IrExpr *ir_snapshot(IrBuilder *builder, const IrExpr *value) {
    return ir_is_fixed(value) ? value : ir_declare(builder, NAME_NONE, value->type, value);
}

void ir_assign(IrBuilder *builder, const IrExpr *place, const IrExpr *value) {
    ir_add_statement(builder, IR_ASSIGN, value)->place = place;
}

static IrType *bytes_pointer_like(IrProgram *program, const IrExpr *pointer, uint64_t size) {
    return ir_pointer_type_in(program, ir_bytes_type(program, size), pointer->type->space);
}

void ir_copy_bytes(IrBuilder *builder, const IrExpr *to, const IrExpr *from, uint64_t size) {
    if (!size) return;
    to = ir_cast(builder, bytes_pointer_like(builder->program, to, size), to);
    from = ir_cast(builder, bytes_pointer_like(builder->program, from, size), from);
    ir_assign(builder, ir_deref(builder, to), ir_deref(builder, from));
}

void ir_zero_bytes(IrBuilder *builder, const IrExpr *to, uint64_t size) {
    if (!size) return;
    bool is_whole_object = to->kind == IR_ADDRESS && to->type->element->size == size &&
                           to->operands[0]->kind == IR_VARIABLE;
    if (!is_whole_object)
        to = ir_object_cast(builder, bytes_pointer_like(builder->program, to, size), to, NULL);
    ir_assign(builder, ir_deref(builder, to), ir_zero(builder, to->type->element));
}

static const IrExpr *keep_result(IrBuilder *builder, const IrExpr *call) {
    if (call->type->kind != IR_TYPE_VOID) return ir_declare(builder, NAME_NONE, call->type, call);
    ir_assign(builder, NULL, call);
    return NULL;
}

const IrExpr *ir_call(IrBuilder *builder, IrFunction *function, const IrExpr *const *arguments) {
    return keep_result(builder, ir_call_value(builder, function, arguments));
}

const IrExpr *ir_call_builtin(IrBuilder *builder, Name name, IrType *result,
                              const IrExpr *const *arguments, uint32_t count) {
    IrExpr *call = ir_builtin_node(builder->program, name, result, arguments, count);
    call->traits |= IR_HAS_EFFECT | IR_READS_MEMORY;
    return keep_result(builder, call);
}

// ---- Control

IrStmt *ir_if(IrBuilder *builder, const IrExpr *condition) {
    return ir_add_statement(builder, IR_IF, condition);
}

IrStmt *ir_loop(IrBuilder *builder) {
    return ir_add_statement(builder, IR_LOOP, NULL);
}

IrStmt *ir_switch(IrBuilder *builder, const IrExpr *value) {
    return ir_add_statement(builder, IR_SWITCH, value);
}

IrStmt *ir_block(IrBuilder *builder) {
    return ir_add_statement(builder, IR_BLOCK, NULL);
}

IrBuilder ir_counting_loop(IrBuilder *builder, uint64_t count, const IrExpr **index) {
    IrType *type = builder->program->basic[count > INT32_MAX ? IR_LONG : IR_INT];
    IrBuilder inner = *builder;
    inner.block = &ir_block(builder)->body;
    *index =
        ir_declare(&inner, name_of(builder->program->context, "i"), type, ir_zero(builder, type));
    IrStmt *loop = ir_loop(&inner);
    inner.block = &loop->other;
    ir_assign(&inner, *index, ir_binary(builder, IR_ADD, *index, ir_integer(builder, type, 1)));
    inner.block = &loop->body;
    ir_break_unless(&inner, loop,
                    ir_binary(builder, IR_LESS, *index, ir_integer(builder, type, count)));
    return inner;
}

void ir_case(IrBuilder *builder, IrStmt *switch_stmt, const IrExpr *value) {
    if (builder->block == &switch_stmt->body) {
        ir_add_statement(builder, IR_CASE, value);
        return;
    }
    IrStmt *label = ir_new_label(builder, name_of(builder->program->context, "nested_case"));
    ir_place_label(builder, label);
    IrBlock rest = switch_stmt->body;
    IrBuilder front = *builder;
    front.block = &switch_stmt->body;
    switch_stmt->body = (IrBlock){0};
    ir_add_statement(&front, IR_CASE, value);
    ir_goto(&front, label);
    ir_append_block(&front, &rest);
}

void ir_break(IrBuilder *builder, IrStmt *target) {
    ir_add_statement(builder, IR_BREAK, NULL)->target = target;
}

void ir_break_unless(IrBuilder *builder, IrStmt *target, const IrExpr *condition) {
    if (ir_is_integer(condition, 1)) return;
    IrBuilder inner = *builder;
    if (!ir_is_integer(condition, 0))
        inner.block = &ir_if(builder, ir_unary(builder, IR_NOT, condition))->body;
    ir_break(&inner, target);
}

void ir_continue(IrBuilder *builder, IrStmt *loop) {
    ir_add_statement(builder, IR_CONTINUE, NULL)->target = loop;
}

IrStmt *ir_new_label(IrBuilder *builder, Name name) {
    IrStmt *label = new_statement(builder, IR_LABEL);
    label->label = name;
    return label;
}

void ir_place_label(IrBuilder *builder, IrStmt *label) {
    ir_append(builder, label);
}

void ir_goto(IrBuilder *builder, IrStmt *label) {
    ir_add_statement(builder, IR_GOTO, NULL)->target = label;
}

void ir_return(IrBuilder *builder, const IrExpr *value) {
    ir_add_statement(builder, IR_RETURN, value);
}

void ir_trap(IrBuilder *builder, IrTrap cause, const IrExpr *message) {
    ir_add_statement(builder, IR_TRAP, message)->trap = cause;
}

void ir_exit(IrBuilder *builder, const IrExpr *status) {
    ir_add_statement(builder, IR_EXIT, status);
}
