// Binary search.
#pragma once

#include <clf/algorithm/basic.h>

namespace std {

template <class In, class Test> constexpr In partition_point(In first, In last, Test test) {
    for (auto count = std::distance(first, last); count > 0;) {
        auto before = count / 2;
        In middle = std::next(first, before);
        if (test(*middle)) {
            first = ++middle;
            count -= before + 1;
        } else {
            count = before;
        }
    }
    return first;
}

template <class In, class T, class Less = less<>>
constexpr In lower_bound(In first, In last, const T &value, Less less = {}) {
    return std::partition_point(first, last, [&](auto &&item) { return bool(less(item, value)); });
}

template <class In, class T, class Less = less<>>
constexpr In upper_bound(In first, In last, const T &value, Less less = {}) {
    return std::partition_point(first, last, [&](auto &&item) { return !less(value, item); });
}

template <class In, class T, class Less = less<>>
constexpr pair<In, In> equal_range(In first, In last, const T &value, Less less = {}) {
    first = std::lower_bound(first, last, value, less);
    return {first, std::upper_bound(first, last, value, less)};
}

template <class In, class T, class Less = less<>>
constexpr bool binary_search(In first, In last, const T &value, Less less = {}) {
    first = std::lower_bound(first, last, value, less);
    return first != last && !less(value, *first);
}

} // namespace std
