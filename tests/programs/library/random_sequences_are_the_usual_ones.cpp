// Engines, distributions and shuffles give the values that they give on the host.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>

template <class Engine> void skip_ahead(const char *name) {
    Engine engine;
    engine.discard(999);
    std::printf("%s %lu\n", name, (unsigned long)engine());
}

template <class Engine> void sample_with(Engine engine) {
    std::uniform_int_distribution<int> die(-1, 6);
    std::uniform_int_distribution<long> wide(0, 5000000000000000000);
    std::uniform_real_distribution<float> narrow(-2, 3);
    std::uniform_real_distribution<> unit;
    std::normal_distribution<> normal(10, 2);
    for (int round = 0; round < 3; round++) {
        std::printf("%d", die(engine));
        std::printf(" %ld", wide(engine));
        std::printf(" %.5f", narrow(engine));
        std::printf(" %.17g", unit(engine));
        std::printf(" %.9f\n", normal(engine));
    }
    int cards[9];
    for (int size : {8, 9}) {
        std::iota(cards, cards + size, 0);
        std::shuffle(cards, cards + size, engine);
        for (int i = 0; i < size; i++) std::printf("%d", cards[i]);
        std::puts("");
    }
}

int main() {
    skip_ahead<std::minstd_rand>("minstd_rand");
    skip_ahead<std::mt19937>("mt19937");
    skip_ahead<std::ranlux24>("ranlux24");
    skip_ahead<std::ranlux48>("ranlux48");
    skip_ahead<std::knuth_b>("knuth_b");

    std::seed_seq seeds{1, 2, 3};
    sample_with(std::mt19937(seeds));
    sample_with(std::mt19937_64(7));
    sample_with(std::default_random_engine(seeds));

    std::minstd_rand engine(5), twin = engine;
    std::discrete_distribution<> loaded{1, 0, 3, 6};
    for (int round = 0; round < 4; round++) {
        std::printf("%d", std::bernoulli_distribution(0.4)(engine));
        std::printf(" %d", loaded(engine));
        std::printf(" %.4f", std::exponential_distribution<float>(2)(engine));
        std::printf(" %.8f\n", std::lognormal_distribution<>()(engine));
    }
    std::printf("%d %d\n", engine == twin, twin == std::minstd_rand(5));
}
