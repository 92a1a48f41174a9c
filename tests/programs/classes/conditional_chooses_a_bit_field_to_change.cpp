// A ?: of lvalues is an lvalue, even where they have no address.
#include <cstdio>

struct Flags {
    unsigned low : 4, high : 4;
    int small : 3;
    unsigned whole;
};

Flags &noted(Flags &flags, const char *name) {
    printf("%s ", name);
    return flags;
}

constexpr unsigned folded() {
    Flags flags{1, 2, 0, 0};
    for (int i = 0; i < 3; i++) (i & 1 ? flags.low : flags.high) += 7;
    return flags.low * 16 + flags.high;
}

int main() {
    static_assert(folded() == 128);
    Flags a{1, 2, -1, 3}, b{4, 5, 2, 6};
    for (int i = 0; i < 6; i++) {
        (i & 1 ? noted(a, "a").low : noted(b, "b").high) += 7;
        unsigned old = (i % 3 == 0 ? a.high : i % 3 == 1 ? b.whole : b.low)++;
        int stored = (i < 3 ? a.small : b.small) = i + 2;
        const unsigned &copy = i & 2 ? a.low : b.low;
        printf("%u %d %u: %u %u %u %u %u\n", old, stored, copy, a.low, a.high, b.low, b.high, b.whole);
    }
}
