// Implicit members: which exist, which are deleted, and what they do to bases, arrays and unions.
#include <cstdio>
#include <new>

struct Spy {
    int id;
    Spy(int i = 0) : id(i) {}
    Spy(const Spy& o) : id(o.id) { printf("c%d ", id); }
    Spy(Spy&& o) noexcept : id(o.id) { printf("m%d ", id); }
    Spy& operator=(const Spy& o) { printf("=%d ", id = o.id); return *this; }
    Spy& operator=(Spy&& o) { printf("=m%d ", id = o.id); return *this; }
};
struct Grid : Spy { Spy cells[2][2]; int plain[2]; unsigned bits : 3; };
struct CopyOnly { Spy spy; CopyOnly() = default; CopyOnly(const CopyOnly&) = default; };
struct WithDestructor { Spy spy; ~WithDestructor() {} };
struct Bound { int& target; const int fixed; };
struct OutOfLine { Spy spy{4}; OutOfLine(); OutOfLine(OutOfLine&&); };
OutOfLine::OutOfLine() = default;
OutOfLine::OutOfLine(OutOfLine&&) = default;
union Loose { Spy spy; int n; };
struct Variant {
    bool is_spy;
    union { Spy spy; struct { short lo, hi; }; };
    Variant(short a, short b) : is_spy(false), lo(a), hi(b) {}
    Variant(int id) : is_spy(true) { new (&spy) Spy(id); }
    ~Variant() { if (is_spy) spy.~Spy(); }
};
struct Base { int v; explicit Base(int a, int b = 2) : v(a * b) {} template <class T> Base(T* p) : v(*p) {} protected: Base() : v(-1) {} };
struct Middle : Base { using Base::Base; int extra = 7; Middle(char) : Base() {} };
struct Top : Middle { using Middle::Middle; Spy spy{3}; };
struct Delegating { int a, b; Delegating(int x, int y) : a(x), b(y) {} Delegating() : Delegating(1, 2) { a += 10; } };
struct Point { int x = 1, y = x + 1; };
struct Line { Point from, to{5}; const char name[4] = "ab"; };

static_assert(!__is_assignable(Bound&, Bound) && __is_constructible(Bound, Bound) && !__is_constructible(Bound));
static_assert(!__is_constructible(Loose) && !__is_constructible(Loose, const Loose&) && __is_trivially_copyable(Line));
static_assert(__is_nothrow_constructible(Grid, Grid) && !__is_nothrow_constructible(CopyOnly, CopyOnly));
static_assert(!__is_trivial(Point) && __is_pod(Bound*) && __is_aggregate(Grid) && !__is_aggregate(Top));

template <class T> T&& move(T& v) { return static_cast<T&&>(v); }
Spy named(bool) { Spy s(8); return s; }
Spy parameter(Spy s) { return s; }
Spy either(bool first) { Spy a(1), b(2); if (first) return a; return b; }
Spy sliced() { Grid g{{9}, {}, {}, 0}; return g; }

int main() {
    Grid grid{{1}, {{2, 3}, {4}}, {5, 6}, 7};
    Grid copy = grid;
    Grid moved = move(grid);
    copy = moved;
    moved = move(copy);
    printf("%d %d\n", moved.plain[1], moved.bits);
    CopyOnly only;
    CopyOnly other = move(only);
    WithDestructor with;
    WithDestructor again = move(with);
    OutOfLine line;
    OutOfLine taken = move(line);
    printf("%d\n", other.spy.id + again.spy.id + taken.spy.id);
    named(true); parameter(Spy(6)); either(false); sliced();
    int five = 5;
    Top a(3), b(&five), c('c');
    printf("\n%d %d %d %d %d %d\n", a.v, b.v, c.v, a.extra, a.spy.id, Delegating().a);
    Variant pair(1, 2), spy(42);
    Line l{{3}}, designated{.to = {.y = 9}};
    printf("%d %d | %d %d %d %s %d %d\n", pair.hi, spy.spy.id, l.from.y, l.to.x, l.to.y, l.name, designated.to.x, designated.to.y);
    using Int = int;
    five.~Int();
}
