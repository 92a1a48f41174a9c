// Holds values across effects, and inserts statements at earlier points.
#include "lower/sequence.h"

#include "base/names.h"

// Larger expressions are copied unexamined, or a long chain of operands would take quadratic time.
enum { MAX_STABLE_WEIGHT = 32 };

void mark_fixed(Body *body, const IrExpr *variable) {
    uint32_t id = variable->variable->id;
    while (body->is_fixed.count <= id) VEC_PUSH(body->lowering->arena, body->is_fixed, false);
    body->is_fixed.items[id] = true;
}

static bool is_stable(const Body *body, const IrExpr *value);

static bool is_stable_place(const Body *body, const IrExpr *place) {
    switch (place->kind) {
    case IR_DEREF: return is_stable(body, place->operands[0]);
    case IR_FIELD: return is_stable_place(body, place->operands[0]);
    case IR_ELEMENT:
        return is_stable_place(body, place->operands[0]) && is_stable(body, place->operands[1]);
    default: return true;
    }
}

// Lowering names every variable that it changes after the first use.
static bool is_stable(const Body *body, const IrExpr *value) {
    if (value->kind == IR_VARIABLE) {
        uint32_t id = value->variable->id;
        return !value->variable->name || (id < body->is_fixed.count && body->is_fixed.items[id]);
    }
    if (value->kind == IR_ADDRESS) return is_stable_place(body, value->operands[0]);
    if (ir_is_place(value) || value->weight > MAX_STABLE_WEIGHT) return false;
    for (uint32_t i = 0; i < value->count; i++)
        if (!is_stable(body, value->operands[i])) return false;
    return true;
}

const IrExpr *pin_value(Body *body, const IrExpr *value) {
    return is_stable(body, value) ? value : ir_snapshot(&body->ir, value);
}

const IrExpr *pin_place(Body *body, const IrExpr *place) {
    if (is_stable_place(body, place)) return place;
    if (place->kind == IR_DEREF) return ir_deref(&body->ir, pin_value(body, place->operands[0]));
    const IrExpr *whole = pin_place(body, place->operands[0]);
    if (place->kind == IR_FIELD) return ir_field(&body->ir, whole, place->field);
    return ir_element(&body->ir, whole, pin_value(body, place->operands[1]));
}

const IrExpr *reusable_value(Body *body, const IrExpr *value) {
    return value->kind == IR_VARIABLE ? value : ir_snapshot(&body->ir, value);
}

void insert_block(Anchor anchor, IrBlock *block) {
    if (!block->first) return;
    IrStmt **link = anchor.after ? &anchor.after->next : &anchor.block->first;
    block->last->next = *link;
    if (!*link) anchor.block->last = block->last;
    *link = block->first;
}

static const IrExpr *pin_at(Body *body, Held held, const IrExpr *(*pin)(Body *, const IrExpr *)) {
    if (held.anchor.block->last == held.anchor.after) return held.value;
    IrBlock copies = {0};
    IrBlock *outer = enter_block(body, &copies);
    const IrExpr *pinned = pin(body, held.value);
    enter_block(body, outer);
    insert_block(held.anchor, &copies);
    return pinned;
}

const IrExpr *held_value(Body *body, Held held) {
    return pin_at(body, held, pin_value);
}

const IrExpr *held_place(Body *body, Held held) {
    return pin_at(body, held, pin_place);
}

const IrExpr *declare_at(Body *body, Anchor anchor, Name name, IrType *type, const IrExpr *value) {
    IrBlock declaration = {0};
    IrBlock *outer = enter_block(body, &declaration);
    const IrExpr *place = ir_declare(&body->ir, name, type, value);
    enter_block(body, outer);
    insert_block(anchor, &declaration);
    return place;
}

bool has_jumped(const Body *body) {
    const IrStmt *last = body->ir.block->last;
    if (!last) return false;
    return last->kind == IR_RETURN || last->kind == IR_BREAK || last->kind == IR_CONTINUE ||
           last->kind == IR_GOTO;
}

void begin_branch(Body *body, Branch *branch) {
    *branch = (Branch){.start = anchor_here(body)};
    if (!body->branch_point) body->branch_point = &branch->start;
    enter_block(body, &branch->block);
}

void end_branch(Body *body, Branch *branch) {
    if (body->branch_point == &branch->start) body->branch_point = NULL;
    enter_block(body, branch->start.block);
}

void append_if(Body *body, const IrExpr *condition, IrBlock *block, IrBlock *other) {
    if (!block->first) {
        if (other && other->first)
            append_if(body, ir_unary(&body->ir, IR_NOT, condition), other, NULL);
        return;
    }
    IrStmt *statement = ir_if(&body->ir, condition);
    statement->body = *block;
    if (other) statement->other = *other;
}

static void step_index(Body *body, const IrExpr *index, IrOp op) {
    ir_assign(&body->ir, index, ir_binary(&body->ir, op, index, basic_constant(body, IR_ULONG, 1)));
}

static const IrExpr *declare_index(Body *body, const IrExpr *first) {
    return ir_declare(&body->ir, name_of(body->lowering->context, "index"), first->type, first);
}

CountedLoop begin_upward_loop(Body *body, const IrExpr *first, const IrExpr *end) {
    IrBlock *outer = enter_block(body, &ir_block(&body->ir)->body);
    const IrExpr *index = declare_index(body, first);
    IrStmt *loop = ir_loop(&body->ir);
    enter_block(body, &loop->other);
    step_index(body, index, IR_ADD);
    enter_block(body, &loop->body);
    ir_break_unless(&body->ir, loop, ir_binary(&body->ir, IR_LESS, index, end));
    return (CountedLoop){index, outer};
}

CountedLoop begin_downward_loop(Body *body, const IrExpr *end) {
    IrBlock *outer = enter_block(body, &ir_block(&body->ir)->body);
    const IrExpr *index = declare_index(body, end);
    IrStmt *loop = ir_loop(&body->ir);
    enter_block(body, &loop->body);
    ir_break_unless(&body->ir, loop,
                    ir_binary(&body->ir, IR_GREATER, index, basic_constant(body, IR_ULONG, 0)));
    step_index(body, index, IR_SUBTRACT);
    return (CountedLoop){index, outer};
}

void end_counted_loop(Body *body, CountedLoop loop) {
    enter_block(body, loop.outer);
}

const IrExpr *begin_null_test(Body *body, NullTest *test, const IrExpr *pointer) {
    test->pointer = reusable_value(body, pointer);
    test->block = (IrBlock){0};
    test->outer = enter_block(body, &test->block);
    return test->pointer;
}

const IrExpr *end_null_test(Body *body, NullTest *test, const IrExpr *value) {
    IrBuilder *builder = &body->ir;
    const IrExpr *is_set =
        ir_binary(builder, IR_NOT_EQUAL, test->pointer, ir_zero(builder, test->pointer->type));
    enter_block(body, test->outer);
    const IrExpr *result = NULL;
    if (value) {
        const IrExpr *null = ir_zero(builder, value->type);
        if (!test->block.first) return ir_select(builder, is_set, value, null);
        result = ir_declare(builder, NAME_NONE, value->type, null);
        enter_block(body, &test->block);
        ir_assign(builder, result, value);
        enter_block(body, test->outer);
    }
    append_if(body, is_set, &test->block, NULL);
    return result;
}
