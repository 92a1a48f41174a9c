// Local statics are set once: as constants, ahead of time, or when first reached.
#include <cmath>
#include <cstdio>

static float angle(int i) {
    static float table[] = {std::asin(1.0f), std::lgamma(3.0f), std::erf(0.0f)};
    return table[i] += 1;
}

static const float early = angle(0);

static int depth(int n) {
    static int calls;
    static const int start = n;
    calls++;
    return n ? depth(n - 1) : start * 100 + calls;
}

struct Shared { int value = 0; };
struct Side : virtual Shared {
    Side() {
        static int built = value + 5;
        int tries = 0;
    again:
        if (++tries < 2) goto again;
        value += built++ * tries;
    }
};
struct Whole : Side {};

struct Cache { mutable int hits; int limit; };
constexpr Cache cache{0, 3};

int main() {
    printf("%.3f %.3f %.3f\n", early, angle(0), angle(1));
    printf("%d\n", depth(4));
    Side side;
    Whole whole;
    printf("%d %d\n", side.value, whole.value);
    cache.hits += cache.limit;
    constexpr int primes[] = {2, 3, 5, 7};
    const int scale = 3;
    auto scaled = [](int v) { return v * scale; };
    printf("%d %d\n", cache.hits, scaled(primes[cache.hits]));
}
