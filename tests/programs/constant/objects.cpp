// Objects built at compile time, then read both there and on the device.
#include <cstdio>
#include <initializer_list>

struct Tag {};
struct Left {
    int left;
    char tail;
    constexpr Left(int n) : left(n), tail('t') {}
};
struct Right {
    int right = 7;
    constexpr int scaled(int by) const { return right * by; }
};
struct Both : Left, Tag, Right {
    char last;
    using Left::Left;
    constexpr Both() : Both(1, 'x') { left += 10; }
    constexpr Both(int n, char c) : Left(n), last(c) {}
};
constexpr Both both;
constexpr const Right *right = &both;
static_assert(both.left == 11 && both.tail == 't' && right->right == 7 && both.last == 'x');
static_assert(static_cast<const Both *>(right) == &both);

constexpr int Both::*field = &Right::right;
constexpr int (Both::*method)(int) const = &Right::scaled;
static_assert(both.*field == 7 && (both.*method)(3) == 21);

struct Flags {
    int sign : 3;
    unsigned : 2;
    unsigned long wide : 40;
    bool on : 1;
};
constexpr Flags flags = [] {
    Flags made{-4, 0xfffffffffful, false};
    made.sign += 3;
    made.wide -= 15;
    made.on = 2;
    return made;
}();
static_assert(flags.sign == -1 && flags.wide == 0xfffffffff0 && flags.on);

struct Pair {
    int first, second;
};
union Inner {
    Pair one, other;
    constexpr Inner(int n) : one{n, n} {}
    constexpr Inner(int a, int b) : other{a, b} {}
};
struct Either {
    union {
        float real;
        Inner inner;
    };
    constexpr Either(float value = 0.5f) : real(value) {}
    constexpr Either(Inner value) : inner(value) {}
};
constexpr int reassigned() {
    Either many[40];
    many[7] = Either(Inner(3));
    many[8] = many[7];
    many[8].inner = Inner(4, 5);
    Pair &kept = many[7].inner.one;
    kept = many[8].inner.other;
    many[8] = many[39];
    return many[7].inner.one.second * 10 + int(many[8].real * 4);
}
static_assert(reassigned() == 52);
constexpr Either either{Inner(1, 2)};
static_assert(either.inner.other.second == 2 && (const void *)&either.real == &either.inner);

struct Ring {
    const Ring *next = this;
    const char *name = "alone";
};
constexpr Ring rings[3] = {{&rings[1], "first" + 1}, {}, {}};
static_assert(rings[0].next == rings + 1 && rings[2].next == &rings[2] && rings[0].name[0] == 'i');
static_assert(&rings[3] - rings == 3 && rings < rings + 1);

extern const struct Check {
    bool is_itself;
} check;
constexpr const Check *address_of_check = &check;
const Check check{address_of_check == &check};

constexpr const int &extended = 40 + 2;
constexpr std::initializer_list<Pair> pairs = {{1, 2}, {3, 4}};
static_assert(extended == 42 && pairs.size() == 2 && pairs.begin()[1].second == 4);

constexpr char text[8] = "abc";
constexpr char16_t wide[] = u"é€";
static_assert(text[2] == 'c' && text[7] == 0 && wide[1] == 0x20ac);

struct Shared {
    int shared = 3;
};
struct Outer : Right, virtual Shared {
} outer;
constexpr Shared *shared = &outer;

int main() {
    printf("%d %d %d %c\n", both.left, right->right, (both.*method)(both.*field), both.last);
    printf("%d %lx %d\n", flags.sign, (unsigned long)flags.wide, flags.on);
    for (const Ring &ring : rings) printf("%s %d\n", ring.name, int(ring.next - rings));
    for (Pair pair : pairs) printf("%d %d\n", pair.first, pair.second);
    printf("%d %d %s %d\n", check.is_itself, extended, text, shared->shared);
}
