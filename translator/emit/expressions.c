// Prints expressions with the brackets that C needs, and those that a reader expects.
#include <math.h>

#include "emit/emitter.h"
#include "ir/print.h"

typedef enum Precedence {
    ANY,
    CONDITIONAL,
    LOGICAL_OR,
    LOGICAL_AND,
    BITWISE,
    COMPARISON,
    SHIFT,
    ADDITIVE,
    MULTIPLICATIVE,
    PREFIX,
    POSTFIX
} Precedence;

// How a place is used. A read-only buffer's pointer has its const cast away for anything but a
// read.
typedef enum Use { READ, OTHER_USE } Use;

static void put_operand(Emitter *emitter, const IrExpr *expr, Precedence least);
static void put_place(Emitter *emitter, const IrExpr *place, Use use, Precedence least);

static void open_if(Emitter *emitter, bool needs_brackets) {
    if (needs_brackets) text_add_char(emitter->out, '(');
}

static void close_if(Emitter *emitter, bool needs_brackets) {
    if (needs_brackets) text_add_char(emitter->out, ')');
}

static bool is_ulong_in_c(const Emitter *emitter, const IrType *type) {
    return ir_is_word(type) || type == emitter->program.basic[IR_ULONG];
}

static bool is_native_pointer(const IrType *type) {
    return type->kind == IR_TYPE_POINTER && !ir_is_word(type);
}

static bool is_read_only_buffer(const IrExpr *expr) {
    return expr->kind == IR_VARIABLE && expr->variable->is_read_only_buffer &&
           is_native_pointer(expr->type);
}

static bool asks_position(const IrExpr *expr) {
    return expr->kind == IR_BUILTIN && expr->name >= NAME_GET_GLOBAL_ID &&
           expr->name <= NAME_GET_WORK_DIM;
}

static bool is_negative(const IrExpr *expr) {
    if (expr->kind == IR_REAL) return signbit(expr->real);
    return expr->kind == IR_INTEGER && expr->type->is_signed && (int64_t)expr->integer < 0;
}

// Skips the casts between words and ulongs, which are one type in C.
static const IrExpr *without_silent_casts(const Emitter *emitter, const IrExpr *expr) {
    while (expr->kind == IR_CAST && is_ulong_in_c(emitter, expr->type) &&
           is_ulong_in_c(emitter, expr->operands[0]->type))
        expr = expr->operands[0];
    return expr;
}

// ---- Pointers

static void put_call(Emitter *emitter, const IrExpr *call);

// Leaves out the cast that makes a size_t 64 bits wide, where its width cannot matter.
static void put_index(Emitter *emitter, const IrExpr *index, Precedence least) {
    if (asks_position(index))
        put_call(emitter, index);
    else if (index->kind == IR_INTEGER && index->integer <= INT32_MAX)
        text_add_unsigned(emitter->out, index->integer);
    else
        put_operand(emitter, index, least);
}

static void put_displacement(Emitter *emitter, const IrExpr *index) {
    if (is_negative(index) && (int64_t)index->integer > INT32_MIN) {
        put(emitter, " - ");
        text_add_unsigned(emitter->out, 0 - index->integer);
        return;
    }
    put(emitter, " + ");
    put_index(emitter, index, MULTIPLICATIVE);
}

// `(T *)pointer`, or `(T *)((uchar *)pointer + bytes)`.
static void put_retyped(Emitter *emitter, const IrType *pointee, const IrExpr *pointer,
                        const IrExpr *bytes, bool may_alias) {
    const IrType *byte = emitter->program.basic[IR_UCHAR];
    put_pointer_cast(emitter, pointee, pointer->type->space, may_alias);
    open_if(emitter, bytes);
    if (bytes && pointer->type->element != byte)
        put_pointer_cast(emitter, byte, pointer->type->space, false);
    put_operand(emitter, pointer, PREFIX);
    if (bytes) put_displacement(emitter, bytes);
    close_if(emitter, bytes);
}

// Whether a pointer is a cast that may make bytes of one type look like another.
static bool reinterprets(const IrExpr *pointer) {
    if (pointer->kind == IR_CAST) return is_native_pointer(pointer->operands[0]->type);
    bool is_heap_word = pointer->count > 1 && pointer->operands[0]->kind == IR_INTRINSIC;
    return pointer->kind == IR_OBJECT_CAST && !is_heap_word;
}

