// A callable wrapper with an inline buffer drives a signal whose slots are lambdas, functions and members.
#include <cstdio>
#include <new>

template <class> class Callback;

template <class Result, class... Arguments> class Callback<Result(Arguments...)> {
    struct Concept {
        virtual ~Concept() = default;
        virtual Result call(Arguments...) = 0;
        virtual Concept *copy_to(void *buffer) const = 0;
    };
    template <class Callable> struct Model final : Concept {
        Callable callable;
        Model(const Callable &callable) : callable(callable) {}
        Result call(Arguments... arguments) override { return callable(static_cast<Arguments &&>(arguments)...); }
        Concept *copy_to(void *buffer) const override {
            if constexpr (sizeof(Callable) <= 16) return new (buffer) Model(*this);
            else return new Model(*this);
        }
    };
    alignas(8) char buffer[32];
    Concept *target;

public:
    template <class Callable> Callback(Callable callable) : target(Model<Callable>(callable).copy_to(buffer)) {}
    Callback(const Callback &other) : target(other.target->copy_to(buffer)) {}
    ~Callback() { is_inline() ? target->~Concept() : delete target; }
    bool is_inline() const { return dynamic_cast<void *>(target) == buffer; }
    Result operator()(Arguments... arguments) const { return target->call(static_cast<Arguments &&>(arguments)...); }
};

template <class... Arguments> class Signal {
    struct Slot {
        Callback<void(Arguments...)> callback;
        Slot *earlier;
        ~Slot() { delete earlier; }
    } *latest = nullptr;

public:
    ~Signal() { delete latest; }
    void connect(const Callback<void(Arguments...)> &callback) {
        latest = new Slot{callback, latest};
        printf("connected %s\n", callback.is_inline() ? "inline" : "on the heap");
    }
    template <class Object, class Owner> void connect(Object &object, void (Owner::*method)(Arguments...)) {
        connect([&object, method](Arguments... arguments) { (object.*method)(arguments...); });
    }
    void operator()(Arguments... arguments) const {
        auto visit = [&](auto &self, Slot *slot) -> void {
            if (slot) self(self, slot->earlier), slot->callback(arguments...);
        };
        visit(visit, latest);
    }
};

struct Named { const char *name = "boiler"; };
struct Device {
    virtual void react(int, int &) {}
};
struct Boiler : Named, Device {
    void react(int degrees, int &load) override { printf("  %s load %d\n", name, load += 20 - degrees); }
};

static void log_reading(int degrees, int &) { printf("reading %d\n", degrees); }

int main() {
    Signal<int, int &> temperature;
    Boiler boiler;
    temperature.connect(log_reading);
    temperature.connect(boiler, &Device::react);
    temperature.connect([lowest = 99](int degrees, int &) mutable {
        if (degrees < lowest) printf("  new low %d\n", lowest = degrees);
    });
    temperature.connect([&temperature](int degrees, int &load) {
        if (degrees < 10) temperature(degrees + 8, load);
    });
    int load = 0;
    temperature(17, load);
    temperature(1, load);

    Callback<long(int)> ways = [&ways](int steps) { return steps < 2 ? 1L : ways(steps - 1) + ways(steps - 2); };
    Callback<double(short)> halved = [ways](auto steps) { return ways(steps) / 2.0; };
    printf("%ld %.1f %d\n", ways(12), halved(10), load);
}
