// Evaluating expressions, for their value or into an object.
#include "sema/constant/machine.h"

static void require_trivial_end(Machine *machine, Type *type) {
    Type *element = type_element(type);
    if (element->kind == TYPE_CLASS && class_destructor(machine->program, element->record))
        FAIL(machine, "'%s' has a destructor", type_text(machine->program, element));
}

// Where a variable's object is, after it has been made and initialised.
Word new_local(Machine *machine, const Variable *variable, const Expr *initializer) {
    Type *type = variable->decl.type;
    if (type_is_error(type)) machine_stop(machine);
    uint32_t index = machine->shared->locals.count;
    VEC_PUSH(machine->arena, machine->shared->locals,
             (Local){variable->is_parameter ? NULL : variable, 0});
    Word address;
    if (type_is_reference(type)) {
        address = evaluate(machine, initializer);
        machine->shared->locals.items[index].address = address;
        return address;
    }
    require_trivial_end(machine, type);
    address = new_object(machine, &machine->shared->scoped, type_size(type));
    machine->shared->locals.items[index].address = address;
    if (initializer) evaluate_into(machine, initializer, address, false);
    return address;
}

static Word variable_address(Machine *machine, Variable *variable) {
    const Evaluator *shared = machine->shared;
    for (uint32_t i = shared->locals.count; i-- > machine->frame.first_local;)
        if (shared->locals.items[i].variable == variable) return shared->locals.items[i].address;
    Type *type = variable->decl.type;
    Word address = variable == machine->target
                       ? machine->target_address
                       : address_outside(machine, (Relocation){.kind = RELOCATE_VARIABLE,
                                                               .variable = variable});
    return type_is_reference(type) ? load_scalar(machine, address, type, NULL) : address;
}

Word field_address(Machine *machine, const Expr *expr) {
    const Field *field = expr->member.field;
    Word object = evaluate(machine, expr->member.object);
    if (!object_at(machine, object)->is_writable && field->is_mutable)
        FAIL(machine, "'%s' is mutable", decl_text(machine->program, &field->decl));
    return offset_address(machine, object, (int64_t)field->offset);
}

static Word materialize(Machine *machine, const Expr *expr) {
    Variable *storage = expr->scoped.variable;
    Evaluator *shared = machine->shared;
    require_trivial_end(machine, expr->type);
    Word address = new_object(machine, storage ? &shared->scoped : &shared->temporaries,
                              type_size(expr->type));
    if (storage && storage->extended_by == machine->target) {
        object_at(machine, address)->has_home = true;
        object_at(machine, address)->home =
            (Relocation){.kind = RELOCATE_VARIABLE, .variable = storage};
    }
    evaluate_into(machine, expr->scoped.body, address, false);
    return address;
}

static Word cross_derivation(Machine *machine, const Expr *expr, Word value) {
    const Base *base = expr->cast.base;
    if (base->is_virtual) FAIL(machine, "it converts to a virtual base");
    int64_t offset = (int64_t)base->offset;
    if (!value) return 0;
    switch (expr->operation) {
    case CAST_TO_BASE: return offset_address(machine, value, offset);
    case CAST_TO_DERIVED: return offset_address(machine, value, -offset);
    case CAST_MEMBER_TO_BASE: offset = -offset; break;
    default: break;
    }
    return expr->type->target->kind == TYPE_FUNCTION ? adjust_method(value, offset)
                                                     : value + (Word)offset;
}

static Word evaluate_cast(Machine *machine, const Expr *expr) {
    const Expr *operand = expr->cast.operand;
    Word value = evaluate(machine, operand);
    switch ((CastKind)expr->operation) {
    case CAST_SAME:
    case CAST_DISCARD:
    case CAST_DECAY: return value;
    case CAST_ARITHMETIC:
    case CAST_TO_BOOL: return convert_number(machine, value, operand->type, expr->type);
    case CAST_REINTERPRET:
        if (machine->is_optional && (!value || operand->type->kind == expr->type->kind))
            return value;
        FAIL(machine, "it reinterprets a pointer");
    case CAST_DYNAMIC: FAIL(machine, "it uses dynamic_cast");
    default: return cross_derivation(machine, expr, value);
    }
}

static Word evaluate_assignment(Machine *machine, const Expr *expr) {
    const Expr *left = expr->binary.left;
    Word value = evaluate(machine, expr->binary.right);
    Word address = evaluate(machine, left);
    if (type_is_scalar(left->type))
        store_scalar(machine, address, left->type, bit_field_of(left), value);
    else
        copy_bytes(machine, address, value, value_size(left->type));
    return address;
}

