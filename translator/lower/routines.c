// Declares the IR function for each reachable function, and explains how it came to be reached.
#include "lower/routines.h"

#include "base/diagnostics.h"
#include "base/names.h"
#include "base/source.h"
#include "lower/types.h"

enum { MAX_CALLER_NOTES = 6, MAX_LIBRARY_PARAMETERS = 4 };

bool takes_address_of(const Function *function, const Type *parameter) {
    return is_passed_by_address(parameter) && !(function && function->is_kernel);
}

IrFunction *new_routine(Lowering *lowering, Name name, const Type *signature, IrType *self,
                        Pos pos) {
    IrProgram *program = lowering->ir;
    IrType *result = lower_type(lowering, signature->target);
    bool builds_in_place = is_passed_by_address(signature->target);
    IrFunction *function =
        ir_new_function(program, name, builds_in_place ? program->basic[IR_VOID] : result, pos);
    if (builds_in_place)
        ir_add_parameter(program, function, name_of(lowering->context, "result"),
                         ir_pointer_type(program, result));
    if (self) ir_add_parameter(program, function, NAME_THIS_OBJECT, self);
    return function;
}

static void describe_buffer(IrVariable *parameter, const Type *type) {
    if (parameter->type->kind != IR_TYPE_POINTER || !type->target) return;
    parameter->is_read_only_buffer = type_is_const(type->target);
    switch (type->target->qualifiers & QUAL_SPACE) {
    case QUAL_GLOBAL: parameter->buffer_space = IR_SPACE_GLOBAL; break;
    case QUAL_LOCAL: parameter->buffer_space = IR_SPACE_LOCAL; break;
    case QUAL_CONSTANT: parameter->buffer_space = IR_SPACE_CONSTANT; break;
    default: parameter->buffer_space = IR_SPACE_GENERIC; break;
    }
}

void add_parameters(Lowering *lowering, IrFunction *function, const Type *signature,
                    const Function *model) {
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const Type *type = signature->parameters[i];
        IrType *lowered = lower_type(lowering, type);
        if (takes_address_of(model, type)) lowered = ir_pointer_type(lowering->ir, lowered);
        Name name = model && model->parameters ? model->parameters[i]->decl.name : NAME_NONE;
        if (!name) name = name_of(lowering->context, "argument");
        IrVariable *parameter = ir_add_parameter(lowering->ir, function, name, lowered);
        if (function->is_kernel) describe_buffer(parameter, type);
    }
}

static IrFunction *declare_routine(Lowering *lowering, Function *source, bool is_base_form) {
    Name name = source->is_kernel ? source->decl.name : lower_name(lowering, &source->decl);
    if (is_base_form) name = suffixed_name(lowering, name, "as_base");
    IrType *self =
        function_has_object(source) ? lower_class_pointer(lowering, source->parent) : NULL;
    IrFunction *function = new_routine(lowering, name, source->decl.type, self, source->decl.pos);
    function->is_kernel = source->is_kernel;
    function->attributes = source->kernel_attributes;
    function->never_inline = source->is_noinline;
    if (is_base_form)
        ir_add_parameter(lowering->ir, function, name_of(lowering->context, "first_id"),
                         lowering->ir->basic[IR_UINT]);
    if (source != lowering->program->main)
        add_parameters(lowering, function, source->decl.type, source);
    return function;
}

static IrFunction *reach_form(Lowering *lowering, Function *source, bool is_base_form,
                              Reason reason) {
    for (const Routine *known = source->lowered; known; known = known->other_form)
        if (known->is_base_form == is_base_form) return known->function;
    Routine *routine = ARENA_NEW(lowering->arena, Routine);
    *routine = (Routine){.source = source,
                         .function = declare_routine(lowering, source, is_base_form),
                         .reason = reason,
                         .is_base_form = is_base_form,
                         .other_form = source->lowered};
    source->lowered = routine;
    VEC_PUSH(lowering->arena, lowering->routines, routine);
    return routine->function;
}

IrFunction *reach_routine(Lowering *lowering, Function *function, Reason reason) {
    return reach_form(lowering, function, false, reason);
}

IrFunction *reach_function(Body *body, Function *function) {
    return reach_form(body->lowering, function, false, current_reason(body));
}

IrFunction *reach_base_form(Body *body, Function *function) {
    bool has_base_form = function->parent->virtual_bases.count > 0;
    return reach_form(body->lowering, function, has_base_form, current_reason(body));
}

const IrExpr *call_routine(Body *body, IrFunction *function, const IrExpr *const *arguments) {
    body->makes_calls = true;
    return ir_call(&body->ir, function, arguments);
}

Function *library_function(Lowering *lowering, const char *name) {
    Function *function = global_function(lowering->program, name);
    if (!function) diag_fatal(lowering->context, 0, "the device library has no '%s'", name);
    return function;
}

const IrExpr *call_library(Body *body, const char *name, const IrExpr *const *arguments) {
    IrFunction *function = reach_function(body, library_function(body->lowering, name));
    const IrExpr *converted[MAX_LIBRARY_PARAMETERS];
    for (uint32_t i = 0; i < function->parameter_count; i++)
        converted[i] = ir_cast(&body->ir, function->variables.items[i]->type, arguments[i]);
    return ir_call(&body->ir, function, converted);
}

void trap_with(Body *body, IrTrap cause, const char *message) {
    ir_trap(&body->ir, cause, message ? ir_string(&body->ir, message, strlen(message)) : NULL);
}

static void note_callers(Lowering *lowering, const Routine *routine) {
    for (uint32_t notes = 0; routine; routine = routine->reason.routine) {
        const Function *source = routine->source;
        const char *name = decl_text(lowering->program, &source->decl);
        if (source->is_kernel)
            diag_note(lowering->context, source->decl.pos, "reached from kernel '%s'", name);
        else if (source == lowering->program->main)
            diag_note(lowering->context, source->decl.pos, "reached from 'main'");
        else if (routine->reason.pos && notes++ < MAX_CALLER_NOTES)
            diag_note(lowering->context, routine->reason.pos, "'%s' is needed here", name);
    }
}

void refuse_reached(Lowering *lowering, Reason reason, const char *format, ...) {
    while (reason.routine && (!reason.pos || source_is_library(lowering->context, reason.pos)))
        reason = reason.routine->reason;
    va_list arguments;
    va_start(arguments, format);
    diag_report(lowering->context, SEVERITY_ERROR, reason.pos, format, arguments);
    va_end(arguments);
    note_callers(lowering, reason.routine);
}
