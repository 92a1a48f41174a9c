// Matrices over several semirings share one power routine, at compile time and behind an interface.
#include <climits>
#include <cstdio>
#include <initializer_list>

template <unsigned modulus> struct Modular {
    using Value = unsigned;
    static constexpr Value zero = 0, one = 1;
    static constexpr Value add(Value a, Value b) { return (a + b) % modulus; }
    static constexpr Value multiply(Value a, Value b) { return 1ull * a * b % modulus; }
    static constexpr Value edge(int weight) { return weight > 0; }
};

struct Shortest {
    using Value = short;
    static constexpr Value zero = SHRT_MAX, one = 0;
    static constexpr auto add = [](Value a, Value b) { return a < b ? a : b; };
    static constexpr auto multiply = [](Value a, Value b) -> Value { return a == zero || b == zero ? zero : a + b; };
    static constexpr Value edge(int weight) { return weight ? weight : zero; }
};

constexpr bool either(bool a, bool b) { return a || b; }
constexpr bool both(bool a, bool b) { return a && b; }
struct Reachable {
    using Value = bool;
    enum : bool { zero, one };
    static constexpr bool (*add)(bool, bool) = either, (&multiply)(bool, bool) = both;
    static constexpr bool edge(int weight) { return weight; }
};

template <class Ring, int size> struct Matrix {
    typename Ring::Value cells[size][size];

    template <class Function> static constexpr Matrix from(Function function) {
        Matrix result{};
        for (int i = 0; i < size * size; ++i) result.cells[i / size][i % size] = function(i / size, i % size);
        return result;
    }
    constexpr Matrix operator*(const Matrix &other) const {
        return from([&](int row, int column) {
            typename Ring::Value sum = Ring::zero;
            for (int k = 0; k < size; ++k) sum = Ring::add(sum, Ring::multiply(cells[row][k], other.cells[k][column]));
            return sum;
        });
    }
    constexpr Matrix operator^(unsigned long exponent) const {
        if (!exponent) return from([](int row, int column) { return row == column ? Ring::one : Ring::zero; });
        const Matrix half = *this * *this ^ exponent / 2;
        return exponent & 1 ? half * *this : half;
    }
};

template <class Ring, int size> constexpr auto adjacency(const int (&weights)[size][size]) {
    return Matrix<Ring, size>::from([&weights](int from, int to) { return Ring::edge(weights[from][to]); });
}

constexpr int roads[4][4] = {{0, 3, 0, 9}, {0, 0, 2, 0}, {4, 1, 0, 7}, {}};
constexpr int rabbits[2][2] = {{1, 1}, {1, 0}};
constexpr auto fibonacci = adjacency<Modular<1'000'000'007>>(rabbits) ^ 1'000'000'000'000;
static_assert((adjacency<Shortest>(roads) ^ 3).cells[0][3] == 12);

struct Question {
    virtual ~Question() {}
    virtual void answer(unsigned long steps) const = 0;
};

template <class Ring, auto &weights> struct Walks : Question {
    static constexpr auto step = adjacency<Ring>(weights);
    void answer(unsigned long steps) const override {
        for (auto &&value : (step ^ steps).cells[0]) printf(value == Ring::zero ? " -" : " %ld", long(value));
        printf(" |");
    }
};

int main() {
    printf("%u\n", fibonacci.cells[0][1]);
    const Question *questions[] = {new Walks<Modular<997>, roads>, new Walks<Shortest, roads>,
                                   new Walks<Reachable, roads>, new Walks<Modular<1'000'000'007>, rabbits>};
    for (unsigned long steps : {0, 2, 5, 1000}) {
        for (auto question : questions) question->answer(steps);
        printf("\n");
    }
    questions[3]->answer(1'000'000'000'000);
    printf("\n");
    for (auto question : questions) delete question;
}
