// C's formatted output, for what OpenCL's printf cannot do: formats and widths known only at run
// time, strings that are no literals, counting, and writing to memory.
//
// Lowering calls __clf_format_begin, then one function for each argument, then __clf_format_end.
// So a program holds only the conversions for the types that it prints.
#pragma once

#include <clf/decimal.h>

int __clf_printf(const char *format, ...) __CLF_BUILTIN("printf");
unsigned __clf_bits_of_float(float value) __CLF_BUILTIN("as_uint");
unsigned long __clf_bits_of_double(double value) __CLF_BUILTIN("as_ulong");

__attribute__((noinline)) inline void __clf_print_string(const char *text) {
    for (; *text; text++) __clf_printf("%c", *text);
}

struct __clf_Format {
    enum Stage { in_text, wants_width, after_width, wants_precision, after_precision, wants_value };

    const char *next;
    char *buffer;
    unsigned long capacity;
    unsigned long count;
    int width;
    int precision;  // negative where none is given
    int value_bits; // by the length modifier
    Stage stage;
    char sign; // what stands before a number that is not negative, or 0
    char conversion;
    bool is_printing;
    bool is_left;
    bool is_zero_padded;
    bool is_alternate;

    __attribute__((noinline)) void put(char letter, int times = 1) {
        for (; times > 0; times--, count++) {
            if (is_printing)
                __clf_printf("%c", letter);
            else if (count + 1 < capacity)
                buffer[count] = letter;
        }
    }

    int read_number() {
        int number = 0;
        while (*next >= '0' && *next <= '9') number = number * 10 + (*next++ - '0');
        return number;
    }

    bool accept(char letter) {
        if (*next != letter) return false;
        next++;
        return true;
    }

    void read_flags() {
        sign = 0;
        is_left = is_zero_padded = is_alternate = false;
        for (;; next++) {
            switch (*next) {
            case '-': is_left = true; break;
            case '0': is_zero_padded = true; break;
            case '#': is_alternate = true; break;
            case '+': sign = '+'; break;
            case ' ': sign = sign ? sign : ' '; break;
            case '\'': break;
            default: return;
            }
        }
    }

    void read_conversion() {
        value_bits = 32;
        for (;; next++) {
            conversion = *next;
            if (conversion == 'h')
                value_bits /= 2;
            else if (conversion == 'l' || conversion == 'L' || conversion == 'z' ||
                     conversion == 't' || conversion == 'j')
                value_bits = 64;
            else
                break;
        }
        if (conversion) next++;
    }

    // Copies text and reads on until the format needs an argument, or ends.
    __attribute__((noinline)) void advance() {
        if (stage == in_text) {
            while (*next && (!accept('%') || *next == '%')) put(*next++);
            if (!*next) return;
            read_flags();
            stage = accept('*') ? wants_width : after_width;
            width = read_number();
        }
        if (stage == after_width) {
            bool has_precision = accept('.');
            stage = has_precision && accept('*') ? wants_precision : after_precision;
            precision = has_precision ? read_number() : -1;
        }
        if (stage == after_precision) {
            read_conversion();
            stage = wants_value;
        }
    }

    bool is_upper_case() const {
        return conversion < 'a';
    }

    char in_case(char lower) const {
        return is_upper_case() ? lower - ('a' - 'A') : lower;
    }

    // Writes the padding, sign and radix prefix of a field whose other text has `length` letters.
    void open_field(int length, char leading_sign = 0, bool is_hexadecimal = false) {
        width -= length + (leading_sign != 0) + 2 * is_hexadecimal;
        if (!is_left && !is_zero_padded) put(' ', width);
        if (leading_sign) put(leading_sign);
        if (is_hexadecimal) put('0'), put(in_case('x'));
        if (!is_left && is_zero_padded) put('0', width);
    }

    void close_field() {
        if (is_left) put(' ', width);
        stage = in_text;
    }

    static int digit_count(unsigned long value, unsigned radix) {
        int digits = 0;
        for (; value; value /= radix) digits++;
        return digits;
    }

    void put_digits(unsigned long value, unsigned radix, int digits) {
        unsigned long power = 1;
        for (int i = 1; i < digits; i++) power *= radix;
        for (; digits > 0; digits--, power /= radix) {
            int digit = value / power % radix;
            put(digit < 10 ? '0' + digit : in_case('a' + digit - 10));
        }
    }

    void put_integer(unsigned long value) {
        bool is_signed = conversion == 'd' || conversion == 'i';
        unsigned radix = conversion == 'o' ? 8 : is_signed || conversion == 'u' ? 10 : 16;
        int unused_bits = 64 - value_bits;
        value <<= unused_bits;
        bool is_negative = is_signed && (long)value < 0;
        value = (is_negative ? -value : value) >> unused_bits;
        int digits = digit_count(value, radix);
        int least = precision < 0 ? 1 : precision;
        int zeros = least > digits ? least - digits : is_alternate && radix == 8;
        if (precision >= 0) is_zero_padded = false;
        char leading_sign = is_negative ? '-' : is_signed ? sign : 0;
        open_field(zeros + digits, leading_sign, is_alternate && radix == 16 && value);
        put('0', zeros);
        put_digits(value, radix, digits);
    }

