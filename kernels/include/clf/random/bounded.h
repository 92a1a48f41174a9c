// Uniform integers from any engine. For the same engine they are the ones that g++'s library draws.
#pragma once

namespace std::__clf::randomness {

using Word = unsigned long;

Word high_product(Word left, Word right) __CLF_BUILTIN("mul_hi");

template <class Engine> inline constexpr Word span_of = Word(Engine::max()) - Word(Engine::min());

template <class Engine> Word draw(Engine &engine) {
    return Word(engine()) - Word(Engine::min());
}

// A number from 0 to `limit`, which is within the engine's span.
template <class Engine> Word within_span(Engine &engine, Word limit) {
    constexpr Word span = span_of<Engine>;
    if (limit == span) return randomness::draw(engine);
    Word count = limit + 1;
    if constexpr (span == ~0u || span == ~0ul) {
        // Lemire's method: the product's high half, unless its low half shows a bias.
        for (;;) {
            Word bits = randomness::draw(engine), product = bits * count, low = product & span;
            if (low >= count || low >= (-count & span) % count)
                return span == ~0u ? product >> 32 : high_product(bits, count);
        }
    } else {
        for (Word bucket_size = span / count;;) {
            Word bucket = randomness::draw(engine) / bucket_size;
            if (bucket < count) return bucket;
        }
    }
}

// A number from 0 to `limit`. Past the engine's span, each draw gives one digit, the highest first.
template <class Engine, int Digits = 1> Word up_to(Engine &engine, Word limit) {
    constexpr Word span = span_of<Engine>;
    constexpr int bits_per_digit = 63 - __builtin_clzl(span + (span != ~0ul));
    if constexpr (span != ~0ul && Digits * bits_per_digit < 64) {
        while (limit > span) {
            Word high =
                randomness::up_to<Engine, Digits + 1>(engine, limit / (span + 1)) * (span + 1);
            Word low = randomness::draw(engine);
            if (low <= limit - high) return high + low;
        }
    }
    return randomness::within_span(engine, limit);
}

} // namespace std::__clf::randomness
