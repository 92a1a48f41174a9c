// Lowers whole functions: parameters, and what constructors, destructors and main do unasked.
#include "lower/statement.h"

#include "base/diagnostics.h"
#include "base/names.h"
#include "lower/bases.h"
#include "lower/builtins.h"
#include "lower/class_ids.h"
#include "lower/cleanup.h"
#include "lower/expression.h"
#include "lower/group_objects.h"
#include "lower/lifetimes.h"
#include "lower/routines.h"
#include "lower/sequence.h"
#include "lower/types.h"

static const IrExpr *fixed_parameter(Body *body, uint32_t index) {
    const IrExpr *place = body->ir.function->variables.items[index]->place;
    mark_fixed(body, place);
    return place;
}

static void bind_parameters(Body *body) {
    const Function *source = body->routine->source;
    const Type *signature = source->decl.type;
    uint32_t next = 0;
    if (is_passed_by_address(signature->target)) body->result = fixed_parameter(body, next++);
    if (function_has_object(source)) body->self = fixed_parameter(body, next++);
    if (body->routine->is_base_form) body->first_id = fixed_parameter(body, next++);
    for (uint32_t i = 0; i < signature->parameter_count; i++, next++) {
        Variable *parameter = source->parameters[i];
        IrVariable *lowered = body->ir.function->variables.items[next];
        if (parameter->decl.name) lowered->name = parameter->decl.name; // the definition's
        if (takes_address_of(source, signature->parameters[i]))
            bind_local(parameter, ir_deref(&body->ir, fixed_parameter(body, next)));
        else if (type_is_reference(signature->parameters[i]))
            bind_local(parameter, fixed_parameter(body, next));
        else
            bind_local(parameter, lowered->place);
    }
}

// Main has one argument, the empty name of the program.
static void bind_main_parameters(Body *body) {
    IrBuilder *builder = &body->ir;
    const Function *source = body->routine->source;
    for (uint32_t i = 0; i < source->decl.type->parameter_count; i++) {
        Variable *parameter = source->parameters[i];
        IrType *type = lower_type(body->lowering, parameter->decl.type);
        const IrExpr *value = basic_constant(body, IR_INT, 1);
        if (type->kind == IR_TYPE_POINTER) {
            Context *context = body->lowering->context;
            IrType *list_type = ir_array_type(builder->program, type->element, 2);
            const IrExpr *list = ir_declare(builder, name_of(context, "arguments"), list_type,
                                            ir_zero(builder, list_type));
            const IrExpr *name =
                ir_declare(builder, name_of(context, "program_name"), basic_type(body, IR_CHAR),
                           basic_constant(body, IR_CHAR, 0));
            const IrExpr *first = ir_element(builder, list, basic_constant(body, IR_INT, 0));
            ir_assign(builder, first, ir_address(builder, name));
            value = ir_address(builder, first);
        }
        bind_local(parameter, ir_declare(builder, parameter->decl.name, type, value));
    }
}

static const Base *find_base(const Class *record, const Initializer *initializer) {
    bool is_virtual = initializer->kind == INITIALIZE_VIRTUAL_BASE;
    const Base *base = is_virtual ? record->virtual_bases.items : record->bases.items;
    while (base->record != initializer->base) base++;
    return base;
}

static bool has_arguments(const Expr *initializer) {
    return initializer->kind != EXPR_CONSTRUCT || initializer->call.count;
}

static void lower_initializer(Body *body, const Initializer *initializer) {
    Class *record = body->routine->source->parent;
    Destination destination = {.is_base = true};
    if (initializer->kind == INITIALIZE_FIELD) {
        const Expr *member = initializer->field;
        const Field *field = member->member.field;
        destination = (Destination){
            .place = member_storage(body, lower_object(body, member->member.object), field),
            .type = field->decl.type};
    } else if (initializer->kind == INITIALIZE_BY_DELEGATION) {
        destination.place.ir = ir_deref(&body->ir, body->self);
        destination.type = record->decl.type;
        destination.first_id = body->first_id;
    } else {
        const Base *base = find_base(record, initializer);
        // The arguments may use a virtual base, which is found through the ID.
        if (record->virtual_bases.count && has_arguments(initializer->value)) stamp_own_id(body);
        destination.place.ir = own_base_place(body, base);
        destination.type = base->record->decl.type;
        destination.first_id = first_id_of_base(body, base);
    }
    FullExpression outer = begin_full_expression(body);
    lower_into(body, destination, initializer->value);
    end_full_expression(body, outer);
}

