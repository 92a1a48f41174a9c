// Function objects for the operators.
#pragma once

#include <clf/move.h>

namespace std {

#define __CLF_BINARY_OBJECT(name, op, Result)                               \
    template <class T = void> struct name {                                 \
        using first_argument_type = T;                                      \
        using second_argument_type = T;                                     \
        using result_type = Result;                                         \
        constexpr Result operator()(const T &left, const T &right) const {  \
            return left op right;                                           \
        }                                                                   \
    };                                                                      \
    template <> struct name<void> {                                         \
        using is_transparent = void;                                        \
        template <class A, class B>                                         \
        constexpr auto operator()(A &&left, B &&right) const                \
            __CLF_RETURNS(std::forward<A>(left) op std::forward<B>(right)); \
    };

// <functional> defines the rest; these are the ones that algorithms use by default.
__CLF_BINARY_OBJECT(plus, +, T)
__CLF_BINARY_OBJECT(minus, -, T)
__CLF_BINARY_OBJECT(multiplies, *, T)
__CLF_BINARY_OBJECT(equal_to, ==, bool)
__CLF_BINARY_OBJECT(less, <, bool)
__CLF_BINARY_OBJECT(greater, >, bool)

} // namespace std
