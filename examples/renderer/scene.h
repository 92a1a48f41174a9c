// What the picture shows: a fractal on a plinth, in a spiral of beads, at sunset.
#pragma once

#include "bvh.h"
#include "tracer.h"

// Nine smaller spheres grow from each sphere, and so on from those.
class Sphereflake {
public:
    Sphereflake(const Material *core, const Material *buds) : core(core), buds(buds) {}

    const Shape *build(const Vec3 &centre, float radius) {
        grow(centre, Frame(Vec3(0, 1, 0)), radius, 0);
        return builder.finish();
    }

private:
    void grow(const Vec3 &centre, const Frame &frame, float radius, int level) {
        builder.add(new Sphere(centre, radius, level % 2 ? buds : core));
        if (level == levels) return;
        for (int bud = 0; bud < 9; ++bud) {
            const float around = bud < 6 ? bud * pi / 3 : bud * 2 * pi / 3 + pi / 6;
            const float up = bud < 6 ? 0.05f : 0.95f;
            const Vec3 outward = frame(Vec3(std::cos(around) * std::cos(up),
                                            std::sin(around) * std::cos(up), std::sin(up)));
            grow(centre + outward * (radius * 4 / 3), Frame(outward), radius / 3, level + 1);
        }
    }

    static constexpr int levels = 3;
    const Material *core, *buds;
    BvhBuilder builder;
};

class Scene {
public:
    Scene() {
        const Texture *white = new Marble({0.82f, 0.8f, 0.76f}, {0.3f, 0.29f, 0.32f}, 0.8f);
        const Texture *slate = new Paint({0.025f, 0.035f, 0.05f});
        const Texture *lapis = new Marble({0.01f, 0.06f, 0.3f}, {0.75f, 0.8f, 0.85f}, 1.6f);

        BvhBuilder props;
        props.add(new Plinth(Vec3(0, 0.12f, 0), 1.55f, new Polished(slate)));
        props.add(new Plinth(Vec3(0, 0.4f, 0), 1.25f, new Polished(white)));
        props.add(Sphereflake(&gold, &silver).build(Vec3(0, 1.4f, 0), 1));
        props.add(new Sphere(left_ball, ball_radius, &crystal));
        props.add(new Sphere(right_ball, ball_radius, new Polished(lapis)));
        props.add(beads());
        const Shape *floor = new Disc(Vec3(0), 500, new Polished(new Tiles(white, slate, 2.6f)));
        world = new Bvh(floor, props.finish(), 1);
    }

    Colour radiance(const Vec3 &place, Sampler &sampler) const {
        return Tracer(*world, sky, sampler).radiance(camera.through(place, sampler));
    }

private:
    static constexpr int bead_count = 230;
    static constexpr float ball_radius = 0.95f, golden_angle = 2.39996323f;

    // Laid out like the seeds of a sunflower.
    const Shape *beads() const {
        const Material *const materials[] = {
            new Polished(new Paint({0.75f, 0.04f, 0.03f})), &amber,
            new Polished(new Paint({0.01f, 0.42f, 0.45f})), &gold,
            new Polished(new Paint({0.9f, 0.45f, 0.03f})),  &crystal,
            new Polished(new Paint({0.85f, 0.8f, 0.7f})),
        };
        BvhBuilder builder;
        for (int bead = 0; bead < bead_count; ++bead) {
            const float radius = 0.08f + 0.17f * square(fraction(scramble(bead)));
            const float reach = 0.42f * std::sqrt(bead + 20.0f), angle = bead * golden_angle;
            const Vec3 centre(reach * std::cos(angle), radius, reach * std::sin(angle));
            if (touches(centre, radius, left_ball) || touches(centre, radius, right_ball)) continue;
            builder.add(new Sphere(centre, radius, materials[bead % 7]));
        }
        return builder.finish();
    }

    static bool touches(const Vec3 &centre, float radius, const Vec3 &ball) {
        return dot(centre - ball, centre - ball) < square(radius + ball_radius);
    }

    const Vec3 left_ball{-3.0f, ball_radius, 0.9f}, right_ball{3.1f, ball_radius, 0.3f};
    const Metal gold{{1.0f, 0.62f, 0.22f}, 0.03f}, silver{{0.88f, 0.9f, 0.93f}, 0.01f};
    const Glass crystal{{0.97f, 0.99f, 1.0f}}, amber{{1.0f, 0.62f, 0.2f}};
    const Camera camera{{0.9f, 2.9f, 10.0f}, {0.1f, 1.1f, 0.9f}, 2.45f, 0.07f};
    const Sky sky{{-1.0f, 0.5f, 0.15f}};
    const Shape *world;
};
