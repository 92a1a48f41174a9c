// Classes may hold pointers to arrays of themselves and to classes that contain them.
#include <cstdio>

struct Outer;
struct Inner {
    Outer* owner;
    Inner (*twins)[2];
    int (*measure)(Inner, const Outer&);
    int weight;
};
struct Outer {
    Inner parts[2];
    int bonus = parts[1].weight + 1;
};

extern int table[];
static int lookup(int i) { return table[i]; }
int table[] = {4, 5, 6};

struct Visitor;
struct Shape {
    virtual Shape& self() { return *this; }
    int id = 1;
};
struct Filler { virtual void fill() {} long words[3] = {}; };
struct Circle : Filler, virtual Shape {
    Circle& self() override { id += 10; return *this; }
};

int main() {
    auto measure = [](Inner inner, const Outer& outer) { return inner.weight * outer.bonus; };
    Outer outer{{{&outer, &outer.parts, measure, 2}, {&outer, nullptr, measure, 3}}};
    Inner& first = outer.parts[0];
    printf("%d %d\n", first.measure((*first.twins)[1], *first.owner), lookup(2));
    Circle circle;
    Shape& shape = circle;
    printf("%d\n", shape.self().self().id);
    char text[40] = "a string that is too long to spell out";
    char16_t wide[5] = u"ab";
    printf("%s %d %d %d\n", text, text[39], wide[1], wide[4]);
}
