// Lowers calls of built-in functions.
#include "lower/builtins.h"

#include "base/names.h"
#include "lower/expression.h"
#include "lower/print.h"
#include "lower/routines.h"
#include "lower/sequence.h"
#include "lower/switch_table.h"
#include "lower/types.h"

typedef enum Intrinsic {
    INTRINSIC_NONE,
    INTRINSIC_ABORT,
    INTRINSIC_ABORT_WITH,
    INTRINSIC_ASSERTION_FAILED,
    INTRINSIC_EXIT,
    INTRINSIC_UNREACHABLE,
    INTRINSIC_HEAP_ADDRESS,
    INTRINSIC_HEAP_EXHAUSTED,
    INTRINSIC_IS_NEW_REPLACED,
    INTRINSIC_PRINTF,
    INTRINSIC_OPENCL_PRINTF,
    INTRINSIC_FPRINTF,
    INTRINSIC_SPRINTF,
    INTRINSIC_SNPRINTF,
    INTRINSIC_PUTS,
    // Library functions with a body, which is not needed where the size is constant.
    INTRINSIC_MEMCPY,
    INTRINSIC_MEMSET,
    INTRINSIC_COUNT
} Intrinsic;

static const char *const intrinsic_names[INTRINSIC_COUNT] = {
    [INTRINSIC_ABORT] = "abort",
    [INTRINSIC_ABORT_WITH] = "abort_with",
    [INTRINSIC_ASSERTION_FAILED] = "assertion_failed",
    [INTRINSIC_EXIT] = "exit",
    [INTRINSIC_UNREACHABLE] = "unreachable",
    [INTRINSIC_HEAP_ADDRESS] = "heap_address",
    [INTRINSIC_HEAP_EXHAUSTED] = "heap_exhausted",
    [INTRINSIC_IS_NEW_REPLACED] = "is_new_replaced",
    [INTRINSIC_PRINTF] = "printf",
    [INTRINSIC_OPENCL_PRINTF] = "opencl_printf",
    [INTRINSIC_FPRINTF] = "fprintf",
    [INTRINSIC_SPRINTF] = "sprintf",
    [INTRINSIC_SNPRINTF] = "snprintf",
    [INTRINSIC_PUTS] = "puts",
    [INTRINSIC_MEMCPY] = "memcpy",
    [INTRINSIC_MEMSET] = "memset"};

static const char start_allocator_name[] = "__clf_start_allocator";

static Intrinsic intrinsic_named(Lowering *lowering, Name name) {
    if (!lowering->intrinsics.count)
        for (int i = INTRINSIC_NONE + 1; i < INTRINSIC_COUNT; i++)
            *map_slot(lowering->arena, &lowering->intrinsics,
                      name_of(lowering->context, intrinsic_names[i])) = (void *)&intrinsic_names[i];
    const char *const *entry = name ? map_get(&lowering->intrinsics, name) : NULL;
    return entry ? (Intrinsic)(entry - intrinsic_names) : INTRINSIC_NONE;
}

// A function that a sub-group runs together must stay where it is, like one with an effect.
static bool has_effect(Lowering *lowering, const Function *builtin) {
    static const char together[] = "sub_group_";
    const Type *signature = builtin->decl.type;
    if (strncmp(name_text(lowering->context, builtin->builtin), together, sizeof together - 1) == 0)
        return true;
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        if (signature->parameters[i]->kind == TYPE_POINTER) return true;
    return signature->target->kind == TYPE_VOID;
}

bool is_mathematical(Lowering *lowering, const Function *function) {
    return function && function->builtin && type_is_real(function->decl.type->target) &&
           !has_effect(lowering, function) && !intrinsic_named(lowering, function->builtin);
}

void start_allocator(Body *body) {
    const IrExpr *arguments[] = {ir_intrinsic(&body->ir, IR_HEAP_FIRST_FREE, NULL),
                                 ir_intrinsic(&body->ir, IR_HEAP_SIZE, NULL)};
    call_library(body, start_allocator_name, arguments);
}

static const IrExpr *heap_address(Body *body, const IrExpr *offset, IrType *type) {
    Lowering *lowering = body->lowering;
    lowering->uses_allocator = true;
    reach_function(body, library_function(lowering, start_allocator_name));
    return ir_object_cast(&body->ir, type, ir_intrinsic(&body->ir, IR_HEAP_POINTER, offset), NULL);
}

// The library's replacement for a function that drivers compute slowly, or NULL. A program with a
// main is one work-item that prints its results, so it keeps the driver's.
static const char *quick_form(Lowering *lowering, const Function *callee) {
    static const char *const names[] = {"sin", "cos", "log", "pow", "atan2"};
    static const char own_prefix[] = "__clf_";
    Context *context = lowering->context;
    if (!context->settings.optimize || lowering->program->main ||
        callee->decl.type->target->kind != TYPE_FLOAT ||
        strncmp(name_text(context, callee->decl.name), own_prefix, sizeof own_prefix - 1) == 0)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name_text(context, callee->builtin), names[i]) == 0)
            return arena_printf(lowering->arena, "__clf_quick_%s", names[i]);
    return NULL;
}

// Oclgrind reads garbage lanes where these take an integer vector and scalar bounds.
static void splat_bounds(Body *body, const Function *callee, const IrExpr **arguments) {
    const char *name = name_text(body->lowering->context, callee->builtin);
    if (strcmp(name, "min") != 0 && strcmp(name, "max") != 0 && strcmp(name, "clamp") != 0) return;
    for (uint32_t i = 1; i < callee->decl.type->parameter_count; i++)
        arguments[i] = ir_vector(&body->ir, arguments[0]->type, &arguments[i], 1);
}

