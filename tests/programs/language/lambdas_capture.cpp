// What lambdas capture, also nested, generic, variadic and inside members and constant expressions.
#include <cstdio>

struct Loud {
    int id;
    Loud(int i) : id(i) {}
    Loud(const Loud& o) : id(o.id + 1) { printf("copy "); }
    ~Loud() { printf("~%d ", id); }
};

struct Counter {
    int count = 1;
    int bonus = [this] { return count * 10; }();
    static int zero() { return 0; }
    int add(int n) { return count += n; }
    auto adder() { return [=](auto n) { return [=] { return add(n) + zero(); }; }; }
    auto snapshot() const { return [*this]() { return count + bonus; }; }
    int plain() { return [] { return zero(); }(); }
};

template <class... Ts> auto bind_sum(Ts... values) { return [=](int more) { return (more + ... + values); }; }
template <class... Ts> void each(Ts... values) { ([&] { printf("%d ", int(values)); }(), ...); }
template <class F> struct Fix { F f; template <class... A> int operator()(A... a) const { return f(*this, a...); } };
template <class F> Fix(F) -> Fix<F>;
int call(int (*f)(int, int)) { return f(6, 7); }
constexpr auto square = [](auto v) { return v * v; };
static_assert(square(5) == 25 && [](int n) { int s = 0; while (n) s += n--; return s; }(4) == 10);
auto global_lambda = [n = 3]() mutable { return n++; };

int main() {
    int a = 1, b = 2;
    const int size = 3;
    int values[size] = {4, 5, 6};
    auto by_copy = [=, &b]() mutable { values[0] += a++; b += values[0]; int room[size] = {}; return room[2] + a; };
    by_copy();
    int second = by_copy();
    printf("%d %d %d %d\n", second, a, b, values[0]);
    auto nested = [&](int x) { return [=, &a](int y) { return a += x * y + b; }; };
    nested(2)(3);
    auto constant_only = [] { return size * 2; };
    printf("%d %d %zu\n", a, constant_only(), sizeof constant_only);
    Counter counter;
    auto frozen = counter.snapshot();
    counter.adder()(4)();
    printf("%d %d %d\n", counter.count, frozen(), counter.plain());
    each(1, 'a', 3.5);
    each();
    printf("%d %d\n", bind_sum(1, 2, 3)(4), bind_sum()(5));
    printf("%d\n", Fix{[](auto& self, int n) -> int { return n < 2 ? 1 : n * self(n - 1); }}(5));
    printf("%d %d\n", call([](int x, int y) { return x * y; }), call([](auto x, auto y) { return x - y; }));
    global_lambda();
    printf("%d\n", global_lambda());
    {
        Loud loud(10);
        auto holder = [loud, &alias = a, twice = a * 2] { return loud.id + ++alias + twice; };
        auto again = holder;
        printf("%d ", again());
    }
    auto identity = [](auto&& v) -> decltype(auto) { return static_cast<decltype(v)>(v); };
    identity(a) = 0;
    auto choice = a ? [](int v) { return v; } : [](int v) { return -v; };
    struct Pair { int x, y; };
    auto [x, y] = Pair{8, 9};
    printf("\n%d %d %d\n", a, choice(3), [x = x, &y = y] { return x + y; }());
}
