// Checks that IR keeps the rules of ir.h and build.h.
#include "ir/verify.h"

#include "base/diagnostics.h"
#include "base/names.h"
#include "ir/node.h"
#include "ir/print.h"

typedef struct Verifier {
    const IrProgram *program;
    const IrFunction *function;
    const char *stage;
    bool is_folded;
    Pos pos;
    const IrStmt **visible; // by id: the enclosing targets, and every placed label
    bool *is_out_of_scope;  // by variable ID
    VEC(const IrStmt *) gotos;
} Verifier;

static void require(Verifier *verifier, bool holds, const char *rule, const IrExpr *expr) {
    if (holds) return;
    Context *context = verifier->program->context;
    Text text = {.arena = &context->arena};
    if (expr) ir_print_expr(context, expr, &text);
    diag_error(context, verifier->pos ? verifier->pos : verifier->function->pos,
               "internal error after %s, in %s: %s %s", verifier->stage,
               name_text(context, verifier->function->name), rule, text_string(&text));
}

static bool is_arithmetic(const IrType *type) {
    return type->kind == IR_TYPE_FLOAT || type->kind == IR_TYPE_VECTOR ||
           (type->kind == IR_TYPE_INTEGER && type->size >= 4);
}

static bool is_scalar(const IrType *type) {
    return type->kind != IR_TYPE_VOID && !ir_is_aggregate(type);
}

static bool is_valid_binary(const IrExpr *expr) {
    const IrType *left = expr->operands[0]->type;
    const IrType *right = expr->operands[1]->type;
    if (left->kind == IR_TYPE_VECTOR) return left == right && expr->op < IR_AND;
    if (expr->op == IR_SHIFT_LEFT || expr->op == IR_SHIFT_RIGHT)
        return is_arithmetic(left) && left->kind == IR_TYPE_INTEGER && right->kind == left->kind;
    if (left != right) return false;
    if (expr->op >= IR_AND) return left->kind == IR_TYPE_BOOL;
    if (ir_is_comparison(expr->op)) return is_scalar(left);
    if (left->kind == IR_TYPE_POINTER) return expr->op == IR_SUBTRACT && left->element->size;
    return is_arithmetic(left) && (expr->op <= IR_DIVIDE || left->kind == IR_TYPE_INTEGER);
}

static bool is_valid_cast(const IrType *to, const IrType *from) {
    if (!to->size || !from->size || to->kind > IR_TYPE_POINTER || from->kind > IR_TYPE_POINTER)
        return false;
    if (to->kind == IR_TYPE_POINTER && from->kind == IR_TYPE_POINTER)
        return to->space == from->space;
    bool has_pointer = to->kind == IR_TYPE_POINTER || from->kind == IR_TYPE_POINTER;
    return !has_pointer || (to->kind != IR_TYPE_FLOAT && from->kind != IR_TYPE_FLOAT);
}

static bool has_field(const IrType *type, const IrField *field) {
    return type->field_count && field->id >= type->fields[0].id &&
           field->id <= type->fields[type->field_count - 1].id;
}

static bool is_valid_call(const IrExpr *call) {
    if (call->count != call->function->parameter_count) return false;
    for (uint32_t i = 0; i < call->count; i++)
        if (call->operands[i]->type != call->function->variables.items[i]->type) return false;
    return call->type == call->function->result;
}

static bool fills_vector(const IrExpr *vector) {
    uint64_t lanes = 0;
    for (uint32_t i = 0; i < vector->count; i++) {
        const IrType *part = vector->operands[i]->type;
        bool is_vector = part->kind == IR_TYPE_VECTOR;
        if ((is_vector ? part->element : part) != vector->type->element) return false;
        lanes += is_vector ? part->length : 1;
    }
    return lanes == 1 || lanes == vector->type->length;
}

static bool is_valid_operation(const Verifier *verifier, const IrExpr *expr) {
    const IrExpr *const *operands = expr->operands;
    const IrType *first = operands[0]->type;
    bool has_index = expr->count < 2 || operands[1]->type->kind == IR_TYPE_INTEGER;
    bool is_pointer =
        first->kind == IR_TYPE_POINTER && !(verifier->program->has_spaces && ir_is_word(first));
    switch (expr->kind) {
    case IR_DEREF: return is_pointer;
    case IR_FIELD: return ir_is_place(operands[0]) && has_field(first, expr->field);
    case IR_ELEMENT:
        return ir_is_place(operands[0]) && (first->kind == IR_TYPE_ARRAY || ir_is_lane(expr)) &&
               has_index;
    case IR_VECTOR: return fills_vector(expr);
    case IR_SWIZZLE: return first->kind == IR_TYPE_VECTOR;
    case IR_ADDRESS: return ir_is_place(operands[0]);
    case IR_OFFSET: return is_pointer && first->element->size && has_index;
    case IR_OBJECT_CAST: return is_pointer && is_valid_cast(expr->type, first) && has_index;
    case IR_CAST: return is_valid_cast(expr->type, first);
    case IR_UNARY: return expr->op == IR_NOT ? first->kind == IR_TYPE_BOOL : is_arithmetic(first);
    case IR_BINARY: return is_valid_binary(expr);
    case IR_SELECT:
        return first->kind == IR_TYPE_BOOL && operands[1]->type == operands[2]->type &&
               is_scalar(expr->type);
    default: return true;
    }
}

