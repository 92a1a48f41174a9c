// The built-in functions that g++ also computes at compile time.
#include <limits.h>
#include <math.h>

#include "sema/constant/machine.h"

enum { MAX_OPERANDS = 3, STEPS_PER_CALL = 32 };

// A call whose arguments are all numbers.
typedef struct Operands {
    const char *name;
    const Type *result;
    const Type *type; // of the first argument
    uint32_t count;
    Word words[MAX_OPERANDS];
} Operands;

static bool is_call(const Operands *call, const char *name, uint32_t count) {
    return call->count == count && strcmp(call->name, name) == 0;
}

static double power_of_ten(double exponent) {
    return pow(10, exponent);
}

// A float result is computed in double and rounded, which is closer than libm's float functions.
static const struct {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
} real_functions[] = {
// clang-format off
#define ONE(function) {#function, function, NULL}
#define TWO(function) {#function, NULL, function}
    ONE(acos), ONE(acosh), ONE(asin), ONE(asinh), ONE(atan), ONE(atanh), ONE(cbrt), ONE(ceil),
    ONE(cos), ONE(cosh), ONE(erf), ONE(erfc), ONE(exp), ONE(exp2), ONE(expm1), ONE(fabs),
    ONE(floor), ONE(log), ONE(log10), ONE(log1p), ONE(log2), ONE(logb), ONE(rint), ONE(round),
    ONE(sin), ONE(sinh), ONE(sqrt), ONE(tan), ONE(tanh), ONE(tgamma), ONE(trunc),
    TWO(atan2), TWO(copysign), TWO(fdim), TWO(fmax), TWO(fmin), TWO(fmod), TWO(hypot), TWO(pow),
    TWO(remainder),
    {"exp10", power_of_ten, NULL}
#undef ONE
#undef TWO
    // clang-format on
};

static bool compute_real(const Operands *call, double *result) {
    double first = real_of_word(call->words[0]);
    double second = real_of_word(call->words[1]);
    double third = real_of_word(call->words[2]);
    for (size_t i = 0; i < COUNT_OF(real_functions); i++) {
        if (!is_call(call, real_functions[i].name, real_functions[i].of_one ? 1 : 2)) continue;
        *result = real_functions[i].of_one ? real_functions[i].of_one(first)
                                           : real_functions[i].of_two(first, second);
        return true;
    }
    bool is_float = call->type->kind == TYPE_FLOAT;
    if (is_call(call, "ldexp", 2))
        *result = ldexp(first, (int)call->words[1]);
    else if (is_call(call, "fma", 3))
        *result = is_float ? fmaf(first, second, third) : fma(first, second, third);
    else if (is_call(call, "nextafter", 2))
        *result = is_float ? nextafterf(first, second) : nextafter(first, second);
    else
        return false;
    return true;
}

// A domain, pole or range error is left for run time.
static bool fold_real(const Operands *call, Word *result) {
    double value;
    if (!compute_real(call, &value)) return false;
    *result = word_of_real(call->result, value);
    if (isfinite(real_of_word(*result))) return true;
    for (uint32_t i = 0; i < call->count; i++)
        if (!isfinite(real_of_word(call->words[i])) && !is_call(call, "ldexp", 2)) return true;
    return false;
}

// How two reals can compare, and the tests that accept each set of outcomes.
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

static const struct {
    const char *name;
    unsigned outcomes;
} real_tests[] = {
    {"isless", LESS},
    {"islessequal", LESS | EQUAL},
    {"isgreater", GREATER},
    {"isgreaterequal", GREATER | EQUAL},
    {"islessgreater", LESS | GREATER},
    {"isunordered", UNORDERED},
};

static bool classify_real(const Operands *call, Word *result) {
    double first = real_of_word(call->words[0]);
    double second = real_of_word(call->words[1]);
    for (size_t i = 0; i < COUNT_OF(real_tests); i++) {
        if (!is_call(call, real_tests[i].name, 2)) continue;
        unsigned outcome = first < second ? LESS : first > second ? GREATER : EQUAL;
        *result =
            (real_tests[i].outcomes & (isunordered(first, second) ? UNORDERED : outcome)) != 0;
        return true;
    }
    if (is_call(call, "isnan", 1))
        *result = isnan(first) != 0;
    else if (is_call(call, "isinf", 1))
        *result = isinf(first) != 0;
    else if (is_call(call, "isfinite", 1))
        *result = isfinite(first) != 0;
    else if (is_call(call, "isnormal", 1))
        *result = (call->type->kind == TYPE_FLOAT ? isnormal((float)first) : isnormal(first)) != 0;
    else if (is_call(call, "signbit", 1))
        *result = signbit(first) != 0;
    else if (is_call(call, "ilogb", 1) && isfinite(first) && first != 0)
        *result = (Word)ilogb(first);
    else
        return false;
    return true;
}

