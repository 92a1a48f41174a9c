// Lowers new and delete expressions.
//
// An array whose length delete[] will need has it in the eight bytes before the first element.
#include "lower/expression.h"

#include "base/names.h"
#include "lower/cleanup.h"
#include "lower/dispatch.h"
#include "lower/routines.h"
#include "lower/sequence.h"
#include "lower/types.h"
#include "sema/model/layout.h"

enum { COUNT_BYTES = 8, MAX_DEALLOCATOR_PARAMETERS = 3 };

static bool is_library_placement(const Function *allocator) {
    const Type *signature = allocator->decl.type;
    return allocator->decl.is_library && signature->parameter_count == 2 &&
           signature->parameters[1]->kind == TYPE_POINTER;
}

// The bytes in front of the first element of an array.
static uint64_t header_size(Lowering *lowering, Type *element, bool is_freed_by_size) {
    if (!is_freed_by_size && !needs_destruction(lowering, element)) return 0;
    uint32_t alignment = type_alignment(element);
    return alignment > COUNT_BYTES ? alignment : COUNT_BYTES;
}

static const IrExpr *stored_count(Body *body, const IrExpr *first) {
    IrType *type = ir_pointer_type(body->ir.program, basic_type(body, IR_ULONG));
    const IrExpr *back = basic_constant(body, IR_LONG, -(uint64_t)COUNT_BYTES);
    return ir_deref(&body->ir, ir_object_cast(&body->ir, type, first, back));
}

static const IrExpr *array_bytes(Body *body, const Type *element, const IrExpr *count,
                                 uint64_t header) {
    const IrExpr *size = count;
    if (type_size(element) != 1)
        size = ir_binary(&body->ir, IR_MULTIPLY, size,
                         basic_constant(body, IR_ULONG, type_size(element)));
    return header ? ir_binary(&body->ir, IR_ADD, size, basic_constant(body, IR_ULONG, header))
                  : size;
}

// A length that is negative, too large, or too small for the initializers asks for all of memory.
static const IrExpr *requested_bytes(Body *body, const Allocation *allocation, const IrExpr *count,
                                     uint64_t header) {
    IrBuilder *builder = &body->ir;
    uint64_t size = type_size(allocation->element);
    if (!count) return basic_constant(body, IR_ULONG, size);
    const IrExpr *most = basic_constant(body, IR_ULONG, MAX_OBJECT_SIZE / (size ? size : 1));
    const IrExpr *is_valid = ir_binary(builder, IR_LESS_EQUAL, count, most);
    uint32_t listed = allocation->initializer ? allocation->initializer->aggregate.count : 0;
    if (listed)
        is_valid = ir_binary(
            builder, IR_AND, is_valid,
            ir_binary(builder, IR_GREATER_EQUAL, count, basic_constant(body, IR_ULONG, listed)));
    return ir_select(builder, is_valid, array_bytes(body, allocation->element, count, header),
                     basic_constant(body, IR_ULONG, UINT64_MAX));
}

static const IrExpr *allocate(Body *body, const Expr *expr, const IrExpr *size) {
    const Allocation *allocation = expr->allocation;
    Function *allocator = allocation->allocator;
    if (is_library_placement(allocator))
        return pin_value(body, lower_value(body, allocation->placement[0]));
    const IrExpr **arguments =
        ARENA_ARRAY(body->lowering->arena, const IrExpr *, allocation->placement_count + 1);
    arguments[0] = size;
    Call call = {.function = allocator,
                 .arguments = allocation->placement,
                 .count = allocation->placement_count};
    lower_arguments(body, &call, allocator->decl.type, 1, arguments + 1);
    body->ir.pos = expr->pos;
    return call_routine(body, reach_function(body, allocator), arguments);
}

static const IrExpr *build_in(Body *body, const Allocation *allocation, const IrExpr *storage,
                              const IrExpr *count, uint64_t header) {
    IrBuilder *builder = &body->ir;
    IrType *type =
        ir_pointer_type(builder->program, lower_type(body->lowering, allocation->element));
    const IrExpr *skipped = header ? basic_constant(body, IR_ULONG, header) : NULL;
    const IrExpr *object = ir_object_cast(builder, type, storage, skipped);
    if (!header && !allocation->initializer) return object;
    object = ir_declare(builder, name_of(body->lowering->context, "object"), type, object);
    mark_fixed(body, object);
    if (header) ir_assign(builder, stored_count(body, object), count);
    if (!allocation->initializer) return object;
    if (count)
        lower_into_elements(body, object, allocation->element, allocation->initializer, count);
    else
        lower_into_place(body, ir_deref(builder, object), allocation->element,
                         allocation->initializer);
    return object;
}

