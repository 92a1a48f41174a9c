// Automatic differentiation: one generic formula serves an interface's overloads for nested dual numbers.
#include <cmath>
#include <cstdio>

namespace autodiff {
template <class T> struct Dual {
    T value, slope;
    constexpr Dual(T value, T slope) : value(value), slope(slope) {}
    constexpr Dual(double constant = 0) : value(constant), slope() {}
    friend constexpr Dual operator+(Dual a, Dual b) { return {a.value + b.value, a.slope + b.slope}; }
    friend constexpr Dual operator*(Dual a, Dual b) { return {a.value * b.value, a.slope * b.value + a.value * b.slope}; }
    friend constexpr Dual operator-(Dual a, Dual b) { return a + b * -1; }
};

template <class T> Dual<T> cos(Dual<T> x);
template <class T> Dual<T> sin(Dual<T> x) {
    using std::cos, std::sin;
    return {sin(x.value), cos(x.value) * x.slope};
}
template <class T> Dual<T> cos(Dual<T> x) {
    using std::cos, std::sin;
    return {cos(x.value), sin(x.value) * x.slope * -1};
}
} // namespace autodiff

using First = autodiff::Dual<double>;
using Second = autodiff::Dual<First>;

template <unsigned exponent, class T> constexpr T power(T base) {
    if constexpr (exponent == 1) return base;
    else if constexpr (exponent % 2) return base * power<exponent - 1>(base);
    else return power<exponent / 2>(base * base);
}
static_assert(power<5>(First(2, 1)).slope == 80);

template <class T> struct Evaluates {
    virtual T operator()(T) const = 0;
};

struct Curve : Evaluates<double>, Evaluates<First>, Evaluates<Second> {
    using Evaluates<double>::operator(), Evaluates<First>::operator(), Evaluates<Second>::operator();
    virtual ~Curve() = default;
};

template <class Formula, class... Numbers> struct Implements : Curve {
    Formula formula;
    explicit Implements(Formula formula) : formula(formula) {}
};

template <class Formula, class Number, class... Rest>
struct Implements<Formula, Number, Rest...> : Implements<Formula, Rest...> {
    using Implements<Formula, Rest...>::Implements;
    Number operator()(Number x) const override { return this->formula(x); }
};

template <class Formula> Curve *curve(Formula formula) { return new Implements<Formula, double, First, Second>(formula); }

static double root(const Evaluates<First> &function, double guess, int steps) {
    const auto [value, slope] = function({guess, 1});
    return steps ? root(function, guess - value / slope, steps - 1) : guess;
}

int main() {
    const Curve *cubic = curve([](auto x) { return power<3>(x) - x * 2 - 5; });
    const Curve *wave = curve([gain = 3.0](auto x) { return sin(x) * gain - x; });
    const Curve *nested = curve([&](auto x) { return (*wave)((*cubic)(x) * 0.125) + 0.5; });
    const Curve *curves[] = {cubic, wave, nested};
    for (const Curve *each : curves) {
        const Second at_two = (*each)(Second({2, 1}, {1, 0}));
        printf("f %.4f f' %.4f f'' %.4f root %.5f\n", (*each)(2.0), at_two.slope.value, at_two.slope.slope, root(*each, 2, 12));
    }
    for (const Curve *each : curves) delete each;
}
