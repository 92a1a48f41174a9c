// Colours that vary through space.
#pragma once

#include "sampler.h"

class Texture {
public:
    virtual ~Texture() = default;
    virtual Colour at(const Vec3 &point) const = 0;
};

class Paint : public Texture {
public:
    explicit Paint(const Colour &colour) : colour(colour) {}
    Colour at(const Vec3 &) const override { return colour; }

private:
    Colour colour;
};

// Diagonal floor tiles of two other textures.
class Tiles : public Texture {
public:
    Tiles(const Texture *even, const Texture *odd, float size) : even(even), odd(odd), size(size) {}

    Colour at(const Vec3 &point) const override {
        const int row = int(std::floor((point.x + point.z) / size));
        const int column = int(std::floor((point.x - point.z) / size));
        return ((row + column) & 1 ? odd : even)->at(point + Vec3(0, float(row * 3 + column), 0));
    }

private:
    const Texture *even, *odd;
    float size;
};

class Marble : public Texture {
public:
    Marble(const Colour &stone, const Colour &vein, float frequency)
        : stone(stone), vein(vein), frequency(frequency) {}

    Colour at(const Vec3 &point) const override {
        const Vec3 scaled = point * frequency;
        const float layer = dot(scaled, Vec3(0.4f, 0.6f, 0.2f)) + 1.3f * turbulence(scaled, 3);
        const float nearness = std::fabs(2 * (layer - std::floor(layer)) - 1);
        return blend(stone, vein, square(square(square(nearness))));
    }

private:
    static float turbulence(const Vec3 &point, int octaves) {
        float sum = 0;
        for (int octave = 0; octave < octaves; ++octave)
            sum += noise(point * float(1 << 2 * octave)) / float(1 + 2 * octave * octave);
        return sum;
    }

    // Interpolates random values at the corners of a unit grid.
    static float noise(const Vec3 &point) {
        const Vec3 cell(std::floor(point.x), std::floor(point.y), std::floor(point.z));
        const Vec3 inside = point - cell;
        const Vec3 high = inside * inside * (Vec3(3) - inside * 2), low = Vec3(1) - high;
        const int first = int(cell.x) + 57 * int(cell.y) + 3251 * int(cell.z);
        float sum = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
            sum += fraction(scramble(first + x + 57 * y + 3251 * z)) * (x ? high.x : low.x) *
                   (y ? high.y : low.y) * (z ? high.z : low.z);
        }
        return sum;
    }

    Colour stone, vein;
    float frequency;
};
