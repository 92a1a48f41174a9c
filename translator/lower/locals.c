// Gives automatic variables and temporaries their storage and lifetime.
#include "lower/expression.h"

#include "base/names.h"
#include "lower/cleanup.h"
#include "lower/globals.h"
#include "lower/lifetimes.h"
#include "lower/routines.h"
#include "lower/sequence.h"
#include "lower/types.h"
#include "sema/constant/constant.h"

// Smaller arrays do better in registers.
enum { MIN_TABLE_BYTES = 64 };

void bind_local(Variable *variable, const IrExpr *storage) {
    variable->lowered = (void *)storage;
}

static Name local_name(Body *body, const Variable *variable) {
    return variable->decl.name ? variable->decl.name : name_of(body->lowering->context, "unnamed");
}

static void adopt(Body *body, Variable *variable, const IrExpr *storage) {
    const Type *type = variable->decl.type;
    storage->variable->alignment = variable->alignment;
    if (type_is_reference(type) || (type_is_const(type) && type_is_scalar(type)))
        mark_fixed(body, storage);
    bind_local(variable, storage);
}

static void declare_local(Body *body, Variable *variable, const IrExpr *value) {
    IrType *type = lower_type(body->lowering, variable->decl.type);
    adopt(body, variable, ir_declare(&body->ir, local_name(body, variable), type, value));
}

const IrExpr *local_storage(Body *body, Variable *variable) {
    if (variable == body->undeclared && !variable->lowered) {
        IrType *type = lower_type(body->lowering, variable->decl.type);
        adopt(body, variable,
              declare_at(body, body->declaration_point, local_name(body, variable), type, NULL));
    }
    return variable->lowered;
}

// The declaration comes after the initializer's effects, unless the initializer names the variable.
static void declare_with_value(Body *body, Variable *variable) {
    bind_local(variable, NULL);
    if (!variable->is_hidden) {
        body->undeclared = variable;
        body->declaration_point = anchor_here(body);
    }
    const IrExpr *value = lower_initial_value(body, variable->decl.type, variable->initializer);
    if (variable->lowered)
        ir_assign(&body->ir, variable->lowered, value);
    else
        declare_local(body, variable, value);
}

// A constexpr variable, or a table of constants, is not built again by every call.
static bool bind_constant(Body *body, Variable *variable) {
    const Type *type = variable->decl.type;
    bool is_table =
        type->kind == TYPE_ARRAY && type_is_const(type) && type_size(type) >= MIN_TABLE_BYTES;
    if (!variable->is_constexpr && !is_table) return false;
    const IrExpr *value = folded_variable(body, variable);
    if (value) {
        declare_local(body, variable, value);
        return true;
    }
    if (!is_constant_object(body->lowering, variable)) return false;
    const IrExpr *storage = static_storage(body, variable);
    storage->global->is_automatic = true;
    bind_local(variable, storage);
    return true;
}

const IrExpr *lower_handle(Body *body, Variable *variable) {
    require_initializer(body->lowering->program, variable);
    if (variable->initializer) return lower_value(body, variable->initializer);
    refuse_reached(body->lowering, (Reason){body->routine, variable->decl.pos},
                   "a sampler or image needs an initializer");
    return ir_zero(&body->ir, lower_type(body->lowering, variable->decl.type));
}

void lower_local(Body *body, Variable *variable) {
    Type *type = variable->decl.type;
    const Expr *initializer = variable->initializer;
    if (is_sampler_or_image(type)) {
        bind_local(variable, lower_handle(body, variable));
        return;
    }
    if (bind_constant(body, variable)) return;
    bool is_result = body->result && variable == body->routine->source->named_result;
    if (!is_result && initializer && initializes_by_value(type, initializer)) {
        declare_with_value(body, variable);
    } else {
        if (is_result)
            bind_local(variable, ir_deref(&body->ir, body->result));
        else
            declare_local(body, variable, NULL);
        if (initializer) lower_into_place(body, variable->lowered, type, initializer);
    }
    destroy_with_block(body, variable->lowered, type);
}

const IrExpr *new_temporary(Body *body, const Expr *initializer) {
    Name name = name_of(body->lowering->context, "temporary");
    IrType *type = lower_type(body->lowering, initializer->type);
    if (!body->branch_point && initializes_by_value(initializer->type, initializer))
        return ir_declare(&body->ir, name, type, lower_value(body, initializer));
    Anchor anchor = body->branch_point ? *body->branch_point : anchor_here(body);
    const IrExpr *place = declare_at(body, anchor, name, type, NULL);
    lower_into_place(body, place, initializer->type, initializer);
    return place;
}

const IrExpr *lower_temporary(Body *body, const Expr *expr) {
    Variable *storage = expr->scoped.variable;
    if (storage && storage->extended_by && storage->extended_by->storage != STORAGE_AUTOMATIC)
        return initialize_static_temporary(body, storage, expr->scoped.body);
    const IrExpr *place = new_temporary(body, expr->scoped.body);
    body->ir.pos = expr->pos;
    if (storage) {
        bind_local(storage, place);
        destroy_with_block(body, place, expr->type);
    } else {
        destroy_with_full_expression(body, place, expr->type);
    }
    return place;
}
