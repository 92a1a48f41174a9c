// <cmath> computes floats as floats and integers as doubles, however its names are reached.
#include <cfloat>
#include <cmath>
#include <cstdio>

inline float fmin(float a, float b) { return std::fmin(a, b) + 100; }

namespace opened {
using namespace std;
static void run(float x) { printf("%zu %zu %.3f %.3f\n", sizeof(sqrt(x)), sizeof(pow(x, 2)), sqrt(x), abs(-x)); }
}

int main() {
    float x = 6.25f;
    int n = 16;
    opened::run(x);
    printf("%.1f %.1f %.3f %.1f\n", sqrt(n), std::pow(2, n), sinf(x), fmin(x, 2.0f));
    int exponent;
    double whole;
    float fraction = std::frexp(x, &exponent);
    double rest = modf(-2.75, &whole);
    printf("%g %d %g %g %g\n", fraction, exponent, rest, whole, std::ldexp(fraction, 4));
    printf("%ld %lld %g %g\n", std::lround(-2.5f), std::llrint(2.5), std::nearbyint(3.5f), std::hypot(2.0f, 3, 6));
    printf("%d %d %d %d\n", std::isnan(NAN), std::isinf(-HUGE_VAL), std::signbit(-0.0f), std::fpclassify(n - 16) == FP_ZERO);
    constexpr float infinite = INFINITY;
    printf("%d %g %.5f\n", FLT_MAX < infinite, DBL_EPSILON, M_PI);
    float (*root)(float) = sqrtf;
    printf("%.1f\n", root(x));
}
