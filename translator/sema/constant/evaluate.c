// Evaluating expressions, for their value or into an object.
#include "sema/constant/machine.h"
#include "sema/model/layout.h"
#include "sema/model/subobjects.h"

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
    if (type_is_const(type) && type_element(type)->kind != TYPE_CLASS)
        object_at(machine, address)->is_const = true;
    return address;
}

static Word variable_address(Machine *machine, Variable *variable) {
    const Evaluator *shared = machine->shared;
    for (uint32_t i = shared->locals.count; i-- > machine->frame.first_local;)
        if (shared->locals.items[i].variable == variable) return shared->locals.items[i].address;
    Type *type = variable->decl.type;
    machine->has_named_target |= variable == machine->target;
    Word address = variable == machine->target
                       ? machine->target_address
                       : address_outside(machine, (Relocation){.kind = RELOCATE_VARIABLE,
                                                               .variable = variable});
    return type_is_reference(type) ? load_scalar(machine, address, type, NULL) : address;
}

Word field_to_initialize(Machine *machine, const Expr *expr) {
    if (expr->kind != EXPR_FIELD) return evaluate(machine, expr);
    const Field *field = expr->member.field;
    Word object = field_to_initialize(machine, expr->member.object);
    if (field->parent->is_union) activate_member(machine, object, field);
    return object + field->offset;
}

// Of the field itself, even a reference.
static Word field_address(Machine *machine, const Expr *expr) {
    const Field *field = expr->member.field;
    Word object = evaluate(machine, expr->member.object);
    if (!object_at(machine, object)->is_writable && field->is_mutable)
        FAIL(machine, "'%s' is mutable", decl_text(machine->program, &field->decl));
    if (field->parent->is_union && is_inactive_member(machine, object, field))
        return inactive_address(object);
    return offset_address(machine, object, (int64_t)field->offset);
}

// An address knows only the bounds of its complete object, so a subscript checks the array's own.
static void check_subscript(Machine *machine, const Expr *pointer, Word index, bool may_be_end) {
    if (pointer->kind != EXPR_CAST || pointer->operation != CAST_DECAY) return;
    uint64_t length = pointer->cast.operand->type->length;
    if (length && length != UNKNOWN_LENGTH && index >= length + may_be_end)
        FAIL(machine, "index %lld is outside the bounds of '%s'", (long long)index,
             type_text(machine->program, pointer->cast.operand->type));
}

static Word element_address(Machine *machine, const Expr *expr, bool may_be_end) {
    const Expr *left = expr->binary.left;
    const Expr *right = expr->binary.right;
    Word left_value = evaluate(machine, left);
    Word right_value = evaluate(machine, right);
    machine->pos = expr->pos;
    check_subscript(machine, left, right_value, may_be_end);
    check_subscript(machine, right, left_value, may_be_end);
    return fold_binary(machine, OP_ADD, left->type, left_value, right->type, right_value);
}

static Word take_address(Machine *machine, const Expr *object) {
    if (object->kind == EXPR_INDEX) return element_address(machine, object, true);
    return evaluate(machine, object->kind == EXPR_DEREF ? object->operand : object);
}

// What a glvalue designates, where it is the result of an assignment or a comma.
static const Expr *place_of(const Expr *expr) {
    if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_UPDATE) return place_of(expr->binary.left);
    return expr->kind == EXPR_COMMA ? place_of(expr->binary.right) : expr;
}

static const Expr *chosen_arm(Machine *machine, const Expr *expr) {
    return evaluate(machine, expr->conditional.condition) ? expr->conditional.if_true
                                                          : expr->conditional.if_false;
}

// Evaluates a glvalue, and replaces it with what it designates.
static inline Word locate(Machine *machine, const Expr **place) {
    while ((*place)->kind == EXPR_CONDITIONAL) *place = chosen_arm(machine, *place);
    Word address = evaluate(machine, *place);
    *place = place_of(*place);
    if ((*place)->kind == EXPR_CONDITIONAL && !is_addressable(*place))
        FAIL(machine, "it goes on to use a bit-field that '?:' chose");
    return address;
}

// The address of a swizzle is that of its whole vector.
static Word read_place(Machine *machine, const Expr *place, Word address) {
    if (place->kind == EXPR_SWIZZLE) return load_swizzle(machine, place, address);
    return load_scalar(machine, address, place->type, bit_field_of(place));
}

static void write_place(Machine *machine, const Expr *place, Word address, Word value) {
    if (place->kind == EXPR_SWIZZLE)
        store_swizzle(machine, place, address, value);
    else
        store_scalar(machine, address, place->type, bit_field_of(place), value);
}