static Word evaluate_update(Machine *machine, const Expr *expr) {
    const Expr *left = expr->binary.left;
    const Type *computed = expr->binary.computed;
    bool is_number = computed->kind != TYPE_POINTER;
    Word right = evaluate(machine, expr->binary.right);
    Word address = evaluate(machine, left);
    Word old = load_scalar(machine, address, left->type, bit_field_of(left));
    Word value = is_number ? convert_number(machine, old, left->type, computed) : old;
    value = fold_binary(machine, expr->operation, computed, value, expr->binary.right->type, right);
    store_scalar(machine, address, left->type, bit_field_of(left),
                 is_number ? convert_number(machine, value, computed, left->type) : value);
    return expr->flags & EXPR_IS_POSTFIX ? old : address;
}

static Word evaluate_binary(Machine *machine, const Expr *expr) {
    Word left = evaluate(machine, expr->binary.left);
    if (expr->kind == EXPR_AND || expr->kind == EXPR_OR)
        return left == (expr->kind == EXPR_OR) ? left : evaluate(machine, expr->binary.right);
    Word right = evaluate(machine, expr->binary.right);
    machine->pos = expr->pos;
    if (expr->kind == EXPR_COMMA) return right;
    if (expr->kind != EXPR_MEMBER_AT)
        return fold_binary(machine, expr->kind == EXPR_INDEX ? OP_ADD : expr->operation,
                           expr->binary.left->type, left, expr->binary.right->type, right);
    if (!right) FAIL(machine, "a null member pointer is followed");
    return offset_address(machine, left, (int64_t)right - 1);
}

static const Expr *chosen_arm(Machine *machine, const Expr *expr) {
    return evaluate(machine, expr->conditional.condition) ? expr->conditional.if_true
                                                          : expr->conditional.if_false;
}

static Word evaluate_outsider(Machine *machine, const Expr *expr) {
    if (expr->kind == EXPR_STRING)
        return address_outside(machine, (Relocation){.kind = RELOCATE_STRING, .string = expr});
    if (expr->kind != EXPR_TYPEID)
        return address_outside(machine,
                               (Relocation){.kind = RELOCATE_FUNCTION, .function = expr->function});
    if (expr->type_id.object) FAIL(machine, "it asks for a dynamic type");
    return address_outside(machine,
                           (Relocation){.kind = RELOCATE_TYPE_INFO, .type = expr->type_id.type});
}

Word evaluate(Machine *machine, const Expr *expr) {
    machine->pos = expr->pos;
    machine_step(machine);
    if (type_is_error(expr->type)) machine_stop(machine);
    switch ((ExprKind)expr->kind) {
    case EXPR_INTEGER: return expr->integer;
    case EXPR_REAL: return word_of_real(expr->type, expr->real);
    case EXPR_ZERO: return 0;
    case EXPR_VARIABLE: return variable_address(machine, expr->variable);
    case EXPR_STRING:
    case EXPR_FUNCTION:
    case EXPR_METHOD_ADDRESS:
    case EXPR_TYPEID: return evaluate_outsider(machine, expr);
    case EXPR_THIS:
        if (!machine->frame.self) FAIL(machine, "'this' is known only at run time");
        return machine->frame.self;
    case EXPR_FIELD: {
        const Type *type = expr->member.field->decl.type;
        Word address = field_address(machine, expr);
        return type_is_reference(type) ? load_scalar(machine, address, type, NULL) : address;
    }
    case EXPR_DEREF:
    case EXPR_ADDRESS: return evaluate(machine, expr->operand);
    case EXPR_LOAD:
        return load_scalar(machine, evaluate(machine, expr->operand), expr->type,
                           bit_field_of(expr->operand));
    case EXPR_CAST: return evaluate_cast(machine, expr);
    case EXPR_UNARY:
        return fold_unary(machine, expr->operation, expr->type, evaluate(machine, expr->operand));
    case EXPR_INDEX:
    case EXPR_BINARY:
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_COMMA:
    case EXPR_MEMBER_AT: return evaluate_binary(machine, expr);
    case EXPR_CONDITIONAL: return evaluate(machine, chosen_arm(machine, expr));
    case EXPR_ASSIGN: return evaluate_assignment(machine, expr);
    case EXPR_UPDATE: return evaluate_update(machine, expr);
    case EXPR_CALL: return run_call(machine, expr, 0);
    case EXPR_TEMPORARY: return materialize(machine, expr);
    case EXPR_NEW:
    case EXPR_DELETE: FAIL(machine, "it uses the heap");
    default: FAIL(machine, "this has no constant value");
    }
}

void evaluate_into_field(Machine *machine, const Expr *expr, Word address, const Field *field) {
    if (field->is_bit_field)
        store_scalar(machine, address, field->decl.type, field, evaluate(machine, expr));
    else
        evaluate_into(machine, expr, address, false);
}

