// Moving, forwarding and swapping.
#pragma once

#include <clf/traits/operations.h>

namespace std {

template <class T> constexpr remove_reference_t<T> &&move(T &&value) noexcept {
    return static_cast<remove_reference_t<T> &&>(value);
}

template <class T> constexpr T &&forward(remove_reference_t<T> &value) noexcept {
    return static_cast<T &&>(value);
}

template <class T> constexpr T &&forward(remove_reference_t<T> &&value) noexcept {
    static_assert(!is_lvalue_reference_v<T>, "an rvalue cannot be forwarded as an lvalue");
    return static_cast<T &&>(value);
}

template <class T>
constexpr conditional_t<!is_nothrow_move_constructible_v<T> && is_copy_constructible_v<T>,
                        const T &, T &&>
move_if_noexcept(T &value) noexcept {
    return std::move(value);
}

template <class T> constexpr T *addressof(T &object) noexcept {
    return __builtin_addressof(object);
}
template <class T> const T *addressof(const T &&) = delete;

template <class T, class From = T> constexpr T exchange(T &object, From &&value) {
    T old = std::move(object);
    object = std::forward<From>(value);
    return old;
}

template <class T, __clf::when<is_move_constructible_v<T> && is_move_assignable_v<T>> = 0>
constexpr void
swap(T &left,
     T &right) noexcept(is_nothrow_move_constructible_v<T> &&is_nothrow_move_assignable_v<T>) {
    T held = std::move(left);
    left = std::move(right);
    right = std::move(held);
}

template <class T> struct is_swappable;
template <class T> struct is_nothrow_swappable;

template <class T, size_t Size, __clf::when<is_swappable<T>::value> = 0>
constexpr void swap(T (&left)[Size], T (&right)[Size]) noexcept(is_nothrow_swappable<T>::value) {
    for (size_t i = 0; i < Size; i++) swap(left[i], right[i]);
}

namespace __clf {

template <class A, class B> using swap_call = decltype(swap(std::declval<A>(), std::declval<B>()));
template <class A, class B>
using nothrow_swap_call = enable_if_t<noexcept(swap(std::declval<A>(), std::declval<B>()))>;

} // namespace __clf

#define __CLF_SWAP_TESTS(name, call)                                                        \
    template <class A, class B>                                                             \
    inline constexpr bool name##_with_v =                                                   \
        __clf::is_valid<call, A, B> && __clf::is_valid<call, B, A>;                         \
    template <class A, class B> struct name##_with : bool_constant<name##_with_v<A, B>> {}; \
    __CLF_TEST(name, name##_with_v<add_lvalue_reference_t<T>, add_lvalue_reference_t<T>>)
__CLF_SWAP_TESTS(is_swappable, __clf::swap_call)
__CLF_SWAP_TESTS(is_nothrow_swappable, __clf::nothrow_swap_call)

} // namespace std
