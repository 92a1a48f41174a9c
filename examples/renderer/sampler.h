// Random numbers that are spread evenly over a pixel's samples.
#pragma once

#include <cstdint>

#include "vector.h"

inline uint32_t scramble(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

// Maps all 32-bit values to [0, 1).
inline float fraction(uint32_t bits) { return float(bits >> 8) / (1 << 24); }

// Each draw is a point of a low-discrepancy lattice. Every pixel shifts the lattice, and every
// draw visits each run of its points in another order, which keeps the draws independent.
class Sampler {
public:
    Sampler(uint32_t pixel, uint32_t sample) : seed(scramble(pixel)), sample(sample) {}

    float in_interval() { return fraction(next_index() * golden_step + next_bits()); }

    Vec3 in_square() {
        const uint32_t index = next_index();
        return {fraction(index * plastic_step + next_bits()),
                fraction(index * plastic_squared_step + next_bits()), 0};
    }

    Vec3 in_disc() {
        const Vec3 point = in_square();
        return on_circle(point.x) * std::sqrt(point.y);
    }

    // Directions above a surface, denser towards its normal by Lambert's law.
    Vec3 diffuse(const Vec3 &normal) {
        Vec3 point = in_disc();
        point.z = std::sqrt(saturate(1 - dot(point, point)));
        return Frame(normal)(point);
    }

private:
    // Reciprocals of the golden and plastic ratios, as fractions of 2^32.
    static constexpr uint32_t golden_step = 2654435769u;
    static constexpr uint32_t plastic_step = 3242174889u, plastic_squared_step = 2447445414u;
    static constexpr uint32_t run_mask = 63;

    // A series for the sine of half the angle is much cheaper than sin and cos on a CPU device.
    static Vec3 on_circle(float turns) {
        const float half = (turns - 0.5f) * pi;
        const float sine = half * (1 - square(half) * (0.16605f - square(half) * 0.00761f));
        return {1 - 2 * square(sine), 2 * sine * std::sqrt(saturate(1 - square(sine))), 0};
    }

    uint32_t next_bits() { return seed = scramble(seed + golden_step); }

    uint32_t next_index() {
        const uint32_t bits = next_bits();
        uint32_t place = ((sample ^ bits) * (bits >> 8 | 1)) & run_mask;
        place = (place ^ place >> 3) * (bits >> 16 | 1);
        return (sample & ~run_mask) | (place & run_mask);
    }

    uint32_t seed, sample;
};
