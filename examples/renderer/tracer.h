// Light transport: a camera, a sky, and the paths between them.
#pragma once

#include "shapes.h"

class Camera {
public:
    Camera(const Vec3 &eye, const Vec3 &subject, float half_height, float aperture)
        : frame(unit(eye - subject)), eye(eye), subject(subject), half_height(half_height),
          aperture(aperture) {}

    // `place.y` runs from -1 at the bottom of the picture to 1 at the top.
    Ray through(const Vec3 &place, Sampler &sampler) const {
        const Vec3 lens = eye + frame(sampler.in_disc() * aperture);
        return Ray(lens, unit(subject + frame(place * half_height) - lens));
    }

private:
    Frame frame;
    Vec3 eye, subject;
    float half_height, aperture;
};

class Sky {
public:
    explicit Sky(const Vec3 &towards_sun) : sun(unit(towards_sun)) {}

    Colour glow(const Vec3 &direction) const {
        const float lowness = square(square(1 - saturate(direction.y)));
        const float sunward = square(0.5f + 0.5f * dot(direction, sun.axis));
        const Colour horizon = blend(Colour(0.42f, 0.36f, 0.52f), Colour(2.0f, 0.85f, 0.3f), sunward);
        const Colour upper = blend(Colour(0.13f, 0.15f, 0.3f), Colour(0.24f, 0.3f, 0.58f), lowness);
        return blend(upper, horizon, square(lowness));
    }

    Colour sun_disc(const Vec3 &direction) const {
        const bool inside = square(saturate(dot(direction, sun.axis))) > 1 - square(sun_radius);
        return inside ? sunlight() / square(sun_radius) : Colour(0);
    }

    Vec3 towards_sun(Sampler &sampler) const {
        return unit(sun.axis + sun(sampler.in_disc() * sun_radius));
    }

    // What a white surface that faces the sun reflects.
    static Colour sunlight() { return {2.3f, 1.55f, 0.9f}; }

private:
    static constexpr float sun_radius = 0.08f;
    Frame sun;
};

class Tracer {
public:
    Tracer(const Shape &world, const Sky &sky, Sampler &sampler)
        : world(world), sky(sky), sampler(sampler) {}

    Colour radiance(Ray ray) {
        Colour sum, filter(1);
        int diffuse_bounces = 0;
        for (int bounces = 0; bounces < max_bounces; ++bounces) {
            Hit hit;
            world.intersect(ray, hit);
            const float haze = hit.material ? haziness(hit.distance) : 1;
            sum += filter * sky.glow(ray.direction) * haze;
            if (!hit.material) {
                // A diffuse bounce has already counted the sun.
                return diffuse_bounces ? sum : sum + filter * sky.sun_disc(ray.direction);
            }
            const Bounce bounce = hit.material->scatter(ray.direction, hit, sampler);
            filter *= Colour(1 - haze);
            if (!is_dark(filter * bounce.albedo)) sum += filter * bounce.albedo * direct_light(hit);
            filter *= bounce.filter;
            diffuse_bounces += bounce.is_diffuse;
            if (diffuse_bounces == max_diffuse_bounces || is_dark(filter)) break;
            ray = Ray(hit.point, bounce.direction);
        }
        return sum;
    }

private:
    static constexpr int max_bounces = 8, max_diffuse_bounces = 2;
    static constexpr float visibility = 45;

    static bool is_dark(const Colour &filter) { return dot(filter, Colour(1)) < 0.04f; }

    static float haziness(float distance) {
        const float depth = square(square(distance / visibility));
        return depth / (1 + depth);
    }

    Colour direct_light(const Hit &surface) {
        const Ray ray(surface.point, sky.towards_sun(sampler));
        const float cosine = dot(ray.direction, surface.normal);
        if (cosine <= 0) return Colour(0);
        Hit blocker;
        world.intersect(ray, blocker);
        const Colour light = Sky::sunlight() * cosine;
        if (!blocker.material) return light;
        return light * blocker.material->shadow(dot(ray.direction, blocker.normal));
    }

    const Shape &world;
    const Sky &sky;
    Sampler &sampler;
};