static void fill_field(Machine *machine, const Expr *expr, Word object, const Field *field) {
    Word outer = machine->frame.self;
    if (expr->kind == EXPR_DEFAULT_MEMBER) {
        machine->frame.self = object;
        expr = expr->operand;
    }
    evaluate_into_field(machine, expr, object + field->offset, field);
    machine->frame.self = outer;
}

static void fill_class(Machine *machine, const Expr *expr, Word address) {
    const Class *record = expr->type->record;
    const Aggregate *parts = &expr->aggregate;
    if (record->is_union) {
        if (parts->count) fill_field(machine, parts->elements[0], address, parts->active);
        return;
    }
    VEC_EACH (i, record->bases)
        evaluate_into(machine, parts->elements[i], address + record->bases.items[i].offset, true);
    VEC_EACH (i, record->fields)
        if (parts->elements[record->bases.count + i])
            fill_field(machine, parts->elements[record->bases.count + i], address,
                       record->fields.items[i]);
}

// Elements that cannot point into themselves are all alike, so one is made and the rest copied.
static void fill_array(Machine *machine, const Expr *expr, Word address) {
    const Aggregate *parts = &expr->aggregate;
    uint64_t size = type_size(expr->type->target);
    for (uint32_t i = 0; i < parts->count; i++)
        evaluate_into(machine, parts->elements[i], address + i * size, false);
    Word first = address + parts->count * size;
    uint64_t count = expr->type->length - parts->count;
    for (uint64_t done = 0; done < count && size;) {
        uint64_t more = done && !holds_pointer(machine, first, size) ? done : 0;
        if (more > count - done) more = count - done;
        if (more)
            copy_bytes(machine, first + done * size, first, more * size);
        else
            evaluate_into(machine, parts->filler, first + done * size, false);
        done += more ? more : 1;
    }
}

static void evaluate_scoped(Machine *machine, const Expr *expr, Word address) {
    const Variable *variable = expr->scoped.variable;
    uint32_t outer = machine->shared->locals.count;
    Word index = new_local(machine, variable, variable->initializer);
    if (expr->kind == EXPR_LET) evaluate_into(machine, expr->scoped.body, address, false);
    for (uint64_t i = 0; expr->kind == EXPR_ARRAY_LOOP && i < expr->type->length; i++) {
        store_scalar(machine, index, variable->decl.type, NULL, i);
        evaluate_into(machine, expr->scoped.body, address + i * type_size(expr->type->target),
                      false);
    }
    machine->shared->locals.count = outer;
}

static void evaluate_compound(Machine *machine, const Expr *expr, Word address, bool is_base) {
    uint64_t size = value_size(expr->type);
    machine_step(machine);
    switch (expr->kind) {
    case EXPR_ZERO: write_bytes(machine, address, NULL, size); break;
    case EXPR_STRING:
        write_bytes(machine, address, NULL, size);
        write_bytes(machine, address, expr->string.bytes,
                    size < expr->string.size ? size : expr->string.size);
        break;
    case EXPR_LOAD: copy_bytes(machine, address, evaluate(machine, expr->operand), size); break;
    case EXPR_CAST: evaluate_into(machine, expr->cast.operand, address, is_base); break;
    case EXPR_CONDITIONAL:
        evaluate_into(machine, chosen_arm(machine, expr), address, is_base);
        break;
    case EXPR_COMMA:
        evaluate(machine, expr->binary.left);
        evaluate_into(machine, expr->binary.right, address, is_base);
        break;
    case EXPR_CALL: run_call(machine, expr, address); break;
    case EXPR_CONSTRUCT:
        if (expr->flags & EXPR_ZEROES_FIRST) write_bytes(machine, address, NULL, size);
        run_call(machine, expr, address);
        if (!is_base && expr->type->record->has_id)
            stamp_class_ids(machine, address, expr->type->record);
        break;
    case EXPR_AGGREGATE:
        (expr->type->kind == TYPE_ARRAY ? fill_array : fill_class)(machine, expr, address);
        break;
    case EXPR_LET:
    case EXPR_ARRAY_LOOP: evaluate_scoped(machine, expr, address); break;
    default: evaluate(machine, expr);
    }
}

void evaluate_into(Machine *machine, const Expr *expr, Word address, bool is_base) {
    if (expr->kind == EXPR_UNINITIALIZED) return;
    if (expr_is_glvalue(expr))
        store_scalar(machine, address, type_pointer(&machine->program->types, expr->type), NULL,
                     evaluate(machine, expr));
    else if (expr->type->kind == TYPE_CLASS || expr->type->kind == TYPE_ARRAY)
        evaluate_compound(machine, expr, address, is_base);
    else
        store_scalar(machine, address, expr->type, NULL, evaluate(machine, expr));
}
