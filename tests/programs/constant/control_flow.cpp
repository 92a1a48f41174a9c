// Statements, closures and calls through pointers at compile time.
#include <cstdio>
#include <initializer_list>

constexpr int classify(int n) {
    int total = 0;
    switch (n) {
    case 0: total += 1; [[fallthrough]];
    case 1: total += 10; break;
    default: total += 100;
    case 2:
        switch (n) {
        case 2: total += 1000; break;
        case 0: return -1;
        }
        total += 5;
    }
    return total;
}
static_assert(classify(0) == 11 && classify(1) == 10 && classify(2) == 1005 && classify(9) == 105);

constexpr int unrolled(int count) {
    int rounds = (count + 2) / 3, done = 0;
    switch (count % 3) {
    case 0:
        do {
            done++;
        case 2:
            done++;
        case 1:
            done++;
        } while (--rounds > 0);
    }
    return done;
}
static_assert(unrolled(9) == 9 && unrolled(10) == 10 && unrolled(11) == 11);

constexpr int loops() {
    int total = 0, left = 4;
    while (int now = left--) {
        if (now == 3) continue;
        for (int i = 0;; i++) {
            if (i == now) break;
            total += i;
        }
    }
    for (int each : {100, 200}) total += each;
    if (int half = total / 2; half > 10) return half;
    return -1;
}
static_assert(loops() == 153);

constexpr int closures(int start) {
    int cells[3] = {1, 2, 3};
    auto next = [start]() mutable { return start++; };
    auto bump = [&](auto by) { cells[1] += by; };
    auto frozen = [cells, extra = next()] { return cells[1] + extra; };
    constexpr int scale = 10;
    bump(next());
    return [&] { return frozen() * scale + cells[1]; }();
}
static_assert(closures(5) == 78);

constexpr int twice(int n) { return 2 * n; }
constexpr int (*steps[])(int) = {twice, [](int n) { return n + 1; }};
static_assert(steps[1](steps[0](4)) == 9 && steps[0] == twice && steps[0] != steps[1]);

struct Table {
    int cells[3];
    constexpr int size() const { return 3; }
};

constexpr int swapped() {
    Table table{{1, 2, 3}};
    auto [first, second, third] = table.cells;
    auto &[cells] = table;
    cells[0] = third;
    return first * 100 + table.cells[0] * 10 + second;
}
static_assert(swapped() == 132);

template <int N> struct Sieve {
    bool is_composite[N] = {};
    int primes = 0;
    constexpr Sieve() {
        for (int n = 2; n < N; n++) {
            primes += !is_composite[n];
            if (!is_composite[n])
                for (int multiple = 2 * n; multiple < N; multiple += n) is_composite[multiple] = true;
        }
    }
};
static_assert(Sieve<100000>().primes == 9592);

int main() {
    Table table{{4, 5, 6}};
    auto constant = [] { return 2; };
    int sized[table.size() + constant()] = {};
    printf("%zu %d %d\n", sizeof sized, steps[1](table.cells[0]), closures(table.cells[1]));
}
