// GCC's `__builtin_` functions that are no plain renaming of one of OpenCL's.
#pragma once

[[noreturn]] void __builtin_abort() __CLF_BUILTIN("abort");
[[noreturn]] void __builtin_trap() __CLF_BUILTIN("abort");
[[noreturn]] void __builtin_unreachable() __CLF_BUILTIN("unreachable");
int __builtin_printf(const char *format, ...) __CLF_BUILTIN("printf");

constexpr long __builtin_expect(long value, long) {
    return value;
}

constexpr void __builtin_assume(bool) {
}

inline void __builtin_prefetch(const void *, int = 0, int = 0) {
}

inline void *__builtin_assume_aligned(const void *pointer, unsigned long, unsigned long = 0) {
    return const_cast<void *>(pointer);
}

template <class T> constexpr T *__builtin_launder(T *pointer) {
    return pointer;
}

// Bytes

inline void *__builtin_memcpy(void *to, const void *from, unsigned long size) {
    for (unsigned long i = 0; i < size; i++) ((char *)to)[i] = ((const char *)from)[i];
    return to;
}

inline void *__builtin_memmove(void *to, const void *from, unsigned long size) {
    if ((unsigned long)to - (unsigned long)from >= size) return __builtin_memcpy(to, from, size);
    while (size--) ((char *)to)[size] = ((const char *)from)[size];
    return to;
}

inline void *__builtin_memset(void *to, int byte, unsigned long size) {
    for (unsigned long i = 0; i < size; i++) ((unsigned char *)to)[i] = byte;
    return to;
}

inline int __builtin_memcmp(const void *left, const void *right, unsigned long size) {
    for (unsigned long i = 0; i < size; i++) {
        int difference = ((const unsigned char *)left)[i] - ((const unsigned char *)right)[i];
        if (difference) return difference;
    }
    return 0;
}

constexpr unsigned long __builtin_strlen(const char *text) {
    unsigned long length = 0;
    while (text[length]) length++;
    return length;
}

constexpr int __builtin_strncmp(const char *left, const char *right, unsigned long limit) {
    for (unsigned long i = 0; i < limit; i++) {
        int difference = (unsigned char)left[i] - (unsigned char)right[i];
        if (difference || !left[i]) return difference;
    }
    return 0;
}

constexpr int __builtin_strcmp(const char *left, const char *right) {
    return __builtin_strncmp(left, right, ~0ul);
}

inline void *__builtin_memchr(const void *block, int byte, unsigned long size) {
    for (const char *at = (const char *)block; size; size--, at++)
        if (*at == (char)byte) return const_cast<char *>(at);
    return nullptr;
}

constexpr char *__builtin_strchr(const char *text, int letter) {
    for (; *text != (char)letter; text++)
        if (!*text) return nullptr;
    return const_cast<char *>(text);
}

// Integers

#define __CLF_INTEGER_BUILTINS(suffix, T)                                    \
    unsigned T __clf_clz##suffix(unsigned T) __CLF_BUILTIN("clz");           \
    unsigned T __clf_popcount##suffix(unsigned T) __CLF_BUILTIN("popcount"); \
    constexpr int __builtin_clz##suffix(unsigned T value) {                  \
        return __clf_clz##suffix(value);                                     \
    }                                                                        \
    constexpr int __builtin_popcount##suffix(unsigned T value) {             \
        return __clf_popcount##suffix(value);                                \
    }                                                                        \
    constexpr int __builtin_ctz##suffix(unsigned T value) {                  \
        return __clf_popcount##suffix(~value & (value - 1));                 \
    }                                                                        \
    constexpr int __builtin_ffs##suffix(T value) {                           \
        return value ? __builtin_ctz##suffix(value) + 1 : 0;                 \
    }                                                                        \
    constexpr int __builtin_parity##suffix(unsigned T value) {               \
        return __clf_popcount##suffix(value) & 1;                            \
    }                                                                        \
    constexpr T __builtin_##suffix##abs(T value) {                           \
        return value < 0 ? -value : value;                                   \
    }