static bool fold_integer(const Operands *call, Word *result) {
    Word value = call->words[0];
    uint64_t bits = type_size(call->type) * CHAR_BIT;
    Word aligned = value << (sizeof value * CHAR_BIT - bits);
    if (is_call(call, "popcount", 1))
        *result = (Word)__builtin_popcountll(aligned);
    else if (is_call(call, "clz", 1))
        *result = aligned ? (Word)__builtin_clzll(aligned) : bits;
    else if (is_call(call, "abs", 1))
        *result = type_is_signed(call->type) && (int64_t)value < 0 ? -value : value;
    else
        return false;
    *result = type_wrap_integer(call->result, *result);
    return true;
}

// OpenCL's min and max, by `replaces`: whether the second operand takes the first one's place.
static Word choose(Machine *machine, Operation replaces, const Type *type, Word kept, Word other) {
    return fold_binary(machine, replaces, type, other, type, kept) ? other : kept;
}

static bool fold_any_number(Machine *machine, const Operands *call, Word *result) {
    const Type *type = call->type;
    const Word *words = call->words;
    if (is_call(call, "min", 2))
        *result = choose(machine, OP_LESS, type, words[0], words[1]);
    else if (is_call(call, "max", 2))
        *result = choose(machine, OP_GREATER, type, words[0], words[1]);
    else if (is_call(call, "clamp", 3))
        *result = choose(machine, OP_LESS, type,
                         choose(machine, OP_GREATER, type, words[1], words[0]), words[2]);
    else if (call->count == 1 && strncmp(call->name, "as_", strlen("as_")) == 0)
        *result = word_of_bits(call->result, bits_of_word(type, words[0]));
    else
        return false;
    return true;
}

static bool fold(Machine *machine, const Operands *call, Word *result) {
    if (fold_any_number(machine, call, result)) return true;
    if (call->type->kind == TYPE_HALF) return false; // the C library has no such functions
    if (!type_is_real(call->type)) return fold_integer(call, result);
    return type_is_real(call->result) ? fold_real(call, result) : classify_real(call, result);
}

static bool takes_numbers(const Call *call) {
    for (uint32_t i = 0; i < call->count; i++) {
        const Expr *argument = call->arguments[i];
        if (!type_is_arithmetic(lane_type(argument->type)) || expr_is_glvalue(argument))
            return false;
    }
    return call->count && call->count <= MAX_OPERANDS;
}

// Sema writes the `?:` of vectors as select, which goes by the top bit of each lane.
static bool fold_lane(Machine *machine, const Operands *call, Word *result) {
    if (is_call(call, "select", 3)) {
        *result = call->words[call->words[2] >> (type_size(call->type) * CHAR_BIT - 1) & 1];
        return true;
    }
    // A test of vectors gives masks, and a conversion may regroup the lanes.
    return call->result->kind == call->type->kind && fold(machine, call, result);
}

static bool fold_call(Machine *machine, const Call *call, Word *result) {
    const Type *type = call->function->decl.type->target;
    if (!type_is_arithmetic(lane_type(type)) || !takes_numbers(call)) return false;
    if (lane_count(call->arguments[0]->type) != lane_count(type)) return false;
    Word values[MAX_OPERANDS];
    for (uint32_t i = 0; i < call->count; i++) values[i] = evaluate(machine, call->arguments[i]);

    Operands operands = {.name = name_text(machine->program->context, call->function->builtin),
                         .result = lane_type(type),
                         .type = lane_type(call->arguments[0]->type),
                         .count = call->count};
    Word lanes[MAX_LANES] = {0};
    for (uint32_t lane = 0; lane < lane_count(type); lane++) {
        machine->steps += STEPS_PER_CALL;
        for (uint32_t i = 0; i < call->count; i++)
            operands.words[i] = vector_lane(machine, call->arguments[i]->type, values[i], lane);
        if (!(type->kind == TYPE_VECTOR ? fold_lane : fold)(machine, &operands, &lanes[lane]))
            return false;
    }
    *result = vector_of_lanes(machine, type, lanes);
    return true;
}

Word fold_builtin(Machine *machine, const Call *call) {
    Pos pos = machine->pos;
    Word result = 0;
    if (fold_call(machine, call, &result)) return result;
    machine->pos = pos;
    FAIL(machine, "'%s' gives no constant here",
         decl_text(machine->program, &call->function->decl));
}
