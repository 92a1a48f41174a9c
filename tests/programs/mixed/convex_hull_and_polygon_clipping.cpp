// Exact geometry on rationals: quickhull by recursion, then a pipeline of virtual clipping stages.
#include <cstdio>
#include <cstdlib>

constexpr long gcd(long a, long b) { return b ? gcd(b, a % b) : a < 0 ? -a : a; }

class Rational {
    long top, bottom;

public:
    constexpr Rational(long n = 0, long d = 1)
        : top(n / gcd(n, d) * (d < 0 ? -1 : 1)), bottom((d < 0 ? -d : d) / gcd(n, d)) {}
    friend constexpr Rational operator+(Rational a, Rational b) {
        return {a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom};
    }
    friend constexpr Rational operator*(Rational a, Rational b) { return {a.top * b.top, a.bottom * b.bottom}; }
    friend constexpr Rational operator-(Rational a, Rational b) { return a + b * -1; }
    friend constexpr Rational operator/(Rational a, Rational b) { return a * Rational(b.bottom, b.top); }
    friend constexpr bool operator>(Rational a, Rational b) { return (a - b).top > 0; }
    void print(char after) const { bottom == 1 ? printf("%ld%c", top, after) : printf("%ld/%ld%c", top, bottom, after); }
};
static_assert(Rational(1, 2) + Rational(1, 3) > Rational(4, 5), "5/6 exceeds 4/5");

struct Point { Rational x, y; };

static Rational turn(const Point &a, const Point &b, const Point &c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

class Stage {
public:
    void vertex(const Point &point) {
        if (count++) edge(previous, point);
        else first = point;
        previous = point;
    }
    virtual void close() {
        if (count) edge(previous, first);
    }

protected:
    virtual void edge(const Point &from, const Point &to) = 0;
    int count = 0;

private:
    Point first, previous;
};

struct Clip : Stage {
    Point a, b;
    Stage &next;
    Clip(Point a, Point b, Stage &next) : a(a), b(b), next(next) {}
    void close() override { Stage::close(), next.close(); }
    void edge(const Point &from, const Point &to) override {
        const Rational start = turn(a, b, from), end = turn(a, b, to);
        if (!(0 > start)) next.vertex(from);
        if (0 > start * end) {
            const Rational share = start / (start - end);
            next.vertex({from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share});
        }
    }
};

struct Report : Stage {
    Rational area;
    void edge(const Point &from, const Point &to) override {
        from.x.print(','), from.y.print(' ');
        area = area + turn({}, from, to) / 2;
    }
    ~Report() {
        printf("| %d vertices, area ", count);
        area.print('\n');
    }
};

using Cloud = Point[16];

static void quickhull(const Cloud &cloud, const Point &from, const Point &to, Stage &out) {
    const Point *farthest = &from;
    for (const Point &point : cloud)
        if (turn(to, from, point) > turn(to, from, *farthest)) farthest = &point;
    if (farthest == &from) return out.vertex(from);
    quickhull(cloud, from, *farthest, out);
    quickhull(cloud, *farthest, to, out);
}

static void hull(const Cloud &cloud, Stage &&out) {
    static constexpr Point west{-12, 1}, east{12, -1};
    quickhull(cloud, west, east, out);
    quickhull(cloud, east, west, out);
    out.close();
}

int main() {
    Cloud cloud;
    for (int i = 0; i < 16; ++i) cloud[i] = {i * 7 % 19 - 9, abs(i * i * 5 % 17) - 8};
    hull(cloud, Report());
    Report report;
    Clip above({0, -2}, {3, -1}, report), left({5, 0}, {4, 6}, above);
    hull(cloud, Clip({0, 5}, {-1, 5}, left));
}
