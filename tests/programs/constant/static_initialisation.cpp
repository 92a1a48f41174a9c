// Constant initialisation comes before any constructor runs, and nothing else is done early.
#include <cstdio>

struct Named {
    virtual const char *name() const { return "named"; }
};
struct Sized {
    virtual int size() const { return 0; }
};
struct Box : Named, Sized {
    int side;
    constexpr Box(int length = 2) : side(length) {}
    const char *name() const override { return "box"; }
    int size() const override { return side * side; }
};

extern Box boxes[5];
extern const Sized *last;
int seen_early = last->size() + boxes[0].size();
Box boxes[5] = {3};
const Sized *last = &boxes[4];

struct Counter {
    mutable int uses;
};
constexpr Counter counter{1};
int bumped = ++counter.uses;
constexpr int Counter::*uses = &Counter::uses;
int through_pointer = counter.*uses;

struct Holder {
    int &&held;
};
constexpr Holder holder{5};
int changed = holder.held++;
int reread = holder.held;

struct Cell {
    float mass;
    int age;
    constexpr Cell() : mass(0), age(0) {}
};
Cell grid[300][400];

int main() {
    printf("%d %s %d\n", seen_early, static_cast<const Named &>(boxes[3]).name(), last->size());
    printf("%d %d %d %d\n", bumped, through_pointer, changed, reread);
    grid[299][399].age += bumped;
    printf("%d %g\n", grid[299][399].age, grid[17][3].mass);
}
