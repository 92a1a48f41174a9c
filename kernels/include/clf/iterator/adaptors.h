// Iterators that run backwards, move from their elements, or insert into a container.
#pragma once

#include <clf/iterator/basic.h>

namespace std {

template <class Iterator> class reverse_iterator {
  protected:
    Iterator current;

  public:
    using iterator_type = Iterator;
    using iterator_category = __clf::category_of<Iterator>;
    using value_type = __clf::value_of<Iterator>;
    using difference_type = __clf::difference_of<Iterator>;
    using pointer = typename iterator_traits<Iterator>::pointer;
    using reference = typename iterator_traits<Iterator>::reference;

    constexpr reverse_iterator() : current() {
    }
    constexpr explicit reverse_iterator(Iterator base) : current(base) {
    }
    template <class Other>
    constexpr reverse_iterator(const reverse_iterator<Other> &other) : current(other.base()) {
    }

    constexpr Iterator base() const {
        return current;
    }

    constexpr reference operator*() const {
        Iterator before = current;
        return *--before;
    }

    constexpr pointer operator->() const {
        return std::addressof(**this);
    }
    constexpr reverse_iterator &operator++() {
        --current;
        return *this;
    }
    constexpr reverse_iterator &operator--() {
        ++current;
        return *this;
    }
    constexpr reverse_iterator &operator+=(difference_type steps) {
        current -= steps;
        return *this;
    }
    __CLF_ITERATOR_ARITHMETIC(reverse_iterator)

#define __CLF_REVERSED(op)                                                   \
    template <class Other>                                                   \
    constexpr bool operator op(const reverse_iterator<Other> &other) const { \
        return other.base() op current;                                      \
    }
    __CLF_EACH_COMPARISON(__CLF_REVERSED)

    template <class Other>
    constexpr difference_type operator-(const reverse_iterator<Other> &other) const {
        return other.base() - current;
    }
};

template <class Iterator>
constexpr reverse_iterator<Iterator> make_reverse_iterator(Iterator base) {
    return reverse_iterator<Iterator>(base);
}

#define __CLF_REVERSE_ACCESS(name, opposite)                                                  \
    __CLF_RANGE_ACCESS(name)                                                                  \
    template <class T, size_t Size> constexpr reverse_iterator<T *> name(T(&items)[Size]) {   \
        return reverse_iterator<T *>(std::opposite(items));                                   \
    }                                                                                         \
    template <class T> constexpr reverse_iterator<const T *> name(initializer_list<T> list) { \
        return reverse_iterator<const T *>(list.opposite());                                  \
    }                                                                                         \
    template <class Range>                                                                    \
    constexpr auto c##name(const Range &range) __CLF_RETURNS(std::name(range));
__CLF_REVERSE_ACCESS(rbegin, end)
__CLF_REVERSE_ACCESS(rend, begin)

// The members of a container that follow from begin() and end().
#define __CLF_DERIVED_ITERATORS                                           \
    using reverse_iterator = std::reverse_iterator<iterator>;             \
    using const_reverse_iterator = std::reverse_iterator<const_iterator>; \
    constexpr const_iterator cbegin() const noexcept {                    \
        return begin();                                                   \
    }                                                                     \
    constexpr const_iterator cend() const noexcept {                      \
        return end();                                                     \
    }                                                                     \
    constexpr reverse_iterator rbegin() noexcept {                        \
        return reverse_iterator(end());                                   \
    }                                                                     \
    constexpr reverse_iterator rend() noexcept {                          \
        return reverse_iterator(begin());                                 \
    }                                                                     \
    constexpr const_reverse_iterator rbegin() const noexcept {            \
        return crbegin();                                                 \
    }                                                                     \
    constexpr const_reverse_iterator rend() const noexcept {              \
        return crend();                                                   \
    }                                                                     \
    constexpr const_reverse_iterator crbegin() const noexcept {           \
        return const_reverse_iterator(end());                             \
    }                                                                     \
    constexpr const_reverse_iterator crend() const noexcept {             \
        return const_reverse_iterator(begin());                           \
    }

template <class Iterator> class move_iterator {
    using base_reference = typename iterator_traits<Iterator>::reference;

    Iterator base_;

  public:
    using iterator_type = Iterator;
    using iterator_category = __clf::category_of<Iterator>;
    using value_type = __clf::value_of<Iterator>;
    using difference_type = __clf::difference_of<Iterator>;
    using pointer = Iterator;
    using reference = conditional_t<is_reference_v<base_reference>,
                                    remove_reference_t<base_reference> &&, base_reference>;

    constexpr move_iterator() : base_() {
    }
    constexpr explicit move_iterator(Iterator base) : base_(base) {
    }
    template <class Other>
    constexpr move_iterator(const move_iterator<Other> &other) : base_(other.base()) {
    }

    constexpr Iterator base() const {
        return base_;
    }
    constexpr reference operator*() const {
        return static_cast<reference>(*base_);
    }
    constexpr pointer operator->() const {
        return base_;
    }
    constexpr move_iterator &operator++() {
        ++base_;
        return *this;
    }
    constexpr move_iterator &operator--() {
        --base_;
        return *this;
    }
    constexpr move_iterator &operator+=(difference_type steps) {
        base_ += steps;
        return *this;
    }
    __CLF_ITERATOR_ARITHMETIC(move_iterator)

#define __CLF_MOVING(op)                                                                         \
    template <class Other> constexpr bool operator op(const move_iterator<Other> &other) const { \
        return base_ op other.base();                                                            \
    }
    __CLF_EACH_COMPARISON(__CLF_MOVING)

    template <class Other>
    constexpr difference_type operator-(const move_iterator<Other> &other) const {
        return base_ - other.base();
    }
};

template <class Iterator> constexpr move_iterator<Iterator> make_move_iterator(Iterator base) {
    return move_iterator<Iterator>(base);
}

namespace __clf {

// An output iterator that does all its work when it is assigned to.
template <class Self> struct sink_iterator : iterator<output_iterator_tag, void, void, void, void> {
    constexpr Self &operator*() {
        return static_cast<Self &>(*this);
    }
    constexpr Self &operator++() {
        return **this;
    }
    constexpr Self &operator++(int) {
        return **this;
    }
};

} // namespace __clf

#define __CLF_END_INSERTER(side)                                                                 \
    template <class Container>                                                                   \
    class side##_insert_iterator                                                                 \
        : public __clf::sink_iterator<side##_insert_iterator<Container>> {                       \
      protected:                                                                                 \
        Container *container;                                                                    \
                                                                                                 \
      public:                                                                                    \
        using container_type = Container;                                                        \
        explicit side##_insert_iterator(Container &target) : container(std::addressof(target)) { \
        }                                                                                        \
        side##_insert_iterator &operator=(const typename Container::value_type &value) {         \
            container->push_##side(value);                                                       \
            return *this;                                                                        \
        }                                                                                        \
        side##_insert_iterator &operator=(typename Container::value_type &&value) {              \
            container->push_##side(std::move(value));                                            \
            return *this;                                                                        \
        }                                                                                        \
    };                                                                                           \
    template <class Container>                                                                   \
    side##_insert_iterator<Container> side##_inserter(Container &target) {                       \
        return side##_insert_iterator<Container>(target);                                        \
    }
__CLF_END_INSERTER(back)
__CLF_END_INSERTER(front)

template <class Container>
class insert_iterator : public __clf::sink_iterator<insert_iterator<Container>> {
  protected:
    Container *container;
    typename Container::iterator iter;

  public:
    using container_type = Container;

    insert_iterator(Container &target, typename Container::iterator position)
        : container(std::addressof(target)), iter(position) {
    }

    insert_iterator &operator=(const typename Container::value_type &value) {
        iter = std::next(container->insert(iter, value));
        return *this;
    }

    insert_iterator &operator=(typename Container::value_type &&value) {
        iter = std::next(container->insert(iter, std::move(value)));
        return *this;
    }
};

template <class Container>
insert_iterator<Container> inserter(Container &target, typename Container::iterator position) {
    return insert_iterator<Container>(target, position);
}

} // namespace std
