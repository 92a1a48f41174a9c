// Turns a small struct variable into one variable for each scalar in it, where its address is not
// taken and it is never passed or returned whole.
#include "base/names.h"
#include "passes/simplify/simplify.h"

enum { LARGEST_SPLIT_BYTES = 64 }; // one bit of a mask each
enum { UNJUDGED, SPLITTABLE, UNSPLITTABLE };

struct Part {
    const IrExpr *scalar;
    Part *fields;
};

// Whether the type is scalars only, of which none overlap.
static bool claim_bytes(const IrType *type, uint64_t offset, uint64_t *claimed) {
    if (type->kind == IR_TYPE_ARRAY) return false;
    if (type->kind == IR_TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->field_count; i++)
            if (!claim_bytes(type->fields[i].type, offset + type->fields[i].offset, claimed))
                return false;
        return true;
    }
    if (offset + type->size > LARGEST_SPLIT_BYTES) return false;
    uint64_t bytes = UINT64_MAX >> (LARGEST_SPLIT_BYTES - type->size) << offset;
    bool is_free = !(*claimed & bytes);
    *claimed |= bytes;
    return is_free;
}

static bool is_splittable(Simplifier *simplifier, const IrType *type) {
    uint8_t *verdict = &simplifier->split_verdicts[type->id];
    uint64_t claimed = 0;
    if (*verdict == UNJUDGED)
        *verdict = type->size <= LARGEST_SPLIT_BYTES && claim_bytes(type, 0, &claimed)
                       ? SPLITTABLE
                       : UNSPLITTABLE;
    return *verdict == SPLITTABLE;
}

// ---- Choosing

static void keep_whole(Simplifier *simplifier, const IrExpr *expr) {
    if (!expr || !ir_is_aggregate(expr->type)) return;
    const IrExpr *root = ir_root(expr);
    if (root->kind == IR_VARIABLE) simplifier->parts.items[root->variable->id] = NULL;
}

static void note_whole_uses(void *state, IrStmt *stmt) {
    if (stmt->kind == IR_RETURN) keep_whole(state, stmt->value);
    if (!ir_callee(stmt)) return;
    keep_whole(state, stmt->place);
    for (uint32_t i = 0; i < stmt->value->count; i++) keep_whole(state, stmt->value->operands[i]);
}

// A scalar keeps the name of its own field: `x`, not `hit_point_x`, which would cost a lookup each.
static void make_parts(Simplifier *simplifier, Part *part, IrType *type, Name name) {
    IrBuilder *builder = &simplifier->builder;
    if (type->kind != IR_TYPE_STRUCT) {
        part->scalar = ir_add_variable(builder->program, builder->function, name, type)->place;
        return;
    }
    part->fields = ARENA_ARRAY(simplifier->pipeline->arena, Part, type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++)
        make_parts(simplifier, &part->fields[i], type->fields[i].type, type->fields[i].name);
}

// ---- Rewriting

static const Part *part_of(const Simplifier *simplifier, const IrExpr *expr) {
    if (expr->kind == IR_VARIABLE) return simplifier->parts.items[expr->variable->id];
    const Part *whole = expr->kind == IR_FIELD ? part_of(simplifier, expr->operands[0]) : NULL;
    return whole ? &whole->fields[expr->field->id - expr->operands[0]->type->fields[0].id] : NULL;
}

static const IrExpr *rewrite(void *state, const IrExpr *expr) {
    Simplifier *simplifier = state;
    const Part *part = part_of(simplifier, expr);
    return part ? part->scalar
                : ir_map_operands(&simplifier->builder, expr, IR_USES_VARIABLE, rewrite, state);
}

// The same place, whatever the stores of a copy do to what it is found from.
static const IrExpr *pinned(Simplifier *simplifier, const IrExpr *place) {
    IrBuilder *builder = &simplifier->builder;
    if (!place->count) return place;
    const IrExpr *operands[2] = {place->kind == IR_DEREF
                                     ? ir_snapshot(builder, rewrite(simplifier, place->operands[0]))
                                     : pinned(simplifier, place->operands[0])};
    if (place->kind == IR_ELEMENT)
        operands[1] = ir_snapshot(builder, rewrite(simplifier, place->operands[1]));
    return ir_rebuild(builder, place, operands);
}

