// A bounding volume hierarchy. Each node is a shape, so traversal is recursion through a virtual
// call, and hierarchies nest.
#pragma once

#include <cassert>

#include "shapes.h"

class Bvh final : public Shape {
public:
    // Owns its children.
    Bvh(const Shape *low, const Shape *high, int axis)
        : box(low->bounds() | high->bounds()), axis(axis), low(low), high(high) {}
    Bvh(const Bvh &) = delete;
    Bvh &operator=(const Bvh &) = delete;
    ~Bvh() override {
        delete low;
        delete high;
    }

    void intersect(const Ray &ray, Hit &hit) const override {
        if (!box.is_crossed_by(ray, hit.distance)) return;
        const bool ascending = ray.direction[axis] > 0;
        (ascending ? low : high)->intersect(ray, hit);
        (ascending ? high : low)->intersect(ray, hit);
    }

    Box bounds() const override { return box; }

private:
    Box box;
    int axis;
    const Shape *low, *high;
};

// Collects shapes, then hands them to one hierarchy.
class BvhBuilder {
public:
    void add(const Shape *shape) {
        assert(count < capacity);
        shapes[count++] = shape;
    }

    const Shape *finish() { return split(shapes, shapes + count); }

private:
    // Divides the shapes at the middle of their centres' longest extent.
    static const Shape *split(const Shape **first, const Shape **last) {
        if (last - first == 1) return *first;
        Box centres;
        for (auto shape = first; shape != last; ++shape) {
            const Vec3 centre = (*shape)->bounds().centre();
            centres = centres | Box{centre, centre};
        }
        const int axis = centres.longest_axis();
        auto middle = first;
        for (auto shape = first; shape != last; ++shape) {
            const Shape *moved = *shape;
            if (moved->bounds().centre()[axis] >= centres.centre()[axis]) continue;
            *shape = *middle;
            *middle++ = moved;
        }
        if (middle == first) ++middle;
        return new Bvh(split(first, middle), split(middle, last), axis);
    }

    static constexpr int capacity = 1024;
    const Shape *shapes[capacity];
    int count = 0;
};
