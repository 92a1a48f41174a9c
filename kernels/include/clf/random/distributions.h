// The random number distributions. For the same engine they give the values that g++'s library
// does.
#pragma once

#include <clf/algorithm/bisect.h>
#include <clf/random/bounded.h>
#include <cmath>
#include <numeric>
#include <vector>

namespace std {

template <class Real, size_t Bits, class Engine> Real generate_canonical(Engine &engine) {
    using limits = numeric_limits<Real>;
    constexpr auto span = __clf::randomness::span_of<Engine>;
    constexpr size_t bits_per_draw = span == ~0ul ? 64 : 63 - __builtin_clzl(span + 1);
    constexpr size_t wanted = Bits < limits::digits ? Bits : limits::digits;
    constexpr Real radix = span == ~0ul ? Real(span) : Real(span + 1);
    Real total = 0, weight = 1;
    for (size_t drawn = 0; drawn == 0 || drawn < wanted; drawn += bits_per_draw) {
        // Two statements, so that no driver fuses them and changes the last bit.
        Real term = Real(__clf::randomness::draw(engine)) * weight;
        total += term;
        weight *= radix;
    }
    Real fraction = total / weight;
    return fraction < 1 ? fraction : 1 - limits::epsilon() / 2;
}

namespace __clf::randomness {

template <class Real, class Engine> Real fraction(Engine &engine) {
    return std::generate_canonical<Real, numeric_limits<Real>::digits>(engine);
}

} // namespace __clf::randomness

// The members that every distribution has. Its own call takes an engine and a param_type.
#define __CLF_DISTRIBUTION(Name)                                            \
  private:                                                                  \
    param_type parameters_;                                                 \
                                                                            \
  public:                                                                   \
    Name() = default;                                                       \
    explicit Name(const param_type &parameters) : parameters_(parameters) { \
    }                                                                       \
    param_type param() const {                                              \
        return parameters_;                                                 \
    }                                                                       \
    void param(const param_type &parameters) {                              \
        parameters_ = parameters;                                           \
    }                                                                       \
    template <class Engine> result_type operator()(Engine &engine) {        \
        return (*this)(engine, parameters_);                                \
    }                                                                       \
    bool operator==(const Name &other) const {                              \
        return parameters_ == other.parameters_;                            \
    }                                                                       \
    bool operator!=(const Name &other) const {                              \
        return !(*this == other);                                           \
    }

#define __CLF_ONE_PARAMETER(Name, T, name, usual)        \
    class param_type {                                   \
        T value_;                                        \
                                                         \
      public:                                            \
        using distribution_type = Name;                  \
        param_type() : param_type(usual) {               \
        }                                                \
        explicit param_type(T value) : value_(value) {   \
        }                                                \
        T name() const {                                 \
            return value_;                               \
        }                                                \
        bool operator==(const param_type &other) const { \
            return value_ == other.value_;               \
        }                                                \
        bool operator!=(const param_type &other) const { \
            return !(*this == other);                    \
        }                                                \
    };                                                   \
    explicit Name(T value) : parameters_(value) {        \
    }                                                    \
    T name() const {                                     \
        return parameters_.name();                       \
    }                                                    \
    __CLF_DISTRIBUTION(Name)

#define __CLF_TWO_PARAMETERS(Name, T, first, usual_first, second, usual_second)            \
    class param_type {                                                                     \
        T first_, second_;                                                                 \
                                                                                           \
      public:                                                                              \
        using distribution_type = Name;                                                    \
        param_type() : param_type(usual_first) {                                           \
        }                                                                                  \
        explicit param_type(T one, T other = usual_second) : first_(one), second_(other) { \
        }                                                                                  \
        T first() const {                                                                  \
            return first_;                                                                 \
        }                                                                                  \
        T second() const {                                                                 \
            return second_;                                                                \
        }                                                                                  \
        bool operator==(const param_type &other) const {                                   \
            return first_ == other.first_ && second_ == other.second_;                     \
        }                                                                                  \
        bool operator!=(const param_type &other) const {                                   \
            return !(*this == other);                                                      \
        }                                                                                  \
    };                                                                                     \
    explicit Name(T one, T other = usual_second) : parameters_(one, other) {               \
    }                                                                                      \
    T first() const {                                                                      \
        return parameters_.first();                                                        \
    }                                                                                      \
    T second() const {                                                                     \
        return parameters_.second();                                                       \
    }                                                                                      \
    __CLF_DISTRIBUTION(Name)

#define __CLF_BOUNDS(least, greatest) \
    result_type min() const {         \
        return least;                 \
    }                                 \
    result_type max() const {         \
        return greatest;              \
    }

template <class T = int> class uniform_int_distribution {
  public:
    using result_type = T;
    __CLF_TWO_PARAMETERS(uniform_int_distribution, T, a, 0, b, numeric_limits<T>::max())
    __CLF_BOUNDS(a(), b())
    void reset() {
    }

    template <class Engine> T operator()(Engine &engine, const param_type &range) {
        using Word = __clf::randomness::Word;
        return T(Word(range.a()) +
                 __clf::randomness::up_to(engine, Word(range.b()) - Word(range.a())));
    }
};

template <class T = double> class uniform_real_distribution {
  public:
    using result_type = T;
    __CLF_TWO_PARAMETERS(uniform_real_distribution, T, a, 0, b, 1)
    __CLF_BOUNDS(a(), b())
    void reset() {
    }

    template <class Engine> T operator()(Engine &engine, const param_type &range) {
        T offset = __clf::randomness::fraction<T>(engine) * (range.b() - range.a());
        return offset + range.a();
    }
};

class bernoulli_distribution {
  public:
    using result_type = bool;
    __CLF_ONE_PARAMETER(bernoulli_distribution, double, p, 0.5)
    __CLF_BOUNDS(false, true)
    void reset() {
    }

