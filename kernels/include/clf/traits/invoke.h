// Calling anything callable, member pointers included, and the traits that describe such a call.
#pragma once

#include <clf/move.h>

namespace std {

template <class T> class reference_wrapper;

namespace __clf {

template <class T> struct unwrapped : identity<T> {};
template <class T> struct unwrapped<reference_wrapper<T>> : identity<T &> {};

// How make_pair and make_tuple store an argument.
template <class T> using stored = typename unwrapped<decay_t<T>>::type;

// The object to which a pointer to a member of `Class` is applied.
template <class Class, class Object,
          when<__is_same(Class, bare<Object>) || __is_base_of(Class, bare<Object>)> = 0>
constexpr Object &&receiver(Object &&object, int) noexcept {
    return std::forward<Object>(object);
}

template <class Class, class T> constexpr T &receiver(reference_wrapper<T> wrapper, long) noexcept {
    return wrapper.get();
}

template <class Class, class Pointer>
constexpr auto receiver(Pointer &&pointer, long) __CLF_RETURNS(*std::forward<Pointer>(pointer));

template <class Function, class... Arguments>
constexpr auto invoke_any(Function &&function, Arguments &&...arguments)
    __CLF_RETURNS(std::forward<Function>(function)(std::forward<Arguments>(arguments)...));

template <class Method, class Class, class Object, class... Arguments,
          when<is_function_v<Method>> = 0>
constexpr auto invoke_any(Method Class::*method, Object &&object, Arguments &&...arguments)
    __CLF_RETURNS((__clf::receiver<Class>(std::forward<Object>(object), 0).*
                   method)(std::forward<Arguments>(arguments)...));

template <class Field, class Class, class Object, when<!is_function_v<Field>> = 0>
constexpr auto invoke_any(Field Class::*field, Object &&object)
    __CLF_RETURNS(__clf::receiver<Class>(std::forward<Object>(object), 0).*field);

template <class... Call> using call_result = decltype(__clf::invoke_any(std::declval<Call>()...));
template <class... Call>
using nothrow_call_result =
    enable_if_t<noexcept(__clf::invoke_any(std::declval<Call>()...)), call_result<Call...>>;

template <class Result, class... Call>
using converted_call =
    enable_if_t<is_void_v<Result> || is_convertible_v<call_result<Call...>, Result>>;
template <class Result, class... Call>
using nothrow_converted_call =
    enable_if_t<is_void_v<Result> ||
                    __is_nothrow_constructible(Result, nothrow_call_result<Call...>),
                converted_call<Result, Call...>>;

template <class Void, class... Call> struct invocation {};
template <class... Call>
struct invocation<void_t<call_result<Call...>>, Call...> : identity<call_result<Call...>> {};

} // namespace __clf

template <class Function, class... Arguments>
struct invoke_result : __clf::invocation<void, Function, Arguments...> {};
template <class Function, class... Arguments>
using invoke_result_t = typename invoke_result<Function, Arguments...>::type;

template <class> struct result_of;
template <class Function, class... Arguments>
struct result_of<Function(Arguments...)> : invoke_result<Function, Arguments...> {};
template <class Call> using result_of_t = typename result_of<Call>::type;

#define __CLF_CALL_TEST(name, use)                                                             \
    template <class... Types> inline constexpr bool name##_v = __clf::is_valid<use, Types...>; \
    template <class... Types> struct name : bool_constant<name##_v<Types...>> {};
__CLF_CALL_TEST(is_invocable, __clf::call_result)
__CLF_CALL_TEST(is_invocable_r, __clf::converted_call)
__CLF_CALL_TEST(is_nothrow_invocable, __clf::nothrow_call_result)
__CLF_CALL_TEST(is_nothrow_invocable_r, __clf::nothrow_converted_call)

} // namespace std
