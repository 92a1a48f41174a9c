// Runs the constructors and destructors of objects in local memory, between barriers.
#include "lower/group_objects.h"

#include "base/names.h"
#include "lower/cleanup.h"
#include "lower/expression.h"
#include "lower/globals.h"
#include "lower/routines.h"
#include "lower/sequence.h"

struct GroupObject {
    Variable *variable;
    IrStmt *ending; // the label of its destruction, once a return needs it
};

static void wait_for_group(Body *body) {
    call_library(body, "__clf_group_barrier", NULL);
}

static IrBlock *enter_first_work_item(Body *body) {
    IrStmt *branch = ir_if(&body->ir, call_library(body, "__clf_leads_group", NULL));
    branch->is_for_leader = true;
    return enter_block(body, &branch->body);
}

void construct_group_object(Body *body, Variable *variable) {
    Type *type = variable->decl.type;
    if (variable->initializer && variable->initializer->kind != EXPR_UNINITIALIZED) {
        IrBlock *block = enter_first_work_item(body);
        FullExpression outer = begin_full_expression(body);
        lower_into_place(body, static_storage(body, variable), type, variable->initializer);
        end_full_expression(body, outer);
        enter_block(body, block);
        wait_for_group(body);
    }
    if (!needs_destruction(body->lowering, type)) return;
    if (body->ir.block != &body->ir.function->body)
        refuse_reached(body->lowering, (Reason){body->routine, variable->decl.pos},
                       "an object in local memory that has a destructor must be declared in the "
                       "kernel's outermost block");
    GroupObject *object = ARENA_NEW(body->lowering->arena, GroupObject);
    object->variable = variable;
    VEC_PUSH(body->lowering->arena, body->group_objects, object);
}

bool leave_through_group_objects(Body *body) {
    if (!body->group_objects.count) return false;
    GroupObject *newest = VEC_LAST(body->group_objects);
    if (!newest->ending)
        newest->ending = ir_new_label(&body->ir, name_of(body->lowering->context, "finish"));
    ir_goto(&body->ir, newest->ending);
    return true;
}

void destroy_group_objects(Body *body) {
    for (uint32_t i = body->group_objects.count; i-- > 0;) {
        const GroupObject *object = body->group_objects.items[i];
        body->ir.pos = object->variable->decl.pos;
        if (object->ending) ir_place_label(&body->ir, object->ending);
        wait_for_group(body);
        IrBlock *outer = enter_first_work_item(body);
        destroy_object(body, static_storage(body, object->variable), object->variable->decl.type);
        enter_block(body, outer);
    }
}
