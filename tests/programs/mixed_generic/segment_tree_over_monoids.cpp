// A persistent segment tree over monoids given as lambdas, with versions sharing their nodes.
#include <cstdio>
#include <initializer_list>

class Collected {
    static inline Collected *latest;
    Collected *earlier = latest;

protected:
    Collected() { latest = this; }
    virtual ~Collected() = default;

public:
    static int sweep() {
        int count = 0;
        for (; Collected *doomed = latest; ++count) latest = doomed->earlier, delete doomed;
        return count;
    }
};

template <class T, class Combine> struct Monoid : Combine {
    using Value = T;
    T identity;
    constexpr Monoid(T identity, Combine combine) : Combine(combine), identity(identity) {}
    template <class... Rest> constexpr T fold(const Rest &...rest) const {
        T total = identity;
        return ((total = (*this)(total, rest)), ..., total);
    }
};

template <class A, class B> struct Pair { A first; B second; };
template <class A, class B> Pair(A, B) -> Pair<A, B>;

template <class M, class N> constexpr auto product(M m, N n) {
    return Monoid(Pair{m.identity, n.identity}, [=](auto a, auto b) { return decltype(a){m(a.first, b.first), n(a.second, b.second)}; });
}

template <const auto &monoid, int size> class Sequence {
    using T = decltype(monoid.identity);
    struct Summary { T total = monoid.identity; };
    struct Node : Summary, Collected {
        const Node *halves[2] = {this, this};
    };
    const Node *root;
    explicit Sequence(const Node *root) : root(root) {}

    static const Node *with(const Node *node, int width, int index, const T &value) {
        Node *copy = new Node;
        if (width == 1) return copy->total = value, copy;
        const bool right = index >= (width /= 2);
        copy->halves[!right] = node->halves[!right];
        copy->halves[right] = with(node->halves[right], width, index % width, value);
        copy->total = monoid.fold(copy->halves[0]->total, copy->halves[1]->total);
        return copy;
    }

public:
    Sequence() : root(new Node) { static_assert(!(size & (size - 1))); }
    [[nodiscard]] Sequence with(int index, T value) const { return Sequence(with(root, size, index, value)); }
    T operator()(int from, int to) const {
        const auto descend = [from, to](auto self, const Node *node, int low, int high) -> T {
            if (to <= low || high <= from) return monoid.identity;
            if (from <= low && high <= to) return node->total;
            const int middle = (low + high) / 2;
            return monoid(self(self, node->halves[0], low, middle), self(self, node->halves[1], middle, high));
        };
        return descend(descend, root, 0, size);
    }
};

struct Affine { unsigned scale : 12, shift : 20; };

constexpr Monoid sums(0L, [](long a, long b) { return a + b; });
constexpr Monoid peaks(-1.0f, [](float a, float b) { return a > b ? a : b; });
constexpr Monoid chains(Affine{1, 0}, [](Affine a, Affine b) {
    Affine both = a;
    both.scale *= b.scale, both.shift = a.shift * 1u * b.scale + b.shift;
    return both;
});
constexpr auto statistics = product(sums, peaks);
static_assert(sums.fold(1, 2, 3) == 6 && chains.fold(Affine{4095, 1}, Affine{3, 2}).scale == 4093);

int main() {
    Sequence<statistics, 1 << 20> versions[6];
    for (int i = 1; i < 6; ++i) versions[i] = versions[i - 1].with(i * i * 40000 % 300007, {1L << 8 * i, 7.5f - (i - 3) * (i - 3)});
    for (auto &version : versions) {
        auto [sum, peak] = version(30000, 200000);
        printf("%lx %.1f\n", sum, peak);
    }
    Sequence<chains, 16> steps;
    for (unsigned i : {9, 2, 14, 5, 2, 11}) steps = steps.with(i, {2 * i + 301, i * 1000});
    for (int end = 4; end <= 16; end += 4) printf("%ux+%u ", steps(1, end).scale, steps(1, end).shift);
    printf("\n%d nodes\n", Collected::sweep());
}
