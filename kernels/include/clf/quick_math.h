// Single-precision functions that PoCL computes slowly: its pow takes 25 times as long as glibc's.
// Kernels call these instead. They stay within OpenCL's error bounds, and leave rare arguments, and
// every other driver, to the built-in.
#pragma once

#define __CLF_OUT_OF_LINE __attribute__((noinline)) inline

bool __clf_wants_quick_math() __CLF_BUILTIN("CLF_WANTS_QUICK_MATH");
float __clf_fma(float, float, float) __CLF_BUILTIN("fma");
float __clf_fabs(float) __CLF_BUILTIN("fabs");
float __clf_floor(float) __CLF_BUILTIN("floor");
int __clf_float_bits(float) __CLF_BUILTIN("as_int");
float __clf_float_from_bits(int) __CLF_BUILTIN("as_float");
float __clf_builtin_sin(float) __CLF_BUILTIN("sin");
float __clf_builtin_cos(float) __CLF_BUILTIN("cos");
float __clf_builtin_log(float) __CLF_BUILTIN("log");
float __clf_builtin_pow(float, float) __CLF_BUILTIN("pow");
float __clf_builtin_atan2(float, float) __CLF_BUILTIN("atan2");

// clang-format off
__CLF_OUT_OF_LINE float __clf_driver_sin(float x) { return __clf_builtin_sin(x); }
__CLF_OUT_OF_LINE float __clf_driver_cos(float x) { return __clf_builtin_cos(x); }
__CLF_OUT_OF_LINE float __clf_driver_log(float x) { return __clf_builtin_log(x); }
__CLF_OUT_OF_LINE float __clf_driver_pow(float x, float y) { return __clf_builtin_pow(x, y); }
__CLF_OUT_OF_LINE float __clf_driver_atan2(float y, float x) { return __clf_builtin_atan2(y, x); }
// clang-format on

// Adding this leaves the nearest integer in a float's low bits.
#define __CLF_ROUNDER 0x1.8p23f
#define __CLF_MANTISSA_BITS 23
#define __CLF_HALF_PI 0x1.921fb6p0f
// The first part has so few bits that its product with any exponent is exact.
#define __CLF_LN2_HIGH 0x1.62e4p-1f
#define __CLF_LN2_LOW 0x1.7f7d1cp-20f

inline bool __clf_is_positive_and_normal(float x) {
    return x >= 0x1p-126f && x <= 0x1.fffffep127f;
}

// sin(x + quarters * pi / 2), by Taylor series about the nearest multiple of pi / 2.
inline float __clf_shifted_sine(float x, int quarters) {
    float rounded = __clf_fma(x, 1 / __CLF_HALF_PI, __CLF_ROUNDER);
    float multiple = rounded - __CLF_ROUNDER;
    quarters += __clf_float_bits(rounded);
    float rest = __clf_fma(multiple, -__CLF_HALF_PI, x);
    rest = __clf_fma(multiple, 0x1.777a5cp-25f, rest);
    rest = __clf_fma(multiple, 0x1.ee59dap-50f, rest);
    float square = rest * rest;
    float odd =
        -1.0f / 6 + square * (1.0f / 120 + square * (-1.0f / 5040 + square * (1.0f / 362880)));
    float even =
        1.0f / 24 + square * (-1.0f / 720 + square * (1.0f / 40320 + square * (-1.0f / 3628800)));
    int sine = __clf_float_bits(__clf_fma(rest * square, odd, rest));
    int cosine = __clf_float_bits(1 + square * (-0.5f + square * even));
    // Masks, as no branch on the quadrant can be predicted.
    int chosen = sine ^ ((sine ^ cosine) & -(quarters & 1));
    return __clf_float_from_bits(chosen ^ (int)((unsigned)(quarters & 2) << 30));
}

inline float __clf_quick_sin(float x) {
    if (!__clf_wants_quick_math() || !(__clf_fabs(x) < 0x1p15f)) return __clf_driver_sin(x);
    return x == 0 ? x : __clf_shifted_sine(x, 0);
}

inline float __clf_quick_cos(float x) {
    if (!__clf_wants_quick_math() || !(__clf_fabs(x) < 0x1p15f)) return __clf_driver_cos(x);
    return __clf_shifted_sine(x, 1);
}

