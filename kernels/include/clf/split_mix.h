// The SplitMix64 generator: a counter, and a hash that makes its values look independent.
#pragma once

unsigned long __clf_global_id(unsigned dimension) __CLF_BUILTIN("get_global_id");

struct __clf_SplitMix {
    static constexpr unsigned long step = 0x9E3779B97F4A7C15;

    unsigned long state;

    static constexpr unsigned long mix(unsigned long bits) {
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return bits ^ bits >> 31;
    }

    // Each seed and stream starts at an unrelated point of the one cycle of 2^64 values.
    static constexpr __clf_SplitMix for_stream(unsigned long seed, unsigned long stream) {
        return {mix(mix(seed + step) + stream)};
    }

    static __clf_SplitMix for_work_item(unsigned long seed) {
        for (unsigned dimension = 0; dimension < 3; dimension++)
            seed = for_stream(seed, __clf_global_id(dimension)).state;
        return {seed};
    }

    constexpr unsigned long next() {
        return mix(state += step);
    }
};