    template <class Engine> bool operator()(Engine &engine, const param_type &chance) {
        return __clf::randomness::fraction<double>(engine) < chance.p();
    }
};

template <class T = double> class exponential_distribution {
  public:
    using result_type = T;
    __CLF_ONE_PARAMETER(exponential_distribution, T, lambda, 1)
    __CLF_BOUNDS(0, numeric_limits<T>::max())
    void reset() {
    }

    template <class Engine> T operator()(Engine &engine, const param_type &rate) {
        return -std::log(1 - __clf::randomness::fraction<T>(engine)) / rate.lambda();
    }
};

// Marsaglia's polar method, which makes two values at a time.
template <class T = double> class normal_distribution {
    T spare_ = 0;
    bool has_spare_ = false;

    template <class Engine> T standard_value(Engine &engine) {
        has_spare_ = !has_spare_;
        if (!has_spare_) return spare_;
        for (;;) {
            T x = 2 * __clf::randomness::fraction<T>(engine) - 1;
            T y = 2 * __clf::randomness::fraction<T>(engine) - 1;
            T x_squared = x * x, y_squared = y * y, square = x_squared + y_squared;
            if (square > 1 || square == 0) continue;
            T scale = std::sqrt(-2 * std::log(square) / square);
            spare_ = x * scale;
            return y * scale;
        }
    }

  public:
    using result_type = T;
    __CLF_TWO_PARAMETERS(normal_distribution, T, mean, 0, stddev, 1)
    __CLF_BOUNDS(numeric_limits<T>::lowest(), numeric_limits<T>::max())
    void reset() {
        has_spare_ = false;
    }

    template <class Engine> T operator()(Engine &engine, const param_type &shape) {
        T offset = standard_value(engine) * shape.stddev();
        return offset + shape.mean();
    }
};

template <class T = double> class lognormal_distribution {
    normal_distribution<T> normal_;

  public:
    using result_type = T;
    __CLF_TWO_PARAMETERS(lognormal_distribution, T, m, 0, s, 1)
    __CLF_BOUNDS(0, numeric_limits<T>::max())
    void reset() {
        normal_.reset();
    }

    template <class Engine> T operator()(Engine &engine, const param_type &shape) {
        return std::exp(shape.s() * normal_(engine) + shape.m());
    }
};

template <class T = int> class discrete_distribution {
  public:
    class param_type {
        friend discrete_distribution;

        vector<double> chances_, running_totals_;

      public:
        using distribution_type = discrete_distribution;

        param_type() : param_type({1.0}) {
        }
        param_type(initializer_list<double> weights) : param_type(weights.begin(), weights.end()) {
        }

        template <class In> param_type(In first, In last) : chances_(first, last) {
            if (chances_.size() < 2) chances_.assign(1, 1.0);
            double total = std::accumulate(chances_.begin(), chances_.end(), 0.0);
            for (double &chance : chances_) chance /= total;
            running_totals_.resize(chances_.size());
            std::partial_sum(chances_.begin(), chances_.end(), running_totals_.begin());
            running_totals_.back() = 1;
        }

        vector<double> probabilities() const {
            return chances_;
        }
        bool operator==(const param_type &other) const {
            return chances_ == other.chances_;
        }
        bool operator!=(const param_type &other) const {
            return !(*this == other);
        }
    };

    using result_type = T;
    __CLF_DISTRIBUTION(discrete_distribution)
    __CLF_BOUNDS(0, parameters_.chances_.size() - 1)

    discrete_distribution(initializer_list<double> weights) : parameters_(weights) {
    }
    template <class In> discrete_distribution(In first, In last) : parameters_(first, last) {
    }

    vector<double> probabilities() const {
        return parameters_.probabilities();
    }
    void reset() {
    }

    template <class Engine> T operator()(Engine &engine, const param_type &table) {
        const vector<double> &totals = table.running_totals_;
        if (totals.size() == 1) return 0;
        return std::lower_bound(totals.begin(), totals.end(),
                                __clf::randomness::fraction<double>(engine)) -
               totals.begin();
    }
};

} // namespace std