    void put_string(const char *text) {
        int length = 0;
        while (length != precision && text[length]) length++;
        is_zero_padded = false;
        open_field(length);
        for (int i = 0; i < length; i++) put(text[i]);
    }

    int point_length() const {
        return precision > 0 || is_alternate;
    }

    static int exponent_digits(int exponent, int least) {
        int digits = digit_count(exponent < 0 ? -exponent : exponent, 10);
        return digits > least ? digits : least;
    }

    void put_exponent(char letter, int exponent, int digits) {
        put(in_case(letter));
        put(exponent < 0 ? '-' : '+');
        put_digits(exponent < 0 ? -exponent : exponent, 10, digits);
    }

    // %f, %e and %g
    void put_decimal(const __clf_Binary &binary, char leading_sign) {
        __clf_Decimal number(binary);
        if (precision < 0) precision = 6;
        bool is_general = conversion == in_case('g');
        bool has_exponent = conversion == in_case('e');
        if (is_general && precision > 0) precision--;
        number.round_at(is_general || has_exponent ? number.top() - precision : -precision);
        int top = number.top();
        if (is_general) {
            has_exponent = top < -4 || top > precision;
            if (!has_exponent) precision -= top;
        }
        int units = has_exponent ? top : 0;
        if (is_general && !is_alternate)
            while (precision > 0 && number.digit(units - precision) == 0) precision--;
        int first = top > units ? top : units;
        int tail_digits = exponent_digits(top, 2);
        int tail = has_exponent ? 2 + tail_digits : 0;
        open_field(first - units + 1 + point_length() + precision + tail, leading_sign);
        for (int place = first; place >= units - precision; place--) {
            put('0' + number.digit(place));
            if (place == units) put('.', point_length());
        }
        if (has_exponent) put_exponent('e', top, tail_digits);
    }

    // %a
    void put_hexadecimal(const __clf_Binary &binary, char leading_sign) {
        unsigned long value = binary.significand;
        int exponent = value ? binary.exponent + __clf_Binary::fraction_bits : 0;
        int digits = __clf_Binary::fraction_bits / 4;
        if (precision < 0) {
            for (; digits > 0 && value % 16 == 0; digits--) value /= 16;
            precision = digits;
        } else if (precision < digits) {
            int dropped = 4 * (digits - precision);
            value = (value + (1ul << (dropped - 1)) - 1 + (value >> dropped & 1)) >> dropped;
            digits = precision;
        }
        int tail_digits = exponent_digits(exponent, 1);
        open_field(1 + point_length() + precision + 2 + tail_digits, leading_sign, true);
        put_digits(value >> 4 * digits, 16, 1);
        put('.', point_length());
        put_digits(value, 16, digits);
        put('0', precision - digits);
        put_exponent('p', exponent, tail_digits);
    }

    __attribute__((noinline)) void put_real(const __clf_Binary &binary) {
        advance();
        if (stage != wants_value) return;
        char leading_sign = binary.is_negative ? '-' : sign;
        if (!binary.is_finite) {
            is_zero_padded = false;
            open_field(3, leading_sign);
            put(in_case(binary.significand ? 'n' : 'i'));
            put(in_case(binary.significand ? 'a' : 'n'));
            put(in_case(binary.significand ? 'n' : 'f'));
        } else if (conversion == in_case('a')) {
            put_hexadecimal(binary, leading_sign);
        } else {
            put_decimal(binary, leading_sign);
        }
        close_field();
    }
};

inline void __clf_format_begin(__clf_Format &format, const char *text) {
    format = __clf_Format{text};
    format.is_printing = true;
}

inline void __clf_format_into(__clf_Format &format, char *buffer, unsigned long capacity) {
    format.is_printing = false;
    format.buffer = buffer;
    format.capacity = capacity;
}

__attribute__((noinline)) inline void __clf_format_integer(__clf_Format &format, long value) {
    format.advance();
    if (format.stage == __clf_Format::wants_width) {
        format.is_left |= (int)value < 0;
        format.width = __builtin_abs(value);
        format.stage = __clf_Format::after_width;
    } else if (format.stage == __clf_Format::wants_precision) {
        format.precision = value;
        format.stage = __clf_Format::after_precision;
    } else if (format.stage == __clf_Format::wants_value) {
        if (format.conversion == 'c') {
            format.open_field(1);
            format.put(value);
        } else {
            format.put_integer(value);
        }
        format.close_field();
    }
}

__attribute__((noinline)) inline void __clf_format_pointer(__clf_Format &format, const char *text) {
    format.advance();
    if (format.stage != __clf_Format::wants_value) return;
    if (format.conversion == 's' || !text) {
        format.put_string(text ? text : format.conversion == 's' ? "(null)" : "(nil)");
    } else {
        format.is_alternate = true;
        format.value_bits = 64;
        format.put_integer((unsigned long)text);
    }
    format.close_field();
}

inline void __clf_format_float(__clf_Format &format, float value) {
    format.put_real(__clf_Binary::of_float(__clf_bits_of_float(value)));
}

inline void __clf_format_double(__clf_Format &format, double value) {
    format.put_real(__clf_Binary::of_double(__clf_bits_of_double(value)));
}

inline int __clf_format_end(__clf_Format &format) {
    format.advance();
    if (format.capacity)
        format.buffer[format.count < format.capacity ? format.count : format.capacity - 1] = 0;
    return format.count;
}
