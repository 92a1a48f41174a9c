// A k-d tree whose levels are different classes, cycling through axes named by member pointers.
#include <cstdio>

struct Place { short x, y; };
struct Star : Place {
    float height;
    int id;
};

template <class Point> struct Query {
    virtual void offer(const Point &) = 0;
    Point target{};
    double reach_squared = 1e30;
    int visited = 0;
};

template <class Point> struct Tree {
    virtual ~Tree() = default;
    virtual void search(Query<Point> &) const {}
    virtual int height() const { return 0; }
};

template <class T, class Before> void quicksort(T *first, T *last, Before before) {
    if (last - first < 2) return;
    const auto exchange = [](T &a, T &b) {
        const T kept = a;
        a = b, b = kept;
    };
    T *boundary = first;
    for (T *item = first + 1; item < last; ++item)
        if (before(*item, *first)) exchange(*++boundary, *item);
    exchange(*first, *boundary);
    quicksort(first, boundary, before), quicksort(boundary + 1, last, before);
}

template <class Point, auto axis, auto... others> class Split final : public Tree<Point> {
    using Next = Split<Point, others..., axis>;
    const Point &point;
    const Tree<Point> *sides[2];
    Split(Point *first, Point *middle, Point *last)
        : point(*middle), sides{Next::build(first, middle), Next::build(middle + 1, last)} {}

public:
    static Tree<Point> *build(Point *first, Point *last) {
        if (first == last) return new Tree<Point>;
        quicksort(first, last, [](auto &a, auto &b) { return a.*axis < b.*axis; });
        return new Split(first, first + (last - first) / 2, last);
    }
    static double distance_squared(const Point &a, const Point &b) {
        constexpr auto square = [](double value) { return value * value; };
        return (square(a.*axis - b.*axis) + ... + square(a.*others - b.*others));
    }
    ~Split() override { delete sides[0], delete sides[1]; }
    int height() const override { return 1 + sides[0]->height(); }
    void search(Query<Point> &query) const override {
        ++query.visited;
        if (distance_squared(point, query.target) < query.reach_squared) query.offer(point);
        const auto offset = query.target.*axis - point.*axis;
        sides[offset > 0]->search(query);
        if (offset * offset < query.reach_squared) sides[offset <= 0]->search(query);
    }
};

template <class Point, class Visit> int search(const Tree<Point> &tree, Point target, double reach, Visit visit) {
    struct Adapter : Query<Point> {
        Visit *visit;
        void offer(const Point &point) override { (*visit)(point, this->reach_squared); }
    } query;
    query.visit = &visit, query.target = target, query.reach_squared = reach * reach;
    tree.search(query);
    return query.visited;
}

Star sky[300];

template <class Index> void survey(Star from) {
    const Tree<Star> *tree = Index::build(sky, sky + 300);
    const Star *nearest = nullptr;
    const int visited = search(*tree, from, 1e4, [&](const Star &star, double &reach_squared) {
        nearest = &star, reach_squared = Index::distance_squared(star, from);
    });
    int close = 0;
    search(*tree, from, 120, [&close](auto &&...) { ++close; });
    printf("height %d: star %d after %d visits, %d close by\n", tree->height(), nearest->id, visited, close);
    delete tree;
}

int main() {
    for (int i = 0; i < 300; ++i) sky[i] = {{short(i * 331 % 997 - 500), short(i * i % 1009 - 500)}, i * 57 % 401 * 0.5f, i};
    survey<Split<Star, &Star::x, &Place::y>>({{10, -20}, 0, 0});
    survey<Split<Star, &Star::height, &Star::x, &Star::y>>({{10, -20}, 190, 0});
    survey<Split<Star, &Star::id>>({{}, 0, 350});
}
