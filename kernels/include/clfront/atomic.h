// Atomic arithmetic on a float in global, heap or local memory. Each returns the value before.
#pragma once

namespace clf {

// Stores `change(old)`. Under contention `change` is called more than once.
template <class Change> float atomic_update(volatile float *cell, Change change) {
    unsigned *word = (unsigned *)cell;
    // Bits are compared, not values, or a NaN would never match.
    for (unsigned seen = __clf_atomic_load(word);;) {
        float old = __clf_float_of_bits(seen);
        unsigned wanted = __clf_bits_of_float(change(old));
        if (wanted == seen) return old;
        unsigned found = __clf_atomic_compare_exchange(word, seen, wanted);
        if (found == seen) return old;
        seen = found;
    }
}

inline float atomic_add(volatile float *cell, float amount) {
    return atomic_update(cell, [amount](float old) { return old + amount; });
}

// As with fmin and fmax, a number wins over a NaN.
inline float atomic_min(volatile float *cell, float value) {
    return atomic_update(cell, [value](float old) { return __builtin_fminf(old, value); });
}

inline float atomic_max(volatile float *cell, float value) {
    return atomic_update(cell, [value](float old) { return __builtin_fmaxf(old, value); });
}

} // namespace clf
