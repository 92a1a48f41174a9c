// Compile-time sequences of integers, and the protocol of types that unpack like a tuple.
#pragma once

#include <clf/traits/basic.h>

namespace std {

template <class T, T... Values> struct integer_sequence {
    using value_type = T;
    static constexpr size_t size() noexcept {
        return sizeof...(Values);
    }
};

namespace __clf {

template <class Half, bool IsOdd> struct doubled;
template <class T, T... Values> struct doubled<integer_sequence<T, Values...>, false> {
    using type = integer_sequence<T, Values..., T(sizeof...(Values) + Values)...>;
};
template <class T, T... Values> struct doubled<integer_sequence<T, Values...>, true> {
    using type =
        integer_sequence<T, Values..., T(sizeof...(Values) + Values)..., T(2 * sizeof...(Values))>;
};

template <class T, size_t Count>
struct counting : doubled<typename counting<T, Count / 2>::type, Count % 2 == 1> {};
template <class T> struct counting<T, 0> { using type = integer_sequence<T>; };

template <size_t Index, class... Types> struct type_at {
    static_assert(Index < sizeof...(Types), "the index is out of range");
};
template <class First, class... Rest> struct type_at<0, First, Rest...> : identity<First> {};
template <size_t Index, class First, class... Rest>
struct type_at<Index, First, Rest...> : type_at<Index - 1, Rest...> {};

// The place of T among `Types`, or their number unless it occurs exactly once.
template <class T, class... Types> constexpr size_t unique_index() {
    size_t index = 0, found = 0, matches = 0;
    ((found = __is_same(T, Types) ? index : found, matches += __is_same(T, Types), index++), ...);
    return matches == 1 ? found : index;
}

} // namespace __clf

template <size_t... Values> using index_sequence = integer_sequence<size_t, Values...>;
template <class T, T Count>
using make_integer_sequence = typename __clf::counting<T, size_t(Count)>::type;
template <size_t Count> using make_index_sequence = typename __clf::counting<size_t, Count>::type;
template <class... Types> using index_sequence_for = make_index_sequence<sizeof...(Types)>;

template <class T> struct tuple_size;
template <size_t Index, class T> struct tuple_element;

namespace __clf {

// Empty for a type that is no tuple, so that structured bindings fall back on its members.
template <class T, class = void> struct size_if_tuple {};
template <class T>
struct size_if_tuple<T, void_t<decltype(tuple_size<T>::value)>>
    : integral_constant<size_t, tuple_size<T>::value> {};

} // namespace __clf

template <class T> struct tuple_size<const T> : __clf::size_if_tuple<T> {};
template <class T> inline constexpr size_t tuple_size_v = tuple_size<T>::value;

template <size_t Index, class T> using tuple_element_t = typename tuple_element<Index, T>::type;
template <size_t Index, class T> struct tuple_element<Index, const T> {
    using type = const tuple_element_t<Index, T>;
};

// Calls `define` with the qualifiers of each kind of reference.
#define __CLF_EACH_REFERENCE(define) \
    define(, &)                      \
    define(const, &)                 \
    define(, &&)                     \
    define(const, &&)

} // namespace std
