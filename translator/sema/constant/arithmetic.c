// Operations on constant scalars. What would be undefined at run time is no constant.
#include <limits.h>
#include <math.h>

#include "sema/constant/machine.h"

static int bits_of(const Type *type) {
    return (int)type_size(type) * CHAR_BIT;
}

static Word integer_from_real(Machine *machine, double value, const Type *to) {
    bool is_signed = type_is_signed(to);
    double limit = ldexp(1, bits_of(to) - is_signed);
    value = trunc(value);
    if (!(value < limit && value >= (is_signed ? -limit : 0)))
        FAIL(machine, "%g does not fit in '%s'", value, type_text(machine->program, to));
    return is_signed ? (Word)(int64_t)value : (Word)value;
}

Word convert_number(Machine *machine, Word value, const Type *from, const Type *to) {
    if (to->kind == TYPE_VECTOR) return value;
    if (to->kind == TYPE_BOOL) return type_is_real(from) ? real_of_word(value) != 0 : value != 0;
    if (type_is_real(from))
        return type_is_real(to) ? word_of_real(to, real_of_word(value))
                                : integer_from_real(machine, real_of_word(value), to);
    if (!type_is_real(to)) return type_wrap_integer(to, value);
    return word_of_real(to, real_from_integer(value, type_is_signed(from), type_size(to)));
}

// `order` is negative, zero or positive.
static Word compare(Operation operation, int order) {
    switch (operation) {
    case OP_EQUAL: return order == 0;
    case OP_NOT_EQUAL: return order != 0;
    case OP_LESS: return order < 0;
    case OP_GREATER: return order > 0;
    case OP_LESS_EQUAL: return order <= 0;
    default: return order >= 0;
    }
}

static Word finite_result(Machine *machine, const Type *type, double left, double right,
                          double result) {
    Word word = word_of_real(type, result);
    if (isinf(real_of_word(word)) && isfinite(left) && isfinite(right) && !machine->is_optional)
        FAIL(machine, "the result overflows '%s'", type_text(machine->program, type));
    return word;
}

// A double has enough bits that rounding its result to float gives the float operation's result.
static Word fold_reals(Machine *machine, Operation operation, const Type *type, double left,
                       double right) {
    switch (operation) {
    case OP_ADD: return finite_result(machine, type, left, right, left + right);
    case OP_SUBTRACT: return finite_result(machine, type, left, right, left - right);
    case OP_MULTIPLY: return finite_result(machine, type, left, right, left * right);
    case OP_DIVIDE:
        if (right == 0 && !machine->is_optional) FAIL(machine, "it divides by zero");
        return finite_result(machine, type, left, right, left / right);
    default:
        return isunordered(left, right) ? operation == OP_NOT_EQUAL
                                        : compare(operation, (left > right) - (left < right));
    }
}

static Word fold_signed(Machine *machine, Operation operation, const Type *type, int64_t left,
                        int64_t right) {
    int64_t result = 0;
    bool overflows = false;
    if (operation == OP_ADD)
        overflows = __builtin_add_overflow(left, right, &result);
    else if (operation == OP_SUBTRACT)
        overflows = __builtin_sub_overflow(left, right, &result);
    else if (operation == OP_MULTIPLY)
        overflows = __builtin_mul_overflow(left, right, &result);
    else if (right == -1) // the one divisor that can overflow
        overflows = __builtin_sub_overflow(0, left, &result);
    else
        result = left / right;
    if (overflows || type_wrap_integer(type, (Word)result) != (Word)result)
        FAIL(machine, "the result overflows '%s'", type_text(machine->program, type));
    return (Word)(operation == OP_REMAINDER ? left - result * right : result);
}

static Word shift(Machine *machine, Operation operation, const Type *type, Word value, Word count) {
    if (count >= (Word)bits_of(type))
        FAIL(machine, "it shifts by a negative count, or by all bits or more");
    if (operation == OP_SHIFT_LEFT) return type_wrap_integer(type, value << count);
    return type_is_signed(type) && (int64_t)value < 0 ? ~(~value >> count) : value >> count;
}

static Word fold_integers(Machine *machine, Operation operation, const Type *type, Word left,
                          Word right) {
    bool is_signed = type_is_signed(type);
    if ((operation == OP_DIVIDE || operation == OP_REMAINDER) && !right)
        FAIL(machine, "it divides by zero");
    if (is_signed && operation <= OP_REMAINDER)
        return fold_signed(machine, operation, type, (int64_t)left, (int64_t)right);
    switch (operation) {
    case OP_ADD: return type_wrap_integer(type, left + right);
    case OP_SUBTRACT: return type_wrap_integer(type, left - right);
    case OP_MULTIPLY: return type_wrap_integer(type, left * right);
    case OP_DIVIDE: return left / right;
    case OP_REMAINDER: return left % right;
    case OP_BIT_AND: return left & right;
    case OP_BIT_OR: return left | right;
    case OP_BIT_XOR: return left ^ right;
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT: return shift(machine, operation, type, left, right);
    default:
        return compare(operation, left == right ? 0
                                  : (is_signed ? (int64_t)left < (int64_t)right : left < right)
                                      ? -1
                                      : 1);
    }
}

static Word fold_pointers(Machine *machine, Operation operation, const Type *pointer, Word left,
                          bool are_both_pointers, Word right) {
    if (operation >= OP_EQUAL) {
        int64_t distance = address_distance(machine, left, right);
        return compare(operation, (distance > 0) - (distance < 0));
    }
    int64_t size = (int64_t)type_size(pointer->target);
    if (are_both_pointers) return size ? (Word)(address_distance(machine, left, right) / size) : 0;
    int64_t bytes = 0;
    if (__builtin_mul_overflow((int64_t)right, operation == OP_ADD ? size : -size, &bytes))
        bytes = INT64_MAX;
    return offset_address(machine, left, bytes);
}

Word fold_binary(Machine *machine, Operation operation, const Type *left_type, Word left,
                 const Type *right_type, Word right) {
    if (left_type->kind == TYPE_VECTOR)
        return fold_vectors(machine, operation, left_type, left, right);
    if (type_is_real(left_type))
        return fold_reals(machine, operation, left_type, real_of_word(left), real_of_word(right));
    if (operation == OP_EQUAL || operation == OP_NOT_EQUAL)
        return compare(operation, left_type->kind == TYPE_POINTER
                                      ? !same_address(machine, left, right)
                                      : left != right);
    if (left_type->kind == TYPE_POINTER)
        return fold_pointers(machine, operation, left_type, left, right_type->kind == TYPE_POINTER,
                             right);
    if (right_type->kind == TYPE_POINTER)
        return fold_pointers(machine, operation, right_type, right, false, left);
    return fold_integers(machine, operation, left_type, left, right);
}

Word fold_unary(Machine *machine, Operation operation, const Type *type, Word operand) {
    if (type->kind == TYPE_VECTOR) return fold_vector(machine, operation, type, operand);
    if (operation == OP_NOT) return !operand;
    if (operation == OP_COMPLEMENT) return type_wrap_integer(type, ~operand);
    return type_is_real(type) ? word_of_real(type, -real_of_word(operand))
                              : fold_integers(machine, OP_SUBTRACT, type, 0, operand);
}
