// std::hash. Integers, enumerations and pointers hash to their own values.
#pragma once

#include <clf/traits/categories.h>

namespace std {

namespace __clf {

// FNV-1a.
template <class Byte> constexpr size_t hash_of_bytes(const Byte *bytes, size_t count) {
    size_t result = 0xCBF29CE484222325;
    for (size_t i = 0; i < count; i++) result = (result ^ size_t(bytes[i])) * 0x100000001B3;
    return result;
}

template <class T,
          bool = is_arithmetic_v<T> || is_enum_v<T> || is_pointer_v<T> || __is_same(T, nullptr_t)>
struct scalar_hash {
    scalar_hash() = delete;
    scalar_hash(const scalar_hash &) = delete;
    scalar_hash &operator=(const scalar_hash &) = delete;
};

template <class T> struct scalar_hash<T, true> {
    using argument_type = T;
    using result_type = size_t;

    size_t operator()(T value) const noexcept {
        if constexpr (is_floating_point_v<T>)
            return value == 0 ? 0
                              : __clf::hash_of_bytes((const unsigned char *)&value, sizeof value);
        else
            return (size_t)value;
    }
};

} // namespace __clf

template <class T> struct hash : __clf::scalar_hash<T> {};

} // namespace std
