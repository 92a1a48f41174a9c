// Writes a function for each question that the program asks of class IDs.
#include "lower/type_queries.h"

#include "base/names.h"
#include "lower/bases.h"
#include "lower/class_ids.h"
#include "lower/expression.h"
#include "lower/globals.h"
#include "lower/sequence.h"
#include "lower/switch_table.h"
#include "lower/types.h"
#include "sema/model/subobjects.h"

typedef enum QueryKind { QUERY_VIRTUAL_BASE, QUERY_DYNAMIC_CAST, QUERY_TYPE_INFO } QueryKind;

struct Query {
    QueryKind kind;
    Class *source;
    Class *target; // NULL for the whole object
    IrFunction *function;
};

// A subobject and its bases at any depth, each once.
typedef struct Closure {
    VEC(Subobject *) members;
    Map seen;
} Closure;

static void add_to_closure(Arena *arena, Closure *closure, Subobject *subobject, bool only_public) {
    void **seen = map_slot(arena, &closure->seen, pointer_key(subobject));
    if (*seen) return;
    *seen = subobject;
    VEC_PUSH(arena, closure->members, subobject);
    VEC_EACH (i, subobject->record->bases)
        if (!only_public || subobject->record->bases.items[i].access == ACCESS_PUBLIC)
            add_to_closure(arena, closure, subobject->bases[i], only_public);
}

static Closure closure_of(Arena *arena, Subobject *root, bool only_public) {
    Closure closure = {0};
    add_to_closure(arena, &closure, root, only_public);
    return closure;
}

static bool contains(Arena *arena, Subobject *whole, const Subobject *part, bool only_public) {
    if (whole == part) return true;
    Closure closure = closure_of(arena, whole, only_public);
    return map_get(&closure.seen, pointer_key(part));
}

static Subobject *find_virtual_base(Arena *arena, Subobject *subobject, const Class *wanted) {
    Closure closure = closure_of(arena, subobject, false);
    VEC_EACH (i, closure.members) {
        const Subobject *member = closure.members.items[i];
        VEC_EACH (j, member->record->bases)
            if (member->record->bases.items[j].is_virtual && member->bases[j]->record == wanted)
                return member->bases[j];
    }
    return NULL;
}

// [expr.dynamic.cast]/8: a downcast to the one target that holds the source, else a cross-cast.
static Subobject *find_cast_result(Arena *arena, View view, const Class *target) {
    Subobject *whole = view.phase->dynamic;
    if (!target) return whole;
    Closure closure = closure_of(arena, whole, false);
    Subobject *any = NULL;
    Subobject *holder = NULL;
    uint32_t target_count = 0;
    uint32_t holder_count = 0;
    VEC_EACH (i, closure.members) {
        if (closure.members.items[i]->record != target) continue;
        any = closure.members.items[i];
        target_count++;
        if (!contains(arena, any, view.subobject, false)) continue;
        holder = any;
        holder_count++;
    }
    if (holder_count == 1 && contains(arena, holder, view.subobject, true)) return holder;
    bool can_cross = target_count == 1 && contains(arena, whole, view.subobject, true) &&
                     contains(arena, whole, any, true);
    return can_cross ? any : NULL;
}

static const char *query_name(Lowering *lowering, const Query *query) {
    if (query->kind == QUERY_TYPE_INFO) return "typeid";
    if (!query->target) return "whole_object";
    const char *target =
        name_text(lowering->context, lower_class(lowering, query->target)->type->name);
    return arena_printf(lowering->arena,
                        query->kind == QUERY_VIRTUAL_BASE ? "offset_of_%s" : "as_%s", target);
}

// A cast takes the pointer. The others take the ID.
static const IrExpr *ask(Body *body, Query wanted, IrType *result, const IrExpr *argument) {
    Lowering *lowering = body->lowering;
    uint64_t key = hash_combine(hash_combine(wanted.kind, pointer_key(wanted.source)),
                                pointer_key(wanted.target));
    for (const Query *known; (known = map_get(&lowering->queries_by_key, key));
         key = hash_combine(key, 1))
        if (known->kind == wanted.kind && known->source == wanted.source &&
            known->target == wanted.target)
            return ir_call(&body->ir, known->function, &argument);

    Name name = suffixed_name(lowering, lower_class(lowering, wanted.source)->type->name,
                              query_name(lowering, &wanted));
    wanted.function = ir_new_function(lowering->ir, name, result, body->ir.pos);
    Name parameter = wanted.kind == QUERY_DYNAMIC_CAST ? NAME_THIS_OBJECT
                                                       : name_of(lowering->context, "class_id");
    ir_add_parameter(lowering->ir, wanted.function, parameter, argument->type);
    Query *query = arena_copy(lowering->arena, &wanted, sizeof wanted);
    *map_slot(lowering->arena, &lowering->queries_by_key, key) = query;
    VEC_PUSH(lowering->arena, lowering->queries, query);
    return ir_call(&body->ir, query->function, &argument);
}

