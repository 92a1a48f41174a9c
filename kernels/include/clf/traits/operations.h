// Which conversions, constructions and assignments a type allows, and the common type of several.
#pragma once

#include <clf/traits/categories.h>

namespace std {

namespace __clf {

template <class T> void accept(T) noexcept;

template <class From, class To>
using implicit_conversion = void_t<To (*)(), decltype(__clf::accept<To>(std::declval<From>()))>;

template <class T> using const_lvalue_of = add_lvalue_reference_t<const T>;

} // namespace __clf

template <class From, class To>
inline constexpr bool is_convertible_v =
    is_void_v<To> ? is_void_v<From> : __clf::is_valid<__clf::implicit_conversion, From, To>;
template <class From, class To>
struct is_convertible : bool_constant<is_convertible_v<From, To>> {};

template <class Base, class Derived>
inline constexpr bool is_base_of_v = __is_base_of(Base, Derived);
template <class Base, class Derived>
struct is_base_of : bool_constant<__is_base_of(Base, Derived)> {};

// The seven tests that begin with `is`, `is_nothrow` or `is_trivially`.
#define __CLF_OPERATION_TESTS(is)                                                             \
    template <class T, class... From>                                                         \
    inline constexpr bool is##_constructible_v = __##is##_constructible(T, From...);          \
    template <class T, class... From>                                                         \
    struct is##_constructible : bool_constant<__##is##_constructible(T, From...)> {};         \
    template <class T, class From>                                                            \
    inline constexpr bool is##_assignable_v = __##is##_assignable(T, From);                   \
    template <class T, class From>                                                            \
    struct is##_assignable : bool_constant<__##is##_assignable(T, From)> {};                  \
    __CLF_TEST(is##_default_constructible, __##is##_constructible(T))                         \
    __CLF_TEST(is##_copy_constructible, __##is##_constructible(T, __clf::const_lvalue_of<T>)) \
    __CLF_TEST(is##_move_constructible, __##is##_constructible(T, add_rvalue_reference_t<T>)) \
    __CLF_TEST(is##_copy_assignable,                                                          \
               __##is##_assignable(add_lvalue_reference_t<T>, __clf::const_lvalue_of<T>))     \
    __CLF_TEST(is##_move_assignable,                                                          \
               __##is##_assignable(add_lvalue_reference_t<T>, add_rvalue_reference_t<T>))
__CLF_OPERATION_TESTS(is)
__CLF_OPERATION_TESTS(is_nothrow)

template <class...> struct common_type {};
template <class... Types> using common_type_t = typename common_type<Types...>::type;

namespace __clf {

template <class A, class B>
using either = decay_t<decltype(false ? std::declval<A>() : std::declval<B>())>;

template <class A, class B, class = void> struct common_of_decayed {};
template <class A, class B>
struct common_of_decayed<A, B, void_t<either<A, B>>> : identity<either<A, B>> {};

template <class Void, class A, class B, class... Rest> struct common_of_many {};
template <class A, class B, class... Rest>
struct common_of_many<void_t<common_type_t<A, B>>, A, B, Rest...>
    : common_type<common_type_t<A, B>, Rest...> {};

} // namespace __clf

template <class T> struct common_type<T> : common_type<T, T> {};

// Decaying first lets a program's own specialisations apply.
template <class A, class B>
struct common_type<A, B>
    : conditional_t<__is_same(A, decay_t<A>) && __is_same(B, decay_t<B>),
                    __clf::common_of_decayed<A, B>, common_type<decay_t<A>, decay_t<B>>> {};

template <class A, class B, class C, class... Rest>
struct common_type<A, B, C, Rest...> : __clf::common_of_many<void, A, B, C, Rest...> {};

} // namespace std
