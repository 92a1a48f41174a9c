// Declarators of every shape, and names found through namespaces, aliases and using-declarations.
#include <cstdio>

int twice(int v) { return 2 * v; }
int thrice(int v) { return 3 * v; }
int (*pick(bool first))(int) { return first ? twice : thrice; }
int (&table())[3] { static int values[3] = {1, 2, 3}; return values; }
auto trailing(int a, long b) -> decltype(a + b) { return a + b; }
typedef int Unary(int);
Unary negate;
int negate(int v) { return -v; }
int apply(int f(int), int (v)) { return f(v); }
using Row = int[2];
typedef struct Node Node;
struct Node { Node* next; struct Leaf* leaf; enum Kind : char { A = 'a', B } kind; };
struct Leaf { int weight; } leaves[2] = {{4}, {5}}, *last = leaves + 1;
enum class Later : short;
enum class Later : short { One = 1, Two };
unsigned long const static volatile oddly = 7;
extern int limit;
extern const int sizes[];
const int sizes[] = {3, 4, 5};

namespace outer {
int value = 1;
namespace inner::most { int value = 2; int get() { return value + outer::value; } }
inline namespace v2 { int version() { return 2; } struct Tag {}; }
int describe(Tag) { return 20; }
namespace { int hidden = 9; }
int declared();
struct Box { static int count; struct Lid; Box(); int open() const; enum Side { Top = 4 }; };
}
int outer::declared() { return hidden + value; }
int outer::Box::count = Top + 1;
struct outer::Box::Lid { Side side = Top; };
outer::Box::Box() { count++; }
int outer::Box::open() const { return Lid().side + count; }
namespace deep = outer::inner::most;
namespace left { int f(int) { return 1; } int shared = 5; }
namespace right { int f(double) { return 2; } using left::shared; }
namespace both { using namespace left; using namespace right; }

extern "C" { int from_c(void); }
extern "C" int from_c(void) { return 11; }
[[nodiscard]] static inline __attribute__((always_inline)) int attributed([[maybe_unused]] int v) { return 3; }

int main() {
    printf("%d %d %d %ld %d\n", pick(true)(4), (*pick(false))(4), table()[2], trailing(1, 2), apply(negate, 6));
    Row rows[2] = {{1, 2}, {3, 4}};
    int (*row)[2] = rows, *const *pointer = nullptr, (*functions[2])(int) = {twice, &thrice};
    printf("%d %d %d\n", row[1][0], pointer == nullptr, functions[1](5));
    Node node{nullptr, last, Node::B};
    printf("%d %c %d %lu\n", node.leaf->weight, node.kind, int(Later::Two), oddly);
    {
        extern int limit;
        int twice(int);
        printf("%d %zu\n", twice(limit), sizeof sizes / sizeof *sizes);
    }
    printf("%d %d %d %d\n", deep::get(), outer::version(), describe(outer::Tag{}), outer::declared());
    printf("%d\n", outer::Box().open());
    using namespace both;
    printf("%d %d %d %d\n", f(1), both::f(1.0), shared, from_c() + attributed(0));
    struct Local { int v; int get() const { return v + base; } enum { base = 100 }; };
    if (Local local{3}; int sum = local.get()) printf("%d\n", sum);
    switch (int k = 2; k) { case 1: case 2: [[fallthrough]]; default: printf("%d\n", k); }
    for (struct { int i, j; } s = {0, 3}; s.i < s.j; s.i++, s.j--) printf("%d,%d ", s.i, s.j);
    int Node = 4, shifted = Node >> 1 > 1;
    struct Node other = {};
    printf("%d %d %s\n", shifted, other.next == 0, __func__);
}
int limit = 21;
