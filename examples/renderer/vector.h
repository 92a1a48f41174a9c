// Vectors, colours, rays and bounding boxes.
#pragma once

#include <cfloat>
#include <cmath>

constexpr float pi = 3.14159265f;

struct Vec3 {
    float x, y, z;

    Vec3() : Vec3(0) {}
    explicit Vec3(float all) : x(all), y(all), z(all) {}
    Vec3(float x, float y, float z) : x(x), y(y), z(z) {}

    float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    Vec3 operator-() const { return {-x, -y, -z}; }
    Vec3 operator+(const Vec3 &v) const { return {x + v.x, y + v.y, z + v.z}; }
    Vec3 operator-(const Vec3 &v) const { return {x - v.x, y - v.y, z - v.z}; }
    Vec3 operator*(const Vec3 &v) const { return {x * v.x, y * v.y, z * v.z}; }
    Vec3 operator*(float scale) const { return *this * Vec3(scale); }
    Vec3 operator/(float scale) const { return *this * (1 / scale); }
    Vec3 &operator+=(const Vec3 &v) { return *this = *this + v; }
    Vec3 &operator*=(const Vec3 &v) { return *this = *this * v; }
};

using Colour = Vec3;

inline float square(float value) { return value * value; }
inline float lesser(float a, float b) { return a < b ? a : b; }
inline float greater(float a, float b) { return a > b ? a : b; }
inline float saturate(float value) { return lesser(greater(value, 0), 1); }

inline Vec3 lesser(const Vec3 &a, const Vec3 &b) {
    return {lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

inline Vec3 greater(const Vec3 &a, const Vec3 &b) {
    return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

inline Vec3 cross(const Vec3 &a, const Vec3 &b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline float dot(const Vec3 &a, const Vec3 &b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 unit(const Vec3 &v) { return v / std::sqrt(dot(v, v)); }
inline Vec3 blend(const Vec3 &a, const Vec3 &b, float share) { return a + (b - a) * share; }
inline Vec3 reflect(const Vec3 &v, const Vec3 &normal) { return v - normal * (2 * dot(v, normal)); }

// Three perpendicular unit vectors.
struct Frame {
    Vec3 side, front, axis;

    explicit Frame(const Vec3 &axis) : axis(axis) {
        side = unit(cross(std::fabs(axis.y) < 0.9f ? Vec3(0, 1, 0) : Vec3(1, 0, 0), axis));
        front = cross(axis, side);
    }
    Vec3 operator()(const Vec3 &v) const { return side * v.x + front * v.y + axis * v.z; }
};

struct Ray {
    Vec3 origin, direction, reciprocal;

    Ray(const Vec3 &origin, const Vec3 &direction)
        : origin(origin), direction(direction),
          reciprocal(1 / direction.x, 1 / direction.y, 1 / direction.z) {}
    Vec3 at(float distance) const { return origin + direction * distance; }
};

struct Box {
    Vec3 low{FLT_MAX}, high{-FLT_MAX};

    Vec3 centre() const { return (low + high) / 2; }
    Box operator|(const Box &other) const {
        return {lesser(low, other.low), greater(high, other.high)};
    }
    int longest_axis() const {
        const Vec3 size = high - low;
        return size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
    }
    bool is_crossed_by(const Ray &ray, float limit) const {
        const Vec3 a = (low - ray.origin) * ray.reciprocal;
        const Vec3 b = (high - ray.origin) * ray.reciprocal;
        const Vec3 enter = lesser(a, b), leave = greater(a, b);
        return greater(greater(enter.x, enter.y), greater(enter.z, 0)) <=
               lesser(lesser(leave.x, leave.y), lesser(leave.z, limit));
    }
};
