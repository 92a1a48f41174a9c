// IEEE 754 numbers of 2, 4 or 8 bytes, each held in a double.
#ifndef CLF_BASE_REAL_H
#define CLF_BASE_REAL_H

#include <stdbool.h>
#include <stdint.h>

enum { HALF_SIZE = 2 };

double real_round_to_half(double value);

// The nearest number of that size.
static inline double real_round(double value, uint64_t size) {
    return size == sizeof(float) ? (float)value
           : size == HALF_SIZE   ? real_round_to_half(value)
                                 : value;
}

double real_from_integer(uint64_t value, bool is_signed, uint64_t size);

// Between a number and the bits that it has in memory.
uint64_t real_to_bits(double value, uint64_t size);
double real_from_bits(uint64_t bits, uint64_t size);

#endif
