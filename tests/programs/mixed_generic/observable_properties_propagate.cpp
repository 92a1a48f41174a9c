// Reactive values: reading one inside a lambda subscribes to it, and writing one recomputes the rest.
#include <cstdio>

class Dependent;

class Source {
    struct Edge { Dependent *target; Edge *next; };
    mutable Edge *edges = nullptr;

protected:
    static thread_local Dependent *reader;
    virtual ~Source() { notify(false); }
    void track() const {
        if (reader) edges = new Edge{reader, edges};
    }
    void notify(bool changed = true);
};
thread_local Dependent *Source::reader = nullptr;

class Dependent : protected virtual Source {
    friend Source;
    virtual void invalidate() = 0;

protected:
    template <class Function> decltype(auto) tracking(Function &function) {
        struct Restore {
            Dependent *outer;
            ~Restore() { reader = outer; }
        } restore{reader};
        reader = this;
        return function();
    }
};

void Source::notify(bool changed) {
    Edge *edge = edges;
    for (edges = nullptr; edge;) {
        const auto [target, next] = *edge;
        delete edge;
        if (changed) target->invalidate();
        edge = next;
    }
}

template <class T> struct Readable : protected virtual Source {
    virtual const T &get() = 0;
    operator const T &() { return track(), get(); }
};

template <class T> class Cell final : public Readable<T> {
    T value;
    const T &get() override { return value; }

public:
    Cell(T value) : value(value) {}
    template <class Change> void update(Change change) { change(value), this->notify(); }
    void operator=(T next) {
        update([&](T &current) { current = next; });
    }
    template <class Field, class Owner> void set(Field Owner::*field, Field next) {
        if (value.*field != next) update([=](Owner &owner) { owner.*field = next; });
    }
};

template <class Function, class T> class Derived final : Dependent, public Readable<T> {
    Function function;
    T cached{};
    struct { bool stale : 1; unsigned char runs : 7; } status{true, 0};
    void invalidate() override {
        if (!status.stale) status.stale = true, notify();
    }
    const T &get() override {
        if (status.stale) cached = tracking(function), status = {false, static_cast<unsigned char>(status.runs + 1)};
        return cached;
    }

public:
    Derived(Function function) : function(function) {}
    int runs() const { return status.runs; }
};
template <class Function> Derived(Function function) -> Derived<Function, decltype(function())>;

struct Basket { int apples, pears; };

int main() {
    Cell<Basket> basket({3, 4});
    Cell price = 25;
    Cell member = false;
    auto *discount = new Cell(0.25);
    Derived count = [&] {
        const Basket &items = basket;
        return items.apples + items.pears;
    };
    Derived gross([&] { return count * price; });
    Derived net{[&, discount] { return member ? gross * (1 - *discount) : gross + 0.0; }};
    Readable<double> &shown = net;
    const auto show = [&](const char *what) {
        const double amount = shown;
        printf("%-9s %7.2f after %d, %d, %d runs\n", what, amount, count.runs(), gross.runs(), net.runs());
    };
    show("start");
    *discount = 0.5, show("discount");
    member = true, show("member");
    basket.set(&Basket::pears, 4), show("same");
    basket.set(&Basket::apples, 10), price = 30, show("both");
    discount->update([](auto &rate) { rate /= 4; }), show("discount");
    delete discount;
}
