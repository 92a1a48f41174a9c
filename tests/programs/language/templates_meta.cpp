// Type-level programming: partial specialisation, packs, SFINAE, aliases and template arguments.
#include <cstdio>

template <class T, T V> struct constant { static constexpr T value = V; using type = constant; constexpr operator T() const { return V; } };
using yes = constant<bool, true>;
using no = constant<bool, false>;
template <class, class> struct same : no {};
template <class T> struct same<T, T> : yes {};
template <class A, class B> inline constexpr bool same_v = same<A, B>::value;
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
template <bool B, class T = void> using enable_if_t = typename enable_if<B, T>::type;
template <class...> using void_t = void;
template <class T> T&& declval() noexcept;

template <class... Ts> struct list { static constexpr int size = sizeof...(Ts); };
template <class...> struct concat { using type = list<>; };
template <class... A> struct concat<list<A...>> { using type = list<A...>; };
template <class... A, class... B, class... R> struct concat<list<A...>, list<B...>, R...> : concat<list<A..., B...>, R...> {};
template <template <class> class F, class L> struct map;
template <template <class> class F, template <class...> class L, class... Ts> struct map<F, L<Ts...>> { using type = L<F<Ts>...>; };
template <class T> using pointer = T*;
static_assert(same_v<concat<list<int>, list<>, list<char, long>>::type, list<int, char, long>>);
static_assert(same_v<map<pointer, list<int, char>>::type, list<int*, char*>>);

template <class> struct function_traits;
template <class R, class... A> struct function_traits<R(A...)> { using result = R; static constexpr int arity = sizeof...(A); };
template <class R, class... A> struct function_traits<R (*)(A...)> : function_traits<R(A...)> {};
template <class R, class C, class... A> struct function_traits<R (C::*)(A...) const> : function_traits<R(A...)> {};
template <class F> struct function_traits : function_traits<decltype(&F::operator())> {};

template <class T> struct rank : constant<int, 0> {};
template <class T, unsigned long N> struct rank<T[N]> : constant<int, 1 + rank<T>::value> {};
template <class T> struct strip { using type = T; };
template <class T> struct strip<const T> : strip<T> {};
template <class T> struct strip<T&> : strip<T> {};
template <class T> struct strip<T*> : strip<T> {};
static_assert(rank<int[2][3]>::value == 2 && same_v<strip<const int* const&>::type, int>);

template <class T, class = void> struct has_size : no {};
template <class T> struct has_size<T, void_t<decltype(declval<T>().size())>> : yes {};
template <class T> auto probe(int) -> decltype(T{1, 2}, yes{});
template <class> no probe(...);
struct Sized { int size() const { return 3; } };
class Hidden { int size(); };
struct Two { int a, b; };
static_assert(has_size<Sized>::value && !has_size<int>::value && !has_size<Hidden>::value);
static_assert(decltype(probe<Two>(0))::value && !decltype(probe<Sized>(0))::value);

template <class T, enable_if_t<(sizeof(T) > 4), int> = 0> const char* width(T) { return "wide"; }
template <class T, enable_if_t<(sizeof(T) <= 4), int> = 0> const char* width(T) { return "narrow"; }

template <int... I> struct seq {};
template <int N, int... I> struct make_seq : make_seq<N - 1, N - 1, I...> {};
template <int... I> struct make_seq<0, I...> { using type = seq<I...>; };
template <int I, class T> struct leaf { T value; };
template <class S, class... Ts> struct tuple_of;
template <int... I, class... Ts> struct tuple_of<seq<I...>, Ts...> : leaf<I, Ts>... { tuple_of(Ts... v) : leaf<I, Ts>{v}... {} };
template <class... Ts> using tuple = tuple_of<typename make_seq<sizeof...(Ts)>::type, Ts...>;
template <int I, class T> T& get(leaf<I, T>& l) { return l.value; }
template <class F, int... I, class... Ts> auto apply(F f, tuple_of<seq<I...>, Ts...>& t) { return f(get<I>(t)...); }

template <auto V> constexpr auto doubled = V + V;
template <class T> constexpr int tag = 0;
template <class T> constexpr int tag<T*> = 1 + tag<T>;
template <> constexpr int tag<char> = 10;
template <class... Ts> constexpr int total(Ts... v) { return (0 + ... + v); }
template <class... Ts> constexpr int nested(Ts... v) { return total(total(v...) * v...); }
template <class... Ts> constexpr bool all_small = ((sizeof(Ts) < 8) && ...);
template <int N> constexpr int fib = fib<N - 1> + fib<N - 2>;
template <> constexpr int fib<1> = 1;
template <> constexpr int fib<0> = 0;
static_assert(total() == 0 && nested(1, 2, 3) == 36 && all_small<> && !all_small<int, long> && fib<30> == 832040);

int main() {
    auto lambda = [](int, float, char) { return 1.0; };
    printf("%d %d\n", function_traits<decltype(lambda)>::arity, function_traits<int (*)()>::arity);
    printf("%s %s %ld %d\n", width(1), width(1.0), doubled<21L>, tag<char**>);
    tuple<int, char, double> t(1, 'b', 2.5);
    get<0>(t) += 4;
    printf("%.1f %c\n", apply([](auto... v) { return (v + ...); }, t), get<1>(t));
    printf("%d %d\n", int(constant<int, 4>{}), noexcept(declval<int>()) + 2 * noexcept(width(1)));
}