// A pointer that is about to be followed.
static void put_followed(Emitter *emitter, const IrExpr *pointer, Use use, Precedence least) {
    if (use == READ && is_read_only_buffer(pointer)) {
        put_name(emitter, emitter->variable_names.items[pointer->variable->id]);
    } else if (reinterprets(pointer)) {
        open_if(emitter, least > PREFIX);
        put_retyped(emitter, pointer->type->element, pointer->operands[0],
                    pointer->count > 1 ? pointer->operands[1] : NULL, true);
        close_if(emitter, least > PREFIX);
    } else {
        put_operand(emitter, pointer, least);
    }
}

// ---- Places

static bool is_member(Emitter *emitter, const IrExpr *place) {
    define_struct(emitter, place->operands[0]->type);
    return emitter->field_names[place->field->id];
}

// The address of a field that is no member of its C struct.
static void put_field_address(Emitter *emitter, const IrExpr *place, bool may_alias) {
    const IrExpr *whole = place->operands[0];
    IrSpace space = ir_place_space(place);
    uint64_t offset = place->field->offset;
    put_pointer_cast(emitter, place->type, space, may_alias);
    open_if(emitter, offset);
    if (offset) put_pointer_cast(emitter, emitter->program.basic[IR_UCHAR], space, false);
    if (whole->kind == IR_DEREF) {
        put_operand(emitter, whole->operands[0], PREFIX);
    } else {
        put(emitter, "&");
        put_place(emitter, whole, OTHER_USE, PREFIX);
    }
    if (offset) text_printf(emitter->out, " + %llu)", (unsigned long long)offset);
}

static void put_member(Emitter *emitter, const IrExpr *place, Use use) {
    const IrExpr *whole = place->operands[0];
    if (whole->kind == IR_DEREF && whole->operands[0]->kind != IR_OFFSET) {
        const IrExpr *pointer = whole->operands[0];
        bool is_globals = whole->type == emitter->program.globals_type;
        if (is_globals)
            put(emitter, "CLF_GLOBALS");
        else
            put_followed(emitter, pointer, use, POSTFIX);
        put(emitter, "->");
    } else if (whole->kind == IR_FIELD && !is_member(emitter, whole)) {
        put(emitter, "(");
        put_field_address(emitter, whole, true);
        put(emitter, ")->");
    } else {
        put_place(emitter, whole, use, POSTFIX);
        put(emitter, ".");
    }
    put_name(emitter, emitter->field_names[place->field->id]);
}

static void put_subscript(Emitter *emitter, const IrExpr *index) {
    put(emitter, "[");
    put_index(emitter, index, ANY);
    put(emitter, "]");
}

static void put_indirection(Emitter *emitter, const IrExpr *place, Use use, Precedence least) {
    open_if(emitter, least > PREFIX);
    put(emitter, "*");
    if (place->kind == IR_FIELD) {
        put_field_address(emitter, place, true);
    } else if (place->is_volatile) {
        put(emitter, "(volatile ");
        put_type(emitter, place->operands[0]->type, false);
        put(emitter, ")");
        put_operand(emitter, place->operands[0], PREFIX);
    } else {
        put_followed(emitter, place->operands[0], use, PREFIX);
    }
    close_if(emitter, least > PREFIX);
}

// Outside its kernel, a local variable is a parameter: an array as such, anything else by address.
static bool is_held_by_address(const Emitter *emitter, const IrGlobal *global) {
    return !emitter->function->is_kernel && global->type->kind != IR_TYPE_ARRAY;
}

static void put_global(Emitter *emitter, const IrGlobal *global, Precedence least) {
    if (global->space != IR_SPACE_LOCAL) {
        put(emitter, "clf_pool");
        return;
    }
    bool is_pointer = is_held_by_address(emitter, global);
    open_if(emitter, is_pointer && least > PREFIX);
    if (is_pointer) put(emitter, "*");
    put_name(emitter, emitter->group_names[global->id]);
    close_if(emitter, is_pointer && least > PREFIX);
}

static void put_lane_names(Emitter *emitter, const IrType *vector, uint64_t lanes, uint64_t count) {
    bool has_letters = vector->length <= strlen("xyzw");
    put(emitter, has_letters ? "." : ".s");
    for (uint64_t i = 0; i < count; i++)
        text_add_char(emitter->out,
                      (has_letters ? "xyzw" : "0123456789abcdef")[lanes >> 4 * i & 15]);
}

