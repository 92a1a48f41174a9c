// Lowers glvalues: where they are, and what they hold.
#include "lower/expression.h"

#include "base/names.h"
#include "lower/cleanup.h"
#include "lower/function_pointers.h"
#include "lower/globals.h"
#include "lower/lifetimes.h"
#include "lower/routines.h"
#include "lower/sequence.h"
#include "lower/type_queries.h"
#include "lower/types.h"

const IrExpr *pointee_place(Body *body, const IrExpr *pointer, const Type *target) {
    return target->kind == TYPE_FUNCTION ? pointer : ir_deref(&body->ir, pointer);
}

static const IrExpr *designated(Body *body, const IrExpr *storage, const Type *declared) {
    return type_is_reference(declared) ? pointee_place(body, storage, declared->target) : storage;
}

Place member_storage(Body *body, const IrExpr *object, const Field *field) {
    const ClassInfo *info = lower_class(body->lowering, field->parent);
    if (field->is_bit_field) return (Place){.ir = object, .bit_field = field};
    return (Place){.ir = ir_field(&body->ir, object, info->fields[field->index])};
}

// A lambda or a local class may use a constant of the enclosing function without capturing it.
static bool is_own_local(const Body *body, const Variable *variable) {
    if (variable->storage != STORAGE_AUTOMATIC) return false;
    if (!variable->function || variable->is_hidden) return true;
    return body->routine && variable->function == body->routine->source;
}

static const IrExpr *variable_place(Body *body, const Expr *expr) {
    Variable *variable = expr->variable;
    if (is_own_local(body, variable))
        return designated(body, local_storage(body, variable), variable->decl.type);
    body->ir.pos = expr->pos;
    if (is_sampler_or_image(variable->decl.type)) return lower_handle(body, variable);
    if (variable->storage == STORAGE_THREAD) prepare_thread_local(body, variable);
    return designated(body, static_storage(body, variable), variable->decl.type);
}

static bool is_decay(const Expr *expr) {
    return expr->kind == EXPR_CAST && expr->operation == CAST_DECAY;
}

static const IrExpr *element_place(Body *body, const Expr *expr) {
    const Expr *left = expr->binary.left;
    if (is_decay(left)) {
        Held array = hold_value(body, lower_object(body, left->cast.operand));
        const IrExpr *index = lower_value(body, expr->binary.right);
        return ir_element(&body->ir, held_place(body, array), index);
    }
    Held held = hold_value(body, lower_value(body, left));
    const IrExpr *second = lower_value(body, expr->binary.right);
    const IrExpr *first = held_value(body, held);
    bool is_pointer_first = left->type->kind == TYPE_POINTER;
    lower_type(body->lowering, expr->type); // completes the element
    return ir_deref(&body->ir, is_pointer_first ? ir_offset(&body->ir, first, second)
                                                : ir_offset(&body->ir, second, first));
}

static const IrExpr *member_at_place(Body *body, const Expr *expr) {
    IrBuilder *builder = &body->ir;
    Held object = hold_value(body, lower_address(body, expr->binary.left));
    const IrExpr *member = lower_value(body, expr->binary.right);
    const IrExpr *offset =
        ir_binary(builder, IR_SUBTRACT, member, basic_constant(body, IR_LONG, 1));
    IrType *bytes_type = ir_pointer_type(builder->program, basic_type(body, IR_UCHAR));
    const IrExpr *bytes = ir_cast(builder, bytes_type, held_value(body, object));
    IrType *type = ir_pointer_type(builder->program, lower_type(body->lowering, expr->type));
    return ir_deref(builder, ir_cast(builder, type, ir_offset(builder, bytes, offset)));
}

static const IrExpr *null_address(Body *body, const Type *target) {
    IrType *type = lower_type(body->lowering, target);
    if (target->kind != TYPE_FUNCTION) type = ir_pointer_type(body->ir.program, type);
    return ir_zero(&body->ir, type);
}

static const IrExpr *address_of_arm(Body *body, const Expr *arm, const void *detail) {
    (void)detail;
    return lower_address(body, arm);
}

static const IrExpr *content_of_arm(Body *body, const Expr *arm, const void *detail) {
    (void)detail;
    return lower_load(body, arm);
}

static const IrExpr *computed_address(Body *body, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_DEREF: return lower_value(body, expr->operand);
    case EXPR_CALL: return lower_call(body, expr, NULL, true);
    case EXPR_CONDITIONAL: return lower_conditional(body, expr, address_of_arm, NULL);
    case EXPR_TYPEID: return lower_typeid(body, expr);
    case EXPR_FUNCTION:
        body->ir.pos = expr->pos;
        return basic_constant(body, IR_ULONG,
                              callee_number(body->lowering, expr->function, current_reason(body)));
    default: lower_refusal(body, expr); return null_address(body, expr->type);
    }
}

