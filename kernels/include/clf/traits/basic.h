// Constants as types, choices between types, and the removal and addition of qualifiers.
#pragma once

#include <cstddef>

namespace std {

template <class T, T Value> struct integral_constant {
    using value_type = T;
    using type = integral_constant;
    static constexpr T value = Value;
    constexpr operator T() const noexcept {
        return Value;
    }
    constexpr T operator()() const noexcept {
        return Value;
    }
};

template <bool Value> using bool_constant = integral_constant<bool, Value>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <class...> using void_t = void;

template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool Condition, class T = void>
using enable_if_t = typename enable_if<Condition, T>::type;

template <bool, class Then, class Else> struct conditional { using type = Then; };
template <class Then, class Else> struct conditional<false, Then, Else> { using type = Else; };
template <bool Condition, class Then, class Else>
using conditional_t = typename conditional<Condition, Then, Else>::type;

// A test and its `_v` form.
#define __CLF_TEST(name, ...)                                        \
    template <class T> inline constexpr bool name##_v = __VA_ARGS__; \
    template <class T> struct name : bool_constant<name##_v<T>> {};

// The same for a test that holds only where `name_v` is specialised.
#define __CLF_SHAPE_TEST(name) __CLF_TEST(name, false)

// A transformation, which specialisations may refine, and its `_t` form.
#define __CLF_TRANSFORM(name, ...)                                \
    template <class T> struct name { using type = __VA_ARGS__; }; \
    template <class T> using name##_t = typename name<T>::type;

// Ends the declaration of a function that exists only where its one expression is valid.
#define __CLF_RETURNS(...)                                   \
    noexcept(noexcept(__VA_ARGS__))->decltype(__VA_ARGS__) { \
        return __VA_ARGS__;                                  \
    }

__CLF_TRANSFORM(remove_const, T)
template <class T> struct remove_const<const T> { using type = T; };

__CLF_TRANSFORM(remove_volatile, T)
template <class T> struct remove_volatile<volatile T> { using type = T; };

// An address space goes with the other qualifiers, so that the result is the type of a value.
__CLF_TRANSFORM(remove_cv, remove_const_t<remove_volatile_t<T>>)
template <class T> struct remove_cv<__global T> : remove_cv<T> {};
template <class T> struct remove_cv<__local T> : remove_cv<T> {};
template <class T> struct remove_cv<__constant T> : remove_cv<T> {};
template <class T> struct remove_cv<__private T> : remove_cv<T> {};

__CLF_TRANSFORM(remove_reference, T)
template <class T> struct remove_reference<T &> { using type = T; };
template <class T> struct remove_reference<T &&> { using type = T; };

__CLF_TRANSFORM(remove_extent, T)
template <class T> struct remove_extent<T[]> { using type = T; };
template <class T, size_t Size> struct remove_extent<T[Size]> { using type = T; };

__CLF_TRANSFORM(remove_all_extents, T)
template <class T> struct remove_all_extents<T[]> : remove_all_extents<T> {};
template <class T, size_t Size> struct remove_all_extents<T[Size]> : remove_all_extents<T> {};

namespace __clf {

// The type of a template parameter that admits an overload only under a condition.
template <bool Condition> using when = typename enable_if<Condition, int>::type;

template <class T> struct identity { using type = T; };
template <class T> using not_deduced = typename identity<T>::type;
template <class T> using bare = remove_cv_t<remove_reference_t<T>>;

template <class T, class... Choices>
inline constexpr bool is_one_of = (__is_same(T, Choices) || ...);

// Whether `Use<Arguments...>` names a type.
template <class Void, template <class...> class Use, class... Arguments>
struct validity : false_type {};
template <template <class...> class Use, class... Arguments>
struct validity<void_t<Use<Arguments...>>, Use, Arguments...> : true_type {};
template <template <class...> class Use, class... Arguments>
inline constexpr bool is_valid = validity<void, Use, Arguments...>::value;

// `Use<T>` where that names a type, and `Fallback` otherwise.
template <class Fallback, template <class> class Use, class T, class = void>
struct detection : identity<Fallback> {};
template <class Fallback, template <class> class Use, class T>
struct detection<Fallback, Use, T, void_t<Use<T>>> : identity<Use<T>> {};
template <class Fallback, template <class> class Use, class T>
using detected_or = typename detection<Fallback, Use, T>::type;

template <class T> using lvalue_of = T &;
template <class T> using rvalue_of = T &&;
template <class T> using pointer_to = remove_reference_t<T> *;

} // namespace __clf

__CLF_TRANSFORM(add_lvalue_reference, __clf::detected_or<T, __clf::lvalue_of, T>)
__CLF_TRANSFORM(add_rvalue_reference, __clf::detected_or<T, __clf::rvalue_of, T>)
__CLF_TRANSFORM(add_pointer, __clf::detected_or<T, __clf::pointer_to, T>)

template <class T> add_rvalue_reference_t<T> declval() noexcept;

template <class A, class B> inline constexpr bool is_same_v = __is_same(A, B);
template <class A, class B> struct is_same : bool_constant<__is_same(A, B)> {};

template <class...> struct conjunction : true_type {};
template <class Last> struct conjunction<Last> : Last {};
template <class First, class Second, class... Rest>
struct conjunction<First, Second, Rest...>
    : conditional_t<bool(First::value), conjunction<Second, Rest...>, First> {};
template <class... Tests> inline constexpr bool conjunction_v = conjunction<Tests...>::value;

template <class...> struct disjunction : false_type {};
template <class Last> struct disjunction<Last> : Last {};
template <class First, class Second, class... Rest>
struct disjunction<First, Second, Rest...>
    : conditional_t<bool(First::value), First, disjunction<Second, Rest...>> {};
template <class... Tests> inline constexpr bool disjunction_v = disjunction<Tests...>::value;

__CLF_TEST(negation, !bool(T::value))

} // namespace std
