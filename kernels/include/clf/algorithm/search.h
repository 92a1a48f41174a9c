// Algorithms that only read: finding, counting, extremes and tests of order.
#pragma once

#include <clf/algorithm/basic.h>

namespace std {

template <class In, class Function>
constexpr Function for_each(In first, In last, Function function) {
    for (; first != last; ++first) function(*first);
    return function;
}

template <class In, class Size, class Function>
constexpr In for_each_n(In first, Size count, Function function) {
    for (auto rest = +count; rest > 0; --rest, void(++first)) function(*first);
    return first;
}

template <class In, class T> constexpr In find(In first, In last, const T &value) {
    while (first != last && !(*first == value)) ++first;
    return first;
}

template <class In, class Test> constexpr In find_if(In first, In last, Test test) {
    while (first != last && !test(*first)) ++first;
    return first;
}

template <class In, class Test> constexpr In find_if_not(In first, In last, Test test) {
    while (first != last && test(*first)) ++first;
    return first;
}

template <class In, class Test> constexpr bool all_of(In first, In last, Test test) {
    return std::find_if_not(first, last, test) == last;
}

template <class In, class Test> constexpr bool any_of(In first, In last, Test test) {
    return std::find_if(first, last, test) != last;
}

template <class In, class Test> constexpr bool none_of(In first, In last, Test test) {
    return std::find_if(first, last, test) == last;
}

template <class In, class Test>
constexpr __clf::difference_of<In> count_if(In first, In last, Test test) {
    __clf::difference_of<In> found = 0;
    for (; first != last; ++first)
        if (test(*first)) ++found;
    return found;
}

template <class In, class T>
constexpr __clf::difference_of<In> count(In first, In last, const T &value) {
    return std::count_if(first, last, [&](auto &&item) -> bool { return item == value; });
}

template <class In, class Same = equal_to<>>
constexpr In adjacent_find(In first, In last, Same same = {}) {
    if (first == last) return last;
    for (In after = first; ++after != last; first = after)
        if (same(*first, *after)) return first;
    return last;
}

template <class In, class Wanted, class Same = equal_to<>>
constexpr In find_first_of(In first, In last, Wanted wanted, Wanted wanted_last, Same same = {}) {
    for (; first != last; ++first)
        for (Wanted choice = wanted; choice != wanted_last; ++choice)
            if (same(*first, *choice)) return first;
    return last;
}

template <class In, class Wanted, class Same = equal_to<>>
constexpr In search(In first, In last, Wanted wanted, Wanted wanted_last, Same same = {}) {
    for (;; ++first) {
        auto stop = std::mismatch(first, last, wanted, wanted_last, same);
        if (stop.second == wanted_last) return first;
        if (stop.first == last) return last;
    }
}

template <class In, class Wanted, class Same = equal_to<>>
constexpr In find_end(In first, In last, Wanted wanted, Wanted wanted_last, Same same = {}) {
    In found = last;
    if (wanted != wanted_last)
        while ((first = std::search(first, last, wanted, wanted_last, same)) != last)
            found = first++;
    return found;
}

template <class In, class Size, class T, class Same = equal_to<>>
constexpr In search_n(In first, In last, Size count, const T &value, Same same = {}) {
    In start = first;
    for (Size run = 0; run < count;) {
        if (first == last) return last;
        run = same(*first, value) ? run + 1 : 0;
        ++first;
        if (run == 0) start = first;
    }
    return start;
}

template <class Left, class Right, class Same = equal_to<>>
constexpr bool is_permutation(Left first, Left last, Right other, Right other_last,
                              Same same = {}) {
    if (std::distance(first, last) != std::distance(other, other_last)) return false;
    for (Left position = first; position != last; ++position) {
        auto matches = [&](auto &&item) -> bool { return same(*position, item); };
        if (std::count_if(first, last, matches) != std::count_if(other, other_last, matches))
            return false;
    }
    return true;
}

template <class Left, class Right, class Same = equal_to<>>
constexpr bool is_permutation(Left first, Left last, Right other, Same same = {}) {
    return std::is_permutation(first, last, other, std::next(other, std::distance(first, last)),
                               same);
}

// Extremes

template <class In, class Less = less<>>
constexpr In min_element(In first, In last, Less less = {}) {
    In least = first;
    if (first != last)
        while (++first != last)
            if (less(*first, *least)) least = first;
    return least;
}

template <class In, class Less = less<>>
constexpr In max_element(In first, In last, Less less = {}) {
    In greatest = first;
    if (first != last)
        while (++first != last)
            if (less(*greatest, *first)) greatest = first;
    return greatest;
}

// Unlike max_element, this finds the last of equal greatest elements.
template <class In, class Less = less<>>
constexpr pair<In, In> minmax_element(In first, In last, Less less = {}) {
    In least = first, greatest = first;
    if (first != last) ++first;
    while (first != last) {
        In low = first, high = first;
        if (++first != last) {
            (less(*first, *low) ? low : high) = first;
            ++first;
        }
        if (less(*low, *least)) least = low;
        if (!less(*high, *greatest)) greatest = high;
    }
    return {least, greatest};
}

template <class T, class Less = less<>> constexpr T min(initializer_list<T> list, Less less = {}) {
    return *std::min_element(list.begin(), list.end(), less);
}

template <class T, class Less = less<>> constexpr T max(initializer_list<T> list, Less less = {}) {
    return *std::max_element(list.begin(), list.end(), less);
}

template <class T, class Less = less<>>
constexpr pair<T, T> minmax(initializer_list<T> list, Less less = {}) {
    auto extremes = std::minmax_element(list.begin(), list.end(), less);
    return {*extremes.first, *extremes.second};
}

template <class T, class Less = less<>>
constexpr pair<const T &, const T &> minmax(const T &left, const T &right, Less less = {}) {
    if (less(right, left)) return {right, left};
    return {left, right};
}

template <class T, class Less = less<>>
constexpr __clf::extreme_of<T> clamp(const T &value, const T &low, const T &high, Less less = {}) {
    return less(value, low) ? low : less(high, value) ? high : value;
}

// Ordered ranges

template <class In, class Test> constexpr bool is_partitioned(In first, In last, Test test) {
    first = std::find_if_not(first, last, test);
    return first == last || std::none_of(++first, last, test);
}

template <class In, class Less = less<>>
constexpr In is_sorted_until(In first, In last, Less less = {}) {
    first = std::adjacent_find(first, last,
                               [&](auto &&left, auto &&right) { return bool(less(right, left)); });
    return first == last ? last : ++first;
}

template <class In, class Less = less<>>
constexpr bool is_sorted(In first, In last, Less less = {}) {
    return std::is_sorted_until(first, last, less) == last;
}

} // namespace std
