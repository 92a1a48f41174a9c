// The iterator of std::vector. Unlike a pointer, it is no null constant's type, can be stepped as a
// temporary, and brings namespace std into the lookup of an unqualified call.
#pragma once

#include <clf/iterator/basic.h>

namespace std {

template <class T> class __clf_iterator {
    T *place_ = nullptr;

  public:
    using iterator_category = random_access_iterator_tag;
    using value_type = remove_cv_t<T>;
    using difference_type = ptrdiff_t;
    using pointer = T *;
    using reference = T &;

    constexpr __clf_iterator() noexcept = default;
    constexpr explicit __clf_iterator(T *place) noexcept : place_(place) {
    }
    template <class Mutable, __clf::when<__is_same(const Mutable, T)> = 0>
    constexpr __clf_iterator(const __clf_iterator<Mutable> &other) noexcept : place_(other.base()) {
    }

    constexpr T *base() const noexcept {
        return place_;
    }
    constexpr T &operator*() const noexcept {
        return *place_;
    }
    constexpr T *operator->() const noexcept {
        return place_;
    }
    constexpr __clf_iterator &operator++() noexcept {
        ++place_;
        return *this;
    }
    constexpr __clf_iterator &operator--() noexcept {
        --place_;
        return *this;
    }
    constexpr __clf_iterator &operator+=(ptrdiff_t steps) noexcept {
        place_ += steps;
        return *this;
    }
    __CLF_ITERATOR_ARITHMETIC(__clf_iterator)

#define __CLF_BY_PLACE(op)                                                   \
    template <class Other>                                                   \
    constexpr auto operator op(__clf_iterator<Other> other) const noexcept { \
        return place_ op other.base();                                       \
    }
    __CLF_EACH_COMPARISON(__CLF_BY_PLACE)
    __CLF_BY_PLACE(-)
};

} // namespace std
