// What kind of type a type is, and what it becomes when passed by value.
#pragma once

#include <clf/traits/basic.h>

namespace std {

__CLF_SHAPE_TEST(is_const)
template <class T> inline constexpr bool is_const_v<const T> = true;

__CLF_SHAPE_TEST(is_lvalue_reference)
template <class T> inline constexpr bool is_lvalue_reference_v<T &> = true;

__CLF_SHAPE_TEST(is_rvalue_reference)
template <class T> inline constexpr bool is_rvalue_reference_v<T &&> = true;

__CLF_SHAPE_TEST(is_array)
template <class T> inline constexpr bool is_array_v<T[]> = true;
template <class T, size_t Size> inline constexpr bool is_array_v<T[Size]> = true;

__CLF_TEST(is_reference, is_lvalue_reference_v<T> || is_rvalue_reference_v<T>)
// Only references and functions ignore const.
__CLF_TEST(is_function, !is_const_v<const T> && !is_reference_v<T>)
__CLF_TEST(is_void, __is_same(remove_cv_t<T>, void))
__CLF_TEST(is_enum, __is_enum(T))
__CLF_TEST(is_class, __is_class(T))
__CLF_TEST(is_empty, __is_empty(T))
__CLF_TEST(is_final, __is_final(T))

__CLF_TEST(is_integral,
           __clf::is_one_of<remove_cv_t<T>, int, unsigned, long, unsigned long, bool, char,
                            signed char, unsigned char, short, unsigned short, long long,
                            unsigned long long, wchar_t, char16_t, char32_t>)
__CLF_TEST(is_floating_point, __clf::is_one_of<remove_cv_t<T>, float, double, long double>)
__CLF_TEST(is_arithmetic, is_integral_v<T> || is_floating_point_v<T>)

namespace __clf {

template <class T> struct pointee {};
template <class T> struct pointee<T *> : identity<T> {};
template <class T> using pointee_of = typename pointee<remove_cv_t<T>>::type;

template <class T> inline constexpr bool is_unbounded_array = false;
template <class T> inline constexpr bool is_unbounded_array<T[]> = true;

template <class T, bool = is_function_v<T>> struct decayed : remove_cv<T> {};
template <class T> struct decayed<T, true> : add_pointer<T> {};
template <class T> struct decayed<T[], false> : identity<T *> {};
template <class T, size_t Size> struct decayed<T[Size], false> : identity<T *> {};

} // namespace __clf

__CLF_TEST(is_pointer, __clf::is_valid<__clf::pointee_of, T>)
__CLF_TRANSFORM(decay, typename __clf::decayed<remove_reference_t<T>>::type)

} // namespace std