static void begin_constructor(Body *body) {
    const Function *source = body->routine->source;
    uint32_t exposed = 0;
    bool is_stamped = false;
    VEC_EACH (i, source->initializers) {
        const Initializer *initializer = &source->initializers.items[i];
        if (initializer->kind == INITIALIZE_VIRTUAL_BASE && body->routine->is_base_form) continue;
        if (initializer->kind == INITIALIZE_FIELD && !is_stamped) stamp_ids(body);
        is_stamped = initializer->kind >= INITIALIZE_FIELD;
        lower_initializer(body, initializer);
        // A base that is handed `this` can call into the bases that were built before it.
        if (!is_stamped && !source->is_implicit && has_arguments(initializer->value))
            for (; exposed < i; exposed++)
                note_observed(body->lowering, source->initializers.items[exposed].base);
    }
    if (!is_stamped) stamp_ids(body);
}

// Bases and members are destroyed like variables declared ahead of the body.
static void begin_destructor(Body *body) {
    const Class *record = body->routine->source->parent;
    stamp_ids(body);
    if (!body->routine->is_base_form)
        VEC_EACH (i, record->virtual_bases)
            destroy_base_with_block(body, &record->virtual_bases.items[i]);
    VEC_EACH (i, record->bases)
        if (!record->bases.items[i].is_virtual)
            destroy_base_with_block(body, &record->bases.items[i]);
    if (record->is_union) return;
    const IrExpr *object = ir_deref(&body->ir, body->self);
    VEC_EACH (i, record->fields) {
        const Field *field = record->fields.items[i];
        if (!is_anonymous_union(field))
            destroy_with_block(body, member_storage(body, object, field).ir, field->decl.type);
    }
}

static bool check_defined(Lowering *lowering, const Routine *routine) {
    Function *source = routine->source;
    uint32_t errors = diag_error_count(lowering->context);
    bool is_variadic = source->decl.type->traits.is_variadic;
    if (!is_variadic && require_body(lowering->program, source)) return true;
    if (diag_error_count(lowering->context) > errors) return false;
    const char *name = decl_text(lowering->program, &source->decl);
    if (is_variadic)
        refuse_reached(lowering, routine->reason,
                       "'%s' is a C variadic function, which a device cannot call", name);
    else
        refuse_reached(lowering, routine->reason, "undefined function '%s'", name);
    if (source->decl.pos)
        diag_note(lowering->context, source->decl.pos, "'%s' is declared here", name);
    return false;
}

void lower_routine(Lowering *lowering, const Routine *routine) {
    const Function *source = routine->source;
    Body body = body_of(lowering, routine->function);
    body.routine = routine;
    if (source->builtin && !source->decl.type->traits.is_variadic) {
        lower_builtin_body(&body);
        return;
    }
    if (!check_defined(lowering, routine)) return;

    bool is_main = source == lowering->program->main;
    if (is_main)
        bind_main_parameters(&body);
    else
        bind_parameters(&body);
    if (source->role == ROLE_CONSTRUCTOR) begin_constructor(&body);
    if (source->role == ROLE_DESTRUCTOR) begin_destructor(&body);
    lower_block(&body, source->body);
    destroy_group_objects(&body);
    if (!has_jumped(&body)) {
        run_cleanups(&body, body.locals, NULL);
        if (source->is_kernel) note_end_of_work_item(&body);
        if (is_main) ir_return(&body.ir, basic_constant(&body, IR_INT, 0));
    }
    if (source->role == ROLE_CONSTRUCTOR || source->role == ROLE_DESTRUCTOR) note_observers(&body);
}
