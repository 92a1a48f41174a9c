// std::char_traits.
#pragma once

#include <clf/algorithm/basic.h>
#include <iosfwd>

namespace std {

template <class Char> struct char_traits {
    using char_type = Char;
    using int_type = int;

    static constexpr int eof() noexcept {
        return -1;
    }
    static constexpr Char to_char_type(int code) noexcept {
        return Char(code);
    }

    static constexpr int to_int_type(Char letter) noexcept {
        return sizeof(Char) == 1 ? (unsigned char)letter : int(letter);
    }

    static constexpr bool eq(Char left, Char right) noexcept {
        return left == right;
    }
    static constexpr bool lt(Char left, Char right) noexcept {
        return to_int_type(left) < to_int_type(right);
    }
    static constexpr void assign(Char &letter, const Char &value) noexcept {
        letter = value;
    }

    static constexpr size_t length(const Char *text) {
        size_t count = 0;
        while (text[count] != Char()) count++;
        return count;
    }

    static constexpr int compare(const Char *left, const Char *right, size_t count) {
        for (size_t i = 0; i < count; i++)
            if (left[i] != right[i]) return to_int_type(left[i]) - to_int_type(right[i]);
        return 0;
    }

    static constexpr const Char *find(const Char *text, size_t count, const Char &letter) {
        for (; count; count--, text++)
            if (*text == letter) return text;
        return nullptr;
    }

    static constexpr Char *copy(Char *to, const Char *from, size_t count) {
        std::copy(from, from + count, to);
        return to;
    }
};

} // namespace std
