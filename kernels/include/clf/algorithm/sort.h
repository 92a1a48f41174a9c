// Heaps, sorting and selection. Nothing here recurses or allocates.
#pragma once

#include <clf/algorithm/bisect.h>
#include <clf/algorithm/modify.h>

namespace std {

namespace __clf::sorting {

constexpr ptrdiff_t short_range = 16;

template <class Iterator, class Less>
constexpr void insertion_sort(Iterator first, Iterator last, Less &less) {
    if (first == last) return;
    for (Iterator next = first + 1; next != last; ++next) {
        if (!less(*next, *(next - 1))) continue;
        value_of<Iterator> value = std::move(*next);
        Iterator hole = next;
        do {
            *hole = std::move(*(hole - 1));
        } while (--hole != first && less(value, *(hole - 1)));
        *hole = std::move(value);
    }
}

// Stores `value` at `hole` or at one of its ancestors, no higher than `root`.
template <class Iterator, class T, class Less>
constexpr void sift_up(Iterator heap, ptrdiff_t root, ptrdiff_t hole, T &value, Less &less) {
    while (hole > root) {
        ptrdiff_t parent = (hole - 1) / 2;
        if (!less(*(heap + parent), value)) break;
        *(heap + hole) = std::move(*(heap + parent));
        hole = parent;
    }
    *(heap + hole) = std::move(value);
}

// Moves the element at `source` into the heap below `root`, whose own element goes to `source`.
// The hole first sinks to a leaf, near which most elements belong.
template <class Iterator, class Less>
constexpr void replace_root(Iterator heap, ptrdiff_t size, ptrdiff_t root, Iterator source,
                            Less &less) {
    value_of<Iterator> value = std::move(*source);
    if (source != heap + root) *source = std::move(*(heap + root));
    ptrdiff_t hole = root;
    for (ptrdiff_t child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
        if (child + 1 < size && !less(*(heap + child + 1), *(heap + child))) ++child;
        *(heap + hole) = std::move(*(heap + child));
        hole = child;
    }
    sorting::sift_up(heap, root, hole, value, less);
}

// Splits three or more elements around the median of three, and returns that one's final place.
// The scans test their bounds, so that an inconsistent order, as with NaNs, stays in the range.
template <class Iterator, class Less>
constexpr Iterator split(Iterator first, Iterator last, Less &less) {
    Iterator low = first + 1, median = first + (last - first) / 2, high = last - 1;
    if (less(*median, *low)) std::swap(low, median);
    if (less(*high, *median)) median = less(*high, *low) ? low : high;
    std::iter_swap(first, median);
    for (low = first + 1, high = last - 1;; ++low, void(--high)) {
        while (low <= high && less(*low, *first)) ++low;
        while (low <= high && less(*first, *high)) --high;
        if (low >= high) break;
        std::iter_swap(low, high);
    }
    if (high != first) std::iter_swap(first, high);
    return high;
}

// How many uneven splits in a row are borne before a heap takes over.
constexpr int split_budget(ptrdiff_t size) {
    return 2 * (64 - __builtin_clzl(size | 1));
}

// Enough ranges set aside for a trillion elements, when the shorter part always goes first.
constexpr int most_pending = 40;

} // namespace __clf::sorting

template <class Iterator, class Less = less<>>
constexpr void push_heap(Iterator first, Iterator last, Less less = {}) {
    __clf::value_of<Iterator> value = std::move(*(last - 1));
    __clf::sorting::sift_up(first, 0, last - first - 1, value, less);
}

template <class Iterator, class Less = less<>>
constexpr void pop_heap(Iterator first, Iterator last, Less less = {}) {
    if (last - first > 1) __clf::sorting::replace_root(first, last - first - 1, 0, last - 1, less);
}

template <class Iterator, class Less = less<>>
constexpr void make_heap(Iterator first, Iterator last, Less less = {}) {
    for (ptrdiff_t root = (last - first) / 2; root-- > 0;)
        __clf::sorting::replace_root(first, last - first, root, first + root, less);
}

template <class Iterator, class Less = less<>>
constexpr void sort_heap(Iterator first, Iterator last, Less less = {}) {
    for (; last - first > 1; --last) std::pop_heap(first, last, less);
}

template <class Iterator, class Less = less<>>
constexpr Iterator is_heap_until(Iterator first, Iterator last, Less less = {}) {
    for (ptrdiff_t child = 1; child < last - first; child++)
        if (less(*(first + (child - 1) / 2), *(first + child))) return first + child;
    return last;
}

template <class Iterator, class Less = less<>>
constexpr bool is_heap(Iterator first, Iterator last, Less less = {}) {
    return std::is_heap_until(first, last, less) == last;
}

template <class Iterator, class Less = less<>>
constexpr void partial_sort(Iterator first, Iterator middle, Iterator last, Less less = {}) {
    if (first == middle) return;
    std::make_heap(first, middle, less);
    for (Iterator rest = middle; rest != last; ++rest)
        if (less(*rest, *first)) __clf::sorting::replace_root(first, middle - first, 0, rest, less);
    std::sort_heap(first, middle, less);
}

template <class In, class Out, class Less = less<>>
constexpr Out partial_sort_copy(In first, In last, Out out, Out out_last, Less less = {}) {
    Out end = out;
    for (; first != last && end != out_last; ++first, void(++end)) *end = *first;
    if (end == out) return end;
    std::make_heap(out, end, less);
    for (; first != last; ++first) {
        if (!less(*first, *out)) continue;
        *out = *first;
        __clf::sorting::replace_root(out, end - out, 0, out, less);
    }
    std::sort_heap(out, end, less);
    return end;
}

template <class Iterator, class Less = less<>>
void sort(Iterator first, Iterator last, Less less = {}) {
    namespace sorting = __clf::sorting;
    struct Range {
        ptrdiff_t begin, end;
    };
    Range pending[sorting::most_pending];
    unsigned char budgets[sorting::most_pending];
    int count = 0;
    Range range = {0, last - first};
    for (int budget = sorting::split_budget(range.end);;) {
        Iterator begin = first + range.begin, end = first + range.end;
        if (end - begin <= sorting::short_range) {
            sorting::insertion_sort(begin, end, less);
        } else if (budget-- == 0) {
            std::partial_sort(begin, end, end, less);
        } else {
            ptrdiff_t pivot = sorting::split(begin, end, less) - first;
            Range below = {range.begin, pivot}, above = {pivot + 1, range.end};
            bool is_below_shorter = pivot - range.begin < range.end - pivot;
            range = is_below_shorter ? below : above;
            pending[count] = is_below_shorter ? above : below;
            budgets[count++] = budget;
            continue;
        }
        if (count == 0) return;
        range = pending[--count];
        budget = budgets[count];
    }
}

template <class Iterator, class Less = less<>>
constexpr void nth_element(Iterator first, Iterator nth, Iterator last, Less less = {}) {
    namespace sorting = __clf::sorting;
    if (nth == last) return;
    for (int budget = sorting::split_budget(last - first); last - first > sorting::short_range;) {
        if (budget-- == 0) return std::partial_sort(first, nth + 1, last, less);
        Iterator pivot = sorting::split(first, last, less);
        if (pivot == nth) return;
        if (pivot < nth)
            first = pivot + 1;
        else
            last = pivot;
    }
    sorting::insertion_sort(first, last, less);
}

// Cuts the longer run in half, rotates the other's smaller elements ahead of the cut, and so leaves
// two smaller merges.
template <class Iterator, class Less = less<>>
void inplace_merge(Iterator first, Iterator middle, Iterator last, Less less = {}) {
    struct Merge {
        Iterator first, middle, last;
    };
    Merge pending[__clf::sorting::most_pending];
    int count = 0;
    for (Merge merge = {first, middle, last};;) {
        if (merge.first == merge.middle || merge.middle == merge.last ||
            !less(*merge.middle, *std::prev(merge.middle))) {
            if (count == 0) return;
            merge = pending[--count];
            continue;
        }
        auto left_size = std::distance(merge.first, merge.middle);
        auto right_size = std::distance(merge.middle, merge.last);
        Iterator left_cut = std::next(merge.first, left_size / 2);
        Iterator right_cut = std::next(merge.middle, right_size / 2);
        if (left_size + right_size == 2)
            right_cut = merge.last;
        else if (left_size > right_size)
            right_cut = std::lower_bound(merge.middle, merge.last, *left_cut, less);
        else
            left_cut = std::upper_bound(merge.first, merge.middle, *right_cut, less);
        Iterator joint = std::rotate(left_cut, merge.middle, right_cut);
        Merge below = {merge.first, left_cut, joint}, above = {joint, right_cut, merge.last};
        bool is_below_shorter = 2 * std::distance(merge.first, joint) < left_size + right_size;
        pending[count++] = is_below_shorter ? above : below;
        merge = is_below_shorter ? below : above;
    }
}

template <class Iterator, class Less = less<>>
void stable_sort(Iterator first, Iterator last, Less less = {}) {
    ptrdiff_t size = last - first, run = __clf::sorting::short_range;
    for (ptrdiff_t start = 0; start < size; start += run)
        __clf::sorting::insertion_sort(first + start, first + std::min(start + run, size), less);
    for (; run < size; run *= 2)
        for (ptrdiff_t start = 0; start + run < size; start += 2 * run)
            std::inplace_merge(first + start, first + start + run,
                               first + std::min(start + 2 * run, size), less);
}

template <class Iterator, class Less = less<>>
constexpr bool next_permutation(Iterator first, Iterator last, Less less = {}) {
    if (first == last) return false;
    // The elements from `tail` on never rise.
    for (Iterator tail = std::prev(last); tail != first; --tail) {
        Iterator pivot = std::prev(tail);
        if (!less(*pivot, *tail)) continue;
        Iterator successor = std::prev(last);
        while (!less(*pivot, *successor)) --successor;
        std::iter_swap(pivot, successor);
        std::reverse(tail, last);
        return true;
    }
    std::reverse(first, last);
    return false;
}

template <class Iterator, class Less = less<>>
constexpr bool prev_permutation(Iterator first, Iterator last, Less less = {}) {
    return std::next_permutation(
        first, last, [&](auto &&left, auto &&right) { return bool(less(right, left)); });
}

} // namespace std
