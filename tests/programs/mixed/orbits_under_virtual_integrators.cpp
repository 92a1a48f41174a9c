// A Barnes-Hut quadtree supplies forces in double precision to two virtual integrators.
#include <cmath>
#include <cstdio>

struct Vec {
    double x = 0, y = 0;
    Vec &operator+=(Vec other) & { return x += other.x, y += other.y, *this; }
    Vec operator+(Vec other) const { return other += *this; }
    Vec operator*(double scale) const { return {x * scale, y * scale}; }
    Vec operator-(Vec other) const { return *this + other * -1; }
    double length() const { return std::hypot(x, y); }
};

struct Body { Vec position, velocity; float mass; };

class Cell {
    Vec centre, moment;
    double reach, mass = 0;
    const Body *only = nullptr;
    Cell *quarters[2][2] = {};

    void pass_down(const Body &body) {
        const bool east = body.position.x > centre.x, north = body.position.y > centre.y;
        Cell *&quarter = quarters[east][north];
        if (!quarter) quarter = new Cell(centre + Vec{east - .5, north - .5} * reach, reach / 2);
        quarter->add(body);
    }

public:
    static unsigned long made;
    Cell(Vec centre, double reach) : centre(centre), reach(reach) { made++; }
    ~Cell() {
        for (int i = 0; i < 4; i++) delete quarters[i >> 1][i & 1];
    }
    void add(const Body &body) {
        if (only) pass_down(*only);
        if (mass) pass_down(body);
        only = mass ? nullptr : &body;
        mass += body.mass;
        moment += body.position * body.mass;
    }
    Vec pull_on(const Body &body) const {
        if (only == &body) return {};
        const Vec offset = moment * (1 / mass) - body.position;
        if (only || 5 * reach < offset.length()) return offset * (mass / std::pow(offset.length() + 1e-2, 3));
        Vec total;
        for (auto &half : quarters)
            for (const Cell *quarter : half) total += quarter ? quarter->pull_on(body) : Vec();
        return total;
    }
};
unsigned long Cell::made;

struct System {
    static const int count = 7;
    Body bodies[count];
    void kick(double time) {
        Cell root({0.013, 0.007}, 16);
        for (const Body &body : bodies) root.add(body);
        for (Body &body : bodies) body.velocity += root.pull_on(body) * time;
    }
    void drift(double time) {
        for (Body &body : bodies) body.position += body.velocity * time;
    }
};

struct Integrator {
    virtual const char *name() const { return "euler"; }
    virtual System advance(System system, double time) const {
        system.kick(time), system.drift(time);
        return system;
    }
};

struct Leapfrog : Integrator {
    const char *name() const override { return "leapfrog"; }
    System advance(System system, double time) const override {
        system.drift(time / 2);
        system = Integrator::advance(system, time);
        system.drift(-time / 2);
        return system;
    }
};

struct Halving : Integrator {
    const Integrator &inner;
    explicit Halving(const Integrator *inner) : inner(*inner) {}
    const char *name() const override { return inner.name(); }
    System advance(System system, double time) const override {
        return time < 0.06 ? inner.advance(system, time) : advance(advance(system, time / 2), time / 2);
    }
};

int main() {
    System start = {{{{}, {}, 10}}};
    for (int i = 1; i < System::count; ++i) {
        const Vec outward{std::cos(2.4 * i), std::sin(2.4 * i)};
        start.bodies[i] = {outward * (1 + i), Vec{-outward.y, outward.x} * sqrt(10. / (1 + i)), 0.01f};
    }
    static const Integrator euler{};
    const Leapfrog leapfrog;
    const Integrator *methods[] = {&euler, &leapfrog};
    for (auto method : methods) {
        const System end = Halving(method).advance(start, 3.2);
        printf("%-9s", method->name());
        for (const Body &body : end.bodies) printf(" %6.2f,%-5.2f", body.position.x, body.position.y);
        printf(" %lu cells\n", Cell::made);
    }
}
