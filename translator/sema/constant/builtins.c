// The built-in functions that g++ also computes at compile time.
#include <limits.h>
#include <math.h>

#include "sema/constant/machine.h"

static const struct {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
} real_functions[] = {
#define ONE(function) \
    { #function, function, NULL }
#define TWO(function) \
    { #function, NULL, function }
    ONE(acos),   ONE(acosh), ONE(asin),  ONE(asinh),    ONE(atan),  ONE(atanh), ONE(cbrt),
    ONE(ceil),   ONE(cos),   ONE(cosh),  ONE(erf),      ONE(erfc),  ONE(exp),   ONE(exp2),
    ONE(expm1),  ONE(fabs),  ONE(floor), ONE(log),      ONE(log10), ONE(log1p), ONE(log2),
    ONE(rint),   ONE(round), ONE(sin),   ONE(sinh),     ONE(sqrt),  ONE(tan),   ONE(tanh),
    ONE(tgamma), ONE(trunc), TWO(atan2), TWO(copysign), TWO(fdim),  TWO(fmax),  TWO(fmin),
    TWO(fmod),   TWO(hypot), TWO(pow),   TWO(remainder)
#undef ONE
#undef TWO
};

static bool fold_real_function(const char *name, double first, double second, double *result) {
    if (strcmp(name, "infinity") == 0 || strcmp(name, "nan") == 0) {
        *result = name[0] == 'i' ? INFINITY : NAN;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(real_functions); i++) {
        if (strcmp(name, real_functions[i].name) != 0) continue;
        *result = real_functions[i].of_one ? real_functions[i].of_one(first)
                                           : real_functions[i].of_two(first, second);
        return isfinite(*result) || !isfinite(first);
    }
    return false;
}

static bool classify_real(const char *name, double value, Word *result) {
    if (strcmp(name, "isnan") == 0)
        *result = isnan(value) != 0;
    else if (strcmp(name, "isinf") == 0)
        *result = isinf(value) != 0;
    else if (strcmp(name, "isfinite") == 0)
        *result = isfinite(value) != 0;
    else if (strcmp(name, "signbit") == 0)
        *result = signbit(value) != 0;
    else
        return false;
    return true;
}

static bool fold_integer_function(const char *name, const Type *type, Word value, Word *result) {
    unsigned unused_bits = (unsigned)(sizeof value - type_size(type)) * CHAR_BIT;
    Word aligned = value << unused_bits;
    if (strcmp(name, "popcount") == 0)
        *result = (Word)__builtin_popcountll(aligned);
    else if (strcmp(name, "clz") == 0)
        *result = aligned ? (Word)__builtin_clzll(aligned) : type_size(type) * CHAR_BIT;
    else if (strcmp(name, "abs") == 0)
        *result = type_is_signed(type) && (int64_t)value < 0 ? -value : value;
    else
        return false;
    return true;
}

Word fold_builtin(Machine *machine, const Call *call) {
    const Function *function = call->function;
    const char *name = name_text(machine->program->context, function->builtin);
    const Type *result_type = function->decl.type->target;
    const Type *type = call->count ? call->arguments[0]->type : result_type;
    Word first = call->count && type_is_scalar(type) ? evaluate(machine, call->arguments[0]) : 0;
    Word second = call->count == 2 && call->arguments[1]->type == type
                      ? evaluate(machine, call->arguments[1])
                      : 0;
    double real = 0;
    Word result = 0;
    if (type_is_real(result_type) &&
        fold_real_function(name, real_of_word(first), real_of_word(second), &real))
        return word_of_real(result_type, real);
    if (type_is_arithmetic(type) && (strcmp(name, "min") == 0 || strcmp(name, "max") == 0))
        return fold_binary(machine, name[1] == 'i' ? OP_GREATER : OP_LESS, type, first, type,
                           second)
                   ? second
                   : first;
    if (type_is_real(type)
            ? classify_real(name, real_of_word(first), &result)
            : type_is_integer(type) && fold_integer_function(name, type, first, &result))
        return type_wrap_integer(result_type, result);
    FAIL(machine, "'%s' gives no constant here", decl_text(machine->program, &function->decl));
}