// The natural logarithm of a normal x, as the result plus `low`. With x = m * 2^e and m near 1, it
// is e ln 2 + 2 atanh((m - 1) / (m + 1)).
inline float __clf_wide_log(float x, float &low) {
    const int bits_of_root_half = 0x3F3504F3;
    int exponent = (__clf_float_bits(x) - bits_of_root_half) >> __CLF_MANTISSA_BITS;
    float mantissa =
        __clf_float_from_bits(__clf_float_bits(x) - exponent * (1 << __CLF_MANTISSA_BITS));
    float sum = mantissa + 1;
    float inverse = 1 / sum;
    float ratio = (mantissa - 1) * inverse;
    float ratio_low =
        (__clf_fma(-ratio, sum, mantissa - 1) - ratio * (mantissa - (sum - 1))) * inverse;
    float square = ratio * ratio;
    float series =
        1.0f / 3 +
        square * (1.0f / 5 + square * (1.0f / 7 + square * (1.0f / 9 + square * (1.0f / 11))));
    float tail = 2 * (ratio_low + square * (ratio_low + ratio * series));
    float whole = exponent * __CLF_LN2_HIGH;
    float head = whole + 2 * ratio;
    tail += (whole - head + 2 * ratio) + exponent * __CLF_LN2_LOW;
    float high = head + tail;
    low = head - high + tail;
    return high;
}

inline float __clf_quick_log(float x) {
    if (!__clf_wants_quick_math() || !__clf_is_positive_and_normal(x)) return __clf_driver_log(x);
    float low;
    return __clf_wide_log(x, low);
}

inline float __clf_power_of_two(int exponent) {
    const int bias = 127;
    return __clf_float_from_bits((exponent + bias) << __CLF_MANTISSA_BITS);
}

// e^(high + low). It rounds once, so a power that a float can hold comes out exactly.
inline float __clf_wide_exp(float high, float low) {
    const float beyond_range = 110;
    if (__clf_fabs(high) > beyond_range) return high < 0 ? 0 : __builtin_inff();
    float twos = __clf_fma(high, 1 / __CLF_LN2_HIGH, __CLF_ROUNDER) - __CLF_ROUNDER;
    high = __clf_fma(twos, -__CLF_LN2_HIGH, high);
    low = __clf_fma(twos, -__CLF_LN2_LOW, low);
    float rest = high + low;
    float square = rest * rest;
    float series =
        (0.5f + rest * (1.0f / 6)) +
        square * ((1.0f / 24 + rest * (1.0f / 120)) +
                  square * (1.0f / 720 + rest * (1.0f / 5040) + square * (1.0f / 40320)));
    float head = 1 + high;
    float power = head + __clf_fma(square, series, (1 - head + high) + low);
    int exponent = (int)twos;
    return power * __clf_power_of_two(exponent / 2) * __clf_power_of_two(exponent - exponent / 2);
}

inline float __clf_quick_pow(float x, float y) {
    if (!__clf_wants_quick_math()) return __clf_driver_pow(x, y);
    if (__clf_float_bits(x) == 0 && y > 0) return 0;
    float magnitude = __clf_fabs(x);
    bool is_ordinary = __clf_is_positive_and_normal(magnitude) && __clf_fabs(y) < 0x1p23f;
    if (!is_ordinary || (x < 0 && y != __clf_floor(y))) return __clf_driver_pow(x, y);
    float low;
    float high = __clf_wide_log(magnitude, low);
    float product = __clf_fma(y, high, 0);
    float power = __clf_wide_exp(product, __clf_fma(y, low, __clf_fma(y, high, -product)));
    return x < 0 && (int)y & 1 ? -power : power;
}

// The angle from the nearest axis or diagonal, by its Taylor series.
inline float __clf_quick_atan2(float y, float x) {
    const float tan_of_eighth = 0.41421356f;
    float across = __clf_fabs(x);
    float up = __clf_fabs(y);
    if (!__clf_wants_quick_math() || !(across + up > 0x1p-100f && across + up < 0x1p100f))
        return __clf_driver_atan2(y, x);
    float larger = across > up ? across : up;
    float smaller = across < up ? across : up;
    float diagonal = smaller > tan_of_eighth * larger;
    float slope = (smaller - diagonal * larger) / (larger + diagonal * smaller);
    float square = slope * slope;
    float fourth = square * square;
    float series = (-1.0f / 3 + square * (1.0f / 5)) +
                   fourth * ((-1.0f / 7 + square * (1.0f / 9)) +
                             fourth * ((-1.0f / 11 + square * (1.0f / 13)) +
                                       fourth * (-1.0f / 15 + square * (1.0f / 17))));
    float angle = diagonal * (__CLF_HALF_PI / 2) + __clf_fma(slope * square, series, slope);
    if (up > across) angle = __CLF_HALF_PI - angle;
    if (x < 0) angle = 2 * __CLF_HALF_PI - angle;
    return __clf_float_bits(y) < 0 ? -angle : angle;
}
