// User conversions, built-in operator candidates and list-initialisation choose as the standard says.
#include <cstdio>
#include <initializer_list>

struct Meters { float v; operator float() const { return v; } };
struct Handle { int data[3] = {7, 8, 9}; operator int*() { return data; } operator const int*() const { return data; } };
struct Flag { explicit operator bool() const { return true; } };
struct Cell { int v; operator int&() { return v; } };
struct Text { Text(const char*) { printf("text "); } };
struct Wrapped { Text text; int n; };
struct Target { int how; Target(int h) : how(h) {} };
struct Source { explicit operator Target() const { return Target(5); } };
enum Mask { None, Red = 1, Blue = 4 };
Mask operator|(Mask a, Mask b) { return Mask(int(a) | int(b)); }
enum Small : unsigned char { Tiny = 200 };

void f(int) { printf("int "); }
void f(unsigned char) { printf("uchar "); }
void f(Mask) { printf("mask "); }
void f(const void*) { printf("void* "); }
void f(bool) { printf("bool "); }
void f(Text) { printf("Text "); }
void g(std::initializer_list<long>) { printf("list "); }
void g(int) { printf("one "); }
void h(const Wrapped&) { printf("wrapped "); }
void h(const int (&)[2]) { printf("pair "); }
void r(const int&) { printf("const& "); }
void r(int&&) { printf("&& "); }
void r(int&) { printf("& "); }
struct A {}; struct B : A {}; struct C : B {};
void d(A*) { printf("A "); }
void d(B*) { printf("B "); }
void d(void*) { printf("V "); }
void e(long) { printf("long "); }
void e(const char*) { printf("chars "); }

struct Bag {
    int count;
    Bag() : count(-1) {}
    Bag(int a, int b) : count(a * b) {}
    Bag(std::initializer_list<int> items) : count(0) { for (int i : items) count += i; }
};
struct Callable { using F = int (*)(int); operator F() const { return [](int v) { return v + 1; }; } };
struct Chain { Handle* operator->() { static Handle h; return &h; } };
struct Outer { Chain operator->() { return {}; } int operator,(int v) { return v * 2; } };

int main() {
    Meters m{2.5f};
    Handle handle;
    const Handle fixed;
    Cell cell{1};
    cell += 4; ++cell; cell++;
    printf("%.1f %.1f %d %d %d %d %d\n", m * 2, -m, handle[1], *(fixed + 2), handle != nullptr, cell.v, m < 3);
    Flag flag;
    printf("%d %d %d\n", !flag, flag && true, flag ? 1 : 2);
    f(Tiny); f(Red | Blue); f(Red + Blue); f("x"); f('c'); f(m > 0); f({"x"});
    g({1}); g({}); g(1); h({"a", 1}); h({1, 2});
    int i = 0; const int ci = 0;
    r(i); r(ci); r(1); r(2.0); r(cell); r(true ? i : ci); r(true ? i : 1);
    C c; d(&c); d(&i); e(Red); e(nullptr);
    printf("\n%d %d %d %d %d\n", Bag{}.count, Bag(2, 3).count, Bag{2, 3}.count, Bag({4}).count, Bag{Bag{1, 1}}.count);
    Target target(Source{});
    Outer outer;
    printf("%d %d %d %d\n", target.how, Callable()(1), outer->data[2], (outer, 4));
    auto list = {1, 2, 3};
    auto single{5};
    int total = 0;
    for (auto v : {10, 20}) total += v;
    printf("%zu %d %d %d\n", list.size(), single, total, static_cast<int>(true ? m : 1.0f));
    switch (cell) { case 7: puts("seven"); }
}
