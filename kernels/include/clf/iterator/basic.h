// Iterators' categories and traits, stepping, and access to the ends of a range.
#pragma once

#include <clf/move.h>
#include <clf/support.h>
#include <initializer_list>

namespace std {

struct input_iterator_tag {};
struct output_iterator_tag {};
struct forward_iterator_tag : input_iterator_tag {};
struct bidirectional_iterator_tag : forward_iterator_tag {};
struct random_access_iterator_tag : bidirectional_iterator_tag {};

template <class Category, class T, class Difference = ptrdiff_t, class Pointer = T *,
          class Reference = T &>
struct iterator {
    using iterator_category = Category;
    using value_type = T;
    using difference_type = Difference;
    using pointer = Pointer;
    using reference = Reference;
};

namespace __clf {

template <class Iterator>
using declared_traits = iterator<typename Iterator::iterator_category,
                                 typename Iterator::value_type, typename Iterator::difference_type,
                                 typename Iterator::pointer, typename Iterator::reference>;

struct no_traits {};

} // namespace __clf

template <class Iterator>
struct iterator_traits : __clf::detected_or<__clf::no_traits, __clf::declared_traits, Iterator> {};
template <class T>
struct iterator_traits<T *>
    : iterator<random_access_iterator_tag, remove_cv_t<T>, ptrdiff_t, T *, T &> {};

namespace __clf {

template <class Iterator> using category_of = typename iterator_traits<Iterator>::iterator_category;
template <class Iterator> using value_of = typename iterator_traits<Iterator>::value_type;
template <class Iterator> using difference_of = typename iterator_traits<Iterator>::difference_type;

template <class Iterator, class Tag>
inline constexpr bool has_category = __is_base_of(Tag,
                                                  detected_or<no_traits, category_of, Iterator>);
template <class Iterator>
inline constexpr bool is_random_access = has_category<Iterator, random_access_iterator_tag>;
template <class Iterator> using when_iterator = when<has_category<Iterator, input_iterator_tag>>;

} // namespace __clf

template <class Iterator>
constexpr __clf::difference_of<Iterator> distance(Iterator first, Iterator last) {
    if constexpr (__clf::is_random_access<Iterator>) {
        return last - first;
    } else {
        __clf::difference_of<Iterator> count = 0;
        for (; first != last; ++first) ++count;
        return count;
    }
}

template <class Iterator, class Distance>
constexpr void advance(Iterator &position, Distance distance) {
    __clf::difference_of<Iterator> steps = distance;
    if constexpr (__clf::is_random_access<Iterator>) {
        position += steps;
    } else {
        for (; steps > 0; --steps) ++position;
        if constexpr (__clf::has_category<Iterator, bidirectional_iterator_tag>)
            for (; steps < 0; ++steps) --position;
    }
}

template <class Iterator>
constexpr Iterator next(Iterator position, __clf::difference_of<Iterator> steps = 1) {
    std::advance(position, steps);
    return position;
}

template <class Iterator>
constexpr Iterator prev(Iterator position, __clf::difference_of<Iterator> steps = 1) {
    std::advance(position, -steps);
    return position;
}

#define __CLF_RANGE_ACCESS(name)                                                          \
    template <class Range> constexpr auto name(Range &range) __CLF_RETURNS(range.name()); \
    template <class Range> constexpr auto name(const Range &range) __CLF_RETURNS(range.name());
__CLF_RANGE_ACCESS(begin)
__CLF_RANGE_ACCESS(end)
__CLF_RANGE_ACCESS(data)

template <class T, size_t Size> constexpr T *begin(T (&items)[Size]) noexcept {
    return items;
}
template <class T, size_t Size> constexpr T *end(T (&items)[Size]) noexcept {
    return items + Size;
}
template <class T, size_t Size> constexpr T *data(T (&items)[Size]) noexcept {
    return items;
}
template <class T, size_t Size> constexpr size_t size(const T (&)[Size]) noexcept {
    return Size;
}
template <class T, size_t Size> constexpr bool empty(const T (&)[Size]) noexcept {
    return false;
}
template <class T> constexpr const T *data(initializer_list<T> list) noexcept {
    return list.begin();
}
template <class T> constexpr bool empty(initializer_list<T> list) noexcept {
    return list.size() == 0;
}

template <class Range> constexpr auto cbegin(const Range &range) __CLF_RETURNS(std::begin(range));
template <class Range> constexpr auto cend(const Range &range) __CLF_RETURNS(std::end(range));
template <class Range> constexpr auto size(const Range &range) __CLF_RETURNS(range.size());
template <class Range> constexpr auto empty(const Range &range) __CLF_RETURNS(range.empty());

// The members of a random-access iterator `Self` that follow from *, += and its two steps.
#define __CLF_ITERATOR_ARITHMETIC(Self)                                            \
    constexpr Self operator++(int) {                                               \
        Self old = *this;                                                          \
        ++*this;                                                                   \
        return old;                                                                \
    }                                                                              \
    constexpr Self operator--(int) {                                               \
        Self old = *this;                                                          \
        --*this;                                                                   \
        return old;                                                                \
    }                                                                              \
    constexpr Self &operator-=(difference_type steps) {                            \
        return *this += -steps;                                                    \
    }                                                                              \
    constexpr Self operator+(difference_type steps) const {                        \
        Self moved = *this;                                                        \
        moved += steps;                                                            \
        return moved;                                                              \
    }                                                                              \
    constexpr Self operator-(difference_type steps) const {                        \
        return *this + -steps;                                                     \
    }                                                                              \
    constexpr reference operator[](difference_type index) const {                  \
        return *(*this + index);                                                   \
    }                                                                              \
    friend constexpr Self operator+(difference_type steps, const Self &position) { \
        return position + steps;                                                   \
    }

} // namespace std
