// Objects and pointers that are built at translation time carry class IDs and function numbers.
#include <cstdio>
#include <typeinfo>

struct Area { virtual int area() const = 0; };
struct Label { virtual const char* label() const { return "label"; } };
struct Tile : Area, Label {
    int side;
    constexpr explicit Tile(int s) : side(s) {}
    int area() const override { return side * side; }
    const char* label() const override { return side > 2 ? "big" : "small"; }
    int grown(int by) const { return side + by; }
};

constexpr Tile tiles[] = {Tile(2), Tile(3)};
Tile changing(4);
const Area* const areas[] = {&tiles[1], &changing};
const Label* const labels[] = {&tiles[0], &changing};

static int negate(int v) { return -v; }
static int square(int v) noexcept { return v * v; }
int (*const steps[])(int) = {negate, square, nullptr, [](int v) { return v + 1; }};
int (&favourite)(int) = negate;

const char* (Tile::*const describe)() const = &Label::label;
int (Tile::*grow)(int) const = &Tile::grown;
int Tile::*const dimension = &Tile::side;
const std::type_info* const kind = &typeid(Tile);

int main() {
    changing.*dimension += 1;
    for (const Area* area : areas) printf("%d %d\n", area->area(), typeid(*area) == *kind);
    for (const Label* label : labels) puts(label->label());
    for (auto step : steps) printf("%d ", step ? step(6) : 0);
    printf("%d %d\n", favourite(2), &favourite == steps[0]);
    printf("%s %d\n", (tiles[1].*describe)(), (changing.*grow)(10));
    grow = nullptr;
    printf("%d %d\n", !grow, describe != nullptr);
}