// One side of a copy: a part, a place, or with neither, zero.
typedef struct Side {
    const Part *part;
    const IrExpr *place;
} Side;

static Side side_of(Simplifier *simplifier, const IrExpr *expr) {
    const Part *part = part_of(simplifier, expr);
    return (Side){part, part || !ir_is_place(expr) ? NULL : pinned(simplifier, expr)};
}

static Side field_of(IrBuilder *builder, Side whole, const IrType *type, uint32_t index) {
    if (whole.part) return (Side){.part = &whole.part->fields[index]};
    return (Side){.place =
                      whole.place ? ir_field(builder, whole.place, &type->fields[index]) : NULL};
}

static void copy_scalars(IrBuilder *builder, IrStmtKind kind, IrType *type, Side to, Side from) {
    if (type->kind == IR_TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->field_count; i++)
            copy_scalars(builder, kind, type->fields[i].type, field_of(builder, to, type, i),
                         field_of(builder, from, type, i));
        return;
    }
    const IrExpr *value = from.part ? from.part->scalar : from.place;
    ir_add_statement(builder, kind, value ? value : ir_zero(builder, type))->place =
        to.part ? to.part->scalar : to.place;
}

static void declare_scalars(IrBuilder *builder, const IrType *type, const Part *part) {
    if (part->scalar) ir_add_statement(builder, IR_DECLARE, NULL)->place = part->scalar;
    for (uint32_t i = 0; i < type->field_count; i++)
        declare_scalars(builder, type->fields[i].type, &part->fields[i]);
}

// Returns false unless the statement declares or copies a struct that is split.
static bool split_store(Simplifier *simplifier, const IrStmt *stmt) {
    IrBuilder *builder = &simplifier->builder;
    const IrExpr *value = stmt->value;
    const Part *target = stmt->place ? part_of(simplifier, stmt->place) : NULL;
    if (!value) {
        if (target) declare_scalars(builder, stmt->place->type, target);
        return target;
    }
    if (value->type->kind != IR_TYPE_STRUCT || (!target && !part_of(simplifier, value)))
        return false;
    if (!stmt->place) return true;
    if (!target && stmt->kind == IR_DECLARE)
        ir_add_statement(builder, IR_DECLARE, NULL)->place = stmt->place;
    Side from = side_of(simplifier, value);
    Side to = side_of(simplifier, stmt->place);
    copy_scalars(builder, target ? stmt->kind : IR_ASSIGN, value->type, to, from);
    return true;
}

static void split_statement(void *state, IrStmt *stmt) {
    Simplifier *simplifier = state;
    if (stmt->kind <= IR_ASSIGN && split_store(simplifier, stmt)) return;
    if (stmt->value) stmt->value = rewrite(state, stmt->value);
    if (ir_stored_place(stmt)) stmt->place = rewrite(state, stmt->place);
    ir_append(&simplifier->builder, stmt);
    if (!ir_has_blocks(stmt)) return;
    ir_rewrite_block(&simplifier->builder, &stmt->body, split_statement, state);
    ir_rewrite_block(&simplifier->builder, &stmt->other, split_statement, state);
}

bool split_structs(Simplifier *simplifier) {
    IrFunction *function = simplifier->builder.function;
    Arena *arena = simplifier->pipeline->arena;
    uint32_t count = function->variables.count;
    VEC_RESET(arena, simplifier->parts, count);
    Part **parts = simplifier->parts.items;
    bool has_candidate = false;
    for (uint32_t i = function->parameter_count; i < count; i++) {
        const IrVariable *variable = function->variables.items[i];
        if (variable->type->kind != IR_TYPE_STRUCT || variable->is_addressed || !variable->reads ||
            !is_splittable(simplifier, variable->type))
            continue;
        parts[i] = ARENA_NEW(arena, Part);
        has_candidate = true;
    }
    if (!has_candidate) return false;

    ir_visit_statements(&function->body, note_whole_uses, simplifier);
    bool has_split = false;
    for (uint32_t i = 0; i < count; i++) {
        if (!parts[i]) continue;
        make_parts(simplifier, parts[i], function->variables.items[i]->type, NAME_NONE);
        has_split = true;
    }
    if (has_split)
        ir_rewrite_block(&simplifier->builder, &function->body, split_statement, simplifier);
    return has_split;
}
