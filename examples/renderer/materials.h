// What surfaces do with the light that reaches them.
#pragma once

#include "textures.h"

class Material;

struct Hit {
    float distance = FLT_MAX;
    Vec3 point, normal;
    const Material *material = nullptr;
};

struct Bounce {
    Vec3 direction;
    Colour filter;
    bool is_diffuse = false;
    Colour albedo{}; // for light that comes straight from the sun
};

class Material {
public:
    virtual ~Material() = default;
    virtual Bounce scatter(const Vec3 &incoming, const Hit &hit, Sampler &sampler) const = 0;
    // The light that passes into the object's shadow, by the cosine of its angle to the surface.
    virtual Colour shadow(float) const { return Colour(0); }

protected:
    // Schlick's approximation of the share of light that a surface mirrors.
    static float reflectance(float cosine, float head_on) {
        return head_on + (1 - head_on) * square(square(1 - cosine)) * (1 - cosine);
    }
};

class Matte : public Material {
public:
    explicit Matte(const Texture *texture) : texture(texture) {}

    Bounce scatter(const Vec3 &, const Hit &hit, Sampler &sampler) const override {
        const Colour albedo = texture->at(hit.point);
        return {sampler.diffuse(hit.normal), albedo, true, albedo};
    }

private:
    const Texture *texture;
};

// A matte surface under a clear coat.
class Polished : public Matte {
public:
    using Matte::Matte;

    Bounce scatter(const Vec3 &incoming, const Hit &hit, Sampler &sampler) const override {
        const float gloss = reflectance(-dot(incoming, hit.normal), 0.05f);
        const Bounce matte = Matte::scatter(incoming, hit, sampler);
        const Colour albedo = matte.albedo * (1 - gloss);
        // Following the brighter layer more often leaves less noise.
        const float chance = gloss / (gloss + dot(albedo, Colour(0.25f)));
        if (sampler.in_interval() < chance)
            return {reflect(incoming, hit.normal), Colour(gloss / chance), false, albedo};
        return {matte.direction, albedo / (1 - chance), true, albedo};
    }
};

class Metal : public Material {
public:
    Metal(const Colour &tint, float roughness) : tint(tint), roughness(roughness) {}

    Bounce scatter(const Vec3 &incoming, const Hit &hit, Sampler &sampler) const override {
        const Vec3 mirrored = reflect(incoming, hit.normal);
        const float grazing = reflectance(-dot(incoming, hit.normal), 0);
        return {unit(mirrored + sampler.diffuse(mirrored) * roughness),
                blend(tint, Colour(1), grazing)};
    }

private:
    Colour tint;
    float roughness;
};

class Glass : public Material {
public:
    explicit Glass(const Colour &tint) : tint(tint) {}

    Bounce scatter(const Vec3 &incoming, const Hit &hit, Sampler &sampler) const override {
        const bool entering = dot(incoming, hit.normal) < 0;
        const Vec3 normal = entering ? hit.normal : -hit.normal;
        const float ratio = entering ? 1 / refractive_index : refractive_index;
        const float cosine = -dot(incoming, normal);
        const float bent_squared = 1 - square(ratio) * (1 - square(cosine));
        if (bent_squared < 0 || sampler.in_interval() < reflectance(cosine, 0.04f))
            return {reflect(incoming, normal), Colour(1)};
        const Vec3 bent = incoming * ratio + normal * (ratio * cosine - std::sqrt(bent_squared));
        return {unit(bent), tint};
    }

    // Stands in for a caustic: a lens gathers light into the middle of its shadow.
    Colour shadow(float cosine) const override {
        return tint * tint * (0.1f + 3 * square(square(square(square(cosine)))));
    }

private:
    static constexpr float refractive_index = 1.5f;
    Colour tint;
};
