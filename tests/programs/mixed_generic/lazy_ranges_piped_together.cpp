// Lazy sequences compose with operator|; an erased sequence lets a tree walk call itself.
#include <cstdio>

template <class T> T &&declval();
template <class Source> using ItemOf = typename Source::Item;

template <class T> struct Count {
    using Item = T;
    T current, limit;
    bool next(T &item) { return current < limit && (item = current++, true); }
};
template <class T> Count(T, T) -> Count<T>;

template <class Source, class Function> struct Mapped {
    using Item = decltype(declval<Function>()(declval<ItemOf<Source>>()));
    Source source;
    Function function;
    bool next(Item &item) {
        ItemOf<Source> input{};
        return source.next(input) && (item = function(input), true);
    }
};

template <class Source, class Test> struct Filtered : Source {
    Test test;
    bool next(typename Source::Item &item) { return Source::next(item) && (test(item) || next(item)); }
};

template <class First, class Second> struct Chained {
    using Item = ItemOf<First>;
    First first;
    Second second;
    bool next(Item &item) { return first.next(item) || second.next(item); }
};
template <class First, class Second> Chained(First, Second) -> Chained<First, Second>;

template <class T> class Any {
    struct Interface {
        int users = 1;
        virtual ~Interface() = default;
        virtual bool next(T &) { return false; }
    } *shared;
    template <class Source> struct Adapter : Source, Interface {
        Adapter(Source source) : Source(source) {}
        bool next(T &item) override { return Source::next(item); }
    };

public:
    using Item = T;
    Any() : shared(new Interface) {}
    template <class Source, class = ItemOf<Source>> Any(Source source) : shared(new Adapter<Source>(source)) {}
    Any(const Any &other) : shared(other.shared) { shared->users++; }
    ~Any() {
        if (--shared->users == 0) delete shared;
    }
    bool next(T &item) { return shared->next(item); }
};

template <class Source, class Stage, class = ItemOf<Source>> auto operator|(Source source, Stage stage) -> decltype(stage(source)) {
    return stage(source);
}

constexpr auto map = [](auto function) {
    return [=](auto source) { return Mapped<decltype(source), decltype(function)>{source, function}; };
};
constexpr auto filter = [](auto test) {
    return [=](auto source) { return Filtered<decltype(source), decltype(test)>{source, test}; };
};
template <class T, class Combine> auto reduce(T start, Combine combine) {
    return [=](auto source) mutable {
        for (ItemOf<decltype(source)> item{}; source.next(item);) start = combine(start, item);
        return start;
    };
}

// The numbers of an implicit binary heap, in order.
static Any<int> walk(int node, int limit) {
    if (node >= limit) return {};
    return Chained{Chained{walk(2 * node, limit), Count{node, node + 1}}, walk(2 * node + 1, limit)};
}

static Any<int> sieve(Any<int> numbers, int rounds) {
    int prime;
    if (!rounds || !numbers.next(prime)) return numbers;
    return Chained{Count{prime, prime + 1}, sieve(numbers | filter([prime](int n) { return n % prime; }), rounds - 1)};
}

int main() {
    const auto print = reduce(0, [](int count, auto item) { return printf("%g ", double(item)), count + 1; });
    printf("(%d)\n", walk(1, 13) | print);
    printf("(%d)\n", sieve(Count{2, 100}, 4) | print);
    printf("(%d)\n", Count{'a', 'h'} | filter([odd = false](char) mutable { return odd = !odd; }) | map([](char c) { return c / 4.f; }) | print);
    struct Square { long side, area; };
    printf("%ld\n", walk(1, 40) | map([](long side) { return Square{side, side * side}; }) |
                        filter([](const Square &square) { return square.area % 10 == 6; }) |
                        reduce(0L, [](long sum, Square square) { return sum * 2 + square.side; }));
}
