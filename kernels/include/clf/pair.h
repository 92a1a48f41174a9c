// std::pair.
#pragma once

#include <clf/sequence.h>
#include <clf/support.h>
#include <clf/traits/invoke.h>

namespace std {

template <class... Types> class tuple;

struct piecewise_construct_t {
    explicit piecewise_construct_t() = default;
};
inline constexpr piecewise_construct_t piecewise_construct{};

namespace __clf {

// A copy or move operation that takes `self_if<false, T>` is an overload that nothing can call.
struct unrelated {
    unrelated() = delete;
    ~unrelated() = delete;
    unrelated(const unrelated &) = delete;
    virtual void is_no_aggregate() = 0;
};
template <bool Condition, class Self> using self_if = conditional_t<Condition, Self, unrelated>;

// How an element can be made from an argument. Several are made in the way of the worst.
enum making : unsigned { implicitly = 0, explicitly = 1, impossibly = 3 };

template <class T, class From, bool = __is_constructible(T, From)>
inline constexpr unsigned making_of = impossibly;
template <class T, class From>
inline constexpr unsigned making_of<T, From, true> =
    is_convertible_v<From, T> ? implicitly : explicitly;

// Calls `define` for a constructor's implicit and explicit forms.
#define __CLF_EACH_MAKING(define) \
    define(__clf::implicitly, )   \
    define(__clf::explicitly, explicit)

} // namespace __clf

template <class First, class Second> struct pair {
  private:
    template <unsigned Way, class A, class B>
    using made = __clf::when<(__clf::making_of<First, A> | __clf::making_of<Second, B>) == Way>;
    template <class A, class B>
    using assigned = __clf::when<__is_assignable(First &, A) && __is_assignable(Second &, B)>;

  public:
    using first_type = First;
    using second_type = Second;

    First first;
    Second second;

    template <class A = First, class B = Second,
              __clf::when<__is_constructible(A) && __is_constructible(B)> = 0>
    constexpr pair() : first(), second() {
    }

    pair(const pair &) = default;
    pair(pair &&) = default;

#define __CLF_PAIR_CONSTRUCTORS(way, specifier)                                                    \
    template <class A = First, class B = Second, made<way, const A &, const B &> = 0>              \
    specifier constexpr pair(const First &left, const Second &right)                               \
        : first(left), second(right) {                                                             \
    }                                                                                              \
    template <class A = First, class B = Second, made<way, A &&, B &&> = 0>                        \
    specifier constexpr pair(A &&left, B &&right)                                                  \
        : first(std::forward<A>(left)), second(std::forward<B>(right)) {                           \
    }                                                                                              \
    template <class A, class B, made<way, const A &, const B &> = 0>                               \
    specifier constexpr pair(const pair<A, B> &other) : first(other.first), second(other.second) { \
    }                                                                                              \
    template <class A, class B, made<way, A &&, B &&> = 0>                                         \
    specifier constexpr pair(pair<A, B> &&other)                                                   \
        : first(std::forward<A>(other.first)), second(std::forward<B>(other.second)) {             \
    }
    __CLF_EACH_MAKING(__CLF_PAIR_CONSTRUCTORS)

    template <class... A, class... B>
    constexpr pair(piecewise_construct_t, tuple<A...> left, tuple<B...> right)
        : pair(left, right, index_sequence_for<A...>(), index_sequence_for<B...>()) {
    }

    constexpr pair &operator=(
        const __clf::self_if<is_copy_assignable_v<First> && is_copy_assignable_v<Second>, pair>
            &other) {
        return assign(other.first, other.second);
    }

    constexpr pair &
    operator=(__clf::self_if<is_move_assignable_v<First> && is_move_assignable_v<Second>, pair>
                  &&other) noexcept(is_nothrow_move_assignable_v<First>
                                        &&is_nothrow_move_assignable_v<Second>) {
        return assign(std::forward<First>(other.first), std::forward<Second>(other.second));
    }

    template <class A, class B, assigned<const A &, const B &> = 0>
    constexpr pair &operator=(const pair<A, B> &other) {
        return assign(other.first, other.second);
    }

    template <class A, class B, assigned<A &&, B &&> = 0>
    constexpr pair &operator=(pair<A, B> &&other) {
        return assign(std::forward<A>(other.first), std::forward<B>(other.second));
    }

    constexpr void
    swap(pair &other) noexcept(is_nothrow_swappable_v<First> &&is_nothrow_swappable_v<Second>) {
        using std::swap;
        swap(first, other.first);
        swap(second, other.second);
    }

  private:
    template <class... A, class... B, size_t... LeftIndex, size_t... RightIndex>
    constexpr pair(tuple<A...> &left, tuple<B...> &right, index_sequence<LeftIndex...>,
                   index_sequence<RightIndex...>)
        : first(std::forward<A>(left.template __clf_element<LeftIndex>())...),
          second(std::forward<B>(right.template __clf_element<RightIndex>())...) {
    }

    template <class A, class B> constexpr pair &assign(A &&left, B &&right) {
        first = std::forward<A>(left);
        second = std::forward<B>(right);
        return *this;
    }
};

template <class A, class B> pair(A, B) -> pair<A, B>;

template <class A, class B>
constexpr pair<__clf::stored<A>, __clf::stored<B>> make_pair(A &&first, B &&second) {
    return pair<__clf::stored<A>, __clf::stored<B>>(std::forward<A>(first),
                                                    std::forward<B>(second));
}

template <class A, class B, __clf::when<is_swappable_v<A> && is_swappable_v<B>> = 0>
constexpr void swap(pair<A, B> &left, pair<A, B> &right) noexcept(noexcept(left.swap(right))) {
    left.swap(right);
}

template <class A, class B>
constexpr bool operator==(const pair<A, B> &left, const pair<A, B> &right) {
    return left.first == right.first && left.second == right.second;
}

template <class A, class B>
constexpr bool operator<(const pair<A, B> &left, const pair<A, B> &right) {
    return left.first < right.first || (!(right.first < left.first) && left.second < right.second);
}

__CLF_DERIVE_COMPARISONS((pair<A, B>), (pair<A, B>), template <class A, class B> constexpr)

template <class A, class B> struct tuple_size<pair<A, B>> : integral_constant<size_t, 2> {};
template <size_t Index, class A, class B>
struct tuple_element<Index, pair<A, B>> : __clf::type_at<Index, A, B> {};

#define __CLF_PAIR_GET(qualifier, reference)                                                \
    template <size_t Index, class A, class B>                                               \
    constexpr qualifier tuple_element_t<Index, pair<A, B>> reference get(                   \
        qualifier pair<A, B> reference both) noexcept {                                     \
        if constexpr (Index == 0)                                                           \
            return static_cast<qualifier A reference>(both.first);                          \
        else                                                                                \
            return static_cast<qualifier B reference>(both.second);                         \
    }                                                                                       \
    template <class T, class A, class B>                                                    \
    constexpr qualifier T reference get(qualifier pair<A, B> reference both) noexcept {     \
        return std::get<__clf::unique_index<T, A, B>()>(static_cast<decltype(both)>(both)); \
    }
__CLF_EACH_REFERENCE(__CLF_PAIR_GET)

} // namespace std