__CLF_INTEGER_BUILTINS(, int)
__CLF_INTEGER_BUILTINS(l, long)
__CLF_INTEGER_BUILTINS(ll, long long)
#undef __CLF_INTEGER_BUILTINS

constexpr unsigned short __builtin_bswap16(unsigned short value) {
    return value << 8 | value >> 8;
}

constexpr unsigned __builtin_bswap32(unsigned value) {
    return (unsigned)__builtin_bswap16(value) << 16 | __builtin_bswap16(value >> 16);
}

constexpr unsigned long __builtin_bswap64(unsigned long value) {
    return (unsigned long)__builtin_bswap32(value) << 32 | __builtin_bswap32(value >> 32);
}

// An integer of any type, or the exact result of an operation on two.
struct __clf_Exact {
    unsigned long magnitude; // its low 64 bits
    bool is_negative;
    bool is_huge; // it has more

    template <class T> static constexpr __clf_Exact of(T value) {
        return {value < 0 ? -(unsigned long)value : (unsigned long)value, value < 0, false};
    }

    constexpr __clf_Exact plus(__clf_Exact other) const {
        if (is_negative == other.is_negative)
            return {magnitude + other.magnitude, is_negative, magnitude > ~other.magnitude};
        if (magnitude >= other.magnitude) return {magnitude - other.magnitude, is_negative, false};
        return {other.magnitude - magnitude, other.is_negative, false};
    }

    constexpr __clf_Exact times(__clf_Exact other) const {
        return {magnitude * other.magnitude, is_negative != other.is_negative,
                magnitude && other.magnitude > ~0ul / magnitude};
    }

    // Stores it wrapped, and says whether that changed it.
    template <class T> constexpr bool overflows(T *result) const {
        T wrapped = is_negative ? -magnitude : magnitude;
        *result = wrapped;
        __clf_Exact kept = of(wrapped);
        return is_huge || kept.magnitude != magnitude ||
               (magnitude && kept.is_negative != is_negative);
    }
};

template <class A, class B, class T>
constexpr bool __builtin_add_overflow(A left, B right, T *sum) {
    return __clf_Exact::of(left).plus(__clf_Exact::of(right)).overflows(sum);
}

template <class A, class B, class T>
constexpr bool __builtin_sub_overflow(A left, B right, T *difference) {
    __clf_Exact negated = __clf_Exact::of(right);
    negated.is_negative = !negated.is_negative;
    return __clf_Exact::of(left).plus(negated).overflows(difference);
}

template <class A, class B, class T>
constexpr bool __builtin_mul_overflow(A left, B right, T *product) {
    return __clf_Exact::of(left).times(__clf_Exact::of(right)).overflows(product);
}

// Reals

float __clf_float_of_bits(unsigned bits) __CLF_BUILTIN("as_float");

#define __CLF_REAL_BUILTINS(suffix, T)                 \
    constexpr T __builtin_inf##suffix() {              \
        return __clf_float_of_bits(0x7f800000);        \
    }                                                  \
    constexpr T __builtin_huge_val##suffix() {         \
        return __builtin_inf##suffix();                \
    }                                                  \
    constexpr long __builtin_lround##suffix(T value) { \
        return __builtin_round##suffix(value);         \
    }                                                  \
    constexpr long __builtin_lrint##suffix(T value) {  \
        return __builtin_rint##suffix(value);          \
    }                                                  \
    constexpr T __builtin_nan##suffix(const char *) {  \
        return __clf_float_of_bits(0x7fc00000);        \
    }
__CLF_REAL_BUILTINS(f, float)
__CLF_REAL_BUILTINS(, double)
__CLF_REAL_BUILTINS(l, long double)
#undef __CLF_REAL_BUILTINS

template <class T>
constexpr int __builtin_fpclassify(int nan, int infinite, int normal, int subnormal, int zero,
                                   T value) {
    if (__builtin_isnan(value)) return nan;
    if (__builtin_isinf(value)) return infinite;
    if (value == 0) return zero;
    return __builtin_isnormal(value) ? normal : subnormal;
}