static void verify_expr(Verifier *verifier, const IrExpr *expr) {
    const IrFunction *function = verifier->function;
    if (expr->kind == IR_VARIABLE) {
        uint32_t id = expr->variable->id;
        bool is_own =
            id < function->variables.count && function->variables.items[id]->place == expr;
        require(verifier, is_own, "a foreign variable", expr);
        require(verifier, !is_own || !verifier->is_out_of_scope[id], "a variable out of scope",
                expr);
    } else if (expr->kind == IR_CALL) {
        require(verifier, is_valid_call(expr), "mistyped call", expr);
    } else if (expr->count) {
        require(verifier, is_valid_operation(verifier, expr), "mistyped operands", expr);
    }
    for (uint32_t i = 0; i < expr->count; i++) {
        const IrExpr *operand = expr->operands[i];
        bool is_call = operand->kind == IR_CALL && !operand->function->has_no_effect;
        require(verifier, !is_call || verifier->is_folded, "a call as an operand", operand);
        verify_expr(verifier, operand);
    }
}

static void verify_store(Verifier *verifier, const IrStmt *stmt) {
    const IrExpr *place = stmt->place;
    verify_expr(verifier, place);
    require(verifier, stmt->kind == IR_DECLARE ? place->kind == IR_VARIABLE : ir_is_place(place),
            "a store to what is no place", place);
    require(verifier, !place->type->is_immutable, "a store to a sampler or an image", place);
    require(verifier, !stmt->value || stmt->value->type == place->type, "mistyped store", place);
    require(verifier, place->type->size || place->type->kind == IR_TYPE_ARRAY, "an incomplete type",
            place);
}

static bool is_visible(const Verifier *verifier, const IrStmt *target) {
    return target->id < verifier->function->target_count && verifier->visible[target->id] == target;
}

static void verify_statement(Verifier *verifier, const IrStmt *stmt, const IrStmt *parent) {
    const IrExpr *value = stmt->value;
    const IrType *type = value ? value->type : verifier->program->basic[IR_VOID];
    verifier->pos = stmt->pos;
    if (value) verify_expr(verifier, value);
    if (ir_stored_place(stmt)) verify_store(verifier, stmt);
    switch (stmt->kind) {
    case IR_IF: require(verifier, type->kind == IR_TYPE_BOOL, "mistyped condition", value); break;
    case IR_SWITCH:
        require(verifier, type->kind == IR_TYPE_INTEGER, "mistyped switch", value);
        break;
    case IR_CASE:
        require(verifier,
                parent && parent->kind == IR_SWITCH &&
                    (!value || (value->kind == IR_INTEGER && type == parent->value->type)),
                "a case that does not suit its switch", value);
        break;
    case IR_BREAK:
    case IR_CONTINUE:
        require(verifier, is_visible(verifier, stmt->target), "a jump to nothing around it", NULL);
        break;
    case IR_GOTO: VEC_PUSH(&verifier->program->context->arena, verifier->gotos, stmt); break;
    case IR_LABEL: verifier->visible[stmt->id] = stmt; break;
    case IR_RETURN:
        require(verifier, type == verifier->function->result, "mistyped result", value);
        break;
    default: break;
    }
}

static void verify_block(Verifier *verifier, const IrBlock *block, const IrStmt *parent) {
    for (const IrStmt *stmt = block->first; stmt; stmt = stmt->next) {
        verify_statement(verifier, stmt, parent);
        require(verifier, stmt->next || stmt == block->last, "a block with a stale end", NULL);
        if (!ir_has_blocks(stmt)) continue;
        if (stmt->kind != IR_IF) verifier->visible[stmt->id] = stmt;
        verify_block(verifier, &stmt->body, stmt);
        verify_block(verifier, &stmt->other, stmt);
        if (stmt->kind != IR_IF) verifier->visible[stmt->id] = NULL;
    }
    for (const IrStmt *stmt = block->first; stmt; stmt = stmt->next)
        if (stmt->kind == IR_DECLARE) verifier->is_out_of_scope[stmt->place->variable->id] = true;
}

void ir_verify(const IrProgram *program, const IrFunction *function, const char *stage,
               bool is_folded) {
    Verifier verifier = {program, function, stage, is_folded, .pos = function->pos};
    verifier.visible =
        ARENA_ARRAY(&program->context->arena, const IrStmt *, function->target_count);
    verifier.is_out_of_scope =
        ARENA_ARRAY(&program->context->arena, bool, function->variables.count);
    verify_block(&verifier, &function->body, NULL);
    VEC_EACH (i, verifier.gotos)
        require(&verifier, is_visible(&verifier, verifier.gotos.items[i]->target),
                "a jump to a label that was never placed", NULL);
}
