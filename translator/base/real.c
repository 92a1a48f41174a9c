// C11 has no half type, so that format is spelled out.
#include "base/real.h"

#include <math.h>
#include <string.h>

enum {
    HALF_FRACTION_BITS = 10,
    HALF_LEAST_EXPONENT = -14,
    HALF_GREATEST = 65504,
    HALF_INFINITY_BITS = 0x7C00,
    HALF_NAN_BITS = 0x7E00,
    HALF_SIGN_BIT = 0x8000
};

// Subnormal numbers share the least exponent.
static int half_exponent(double finite) {
    return ilogb(fmax(fabs(finite), ldexp(1, HALF_LEAST_EXPONENT)));
}

double real_round_to_half(double value) {
    if (!isfinite(value)) return value;
    int last_place = half_exponent(value) - HALF_FRACTION_BITS;
    double rounded = ldexp(rint(ldexp(value, -last_place)), last_place);
    return fabs(rounded) > HALF_GREATEST ? copysign(INFINITY, value) : rounded;
}

double real_from_integer(uint64_t value, bool is_signed, uint64_t size) {
    if (size == sizeof(float)) // going through double would round twice
        return is_signed ? (float)(int64_t)value : (float)value;
    return real_round(is_signed ? (double)(int64_t)value : (double)value, size);
}

// A normal number's leading bit carries into the exponent's field.
static uint64_t half_magnitude_bits(double magnitude) {
    if (!isfinite(magnitude)) return isinf(magnitude) ? HALF_INFINITY_BITS : HALF_NAN_BITS;
    int exponent = half_exponent(magnitude);
    return ((uint64_t)(exponent - HALF_LEAST_EXPONENT) << HALF_FRACTION_BITS) +
           (uint64_t)ldexp(magnitude, HALF_FRACTION_BITS - exponent);
}

static double half_magnitude(int bits) {
    if (bits >= HALF_INFINITY_BITS) return bits == HALF_INFINITY_BITS ? INFINITY : NAN;
    int field = bits >> HALF_FRACTION_BITS;
    int steps = field ? field - 1 : 0;
    return ldexp(bits - (steps << HALF_FRACTION_BITS),
                 HALF_LEAST_EXPONENT + steps - HALF_FRACTION_BITS);
}

uint64_t real_to_bits(double value, uint64_t size) {
    if (size == HALF_SIZE)
        return (signbit(value) ? HALF_SIGN_BIT : 0) | half_magnitude_bits(fabs(value));
    if (size == sizeof(float)) {
        uint32_t narrow_bits;
        memcpy(&narrow_bits, &(float){(float)value}, sizeof narrow_bits);
        return narrow_bits;
    }
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

double real_from_bits(uint64_t bits, uint64_t size) {
    if (size == HALF_SIZE)
        return copysign(half_magnitude((int)(bits % HALF_SIGN_BIT)), bits & HALF_SIGN_BIT ? -1 : 1);
    if (size == sizeof(float)) {
        float narrow;
        memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
        return narrow;
    }
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