static const IrExpr *apply(Body *body, const Function *callee, const IrExpr **arguments) {
    Lowering *lowering = body->lowering;
    IrBuilder *builder = &body->ir;
    const Type *signature = callee->decl.type;
    IrType *result = lower_type(lowering, signature->target);
    switch (intrinsic_named(lowering, callee->builtin)) {
    case INTRINSIC_ABORT: ir_trap(builder, IR_TRAP_ABORT, NULL); return NULL;
    case INTRINSIC_HEAP_EXHAUSTED: ir_trap(builder, IR_TRAP_HEAP_EXHAUSTED, NULL); return NULL;
    case INTRINSIC_EXIT: ir_exit(builder, arguments[0]); return NULL;
    case INTRINSIC_UNREACHABLE: return NULL;
    case INTRINSIC_HEAP_ADDRESS: return heap_address(body, arguments[0], result);
    case INTRINSIC_PUTS: return print_line(body, arguments[0]);
    case INTRINSIC_IS_NEW_REPLACED:
        return ir_integer(builder, result,
                          !library_function(lowering, "operator new")->decl.is_library);
    default: break;
    }
    if (result->kind == IR_TYPE_VECTOR) splat_bounds(body, callee, arguments);
    const char *quick = quick_form(lowering, callee);
    if (quick) return call_library(body, quick, arguments);
    uint32_t count = signature->parameter_count;
    return has_effect(lowering, callee)
               ? ir_call_builtin(builder, callee->builtin, result, arguments, count)
               : ir_builtin(builder, callee->builtin, result, arguments, count);
}

void lower_builtin_body(Body *body) {
    uint32_t count = body->ir.function->parameter_count;
    const IrExpr **arguments = ARENA_ARRAY(body->lowering->arena, const IrExpr *, count);
    for (uint32_t i = 0; i < count; i++) arguments[i] = own_parameter(body, i);
    ir_return(&body->ir, apply(body, body->routine->source, arguments));
}

static const IrExpr **builtin_arguments(Body *body, const Expr *expr) {
    const Call *call = &expr->call;
    const IrExpr **arguments = ARENA_ARRAY(body->lowering->arena, const IrExpr *, call->count);
    lower_arguments(body, call, call->function->decl.type, 0, arguments);
    body->ir.pos = expr->pos;
    return arguments;
}

static const IrExpr *lower_byte_function(Body *body, const Expr *expr, Intrinsic intrinsic) {
    const IrExpr **arguments = builtin_arguments(body, expr);
    const IrExpr *source = arguments[1];
    const IrExpr *size = arguments[2];
    bool is_zeroing =
        intrinsic == INTRINSIC_MEMSET && source->kind == IR_INTEGER && !source->integer;
    if (size->kind != IR_INTEGER || (intrinsic == INTRINSIC_MEMSET && !is_zeroing))
        return ir_call(&body->ir, reach_function(body, expr->call.function), arguments);
    const IrExpr *destination = pin_value(body, arguments[0]);
    if (is_zeroing)
        ir_zero_bytes(&body->ir, destination, size->integer);
    else
        ir_copy_bytes(&body->ir, destination, source, size->integer);
    return destination;
}

// C programs declare printf for themselves.
static Intrinsic intrinsic_of(Lowering *lowering, Function *callee) {
    if (callee->builtin) return intrinsic_named(lowering, callee->builtin);
    bool is_variadic = callee->decl.type->traits.is_variadic;
    if (callee->parent || (!callee->decl.is_library && !is_variadic)) return INTRINSIC_NONE;
    Intrinsic intrinsic = intrinsic_named(lowering, callee->decl.name);
    if (!is_variadic) return intrinsic >= INTRINSIC_MEMCPY ? intrinsic : INTRINSIC_NONE;
    bool is_printf = intrinsic == INTRINSIC_PRINTF && callee->decl.type->parameter_count == 1 &&
                     !require_body(lowering->program, callee);
    return is_printf ? intrinsic : INTRINSIC_NONE;
}

bool lower_builtin_call(Body *body, const Expr *expr, bool is_used, const IrExpr **value) {
    Function *callee = expr->call.function;
    Intrinsic intrinsic = intrinsic_of(body->lowering, callee);
    switch (intrinsic) {
    case INTRINSIC_PRINTF: *value = lower_print(body, expr, PRINT_TO_OUTPUT, is_used); return true;
    case INTRINSIC_OPENCL_PRINTF:
        *value = lower_print(body, expr, PRINT_AS_OPENCL, is_used);
        return true;
    case INTRINSIC_FPRINTF: *value = lower_print(body, expr, PRINT_TO_STREAM, is_used); return true;
    case INTRINSIC_SPRINTF: *value = lower_print(body, expr, PRINT_TO_BUFFER, is_used); return true;
    case INTRINSIC_SNPRINTF:
        *value = lower_print(body, expr, PRINT_TO_SIZED_BUFFER, is_used);
        return true;
    case INTRINSIC_PUTS: *value = lower_print(body, expr, PRINT_LINE, is_used); return true;
    case INTRINSIC_MEMCPY:
    case INTRINSIC_MEMSET: *value = lower_byte_function(body, expr, intrinsic); return true;
    case INTRINSIC_ABORT_WITH:
    case INTRINSIC_ASSERTION_FAILED:
        body->ir.pos = expr->pos;
        trap_with(body, intrinsic == INTRINSIC_ABORT_WITH ? IR_TRAP_ABORT : IR_TRAP_ASSERT,
                  literal_text(body->lowering, expr->call.arguments[0]));
        return true;
    default: break;
    }
    if (!callee->builtin) return false;
    *value = apply(body, callee, builtin_arguments(body, expr));
    return true;
}
