// Scalar operations and built-ins at compile time.
#include <climits>
#include <cmath>
#include <cstdio>

static_assert(7 / -2 == -3 && -7 % 2 == -1 && 7 % -1 == 0 && -7 >> 1 == -4);
static_assert(0u - 1 == UINT_MAX && 0ul - 1 == ULONG_MAX && 1 << 31 == INT_MIN);
static_assert(-1 > 0u && -1L < 0u && (unsigned char)300 == 44 && (signed char)200 == -56);
static_assert(LONG_MIN / 2 * 2 == LONG_MIN && ULONG_MAX / 3 == 0x5555555555555555);
static_assert(int(-2.9) == -2 && (unsigned long)1.8e19 == 18000000000000000000ul && bool(0.1));
static_assert(16777216.0f + 1.0f == 16777216.0f && 0.1f + 0.2f == 0.3f && 0.1 + 0.2 != 0.3);
static_assert(float(0x20000020000001L) == 0x20000040000000p0f, "rounded once, not via double");
static_assert(true || 1 / 0, "an operand that is skipped may be anything");

static_assert(__builtin_inff() > 1e38f && __builtin_huge_val() == INFINITY && NAN != NAN);
static_assert(__builtin_isnan(NAN) && __builtin_isinf(-HUGE_VAL) && __builtin_signbit(-0.0f));
static_assert(__builtin_isnormal(1e-40) && !__builtin_isnormal(1e-40f));
static_assert(__builtin_isless(1.0, 2.0) && __builtin_isunordered(1.0f, NAN));
static_assert(!__builtin_isgreaterequal(1.0f, NAN) && __builtin_islessequal(2.0, 2.0));
static_assert(__builtin_sqrt(2.0) == 1.4142135623730951 && __builtin_powf(2, 10) == 1024);
static_assert(__builtin_ldexp(3, -1) == 1.5 && __builtin_ilogb(0.3) == -2);
static_assert(__builtin_nextafterf(1, 2) == 1 + 0x1p-23f && __builtin_fma(2, 3, 4) == 10);
static_assert(__builtin_exp10(3) == 1000 && __builtin_logb(9) == 3);
static_assert(std::floor(-1.5f) == -2 && std::fmod(7.5, 2) == 1.5 && std::abs(-3) == 3);
static_assert(__builtin_clz(1) == 31 && __builtin_ctzl(1ul << 40) == 40);
static_assert(__builtin_popcount(-1) == 32 && __builtin_bswap32(0x01020304) == 0x04030201);

enum class Level : signed char { low = -2, high = 100 };
static_assert(Level::low < Level::high && int(Level(-2)) == -2);

constexpr int updates() {
    char small = 100;
    small += 100;
    unsigned char wraps = 0;
    wraps--;
    bool flag = false;
    flag |= 2;
    int scaled = 7;
    scaled *= 1.5;
    scaled <<= 2L;
    float real = 1;
    real++;
    int before = scaled--;
    return small + wraps + flag + scaled + before + int(real);
}
static_assert(updates() == -56 + 255 + 1 + 39 + 40 + 2);

constexpr long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
static_assert(fibonacci(32) == 2178309);

constexpr int depth(int n) { return n ? depth(n - 1) + 1 : 0; }
static_assert(depth(500) == 500);

const float gain = 1.5f;
const float squared = gain * gain;
double root = std::sqrt(squared);

int main() {
    printf("%d %g %g\n", updates(), squared, root);
}
