// Tracks the objects that await destruction, and destroys them in reverse order.
#include "lower/cleanup.h"

#include "base/names.h"
#include "lower/bases.h"
#include "lower/class_ids.h"
#include "lower/routines.h"
#include "lower/sequence.h"

bool needs_destruction(Lowering *lowering, Type *type) {
    type = type_element(type);
    return type->kind == TYPE_CLASS && class_destructor(lowering->program, type->record);
}

static Cleanup *new_cleanup(Body *body, const Cleanup *outer, const IrExpr *place, Type *type) {
    Cleanup *cleanup = ARENA_NEW(body->lowering->arena, Cleanup);
    *cleanup = (Cleanup){.outer = outer, .place = place, .type = type, .pos = body->ir.pos};
    if (body->branch_point) {
        cleanup->flag =
            declare_at(body, *body->branch_point, name_of(body->lowering->context, "is_built"),
                       basic_type(body, IR_BOOL), basic_constant(body, IR_BOOL, false));
        ir_assign(&body->ir, cleanup->flag, basic_constant(body, IR_BOOL, true));
    }
    return cleanup;
}

void destroy_with_block(Body *body, const IrExpr *place, Type *type) {
    if (needs_destruction(body->lowering, type))
        body->locals = new_cleanup(body, body->locals, place, type);
}

void destroy_with_full_expression(Body *body, const IrExpr *place, Type *type) {
    if (needs_destruction(body->lowering, type))
        body->temporaries = new_cleanup(body, body->temporaries, place, type);
}

void destroy_base_with_block(Body *body, const Base *base) {
    Type *type = base->record->decl.type;
    if (!needs_destruction(body->lowering, type)) return;
    Cleanup *cleanup = new_cleanup(body, body->locals, own_base_place(body, base), type);
    cleanup->base = base;
    body->locals = cleanup;
}

void destroy_elements(Body *body, const IrExpr *first, Type *element, const IrExpr *count) {
    CountedLoop loop = begin_downward_loop(body, count);
    destroy_object(body, ir_deref(&body->ir, ir_offset(&body->ir, first, loop.index)), element);
    end_counted_loop(body, loop);
}

void destroy_object(Body *body, const IrExpr *place, Type *type) {
    if (type->kind == TYPE_ARRAY) {
        CountedLoop loop = begin_downward_loop(body, basic_constant(body, IR_ULONG, type->length));
        destroy_object(body, ir_element(&body->ir, place, loop.index), type->target);
        end_counted_loop(body, loop);
        return;
    }
    Function *destructor = class_destructor(body->lowering->program, type->record);
    if (!destructor) return;
    const IrExpr *self = ir_address(&body->ir, place);
    call_routine(body, reach_function(body, destructor), &self);
}

static void destroy_base(Body *body, const Cleanup *cleanup) {
    Function *destructor = class_destructor(body->lowering->program, cleanup->base->record);
    const IrExpr *arguments[] = {ir_address(&body->ir, cleanup->place),
                                 first_id_of_base(body, cleanup->base)};
    ir_call(&body->ir, reach_base_form(body, destructor), arguments);
}

void run_cleanups(Body *body, const Cleanup *newest, const Cleanup *remaining) {
    Pos pos = body->ir.pos;
    for (const Cleanup *cleanup = newest; cleanup != remaining; cleanup = cleanup->outer) {
        IrBlock *outer = body->ir.block;
        body->ir.pos = cleanup->pos;
        if (cleanup->flag) enter_block(body, &ir_if(&body->ir, cleanup->flag)->body);
        if (cleanup->base)
            destroy_base(body, cleanup);
        else
            destroy_object(body, cleanup->place, cleanup->type);
        enter_block(body, outer);
    }
    body->ir.pos = pos;
}

FullExpression begin_full_expression(Body *body) {
    FullExpression outer = {body->temporaries, body->branch_point};
    body->branch_point = NULL;
    return outer;
}

void end_full_expression(Body *body, FullExpression outer) {
    run_cleanups(body, body->temporaries, outer.temporaries);
    body->temporaries = outer.temporaries;
    body->branch_point = outer.branch_point;
}