const IrExpr *lower_new(Body *body, const Expr *expr) {
    const Allocation *allocation = expr->allocation;
    bool is_placed = is_library_placement(allocation->allocator);
    const IrExpr *count = NULL;
    uint64_t header = 0;
    if (allocation->count) {
        count = pin_value(body, lower_value(body, allocation->count));
        if (!is_placed)
            header = header_size(body->lowering, allocation->element,
                                 allocation->deallocator_takes_size);
    }
    const IrExpr *storage = allocate(body, expr, requested_bytes(body, allocation, count, header));
    if (!allocation->may_fail || is_placed)
        return build_in(body, allocation, storage, count, header);

    const Anchor *branch_point = body->branch_point;
    Anchor before_test = anchor_here(body);
    if (!branch_point) body->branch_point = &before_test;
    NullTest test;
    storage = begin_null_test(body, &test, storage);
    const IrExpr *object = build_in(body, allocation, storage, count, header);
    body->branch_point = branch_point;
    return end_null_test(body, &test, object);
}

static void deallocate(Body *body, Function *deallocator, const IrExpr *object, uint64_t header,
                       const IrExpr *size, const Type *type) {
    const Type *signature = deallocator->decl.type;
    const IrExpr *back = header ? basic_constant(body, IR_LONG, -header) : NULL;
    const IrExpr *arguments[MAX_DEALLOCATOR_PARAMETERS] = {ir_object_cast(
        &body->ir, lower_type(body->lowering, signature->parameters[0]), object, back)};
    for (uint32_t i = 1; i < signature->parameter_count; i++) {
        bool is_alignment = signature->parameters[i]->kind == TYPE_ENUM;
        arguments[i] = is_alignment ? basic_constant(body, IR_ULONG, type_alignment(type)) : size;
    }
    call_routine(body, reach_function(body, deallocator), arguments);
}

void delete_object(Body *body, const IrExpr *pointer, Type *type, Function *deallocator) {
    if (needs_destruction(body->lowering, type))
        destroy_object(body, ir_deref(&body->ir, pointer), type);
    const IrExpr *size =
        basic_constant(body, IR_ULONG, type->kind == TYPE_VOID ? 0 : type_size(type));
    deallocate(body, deallocator, pointer, 0, size, type);
}

static void delete_array(Body *body, const IrExpr *first, Type *element, Function *deallocator) {
    const Type *signature = deallocator->decl.type;
    bool takes_size =
        signature->parameter_count > 1 && signature->parameters[1]->kind == TYPE_ULONG;
    uint64_t header = header_size(body->lowering, element, takes_size);
    const IrExpr *count = basic_constant(body, IR_ULONG, 1);
    if (header) count = pin_value(body, stored_count(body, first));
    if (needs_destruction(body->lowering, element)) destroy_elements(body, first, element, count);
    deallocate(body, deallocator, first, header, array_bytes(body, element, count, header),
               element);
}

static Function *virtual_destructor(const Type *type) {
    if (type->kind != TYPE_CLASS || type->record->is_final) return NULL;
    VEC_EACH (i, type->record->virtuals)
        if (type->record->virtuals.items[i]->role == ROLE_DESTRUCTOR)
            return type->record->virtuals.items[i];
    return NULL;
}

void lower_delete(Body *body, const Expr *expr) {
    const Deallocation *deallocation = expr->deallocation;
    Type *type = deallocation->pointer->type->target;
    const IrExpr *pointer = pin_value(body, lower_value(body, deallocation->pointer));
    body->ir.pos = expr->pos;
    NullTest test;
    pointer = begin_null_test(body, &test, pointer);
    Function *destructor = virtual_destructor(type);
    if (deallocation->is_array) {
        delete_array(body, pointer, type, deallocation->deallocator);
    } else if (destructor) {
        Function *forced = deallocation->is_global ? deallocation->deallocator : NULL;
        call_routine(body, deleting_dispatcher(body, destructor, forced), &pointer);
    } else {
        delete_object(body, pointer, type, deallocation->deallocator);
    }
    end_null_test(body, &test, NULL);
}