// Compilers load and store a whole vector to reach one lane, which races with the users of others.
static void put_lane(Emitter *emitter, const IrExpr *lane, Use use) {
    const IrExpr *vector = lane->operands[0];
    IrSpace space = ir_place_space(lane);
    bool is_unshared = space == IR_SPACE_PRIVATE || space == IR_SPACE_CONSTANT;
    if (is_unshared && lane->operands[1]->integer < vector->type->length) {
        put_place(emitter, vector, use, POSTFIX);
        put_lane_names(emitter, vector->type, lane->operands[1]->integer, 1);
        return;
    }

    put(emitter, "(");
    put_pointer_cast(emitter, lane->type, space, true);
    put(emitter, "&");
    put_place(emitter, vector, READ, PREFIX);
    put(emitter, ")");
    put_subscript(emitter, lane->operands[1]);
}

static void put_place(Emitter *emitter, const IrExpr *place, Use use, Precedence least) {
    if (place->kind == IR_VARIABLE) {
        put_name(emitter, emitter->variable_names.items[place->variable->id]);
    } else if (place->kind == IR_GLOBAL) {
        put_global(emitter, place->global, least);
    } else if (ir_is_lane(place)) {
        put_lane(emitter, place, use);
    } else if (place->kind == IR_ELEMENT) {
        put_place(emitter, place->operands[0], use, POSTFIX);
        put_subscript(emitter, place->operands[1]);
    } else if (place->kind == IR_FIELD && is_member(emitter, place)) {
        put_member(emitter, place, use);
    } else if (place->kind == IR_DEREF && !place->is_volatile &&
               place->operands[0]->kind == IR_OFFSET) {
        put_followed(emitter, place->operands[0]->operands[0], use, POSTFIX);
        put_subscript(emitter, place->operands[0]->operands[1]);
    } else {
        put_indirection(emitter, place, use, least);
    }
}

static void put_address(Emitter *emitter, const IrExpr *place) {
    if (place->kind == IR_FIELD && !is_member(emitter, place)) {
        put_field_address(emitter, place, false);
    } else if (place->kind == IR_GLOBAL && place->global->space == IR_SPACE_LOCAL &&
               is_held_by_address(emitter, place->global)) {
        put_name(emitter, emitter->group_names[place->global->id]);
    } else if (place->kind == IR_GLOBAL && place->type->kind == IR_TYPE_ARRAY) {
        put_pointer_cast(emitter, place->type, place->global->space, false);
        put_place(emitter, place, OTHER_USE, PREFIX);
    } else if (place->kind == IR_ELEMENT && place->operands[1]->kind == IR_INTEGER &&
               !place->operands[1]->integer) {
        put_place(emitter, place->operands[0], OTHER_USE, PREFIX);
    } else {
        put(emitter, "&");
        put_place(emitter, place, OTHER_USE, PREFIX);
    }
}

// ---- Operations

static Precedence binary_precedence(IrOp op) {
    if (op <= IR_SUBTRACT) return ADDITIVE;
    if (op <= IR_REMAINDER) return MULTIPLICATIVE;
    if (op <= IR_SHIFT_RIGHT) return SHIFT;
    if (op <= IR_BIT_XOR) return BITWISE;
    return op == IR_AND ? LOGICAL_AND : op == IR_OR ? LOGICAL_OR : COMPARISON;
}

static bool is_pointer_difference(const IrExpr *expr) {
    return expr->op == IR_SUBTRACT && expr->operands[0]->type->kind == IR_TYPE_POINTER;
}

static Precedence precedence_of(const IrExpr *expr) {
    switch (expr->kind) {
    case IR_BINARY: return is_pointer_difference(expr) ? PREFIX : binary_precedence(expr->op);
    case IR_OFFSET: return ADDITIVE;
    case IR_SELECT: return CONDITIONAL;
    case IR_STRING:
    case IR_SWIZZLE:
    case IR_INTRINSIC:
    case IR_CALL: return POSTFIX;
    case IR_BUILTIN: return asks_position(expr) ? PREFIX : POSTFIX;
    default: return PREFIX;
    }
}

