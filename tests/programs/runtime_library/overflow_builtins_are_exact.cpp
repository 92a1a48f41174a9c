// The overflow built-ins compute in infinite precision, for any mix of types.
#include <climits>
#include <cstdio>

static const long edges[] = {0, 1, -1, 2, 127, -128, 255, INT_MAX, INT_MIN, UINT_MAX, 1L << 32, LONG_MAX, LONG_MIN};

template <class A, class B, class Result> void survey() {
    unsigned long hash = 0;
    int overflows = 0;
    for (A left : edges)
        for (B right : edges) {
            Result sum, difference, product;
            int flags = __builtin_add_overflow(left, right, &sum) + 2 * __builtin_sub_overflow(left, right, &difference) +
                        4 * __builtin_mul_overflow(left, right, &product);
            hash = (((hash * 31 + sum) * 31 + difference) * 31 + product) * 31 + flags;
            overflows += flags != 0;
        }
    printf("%d %lx\n", overflows, hash);
}

int main(int argc, char**) {
    survey<int, int, int>();
    survey<long, long, long>();
    survey<unsigned long, unsigned long, unsigned long>();
    survey<unsigned long, long, long>();
    survey<int, unsigned, unsigned char>();
    printf("%ld %ld %d\n", __builtin_lroundf(2.5f * argc), __builtin_lrint(2.5 * argc), __builtin_fpclassify(1, 2, 3, 4, 5, 1e-310 * argc));
}
