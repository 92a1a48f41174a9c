// Solids that a ray can hit.
#pragma once

#include "materials.h"

class Shape {
public:
    virtual ~Shape() = default;
    // Replaces `hit` if the ray meets this shape sooner.
    virtual void intersect(const Ray &ray, Hit &hit) const = 0;
    virtual Box bounds() const = 0;
};

// A shape made of one material.
class Solid : public Shape {
protected:
    explicit Solid(const Material *material) : material(material) {}

    // The margin keeps a ray from hitting the surface that it has just left.
    static constexpr float margin = 1e-3f;

    static bool is_sooner(float distance, const Hit &hit) {
        return distance > margin && distance < hit.distance;
    }

    const Material *material;
};

class Sphere : public Solid {
public:
    Sphere(const Vec3 &centre, float radius, const Material *material)
        : Solid(material), centre(centre), radius(radius) {}

    void intersect(const Ray &ray, Hit &hit) const override {
        const float middle = dot(centre - ray.origin, ray.direction);
        const Vec3 miss = ray.at(middle) - centre;
        const float chord_squared = square(radius) - dot(miss, miss);
        if (chord_squared < 0) return;
        const float chord = std::sqrt(chord_squared);
        const float distance = middle - chord > margin ? middle - chord : middle + chord;
        if (is_sooner(distance, hit))
            hit = {distance, ray.at(distance), unit(ray.at(distance) - centre), material};
    }

    Box bounds() const override { return {centre - Vec3(radius), centre + Vec3(radius)}; }

private:
    Vec3 centre;
    float radius;
};

// A level circle that faces up.
class Disc : public Solid {
public:
    Disc(const Vec3 &centre, float radius, const Material *material)
        : Solid(material), centre(centre), radius(radius) {}

    void intersect(const Ray &ray, Hit &hit) const override {
        const float distance = (centre.y - ray.origin.y) * ray.reciprocal.y;
        if (!is_sooner(distance, hit)) return;
        const Vec3 offset = ray.at(distance) - centre;
        if (dot(offset, offset) < square(radius))
            hit = {distance, ray.at(distance), Vec3(0, 1, 0), material};
    }

    Box bounds() const override {
        const Vec3 reach(radius, margin, radius);
        return {centre - reach, centre + reach};
    }

protected:
    Vec3 centre;
    float radius;
};

// A disc with a wall down to the ground.
class Plinth : public Disc {
public:
    using Disc::Disc;

    void intersect(const Ray &ray, Hit &hit) const override {
        Disc::intersect(ray, hit);
        const Vec3 level(1, 0, 1);
        const Vec3 offset = (ray.origin - centre) * level, heading = ray.direction * level;
        const float slope = dot(heading, heading), approach = -dot(offset, heading);
        const float discriminant = square(approach) - slope * (dot(offset, offset) - square(radius));
        if (discriminant < 0) return;
        const float distance = (approach - std::sqrt(discriminant)) / slope;
        const Vec3 point = ray.at(distance);
        if (is_sooner(distance, hit) && point.y > 0 && point.y < centre.y)
            hit = {distance, point, unit((point - centre) * level), material};
    }

    Box bounds() const override {
        Box box = Disc::bounds();
        box.low.y = 0;
        return box;
    }
};
