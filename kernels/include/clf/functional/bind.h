// std::bind and its placeholders.
#pragma once

#include <tuple>

namespace std {

template <class T> struct is_placeholder : integral_constant<int, 0> {};
template <class T> struct is_placeholder<const T> : is_placeholder<T> {};
template <class T> inline constexpr int is_placeholder_v = is_placeholder<T>::value;

template <class T> struct is_bind_expression : false_type {};
template <class T> struct is_bind_expression<const T> : is_bind_expression<T> {};
template <class T> inline constexpr bool is_bind_expression_v = is_bind_expression<T>::value;

namespace __clf {

template <int Number> struct placeholder {};

// The result type of a bind expression for which none was given.
struct natural_result {};

// What a bound argument stands for in a call.
template <class Bound, class... Given, when<is_placeholder_v<Bound> <= int(sizeof...(Given))> = 0>
constexpr decltype(auto) resolve_bound(Bound &bound, Given &&...given) {
    if constexpr (is_placeholder_v < Bound >> 0)
        return std::get<is_placeholder_v<Bound> - 1>(
            std::forward_as_tuple(std::forward<Given>(given)...));
    else if constexpr (is_bind_expression_v<Bound>)
        return bound(std::forward<Given>(given)...);
    else if constexpr (is_reference_v<stored<Bound>>)
        return bound.get();
    else
        return bound;
}

template <class Result, class Function, class Indices, class... Bound> class binder;

template <class Result, class Function, size_t... Index, class... Bound>
class binder<Result, Function, index_sequence<Index...>, Bound...> {
    Function function_;
    tuple<Bound...> bound_;

    template <class Natural>
    using result = conditional_t<__is_same(Result, natural_result), Natural, Result>;

  public:
    template <class From, class... Values>
    constexpr binder(in_place_t, From &&from, Values &&...values)
        : function_(std::forward<From>(from)), bound_(std::forward<Values>(values)...) {
    }

#define __CLF_BOUND_CALL(qualifier)                                                                \
    template <class... Given,                                                                      \
              class Returned =                                                                     \
                  result<call_result<qualifier Function &, decltype(__clf::resolve_bound(          \
                                                               std::declval<qualifier Bound &>(),  \
                                                               std::declval<Given>()...))...>>>    \
    constexpr Returned operator()(Given &&...given) qualifier {                                    \
        return static_cast<Returned>(                                                              \
            __clf::invoke_any(function_, __clf::resolve_bound(std::get<Index>(bound_),             \
                                                              std::forward<Given>(given)...)...)); \
    }
    __CLF_BOUND_CALL()
    __CLF_BOUND_CALL(const)
};

template <class Result, class Function, class... Bound>
using binder_for =
    binder<Result, decay_t<Function>, index_sequence_for<Bound...>, decay_t<Bound>...>;

} // namespace __clf

template <int Number>
struct is_placeholder<__clf::placeholder<Number>> : integral_constant<int, Number> {};
template <class... Parts> struct is_bind_expression<__clf::binder<Parts...>> : true_type {};

template <class Result = __clf::natural_result, class Function, class... Bound>
constexpr __clf::binder_for<Result, Function, Bound...> bind(Function &&function,
                                                             Bound &&...bound) {
    return {in_place, std::forward<Function>(function), std::forward<Bound>(bound)...};
}

namespace placeholders {
#define __CLF_PLACEHOLDER(number) inline constexpr __clf::placeholder<number> _##number{};
__CLF_PLACEHOLDER(1)
__CLF_PLACEHOLDER(2)
__CLF_PLACEHOLDER(3)
__CLF_PLACEHOLDER(4)
__CLF_PLACEHOLDER(5)
__CLF_PLACEHOLDER(6)
__CLF_PLACEHOLDER(7)
__CLF_PLACEHOLDER(8)
__CLF_PLACEHOLDER(9)
__CLF_PLACEHOLDER(10)
} // namespace placeholders

} // namespace std
