// Algorithms that copy, replace, remove or rearrange elements without ordering them.
#pragma once

#include <clf/algorithm/search.h>

namespace std {

template <class In, class Size, class Out> constexpr Out copy_n(In first, Size count, Out out) {
    for (auto rest = +count; rest > 0; ++out) {
        *out = *first;
        if (--rest > 0) ++first;
    }
    return out;
}

template <class In, class Out, class Test>
constexpr Out copy_if(In first, In last, Out out, Test test) {
    for (; first != last; ++first)
        if (test(*first)) *out = *first, void(++out);
    return out;
}

template <class In, class Out, class Function>
constexpr Out transform(In first, In last, Out out, Function function) {
    for (; first != last; ++first, void(++out)) *out = function(*first);
    return out;
}

template <class Left, class Right, class Out, class Function>
constexpr Out transform(Left first, Left last, Right other, Out out, Function function) {
    for (; first != last; ++first, void(++other), void(++out)) *out = function(*first, *other);
    return out;
}

template <class Out, class Function>
constexpr void generate(Out first, Out last, Function function) {
    for (; first != last; ++first) *first = function();
}

template <class Out, class Size, class Function>
constexpr Out generate_n(Out out, Size count, Function function) {
    for (auto rest = +count; rest > 0; --rest, void(++out)) *out = function();
    return out;
}

template <class Iterator, class Test, class T>
constexpr void replace_if(Iterator first, Iterator last, Test test, const T &replacement) {
    for (; first != last; ++first)
        if (test(*first)) *first = replacement;
}

template <class Iterator, class T>
constexpr void replace(Iterator first, Iterator last, const T &value, const T &replacement) {
    std::replace_if(
        first, last, [&](auto &&item) -> bool { return item == value; }, replacement);
}

template <class In, class Out, class Test, class T>
constexpr Out replace_copy_if(In first, In last, Out out, Test test, const T &replacement) {
    for (; first != last; ++first, void(++out)) {
        if (test(*first))
            *out = replacement;
        else
            *out = *first;
    }
    return out;
}

template <class In, class Out, class T>
constexpr Out replace_copy(In first, In last, Out out, const T &value, const T &replacement) {
    return std::replace_copy_if(
        first, last, out, [&](auto &&item) -> bool { return item == value; }, replacement);
}

template <class Iterator, class Test>
constexpr Iterator remove_if(Iterator first, Iterator last, Test test) {
    Iterator out = first;
    for (; first != last; ++first) {
        if (test(*first)) continue;
        if (out != first) *out = std::move(*first);
        ++out;
    }
    return out;
}

template <class Iterator, class T>
constexpr Iterator remove(Iterator first, Iterator last, const T &value) {
    return std::remove_if(first, last, [&](auto &&item) -> bool { return item == value; });
}

template <class In, class Out, class Test>
constexpr Out remove_copy_if(In first, In last, Out out, Test test) {
    return std::copy_if(first, last, out, [&](auto &&item) { return !test(item); });
}

template <class In, class Out, class T>
constexpr Out remove_copy(In first, In last, Out out, const T &value) {
    return std::copy_if(first, last, out, [&](auto &&item) { return !(item == value); });
}

template <class Iterator, class Same = equal_to<>>
constexpr Iterator unique(Iterator first, Iterator last, Same same = {}) {
    if (first == last) return last;
    Iterator kept = first;
    while (++first != last)
        if (!same(*kept, *first) && ++kept != first) *kept = std::move(*first);
    return ++kept;
}

template <class In, class Out, class Same = equal_to<>>
constexpr Out unique_copy(In first, In last, Out out, Same same = {}) {
    using Kept = conditional_t<__clf::has_category<In, forward_iterator_tag>, decltype(*first),
                               __clf::value_of<In>>;
    for (; first != last; ++out) {
        Kept kept = *first;
        *out = kept;
        do ++first;
        while (first != last && same(kept, *first));
    }
    return out;
}

template <class Iterator> constexpr void reverse(Iterator first, Iterator last) {
    for (; first != last && first != --last; ++first) std::iter_swap(first, last);
}

template <class In, class Out> constexpr Out reverse_copy(In first, In last, Out out) {
    for (; first != last; ++out) *out = *--last;
    return out;
}

template <class Iterator>
constexpr Iterator rotate(Iterator first, Iterator middle, Iterator last) {
    Iterator result = std::next(first, std::distance(middle, last));
    if (middle == last) return result;
    // [first, middle) still has to change places with [middle, last).
    for (Iterator source = middle; first != middle;) {
        std::iter_swap(first, source);
        ++first;
        if (++source == last)
            source = middle;
        else if (first == middle)
            middle = source;
    }
    return result;
}

template <class In, class Out> constexpr Out rotate_copy(In first, In middle, In last, Out out) {
    return std::copy(first, middle, std::copy(middle, last, out));
}

template <class Iterator, class Test>
constexpr Iterator partition(Iterator first, Iterator last, Test test) {
    if constexpr (__clf::has_category<Iterator, bidirectional_iterator_tag>) {
        for (;; ++first) {
            while (first != last && test(*first)) ++first;
            do
                if (first == last || first == --last) return first;
            while (!test(*last));
            std::iter_swap(first, last);
        }
    } else {
        Iterator split = first;
        for (; first != last; ++first) {
            if (!test(*first)) continue;
            if (split != first) std::iter_swap(split, first);
            ++split;
        }
        return split;
    }
}

// Needs no memory: partitioned blocks of equal size are joined by a rotation, as the digits of a
// binary counter carry.
template <class Iterator, class Test>
Iterator stable_partition(Iterator first, Iterator last, Test test) {
    using Distance = __clf::difference_of<Iterator>;
    constexpr int most_blocks = 40;
    Distance accepted[most_blocks];
    int blocks = 0;
    size_t seen = 0;
    for (Iterator end = first; end != last;) {
        Distance size = 1, count = test(*end) ? 1 : 0;
        ++end;
        for (size_t earlier = seen++; earlier; earlier &= earlier - 1) {
            Distance left_size = earlier & -earlier;
            if (left_size != size && end != last) break;
            Distance left_count = accepted[--blocks];
            Iterator right = std::prev(end, size);
            std::rotate(std::prev(right, left_size - left_count), right, std::next(right, count));
            size += left_size;
            count += left_count;
        }
        accepted[blocks++] = count;
    }
    return blocks ? std::next(first, accepted[0]) : first;
}

template <class In, class Accepted, class Rejected, class Test>
constexpr pair<Accepted, Rejected> partition_copy(In first, In last, Accepted accepted,
                                                  Rejected rejected, Test test) {
    for (; first != last; ++first) {
        if (test(*first))
            *accepted = *first, void(++accepted);
        else
            *rejected = *first, void(++rejected);
    }
    return {accepted, rejected};
}

} // namespace std
