// Calls during construction and destruction reach the class of the moment, however the object was leaked.
#include <cstdio>

struct Widget {
    virtual int kind() const { return 1; }
    virtual ~Widget() {}
};
static Widget* watched;
static void report() { printf("%d ", watched->kind()); }

struct Registered : Widget {
    Registered() { watched = this; }
    int kind() const override { return 2; }
};
struct Spy { Spy() { report(); } ~Spy() { report(); } };
struct Panel : Registered {
    Spy spy;
    int kind() const override { return 3; }
};
struct Dialog final : Panel {
    Spy again;
    int kind() const override { return 4; }
};

struct Source { virtual int level() const { return 10; } };
struct Result {
    int value;
    Result(int v) : value(v) {}
    Result(const Result& other) : value(other.value + 1) {}
};
struct Maker { long gap = 0; virtual Result make(Result seed) const = 0; };
struct Doubler : Source, Maker {
    Result make(Result seed) const override { return seed.value * 2; }
};

int main() {
    { Dialog dialog; }
    Widget* widget = new Dialog;
    widget->~Widget();
    operator delete(widget);
    puts("");
    Result (Maker::*method)(Result) const = &Maker::make;
    Result (Doubler::*derived)(Result) const = method;
    Doubler doubler;
    Result seed(3);
    printf("%d %d\n", (doubler.*method)(seed).value, (doubler.*derived)(5).value);
    volatile int port = 1;
    port = port + 2;
    port |= 8;
    printf("%d\n", port);
}
