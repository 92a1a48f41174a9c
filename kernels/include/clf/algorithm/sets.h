// Merging sorted ranges, and treating them as sets.
#pragma once

#include <clf/algorithm/basic.h>

namespace std {

template <class Left, class Right, class Out, class Less = less<>>
constexpr Out merge(Left first, Left last, Right other, Right other_last, Out out, Less less = {}) {
    for (; first != last && other != other_last; ++out) {
        if (less(*other, *first))
            *out = *other, void(++other);
        else
            *out = *first, void(++first);
    }
    return std::copy(other, other_last, std::copy(first, last, out));
}

template <class Left, class Right, class Less = less<>>
constexpr bool includes(Left first, Left last, Right other, Right other_last, Less less = {}) {
    for (; other != other_last; ++first) {
        if (first == last || less(*other, *first)) return false;
        if (!less(*first, *other)) ++other;
    }
    return true;
}

namespace __clf::sets {

enum Part { only_left = 1, only_right = 2, both = 4 };

template <int Kept, class Left, class Right, class Out, class Less>
constexpr Out combine(Left first, Left last, Right other, Right other_last, Out out, Less &less) {
    while (first != last && other != other_last) {
        Part part = less(*first, *other) ? only_left : less(*other, *first) ? only_right : both;
        if (part & Kept & ~only_right) *out = *first, void(++out);
        if constexpr ((Kept & only_right) != 0)
            if (part == only_right) *out = *other, void(++out);
        if (part != only_right) ++first;
        if (part != only_left) ++other;
    }
    if constexpr ((Kept & only_left) != 0) out = std::copy(first, last, out);
    if constexpr ((Kept & only_right) != 0) out = std::copy(other, other_last, out);
    return out;
}

} // namespace __clf::sets

#define __CLF_SET_OPERATION(name, kept)                                               \
    template <class Left, class Right, class Out, class Less = less<>>                \
    constexpr Out name(Left first, Left last, Right other, Right other_last, Out out, \
                       Less less = {}) {                                              \
        using namespace __clf::sets;                                                  \
        return __clf::sets::combine<kept>(first, last, other, other_last, out, less); \
    }
__CLF_SET_OPERATION(set_union, only_left | only_right | both)
__CLF_SET_OPERATION(set_intersection, both)
__CLF_SET_OPERATION(set_difference, only_left)
__CLF_SET_OPERATION(set_symmetric_difference, only_left | only_right)

} // namespace std
