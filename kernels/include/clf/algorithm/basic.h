// The algorithms that containers are built on: extremes, copying, filling and comparing.
#pragma once

#include <clf/functional/operators.h>
#include <clf/iterator/basic.h>
#include <clf/pair.h>

namespace std {

namespace __clf {

template <class T> using first_lane = decltype(T().s0);

// OpenCL's vectors are compared lane by lane, so their extreme is a new value.
template <class T, bool = __is_class(T) || __is_union(T)> struct extreme : identity<const T &> {};
template <class T> struct extreme<T, false> : conditional<is_valid<first_lane, T>, T, const T &> {};
template <class T> using extreme_of = typename extreme<T>::type;

} // namespace __clf

// Throughout, one template with a default comparison stands for the standard's two overloads,
// except for min and max, whose addresses programs take.

template <class T> constexpr __clf::extreme_of<T> min(const T &left, const T &right) {
    return right < left ? right : left;
}
template <class T> constexpr __clf::extreme_of<T> max(const T &left, const T &right) {
    return left < right ? right : left;
}

template <class T, class Less>
constexpr __clf::extreme_of<T> min(const T &left, const T &right, Less less) {
    return less(right, left) ? right : left;
}

template <class T, class Less>
constexpr __clf::extreme_of<T> max(const T &left, const T &right, Less less) {
    return less(left, right) ? right : left;
}

template <class Left, class Right> constexpr void iter_swap(Left left, Right right) {
    swap(*left, *right);
}

template <class Left, class Right> constexpr Right swap_ranges(Left first, Left last, Right other) {
    for (; first != last; ++first, void(++other)) swap(*first, *other);
    return other;
}

template <class In, class Out> constexpr Out copy(In first, In last, Out out) {
    for (; first != last; ++first, void(++out)) *out = *first;
    return out;
}

template <class In, class Out> constexpr Out move(In first, In last, Out out) {
    for (; first != last; ++first, void(++out)) *out = std::move(*first);
    return out;
}

template <class In, class Out> constexpr Out copy_backward(In first, In last, Out out) {
    while (first != last) *--out = *--last;
    return out;
}

template <class In, class Out> constexpr Out move_backward(In first, In last, Out out) {
    while (first != last) *--out = std::move(*--last);
    return out;
}

template <class Out, class T> constexpr void fill(Out first, Out last, const T &value) {
    for (; first != last; ++first) *first = value;
}

template <class Out, class Size, class T>
constexpr Out fill_n(Out out, Size count, const T &value) {
    for (auto rest = +count; rest > 0; --rest, void(++out)) *out = value;
    return out;
}

template <class Left, class Right, class Same = equal_to<>>
constexpr pair<Left, Right> mismatch(Left first, Left last, Right other, Same same = {}) {
    while (first != last && same(*first, *other)) ++first, void(++other);
    return {first, other};
}

template <class Left, class Right, class Same = equal_to<>>
constexpr pair<Left, Right> mismatch(Left first, Left last, Right other, Right other_last,
                                     Same same = {}) {
    while (first != last && other != other_last && same(*first, *other)) ++first, void(++other);
    return {first, other};
}

template <class Left, class Right, class Same = equal_to<>>
constexpr bool equal(Left first, Left last, Right other, Same same = {}) {
    for (; first != last; ++first, void(++other))
        if (!same(*first, *other)) return false;
    return true;
}

template <class Left, class Right, class Same = equal_to<>>
constexpr bool equal(Left first, Left last, Right other, Right other_last, Same same = {}) {
    if constexpr (__clf::is_random_access<Left> && __clf::is_random_access<Right>)
        if (last - first != other_last - other) return false;
    auto stop = std::mismatch(first, last, other, other_last, same);
    return stop.first == last && stop.second == other_last;
}

template <class Left, class Right, class Less = less<>>
constexpr bool lexicographical_compare(Left first, Left last, Right other, Right other_last,
                                       Less less = {}) {
    for (; other != other_last; ++first, void(++other)) {
        if (first == last || less(*first, *other)) return true;
        if (less(*other, *first)) return false;
    }
    return false;
}

} // namespace std
