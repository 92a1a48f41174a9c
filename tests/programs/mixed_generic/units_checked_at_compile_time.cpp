// Physical units in template arguments, used by a recursive network of virtual circuit parts.
#include <cstdio>
#include <initializer_list>

template <int... exponents> struct Unit {};

template <class> struct Quantity;
template <int... exponents> struct Quantity<Unit<exponents...>> {
    double amount;
    constexpr Quantity operator+(Quantity other) const { return {amount + other.amount}; }
    template <int... others> constexpr auto operator*(Quantity<Unit<others...>> other) const {
        return Quantity<Unit<(exponents + others)...>>{amount * other.amount};
    }
    constexpr Quantity<Unit<-exponents...>> inverse() const { return {1 / amount}; }
    template <class Other> constexpr auto operator/(Other other) const -> decltype(*this * other.inverse()) {
        return *this * other.inverse();
    }
    void print() const {
        const char *symbol = "VAs";
        printf("%.4f", amount);
        ((exponents ? printf(exponents == 1 ? " %c" : " %c^%d", *symbol, exponents) : 0, ++symbol), ...);
        printf("\n");
    }
};

using Volts = Quantity<Unit<1, 0, 0>>;
using Amperes = Quantity<Unit<0, 1, 0>>;
using Seconds = Quantity<Unit<0, 0, 1>>;
using Ohms = decltype(Volts{} / Amperes{});
using Watts = decltype(Volts{} * Amperes{});

template <char... digits> constexpr Ohms operator""_ohm() {
    double value = 0;
    for (char digit : {digits...}) value = digit == '\'' ? value : value * 10 + (digit - '0');
    return {value};
}
constexpr Volts operator""_V(long double value) { return {double(value)}; }

template <class A, class B> constexpr auto can_add(A a, B b, int) -> decltype(a + b, true) { return true; }
template <class A, class B> constexpr bool can_add(A, B, ...) { return false; }
static_assert(can_add(1_ohm, 2.0_V / Amperes{1}, 0) && !can_add(1_ohm, 1.0_V, 0));
static_assert((4'700_ohm).amount == 4700);

struct Part {
    virtual ~Part() = default;
    virtual Ohms resistance() const = 0;
    virtual Watts hottest(Volts across) const { return across * across / resistance(); }
};

struct Resistor : Part {
    Ohms value;
    Resistor(Ohms value) : value(value) {}
    Ohms resistance() const override { return value; }
};

template <class Law> struct Joint : Part, private Law {
    const Part *parts[2];
    Joint(const Part *a, const Part *b) : parts{a, b} {}
    ~Joint() override { delete parts[0], delete parts[1]; }
    Ohms resistance() const override { return Law::combine(parts[0]->resistance(), parts[1]->resistance()); }
    Watts hottest(Volts across) const override {
        Watts most{};
        for (const Part *part : parts) {
            const Watts heat = part->hottest(this->share(across, part->resistance() / resistance()));
            if (heat.amount > most.amount) most = heat;
        }
        return most;
    }
};

struct Series {
    static constexpr Ohms combine(Ohms a, Ohms b) { return a + b; }
    template <class Ratio> Volts share(Volts whole, Ratio ratio) const { return whole * ratio; }
};
struct Parallel {
    static constexpr Ohms combine(Ohms a, Ohms b) { return (a.inverse() + b.inverse()).inverse(); }
    template <class Ratio> Volts share(Volts whole, Ratio) const { return whole; }
};

static const Part *ladder(int rungs) {
    const Part *rung = new Resistor(200_ohm);
    return new Joint<Series>(new Resistor(150_ohm), rungs ? new Joint<Parallel>(rung, ladder(rungs - 1)) : rung);
}

int main() {
    constexpr Ohms folded = Parallel::combine(3_ohm, 6_ohm);
    folded.print();
    for (int rungs : {0, 1, 6}) {
        const Part *network = ladder(rungs);
        network->resistance().print();
        (network->hottest(12.0_V) * Seconds{60}).print();
        delete network;
    }
}
