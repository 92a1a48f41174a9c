// Random numbers for work-items: eight bytes of state, and no setup by the host.
#pragma once

#include <clf/split_mix.h>

namespace clf {

class Random {
    __clf_SplitMix generator_;

  public:
    // A sequence that belongs to this work-item's global ID. Change the seed with every launch.
    explicit Random(unsigned long seed) : generator_(__clf_SplitMix::for_work_item(seed)) {
    }

    // A sequence that belongs to `stream`, whichever work-item asks for it.
    constexpr Random(unsigned long seed, unsigned long stream)
        : generator_(__clf_SplitMix::for_stream(seed, stream)) {
    }

    constexpr unsigned long next_ulong() {
        return generator_.next();
    }

    constexpr unsigned next_uint() {
        return next_ulong() >> 32;
    }

    // From 0 to `bound` - 1, each equally likely; 0 if the bound is 0.
    constexpr unsigned below(unsigned bound) {
        for (;;) {
            unsigned long scaled = (unsigned long)next_uint() * bound;
            unsigned fraction = scaled;
            if (fraction >= bound || fraction >= -bound % bound) return scaled >> 32;
        }
    }

    // A multiple of 2^-24 that is at least 0 and below 1.
    constexpr float uniform() {
        return (next_uint() >> 8) * 0x1p-24f;
    }

    constexpr float uniform(float low, float high) {
        return low + (high - low) * uniform();
    }

    // With mean 0 and standard deviation 1, by the Box-Muller transform.
    float normal() {
        const float full_turn = 6.2831853f;
        float radius = __builtin_sqrtf(-2 * __builtin_logf(1 - uniform()));
        return radius * __builtin_cosf(full_turn * uniform());
    }
};

} // namespace clf
