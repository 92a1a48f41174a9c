// The exact decimal digits of a floating-point number, by integer arithmetic alone.
#pragma once

// significand * 2^exponent, as a double holds it. A NaN has a significand and an infinity none.
struct __clf_Binary {
    static constexpr int fraction_bits = 52;

    unsigned long significand;
    int exponent;
    bool is_negative;
    bool is_finite;

    static __clf_Binary decode(unsigned long bits, int stored_bits, int exponent_bits) {
        int all_ones = (1 << exponent_bits) - 1;
        int biased = bits >> stored_bits & all_ones;
        bool is_finite = biased != all_ones;
        unsigned long significand = bits & ((1ul << stored_bits) - 1);
        if (biased && is_finite) significand |= 1ul << stored_bits;
        return {significand, (biased ? biased : 1) - all_ones / 2 - stored_bits,
                bits >> (stored_bits + exponent_bits) != 0, is_finite};
    }

    static __clf_Binary of_double(unsigned long bits) {
        return decode(bits, fraction_bits, 11);
    }

    static __clf_Binary of_float(unsigned bits) {
        __clf_Binary number = decode(bits, 23, 8);
        for (; number.significand && !(number.significand >> fraction_bits); number.exponent--)
            number.significand *= 2;
        return number;
    }
};

// A digit's place is its power of ten.
class __clf_Decimal {
    static constexpr int limb_digits = 9;
    static constexpr unsigned limb_base = 1000000000;
    static constexpr int most_digits = 768;

    unsigned limbs[most_digits / limb_digits + 2]; // the lowest first
    int limb_count = 0;
    int lowest_place = 0; // of the first limb's last digit
    int rounded_at;       // digits below this place read as zero

    static unsigned power_of_ten(int exponent) {
        unsigned power = 1;
        while (exponent--) power *= 10;
        return power;
    }

    void multiply_add(unsigned factor, unsigned long carry, int first_limb = 0) {
        for (int i = first_limb; i < limb_count || carry; i++) {
            if (i == limb_count) limbs[limb_count++] = 0;
            carry += (unsigned long)limbs[i] * factor;
            limbs[i] = carry % limb_base;
            carry /= limb_base;
        }
    }

  public:
    explicit __clf_Decimal(const __clf_Binary &binary) {
        multiply_add(1, binary.significand);
        // Halving is multiplying by five and moving the point.
        bool is_halving = binary.exponent < 0;
        if (is_halving) lowest_place = binary.exponent;
        for (int steps = __builtin_abs(binary.exponent); steps > 0; steps--)
            multiply_add(is_halving ? 5 : 2, 0);
        rounded_at = lowest_place;
    }

    int digit(int place) const {
        int index = place - lowest_place;
        if (place < rounded_at || index / limb_digits >= limb_count) return 0;
        return limbs[index / limb_digits] / power_of_ten(index % limb_digits) % 10;
    }

    // The place of the leading digit; 0 for zero.
    int top() const {
        for (int place = lowest_place + limb_count * limb_digits; place >= rounded_at; place--)
            if (digit(place)) return place;
        return 0;
    }

    // Keeps the digits from `place` up. Ties go to even.
    void round_at(int place) {
        if (place <= lowest_place) return;
        bool tips_tie = digit(place) % 2;
        for (int lower = lowest_place; lower < place - 1; lower++) tips_tie |= digit(lower) != 0;
        bool rounds_up = digit(place - 1) + tips_tie > 5;
        int index = place - lowest_place;
        if (rounds_up) multiply_add(1, power_of_ten(index % limb_digits), index / limb_digits);
        rounded_at = place;
    }
};