static void put_binary(Emitter *emitter, const IrExpr *expr) {
    Precedence own = binary_precedence(expr->op);
    Precedence left = own;
    Precedence right = own + 1;
    if (own == BITWISE || own == SHIFT) left = right = PREFIX;
    if (own == COMPARISON) left = right = ADDITIVE;
    if (own == LOGICAL_AND || own == LOGICAL_OR) left = right = COMPARISON;
    const IrExpr *first = expr->operands[0];
    if (own <= BITWISE && first->kind == IR_BINARY && first->op == expr->op) left = own;
    if (is_pointer_difference(expr)) put(emitter, "(long)(");
    put_operand(emitter, first, left);
    text_add_char(emitter->out, ' ');
    put(emitter, ir_op_spelling(expr->op));
    text_add_char(emitter->out, ' ');
    put_operand(emitter, expr->operands[1], right);
    close_if(emitter, is_pointer_difference(expr));
}

static void put_type_cast(Emitter *emitter, const IrType *type) {
    put(emitter, "(");
    put_type(emitter, type, false);
    put(emitter, ")");
}

static void put_cast(Emitter *emitter, const IrExpr *cast) {
    const IrExpr *value = cast->operands[0];
    put_type_cast(emitter, cast->type);
    if (is_native_pointer(cast->type) != is_native_pointer(value->type)) put(emitter, "(size_t)");
    if (asks_position(value))
        put_call(emitter, value);
    else
        put_operand(emitter, value, PREFIX);
}

// Overloads go by exact types, and C gives a literal or a choice of chars or shorts the type int.
static void put_builtin_argument(Emitter *emitter, const IrExpr *builtin, const IrExpr *argument) {

    bool is_promoted = argument->type->kind == IR_TYPE_INTEGER &&
                       argument->type->size < sizeof(int32_t) &&
                       (argument->kind == IR_INTEGER || argument->kind == IR_SELECT);
    if (is_promoted) put_type_cast(emitter, argument->type);
    if (asks_position(builtin))
        put_index(emitter, argument, ANY);
    else
        put_operand(emitter, argument, is_promoted ? PREFIX : ANY);
}

static void put_call(Emitter *emitter, const IrExpr *call) {
    const IrFunction *function = call->kind == IR_CALL ? call->function : NULL;
    const char *separator = "";
    put_name(emitter, function ? emitter->function_names[function->id] : call->name);
    put(emitter, "(");
    if (function && function->heap_parameter) {
        put(emitter, "clf_heap");
        separator = ", ";
    }
    if (function && function->uses_work_item && !function->owns_work_item) {
        put(emitter, separator);
        put(emitter, "clf_item");
        separator = ", ";
    }
    for (uint32_t i = 0; function && i < function->group_variables.count; i++, separator = ", ") {
        const IrGlobal *global = function->group_variables.items[i];
        put(emitter, separator);
        if (emitter->function->is_kernel && global->type->kind != IR_TYPE_ARRAY) put(emitter, "&");
        put_name(emitter, emitter->group_names[global->id]);
    }
    for (uint32_t i = 0; i < call->count; i++, separator = ", ") {
        put(emitter, separator);
        if (function)
            put_operand(emitter, call->operands[i], ANY);
        else
            put_builtin_argument(emitter, call, call->operands[i]);
    }
    put(emitter, ")");
}

static void put_vector(Emitter *emitter, const IrExpr *vector) {
    put_type_cast(emitter, vector->type);
    for (uint32_t i = 0; i < vector->count; i++) {
        put(emitter, i ? ", " : "(");
        put_expr(emitter, vector->operands[i]);
    }
    put(emitter, ")");
}

// The fourth lane of a vector of three has no name, and holds nothing in particular.
static void put_swizzle(Emitter *emitter, const IrExpr *swizzle) {
    const IrType *vector = swizzle->operands[0]->type;
    uint64_t count = swizzle->type->kind == IR_TYPE_VECTOR ? swizzle->type->length : 1;
    uint64_t lanes = 0;
    for (uint32_t i = 0; i < count; i++)
        if (ir_swizzled_lane(swizzle, i) < vector->length)
            lanes |= (uint64_t)ir_swizzled_lane(swizzle, i) << 4 * i;
    put_operand(emitter, swizzle->operands[0], POSTFIX);
    put_lane_names(emitter, vector, lanes, count);
}