// Makes a place that was found inside `block` usable after it, through variables declared here.
static Place carry_out(Body *body, IrBlock *block, Place place) {
    const IrExpr *value = place.arms ? place.ir : ir_address(&body->ir, place.ir);
    const IrExpr *kept = ir_declare(&body->ir, NAME_NONE, value->type, NULL);
    IrBlock *outer = enter_block(body, block);
    ir_assign(&body->ir, kept, value);
    enter_block(body, outer);
    place.ir = place.arms ? kept : ir_deref(&body->ir, kept);
    for (int i = 0; place.arms && i < 2; i++) place.arms[i] = carry_out(body, block, place.arms[i]);
    return place;
}

// A `?:` with a bit-field or a swizzle for an arm.
static Place chosen_place(Body *body, const Expr *expr) {
    const Expr *operands[] = {expr->conditional.if_true, expr->conditional.if_false};
    const IrExpr *condition = lower_value(body, expr->conditional.condition);
    condition = ir_declare(&body->ir, NAME_NONE, condition->type, condition);
    Place *arms = ARENA_ARRAY(body->lowering->arena, Place, 2);
    Branch branches[2];
    for (int i = 0; i < 2; i++) {
        begin_branch(body, &branches[i]);
        Place arm = lower_place(body, operands[i]);
        end_branch(body, &branches[i]);
        arms[i] = carry_out(body, &branches[i].block, arm);
    }
    append_if(body, condition, &branches[0].block, &branches[1].block);
    return (Place){.ir = condition, .arms = arms};
}

Place lower_place(Body *body, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_VARIABLE: return (Place){.ir = variable_place(body, expr)};
    case EXPR_FIELD: {
        const Field *field = expr->member.field;
        Place place = member_storage(body, lower_object(body, expr->member.object), field);
        place.ir = designated(body, place.ir, field->decl.type);
        return place;
    }
    case EXPR_INDEX: return (Place){.ir = element_place(body, expr)};
    case EXPR_STRING:
        return (Place){.ir = ir_global(&body->ir, string_global(body->lowering, expr))};
    case EXPR_CAST: return lower_cast_place(body, expr);
    case EXPR_COMMA:
    case EXPR_LET: return lower_place(body, lower_prefix(body, expr));
    case EXPR_ASSIGN:
    case EXPR_UPDATE: return lower_assignment(body, expr, true);
    case EXPR_TEMPORARY: return (Place){.ir = lower_temporary(body, expr)};
    case EXPR_SWIZZLE:
        return (Place){.ir = lower_object(body, expr->swizzle.object), .swizzle = expr};
    case EXPR_MEMBER_AT: return (Place){.ir = member_at_place(body, expr)};
    default:
        if (!is_addressable(expr)) return chosen_place(body, expr);
        return (Place){.ir = pointee_place(body, computed_address(body, expr), expr->type)};
    }
}

const IrExpr *lower_object(Body *body, const Expr *expr) {
    return lower_place(body, expr).ir;
}

const IrExpr *lower_address(Body *body, const Expr *expr) {
    const IrExpr *place = lower_object(body, expr);
    return expr->type->kind == TYPE_FUNCTION ? place : ir_address(&body->ir, place);
}

// Loads pass into the operands that they can, so that those need no address.
const IrExpr *lower_load(Body *body, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_VARIABLE: {
        if (is_own_local(body, expr->variable)) break;
        const IrExpr *constant = folded_variable(body, expr->variable);
        if (constant) return constant;
        break;
    }
    case EXPR_SWIZZLE: return lower_swizzle(body, expr);
    case EXPR_CONDITIONAL: return lower_conditional(body, expr, content_of_arm, NULL);
    case EXPR_COMMA:
    case EXPR_LET: return lower_load(body, lower_prefix(body, expr));
    case EXPR_CAST:
        if (expr->operation != CAST_SAME || expr->type->qualifiers & QUAL_VOLATILE ||
            expr->type->unqualified != expr->cast.operand->type->unqualified)
            break;
        return lower_load(body, expr->cast.operand);
    case EXPR_TEMPORARY:
        if (expr->scoped.variable || needs_destruction(body->lowering, expr->type)) break;
        return lower_value(body, expr->scoped.body);
    default: break;
    }
    return load_place(body, lower_place(body, expr), expr->type);
}