static Word load(Machine *machine, const Expr *expr) {
    const Expr *place = expr->operand;
    Word address = locate(machine, &place);
    if (expr->operand->type->qualifiers & QUAL_VOLATILE)
        FAIL(machine, "it reads a volatile object");
    return read_place(machine, place, address);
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

// No constant constructor makes a virtual base, but a variable's own type says where its are.
static Word virtual_base_address(Machine *machine, const Expr *expr, Word address) {
    const Object *object = object_at(machine, address);
    bool is_variable = object->has_home && object->home.kind == RELOCATE_VARIABLE;
    Type *complete = is_variable ? type_element(object->home.variable->decl.type) : NULL;
    if (!complete || complete->kind != TYPE_CLASS || !complete->record->is_complete)
        FAIL(machine, "it converts to a virtual base");
    const Type *from = expr->cast.operand->type;
    const Class *derived = (from->kind == TYPE_POINTER ? from->target : from)->record;
    uint64_t offset = offset_in_object(address) % type_size(complete);
    for (const Subobject *each = class_subobjects(machine->program->context, complete->record);
         each; each = each->next) {
        if (each->record != derived || each->offset != offset) continue;
        VEC_EACH (i, derived->bases)
            if (each->bases[i]->record == expr->cast.base->record)
                return address - offset + each->bases[i]->offset;
    }
    FAIL(machine, "it converts to a virtual base");
}

static Word cross_derivation(Machine *machine, const Expr *expr, Word value) {
    const Base *base = expr->cast.base;
    if (!value) return 0;
    if (base->is_virtual) return virtual_base_address(machine, expr, value);
    int64_t offset = (int64_t)base->offset;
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
    Word address = locate(machine, &left);
    if (type_is_scalar(left->type))
        write_place(machine, left, address, value);
    else
        copy_values(machine, address, value, left->type, 1);
    return address;
}

static Word evaluate_update(Machine *machine, const Expr *expr) {
    const Expr *left = expr->binary.left;
    const Type *computed = expr->binary.computed;
    bool is_number = computed->kind != TYPE_POINTER;
    Word right = evaluate(machine, expr->binary.right);
    Word address = locate(machine, &left);
    Word old = read_place(machine, left, address);
    Word value = is_number ? convert_number(machine, old, left->type, computed) : old;
    value = fold_binary(machine, expr->operation, computed, value, expr->binary.right->type, right);
    write_place(machine, left, address,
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
        return fold_binary(machine, expr->operation, expr->binary.left->type, left,
                           expr->binary.right->type, right);
    if (!right) FAIL(machine, "a null member pointer is followed");
    if (!object_at(machine, left)->is_writable &&
        layout_has_mutable_member(expr->binary.left->type))
        FAIL(machine, "a member pointer may reach a mutable member");
    return offset_address(machine, left, (int64_t)right - 1);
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
    case EXPR_DEREF: {
        Word address = evaluate(machine, expr->operand);
        if (!address) FAIL(machine, "a null pointer is followed");
        return address;
    }
    case EXPR_ADDRESS: return take_address(machine, expr->operand);
    case EXPR_LOAD: return load(machine, expr);
    case EXPR_CAST: return evaluate_cast(machine, expr);
    case EXPR_UNARY:
        return fold_unary(machine, expr->operation, expr->type, evaluate(machine, expr->operand));
    case EXPR_INDEX: return element_address(machine, expr, false);
    case EXPR_BINARY:
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_COMMA:
    case EXPR_MEMBER_AT: return evaluate_binary(machine, expr);
    case EXPR_CONDITIONAL: return evaluate(machine, chosen_arm(machine, expr));
    case EXPR_ASSIGN: return evaluate_assignment(machine, expr);
    case EXPR_UPDATE: return evaluate_update(machine, expr);
    case EXPR_CALL: return run_call(machine, expr, 0);
    case EXPR_VECTOR: return evaluate_vector(machine, expr);
    case EXPR_SWIZZLE: {
        Word vector = evaluate(machine, expr->swizzle.object);
        return expr_is_glvalue(expr) ? vector : load_swizzle(machine, expr, vector);
    }
    case EXPR_TEMPORARY: return materialize(machine, expr);
    case EXPR_REFUSED: FAIL(machine, "%s", expr->refusal);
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
        if (!parts->count) return;
        activate_member(machine, address, parts->active);
        fill_field(machine, parts->elements[0], address, parts->active);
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
        uint64_t more =
            done && !machine->has_named_target && !holds_pointer(machine, first, size) ? done : 0;
        if (more > count - done) more = count - done;
        if (more)
            copy_values(machine, first + done * size, first, expr->type->target, more);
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
    case EXPR_LOAD:
        copy_values(machine, address, evaluate(machine, expr->operand), expr->type, 1);
        break;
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