static void put_operation(Emitter *emitter, const IrExpr *expr) {
    const IrExpr *const *operands = expr->operands;
    switch ((IrExprKind)expr->kind) {
    case IR_STRING:
        put_string(emitter, name_text(emitter->context, expr->name),
                   name_length(emitter->context, expr->name));
        break;
    case IR_VECTOR: put_vector(emitter, expr); break;
    case IR_SWIZZLE: put_swizzle(emitter, expr); break;
    case IR_ADDRESS: put_address(emitter, operands[0]); break;
    case IR_OFFSET:
        put_operand(emitter, operands[0], ADDITIVE);
        put_displacement(emitter, operands[1]);
        break;
    case IR_OBJECT_CAST:
        put_retyped(emitter, expr->type->element, operands[0], expr->count > 1 ? operands[1] : NULL,
                    false);
        break;
    case IR_CAST: put_cast(emitter, expr); break;
    case IR_UNARY:
        put(emitter, ir_op_spelling(expr->op));
        put_operand(emitter, operands[0], PREFIX);
        break;
    case IR_BINARY: put_binary(emitter, expr); break;
    case IR_SELECT:
        put_operand(emitter, operands[0], LOGICAL_OR);
        put(emitter, " ? ");
        put_operand(emitter, operands[1], LOGICAL_OR);
        put(emitter, " : ");
        put_operand(emitter, operands[2], CONDITIONAL);
        break;
    case IR_INTRINSIC: put(emitter, expr->op == IR_WORK_ITEM ? "clf_item" : "clf_heap"); break;
    case IR_BUILTIN:
    case IR_CALL:
        if (asks_position(expr) && expr->count) put_type_cast(emitter, expr->type);
        put_call(emitter, expr);
        break;
    default: put_constant(emitter, expr);
    }
}

static void put_operand(Emitter *emitter, const IrExpr *expr, Precedence least) {
    expr = without_silent_casts(emitter, expr);
    bool needs_brackets = ir_is_place(expr) ? least > PREFIX && is_read_only_buffer(expr)
                                            : precedence_of(expr) < least;
    open_if(emitter, needs_brackets);
    if (is_read_only_buffer(expr)) put_type_cast(emitter, expr->type);
    if (ir_is_place(expr))
        put_place(emitter, expr, READ, least);
    else
        put_operation(emitter, expr);
    close_if(emitter, needs_brackets);
}

void put_expr(Emitter *emitter, const IrExpr *expr) {
    put_operand(emitter, expr, ANY);
}

// ---- Assignments

static bool is_same(const IrExpr *left, const IrExpr *right) {
    if (left == right) return true;
    if (left->kind != right->kind || left->op != right->op || left->type != right->type ||
        left->weight != right->weight || left->count != right->count ||
        left->integer != right->integer)
        return false;
    for (uint32_t i = 0; i < left->count; i++)
        if (!is_same(left->operands[i], right->operands[i])) return false;
    return true;
}

void put_assignment(Emitter *emitter, const IrExpr *place, const IrExpr *value) {
    put_place(emitter, place, OTHER_USE, PREFIX);
    value = without_silent_casts(emitter, value);
    bool has_compound_form =
        value->kind == IR_OFFSET || (value->kind == IR_BINARY && value->op <= IR_BIT_XOR);
    if (!has_compound_form || place->traits & IR_HAS_EFFECT ||
        !is_same(place, value->operands[0])) {
        put(emitter, " = ");
        put_expr(emitter, value);
        return;
    }
    IrOp op = value->kind == IR_OFFSET ? IR_ADD : value->op;
    const IrExpr *step = value->operands[1];
    if (place->kind == IR_VARIABLE && op <= IR_SUBTRACT && step->kind == IR_INTEGER &&
        step->integer == 1) {
        put(emitter, op == IR_ADD ? "++" : "--");
        return;
    }
    if (op == IR_ADD && step->kind == IR_INTEGER && is_negative(step) &&
        (int64_t)step->integer > INT32_MIN) {
        op = IR_SUBTRACT;
        step = ir_integer(&emitter->builder, step->type, 0 - step->integer);
    }
    put(emitter, " ");
    put(emitter, ir_op_spelling(op));
    put(emitter, "= ");
    put_expr(emitter, step);
}
