// What the library's classes share: a trap where the standard throws, and derived comparisons.
#pragma once

[[noreturn]] void __clf_abort_with(const char *literal) __CLF_BUILTIN("abort_with");

#define __CLF_REQUIRE(condition, message) ((condition) ? (void)0 : __clf_abort_with(message))

// Defines !=, >, <= and >= from == and <. The operands' types stand in parentheses, and are
// followed by what begins each declaration.
#define __CLF_DERIVE_COMPARISONS(Left, Right, ...)                   \
    __CLF_COMPARISON(!=, !(left == right), Left, Right, __VA_ARGS__) \
    __CLF_COMPARISON(>, right < left, Left, Right, __VA_ARGS__)      \
    __CLF_COMPARISON(<=, !(right < left), Left, Right, __VA_ARGS__)  \
    __CLF_COMPARISON(>=, !(left < right), Left, Right, __VA_ARGS__)

#define __CLF_COMPARISON(op, result, Left, Right, ...)                                             \
    __VA_ARGS__ bool operator op(const __CLF_UNWRAP Left &left, const __CLF_UNWRAP Right &right) { \
        return result;                                                                             \
    }

#define __CLF_UNWRAP(...) __VA_ARGS__

#define __CLF_EACH_COMPARISON(define) \
    define(==)                        \
    define(!=)                        \
    define(<)                         \
    define(>)                         \
    define(<=)                        \
    define(>=)