const IrExpr *virtual_base_offset(Body *body, const IrExpr *id, Class *record, Class *base) {
    Query query = {.kind = QUERY_VIRTUAL_BASE, .source = record, .target = base};
    return ask(body, query, basic_type(body, IR_LONG), id);
}

const IrExpr *lower_dynamic_cast(Body *body, const IrExpr *pointer, Class *source,
                                 const Type *target) {
    body->makes_calls = true;
    Query query = {.kind = QUERY_DYNAMIC_CAST,
                   .source = source,
                   .target = target->kind == TYPE_CLASS ? target->record : NULL};
    IrType *result = ir_pointer_type(body->ir.program, lower_type(body->lowering, target));
    return ask(body, query, result, pointer);
}

static const IrExpr *type_info_address(Body *body, Type *type, IrType *result) {
    const IrExpr *place = ir_global(&body->ir, type_info_global(body->lowering, type));
    return ir_cast(&body->ir, result, ir_address(&body->ir, place));
}

const IrExpr *lower_typeid(Body *body, const Expr *expr) {
    IrType *result = ir_pointer_type(body->ir.program, lower_type(body->lowering, expr->type));
    const Expr *object = expr->type_id.object;
    if (!object) return type_info_address(body, expr->type_id.type, result);
    body->makes_calls = true;
    Class *record = object->type->record;
    const IrExpr *id = id_place(body, lower_object(body, object), record);
    return ask(body, (Query){.kind = QUERY_TYPE_INFO, .source = record}, result, id);
}

static void write_answer(Body *body, Outcome outcome, const void *detail) {
    const Query *query = detail;
    IrType *result = query->function->result;
    const IrExpr *answer = basic_constant(body, IR_LONG, outcome.offset);
    if (query->kind == QUERY_DYNAMIC_CAST)
        answer = ir_object_cast(&body->ir, result, own_parameter(body, 0), answer);
    else if (query->kind == QUERY_TYPE_INFO)
        answer = type_info_address(body, outcome.target, result);
    ir_return(&body->ir, answer);
}

static bool find_answer(Arena *arena, const Query *query, View view, Outcome *outcome) {
    if (query->kind == QUERY_VIRTUAL_BASE) {
        const Subobject *base = find_virtual_base(arena, view.subobject, query->target);
        outcome->offset = (int64_t)(base->offset - view.subobject->offset);
        return true;
    }
    if (view.phase->exposure == EXPOSURE_NONE) return false;
    if (query->kind == QUERY_TYPE_INFO) {
        outcome->target = view.phase->dynamic->record->decl.type;
        return true;
    }
    const Subobject *result = find_cast_result(arena, view, query->target);
    if (result) outcome->offset = (int64_t)(result->offset - view.subobject->offset);
    return result;
}

static void add_answers(Lowering *lowering, const Query *query, const Phase *phase,
                        SwitchTable *table) {
    VEC_EACH (i, phase->views) {
        View view = phase->views.items[i];
        Choice choice = {.id = view_id(view)};
        if (view.subobject->record == query->source &&
            find_answer(lowering->arena, query, view, &choice.outcome))
            VEC_PUSH(lowering->arena, table->choices, choice);
    }
}

static void write_query(Lowering *lowering, const Query *query) {
    // Only phases that hold the target can answer a cast, and they are usually far fewer.
    bool is_narrowed = query->kind == QUERY_DYNAMIC_CAST && query->target && query->target->has_id;
    const ClassIds *ids = class_ids(lowering, is_narrowed ? query->target : query->source);
    SwitchTable table = {.is_partial = query->kind == QUERY_DYNAMIC_CAST,
                         .write_case = write_answer,
                         .detail = query};
    VEC_EACH (i, ids->views) {
        const Phase *phase = ids->views.items[i].phase;
        if (i == 0 || phase != ids->views.items[i - 1].phase)
            add_answers(lowering, query, phase, &table);
    }
    Body body = body_of(lowering, query->function);
    if (!table.is_partial) {
        write_switch(&body, own_parameter(&body, 0), &table);
        return;
    }
    NullTest test;
    const IrExpr *self = begin_null_test(&body, &test, own_parameter(&body, 0));
    write_switch(&body, id_place(&body, ir_deref(&body.ir, self), query->source), &table);
    end_null_test(&body, &test, NULL);
    ir_return(&body.ir, ir_zero(&body.ir, query->function->result));
}

void write_queries(Lowering *lowering) {
    VEC_EACH (i, lowering->queries) write_query(lowering, lowering->queries.items[i]);
}
