// An event-driven circuit simulator. Gates are members of one another and register themselves.
#include <cstdio>

struct Wire;
struct Listener {
    virtual void changed() = 0;
};

static class Agenda {
    struct Event { int time; Wire *wire; bool level; Event *later; } *soonest = nullptr;

public:
    int now = 0, events = 0;
    void schedule(int delay, Wire &wire, bool level) {
        Event **place = &soonest;
        while (*place && (*place)->time <= now + delay) place = &(*place)->later;
        *place = new Event{now + delay, &wire, level, *place};
    }
    void settle();
} agenda;

struct Wire {
    bool level = false;
    Listener *listeners[4] = {};
    Wire &attach(Listener *listener) {
        Listener **slot = listeners;
        while (*slot) ++slot;
        *slot = listener;
        return *this;
    }
    void operator=(bool next) {
        if (level == next) return;
        level = next;
        for (Listener *listener : listeners)
            if (listener) listener->changed();
    }
};

void Agenda::settle() {
    for (; soonest; ++events) {
        const Event event = *soonest;
        delete soonest;
        soonest = event.later;
        now = event.time;
        *event.wire = event.level;
    }
}

class Gate : Listener {
    Wire &left, &right, &out;
    void changed() final { agenda.schedule(delay(), out, function(left.level, right.level)); }
    virtual bool function(bool, bool) const = 0;
    virtual int delay() const { return 2; }

public:
    Gate(Wire &left, Wire &right, Wire &out)
        : left(left.attach(this)), right(right.attach(this)), out(out) {}
};

#define GATE(Name, op, ...)                                           \
    struct Name##Gate : Gate {                                        \
        using Gate::Gate;                                             \
        bool function(bool a, bool b) const override { return a op b; } \
        __VA_ARGS__                                                   \
    }
GATE(And, and, );
GATE(Or, bitor, );
GATE(Xor, not_eq, int delay() const override { return 5; });

struct HalfAdder {
    XorGate sum;
    AndGate carry;
    HalfAdder(Wire &a, Wire &b, Wire &s, Wire &c) : sum(a, b, s), carry(a, b, c) {}
};

struct Adder {
    Wire a, b, sum, carry_out, partial, carries[2];
    HalfAdder first{a, b, partial, carries[0]}, second;
    OrGate merge{carries[0], carries[1], carry_out};
    Adder *higher;
    Adder(int bits, Wire &carry_in)
        : second(partial, carry_in, sum, carries[1]),
          higher(bits > 1 ? new Adder(bits - 1, carry_out) : nullptr) {}
    ~Adder() { delete higher; }
    void load(unsigned x, unsigned y) {
        a = x & 1, b = y & 1;
        if (higher) higher->load(x >> 1, y >> 1);
    }
    operator unsigned() const { return sum.level + 2 * (higher ? unsigned(*higher) : carry_out.level); }
};

Wire ground;

int main() {
    Adder adder(10, ground);
    const unsigned operands[][2] = {{1, 1}, {1023, 1}, {341, 682}, {1000, 999}, {0, 0}};
    for (const auto &[x, y] : operands) {
        const int start = agenda.now;
        adder.load(x, y);
        agenda.settle();
        printf("%4u + %4u = %4u after %2d ticks, %d events\n", x, y, unsigned(adder),
               agenda.now - start, agenda.events);
    }
}
